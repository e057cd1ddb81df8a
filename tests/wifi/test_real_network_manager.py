"""Debian's own NetworkManager, on a private D-Bus, in namespaces that hide this machine's interfaces and files from it.

It has no radio there, so this checks what it makes of the profiles. `make check-boot` gives it emulated radios.
"""

import asyncio
import os

import pytest

from stakelight.base.wifi import Credentials, WifiError
from stakelight.hardware.network_manager import HOTSPOT_ID, JOINED_ID, NetworkManager, client_profile, hotspot_profile
from tests.needs import need_program
from tests.waiting import wait_until

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="NetworkManager runs only as root")

CONFIG = "[main]\nplugins=keyfile\ndns=none\nrc-manager=unmanaged\nhostname-mode=none\nauth-polkit=false\n"
INSIDE = """
for folder in /run /etc/NetworkManager /var/lib/NetworkManager; do mount -t tmpfs none $folder; done
mount -t sysfs -o ro none /sys
mkdir /etc/NetworkManager/system-connections
mount --bind "$1/profiles" /etc/NetworkManager/system-connections
exec "$0" --no-daemon --config "$1/config"
"""


@pytest.fixture
def radio(bus, spawn, tmp_path):
    (tmp_path / "config").write_text(CONFIG)
    (tmp_path / "profiles").mkdir()
    apart = ["unshare", "--user", "--map-root-user", "--net", "--mount", "--uts"]
    program = need_program("/usr/sbin/NetworkManager", "network-manager")
    child = spawn([*apart, "sh", "-ec", INSIDE, program, tmp_path], DBUS_SYSTEM_BUS_ADDRESS=bus)
    radio = NetworkManager(bus)

    def knows_of_no_radio():
        assert child.poll() is None, "NetworkManager did not start"
        with pytest.raises(WifiError) as refusal:
            asyncio.run(radio.start_hotspot())
        return "has no Wi-Fi" in str(refusal.value)

    wait_until(knows_of_no_radio, "NetworkManager")
    return radio


def test_it_takes_each_profile_keeps_it_from_other_users_and_gives_it_back(radio, tmp_path):
    own = Credentials.invented()
    others = [Credentials("Zoë; [ipv4] $HOME\\", " pass\\word; é "), Credentials("x" * 32, "aB3" * 21 + "f")]

    async def store():
        async with radio._session() as session:
            without_a_channel = hotspot_profile(own)
            del without_a_channel["802-11-wireless"]["channel"]
            await session.give_channel(hotspot := await session.add(without_a_channel))
            assert await session.credentials(hotspot) == own
            await session.add(hotspot_profile(own), "AddConnectionUnsaved")
            for network in others:
                unsaved = await session.add(client_profile(network), "AddConnectionUnsaved")
                assert await session.credentials(unsaved) == network
            await session.add(client_profile(Credentials("Open", "")), "AddConnectionUnsaved")
            assert sorted((await session.profiles(JOINED_ID)).values()) == ["Open", *(other.name for other in others)]

    asyncio.run(store())
    [stored] = (tmp_path / "profiles").iterdir()
    assert stored.stem == HOTSPOT_ID and stored.stat().st_mode & 0o777 == 0o600
    wanted = {"mode=ap", "key-mgmt=wpa-psk", "proto=rsn;", "pairwise=ccmp;", "method=shared", "autoconnect=false"}
    assert wanted | {"channel=6", f"psk={own.password}"} <= set(stored.read_text().splitlines())
    assert asyncio.run(radio.running_hotspot()) is None
