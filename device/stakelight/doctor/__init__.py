"""`stakelight doctor`: tries each part through the real drivers, and says what to do about each failure."""
