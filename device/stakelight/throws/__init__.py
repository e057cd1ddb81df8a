"""From dice in the tray to a roll, for any game: dice in doubt, rethrows, second handfuls and throws that wait.

A game extends `game.ThrowGame`, and tells of its own rolls through a `pending.Roller`.
"""
