"""What the games share on Discord: the base cog, commands, controls and pages."""
