"""What the newest frame shows: what is read, what moves, and where arms reach in."""

import statistics

from stakelight.vision.backdrop import Backdrop, Foreground
from stakelight.vision.cards.nets import CardFace
from stakelight.vision.cards.recogniser import Recogniser
from stakelight.vision.cards.tracking.outline import Outline, footprints
from stakelight.vision.cards.tracking.survey import CardSurvey
from stakelight.vision.cards.voting import Vote
from stakelight.vision.motion import Motion, around, share
from stakelight.vision.tray_frame import TrayFrame
from stakelight.vision.types import Image

FRAME_S, REST_S = 0.08, 0.18
"""Times are a little under a whole number of frames, so that jitter does not cost a frame."""
WAKING_S = 0.25
"""What has not moved since this long after a gap was there already."""
CALM_S, MISSING_S = 0.45, 2.5
"""A missing card may be on its way across the tray. It has gone once all is calm, or it has been missing so long."""
SHADOW, TOUCH = 0.08, 0.16
"""How far beyond a card its shadow reaches, and an arm that is on it, in card heights."""


class TrayView:
    """Lasts for as long as the camera shows the same part of the table."""

    def __init__(self, recogniser: Recogniser, first: TrayFrame) -> None:
        self.recogniser, self.frame, self._decoded = recogniser, first, first
        self.now = self.woke_at = first.time
        self.motion = Motion(first.thumbnail, first.time)
        self.backdrop = Backdrop(first.thumbnail, self.motion)
        self.survey = CardSurvey(recogniser, self.motion, self.backdrop, first)
        self.card_height = 0.17 * max(first.size.real, first.size.imag)
        self.in_sight: list[Outline] = []
        self.awaited: list[Outline] = []
        """The cards that can be seen, and those that may be under something."""
        self.compared: Foreground | None = None
        """This frame's foreground, if anything has asked for it."""
        self._sizes: list[tuple[float, float]] = []

    def update(self, frame: TrayFrame) -> None:
        self._decoded = self.frame if self.frame.decoded else self._decoded
        self.frame, self.now, self.compared = frame, frame.time, None
        self.motion.feed(frame.thumbnail, frame.time)
        self.survey.update(frame, self.card_height)

    def image(self, outline: Outline | None = None) -> Image:
        """Decoding is dear, so a frame that was decoded just now serves, unless something has since moved there."""
        then = self._decoded.time
        serves = not self.frame.decoded and self.now - then < CALM_S and (not outline or self.quiet(outline, then))
        return (self._decoded if serves else self.frame).image

    def measure(self, face: CardFace, vote: Vote) -> None:
        """Note the size of what is surely a card."""
        self._sizes = [*self._sizes[-4:], (face.height, vote.reach)]
        self.card_height, self.survey.known.reach = map(statistics.median, zip(*self._sizes, strict=True))

    def foreground(self) -> Foreground:
        if self.compared is None:
            picture = self.frame.thumbnail
            known, awaited = footprints(self.in_sight, picture.shape, SHADOW), footprints(self.awaited, picture.shape)
            self.compared = self.backdrop.compare(
                picture, self.now, known=known, awaited=awaited, size=self.card_height
            )
            self.backdrop.learn(picture, self.compared)
        return self.compared

    def arm_on(self, outlines: list[Outline], margin: float = TOUCH) -> bool:
        arms = self.foreground().arms
        return bool(arms.any() and (arms & footprints(outlines, arms.shape, margin)).any())

    def quiet(self, outline: Outline, since: float) -> bool:
        """Whether nothing has moved there after that time."""
        return self.motion.quiet(outline.centre, outline.height / 2, since)

    def settled(self, outline: Outline, seconds: float) -> bool:
        """Whether the place has been quiet for so long, and all that lies there has been read."""
        unread = share(around(self.survey.changes.pending, outline.centre, outline.height / 2))
        return unread <= 0.03 and self.quiet(outline, self.now - seconds)
