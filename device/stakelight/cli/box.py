"""`run` and `sim`: the daemon, on real parts and on mock ones."""

import logging
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from stakelight.cli.options import ConfigFile, DataDir, Port

if TYPE_CHECKING:
    from stakelight.config.file import Config
    from stakelight.daemon.box import Box

Camera = Annotated[
    str | None,
    typer.Option(
        "--camera", metavar="SOURCE", help="pi, usb, a webcam's number, a video file (played once), auto or none."
    ),
]
Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="Log every press, card and result.")]


def run(
    port: Port = None,
    data_dir: DataDir = None,
    config: ConfigFile = None,
    camera: Camera = None,
    verbose: Verbose = False,
) -> None:
    """Run the box on its real parts."""
    from stakelight.cli.service import refuse_if_held
    from stakelight.config.file import load_config

    if "NOTIFY_SOCKET" not in os.environ:  # the service need not look for itself
        refuse_if_held(load_config(config), "buttons")
    chosen = _prepare(config, port, data_dir, camera)

    from stakelight.daemon.environment import Environment
    from stakelight.daemon.logs import logging_to_stderr
    from stakelight.daemon.service import refuse_away_from_a_pi, serve

    refuse_away_from_a_pi(chosen)
    with logging_to_stderr(logging.DEBUG if verbose else logging.INFO):
        serve(chosen, Environment(), None, lambda box: _announce(box, chosen.data_path))


def sim(
    port: Port = None,
    data_dir: DataDir = None,
    config: ConfigFile = None,
    camera: Camera = None,
    verbose: Verbose = False,
) -> None:
    """Run the box on mock parts, as a page in your browser.

    The camera films a drawn tray. With --camera 0 it is your webcam, for a real deck.
    """
    chosen = _prepare(config, port, data_dir, camera)

    from stakelight.daemon.environment import Environment
    from stakelight.daemon.logs import logging_to_stderr
    from stakelight.daemon.service import serve
    from stakelight.daemon.simulator import Mocks

    def announce(box: "Box") -> None:
        print(f"The simulator is at {box.pages.server.url}  (Ctrl+C stops it)")
        _announce(box, chosen.data_path)

    with logging_to_stderr(logging.DEBUG if verbose else logging.WARNING), Mocks(chosen) as mocks:
        serve(*mocks.wire(chosen, Environment()), mocks, announce)


def _prepare(config: Path | None, port: int | None, data_dir: Path | None, camera: str | None) -> "Config":
    """What comes before the daemon's slow imports: a mistake in the config is told at once."""
    from stakelight.config.file import load_config
    from stakelight.daemon.footprint import keep_small

    chosen = load_config(config).overridden(port=port, data_dir=data_dir, camera=camera)
    keep_small()
    return chosen


def _announce(box: "Box", folder: Path) -> None:
    print(f"Playing {box.campaign}, kept in {folder}", flush=True)
