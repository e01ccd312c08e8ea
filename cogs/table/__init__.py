"""What the games share on Discord: the base cog, the lobby, controls and delivery."""
