"""Computer players, and the processes that they think in."""
