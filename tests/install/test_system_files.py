"""What the installer ships, checked without installing. `make check-install` runs the installer itself."""

import configparser
import re
import subprocess
import sys
import tomllib
from importlib.metadata import distributions

import msgspec
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from firmware_bridge.ports import USB_IDS
from stakelight.config.file import Config, load_config
from tests.needs import ROOT, need_program

SYSTEMD = ROOT / "systemd"
UNIT = (SYSTEMD / "stakelight.service").read_text()


def verify(unit, folder):
    """systemd-analyze insists that the program exists, and here it is not installed."""
    path = folder / "stakelight.service"
    path.write_text(unit.replace("/opt/stakelight/current/bin/stakelight", "/bin/true"))
    command = [need_program("systemd-analyze", "systemd"), "verify", "--recursive-errors=no", path]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_unit_verifies_and_a_misspelt_key_would_not(tmp_path):
    result = verify(UNIT, tmp_path)
    assert result.returncode == 0, result.stderr
    assert verify(UNIT.replace("ProtectHome", "ProtectHom"), tmp_path).returncode != 0


def test_the_unit_is_watched_and_confined_but_can_reach_the_hardware():
    unit = configparser.ConfigParser(interpolation=None)
    unit.read_string(UNIT)
    service = unit["Service"]
    assert (service["Type"], service["WatchdogSec"], service["Restart"]) == ("notify", "30", "always")
    assert unit["Unit"]["StartLimitIntervalSec"] == "0"
    assert (service["User"], service["NoNewPrivileges"], service["ProtectSystem"]) == ("stakelight", "yes", "strict")
    assert service["WorkingDirectory"] == f"/run/{service['RuntimeDirectory']}"
    assert service["RuntimeDirectoryPreserve"] == "yes"
    assert load_config(SYSTEMD / "config.toml").data_dir == f"/var/lib/{service['StateDirectory']}"
    assert {"AF_UNIX", "AF_NETLINK"} <= set(service["RestrictAddressFamilies"].split())
    traps = "PrivateDevices DevicePolicy DeviceAllow ProtectClock ProcSubset PrivateUsers SupplementaryGroups"
    assert [key for key in traps.split() if key in service] == []


def test_the_shell_scripts_pass_shellcheck():
    scripts = [*SYSTEMD.glob("*.sh"), *(ROOT / "tests/install").glob("*.sh")]
    result = subprocess.run([need_program("shellcheck"), *scripts], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_the_commented_config_shows_every_key_at_its_default():
    text = (SYSTEMD / "config.toml").read_text()
    uncommented = tomllib.loads(re.sub(r"^#(?=\w)", "", text, flags=re.MULTILINE))
    defaults = Config(data_dir="/var/lib/stakelight")
    assert uncommented == msgspec.json.decode(msgspec.json.encode(defaults))
    assert load_config(SYSTEMD / "config.toml") == defaults


def test_modem_manager_is_kept_off_every_board_that_the_client_looks_for():
    rules = (SYSTEMD / "70-stakelight.rules").read_text()
    ignored = re.findall(r'idVendor}=="(\w+)", ATTRS{idProduct}=="(\w+)", ENV{ID_MM_DEVICE_IGNORE}="1"', rules)
    assert [(int(vendor, 16), int(product, 16)) for vendor, product in ignored] == list(USB_IDS)


@pytest.fixture
def pins():
    lines = [line for line in (SYSTEMD / "requirements.txt").read_text().splitlines() if line and line[0] != "#"]
    assert [line for line in lines if not re.fullmatch(r"[a-z0-9-]+==[\w.]+", line)] == [], "exact versions, no URLs"
    return dict(line.split("==") for line in lines)


@pytest.mark.parametrize("python", ["3.11", "3.13"])
def test_every_dependency_is_pinned_within_its_range(pins, python):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    needs = project["project"]["dependencies"] + project["build-system"]["requires"]
    # What a pinned package needs in turn is known offline wherever that very version is installed here.
    for installed in distributions():
        if pins.get(canonicalize_name(installed.name)) == installed.version:
            needs += installed.requires or []
    on_a_pi = {"sys_platform": "linux", "platform_system": "Linux", "platform_machine": "aarch64", "os_name": "posix"}
    on_a_pi |= {"python_version": python, "python_full_version": f"{python}.2", "extra": ""}
    for need in map(Requirement, needs):
        if need.marker is None or need.marker.evaluate(on_a_pi):
            pinned = pins.get(canonicalize_name(need.name))
            assert pinned and pinned in need.specifier, f"{need} is pinned at {pinned}: run `make pins`"


def test_the_pins_avoid_the_packages_that_break_on_a_pi(pins):
    # lgpio's only wheel for Python 3.13 is an empty module, and the full OpenCV needs libGL.
    assert not {"lgpio", "rpi-gpio", "spidev", "opencv-python", "torch"} & set(pins)


def test_the_installers_own_python_runs_on_this_release():
    """Nothing else would notice a module that it names being moved, until an upgrade was refused."""
    script = (SYSTEMD / "install.sh").read_text()
    [loads] = re.findall(r"(?m)^loads\(\).* -c '(.*)'", script)
    [checks_config] = re.findall(r"(?s)<<'EOF'[^\n]*\n(.*?)\nEOF", script)
    subprocess.run([sys.executable, "-I", "-c", f"{loads}\n{checks_config}", SYSTEMD / "config.toml"], check=True)
