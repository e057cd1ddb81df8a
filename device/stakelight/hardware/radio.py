"""What the box asks of a Wi-Fi radio, and which radio this system has."""

import sys
from typing import Protocol

from stakelight.base.wifi import Credentials, WifiError

_NOT_OURS = "Use this computer's own Wi-Fi settings."


class Radio(Protocol):
    """`NetworkManager`, or the simulator's `mock.wifi.MockRadio`. Each method raises WifiError if it fails."""

    async def running_hotspot(self) -> Credentials | None: ...
    async def start_hotspot(self, renew: bool = False) -> Credentials: ...
    async def stop_hotspot(self) -> None: ...
    async def join(self, network: Credentials) -> None: ...


class NoRadio:
    """For a computer whose Wi-Fi is not the box's to change."""

    async def running_hotspot(self) -> Credentials | None:
        return None

    async def start_hotspot(self, renew: bool = False) -> Credentials:
        raise WifiError(_NOT_OURS)

    async def stop_hotspot(self) -> None:
        raise WifiError(_NOT_OURS)

    async def join(self, network: Credentials) -> None:
        raise WifiError(_NOT_OURS)


def system_radio() -> Radio:
    if sys.platform != "linux":
        return NoRadio()
    from stakelight.hardware.network_manager import NetworkManager  # jeepney is installed only on Linux

    return NetworkManager()
