"""A real table with no box: the page stands in for the screen, lights and keys, and the camera is real."""

from msgspec.structs import replace

from stakelight.base.errors import StakelightError
from stakelight.base.wifi import Credentials, WifiError
from stakelight.config.file import NONE, Config
from stakelight.daemon.environment import Environment
from stakelight.daemon.simulator import Mocks
from stakelight.hardware.mock.wifi import MockRadio


class Laptop(Mocks):
    page = "play"

    def __init__(self, config: Config) -> None:
        super().__init__(config.overridden(camera=NONE))  # so that no tray is drawn
        self.radio = _NoRadio()

    def wire(self, config: Config, around: Environment) -> tuple[Config, Environment]:
        """A picture of an OLED cannot burn in, so it never dims."""
        config, around = super().wire(config, around)
        return replace(config, oled=replace(config.oled, dim_after_s=0, sleep_after_s=0)), around

    def power_off(self) -> None:
        raise StakelightError("All is saved. Ctrl+C in the terminal ends Stakelight.")


class _NoRadio(MockRadio):
    async def start_hotspot(self, renew: bool = False) -> Credentials:
        raise WifiError("Use this computer's own Wi-Fi settings.")

    async def join(self, network: Credentials) -> None:
        raise WifiError("Use this computer's own Wi-Fi settings.")
