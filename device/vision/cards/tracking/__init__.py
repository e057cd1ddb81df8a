"""Follows cards from frame to frame.

The survey reads the corner indices wherever the picture has changed. The memory works out which card each belongs to.
`halves` and `lanes` then report what that means for their zones, and the tracker runs them all in turn.
"""
