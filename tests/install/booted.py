"""The checks that run inside the emulated Pi, beside the installed service. They report to the kernel's log."""

import configparser
import json
import re
import subprocess
import time
import traceback
import urllib.request
from pathlib import Path

UNIT = Path("/etc/systemd/system/stakelight.service")
PROFILES = Path("/etc/NetworkManager/system-connections")
UNSYNCED = Path("/var/unsynced")
FRIENDS = {"name": "Zoë's flat", "password": "correct horse"}
OTHER_RADIO = "wlan1"
PATIENCE_SECONDS = 240


def say(words):
    for line in words.splitlines():
        Path("/dev/kmsg").write_text(f"<2>booted: {line}\n")


def check(claim, holds):
    assert holds, claim
    say(f"ok: {claim}")


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def unit(name):
    return run("systemctl", "show", "--value", "--property", name, "stakelight")


def api(path, body=None):
    with urllib.request.urlopen(f"http://127.0.0.1:8420/api/{path}", body and json.dumps(body).encode()) as answer:
        return json.load(answer)


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(2)
    return met


def cut_the_power():
    Path("/proc/sysrq-trigger").write_text("b")  # stops at once, and writes out nothing


def first_boot():
    check("the unit is ready at its first try", (unit("ActiveState"), unit("NRestarts")) == ("active", "0"))
    status = Path("/proc", unit("MainPID"), "status").read_text()
    confined = all(re.search(line, status) for line in (r"Seccomp:\s+2", r"NoNewPrivs:\s+1", r"CapBnd:\s+0+\n"))
    check("it has no privileges, and its system calls are filtered", confined)
    time.sleep(45)
    check("it outlasts its 30 s watchdog", (unit("WatchdogUSec"), unit("NRestarts")) == ("30s", "0"))
    say(f"its status is: {unit('StatusText')}")
    run("journalctl", "--sync")
    api("command", {"command": {"type": "move_chips", "stakes": 7}})
    UNSYNCED.write_text("lost")
    say("cutting the power, as soon as a command has been answered")
    cut_the_power()


def second_boot():
    check("the cut lost a file that was not synced", not UNSYNCED.exists() or UNSYNCED.read_text() != "lost")
    check("but not the command", api("state")["stakes"] == 7)
    check("the last boot's log is still there", "Playing" in run("journalctl", "--boot=-1", "--unit=stakelight"))
    run("systemctl", "kill", "--signal=KILL", "--kill-whom=main", "stakelight")
    check("it restarts after a kill", eventually(lambda: (unit("NRestarts"), unit("ActiveState")) == ("1", "active")))
    check("with the table as it was", api("state")["stakes"] == 7)
    wifi()

    # No button can be pressed here, so a copy of the unit calls what Off in the menu calls.
    command = "/opt/stakelight/current/bin/python -I -c 'from stakelight.hardware.power import power_off; power_off()'"
    copy = re.sub(r"(?m)^(Type|Restart|WatchdogSec)=.*\n", "", UNIT.read_text())
    Path("/run/systemd/system/off.service").write_text(re.sub(r"(?m)^ExecStart=.*", f"ExecStart={command}", copy))
    say("asking for power-off")
    run("systemctl", "start", "off")
    time.sleep(PATIENCE_SECONDS)
    raise AssertionError("the machine is still on")


def join(network):
    api("wifi", network)
    eventually(lambda: api("wifi")["mode"] != "joining")
    return api("wifi")


def address(radio):
    return run("nmcli", "--get-values", "IP4.ADDRESS", "device", "show", radio)


def wifi():
    """The box has the first emulated radio. The second plays a friend's router, and then a phone."""
    other = ("nmcli", "connection", "add", "type", "wifi", "ifname", OTHER_RADIO, "autoconnect", "no", "save", "no")
    locked = ("wifi-sec.key-mgmt", "wpa-psk", "wifi-sec.psk")
    shared = ("mode", "ap", "--", "ipv4.method", "shared", "ipv4.addresses", "192.168.77.1/24", "wifi.band", "bg")
    run(*other, "con-name", "router", "ssid", FRIENDS["name"], *shared, *locked, FRIENDS["password"])
    run("nmcli", "connection", "up", "router")
    check("it joins a WPA2 network", join(FRIENDS) == {"mode": "client", "problem": ""})
    check(
        "gets an address there, and stores the network", "192.168.77." in address("wlan0") and any(PROFILES.iterdir())
    )

    answer = join(FRIENDS | {"password": "wrong horse"})
    check("a wrong password brings up the hotspot", answer["mode"] == "hotspot" and "password" in answer["problem"])
    profile = configparser.ConfigParser(interpolation=None)
    profile.read(PROFILES / "Stakelight hotspot.nmconnection")
    name, password = profile["wifi"]["ssid"], profile["wifi-security"]["psk"]
    run(*other, "con-name", "phone", "ssid", name, "--", "wifi.hidden", "yes", *locked, password)
    run("nmcli", "connection", "up", "phone")
    check("which gives a phone an address", address(OTHER_RADIO).startswith("10.42."))
    whole_log, own_log = run("journalctl", "--boot"), run("journalctl", "--unit=stakelight")
    check("no password is in the system's log", "horse" not in whole_log and password not in whole_log)
    check("and no network's name in the service's", "flat" not in own_log and name not in own_log)
    rights = run("runuser", "--user", "stakelight", "--", "nmcli", "--terse", "general", "permissions")
    granted = set(re.findall(r"NetworkManager\.(.+):yes", rights))
    check(
        "it needs only three rights", granted == {"network-control", "settings.modify.system", "wifi.share.protected"}
    )


if __name__ == "__main__":
    visit = re.search(r"\bvisit=(first|second)\b", Path("/proc/cmdline").read_text())
    assert visit, "only check_boot.sh may run this: it stops the machine"
    try:
        first_boot() if visit[1] == "first" else second_boot()
    except Exception as error:
        log = run("journalctl", "--boot", "--lines=60", "--unit=stakelight", "--unit=NetworkManager", "--unit=off")
        say(f"FAILED: {traceback.format_exc()}{getattr(error, 'stderr', '')}\n{log}")
        cut_the_power()
