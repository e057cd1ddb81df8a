"""Our own games, a folder each. The box finds them by their entry points, as it does anyone's."""
