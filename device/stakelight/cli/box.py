"""`run`, `sim` and `play`: the daemon on real parts, on mock ones, and with only its camera real."""

import logging
import os
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from stakelight.cli.options import ConfigFile, DataDir, Port

if TYPE_CHECKING:
    from stakelight.config.file import Config
    from stakelight.daemon.box import Box

CameraName = Annotated[
    str | None,
    typer.Option(
        "--camera",
        metavar="SOURCE",
        help="phone, pi, usb, a webcam's number or webcam:NAME, an http(s):// or rtsp:// address, "
        "a video file (played once), auto or none.",
    ),
]
Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="Log every press, card and result.")]


def run(
    port: Port = None,
    data_dir: DataDir = None,
    config: ConfigFile = None,
    camera: CameraName = None,
    verbose: Verbose = False,
) -> None:
    """Run the box on its real parts."""
    from stakelight.cli.service import refuse_if_held
    from stakelight.config.file import load_config

    if "NOTIFY_SOCKET" not in os.environ:  # the service need not look for itself
        refuse_if_held(load_config(config), "buttons")
    chosen = _prepare(config, port, data_dir, camera)

    from stakelight.daemon.cameras import recalled
    from stakelight.daemon.environment import Environment
    from stakelight.daemon.logs import logging_to_stderr
    from stakelight.daemon.service import refuse_away_from_a_pi, serve

    refuse_away_from_a_pi(chosen)
    with logging_to_stderr(logging.DEBUG if verbose else logging.INFO):
        serve(recalled(chosen), Environment(), None, lambda box: _announce(box, chosen.data_path))


def sim(
    port: Port = None,
    data_dir: DataDir = None,
    config: ConfigFile = None,
    camera: CameraName = None,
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


def play(
    port: Port = None,
    data_dir: DataDir = None,
    config: ConfigFile = None,
    camera: CameraName = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the page's address.")] = False,
    verbose: Verbose = False,
) -> None:
    """Play at a real table, with this computer as the box and a phone or a webcam as its camera."""
    chosen = _prepare(config, port, data_dir, camera)

    import webbrowser

    from stakelight.config.file import AUTO, NONE
    from stakelight.daemon.cameras import recalled
    from stakelight.daemon.environment import Environment
    from stakelight.daemon.logs import logging_to_stderr
    from stakelight.daemon.service import serve
    from stakelight.daemon.simulator import Laptop

    chosen = recalled(chosen)
    if first_run := chosen.camera.source == AUTO:  # a laptop's own camera faces its user, so none is opened unasked
        chosen = chosen.overridden(camera=NONE)

    def announce(box: "Box") -> None:
        url = box.pages.server.url
        print(f"The table is at {url}  (Ctrl+C stops it)")
        if first_run:
            print(f"Choose and test a camera at {url}aim")
        _announce(box, chosen.data_path)
        if not no_browser:  # on a thread, as some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[url + "aim" * first_run], daemon=True).start()

    with logging_to_stderr(logging.DEBUG if verbose else logging.WARNING), Laptop(chosen) as parts:
        serve(*parts.wire(chosen, Environment()), parts, announce)


def _prepare(config: Path | None, port: int | None, data_dir: Path | None, camera: str | None) -> "Config":
    """What comes before the daemon's slow imports: a mistake in the config is told at once."""
    from stakelight.config.file import load_config
    from stakelight.daemon.footprint import keep_small

    chosen = load_config(config).overridden(port=port, data_dir=data_dir, camera=camera)
    keep_small()
    return chosen


def _announce(box: "Box", folder: Path) -> None:
    print(f"Playing {box.campaign}, kept in {folder}", flush=True)
    if box.cameras.phone:
        print(f"The code that makes a phone the camera is at {box.pages.server.url}aim", flush=True)
