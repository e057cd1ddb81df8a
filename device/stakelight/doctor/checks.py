"""The checks in their order, and running them."""

import logging
import pkgutil
from collections.abc import Collection, Generator, Iterator, Mapping

from stakelight.base.errors import StakelightError
from stakelight.config.file import NONE
from stakelight.doctor.exam import REINSTALL, Exam, Finding

# By name, so that a library that will not load fails its own check and no other. Power comes last, after the load.
CHECKS = {
    "machine": "stakelight.doctor.system:check_machine",
    "permissions": "stakelight.doctor.system:check_permissions",
    "i2c": "stakelight.doctor.system:check_i2c",
    "oled": "stakelight.doctor.oled:check_oled",
    "buttons": "stakelight.doctor.buttons:check_buttons",
    "buzzer": "stakelight.doctor.buzzer:check_buzzer",
    "strip": "stakelight.doctor.strip:check_strip",
    "camera": "stakelight.doctor.camera:check_camera",
    "recogniser": "stakelight.doctor.readers:check_recogniser",
    "dice": "stakelight.doctor.readers:check_dice",
    "power": "stakelight.doctor.system:check_power",
}
PARTS = ("oled", "buttons", "buzzer", "strip", "camera")
STOP_THE_SERVICE = "Run `sudo systemctl stop stakelight`, run this again, then `sudo systemctl start stakelight`."


def choose_checks(names: Collection[str]) -> list[str]:
    """The checks named, in their order; all of them if none is."""
    wanted = {name.strip().lower() for name in names}
    if unknown := sorted(wanted - CHECKS.keys()):
        raise StakelightError(f"There is no check {unknown[0]!r}. Choose from: {', '.join(CHECKS)}.")
    return [name for name in CHECKS if name in wanted or not wanted]


def examine(
    exam: Exam, names: Collection[str], held: Mapping[str, bool] | None = None
) -> Generator[Finding, None, None]:
    """Run the checks one by one. `held` is given while the service runs: whether each part works for it, if known."""
    drivers = logging.getLogger("stakelight.hardware")
    level = drivers.level
    drivers.setLevel(logging.CRITICAL)  # each fault is a finding, and would otherwise be printed twice
    try:
        for name in names:
            if held is not None and name in PARTS and _fitted(exam, name):
                yield _held(name, held.get(name))
            else:
                yield from _run(exam, name)
    finally:
        drivers.setLevel(level)


def _run(exam: Exam, name: str) -> Iterator[Finding]:
    try:
        yield from pkgutil.resolve_name(CHECKS[name])(exam)
    except EOFError:
        yield Finding(name, "skipped", "The rest needs an answer, and none came.")
    except StakelightError as error:
        yield Finding(name, "failed", str(error))
    except Exception as error:
        yield Finding(name, "failed", f"The check itself failed ({type(error).__name__}: {error}).", REINSTALL)


def _fitted(exam: Exam, part: str) -> bool:
    config = exam.config
    optional = {
        "camera": config.camera.source != NONE,
        "strip": config.strip.port != NONE,
        "buzzer": config.has_buzzer,
    }
    return optional.get(part, True)


def _held(part: str, working: bool | None) -> Finding:
    if working is False:
        return Finding(part, "failed", "The running service holds it, and cannot make it work.", STOP_THE_SERVICE)
    summary = "The running service holds it" + (", and says that it works." if working else ".")
    return Finding(part, "skipped", summary, STOP_THE_SERVICE)
