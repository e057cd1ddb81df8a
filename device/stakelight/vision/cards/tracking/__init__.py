"""Follows cards from frame to frame.

The `survey` reads corner indices where the picture has changed. `tracks` gives these `detections` to one `track` for
each physical card, and `arrivals` judges the rest. `piles` and `lanes` report what that means for their zones.
"""
