"""What a game needs to answer a request of its own, and who is asking."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from stakelight.core.errors import Malformed


class Viewer(NamedTuple):
    """Whom the table is shown to. `seat` is the id of a player's."""

    role: Literal["gm", "player", "viewer"]
    seat: int | None = None


GM, PUBLIC = Viewer("gm"), Viewer("viewer")


@dataclass(frozen=True)
class Download:
    name: str
    content_type: str
    body: bytes


@dataclass(frozen=True)
class Route:
    """`GET /api/<name>`. Off the loop, `answer` gets the game's state and the query, and gives JSON or a Download."""

    name: str
    answer: Callable[[Any, Mapping[str, str]], object]
    audience: Literal["gm", "viewer"] = "gm"


def flag(query: Mapping[str, str], name: str) -> bool:
    """A query parameter that is on or off."""
    text = query.get(name, "0").lower()
    if text not in ("0", "1", "false", "true"):
        raise Malformed(f"{name} must be 1 or 0.")
    return text in ("1", "true")
