"""TOML files as people really save and type them, with every mistake named by its key."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from types import UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec.structs import fields

from stakelight.base.errors import StakelightError

MAX_BYTES = 1_000_000
MAX_KEY_PARTS = 16
MAX_PIECES = 50_000
"""Keys, parts of keys and values in one file. tomllib spends up to a kilobyte on each."""
_MAX_WORD = 1000
_MAX_LISTED = 30
_MAX_MISTAKES = 200

_SAVE_AS_UTF_8 = "Save it as plain text in UTF-8 (in Notepad: Save As, then Encoding)."
_STRINGS_AND_COMMENTS = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*'?"
    r"|#[^\n]*",
    re.DOTALL,
)

# msgspec's words for what it expected, and ours.
_KINDS = {
    "bool": "true or false, without quotes",
    "int": "a whole number, without quotes",
    "float": "a number, without quotes",
    "str": "text in quotes",
    "array": "a list in square brackets",
    "object": "its keys under a line [{}]",
}
_BOUNDS = {">=": "at least", ">": "above", "<=": "at most", "<": "below"}
_BAD = object()

Model = TypeVar("Model")


class FileError(StakelightError):
    """A file that can't be used. Each of `mistakes` gives a key or line, what is wrong there, and the fix."""

    def __init__(self, name: str, mistakes: Sequence[str]) -> None:
        self.name, self.mistakes = name, tuple(mistakes)
        shown = list(mistakes[:_MAX_LISTED])
        if len(mistakes) > _MAX_LISTED:
            shown.append(f"... and {len(mistakes) - _MAX_LISTED} more.")
        heading = f"{name}: " if len(mistakes) == 1 else f"{name} has {len(mistakes)} mistakes:\n  "
        super().__init__(heading + "\n  ".join(shown))


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise FileError(str(path), ["there is no such file. Check the path."]) from None
    except PermissionError:
        raise FileError(str(path), ["you may not read it. Run this with sudo, or name a file of your own."]) from None
    except OSError as error:
        raise FileError(str(path), [f"can't be read ({error.strerror}). Name a TOML file you can open."]) from None
    return parse_toml(data, str(path))


def parse_toml(data: bytes, name: str) -> dict[str, Any]:
    text = toml_text(data, name)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise FileError(name, [_syntax_mistake(str(error), text)]) from None
    except (RecursionError, ValueError):
        raise FileError(name, ["holds a value that is too long or too deeply nested. Remove it."]) from None


def toml_text(data: bytes, name: str) -> str:
    """What a parser is given. Only UTF-8 is taken: a guess at a code page would garble names in silence."""
    if len(data) > MAX_BYTES:
        raise FileError(name, ["is over the limit of 1 MB. Check that it is the right file."])
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FileError(name, [f"line {line} is not UTF-8 text. {_SAVE_AS_UTF_8}"]) from None
    if "\0" in text:
        raise FileError(name, [f"is not UTF-8 text. {_SAVE_AS_UTF_8}"])
    # Old DOS editors end a file with Ctrl-Z, and text pasted from a web page is indented with no-break spaces.
    text = re.sub(r"\r\n?", "\n", text).rstrip("\x1a").replace("\xa0", " ")
    if text.lstrip().startswith("```"):  # copied from a chat with its fence; blanked so that line numbers hold
        text = re.sub(r"(?m)^ *```\w* *$", "", text)
    _refuse_sprawl(text, name)
    return text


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
    line = re.sub("://.*", "://...", line)  # an address may hold a password
    return f"line {found[2]} is not valid TOML ({found[1]}): {_shown(line)}. {fix}"


def salvage(raw: dict[str, Any], model: type[Model]) -> tuple[Model | None, list[str]]:
    """Turn parsed TOML into a msgspec Struct, with defaults in the place of its mistakes, and list those.

    Keys and the words of a Literal may be in any case, and `-` or a space may stand for `_`.
    """
    mistakes: list[str] = []
    value = _fit(raw, model, "", mistakes)
    return (value if isinstance(value, model) else None), mistakes


def plain(word: str) -> str:
    """The form in which keys and fixed words are compared."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", word).strip().casefold())


def _fit(value: Any, kind: Any, key: str, mistakes: list[str]) -> Any:
    """The value as msgspec converts it, or _BAD after noting why not.

    msgspec stops at its first mistake, so it is given the innermost values first, each by itself.
    """
    options = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
    words = [word for option in options if get_origin(option) is Literal for word in get_args(option)]
    words += [True, False] if words and bool in options else []
    for option in options:
        origin, inside = get_origin(option), get_args(option)
        if isinstance(value, dict) and _is_table(option):
            return _fit_table(value, option, key, mistakes)
        if isinstance(value, list) and (origin is list or ... in inside):
            value = [_fit(item, inside[0], f"{key}[{n}]", mistakes) for n, item in enumerate(value, 1)]
            if _BAD in value:
                return _BAD
        elif isinstance(value, dict) and origin is dict:
            value = {own: _fit(item, inside[1], f"{key}.{own}", mistakes) for own, item in value.items()}
            if _BAD in value.values():
                return _BAD
    if isinstance(value, str):
        value = next((word for word in words if plain(str(word)) == plain(value)), value)
    try:
        if not isinstance(value, int | float) or abs(value) < 2**63:
            return msgspec.convert(value, kind)
        wanted = "an ordinary number"
    except msgspec.ValidationError as error:
        wanted = " or ".join(map(_shown, sorted(words, key=str))) or _wanted(str(error), options, key)
    mistakes.append(f"{key}: {_shown(value)} won't do here. Write {wanted}.")
    return _BAD


def _fit_table(table: dict[str, Any], model: type[msgspec.Struct], key: str, mistakes: list[str]) -> Any:
    prefix = f"{key}." if key else ""
    known = {plain(field.encode_name): field for field in fields(model)}
    given: dict[str, Any] = {}
    for own, value in table.items():
        if len(mistakes) > _MAX_MISTAKES:
            return _BAD
        field = known.get(plain(own))
        where = prefix + (own if own.isprintable() and len(own) <= 60 else _shown(own))
        if field is None:
            mistakes.append(f"{where}: unknown key. {_suggestion(own, model, prefix)}")
        elif field.name in given:
            mistakes.append(f"{where}: given twice. Keep one.")
        else:
            given[field.name] = _fit(value, field.type, where, mistakes)
    required = [field for field in known.values() if field.required]
    mistakes += [f"{prefix}{field.encode_name}: missing. Add it." for field in required if field.name not in given]
    sound = {own: value for own, value in given.items() if value is not _BAD}
    return model(**sound) if all(field.name in sound for field in required) else _BAD


def _is_table(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, msgspec.Struct)


def _suggestion(own: str, model: type[msgspec.Struct], prefix: str) -> str:
    for field in fields(model):
        if _is_table(field.type) and plain(own) in field.type.__struct_encode_fields__:
            return f"It belongs under a line [{prefix}{field.encode_name}]."
    known = model.__struct_encode_fields__
    close = difflib.get_close_matches(plain(own)[:60], known, n=1)
    return f"Did you mean {close[0]}?" if close else f"Remove it, or use one of: {', '.join(known)}."


def _wanted(complaint: str, options: Sequence[Any], key: str) -> str:
    """One of msgspec's complaints, such as "Expected `int` <= 300", as advice."""
    heading = re.sub(r"\[\d+\]", "", key)
    if any(_is_table(inside) for option in options for inside in get_args(option)):
        return f"each entry under its own line [[{heading}]], with double brackets"
    found = re.match(r"Expected `(.+?)`(?: ([<>]=?) ([^ ,]+))?( of length \d+)?", complaint)
    if not found:
        return f"another value ({complaint})"
    kinds = [_KINDS.get(kind, kind).format(heading) for kind in found[1].split(" | ") if kind != "null"]
    wanted = ", or ".join(kinds) + (found[4] or "")
    return wanted.replace(", without quotes", f" that is {_BOUNDS[found[2]]} {found[3]}") if found[2] else wanted


def _shown(value: Any) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else f"a list of {len(value)}"
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    text = repr(value) if isinstance(value, str) else str(value).lower()
    text = re.sub(r"(?<=//)\S+|\S*/webhooks/\S+", "...", text)  # an address may be a secret, or hold a password
    return text if len(text) <= 70 else text[:67] + "..."
