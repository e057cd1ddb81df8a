"""Where the camera driver gets its frames: one kind of source a file."""
