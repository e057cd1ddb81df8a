"""Generated films of play, with what should be read in them, for the tests and benchmarks. This is not installed."""
