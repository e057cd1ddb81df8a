"""One SQLite file of entries and the head that they lead to. Journals and their backups are both stores."""

import contextlib
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, Self, TypeVar

import msgspec

from device.storage.errors import DataError
from device.table.entries import FORMAT, Entry, Head

_APPLICATION_ID = int.from_bytes(b"STKL")
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE entries (seq INTEGER PRIMARY KEY, target INTEGER, command_id TEXT, body TEXT NOT NULL, crc INTEGER)",
    "CREATE INDEX by_target ON entries (target) WHERE target IS NOT NULL",
    "CREATE INDEX by_command ON entries (command_id) WHERE command_id IS NOT NULL",
    "CREATE TABLE head (id INTEGER PRIMARY KEY CHECK (id = 1), body TEXT NOT NULL, crc INTEGER)",
)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
# Start-up must not grow with the journal, so past this size only the newest entries are checked. Older ones are
# checked whenever they are read, and the backups hold them too.
_CHECKED_PAGES = 512
_CHECKED_ENTRIES = 50

Record = TypeVar("Record", Entry, Head)


class Damaged(DataError):
    """The file's contents are not what was written."""


class Unavailable(DataError):
    """The disk is full, read-only or failing. The file may be fine."""


class Busy(Unavailable):
    """Another program has the file locked."""


class TooNew(DataError):
    """A later release wrote this, in a format that this one does not know."""

    def __init__(self, what: object, version: int) -> None:
        super().__init__(
            f"{what} was written by a newer Stakelight (format {version}; this one reads format {FORMAT}). "
            "Nothing was changed. Upgrade Stakelight to open it."
        )


def sidecars(path: Path) -> list[Path]:
    """The files that SQLite keeps beside a database, which must always move with it."""
    return [path.with_name(path.name + suffix) for suffix in ("-wal", "-shm", "-journal")]


def _has_log(path: Path) -> bool:
    log = sidecars(path)[0]
    return log.exists() and log.stat().st_size > 0


class Store:
    """`write` creates the file if need be. `read` is safe beside a writer.

    `untouched` reads without locking or creating anything, so it works on a full or read-only disk and leaves
    damaged and newer files exactly as they are. It is only for files that nobody is writing.
    """

    def __init__(self, path: Path, mode: Literal["write", "read", "untouched"]) -> None:
        self.path, self.mode = path, mode
        with self._errors():
            options = {"write": "mode=rwc", "read": "mode=ro", "untouched": "mode=ro&immutable=1"}[mode]
            if mode == "untouched" and _has_log(path):
                options = "mode=ro&vfs=unix-none"  # `immutable` would ignore the commits that are still in the log
            uri = f"{path.absolute().as_uri()}?{options}"
            self._db = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=0.5, check_same_thread=False)
        try:
            with self._errors():
                self._prepare()
        except DataError:
            self.close()
            raise

    def _prepare(self) -> None:
        self._db.text_factory = bytes
        if self.mode == "untouched":
            self._db.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps the log's index in memory, not in a file
        application, version = self._pragma("application_id"), self._pragma("user_version")
        if application == _APPLICATION_ID and version > FORMAT:
            raise TooNew(self.path, version)
        self._blank = (application, version, self._pragma("schema_version")) == (0, 0, 0)
        if not self._blank and (application, version) != (_APPLICATION_ID, FORMAT):
            raise Damaged(f"{self.path} is not a Stakelight journal.")
        if self.mode == "write":
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
        elif self.mode == "read":
            self._db.execute("BEGIN")  # one snapshot for as long as it is open

    def _pragma(self, name: str) -> int:
        return int(self._db.execute(f"PRAGMA {name}").fetchone()[0])

    @contextlib.contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's message can quote the damaged bytes
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code in _DAMAGE:
                raise Damaged(f"{self.path} is damaged.") from error
            if code == sqlite3.SQLITE_BUSY:
                raise Busy(f"{self.path} is locked by another program. Try again in a moment.") from error
            raise Unavailable(f"{self.path} can't be used ({error}). Check the disk and its permissions.") from error
        except OSError as error:
            raise Unavailable(f"{self.path} can't be used ({error.strerror}). Check its permissions.") from error

    def _select(self, model: type[Record], query: str, *values: object) -> Iterator[Record]:
        if self._blank:
            return
        with self._errors():
            for body, crc in self._db.execute(f"SELECT body, crc FROM {query}", values):
                # SQLite notices broken pages, but not a flipped bit inside a value.
                if not isinstance(body, bytes) or zlib.crc32(body) != crc:
                    raise Damaged(f"{self.path} is damaged.")
                try:
                    record = msgspec.json.decode(body, type=model)
                except msgspec.MsgspecError as error:
                    raise Damaged(f"{self.path} is damaged.") from error
                yield record

    def head(self) -> Head | None:
        """None for a file to which nothing has been committed yet."""
        heads = list(self._select(Head, "head"))
        if not heads and not self._blank:
            raise Damaged(f"{self.path} is damaged.")
        return heads[0] if heads else None

    def after(self, seq: int) -> Iterator[Entry]:
        """The entries after `seq`, oldest first."""
        return self._select(Entry, "entries WHERE seq > ? ORDER BY seq", seq)

    def before(self, seq: int, limit: int) -> list[Entry]:
        """The entries before `seq`, newest first."""
        return list(self._select(Entry, "entries WHERE seq < ? ORDER BY seq DESC LIMIT ?", seq, limit))

    def newest(self, column: Literal["seq", "target", "command_id"], value: int | str) -> Entry | None:
        found = list(self._select(Entry, f"entries WHERE {column} = ? ORDER BY seq DESC LIMIT 1", value))
        return found[0] if found else None

    def check(self, thorough: bool = False) -> None:
        """Raise Damaged if the file is. Unless `thorough`, the time this takes has a bound."""
        head = self.head()
        if head is None:
            return
        with self._errors():
            small = thorough or self._pragma("page_count") <= _CHECKED_PAGES
            sound = not small or self._db.execute("PRAGMA integrity_check(1)").fetchall() == [(b"ok",)]
        recent = self.after(0) if thorough else self.before(2**62, _CHECKED_ENTRIES)
        if not sound or max((entry.seq for entry in recent), default=0) != head.seq:
            raise Damaged(f"{self.path} is damaged.")

    def commit(self, entries: Iterable[Entry], head: Head) -> None:
        """Add entries and move the head, all or nothing, and return only once they are on the disk."""
        rows = ((entry.seq, entry.target or None, entry.command_id, *_packed(entry)) for entry in entries)
        with self._errors(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            for statement in _SCHEMA if self._blank else ():
                self._db.execute(statement)
            # A commit that was reported as failed may have landed, so its retry must be able to repeat it.
            self._db.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, ?)", rows)
            self._db.execute("INSERT OR REPLACE INTO head VALUES (1, ?, ?)", _packed(head))
        self._blank = False

    def close(self) -> None:
        with contextlib.suppress(sqlite3.Error):
            self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _packed(record: Entry | Head) -> tuple[str, int]:
    body = msgspec.json.encode(record)
    return body.decode(), zlib.crc32(body)
