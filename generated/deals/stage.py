"""What lies on the table and hovers over it in a generated deal, filmed frame by frame."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from generated.deals import props
from generated.deals.camera import CheapCamera, Optics
from generated.deals.score import Timed
from stakelight.sim.art.faces import HEIGHT as CARD_MM
from stakelight.sim.art.faces import Style
from stakelight.sim.art.pen import Colour
from stakelight.sim.art.sprites import Placement, lay
from stakelight.sim.deck import HALVES
from stakelight.vision.cards.events import CardSighting
from stakelight.vision.cards.tracking.tracker import FRAME_RATE
from stakelight.vision.types import Frame, Image, Point, Tray

WHOLE_MAT = Tray(halves=HALVES)
_SHUTTER = 0.2  # the share of a frame's time for which the shutter is open: 1/50 s


class Viewer(Protocol):
    """Whoever watches the deal. The tracker is one."""

    def feed(self, frame: Frame, now: float, /) -> Sequence[CardSighting]: ...
    def restart(self) -> None: ...
    def shuffled(self) -> None: ...


class Recorder:
    """A viewer that only keeps the frames."""

    def __init__(self) -> None:
        self.jpegs: list[bytes] = []

    def feed(self, frame: Frame, now: float) -> Sequence[CardSighting]:
        self.jpegs.append(bytes(frame))
        return ()

    def restart(self) -> None: ...

    def shuffled(self) -> None: ...


@dataclass(frozen=True)
class Setup:
    """What stays the same through one sitting."""

    surface: props.Surface = "felt"
    style: Style = field(default_factory=Style)
    card_height: int = 280
    skin: Colour = props.SKINS[1]
    sleeve: Colour = props.SLEEVES[0]
    dealer_opposite: bool = False
    optics: Optics = field(default_factory=Optics)
    tray: Tray = WHOLE_MAT


@dataclass(eq=False)
class Piece:
    """A card, a hand or a chip. `before` is where it was in the last frame, which gives its motion blur."""

    cutout: Image
    pose: Placement
    glossy: bool = False
    before: Placement | None = None


class Stage:
    """What is `lying` is drawn again only when it changes; what is `moving` is drawn over it in every frame."""

    def __init__(self, viewer: Viewer, setup: Setup, seed: int) -> None:
        self.setup, self.optics = setup, setup.optics
        self.size = (720, 1280) if setup.tray.rotation in (90, 270) else (1280, 720)
        self.lying: list[Piece] = []
        self.moving: list[Piece] = []
        self.frame = 0
        self.seen: list[Timed] = []
        self._viewer = viewer
        self._camera = CheapCamera(seed, setup.tray.rotation)
        self._still: Image | None = None
        self._drawn: list[tuple[Piece, Placement]] = []

    def shoot(self) -> None:
        """Show the viewer one frame."""
        view = self._at_rest()
        if self.moving:
            view = view.copy()
        for piece in self.moving:
            before, piece.before = piece.before or piece.pose, piece.pose
            smear = (_SHUTTER * (piece.pose.x - before.x), _SHUTTER * (piece.pose.y - before.y))
            lay(view, piece.cutout, piece.pose, smear)
        glare = [(props.glare(self.setup.card_height), p.pose) for p in (*self.lying, *self.moving) if p.glossy]
        shot = self._camera.take(view, self.optics, glare)
        self.seen += [Timed(self.frame, sighting) for sighting in self._viewer.feed(shot, self.frame / FRAME_RATE)]
        self.frame += 1

    def _at_rest(self) -> Image:
        wanted = [(piece, piece.pose) for piece in self.lying]
        if self._still is None or wanted != self._drawn:
            if self._still is None or wanted[: len(self._drawn)] != self._drawn:
                self._still, self._drawn = props.table(self.setup.surface, self.size), []
            self._still = self._still.copy()
            for piece, pose in wanted[len(self._drawn) :]:
                lay(self._still, piece.cutout, pose)
            self._drawn = wanted
        return self._still

    def hand_at(self, fingertips: Point, angle: float) -> Placement:
        """The pose of a hand whose fingertips are at a point."""
        x, y = along(angle, props.ARM_MM / 2 * self.setup.card_height / CARD_MM)
        return Placement(fingertips[0] + x, fingertips[1] + y, angle)


def along(angle: float, distance: float) -> Point:
    """A step from the fingers towards the elbow of an arm turned by `angle`."""
    return distance * math.sin(math.radians(angle)), distance * math.cos(math.radians(angle))
