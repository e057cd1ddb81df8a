"""The drawn table: its art, the simulator's tray and routes, and generated deals for the tests and benchmarks."""
