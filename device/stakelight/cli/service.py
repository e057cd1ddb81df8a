"""How a command gets on with a box that is already running on this machine."""

import contextlib
import json
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias
from urllib.parse import urlencode

from stakelight.base.errors import StakelightError
from stakelight.config.file import NONE, PORT_FILE, Config

PartName: TypeAlias = Literal["camera", "strip", "screen", "buttons"]

_BYTES = "application/octet-stream"
_GLANCE_S = 5.0
_WORK_S = 300.0  # a long campaign on a Zero 2 W


@dataclass(frozen=True)
class RunningBox:
    """A daemon that answered on loopback, and what it gave for /api/state."""

    port: int
    state: dict[str, Any]

    @property
    def simulated(self) -> bool:
        return bool(self.state.get("simulator"))

    def ask(self, path: str, body: bytes | None = None, kind: str = _BYTES, /, **query: str | None) -> bytes:
        """GET a route, or POST `body` to it. A refusal becomes an error with the box's own message."""
        if given := {key: value for key, value in query.items() if value is not None}:
            path += "?" + urlencode(given, errors="replace")
        answer = _request(self.port, path, _WORK_S, body, kind)
        if answer is None:
            raise StakelightError(f"The box on port {self.port} stopped answering. Try again once it is back.")
        status, content = answer
        if status >= 400:
            raise StakelightError(_object(content).get("error") or f"The box answered {path} with status {status}.")
        return content


def box_on(port: int) -> RunningBox | None:
    """The box that listens on this loopback port; None if nothing does, or some other program."""
    answer = _request(port, "/api/state", _GLANCE_S) if 0 < port < 2**16 else None
    state = _object(answer[1]) if answer else {}
    return RunningBox(port, state) if {"campaign", "revision", "seats"} <= state.keys() else None


def running_box(config: Config) -> RunningBox | None:
    """The box that runs with this config, if it is up."""
    return box_on(config.web.port)


def keeper_of(folder: Path, config: Config) -> RunningBox | None:
    """The box to go through for a data folder, or None if the command can use the folder itself."""
    from stakelight.storage.campaigns import in_use

    try:
        port = int((folder / PORT_FILE).read_text())
    except (OSError, ValueError):
        port = config.web.port
    if _closed(folder):
        if folder != config.data_path:  # then nothing says that the box on the config's port is its keeper
            raise StakelightError(f"You may not open {folder}. Run this command as its owner, or with sudo.")
        box = box_on(port)
        if box is None or box.simulated:
            raise StakelightError(
                f"You may not open {folder}, and the box that keeps it does not answer on port {port}. "
                "Start it with `sudo systemctl start stakelight`, or run this command with sudo."
            )
        return box
    if not in_use(folder):
        return None
    if _keeps(port, folder):
        return box_on(port)
    print(f"The box that uses {folder} does not answer, so only what it has saved is seen.", file=sys.stderr)
    return None


def _keeps(port: int, folder: Path) -> bool:
    """A port file can be empty or stale, and then the box that answers is some other one."""
    answer = _request(port, "/api/folder", _GLANCE_S) if 0 < port < 2**16 else None
    return answer is not None and _object(answer[1]).get("folder") == folder.resolve().as_uri()


def _closed(folder: Path) -> bool:
    try:
        os.scandir(folder).close()
    except OSError as error:
        return isinstance(error, PermissionError)
    return False


@contextlib.contextmanager
def as_owner_of(folder: Path) -> Iterator[None]:
    """Under sudo, work as the folder's owner: the service could not write to files that root had made there."""
    if sys.platform == "win32" or os.geteuid() != 0 or not folder.is_dir():
        yield
        return
    owner, group = folder.stat(), os.getegid()
    os.setegid(owner.st_gid)
    os.seteuid(owner.st_uid)
    try:
        yield
    finally:
        os.seteuid(0)
        os.setegid(group)


def refuse_if_held(config: Config, part: PartName) -> None:
    """Stop a command that needs a real part while the service has it."""
    unused = {"camera": config.camera.source, "strip": config.strip.port}.get(part) == NONE
    box = None if unused else running_box(config)
    if box and not box.simulated:
        raise StakelightError(
            f"Stakelight is running on this machine and holds the {part}. Stop it with "
            "`sudo systemctl stop stakelight`, run this again, and then `sudo systemctl start stakelight`."
        )


def _request(
    port: int, path: str, timeout: float, body: bytes | None = None, kind: str = _BYTES
) -> tuple[int, bytes] | None:
    # http.client, because urllib would send a loopback request to the user's proxy.
    import http.client

    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=timeout)
    try:
        if body is None:
            connection.request("GET", path)
        else:
            connection.request("POST", path, body, {"Content-Type": kind})
        response = connection.getresponse()
        return response.status, response.read()
    except (OSError, http.client.HTTPException):
        return None
    finally:
        connection.close()


def _object(content: bytes) -> dict[str, Any]:
    try:
        value = json.loads(content)
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}
