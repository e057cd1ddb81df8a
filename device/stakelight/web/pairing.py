"""One-time codes, and the phones that have used one."""

import hashlib
import logging
import math
import os
import secrets
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec

from stakelight.base.errors import StakelightError

log = logging.getLogger(__name__)

Role: TypeAlias = Literal["gm", "viewer", "camera"]

FORMAT = 1
CODE_DIGITS = 6
CODE_SECONDS = 300.0
MAX_PHONES = 64
GUESS_WINDOW_SECONDS = 60.0
GUESSES_PER_PEER = 5
# Addresses are cheap on a home network, so the limit that bounds the odds is the one on the code itself.
GUESSES_PER_CODE = 20
REMEMBERED_GUESSES = 1000


class WrongCode(StakelightError):
    """The code is not the one on the box."""


class TooManyGuesses(StakelightError):
    """This address must wait `seconds` before it guesses again."""

    def __init__(self, seconds: int) -> None:
        super().__init__(f"Too many wrong codes. Wait {seconds} seconds, then try again.")
        self.seconds = seconds


@dataclass(frozen=True)
class Offer:
    """A code to show on the box. It lets one phone in, until `expires` on the pairing's clock."""

    code: str
    role: Role
    expires: float


class _Stored(msgspec.Struct):
    format: int
    phones: dict[str, Role] = {}
    """Each token's SHA-256 and its role, oldest first. The tokens themselves exist only on the phones."""


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Pairing:
    """Who may come in from the network, kept in the file at `path`.

    `on_change` is called when a phone uses the code, when wrong guesses void it, and when phones are forgotten.
    """

    def __init__(
        self, path: Path, on_change: Callable[[], None] = lambda: None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._path = path
        self._on_change = on_change
        self._clock = clock
        self._offer: Offer | None = None
        self._guesses_left = 0
        self._guesses: deque[tuple[float, str]] = deque(maxlen=REMEMBERED_GUESSES)
        self._phones = self._load()

    @property
    def count(self) -> int:
        """How many phones are paired."""
        return len(self._phones)

    @property
    def current(self) -> Offer | None:
        """The code that works now: None once it has been used, withdrawn, voided or has run out."""
        return self._offer if self._offer and self._clock() < self._offer.expires else None

    def offer(self, role: Role) -> Offer:
        """Make a new code, in place of any other."""
        code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        self._offer = Offer(code, role, self._clock() + CODE_SECONDS)
        self._guesses_left = GUESSES_PER_CODE
        return self._offer

    def withdraw(self) -> None:
        """Void the code, because the box no longer shows it."""
        self._offer = None

    def redeem(self, code: str, peer: str, held: str = "") -> tuple[str, Role]:
        """Exchange the code, typed with any spacing, for a lasting token, in place of any that the phone `held`.

        A GM's phone that is given a lesser code gets its own token back, and the code stays good for another phone.
        A camera takes the place of the last, so that two never send at once.
        """
        now = self._clock()
        recent = [at for at, who in self._guesses if who == peer and now - at < GUESS_WINDOW_SECONDS]
        if len(recent) >= GUESSES_PER_PEER:
            raise TooManyGuesses(math.ceil(recent[0] + GUESS_WINDOW_SECONDS - now))
        offer = self.current
        typed = "".join(code.replace("-", " ").split())
        if offer is None or not secrets.compare_digest(_digest(typed), _digest(offer.code)):
            self._guesses.append((now, peer))
            self._guesses_left -= 1
            if offer and self._guesses_left <= 0:
                self.withdraw()
                self._on_change()
            raise WrongCode("That code is wrong, used or too old. Show a new one from the box's menu.")
        if offer.role != "gm" and self.role_of(held) == "gm":
            return held, "gm"
        token = secrets.token_urlsafe(32)
        self.withdraw()
        self._phones.pop(_digest(held), None)
        if offer.role == "camera":
            self._phones = {known: role for known, role in self._phones.items() if role != "camera"}
        if len(self._phones) >= MAX_PHONES:
            del self._phones[min(self._phones, key=lambda known: self._phones[known] == "gm")]
        self._phones[_digest(token)] = offer.role
        self._save()
        self._on_change()
        return token, offer.role

    def role_of(self, token: str) -> Role | None:
        """The role that a token was given, if its phone is still paired."""
        return self._phones.get(_digest(token))

    def forget_all(self) -> None:
        """Shut every phone out."""
        self.withdraw()
        self._phones.clear()
        try:
            # Removing the file works on a full disk, where writing an empty one would not.
            self._path.unlink(missing_ok=True)
        except OSError as error:
            raise StakelightError(
                f"The phones are shut out only until the next restart: {self._path} cannot be removed "
                f"({error.strerror}). Mend the disk, then forget them again."
            ) from error
        finally:
            self._on_change()

    def _load(self) -> dict[str, Role]:
        try:
            stored = msgspec.json.decode(self._path.read_bytes(), type=_Stored)
        except FileNotFoundError:
            return {}
        except (OSError, ValueError, msgspec.MsgspecError) as error:
            log.warning("Phones must pair again: %s cannot be read (%s).", self._path, error)
            return {}
        if stored.format != FORMAT:
            log.warning("Phones must pair again: %s is from a newer release.", self._path)
            return {}
        return stored.phones

    def _save(self) -> None:
        fresh = self._path.with_name(self._path.name + ".new")
        try:
            with os.fdopen(os.open(fresh, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
                file.write(msgspec.json.encode(_Stored(FORMAT, self._phones)))
                file.flush()
                os.fsync(file.fileno())
            fresh.replace(self._path)
        except OSError as error:
            log.warning("This phone stays paired only until the next restart: %s.", error)
