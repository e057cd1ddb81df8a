"""`stakelight read`, `watch` and `mat`."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from device.cli.options import ConfigFile, Json
from device.cli.stills import CardStills, DiceStills, card_name
from device.errors import StakelightError
from device.table.limits import SMALLEST_TRAY
from device.vision.cards.events import Ask, Draw, Present
from device.vision.types import Tray

if TYPE_CHECKING:
    from device.vision.cards.recogniser import Recogniser

BAD_FILE = 1

Annotate = Annotated[
    Path | None, typer.Option("--annotate", metavar="DIR", help="Write pictures of what was found in this folder.")
]
Mirror = Annotated[bool, typer.Option("--mirror", help="Swap left and right, for a camera that gives a mirror image.")]

_QUESTIONS = {
    "unreadable": "a card that cannot be read",
    "on the line": "a card on the line",
    "same card": "the last card again",
    "two cards": "two cards together",
}


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


def read(
    images: Annotated[list[str], typer.Argument(metavar="IMAGE...", help="JPEG, PNG, WebP, TIFF, BMP or GIF files.")],
    as_json: Json = False,
    annotate: Annotate = None,
    mirror: Mirror = False,
    dice: Annotated[bool, typer.Option("--dice", help="Read dice instead of cards.")] = False,
) -> None:
    """Name the playing cards in pictures, or the dice.

    Only cards and faces that are sure enough to act on are given. A bad file is reported, the rest are read, and the
    exit status is 1.
    """
    from device.vision.annotate import Album
    from device.vision.files import BadImage, load_image

    album = Album(annotate) if annotate else None
    stills, stems = DiceStills() if dice else CardStills(), _picture_names(images)
    failed = False
    with _progress("Reading", len(images)) as show:
        for done, name in enumerate(images):
            show(done)
            try:
                image = load_image(name, mirror=mirror)
            except BadImage as error:
                failed = True
                if as_json:
                    _print_json(file=name, error=str(error))
                else:
                    print(f"{_printable(name)}: {error}", file=sys.stderr)
                continue
            still = stills.read(image)
            more = {}
            if album:
                more["annotated"] = str(album.add(stems[name], still.annotated()))
            if as_json:
                _print_json(file=name, **still.fields, **more)
            else:
                print(
                    _printable(f"{name}: {still.words}" + "".join(f" -> {path}" for path in more.values())), flush=True
                )
    if failed:
        raise typer.Exit(BAD_FILE)


def watch(
    sources: Annotated[
        list[str],
        typer.Argument(metavar="SOURCE...", help="Video files, a webcam's number, or pi for the Pi's camera."),
    ],
    as_json: Json = False,
    area: Annotated[
        str,
        typer.Option(
            metavar="L,T,R,B", help="The tray's left, top, right and bottom, as fractions of the turned frame."
        ),
    ] = "0,0,1,1",
    rotation: Annotated[int, typer.Option(metavar="DEGREES", help="Turn frames clockwise by 0, 90, 180 or 270.")] = 0,
    swap: Annotated[bool, typer.Option("--swap", help="Make the right half safe and the left unsafe.")] = False,
    mirror: Mirror = False,
    annotate: Annotate = None,
    config: ConfigFile = None,
) -> None:
    """Report each card that is dealt in a video or under a camera, as the box would.

    Each source starts afresh. A camera is watched until Ctrl-C.
    """
    tray = Tray(_area(area), _rotation(rotation), swap, ("safe", "unsafe"))

    from device.cli.footage import open_footage
    from device.vision.annotate import Album
    from device.vision.cards import annotate as pictures
    from device.vision.cards.piles.tracker import PileTracker
    from device.vision.frames import decode, turn

    footage = [open_footage(name, config, mirror) for name in sources]  # so that a bad name is refused before any work
    album = Album(annotate) if annotate else None
    recogniser, stems = _recogniser(), _picture_names(sources)
    for name, source in zip(sources, footage, strict=True):
        tracker, draws = PileTracker(recogniser, tray=tray), 0
        ends = suppress(KeyboardInterrupt) if source.live else nullcontext()
        with ends, _progress(Path(name).name, source.length) as show, closing(source.takes()) as takes:
            for take in takes:
                show(take.number)
                if take.reconnected:
                    tracker.restart()
                for sighting in tracker.feed(take.frame, take.seconds):
                    draws += isinstance(sighting, Draw)
                    if not as_json:
                        print(f"{_printable(name)} {take.seconds:6.1f} s  {_in_words(sighting)}", flush=True)
                    elif isinstance(sighting, Draw | Ask):
                        _print_json(file=name, frame=take.number, **_fields(sighting))
                    if album:
                        picture = pictures.annotate(turn(decode(take.frame), tray.rotation), tracker.seen, tray)
                        album.add(f"{stems[name]}-{take.number:06}", picture)
        if not as_json:
            print(f"{_printable(name)}: {draws} draw{'' if draws == 1 else 's'}", flush=True)


def mat(
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="The PDF to write. Default: stakelight-mat-PAPER.pdf.")
    ] = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The paper's size.")] = Paper.A4,
    save_ink: Annotated[bool, typer.Option("--save-ink", help="Outlines only; best on coloured paper.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write a tray mat to print, with a safe and an unsafe half."""
    from device.vision.cards.mat import mat_pdf

    path = file or Path(f"stakelight-mat-{paper}.pdf")
    pdf = mat_pdf("a4" if paper is Paper.A4 else "letter", save_ink=save_ink)
    try:
        if path.is_dir():
            path /= f"stakelight-mat-{paper}.pdf"
        with path.open("wb" if force else "xb") as stream:
            stream.write(pdf)
    except FileExistsError:
        raise StakelightError(f"{path} exists already. Name another file, or add --force to replace it.") from None
    except OSError as error:
        raise StakelightError(f"Cannot write {path} ({error.strerror}). Name another file.") from None
    print(f"Wrote {path}. Print it at 100% on matte {paper.capitalize()} paper: gloss gives glare.")


def _recogniser() -> "Recogniser":
    import cv2

    from device.vision.cards.recogniser import Recogniser

    cv2.setNumThreads(1)  # as in the daemon, so that `ms` says what the box would take
    return Recogniser()


@contextmanager
def _progress(title: str, total: int) -> Iterator[Callable[[int], object]]:
    """A bar on standard error, if that is a terminal and there is more than one step. Gives a way to move it."""
    if total < 2 or not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    console = Console(stderr=True, soft_wrap=True, highlight=False)
    # Results go above the bar when they share its terminal. When they are piped they must stay on standard output.
    with Progress(*columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(_printable(title), total=total)
        yield lambda done: bar.update(task, completed=done)


def _area(text: str) -> tuple[float, float, float, float]:
    with suppress(ValueError):
        left, top, right, bottom = map(float, text.replace(",", " ").split())
        spans = ((left, right), (top, bottom))
        if all(start >= 0 and end <= 1 and round(end - start, 6) >= SMALLEST_TRAY for start, end in spans):
            return left, top, right, bottom
    raise StakelightError(
        f"--area {_printable(text[:40])} is not a tray. Give left, top, right and bottom as fractions from 0 to 1, "
        f"at least {SMALLEST_TRAY} wide and tall, as in 0.1,0,0.9,1."
    )


def _rotation(degrees: int) -> int:
    if degrees % 90:
        raise StakelightError(f"--rotation {degrees} is not a quarter turn. Give 0, 90, 180 or 270.")
    return degrees % 360


def _picture_names(names: list[str]) -> dict[str, str]:
    """Each file's stem, after its folder's name if the files come from several folders."""
    paths = {name: Path(name).absolute() for name in names}
    several = len({path.parent for path in paths.values()}) > 1
    return {name: f"{p.parent.name}-{p.stem}".lstrip(".-") if several else p.stem for name, p in paths.items()}


def _fields(sighting: Draw | Ask) -> dict[str, object]:
    if isinstance(sighting, Draw):
        return {"rank": sighting.rank, "suit": sighting.suit, "position": sighting.zone}
    return {"ask": sighting.reason, "cause": sighting.cause}


def _in_words(sighting: Draw | Ask | Present) -> str:
    if isinstance(sighting, Draw):
        return f"{card_name(sighting)}, {sighting.zone}"
    cards = ", ".join(map(card_name, sighting.cards))
    if isinstance(sighting, Present):
        return f"already there, not counted: {cards}"
    details = ", ".join(filter(None, (cards, sighting.zone, sighting.cause)))
    return f"would ask about {_QUESTIONS[sighting.reason]}" + (f": {details}" if details else "")


def _printable(text: str) -> str:
    """A file's name must not move the cursor or colour the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def _print_json(**fields: object) -> None:
    print(json.dumps(fields), flush=True)
