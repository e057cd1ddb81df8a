"""TOML files as people really save and type them, with every mistake named by its key."""

import contextlib
import difflib
import logging
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import msgspec
from msgspec import inspect

from stakelight.base.errors import StakelightError

MAX_BYTES = 1_000_000
MAX_KEY_PARTS = 16
MAX_PIECES = 50_000
"""Keys, parts of keys and values in one file. tomllib spends up to a kilobyte on each."""
_MAX_WORD = 1000
_MAX_LISTED = 30
_MAX_NAMES_SHOWN = 10

# In a file that is mostly English, no detector tells one code page from another, and guessing spoils Western names.
_ENCODINGS = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_STRINGS_AND_COMMENTS = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*'?"
    r"|#[^\n]*",
    re.DOTALL,
)

log = logging.getLogger(__name__)
Warn: TypeAlias = Callable[[str], object]

Model = TypeVar("Model")

_KINDS: dict[type[inspect.Type], tuple[tuple[type, ...], str]] = {
    inspect.BoolType: ((bool,), "true or false, without quotes"),
    inspect.IntType: ((int,), "a whole number, without quotes"),
    inspect.FloatType: ((int, float), "a number, without quotes"),
    inspect.StrType: ((str,), "text in quotes"),
    inspect.ListType: ((list,), "a list in square brackets"),
    inspect.VarTupleType: ((list,), "a list in square brackets"),
    inspect.TupleType: ((list,), "a list in square brackets"),
    inspect.DictType: ((dict,), "a table of keys"),
    inspect.StructType: ((dict,), "a table of keys"),
}


class FileError(StakelightError):
    """A file that can't be used. Each of `mistakes` gives a key or line, what is wrong there, and the fix."""

    def __init__(self, name: str, mistakes: Sequence[str]) -> None:
        self.name, self.mistakes = name, tuple(mistakes)
        shown = list(mistakes[:_MAX_LISTED])
        if len(mistakes) > _MAX_LISTED:
            shown.append(f"... and {len(mistakes) - _MAX_LISTED} more.")
        heading = f"{name}: " if len(mistakes) == 1 else f"{name} has {len(mistakes)} mistakes:\n  "
        super().__init__(heading + "\n  ".join(shown))


def read_toml(path: Path, warn: Warn = log.warning) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise FileError(str(path), ["there is no such file. Check the path."]) from None
    except OSError as error:
        raise FileError(str(path), [f"can't be read ({error.strerror}). Name a TOML file you can open."]) from None
    return parse_toml(data, str(path), warn)


def parse_toml(data: bytes, name: str, warn: Warn = log.warning) -> dict[str, Any]:
    """`warn` is told if the file is not Unicode, since its names may then have been misread."""
    if len(data) > MAX_BYTES:
        raise FileError(name, ["is over the limit of 1 MB. Check that it is the right file."])
    text, encoding = _decode(data)
    if text is None or "\0" in text:
        raise FileError(name, ["is not a text file. Save it as plain text, in UTF-8."])
    # Old DOS editors end a file with Ctrl-Z, and text pasted from a web page is indented with no-break spaces.
    text = re.sub(r"\r\n?", "\n", text).rstrip("\x1a").replace("\xa0", " ")
    if text.lstrip().startswith("```"):  # copied from a chat with its fence; blanked so that line numbers hold
        text = re.sub(r"(?m)^ *```\w* *$", "", text)
    _refuse_sprawl(text, name)
    try:
        table = tomllib.loads(text)
        if encoding == "cp1252":
            warn(_assumption(name, table))
    except tomllib.TOMLDecodeError as error:
        raise FileError(name, [_syntax_mistake(str(error), text)]) from None
    except (RecursionError, ValueError):
        raise FileError(name, ["holds a value that is too long or too deeply nested. Remove it."]) from None
    return table


def _decode(data: bytes) -> tuple[str | None, str | None]:
    """The text, or None if it is not text, and its encoding."""
    if b"\0" not in data:
        with contextlib.suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig"), "utf-8"
    import chardet  # only now, since the daemon would carry its models for good

    sample = data.rstrip(b"\x1a")  # chardet takes a short file that holds Ctrl-Z for binary
    encoding = chardet.detect(sample, max_bytes=MAX_BYTES, compat_names=False, include_encodings=_ENCODINGS)["encoding"]
    return encoding and data.decode(encoding, "replace"), encoding


def _assumption(name: str, table: dict[str, Any]) -> str:
    names = list(dict.fromkeys(text for text in _texts(table) if not text.isascii()))[:_MAX_NAMES_SHOWN]
    read = f", which gives {', '.join(map(_shown, names))}" if names else ""
    return (
        f"{name} is not Unicode, so it was read as Windows-1252 (Western European){read}. If that is wrong, save it as "
        "UTF-8 (in Notepad: Save As, then Encoding) and load it again."
    )


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)


def _refuse_sprawl(text: str, name: str) -> None:
    """tomllib's memory grows with the square of a dotted key's length, so this is looked at before it reads a thing."""
    bare = _STRINGS_AND_COMMENTS.sub("", text)
    if sum(map(bare.count, ".,=[{")) > MAX_PIECES:
        raise FileError(
            name, [f"is over the limit of {MAX_PIECES:,} keys and values. Check that it is the right file."]
        )
    for piece in re.finditer(r"[^\n,=\[\]{}]+", bare):
        if piece[0].count(".") >= MAX_KEY_PARTS:
            raise FileError(
                name, [f"has a key of over {MAX_KEY_PARTS} dotted parts. Remove it, or put text in quotes."]
            )
        if len(piece[0].strip()) > _MAX_WORD:
            raise FileError(name, ["holds a key or number that is too long. Remove it, or put text in quotes."])


def _syntax_mistake(message: str, text: str) -> str:
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", message, re.DOTALL)
    if not found:
        return f"is not valid TOML: {message}. Check for a missing value or an unclosed quote or bracket."
    line = text.split("\n")[int(found[2]) - 1].strip()
    if re.search("[\u201c\u201d\u201e\u2018\u2019]", line):
        fix = 'Use straight quotes ("), not curly ones.'
    elif "overwrite" in message or "twice" in message:
        fix = "Give each key once, and start each entry of a list with [[double brackets]]."
    elif "\\" in line:
        fix = "Put text that holds backslashes in 'single quotes'."
    else:
        fix = 'Write key = value, with text in quotes, as in name = "Ana", and true or false in lower case.'
    return f"line {found[2]} is not valid TOML ({found[1]}): {_shown(line)}. {fix}"


def salvage(raw: dict[str, Any], model: type[Model]) -> tuple[Model | None, list[str]]:
    """Turn parsed TOML into a msgspec Struct, with defaults in the place of its mistakes, and list those.

    Keys and the words of a Literal may be in any case, and `-` or a space may stand for `_`.
    """
    mistakes: list[str] = []
    value = _fit(raw, inspect.type_info(model), "", mistakes)
    return (value if isinstance(value, model) else None), mistakes


def plain(word: str) -> str:
    """The form in which keys and fixed words are compared."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", word).strip().casefold())


_BAD = object()


def _fit(value: Any, kind: inspect.Type, key: str, mistakes: list[str]) -> Any:
    """The value in the form that `kind` wants, or _BAD after noting why not."""
    while isinstance(kind, inspect.Metadata):
        kind = kind.type
    if isinstance(kind, inspect.UnionType):
        options = [option for option in kind.types if not isinstance(option, inspect.NoneType)]
        fitting = [option for option in options if _has_shape(value, option)]
        if fitting:
            return _fit(value, fitting[0], key, mistakes)
    elif _has_shape(value, kind):
        return _fit_inside(value, kind, key, mistakes)
    mistakes.append(f"{key}: {_shown(value)} won't do here. Write {_wanted(kind, key)}.")
    return _BAD


def _has_shape(value: Any, kind: inspect.Type) -> bool:
    if isinstance(kind, inspect.Metadata):
        return _has_shape(value, kind.type)
    if isinstance(kind, inspect.LiteralType):
        return type(value) in (str, int) and plain(str(value)) in [plain(str(word)) for word in kind.values]
    if type(kind) in _KINDS and type(value) not in _KINDS[type(kind)][0]:
        return False
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        return (
            -(2**63) <= value < 2**63
            and (kind.ge is None or value >= kind.ge)
            and (kind.gt is None or value > kind.gt)
            and (kind.le is None or value <= kind.le)
            and (kind.lt is None or value < kind.lt)
        )
    return not isinstance(kind, inspect.TupleType) or len(value) == len(kind.item_types)


def _fit_inside(value: Any, kind: inspect.Type, key: str, mistakes: list[str]) -> Any:
    if isinstance(kind, inspect.LiteralType):
        return next(word for word in kind.values if plain(str(word)) == plain(str(value)))
    if isinstance(kind, inspect.StructType):
        return _fit_table(value, kind, key, mistakes)
    if isinstance(kind, inspect.ListType | inspect.VarTupleType | inspect.TupleType):
        kinds = kind.item_types if isinstance(kind, inspect.TupleType) else [kind.item_type] * len(value)
        items = [_fit(item, kinds[n], f"{key}[{n + 1}]", mistakes) for n, item in enumerate(value)]
        return _BAD if any(item is _BAD for item in items) else items
    if isinstance(kind, inspect.DictType):
        pairs = {own: _fit(item, kind.value_type, f"{key}.{own}", mistakes) for own, item in value.items()}
        return _BAD if any(item is _BAD for item in pairs.values()) else pairs
    return value


def _fit_table(table: dict[str, Any], kind: inspect.StructType, key: str, mistakes: list[str]) -> Any:
    prefix = f"{key}." if key else ""
    fields = {plain(field.encode_name): field for field in kind.fields}
    given: dict[str, Any] = {}
    for own, value in table.items():
        field = fields.get(plain(own))
        where = prefix + (own if own.isprintable() and len(own) <= 60 else _shown(own))
        if field is None:
            mistakes.append(f"{where}: unknown key. {_suggestion(own, kind, prefix) if len(mistakes) < 200 else ''}")
        elif field.encode_name in given:
            mistakes.append(f"{where}: given twice. Keep one.")
        else:
            given[field.encode_name] = _fit(value, field.type, where, mistakes)
    for field in kind.fields:
        if field.required and field.encode_name not in given:
            where = prefix + field.encode_name
            mistakes.append(f"{where}: missing. Add it, as {_wanted(field.type, where)}.")
    sound = {own: value for own, value in given.items() if value is not _BAD}
    if any(field.required and field.encode_name not in sound for field in kind.fields):
        return _BAD
    try:
        return msgspec.convert(sound, kind.cls)
    except msgspec.ValidationError as error:
        problem, _, inner = str(error).partition(" - at `$.")
        where = prefix + inner.rstrip("`") if inner else key
        mistakes.append(f"{where}: {problem}" if where else problem)
        return _BAD


def _suggestion(own: str, kind: inspect.StructType, prefix: str) -> str:
    for field in kind.fields:
        if isinstance(field.type, inspect.StructType) and plain(own) in [f.encode_name for f in field.type.fields]:
            return f"It belongs under a line [{prefix}{field.encode_name}]."
    known = [field.encode_name for field in kind.fields]
    close = difflib.get_close_matches(plain(own)[:60], known, n=1)
    return f"Did you mean {close[0]}?" if close else f"Remove it, or use one of: {', '.join(known)}."


def _wanted(kind: inspect.Type, key: str) -> str:
    if isinstance(kind, inspect.Metadata):
        return _wanted(kind.type, key)
    if isinstance(kind, inspect.UnionType):
        return ", or ".join(_wanted(option, key) for option in kind.types if not isinstance(option, inspect.NoneType))
    if isinstance(kind, inspect.LiteralType):
        return " or ".join(_shown(word) for word in kind.values)
    if isinstance(kind, inspect.TupleType):
        return f"a list of {len(kind.item_types)} in square brackets"
    heading = re.sub(r"\[\d+\]", "", key)
    if isinstance(kind, inspect.StructType):
        return f"its keys under a line [[{heading}]]" if key.endswith("]") else f"its keys under a line [{heading}]"
    if isinstance(kind, inspect.ListType | inspect.VarTupleType) and isinstance(kind.item_type, inspect.StructType):
        return f"each entry under its own line [[{heading}]], with double brackets"
    wanted = _KINDS[type(kind)][1] if type(kind) in _KINDS else "another value"
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        bounds = {"at least": kind.ge, "above": kind.gt, "at most": kind.le, "below": kind.lt}
        limits = " and ".join(f"{words} {bound:g}" for words, bound in bounds.items() if bound is not None)
        return wanted.replace(",", f" that is {limits},") if limits else wanted
    return wanted


def _shown(value: Any) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else f"a list of {len(value)}"
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    text = repr(value) if isinstance(value, str) else str(value).lower()
    return text if len(text) <= 70 else text[:67] + "..."
