"""A radio that exists only in memory, so that the simulator never changes the Wi-Fi of the computer that it runs on."""

from stakelight.base.wifi import Credentials, WifiError


class MockRadio:
    def __init__(self) -> None:
        self.in_reach: list[Credentials] = []
        """The networks that can be joined."""
        self.on: Credentials | None = None
        """The network that it is on, which may be its own."""
        self._own = Credentials.invented()

    async def running_hotspot(self) -> Credentials | None:
        return self._own if self.on == self._own else None

    async def start_hotspot(self, renew: bool = False) -> Credentials:
        self.on = self._own = Credentials.invented() if renew else self._own
        return self._own

    async def stop_hotspot(self) -> None:
        self.on = None

    async def join(self, network: Credentials) -> None:
        self.on = network if network in self.in_reach else None
        if self.on is None:
            raise WifiError("The simulator can't join networks.")
