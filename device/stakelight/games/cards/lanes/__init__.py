"""The lanes layout, in which the camera follows every hand and an action takes no presses.

`reading` keeps the table's `deals` in step with the camera, and undo leaves those alone: they are what lay on the
table. `play.lanes` turns them into bets and verdicts, which are steps like any other.
"""
