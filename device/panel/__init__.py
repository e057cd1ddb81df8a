"""The box's own controls and displays, as functions with no I/O. `device.panel.api` is what the daemon calls."""
