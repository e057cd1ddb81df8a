"""One SQLite file of entries and the head that they lead to. Journals and their backups are both stores."""

import contextlib
import itertools
import sqlite3
import sys
import threading
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, Self, TypeVar

import msgspec

from stakelight.base.errors import StakelightError
from stakelight.core.entries import Entry, Head
from stakelight.core.journal import Column, backwards, forwards
from stakelight.storage import formats
from stakelight.storage.formats import FORMAT, Label

_APPLICATION_ID = int.from_bytes(b"STKL")
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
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
_PAGE_BYTES = 250_000  # an imported entry can be large, so a page of them is bounded in size too
_NO_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"
_NO_SUCH_FORMAT = 2**16
_LAST_SEQ = 2**62


Record = TypeVar("Record", Entry, Head, Label)


class DataError(StakelightError):
    """A data folder, journal or exported campaign that can't be used."""


class FolderInUse(DataError):
    """Another Stakelight holds the data folder."""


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
            f"{what} was written by a newer Stakelight (format {version}; this one reads up to format {FORMAT}). "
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

    Threads may share a store for reading.
    """

    def __init__(self, path: Path, mode: Literal["write", "read", "untouched"]) -> None:
        self.path, self.mode = path, mode
        self._lock = threading.Lock()
        self._files = (path, *sidecars(path)[:2])
        self._held: dict[Path, int] = {}
        with self._errors():
            options = {"write": "mode=rwc", "read": "mode=ro", "untouched": "mode=ro&immutable=1"}[mode]
            if mode == "untouched" and _has_log(path):
                options = f"mode=ro&vfs={_NO_LOCKS}"  # `immutable` would ignore the commits that are still in the log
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
        self._blank = (application, version, self._pragma("schema_version")) == (0, 0, 0)
        self._version = version
        if application == _APPLICATION_ID and version > FORMAT and not self._version_is_garbled():
            raise TooNew(self.path, version)
        known = application == _APPLICATION_ID and 1 <= version <= FORMAT
        if not self._blank and not (known and all(label.format <= version for label in self._select(Label, "head"))):
            raise Damaged(f"{self.path} is damaged, or is not a Stakelight journal.")
        if self.mode == "write":
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.execute("PRAGMA fullfsync = ON")  # on macOS, a plain sync stops at the drive's cache
            self._note_files()
        elif self.mode == "read":
            self._db.execute("BEGIN")  # one snapshot for as long as it is open

    def _version_is_garbled(self) -> bool:
        """Whether the head was written in a known format, and the header's number looks like damage to that."""
        with contextlib.suppress(DataError):
            for label in self._select(Label, "head"):
                flipped_bits = (label.format ^ self._version).bit_count()
                return label.format <= FORMAT and (flipped_bits == 1 or self._version >= _NO_SUCH_FORMAT)
        return False

    def _note_files(self) -> None:
        for file in self._files:
            if file not in self._held and file.exists():
                self._held[file] = file.stat().st_ino

    def in_place(self) -> bool:
        """Whether the files being written still bear their names. Commits to deleted ones succeed, and are lost."""
        try:
            return all(file.stat().st_ino == inode for file, inode in self._held.items())
        except (FileNotFoundError, NotADirectoryError):
            return False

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

    def _select(self, model: type[Record], query: str, *values: object) -> list[Record]:
        records: list[Record] = []
        if self._blank:
            return records
        size = 0
        with self._lock, self._errors(), contextlib.closing(self._db.cursor()) as cursor:
            for body, crc in cursor.execute(f"SELECT body, crc FROM {query}", values):
                # SQLite notices broken pages, but not a flipped bit inside a value.
                if not isinstance(body, bytes) or zlib.crc32(body) != crc:
                    raise Damaged(f"{self.path} is damaged.")
                try:
                    records.append(
                        msgspec.json.decode(body, type=model)
                        if issubclass(model, Label)
                        else formats.decode(body, model)
                    )
                except msgspec.MsgspecError as error:
                    raise Damaged(f"{self.path} is damaged.") from error
                if (size := size + len(body)) > _PAGE_BYTES:
                    break
        return records

    def head(self) -> Head | None:
        """None for a file to which nothing has been committed yet."""
        heads = self._select(Head, "head")
        if not heads and not self._blank:
            raise Damaged(f"{self.path} is damaged.")
        return heads[0] if heads else None

    def after(self, seq: int, limit: int) -> list[Entry]:
        page = self._select(Entry, "entries WHERE seq > ? ORDER BY seq LIMIT ?", seq, limit)
        if page and page[-1].seq <= seq:  # a damaged key, on which paging would go round for ever
            raise Damaged(f"{self.path} is damaged.")
        return page

    def before(self, seq: int, limit: int) -> list[Entry]:
        page = self._select(Entry, "entries WHERE seq < ? ORDER BY seq DESC LIMIT ?", seq, limit)
        if page and page[-1].seq >= seq:
            raise Damaged(f"{self.path} is damaged.")
        return page

    def newest(self, column: Column, value: int | str) -> Entry | None:
        found = self._select(Entry, f"entries WHERE {column} = ? ORDER BY seq DESC LIMIT 1", value)
        return found[0] if found else None

    def check(self, thorough: bool = False) -> None:
        """Raise Damaged if the file is. Unless `thorough`, the time this takes has a bound."""
        head = self.head()
        if head is None:
            return
        with self._errors():
            small = thorough or self._pragma("page_count") <= _CHECKED_PAGES
            sound = not small or self._db.execute("PRAGMA integrity_check(1)").fetchall() == [(b"ok",)]
        newest = itertools.islice(backwards(self, _LAST_SEQ, _CHECKED_ENTRIES), _CHECKED_ENTRIES)
        recent = forwards(self, 0, _LAST_SEQ) if thorough else newest
        if not sound or max((entry.seq for entry in recent), default=0) != head.seq:
            raise Damaged(f"{self.path} is damaged.")

    def commit(self, entries: Iterable[Entry], head: Head) -> None:
        """Add entries and move the head, all or nothing, and return only once they are on the disk.

        A file of an older format becomes today's here, so that an older release refuses it from the first new entry on.
        """
        rows = ((entry.seq, entry.target or None, entry.command_id, *_packed(entry)) for entry in entries)
        with self._errors(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            for statement in _SCHEMA if self._blank else ():
                self._db.execute(statement)
            if self._version != FORMAT:
                self._db.execute(f"PRAGMA user_version = {FORMAT}")
            # A commit that was reported as failed may have landed, so its retry must be able to repeat it.
            self._db.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, ?)", rows)
            self._db.execute("INSERT OR REPLACE INTO head VALUES (1, ?, ?)", _packed(head))
        self._blank, self._version = False, FORMAT
        self._note_files()

    def close(self) -> None:
        with self._lock, contextlib.suppress(sqlite3.Error):
            self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def encode(record: Entry | Head) -> bytes:
    return b'{"format":%d,%b' % (FORMAT, msgspec.json.encode(record)[1:])


def _packed(record: Entry | Head) -> tuple[str, int]:
    body = encode(record)
    return body.decode(), zlib.crc32(body)
