"""`export`, `import` and `recap`. Beside a running box they go through it, so they see even what is unsaved."""

import json
import os
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from stakelight.base.errors import StakelightError
from stakelight.cli.options import ConfigFile, DataDir

if TYPE_CHECKING:
    from stakelight.cli.service import RunningBox

STREAM = Path("-")

Campaign = Annotated[
    str | None, typer.Option("--campaign", metavar="NAME", help="Which campaign. Default: the one in play.")
]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]


def export(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="FILE", help="Where to write it; - is standard output. Default: NAME.stakelight."),
    ] = None,
    campaign: Campaign = None,
    force: Force = False,
    data_dir: DataDir = None,
    config: ConfigFile = None,
) -> None:
    """Write a campaign to a file, with its whole history."""
    from stakelight.cli.service import as_owner_of
    from stakelight.storage import archive
    from stakelight.storage.campaigns import export_campaign
    from stakelight.storage.folder import MISREAD

    if file == STREAM and sys.stdout.isatty():
        raise StakelightError("An export is not text. Name a file, or redirect the output.")
    folder, box = _reach(config, data_dir)
    if box:
        data = box.ask("/api/export", campaign=campaign)
    else:
        with as_owner_of(folder):
            data = export_campaign(folder, campaign)
    if file == STREAM:
        sys.stdout.buffer.write(data)
        return
    name = archive.unpack(data).name  # which also proves that the file will import
    path = file or Path()
    if os.path.isdir(path):  # noqa: PTH112 - Path's own raises on a folder that may not be entered
        path /= MISREAD.sub("_", name + archive.SUFFIX)
    _write(path, data, force)
    print(f"Exported {name} to {path}")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file made by export; - is standard input.")],
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="Default: the name it had.")] = None,
    data_dir: DataDir = None,
    config: ConfigFile = None,
) -> None:
    """Add an exported campaign. It never replaces one: a name that is taken gets a number."""
    from stakelight.cli.service import as_owner_of
    from stakelight.storage import archive
    from stakelight.storage.campaigns import campaign_names, import_campaign

    data = _read(file, archive.MAX_BYTES)
    folder, box = _reach(config, data_dir)
    if box:
        stored, alone = json.loads(box.ask("/api/import", data, name=name))["campaign"], False
    else:
        with as_owner_of(folder):
            stored = import_campaign(folder, data, name)
            alone = campaign_names(folder) == [stored]
    print(f"Imported {stored}.", "The box will open it." if alone else "Open it from the box's menu or the page.")


def recap(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write it. Default: standard output.")] = STREAM,
    campaign: Campaign = None,
    everything: Annotated[bool, typer.Option("--all", help="Every evening, not only the last.")] = False,
    force: Force = False,
    data_dir: DataDir = None,
    config: ConfigFile = None,
) -> None:
    """Tell the last evening's story, in Markdown."""
    from stakelight.cli.service import as_owner_of
    from stakelight.storage.campaigns import import_campaign, reading
    from stakelight.web.recap import recap as tell

    folder, box = _reach(config, data_dir)
    if box is None:
        with as_owner_of(folder), reading(folder, campaign) as story:
            text = "".join(tell(*story, everything))
    elif campaign is None:
        text = box.ask("/api/recap", all="1" if everything else None).decode()
    else:  # the box tells only of the campaign in play
        with tempfile.TemporaryDirectory() as copy:
            import_campaign(Path(copy), box.ask("/api/export", campaign=campaign))
            with reading(Path(copy)) as story:
                text = "".join(tell(*story, everything))
    if file == STREAM:
        print(text, end="")
    else:
        _write(file, text.encode(), force)
        print(f"Wrote {file}")


def _reach(config_file: Path | None, data_dir: Path | None) -> "tuple[Path, RunningBox | None]":
    from stakelight.cli.service import keeper_of
    from stakelight.config.file import load_config

    config = load_config(config_file)
    folder = config.overridden(data_dir=data_dir).data_path
    return folder, keeper_of(folder, config)


def _read(path: Path, limit: int) -> bytes:
    try:
        if path == STREAM:
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with path.open("rb") as stream:
                data = stream.read(limit + 1)
    except OSError as error:
        raise StakelightError(f"Cannot read {path} ({error.strerror}). Name a file made by export.") from None
    if len(data) > limit:
        raise StakelightError(f"{path} is over the limit of {limit // 10**6} MB. Check that it is the right file.")
    return data


def _write(path: Path, data: bytes, force: bool) -> None:
    """Whole or not at all, so that a full disk never costs the export that was there before."""
    try:
        if path.exists() and not (path.is_file() or path.is_dir()):  # a pipe or a device must not be replaced
            path.write_bytes(data)
            return
        if path.is_file() and not force:
            raise StakelightError(f"{path} exists already. Name another file, or add --force to replace it.")
        target = path.resolve()
        partial = target.parent / f".stakelight-{os.getpid()}.partial"
        try:
            with partial.open("wb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise StakelightError(f"Cannot write {path} ({error.strerror}). Name another file.") from None
