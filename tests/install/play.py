"""Stands in for systemd inside the throwaway root: starts the installed unit's command as the unit's user."""

import configparser
import fcntl
import json
import os
import shutil
import socket
import struct
import subprocess
import sys
import urllib.request
from pathlib import Path

SIOCSIFFLAGS, IFF_UP = 0x8914, 1
COMMAND = "/usr/local/bin/stakelight"


def as_user(user, *command):
    return ["setpriv", f"--reuid={user}", f"--regid={user}", "--init-groups", "--no-new-privs", *command]


def tool(*args):
    home = {"HOME": "/home/maker", "PATH": os.environ["PATH"]}
    return subprocess.run(as_user("maker", COMMAND, *args), cwd=home["HOME"], env=home, capture_output=True, text=True)


def look_like_a_pi():
    """Elsewhere `run` refuses to start without its parts. These mounts end with this process."""
    subprocess.run(["mount", "--bind", "/proc", "/mnt"], check=True)
    subprocess.run(["mount", "--types", "tmpfs", "none", "/proc"], check=True)
    for entry in Path("/mnt").iterdir():
        if entry.name != "device-tree":
            Path("/proc", entry.name).symlink_to(entry)
    Path("/proc/device-tree").mkdir()
    Path("/proc/device-tree/model").write_text("Raspberry Pi 4 Model B Rev 1.4\0")


def stakes_after(port, **command):
    body = json.dumps({"command": command}).encode()
    with urllib.request.urlopen(f"http://127.0.0.1:{port}/api/command", body, timeout=60) as answer:
        return json.load(answer)["state"]["stakes"]


def main(visit, port=8420):
    look_like_a_pi()
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, SIOCSIFFLAGS, struct.pack("16sh22x", b"lo", IFF_UP))
    unit = configparser.ConfigParser(interpolation=None)
    unit.read("/etc/systemd/system/stakelight.service")
    service = unit["Service"]
    folder = Path("/run", service["RuntimeDirectory"])
    folder.mkdir()
    shutil.chown(folder, service["User"])
    notices = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    notices.bind("\0stakelight-check")
    notices.settimeout(120)
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": f"/var/lib/{service['StateDirectory']}",
        "RUNTIME_DIRECTORY": str(folder),
        "NOTIFY_SOCKET": "@stakelight-check",
        "WATCHDOG_USEC": f"{service['WatchdogSec']}000000",
    }
    command = as_user(service["User"], *service["ExecStart"].split())
    daemon = subprocess.Popen(command, cwd=service["WorkingDirectory"], env=environment, umask=int(service["UMask"], 8))
    try:
        for wanted in (b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"):
            while notices.recv(4096) != wanted:
                pass
        if visit == "first":
            assert stakes_after(port, type="move_chips", stakes=2) == 2
            assert tool("export", "first.stakelight", "--force").returncode == 0
            assert tool("import", "first.stakelight", "--name", "Kept").returncode == 0
        else:
            assert stakes_after(port, type="undo") == 2
        assert stakes_after(port, type="move_chips", stakes=1) == 3
        result = tool("export", "--campaign", "Kept", "--force")
        assert result.returncode == 0, result.stderr
        assert "holds the strip" in tool("flash").stderr
    finally:
        daemon.terminate()
    assert daemon.wait(int(service["TimeoutStopSec"])) == 0
    shutil.rmtree(folder)


if __name__ == "__main__":
    assert Path("/throwaway-root").exists(), "only check_install.sh may run this"
    main(*sys.argv[1:])
