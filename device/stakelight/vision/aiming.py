"""Looks at a test card or a test throw, and says what to change about the camera or the light."""

from collections.abc import Iterator
from dataclasses import dataclass

from stakelight.vision import quality
from stakelight.vision.cards.events import SeenCard
from stakelight.vision.dice.events import SeenDie
from stakelight.vision.frames import decode, turn
from stakelight.vision.stills import read_cards, read_dice, unload
from stakelight.vision.tilt import card_tilt
from stakelight.vision.types import Frame, Image, Tray, within

MOST_TILT = 30  # degrees
AROUND = 0.05  # of the picture


@dataclass(frozen=True)
class Trial:
    """`read` is in words, for the table to compare with what it laid down. No `advice` means that all is well."""

    advice: tuple[str, ...]
    read: tuple[str, ...] = ()
    seen: tuple[SeenCard | SeenDie, ...] = ()


def try_light(frame: Frame, tray: Tray) -> Trial:
    return Trial(tuple(_on_light(turn(decode(frame), tray.rotation), tray)))


def try_cards(frame: Frame, tray: Tray) -> Trial:
    image = turn(decode(frame), tray.rotation)
    seen = read_cards(image)
    unload()  # the tracker may come back at any time, and the box has no room for both
    cards = [card for card in seen if within(card.centre, tray.area)]
    if any(card.rank for card in cards):
        advice = list(_on_cards(image, tray, cards))
    elif seen and not cards:
        advice = ["That card lies outside the frame. Lay it inside."]
    else:
        advice = ["No card is read yet. If one lies face up in the picture, bring the camera nearer."]
    read = (f"{card.rank or 'a card'} of {card.suit}" if card.suit else "a joker" for card in cards)
    return Trial((*_on_light(image, tray), *advice), tuple(read), tuple(seen))


def try_dice(frame: Frame, tray: Tray) -> Trial:
    image = turn(decode(frame), tray.rotation)
    dice = [die for die in read_dice(image) if within(die.centre, tray.area)]
    unload()
    return Trial((*_on_light(image, tray), *_on_dice(image, dice)), tuple(map(str, dice)), tuple(dice))


def _on_light(image: Image, tray: Tray) -> Iterator[str]:
    grey = quality.tray_grey(image, tray)
    bright, burnt = quality.light_levels(grey)
    if bright < quality.DARK_LEVEL:
        yield "More light: put a lamp beside the table."
    elif burnt > quality.GLARE_SHARE:
        yield "Less glare: move the lamp to one side, or shade it."


def _on_cards(image: Image, tray: Tray, cards: list[SeenCard]) -> Iterator[str]:
    rows, columns = image.shape[:2]
    heights = {card: quality.card_height(card, image) for card in cards}
    tilts = (card_tilt(image, complex(c.centre[0] * columns, c.centre[1] * rows), heights[c]) for c in cards)
    tilt = max((degrees for degrees in tilts if degrees is not None), default=None)
    if tilt is None:
        yield "The camera's angle cannot be measured. Lay the card by itself on something darker."
    elif tilt > MOST_TILT:
        yield f"More from above: the camera is {tilt:.0f} degrees off, and {MOST_TILT} is the most. Move it."
    size = min(heights.values()) * min(1, quality.WORKING_WIDTH / max(rows, columns))
    if size < quality.COMFORTABLE_LANE_CARD:
        yield _nearer(size / quality.COMFORTABLE_LANE_CARD)
    # One card's edges will do, and those of the whole tray would take 30 MB to measure.
    across, down = zip(*quality.card_corners(cards[0]), strict=True)
    around = Tray((max(0, min(across) - AROUND), max(0, min(down) - AROUND), max(across) + AROUND, max(down) + AROUND))
    if (quality.edge_blur(quality.tray_grey(image, around)) or 0) > quality.MOST_BLUR:
        yield "The picture is blurred: wipe the lens, or raise the camera a little so that it can focus."


def _on_dice(image: Image, dice: list[SeenDie]) -> Iterator[str]:
    if not dice:
        yield "No die is read yet. If some lie in the picture, bring the camera nearer."
    elif (size := min(die.size[0] for die in dice) * image.shape[1]) < quality.SMALLEST_DIE:
        yield _nearer(size / quality.SMALLEST_DIE)
    elif any(die.face is None for die in dice):
        yield "The box would ask about those marked ?. Light them from one side, or bring the camera nearer."


def _nearer(share: float) -> str:
    return f"Nearer: bring the camera down to about {max(10, 10 * int(10 * share))}% of its height."
