"""`stakelight flash`: put the firmware on the LED board."""

from pathlib import Path
from typing import Annotated

import typer

from firmware_bridge.errors import BridgeError
from firmware_bridge.wire import DEFAULT_MAX_MA
from stakelight.base.errors import StakelightError
from stakelight.cli.options import ConfigFile


def flash(
    port: Annotated[
        str | None,
        typer.Option("--port", metavar="PATH", help="The board's serial port. Default: the config's, else by USB id."),
    ] = None,
    max_ma: Annotated[
        int,
        typer.Option("--max-ma", metavar="N", help="The strip's current cap. Raise it only with a separate supply."),
    ] = DEFAULT_MAX_MA,
    config: ConfigFile = None,
) -> None:
    """Build the LED firmware and write it to an Arduino Nano or Uno."""
    from stakelight.cli.service import refuse_if_held
    from stakelight.config.file import load_config

    settings = load_config(config)
    refuse_if_held(settings, "strip")
    configured = None if settings.strip.port in ("auto", "none") else settings.strip.port
    try:
        _flash(port or configured, max_ma)
    except BridgeError as error:
        raise StakelightError(str(error)) from error


def _flash(named_port: str | None, max_ma: int) -> None:
    from tempfile import TemporaryDirectory

    from firmware_bridge.client import LedLink
    from firmware_bridge.flash import build, choose_port

    with TemporaryDirectory(prefix="stakelight-") as folder:
        image = build(Path(folder), max_ma)
        port = choose_port(named_port)
        print(f"Built the firmware with a cap of {max_ma} mA.")
        _write(image, port)
    try:
        with LedLink(port, "stakelight") as link:
            greeting = link.open()
    except BridgeError as error:
        raise BridgeError(
            f"The firmware was written, but the board on {port} does not answer. Press its reset button and run "
            "`stakelight doctor`. If it stays silent, check that it is a 5 V, 16 MHz board."
        ) from error
    print(f"Written and verified. The board answers: {greeting.name}, capped at {greeting.max_ma} mA.")


def _write(image: Path, port: str) -> None:
    from firmware_bridge.flash import BOOTLOADERS, write

    for bootloader in BOOTLOADERS:
        print(f"Trying the {bootloader.name} on {port} ({bootloader.baud} baud)...", flush=True)
        complaint = write(image, port, bootloader)
        if complaint is None:
            return
        print(f"  That did not work: {complaint}")
    raise BridgeError(
        f"Neither bootloader took the firmware on {port}. Check that it is a Nano or Uno with an ATmega328P and "
        "that nothing is wired to RX, TX or RST. A WLED board needs no flashing."
    )
