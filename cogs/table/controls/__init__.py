"""What the buttons and menus do."""
