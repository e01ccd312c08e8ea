"""What games add up to: results, ratings, leagues and their rounds."""
