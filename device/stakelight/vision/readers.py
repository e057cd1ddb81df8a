"""The readers that a game can ask for, and what they report. This does not import OpenCV."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from stakelight.vision.cards.events import Ask, CardSighting, Draw, LaneCard, Lanes, SeenCard
from stakelight.vision.dice.events import SeenDie, Throw
from stakelight.vision.lessons import Lesson, face_name
from stakelight.vision.types import Frame, Tray

ReaderName: TypeAlias = Literal["cards", "dice"]
Sighting: TypeAlias = CardSighting | Throw
"""Anything that a tracker reports."""
Seen: TypeAlias = SeenCard | SeenDie


@dataclass(frozen=True)
class Job:
    """What to look for, if anything, and where."""

    reader: ReaderName | None
    tray: Tray

    @property
    def full_size(self) -> bool:
        """Whether it needs all of the camera's detail: a die is a quarter as wide as a card."""
        return self.reader == "dice"


class Tracker(Protocol):
    """Follows a camera's frames, and reports what happens in the tray. Call it from one thread."""

    @property
    def seen(self) -> tuple[Seen, ...]:
        """What was last read, for showing on the camera's picture."""

    def feed(self, frame: Frame, now: float, /) -> Sequence[Sighting]:
        """Take the next frame. `now` is in seconds, on any clock that runs forward."""

    def restart(self) -> None:
        """The camera has been away, so nothing in the next frame was seen to land."""

    def shuffled(self) -> None:
        """Earlier cards may be dealt again."""

    def set_tray(self, tray: Tray, /) -> None:
        """The tray's settings have changed."""

    def teach(self, lessons: Sequence[Lesson], /) -> None:
        """All that the table has taught, in the place of what it had taught before."""


def looks_in(sighting: Sighting) -> dict[int, Lesson]:
    """The look of each die or card, by its number, with the name that it was read as or an empty one."""
    if isinstance(sighting, Throw):
        names = (face_name(die.sides, die.face) if die.face is not None else "" for die in sighting.dice)
        return {die.number: Lesson(die.look, name) for die, name in zip(sighting.dice, names, strict=True) if die.look}
    cards: Sequence[Draw | LaneCard] = ()
    match sighting:
        case Lanes(lanes):
            cards = [card for lane in lanes for card in lane.cards]
        case Ask():
            cards = sighting.cards or [LaneCard(None, None, track=sighting.track, look=sighting.look)]
        case Draw():
            cards = [sighting]
    return {card.track: Lesson(card.look, card.rank or "") for card in cards if card.look and card.track is not None}
