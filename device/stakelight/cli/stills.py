"""What `stakelight read` makes of one picture, with either reader. OpenCV is imported only once one is made."""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import TypeVar

from stakelight.vision.cards.events import Draw, SeenCard
from stakelight.vision.dice.events import SeenDie
from stakelight.vision.types import Image

_Found = TypeVar("_Found")


@dataclass(frozen=True)
class Still:
    fields: dict[str, object]
    words: str
    annotated: Callable[[], Image]


def _timed(read: Callable[[Image], _Found], image: Image) -> tuple[_Found, float]:
    import cv2

    cv2.setNumThreads(1)  # as in the daemon, so that the milliseconds are what the box would take
    start = time.perf_counter()
    return read(image), round(1000 * (time.perf_counter() - start), 2)


def card_name(card: SeenCard | Draw) -> str:
    if card.suit is None:
        return "joker"
    return f"{card.rank} of {card.suit}" if card.rank else f"a {card.suit[:-1]} of unsure rank"


def card_still(image: Image) -> Still:
    from stakelight.vision.cards.annotate import annotate
    from stakelight.vision.stills import card_recogniser, read_cards

    card_recogniser()  # loaded first, so that it is not timed
    cards, ms = _timed(read_cards, image)
    found = [{"rank": c.rank, "suit": c.suit, "confidence": round(float(c.confidence), 3)} for c in cards]
    words = ", ".join(f"{card_name(card)} ({card.confidence:.0%})" for card in cards) or "no card"
    return Still({"cards": found, "ms": ms}, words, lambda: annotate(image, cards))


def die_fields(die: SeenDie) -> dict[str, object]:
    guesses = [asdict(guess) | {"chance": round(guess.chance, 3)} for guess in die.guesses[:3]]
    centre = [round(part, 4) for part in die.centre]
    reading = {"sides": die.sides, "face": die.face, "confidence": round(die.confidence, 3)}
    return reading | {"doubt": die.doubt, "guesses": guesses, "centre": centre}


def dice_still(image: Image) -> Still:
    from stakelight.vision.dice.annotate import annotate
    from stakelight.vision.stills import dice_recogniser, read_dice

    dice_recogniser()
    dice, ms = _timed(read_dice, image)
    words = ", ".join(f"{die} ({die.doubt or format(die.confidence, '.0%')})" for die in dice) or "no die"
    return Still({"dice": [die_fields(die) for die in dice], "ms": ms}, words, lambda: annotate(image, dice))
