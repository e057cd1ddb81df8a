"""What the newest frame shows, as far as that can be said without knowing the cards."""

import math
import statistics
from functools import cached_property

from stakelight.vision.backdrop import Backdrop, Foreground
from stakelight.vision.cards.nets import Face
from stakelight.vision.cards.recogniser import Recogniser
from stakelight.vision.cards.tracking.detections import Detection, votes_of
from stakelight.vision.cards.tracking.marks import Mark
from stakelight.vision.cards.tracking.outline import Outline, footprints
from stakelight.vision.cards.tracking.survey import Survey
from stakelight.vision.cards.voting import SIZE_RATIOS, Vote
from stakelight.vision.motion import Motion
from stakelight.vision.tray_frame import TrayFrame

# Each time is a little under a whole number of frames, so that jitter does not cost a frame.
REST_S = 0.18
FRAME_S = 0.08
LONE_CORNER_S = 0.35
"""How long one corner must stay as it was read. Corners that agree need one frame, as they were at rest to be read."""

# In card heights.
REACH_HEIGHTS = 0.5
SHADOW_HEIGHTS = 0.08
TOUCH_HEIGHTS = 0.16

USUAL_CARD_SHARE = 0.17
"""A card's height over the frame's longer side, until one has been measured."""
SIZES_KEPT = 5


class TrayView:
    """Lives from one start of the camera to the next."""

    def __init__(self, recogniser: Recogniser, first: TrayFrame) -> None:
        self._recogniser = recogniser
        self._sizes: list[tuple[float, float, float]] = []
        self._sign_height = math.inf
        self.started = first.time
        self.frame = first
        self.motion = Motion(first.thumbnail, first.time)
        self.survey = Survey(recogniser, self.motion, first)
        self.backdrop = Backdrop(first.thumbnail, self.motion)
        self.card_height = USUAL_CARD_SHARE * max(first.size.real, first.size.imag)

    @property
    def now(self) -> float:
        return self.frame.time

    def update(self, frame: TrayFrame) -> None:
        self.frame = frame
        self.motion.feed(frame.thumbnail, frame.time)
        self.survey.update(frame, self.card_height)

    def measure(self, face: Face, vote: Vote) -> None:
        """Note the size of what is surely a card."""
        self._sizes = [*self._sizes[1 - SIZES_KEPT :], (face.height, vote.reach, vote.corners[0].pose.size)]
        self.card_height, reach, self._sign_height = map(statistics.median, zip(*self._sizes, strict=True))
        self.survey.expect_reach(reach)

    def outsize(self, detection: Detection) -> bool:
        """Whether it is a nameless mark far larger than this deck's indices, as a pip below a court's picture is."""
        bare = not detection.whole and detection.name is None
        return bare and all(pose.size > SIZE_RATIOS[1] * self._sign_height for pose in detection.poses)

    def votes(self, marks: list[Mark], faces: list[Face]) -> list[Vote]:
        """With the pips of those faces as a second witness, where the name is in doubt."""
        return [
            self._recogniser.witnessed(self.frame.image, vote, faces) if vote.needs_pips or vote.needs_count else vote
            for vote in votes_of(marks)
        ]

    def quiet(self, outline: Outline, since: float) -> bool:
        """Whether nothing has moved there after that time."""
        return self.motion.quiet(outline.centre, REACH_HEIGHTS * outline.height, since)

    def settled(self, outline: Outline, seconds: float) -> bool:
        """Whether the place has been quiet for so long, and all that lies there has been read."""
        reach = REACH_HEIGHTS * outline.height
        return self.quiet(outline, self.now - seconds) and self.survey.surveyed(outline.centre, reach)

    def rested(self, detection: Detection) -> bool:
        """A card with a name need only have a still corner, since fingers may go on moving over the rest of it."""
        if detection.name and detection.age(self.now) >= (FRAME_S if detection.firm else LONE_CORNER_S):
            return True
        return not detection.firm and self.settled(detection.outline, REST_S)


class Clutter:
    """What one frame shows beside the cards. It is worked out only if it is asked for.

    `in_sight` are the cards that can be seen, and `awaited` those that may be under something.
    """

    def __init__(self, view: TrayView, in_sight: list[Outline], awaited: list[Outline]) -> None:
        self._view, self._in_sight, self._awaited = view, in_sight, awaited

    @cached_property
    def foreground(self) -> Foreground:
        view, picture = self._view, self._view.frame.thumbnail
        known, awaited = (
            footprints(self._in_sight, picture.shape, SHADOW_HEIGHTS),
            footprints(self._awaited, picture.shape),
        )
        return view.backdrop.compare(picture, view.now, known=known, awaited=awaited, size=view.card_height)

    @property
    def worked_out(self) -> bool:
        return "foreground" in vars(self)

    def arm_on(self, outlines: list[Outline], margin: float = TOUCH_HEIGHTS) -> bool:
        arms = self.foreground.arms
        return bool(arms.any() and (arms & footprints(outlines, arms.shape, margin)).any())
