"""The command line. Only the commands that need Discord load discord.py."""
