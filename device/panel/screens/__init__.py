"""Every screen, by subject. `play.screen` is the one beneath all others, and `menu.main` leads to the rest."""
