"""The screens that all games share. `menu.main` leads to the rest."""
