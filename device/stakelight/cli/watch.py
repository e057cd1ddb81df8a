"""`stakelight watch`."""

from contextlib import closing, nullcontext, suppress
from pathlib import Path
from typing import Annotated

import typer

from stakelight.base.camera_names import is_address, without_password
from stakelight.base.errors import StakelightError
from stakelight.base.words import counted
from stakelight.cli.cards import Annotate, Mirror, load_recogniser, picture_names, print_json, printable, progress
from stakelight.cli.options import ConfigFile, Json
from stakelight.cli.watch_lines import MIRRORED, Commentary, Line, throw_line
from stakelight.core.checks import SMALLEST_TRAY
from stakelight.games.cards.rules import HALVES
from stakelight.vision.cards.events import Draw
from stakelight.vision.dice.events import Throw
from stakelight.vision.readers import Sighting
from stakelight.vision.types import MOST_LANES, Area, Image, Mirrored, Tray


def watch(
    sources: Annotated[
        list[str],
        typer.Argument(metavar="SOURCE...", help="Video files, a webcam's number, a camera's address, phone or pi."),
    ],
    as_json: Json = False,
    dice: Annotated[bool, typer.Option("--dice", help="Report throws of dice instead of cards.")] = False,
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
    """Report each card that is dealt, or each throw of dice, in a video or under a camera, as the box would.

    Each source starts afresh. A camera is watched until Ctrl-C.
    """
    if dice and (lanes is not None or swap):
        raise StakelightError("--lanes and --swap are for cards. Leave them out with --dice.")
    if lanes is not None and not 1 <= lanes <= MOST_LANES:
        raise StakelightError(f"--lanes {lanes} is no table. Give the number of seats, from 1 to {MOST_LANES}.")
    tray = Tray(_area(area), _rotation(rotation), swap, HALVES, lanes or 0)

    from stakelight.cli.footage import open_footage
    from stakelight.vision import frames
    from stakelight.vision.annotate import Album

    # All are opened first, so that a bad name is refused before any work.
    footage = [open_footage(name, config, mirror, dice) for name in sources]
    names = [without_password(name) if is_address(name) else name for name in sources]
    album, stems = Album(annotate) if annotate else None, picture_names(names)
    for name, source in zip(names, footage, strict=True):
        viewer, flipped = _Dice(tray) if dice else _Cards(tray), False
        ends = suppress(KeyboardInterrupt) if source.live else nullcontext()
        with ends, progress(Path(name).name, source.length) as show, closing(source.takes()) as takes:
            for take in takes:
                show(take.number)
                if take.reconnected:
                    viewer.tracker.restart()
                frame = frames.mirror(take.frame) if flipped else take.frame
                for sighting in viewer.tracker.feed(frame, take.seconds):
                    if isinstance(sighting, Mirrored):
                        flipped = not flipped
                        viewer.tracker.restart()
                    for line in viewer.on(sighting):
                        if not as_json:
                            print(f"{printable(name)} {take.seconds:6.1f} s  {line.words}", flush=True)
                        elif line.fields:
                            print_json(file=name, frame=take.number, **line.fields)
                    if album and not isinstance(sighting, Mirrored):
                        picture = viewer.annotated(frames.turn(frames.decode(frame), tray.rotation))
                        album.add(f"{stems[name]}-{take.number:06}", picture)
        if not as_json:
            print(f"{printable(name)}: {viewer.summary}", flush=True)


class _Cards:
    """For one source."""

    def __init__(self, tray: Tray) -> None:
        from stakelight.vision.cards.tracking.tracker import CardTracker

        self.tracker, self._tray, self._draws = CardTracker(load_recogniser(), tray), tray, 0
        self._commentary = Commentary(tray)

    @property
    def summary(self) -> str:
        return counted(self._draws, "draw")

    def on(self, sighting: Sighting) -> list[Line]:
        self._draws += isinstance(sighting, Draw)
        return [] if isinstance(sighting, Throw) else self._commentary.on(sighting)

    def annotated(self, image: Image) -> Image:
        from stakelight.vision.cards.annotate import annotate

        return annotate(image, self.tracker.seen, self._tray)


class _Dice:
    """For one source."""

    def __init__(self, tray: Tray) -> None:
        import cv2

        from stakelight.vision.dice.tracker import ThrowTracker

        cv2.setNumThreads(1)  # as in the daemon
        self.tracker, self._throws = ThrowTracker(tray=tray), list[Throw]()

    @property
    def summary(self) -> str:
        return counted(len(self._throws), "throw")

    def on(self, sighting: Sighting) -> list[Line]:
        if not isinstance(sighting, Throw):
            return [MIRRORED]
        self._throws.append(sighting)
        return [throw_line(sighting)]

    def annotated(self, image: Image) -> Image:
        """With the dice of the last throw marked, and none that lay there before."""
        from stakelight.vision.dice.annotate import annotate

        return annotate(image, self._throws[-1].dice)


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
