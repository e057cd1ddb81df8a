"""The installer of the first release imports this to check a new build: it must load OpenCV and the card reader."""

from device.vision.cards.recogniser import Recogniser

__all__ = ["Recogniser"]
