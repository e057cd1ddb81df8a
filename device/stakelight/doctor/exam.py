"""What every check is given, and what it gives back."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol, TypeAlias

from stakelight.config.file import Config
from stakelight.hardware.buttons import Buttons, Pins
from stakelight.hardware.camera import Source
from stakelight.hardware.part import DEFAULT_TIMING, Part, Timing
from stakelight.vision.types import Tray

Grade: TypeAlias = Literal["ok", "warning", "failed", "skipped"]
Pattern: TypeAlias = Literal["clean", "upside down", "noise", "dark"]
Sound: TypeAlias = Literal["rising", "level", "silent"]
Colour: TypeAlias = Literal["red", "green", "blue", "mixed", "dark"]

# Every driver gives up on an attempt by itself before this.
CONNECT_SECONDS = 30.0
REINSTALL = "Install Stakelight again. If that does not help, report it with `stakelight doctor --json`."


@dataclass(frozen=True)
class Finding:
    """The outcome of one check. `advice` is the next step, and `facts` are measurements for a bug report."""

    check: str
    status: Grade
    summary: str
    advice: str = ""
    facts: dict[str, object] = field(default_factory=dict)


class Person(Protocol):
    """The eyes and hands for what no driver can tell."""

    def judge_pattern(self, driver: str) -> Pattern: ...
    def press(self, buttons: Buttons, button: str) -> None: ...
    def judge_tune(self) -> Sound: ...
    def name_colour(self) -> Colour: ...
    def count_leds(self) -> int: ...
    def lay_cards(self) -> None: ...
    def keep_still(self) -> None: ...


@dataclass(frozen=True)
class Exam:
    """The defaults are a real box's. With no `person`, only what needs no answer is checked."""

    config: Config
    person: Person | None = None
    tray: Tray = field(default_factory=lambda: Tray(halves=("safe", "unsafe")))
    pictures: Path | None = None
    """A folder for the camera's picture. Nothing is stored without one."""
    config_file: Path | None = None
    """Where to keep the focus that is measured."""
    root: Path = Path("/")
    vcgencmd: str = "vcgencmd"
    service_user: str | None = "stakelight"
    header: Pins | None = None
    source: Source | None = None
    timing: Timing = DEFAULT_TIMING
    press_seconds: float = 15.0


def trouble(part: Part) -> Finding | None:
    """Wait for a started driver's first attempt, and give its problem if it has one."""
    if part.wait_until_tried(CONNECT_SECONDS):
        return None
    # A driver's message is the cause, then the next step.
    cause, stop, advice = (part.problem or part.hang_advice).partition(". ")
    return Finding(part.name, "failed", cause + stop.strip(), advice)


def setting(section: str, **keys: object) -> str:
    """The words that ask for a change to the config."""
    values = {key: f'"{value}"' if isinstance(value, str) else str(value).lower() for key, value in keys.items()}
    return f"Under [{section}] in the config, set {', '.join(f'{key} = {value}' for key, value in values.items())}."
