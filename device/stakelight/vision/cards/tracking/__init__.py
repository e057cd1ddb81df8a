"""Follows cards from frame to frame.

The `survey` reads corner indices wherever the picture has changed. `arrivals` settles which card each belongs to, and
the `follower` keeps the `memory` of cards true. `halves` and `lanes` report what that means for their zones, and the
`tracker` runs them all in turn.
"""
