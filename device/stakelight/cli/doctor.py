"""`stakelight doctor`: check each part of the box."""

import contextlib
import dataclasses
import json
import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from stakelight.base.errors import StakelightError
from stakelight.cli.options import ConfigFile, Json

if TYPE_CHECKING:
    from stakelight.config.file import Config
    from stakelight.vision.types import Tray

REPORT_FORMAT = 1
SERVICE_FOLDER = Path("/sys/fs/cgroup/system.slice/stakelight.service")  # there exactly as long as the service runs


def doctor(
    checks: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="CHECK...",
            help="Only these: machine, permissions, i2c, oled, buttons, buzzer, strip, camera, recogniser, dice, "
            "power.",
        ),
    ] = None,
    ask: Annotated[
        bool | None,
        typer.Option(
            "--ask/--no-ask",
            help="Ask you to look, press and lay cards. Default: at a terminal, unless --json is given.",
        ),
    ] = None,
    mock: Annotated[bool, typer.Option("--mock", help="Check mock parts, with a stand-in who answers.")] = False,
    annotate: Annotated[
        Path | None, typer.Option("--annotate", metavar="DIR", help="Save what the camera sees in this folder.")
    ] = None,
    as_json: Json = False,
    config: ConfigFile = None,
) -> None:
    """Check each part in turn, and say what to do about each failure. Exits 1 if any check fails."""
    import msgspec

    from stakelight.config.file import find_config, load_config
    from stakelight.doctor import terminal
    from stakelight.doctor.checks import choose_checks, examine
    from stakelight.doctor.exam import Exam

    names = choose_checks(checks or [])
    settings, config_path = load_config(config), find_config(config)
    findings = []
    with contextlib.ExitStack() as stack:
        if mock:
            from stakelight.doctor.rehearsal import mock_build

            exam, held = stack.enter_context(mock_build(settings)).exam(settings), None
        else:
            exam, held = Exam(settings, terminal.Keyboard(), config_file=config_path), _held_parts(settings)
            if held is None and "camera" in names:
                exam = dataclasses.replace(exam, tray=_tray(settings))
        if ask is None:
            ask = mock or (not as_json and sys.stdin is not None and sys.stdin.isatty())
        exam = dataclasses.replace(exam, person=exam.person if ask else None, pictures=annotate)
        if not as_json:
            print(f"Config: {config_path or 'no file, so the defaults'}\n")
        for finding in stack.enter_context(contextlib.closing(examine(exam, names, held))):
            findings.append(finding)
            if not as_json:
                terminal.show(finding)
    passed = all(finding.status != "failed" for finding in findings)
    if as_json:
        report = {
            "format": REPORT_FORMAT,
            "ok": passed,
            "mock": mock,
            "service_running": held is not None,
            "config_file": config_path and str(config_path),
            "config": _without_secrets(msgspec.to_builtins(settings)),
            "findings": findings,
        }
        print(json.dumps(msgspec.to_builtins(report), indent=2))
    else:
        print(f"\n{terminal.verdict(findings)}")
    raise typer.Exit(0 if passed else 1)


def _without_secrets(value: object) -> object:
    """A report gets posted, and an address can hold a password anywhere but in its host."""
    if isinstance(value, dict):
        return {key: _without_secrets(inside) for key, inside in value.items()}
    return re.sub(r"(?s)://(?:.*@)?([^/?#]*).*", r"://\1/...", value) if isinstance(value, str) else value


def _held_parts(config: "Config") -> dict[str, bool] | None:
    """Whether each part works for the running service, or None if there is no service to share them with."""
    from stakelight.cli.service import running_box

    box = running_box(config)
    if box and not box.simulated:
        return dict(box.state.get("parts", {}))
    # A service whose port was taken cannot be asked, but holds the parts all the same.
    return {} if SERVICE_FOLDER.exists() else None


def _tray(config: "Config") -> "Tray":
    """The tray as the last campaign has it, or the whole frame if there is none that this user may read."""
    from stakelight.games.cards.game import CardPlugin
    from stakelight.games.cards.rules import HALVES
    from stakelight.storage.campaigns import read_campaign
    from stakelight.vision.types import Tray

    if os.access(config.data_path, os.F_OK) and not os.access(config.data_path, os.R_OK):
        print(f"Only sudo can read the tray's area in {config.data_path}, so the whole frame is used.", file=sys.stderr)
    try:
        game = CardPlugin("cards")
        return game.camera_job(game.load(read_campaign(config.data_path)[1])).tray
    except (StakelightError, OSError):
        return Tray(halves=HALVES)
