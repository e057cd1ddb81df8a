"""The config file, and the drivers that it describes."""
