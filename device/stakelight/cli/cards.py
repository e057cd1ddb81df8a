"""`stakelight read` and `mat`, and what `watch` shares with them."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from stakelight.base.errors import StakelightError
from stakelight.cli.options import ConfigFile, DataDir, Json
from stakelight.cli.stills import card_still, dice_still
from stakelight.core.checks import MAX_NAME
from stakelight.vision.types import MOST_LANES

if TYPE_CHECKING:
    from stakelight.vision.cards.recogniser import Recogniser

BAD_FILE = 1

Annotate = Annotated[
    Path | None, typer.Option("--annotate", metavar="DIR", help="Write pictures of what was found in this folder.")
]
Mirror = Annotated[bool, typer.Option("--mirror", help="Swap left and right, for a camera that gives a mirror image.")]


class PaperName(StrEnum):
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
    from stakelight.vision.annotate import Album
    from stakelight.vision.files import load_image

    album = Album(annotate) if annotate else None
    read_still, stems = dice_still if dice else card_still, picture_names(images)
    failed = False
    with progress("Reading", len(images)) as show:
        for done, name in enumerate(images):
            show(done)
            try:
                still = read_still(load_image(name, mirror=mirror))
            except StakelightError as error:
                failed = True
                if as_json:
                    print_json(file=name, error=str(error))
                else:
                    print(f"{printable(name)}: {error}", file=sys.stderr)
                continue
            more = {}
            if album:
                more["annotated"] = str(album.add(stems[name], still.annotated()))
            if as_json:
                print_json(file=name, **still.fields, **more)
            else:
                print(
                    printable(f"{name}: {still.words}" + "".join(f" -> {path}" for path in more.values())), flush=True
                )
    if failed:
        raise typer.Exit(BAD_FILE)


def mat(
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="The PDF to write. Default: stakelight-mat-PAPER.pdf.")
    ] = None,
    lanes: Annotated[
        bool,
        typer.Option("--lanes", help="The mat for hands of blackjack, with a lane for each of the campaign's seats."),
    ] = False,
    names: Annotated[
        str | None, typer.Option(metavar="A,B,...", help="The same, but for these seats: 1 to 8 names.")
    ] = None,
    paper: Annotated[PaperName, typer.Option(case_sensitive=False, help="The paper's size.")] = PaperName.A4,
    save_ink: Annotated[bool, typer.Option("--save-ink", help="Outlines only; best on coloured paper.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    data_dir: DataDir = None,
    config: ConfigFile = None,
) -> None:
    """Write a tray mat to print: a safe and an unsafe half, or lanes over several sheets."""
    from stakelight.games.cards.mat import lanes_pdf, mat_pdf

    path = file or Path(f"stakelight-mat-{paper}.pdf")
    size: Literal["a4", "letter"] = "a4" if paper is PaperName.A4 else "letter"
    if lanes or names is not None:
        seats, swapped = _seats(names, data_dir, config)
        pdf = lanes_pdf(seats, size, save_ink=save_ink, swapped=swapped)
    else:
        pdf = mat_pdf(size, save_ink=save_ink)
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


def _seats(typed: str | None, data_dir: Path | None, config: Path | None) -> tuple[list[str], bool]:
    """The names, and for the campaign's own whether its halves are swapped."""
    if typed is None:
        from stakelight.config.file import load_config
        from stakelight.storage.campaigns import read_campaign

        try:
            state = read_campaign(load_config(config).overridden(data_dir=data_dir).data_path)[1]
        except (StakelightError, OSError) as error:
            raise StakelightError(f"The seats cannot be read: {error} Or name them, as in --names Ana,Bo.") from None
        return [seat.name for seat in state.seats], state.settings.tray_swapped
    names = [printable(name.strip()) for name in typed.split(",") if name.strip()]
    if not 1 <= len(names) <= MOST_LANES or any(len(name) > MAX_NAME for name in names):
        raise StakelightError(f"--names needs 1 to {MOST_LANES} names of up to {MAX_NAME} letters, as in Ana,Bo.")
    return names, False


def load_recogniser() -> "Recogniser":
    import cv2

    from stakelight.vision.cards.recogniser import Recogniser

    cv2.setNumThreads(1)  # as in the daemon, so that `ms` says what the box would take
    return Recogniser()


@contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[int], object]]:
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
        task = bar.add_task(printable(title), total=total)
        yield lambda done: bar.update(task, completed=done)


def picture_names(names: list[str]) -> dict[str, str]:
    """Each file's stem, after its folder's name if the files come from several folders."""
    paths = {name: Path(name).absolute() for name in names}
    several = len({path.parent for path in paths.values()}) > 1
    return {name: f"{p.parent.name}-{p.stem}".lstrip(".-") if several else p.stem for name, p in paths.items()}


def printable(text: str) -> str:
    """A file's name must not move the cursor or colour the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def print_json(**fields: object) -> None:
    print(json.dumps(fields), flush=True)
