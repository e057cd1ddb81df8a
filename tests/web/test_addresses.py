"""The address that a phone is sent to, with each system's adapters."""

import ifaddr
import pytest

from stakelight.web.addresses import network_address

RIGHT = "192.168.1.20"
SYSTEMS = {
    "Pi": {"lo": "127.0.0.1", "eth0": "10.0.0.2", "wlan0": RIGHT},
    "Linux": {"docker0": "172.17.0.1", "enp3s0": RIGHT},
    "macOS": {"lo0": "127.0.0.1", "utun3": "100.64.0.2", "bridge100": "192.168.64.1", "en0": RIGHT},
    "Windows": {
        "Hyper-V Virtual Ethernet Adapter": "172.20.0.1",
        "Microsoft Wi-Fi Direct Virtual Adapter": "192.168.137.1",
        "Realtek PCIe GbE Family Controller": "169.254.3.4",
        "Intel(R) Wi-Fi 6 AX201 160MHz": RIGHT,
    },
    "Windows on a cable": {"Intel(R) Wireless-AC 9560": "169.254.3.4", "ASIX USB to Gigabit Adapter": RIGHT},
}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_phone_is_sent_to_the_real_network(monkeypatch, system):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(("fe80::1", 0, 0), 64, name), ifaddr.IP(address, 24, name)])
        for name, address in SYSTEMS[system].items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network_address() == RIGHT
