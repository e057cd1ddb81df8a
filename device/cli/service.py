"""How a command gets on with a box that is already running on this machine."""

import json
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias
from urllib.parse import urlencode

from device.config import Config
from device.errors import StakelightError

Part: TypeAlias = Literal["camera", "strip", "screen", "buttons"]

_GLANCE_S = 2.0
_WORK_S = 300.0  # a long campaign on a Zero 2 W


@dataclass(frozen=True)
class RunningBox:
    """A daemon that answered on loopback, and what it gave for /api/state."""

    port: int
    state: dict[str, Any]

    @property
    def simulated(self) -> bool:
        return bool(self.state.get("simulator"))

    def ask(self, path: str, body: bytes | None = None, **query: str | None) -> bytes:
        """GET a route, or POST `body` to it. A refusal becomes an error with the box's own message."""
        if given := {key: value for key, value in query.items() if value is not None}:
            path += "?" + urlencode(given, errors="replace")
        answer = _request(self.port, path, body, _WORK_S)
        if answer is None:
            raise StakelightError(f"The box on port {self.port} stopped answering. Try again once it is back.")
        status, content = answer
        if status >= 400:
            raise StakelightError(_object(content).get("error") or f"The box answered {path} with status {status}.")
        return content


def box_on(port: int) -> RunningBox | None:
    """The box that listens on this loopback port; None if nothing does, or some other program."""
    answer = _request(port, "/api/state", None, _GLANCE_S) if port else None
    state = _object(answer[1]) if answer else {}
    return RunningBox(port, state) if "dealer_stack" in state else None


def running_box(config: Config) -> RunningBox | None:
    """The box that runs with this config, if it is up."""
    return box_on(config.web.port)


def refuse_if_held(config: Config, part: Part) -> None:
    """Stop a command that needs a real part while the service has it."""
    unused = {"camera": config.camera.source, "strip": config.strip.port}.get(part) == "none"
    box = None if unused else running_box(config)
    if box and not box.simulated:
        raise StakelightError(
            f"Stakelight is running on this machine and holds the {part}. Stop it with "
            "`sudo systemctl stop stakelight`, run this again, and then `sudo systemctl start stakelight`."
        )


def _request(port: int, path: str, body: bytes | None, timeout: float) -> tuple[int, bytes] | None:
    # http.client, because urllib would send a loopback request to the user's proxy.
    import http.client

    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=timeout)
    try:
        if body is None:
            connection.request("GET", path)
        else:
            connection.request("POST", path, body, {"Content-Type": "application/octet-stream"})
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
