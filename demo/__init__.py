"""The simulated Discord that the demo, the tests and the benchmarks share."""
