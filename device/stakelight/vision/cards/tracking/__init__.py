"""Follows cards from frame to frame.

The `survey` reads corner indices where the picture has changed. `tracks` gives what it finds to one `track` for each
physical card. `piles` and `lanes` report what that means for their zones, and the `tracker` runs them all in turn.
"""
