"""Campaigns on the disk: journals, their backups, the data folder, and export and import."""
