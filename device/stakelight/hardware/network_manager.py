"""The Pi's Wi-Fi, through NetworkManager's D-Bus interface, so that no password is ever on a command line.

NetworkManager stores the profiles, where only root can read them. Only those made here are ever changed.
"""

import asyncio
import contextlib
import uuid
from collections.abc import AsyncIterator
from typing import Any, TypeAlias

from jeepney import DBusAddress, DBusErrorResponse, new_method_call
from jeepney.io.asyncio import DBusRouter, RouterClosed, open_dbus_connection
from jeepney.wrappers import unwrap_msg

from stakelight.base.wifi import Credentials, WifiError

SERVICE = "org.freedesktop.NetworkManager"
MANAGER = "/org/freedesktop/NetworkManager"
SETTINGS = f"{MANAGER}/Settings"
NOTHING = "/"
WIRELESS, SECURITY = "802-11-wireless", "802-11-wireless-security"
# Neither holds a network's name, because NetworkManager logs them freely.
HOTSPOT_ID, JOINED_ID = "Stakelight hotspot", "Stakelight network"

WIFI_DEVICE = 2  # NMDeviceType
DEVICE_DISCONNECTED = 30  # NMDeviceState: anything lower is unmanaged or has its radio off
ACTIVATING, ACTIVATED = 1, 2  # NMActiveConnectionState
WPA3 = 0x400  # NM80211ApSecurityFlags: key management by SAE
# Left without one, NetworkManager goes by a hash of the name, and may pick 12 or 13, which many phones never scan.
HOTSPOT_CHANNEL = 6
ANSWER_SECONDS = 60.0  # its first question to polkit may have to start polkit
ACTIVATION_SECONDS = 60.0
POLL_SECONDS = 0.25

Profile: TypeAlias = dict[str, dict[str, tuple[str, Any]]]
"""Settings by section and key, each value with its D-Bus signature."""


class NetworkManager:
    """`bus` is a D-Bus address, or "SYSTEM"."""

    def __init__(self, bus: str = "SYSTEM") -> None:
        self._bus = bus

    async def running_hotspot(self) -> Credentials | None:
        async with self._session() as session:
            active = await session.active_hotspot()
            return (
                await session.credentials(await session.get(active, ".Connection.Active", "Connection"))
                if active
                else None
            )

    async def start_hotspot(self, renew: bool = False) -> Credentials:
        """Its name and password last until `renew`, so that phones come back by themselves."""
        async with self._session() as session:
            device = await session.wifi_device()
            kept = list(await session.profiles(HOTSPOT_ID))
            while renew and kept:
                await session.delete(kept.pop())
            profile = kept[0] if kept else await session.add(hotspot_profile(Credentials.invented()))
            await session.give_channel(profile)
            if not await session.activate(profile, device):
                raise WifiError("The hotspot did not start. See why: journalctl -u NetworkManager")
            return await session.credentials(profile)

    async def stop_hotspot(self) -> None:
        """NetworkManager then joins a network that it knows, if one is in reach."""
        async with self._session() as session:
            if active := await session.active_hotspot():
                await session.call(MANAGER, "", "DeactivateConnection", "o", active)

    async def join(self, network: Credentials) -> None:
        """The network is stored only once it has worked, so a mistyped password never replaces the right one."""
        async with self._session() as session:
            device = await session.wifi_device()
            before = await session.profiles(JOINED_ID)
            profile = await session.add(client_profile(network), "AddConnectionUnsaved")
            try:
                if not await session.activate(profile, device):
                    # The Pi's radio can fail on these just as it does on a wrong password, whatever the profile says.
                    if await session.offers_wpa3(device, network.name):
                        raise WifiError("Could not join. It offers WPA3, which can foil a Pi. Set it to WPA2 only.")
                    raise WifiError("Could not join. Check the name and password.")
            except BaseException:
                await session.delete(profile)
                raise
            await session.call(profile, ".Settings.Connection", "Save")
            for older, name in before.items():
                if name == network.name:
                    await session.delete(older)

    @contextlib.asynccontextmanager
    async def _session(self) -> AsyncIterator["Session"]:
        try:
            async with await open_dbus_connection(self._bus) as connection, DBusRouter(connection) as router:
                yield Session(router)
        except DBusErrorResponse as error:
            # Only the error's name, because its text may quote the profile.
            raise WifiError(_explain(error.name.rpartition(".")[2])) from None
        except (OSError, EOFError, RouterClosed):
            raise WifiError(_explain("NoReply")) from None
        finally:
            # jeepney's router swallows a cancellation that comes while it is closing.
            if (task := asyncio.current_task()) and task.cancelling():
                raise asyncio.CancelledError


class Session:
    """One conversation with NetworkManager. An `interface` is given as what follows the service's name."""

    def __init__(self, router: Any) -> None:
        self._router = router

    async def call(
        self, path: str, interface: str, method: str, signature: str | None = None, *arguments: object
    ) -> Any:
        return await self._send(DBusAddress(path, SERVICE, SERVICE + interface), method, signature, arguments)

    async def get(self, path: str, interface: str, name: str) -> Any:
        properties = DBusAddress(path, SERVICE, "org.freedesktop.DBus.Properties")
        _, value = await self._send(properties, "Get", "ss", (SERVICE + interface, name))
        return value

    async def _send(self, to: Any, method: str, signature: str | None, arguments: tuple[object, ...]) -> Any:
        async with asyncio.timeout(ANSWER_SECONDS):
            try:
                answer = await self._router.send_and_get_reply(new_method_call(to, method, signature, arguments))
            except KeyError:  # how jeepney ends a call whose bus has gone
                raise RouterClosed from None
        return next(iter(unwrap_msg(answer)), None)

    async def wifi_device(self) -> str:
        devices = await self.call(MANAGER, "", "GetDevices")
        radios: list[str] = [path for path in devices if await self.get(path, ".Device", "DeviceType") == WIFI_DEVICE]
        for radio in radios:
            if await self.get(radio, ".Device", "State") >= DEVICE_DISCONNECTED:
                return radio
        raise WifiError("Wi-Fi is off. Set its country with sudo raspi-config." if radios else "This Pi has no Wi-Fi.")

    async def offers_wpa3(self, device: str, name: str) -> bool:
        for point in await self.call(device, ".Device.Wireless", "GetAllAccessPoints"):
            with contextlib.suppress(DBusErrorResponse):  # it has just gone out of reach
                named = bytes(await self.get(point, ".AccessPoint", "Ssid")) == name.encode()
                if named and await self.get(point, ".AccessPoint", "RsnFlags") & WPA3:
                    return True
        return False

    async def profiles(self, id_: str) -> dict[str, str]:
        """Each profile with this id, and its network's name."""
        found = {}
        for path in await self.call(SETTINGS, ".Settings", "ListConnections"):
            with contextlib.suppress(DBusErrorResponse):  # another user's private profile
                profile = await self.call(path, ".Settings.Connection", "GetSettings")
                if profile["connection"]["id"][1] == id_:
                    found[path] = _network_name(profile)
        return found

    async def add(self, profile: Profile, method: str = "AddConnection") -> str:
        return str(await self.call(SETTINGS, ".Settings", method, "a{sa{sv}}", profile))

    async def give_channel(self, hotspot: str) -> None:
        """Set the channel of a stored hotspot that has none. An update with no password in it keeps the stored one."""
        profile = await self.call(hotspot, ".Settings.Connection", "GetSettings")
        if "channel" not in profile[WIRELESS]:
            profile[WIRELESS]["channel"] = ("u", HOTSPOT_CHANNEL)
            await self.call(hotspot, ".Settings.Connection", "Update", "a{sa{sv}}", profile)

    async def delete(self, profile: str) -> None:
        await self.call(profile, ".Settings.Connection", "Delete")

    async def credentials(self, profile: str) -> Credentials:
        name = _network_name(await self.call(profile, ".Settings.Connection", "GetSettings"))
        secrets = await self.call(profile, ".Settings.Connection", "GetSecrets", "s", SECURITY)
        return Credentials(name, secrets[SECURITY]["psk"][1])

    async def active_hotspot(self) -> str | None:
        for active in await self.get(MANAGER, "", "ActiveConnections"):
            with contextlib.suppress(DBusErrorResponse):  # it has just ended
                if await self.get(active, ".Connection.Active", "Id") == HOTSPOT_ID:
                    return str(active) if await self.get(active, ".Connection.Active", "State") <= ACTIVATED else None
        return None

    async def activate(self, profile: str, device: str) -> bool:
        """Whether it came up. One that fails is taken off the bus, often before its state can be read."""
        active = await self.call(MANAGER, "", "ActivateConnection", "ooo", profile, device, NOTHING)
        with contextlib.suppress(DBusErrorResponse, TimeoutError):
            async with asyncio.timeout(ACTIVATION_SECONDS):
                while (state := await self.get(active, ".Connection.Active", "State")) <= ACTIVATING:
                    await asyncio.sleep(POLL_SECONDS)
                return bool(state == ACTIVATED)
        return False


def hotspot_profile(network: Credentials) -> Profile:
    """It never starts by itself, or at home it would beat the home network to the radio."""
    profile = client_profile(network)
    profile["connection"] |= {"id": ("s", HOTSPOT_ID), "autoconnect": ("b", False)}
    profile[WIRELESS] |= {"mode": ("s", "ap"), "hidden": ("b", False)}
    profile[WIRELESS] |= {"band": ("s", "bg"), "channel": ("u", HOTSPOT_CHANNEL)}
    # WPA2 alone. A pmf of 1 turns protected management frames off, which not every radio can offer as an access point.
    profile[SECURITY] |= {
        "proto": ("as", ["rsn"]),
        "pairwise": ("as", ["ccmp"]),
        "group": ("as", ["ccmp"]),
        "pmf": ("i", 1),
    }
    return profile | {"ipv4": {"method": ("s", "shared")}, "ipv6": {"method": ("s", "ignore")}}


def client_profile(network: Credentials) -> Profile:
    """As a hidden network, which is asked for by name: a radio that has been a hotspot has scanned for nothing."""
    profile: Profile = {
        "connection": {"id": ("s", JOINED_ID), "uuid": ("s", str(uuid.uuid4())), "type": ("s", WIRELESS)},
        WIRELESS: {"ssid": ("ay", network.name.encode()), "mode": ("s", "infrastructure"), "hidden": ("b", True)},
    }
    if network.password:
        profile[SECURITY] = {"key-mgmt": ("s", "wpa-psk"), "psk": ("s", network.password)}
    return profile


def _network_name(profile: Profile) -> str:
    return bytes(profile[WIRELESS]["ssid"][1]).decode(errors="replace")


def _explain(error_name: str) -> str:
    if error_name in ("PermissionDenied", "AccessDenied"):
        return "No right to change Wi-Fi. Run the installer again."
    if error_name in ("ServiceUnknown", "NameHasNoOwner", "NoReply"):
        return "NetworkManager does not answer. Wi-Fi needs it running."
    return f"Wi-Fi failed ({error_name}). See journalctl -u NetworkManager"
