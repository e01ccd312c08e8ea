"""What a host needs in order to leave the bot running."""
