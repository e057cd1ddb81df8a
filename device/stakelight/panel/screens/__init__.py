"""The screens that both games share. `menu.main` leads to the rest."""
