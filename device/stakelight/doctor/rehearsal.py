"""A box of mock parts for the doctor, with a stand-in who looks at them and presses their buttons."""

import contextlib
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec.structs import replace

from firmware_bridge import wire
from stakelight.config.file import Config
from stakelight.doctor.buzzer import SCALE
from stakelight.doctor.exam import CONNECT_SECONDS, Colour, Exam, Pattern, Sound
from stakelight.doctor.oled import draw_pattern
from stakelight.hardware.buttons import Buttons
from stakelight.hardware.cameras.drawn import DrawnSource
from stakelight.hardware.mock.oled import MockOled
from stakelight.hardware.mock.pins import MockPins
from stakelight.hardware.mock.strip import MockStrip
from stakelight.sim.tray import DrawnTray


class MockBuild:
    """Parts that are wired as `built` says, whatever the config under examination says. It is also the `Person`."""

    def __init__(self, built: Config, root: Path) -> None:
        self.built = built
        self.root = root
        self.pins = MockPins()
        self.oled = MockOled(built.oled.driver, address=built.oled.address)
        self.strip = MockStrip("adalight" if built.strip.protocol == "adalight" else "stakelight")
        self.tray = DrawnTray(seed=1)
        self.camera = DrawnSource(self.tray.jpeg)
        bus = f"i2c-{self.oled.bus}"
        for name, content in {
            "proc/device-tree/model": b"Raspberry Pi (mock)\0",
            "dev/gpiochip0": b"",
            f"dev/{bus}": b"",
            f"sys/bus/i2c/devices/{bus}/of_node/clock-frequency": (400_000).to_bytes(4),
            "sys/class/hwmon/hwmon1/name": b"rpi_volt\n",
            "sys/class/hwmon/hwmon1/in0_lcrit_alarm": b"0\n",
        }.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)
            (root / name).chmod(0o666)

    def exam(self, config: Config) -> Exam:
        """An examination of these parts under `config`."""
        oled, strip = replace(config.oled, bus=self.oled.bus), replace(config.strip, port=self.strip.port)
        config = replace(config, oled=oled, strip=strip)
        vcgencmd = str(self.root / "vcgencmd")
        return Exam(
            config, self, root=self.root, vcgencmd=vcgencmd, service_user=None, header=self.pins, source=self.camera
        )

    def judge_pattern(self, driver: str) -> Pattern:
        glass = self.oled.image().rotate(180 * self.built.oled.upside_down)
        if not self.oled.lit:
            return "dark"
        if glass == draw_pattern(driver):
            return "clean"
        return "upside down" if glass.rotate(180) == draw_pattern(driver) else "noise"

    def press(self, buttons: Buttons, button: str) -> None:
        wired_to = self.built.buttons.pins[button]
        for name, pin in buttons.pins.items():
            if pin == wired_to:
                self.pins.press(buttons, name)

    def judge_tune(self) -> Sound:
        if not self.built.has_buzzer:
            return "silent"
        _wait(lambda: len(self.pins.notes) >= len(SCALE))
        pitches = [note.hertz for note in self.pins.notes]
        return "rising" if pitches == sorted(set(pitches)) else "level"

    def name_colour(self) -> Colour:
        leds = set(self._leds())
        if len(leds) > 1:
            return "mixed"
        if not any(levels := next(iter(leds), (0, 0, 0))):
            return "dark"
        names: dict[str, Colour] = {"r": "red", "g": "green", "b": "blue"}
        return names[self.built.strip.colour_order[levels.index(max(levels))]]

    def count_leds(self) -> int:
        return sum(any(led) for led in self._leds())

    def lay_cards(self) -> None:
        self.tray.deal("safe", "7H")
        self.tray.deal("unsafe", "4S")
        _wait(lambda: self.tray.settled)

    def keep_still(self) -> None:
        _wait(lambda: self.tray.settled)

    def _leds(self) -> tuple[wire.Colour, ...]:
        # Adalight has no acknowledgement, so a frame that has been sent may not have been shown yet.
        frames = self.strip.board.frames
        _wait(lambda: self.strip.board.frames > frames)
        return self.strip.lit[: self.built.strip.length]


@contextlib.contextmanager
def mock_build(built: Config) -> Iterator[MockBuild]:
    with tempfile.TemporaryDirectory(prefix="stakelight-doctor-") as folder:
        build = MockBuild(built, Path(folder))
        with build.strip:
            yield build


def _wait(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + CONNECT_SECONDS
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
