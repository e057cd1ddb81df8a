"""`prepare-card`, and the card's script on a pretend Pi: namespaces with no network, and stand-ins for systemd."""

import hashlib
import json
import os
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import yaml

from stakelight.install import wheel
from tests.needs import ROOT, need, need_program
from tests.waiting import wait_until

CLOUD_INIT = ROOT / "build/cloud-init/usr/lib/python3/dist-packages"
IMAGER = """#cloud-config
# Zoë's box
hostname: table
manage_etc_hosts: true
apt:
  conf: |
    Acquire {
      Check-Date "false";
    };
users:
- name: zoe
  lock_passwd: false
  passwd: $5$salt$secret
runcmd:
  - [ rfkill, unblock, wifi ]
"""
FIRSTRUN = "#!/bin/sh\n\nset +e\n\necho imager >>$ASKED\nexit 0\n"
PI = """
for folder in /boot /run /sys; do mount -t tmpfs none $folder; done
mkdir -p /boot/firmware /run/systemd/timesync /sys/class/leds/ACT
mount --bind "$0/bootfs" /boot/firmware
mount --bind "$0/units" /etc/systemd/system
mount --bind "$0/led" /sys/class/leds/ACT
touch /run/systemd/timesync/synchronized
exec "$@"
"""


@pytest.fixture
def drive(tmp_path):
    (drive := tmp_path / "bootfs").mkdir()
    for name, text in {"config.txt": "", "cmdline.txt": "", "meta-data": "instance_id: rpios\n"}.items():
        (drive / name).write_text(text)
    (drive / "user-data").write_text(IMAGER, "utf-8")
    return drive


@pytest.fixture
def small_wheel(monkeypatch):
    monkeypatch.setattr("stakelight.install.boot_drive.own_wheel", lambda: ("stakelight-1-py3-none-any.whl", b"wheel"))


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Pi:
    def __init__(self, folder):
        self.folder, self.drive, self._asked = folder, folder / "bootfs", folder / "asked"
        for name in ("units", "led", "bin"):
            (folder / name).mkdir()
        for name in ("systemctl", "systemd-run", "cloud-init", "stakelight", "sleep", "sync"):
            (folder / "bin" / name).write_text(f'#!/bin/sh\necho {name} "$@" >>"$ASKED"\n')
            (folder / "bin" / name).chmod(0o755)

    def start(self, *command):
        self._asked.write_text("")
        apart = [need_program("unshare", "util-linux"), "--user", "--map-root-user", "--net", "--mount"]
        environment = {"PATH": f"{self.folder}/bin:/usr/bin:/bin", "ASKED": self._asked, "PYTHONPATH": CLOUD_INIT}
        line = [*apart, "sh", "-ec", PI, self.folder, *command]
        return subprocess.Popen(line, env=environment, stdout=subprocess.PIPE, text=True, start_new_session=True)

    def run(self, *command, code=0):
        with self.start(*command) as child:
            out = child.stdout.read()
        assert child.returncode == code, out
        return out

    def with_installer(self, script):
        """Put a stand-in for install.sh on the card, with its checksum. Gives the unit's command."""
        path, sums = self.drive / "stakelight/install.sh", self.drive / "stakelight/waiting"
        before = hashlib.sha256(path.read_bytes()).hexdigest()
        path.write_text(script)
        sums.write_text(sums.read_text().replace(before, hashlib.sha256(path.read_bytes()).hexdigest()))
        unit = (self.drive / "stakelight/stakelight-card.service").read_text()
        return unit.partition("ExecStart=")[2].splitlines()[0].split()

    @property
    def asked(self):
        return self._asked.read_text()

    @property
    def status(self):
        path = self.drive / "stakelight-status.txt"
        return path.read_text() if path.exists() else ""


@pytest.fixture
def pi(drive, small_wheel):
    return Pi(drive.parent)


def test_the_wheel_installs_and_prepares_the_same_card_with_no_clone(cli, drive, tmp_path):
    assert "knows no Wi-Fi" in cli("prepare-card", drive).out
    first = contents(drive)
    [packed] = (drive / "stakelight").glob("*.whl")
    assert not [name for name in zipfile.ZipFile(packed).namelist() if name.endswith(".pyc")]
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-index", "--no-compile"]
    subprocess.run([*pip, "--target", tmp_path / "site", packed], check=True)
    assert (tmp_path / "site/bin/stakelight").exists()
    assert (tmp_path / "site/firmware_bridge/firmware.c").exists()

    packed.rename(packed.with_name("stakelight-0-py3-none-any.whl"))
    script = "import os, stakelight.cli as c; assert os.getcwd() in c.__file__; c.main()"
    subprocess.run([sys.executable, "-Bc", script, "prepare-card", drive], cwd=tmp_path / "site", check=True)
    assert [name for name, data in contents(drive).items() if first.get(name) != data] == []


def test_scripts_from_a_windows_clone_reach_the_card_without_crlf(tmp_path, monkeypatch):
    (tmp_path / "systemd").mkdir()
    (tmp_path / "systemd/card.sh").write_bytes(b"a\r\nb\r\n")
    monkeypatch.setattr(wheel, "_PACKAGE", tmp_path)
    assert wheel.system_files() == {"card.sh": b"a\nb\n"}


@pytest.mark.parametrize(
    "text",
    [
        IMAGER,
        "\ufeff" + IMAGER.replace("\n", "\r\n").rstrip(),
        IMAGER + "bootcmd:\n- [ 'true' ]\n",
        "#cloud-config\n# Nothing is set.\n",
        "#cloud-config\n{hostname: table}\n",
        "",
    ],
    ids=["imager", "notepad", "own bootcmd", "stock", "flow", "empty"],
)
def test_cloud_init_keeps_the_imagers_settings_and_arms_the_unit(cli, pi, drive, text):
    need(CLOUD_INIT.exists(), "make && make build/cloud-init")
    (drive / "user-data").write_bytes(text.encode())
    assert cli("prepare-card", drive).code == 0
    once = contents(drive)
    assert cli("prepare-card", drive).code == 0 and contents(drive) == once
    assert text != IMAGER or once["user-data"].startswith(IMAGER.encode())

    config = json.loads(pi.run("/usr/bin/python3", "-B", Path(__file__).with_name("cloud_init.py")))
    config["bootcmd"].pop()
    assert config == {"bootcmd": []} | (yaml.safe_load(text) or {})
    assert "enable stakelight-card.service" in pi.asked and "start --no-block stakelight-card.service" in pi.asked
    assert (pi.folder / "units/stakelight-card.service").read_bytes() == once["stakelight/stakelight-card.service"]


def test_bookworms_script_arms_the_unit_and_once_it_has_gone_the_card_can_still_be_upgraded(cli, pi, drive):
    (drive / "user-data").unlink()
    (drive / "firstrun.sh").write_text(FIRSTRUN)
    assert [cli("prepare-card", drive).code for _ in range(2)] == [0, 0]
    pi.run("sh", "/boot/firmware/firstrun.sh")
    assert pi.asked.count("enable stakelight-card") == pi.asked.count("imager") == 1 and "start" not in pi.asked

    (drive / "firstrun.sh").unlink()
    (drive / "stakelight/waiting").unlink()
    (drive / "stakelight/config.toml").write_text("# mine")
    assert "campaigns and settings are kept" in cli("prepare-card", drive).out
    assert (drive / "stakelight/waiting").exists() and (drive / "stakelight/config.toml").read_text() == "# mine"


@pytest.mark.parametrize(
    ("name", "data", "says"),
    [
        ("cmdline.txt", None, "not a Raspberry Pi's boot drive"),
        ("kernel7.img", b"", "32-bit"),
        ("user-data", None, "no first-boot settings"),
        ("user-data", b"#!/bin/sh\n", "not a plain #cloud-config"),
        ("user-data", b"#cloud-config\nbootcmd: ls\n", "not a plain #cloud-config"),
        ("user-data", b"#cloud-config\npasswd: [secret\n", "not valid YAML"),
        ("user-data", b"#cloud-config\na: " + b"[" * 2000, "not valid YAML"),
        ("user-data", IMAGER.encode("utf-16"), "UTF-8"),
        ("user-data", b"#" * 100_001, "over 100 kB"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_drive_that_will_not_do_is_refused_untouched(cli, drive, name, data, says):
    (drive / name).unlink() if data is None else (drive / name).write_bytes(data)
    before = sorted(drive.iterdir()), contents(drive)
    outcome = cli("prepare-card", drive)
    assert outcome.code == 2 and says in outcome.err and "secret" not in outcome.err
    assert (sorted(drive.iterdir()), contents(drive)) == before
    assert cli("prepare-card", drive / "missing").code == 2


def test_the_pi_says_how_far_it_is_and_finishes_after_a_power_cut(cli, pi, drive):
    cli("prepare-card", drive)
    with pi.start(*pi.with_installer("echo '==> Building'; /bin/sleep 60")) as child:
        try:
            wait_until(lambda: "Building" in pi.status, "the step")
        finally:
            os.killpg(child.pid, signal.SIGKILL)
    assert (drive / "stakelight/waiting").exists() and (pi.folder / "led/trigger").read_text() == "heartbeat\n"

    pi.run(*pi.with_installer("touch /run/stakelight-needs-reboot"))
    assert pi.status == "Stakelight is installed\n" and not (drive / "stakelight/waiting").exists()
    assert "stakelight flash" in pi.asked and pi.asked.endswith("systemctl reboot\n")

    cli("prepare-card", drive)
    pi.run(*pi.with_installer("true"))
    assert "flash" not in pi.asked and "reboot" not in pi.asked


def test_a_failure_leaves_its_reason_on_the_drive_but_not_on_the_page(cli, pi, drive):
    cli("prepare-card", drive)
    command = pi.with_installer("echo '==> Building'; echo 'Error: No network.' >&2; exit 2")
    page = pi.run("sh", "-c", '! "$@" >/dev/null && cat /run/stakelight-progress/index.html', "-", *command)
    assert "failed" in page and "No network" not in page
    assert "Error: No network." in pi.status and (drive / "stakelight/waiting").exists()
    assert pi.asked.count("cloud-init status") == 3 and (pi.folder / "led/delay_on").exists()

    (drive / "stakelight/requirements.txt").write_text("")
    pi.run(*command, code=1)
    assert "The files on the card are damaged" in pi.status and "Building" not in pi.status


def test_the_unit_verifies():
    command = [need_program("systemd-analyze", "systemd"), "verify", "--recursive-errors=no"]
    subprocess.run([*command, ROOT / "systemd/stakelight-card.service"], check=True)
