"""Runs the errands that the referee files: boards, stories and notices."""
