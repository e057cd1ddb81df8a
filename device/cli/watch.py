"""`stakelight watch`."""

from collections.abc import Iterator
from contextlib import closing, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from device.cli.cards import (
    Annotate,
    Mirror,
    load_recogniser,
    picture_names,
    print_json,
    printable,
    progress,
)
from device.cli.options import ConfigFile, Json
from device.cli.stills import card_name
from device.errors import StakelightError
from device.games.cards import blackjack
from device.games.cards.camera import HALVES
from device.table.limits import SMALLEST_TRAY
from device.vision.cards.events import Ask, CardSighting, Draw, Lane, LaneCard, Lanes, Moved, Present, Swept
from device.vision.types import MOST_LANES, Area, Tray

_QUESTIONS = {
    "unreadable": "a card that cannot be read",
    "on the line": "a card on the line",
    "same card": "the last card again",
    "two cards": "two cards together",
}


@dataclass(frozen=True)
class _Line:
    """One thing to tell. With no `fields`, it is left out of the JSON."""

    words: str
    fields: dict[str, object] | None = None


def watch(
    sources: Annotated[
        list[str],
        typer.Argument(metavar="SOURCE...", help="Video files, a webcam's number, or pi for the Pi's camera."),
    ],
    as_json: Json = False,
    lanes: Annotated[
        int | None, typer.Option(metavar="SEATS", help="Follow hands of blackjack: the dealer's lane and 1 to 8 more.")
    ] = None,
    area: Annotated[
        str,
        typer.Option(
            metavar="L,T,R,B", help="The tray's left, top, right and bottom, as fractions of the turned frame."
        ),
    ] = "0,0,1,1",
    rotation: Annotated[int, typer.Option(metavar="DEGREES", help="Turn frames clockwise by 0, 90, 180 or 270.")] = 0,
    swap: Annotated[bool, typer.Option("--swap", help="Make the right or lower half the safe one.")] = False,
    mirror: Mirror = False,
    annotate: Annotate = None,
    config: ConfigFile = None,
) -> None:
    """Report each card that is dealt in a video or under a camera, as the box would.

    Each source starts afresh. A camera is watched until Ctrl-C.
    """
    if lanes is not None and not 1 <= lanes <= MOST_LANES:
        raise StakelightError(f"--lanes {lanes} is no table. Give the number of seats, from 1 to {MOST_LANES}.")
    tray = Tray(_area(area), _rotation(rotation), swap, HALVES, lanes or 0)

    from device.cli.footage import open_footage
    from device.vision.annotate import Album
    from device.vision.cards import annotate as pictures
    from device.vision.cards.tracking.tracker import CardTracker
    from device.vision.frames import decode, turn

    footage = [open_footage(name, config, mirror) for name in sources]  # so that a bad name is refused before any work
    album = Album(annotate) if annotate else None
    nets, stems = load_recogniser(), picture_names(sources)
    for name, source in zip(sources, footage, strict=True):
        tracker, draws = CardTracker(nets, tray), 0
        empty = hands = (Lane(),) * len(tray.lane_areas)
        ends = suppress(KeyboardInterrupt) if source.live else nullcontext()
        with ends, progress(Path(name).name, source.length) as show, closing(source.takes()) as takes:
            for take in takes:
                show(take.number)
                if take.reconnected:
                    tracker.restart()
                for sighting in tracker.feed(take.frame, take.seconds):
                    draws += isinstance(sighting, Draw)
                    for line in _lines(sighting, hands):
                        if not as_json:
                            print(f"{printable(name)} {take.seconds:6.1f} s  {line.words}", flush=True)
                        elif line.fields:
                            print_json(file=name, frame=take.number, **line.fields)
                    if isinstance(sighting, Lanes | Swept):
                        hands = sighting.lanes if isinstance(sighting, Lanes) else empty
                    if album:
                        picture = pictures.annotate(turn(decode(take.frame), tray.rotation), tracker.seen, tray)
                        album.add(f"{stems[name]}-{take.number:06}", picture)
        if not as_json:
            print(f"{printable(name)}: {draws} draw{'' if draws == 1 else 's'}", flush=True)


def _lines(sighting: CardSighting, hands: tuple[Lane, ...]) -> Iterator[_Line]:
    """`hands` is what the lanes held before."""
    match sighting:
        case Draw(rank, suit, zone):
            yield _Line(f"{card_name(sighting)}, {zone}", {"rank": rank, "suit": suit, "position": zone})
        case Ask(reason, zone, cards, cause):
            details = ", ".join(filter(None, (*map(card_name, cards), zone, cause)))
            words = f"would ask about {_QUESTIONS[reason]}" + (f": {details}" if details else "")
            yield _Line(words, {"ask": reason, "cause": cause})
        case Present(cards):
            yield _Line(f"already there, not counted: {', '.join(map(card_name, cards))}")
        case Moved(card):
            yield _Line(f"moved to {card.zone}, not counted again: {card_name(card)}")
        case _:
            lanes = sighting.lanes if isinstance(sighting, Lanes) else (Lane(),) * len(hands)
            for number, (lane, before) in enumerate(zip(lanes, hands, strict=True)):
                if lane.cards != before.cards:
                    yield _hand(number, lane)


def _hand(number: int, lane: Lane) -> _Line:
    title = f"lane {number}" if number else "dealer"
    names = ", ".join(map(_lane_card_name, lane.cards))
    fields: dict[str, object] = {"lane": number or "dealer"}
    if any(card.unread for card in lane.cards):
        words = f"{title}: would ask about a rank that cannot be read: {names}"
        return _Line(words, fields | {"ask": "unreadable", "cause": lane.cause})
    total = blackjack.total([card.rank or "10" for card in lane.cards if card.rank != "JOKER"])
    cards = [{"rank": card.rank, "suit": card.suit} for card in lane.cards]
    return _Line(
        f"{title}: {names} = {total}" if cards else f"{title}: empty", fields | {"cards": cards, "total": total}
    )


def _lane_card_name(card: LaneCard) -> str:
    if card.rank == "JOKER":
        return "joker"
    rank = card.rank or ("a court card" if card.court else "?")
    return f"{rank} of {card.suit}" if card.suit else rank


def _area(text: str) -> Area:
    with suppress(ValueError):
        left, top, right, bottom = map(float, text.replace(",", " ").split())
        spans = ((left, right), (top, bottom))
        if all(start >= 0 and end <= 1 and round(end - start, 6) >= SMALLEST_TRAY for start, end in spans):
            return left, top, right, bottom
    raise StakelightError(
        f"--area {printable(text[:40])} is not a tray. Give left, top, right and bottom as fractions from 0 to 1, "
        f"at least {SMALLEST_TRAY} wide and tall, as in 0.1,0,0.9,1."
    )


def _rotation(degrees: int) -> int:
    if degrees % 90:
        raise StakelightError(f"--rotation {degrees} is not a quarter turn. Give 0, 90, 180 or 270.")
    return degrees % 360
