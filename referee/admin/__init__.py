"""What reaches across tables: moderation, servers' settings, privacy and restoring a backup."""
