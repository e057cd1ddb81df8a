"""The two games, a folder each. The rest of the box reaches them through `registry`."""
