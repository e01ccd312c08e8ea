"""Running a game club: finding tables, results, leagues, moderation and privacy."""
