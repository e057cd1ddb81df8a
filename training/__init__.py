"""Generates cards and trains the recogniser. Not installed."""
