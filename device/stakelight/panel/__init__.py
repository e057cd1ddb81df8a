"""The box's own controls and displays, as functions with no I/O. `stakelight.panel.api` is what the daemon calls."""
