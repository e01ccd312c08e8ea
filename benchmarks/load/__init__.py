"""The unchanged bot on one core, under load from a simulated Discord on another."""
