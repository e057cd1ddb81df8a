"""A real table with no box: the page stands in for the screen, lights and keys, and the camera is real."""

import dataclasses

from msgspec.structs import replace

from stakelight.base.errors import StakelightError
from stakelight.config.file import NONE, Config
from stakelight.daemon.environment import Environment
from stakelight.daemon.simulator import Mocks
from stakelight.hardware.radio import NoRadio


class Laptop(Mocks):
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
