"""The mock parts that the simulator puts under the real drivers."""

import dataclasses
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from stakelight.base.errors import StakelightError
from stakelight.config.file import AUTO, NONE, Config
from stakelight.daemon.environment import Environment
from stakelight.daemon.parts import Parts
from stakelight.hardware.cameras.drawn import DrawnSource
from stakelight.hardware.mock.oled import MockOled
from stakelight.hardware.mock.pins import MockPins
from stakelight.hardware.mock.strip import MockStrip
from stakelight.hardware.mock.wifi import MockRadio
from stakelight.hardware.radio import NoRadio
from stakelight.sim.routes import SimulatorRoutes
from stakelight.web.ports import BoxPort

if TYPE_CHECKING:
    from stakelight.sim.tray import DrawnTray


class Mocks:
    """Mock parts of the kinds that a config names. The camera films a drawn tray, unless the config names another.

    With `bus_hz`, the OLED's transfers take as long as on the wire.
    """

    page = "simulator"

    def __init__(self, config: Config, *, seed: int | None = None, bus_hz: int | None = None) -> None:
        self.tray: DrawnTray | None = None
        self.source: DrawnSource | None = None
        if config.camera.source == AUTO:
            from stakelight.sim import tray  # imports OpenCV

            self.tray = tray.DrawnTray(seed)
            self.source = DrawnSource(self.tray.jpeg)
        self.pins = MockPins()
        self.radio = MockRadio()
        self.oled = MockOled(config.oled.driver, address=config.oled.address, bus_hz=bus_hz)
        self.strip = MockStrip("adalight" if config.strip.protocol == "adalight" else "stakelight")

    def wire(self, config: Config, around: Environment) -> tuple[Config, Environment]:
        """Point a box at these parts. They are mounted the right way up, and their colours are in order."""
        oled = replace(config.oled, bus=self.oled.bus, upside_down=False)
        strip = replace(config.strip, port=NONE if config.strip.port == NONE else self.strip.port, colour_order="rgb")
        around = dataclasses.replace(
            around, header=self.pins, source=self.source, radio=self.radio, power_off=self.power_off
        )
        return replace(config, oled=oled, strip=strip), around

    def routes(self, box: BoxPort, drivers: Parts) -> SimulatorRoutes:
        if self.tray and (watcher := drivers.watcher):
            self.tray.follow(lambda: watcher.tray.lanes, lambda: watcher.tray.rotation)
        return SimulatorRoutes(box, self, drivers.buttons, drivers.oled)

    def power_off(self) -> None:
        raise StakelightError("A real box would power off now. Ctrl+C ends the simulator.")

    def close(self) -> None:
        self.strip.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Laptop(Mocks):
    """A real table with no box: the page stands in for the screen, lights and keys, and the camera is real."""

    page = "play"

    def __init__(self, config: Config) -> None:
        super().__init__(config.overridden(camera=NONE))  # so that no tray is drawn

    def wire(self, config: Config, around: Environment) -> tuple[Config, Environment]:
        """A picture of an OLED cannot burn in, so it never dims."""
        config, around = super().wire(config, around)
        around = dataclasses.replace(around, radio=NoRadio())
        return replace(config, oled=replace(config.oled, dim_after_s=0, sleep_after_s=0)), around

    def power_off(self) -> None:
        raise StakelightError("Ctrl+C in the terminal ends Stakelight.")
