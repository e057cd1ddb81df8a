"""One-time codes, and the phones that have used one."""

import hashlib
import logging
import math
import secrets
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import msgspec

from stakelight.base.errors import StakelightError
from stakelight.storage.disk import write_whole

log = logging.getLogger(__name__)

Role: TypeAlias = Literal["gm", "player", "viewer", "camera"]

FORMAT = 1
CODE_DIGITS = 6
CODE_SECONDS = 300.0
MAX_PHONES = 64
GUESS_WINDOW_SECONDS = 60.0
GUESSES_PER_PEER = 5
# Addresses are cheap on a home network, so the limit that bounds the odds is the one on the code itself.
GUESSES_PER_CODE = 20
REMEMBERED_GUESSES = 1000
_WORTH_KEEPING = {"gm": 2, "player": 1, "camera": 1}


class WrongCode(StakelightError):
    """The code is not the one on the box."""


class TooManyGuesses(StakelightError):
    """This address must wait `seconds` before it guesses again."""

    def __init__(self, seconds: int) -> None:
        super().__init__(f"Too many wrong codes. Wait {seconds} seconds, then try again.")
        self.seconds = seconds


class Place(NamedTuple):
    """A player's seat, by its id, in the campaign that began at that time. Names and numbers both change."""

    campaign: float
    seat: int


@dataclass(frozen=True)
class Offer:
    """A code to show on the box. It lets one phone in, until `expires` on the pairing's clock."""

    code: str
    role: Role
    expires: float
    place: Place | None = None


class _Stored(msgspec.Struct):
    format: int
    phones: dict[str, Role] = {}
    """Each token's SHA-256 and its role, oldest first. The tokens themselves exist only on the phones."""
    places: dict[str, Place] = {}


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
        self._invitations: dict[Place, Offer] = {}
        self._guesses_left = 0
        self._guesses: deque[tuple[float, str]] = deque(maxlen=REMEMBERED_GUESSES)
        stored = self._load()
        self._phones, self._places = stored.phones, stored.places

    @property
    def count(self) -> int:
        """How many phones are paired."""
        return len(self._phones)

    @property
    def current(self) -> Offer | None:
        """The code that works now: None once it has been used, withdrawn, voided or has run out."""
        return self._offer if self._offer and self._clock() < self._offer.expires else None

    @property
    def places(self) -> set[Place]:
        """The seats that have a phone."""
        return {place for known, place in self._places.items() if known in self._phones}

    def offer(self, role: Role, place: Place | None = None) -> Offer:
        """Make a new code, in place of the last."""
        self._offer = self._new_offer(role, place)
        return self._offer

    def invite(self, place: Place) -> Offer:
        """Make a new code for a seat, in place of its last. The other seats' stay good, so all can scan at once."""
        self._invitations[place] = self._new_offer("player", place)
        return self._invitations[place]

    def _new_offer(self, role: Role, place: Place | None) -> Offer:
        while (code := f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}") in (own.code for own in self._open()):
            pass
        self._guesses_left = GUESSES_PER_CODE
        return Offer(code, role, self._clock() + CODE_SECONDS, place)

    def _open(self) -> list[Offer]:
        return [own for own in (self._offer, *self._invitations.values()) if own and self._clock() < own.expires]

    def _void(self, which: Callable[[Offer], bool]) -> None:
        self._invitations = {place: own for place, own in self._invitations.items() if not which(own)}
        if self._offer and which(self._offer):
            self.withdraw()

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
        typed = _digest("".join(code.replace("-", " ").split()))
        offer = next((own for own in self._open() if secrets.compare_digest(typed, _digest(own.code))), None)
        if offer is None:
            self._guesses.append((now, peer))
            self._guesses_left -= 1
            if self._open() and self._guesses_left <= 0:
                self._void(lambda _: True)
                self._on_change()
            raise WrongCode("That code is wrong, used or too old. Show a new one from the box's menu.")
        if offer.role != "gm" and self.role_of(held) == "gm":
            return held, "gm"
        token = secrets.token_urlsafe(32)
        self._void(lambda own: own is offer)
        self._phones.pop(_digest(held), None)
        if offer.role == "camera":
            self._phones = {known: role for known, role in self._phones.items() if role != "camera"}
        if len(self._phones) >= MAX_PHONES:
            del self._phones[min(self._phones, key=lambda known: _WORTH_KEEPING.get(self._phones[known], 0))]
        self._phones[_digest(token)] = offer.role
        if offer.place:
            self._places[_digest(token)] = offer.place
        self._save()
        self._on_change()
        return token, offer.role

    def role_of(self, token: str) -> Role | None:
        """The role that a token was given, if its phone is still paired."""
        return self._phones.get(_digest(token))

    def place_of(self, token: str) -> Place | None:
        return self._places.get(_digest(token))

    def revoke(self, place: Place) -> None:
        """Shut one seat's phones out, and void its code."""
        self._void(lambda own: own.place == place)
        self._forget({known for known, own in self._places.items() if own == place})

    def forget(self, token: str) -> None:
        self._forget({_digest(token)})

    def forget_all(self) -> None:
        """Shut every phone out."""
        self._void(lambda _: True)
        self._forget(set(self._phones))

    def _forget(self, digests: set[str]) -> None:
        self._phones = {known: role for known, role in self._phones.items() if known not in digests}
        try:
            if self._phones and self._save():
                return
            # Removing the file works on a full disk, where writing an empty one would not.
            self._path.unlink(missing_ok=True)
        except OSError as error:
            raise StakelightError(
                f"The phones are shut out only until the next restart: {self._path} cannot be removed "
                f"({error.strerror}). Mend the disk, then forget them again."
            ) from error
        finally:
            self._on_change()

    def _load(self) -> _Stored:
        try:
            stored = msgspec.json.decode(self._path.read_bytes(), type=_Stored)
        except FileNotFoundError:
            return _Stored(FORMAT)
        except (OSError, ValueError, msgspec.MsgspecError) as error:
            log.warning("Phones must pair again: %s cannot be read (%s).", self._path, error)
            return _Stored(FORMAT)
        if stored.format != FORMAT:
            log.warning("Phones must pair again: %s is from a newer release.", self._path)
            return _Stored(FORMAT)
        return stored

    def _save(self) -> bool:
        self._places = {known: place for known, place in self._places.items() if known in self._phones}
        try:
            write_whole(self._path, msgspec.json.encode(_Stored(FORMAT, self._phones, self._places)), private=True)
        except OSError as error:
            log.warning("This phone stays paired only until the next restart: %s.", error)
            return False
        return True
