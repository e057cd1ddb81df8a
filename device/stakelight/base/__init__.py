"""What any package may use: the root error, wording helpers, TOML files and the values of Wi-Fi."""
