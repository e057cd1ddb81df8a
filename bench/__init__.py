"""Benchmarks, run by `make bench`. Not installed."""
