"""`check`: find the mistakes in a party, house-rule or config file before the box meets them."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from stakelight.base.errors import StakelightError
from stakelight.base.words import format_pool
from stakelight.cli.games import RulesFile
from stakelight.core.state import TableState


def check(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Party, house-rule or config files.", show_default=False)
    ],
    house_rules: RulesFile = None,
) -> None:
    """Name the key and the fix for each mistake in a party, house-rule or config file."""
    from stakelight.core.files import load_house_rules
    from stakelight.core.game import plain

    table = TableState(rules=plain(load_house_rules(house_rules)) if house_rules else {})
    failed = False
    for path in files:
        try:
            print(*_summary(path, table), sep="\n  ")
        except StakelightError as error:
            print(f"Error: {error}", file=sys.stderr)
            failed = True
    if failed:
        raise typer.Exit(2)


def _summary(path: Path, table: TableState) -> list[str]:
    """What the box would make of a file, so that a mistake of meaning shows too."""
    from stakelight.base.tomlfile import read_toml
    from stakelight.base.words import counted
    from stakelight.config.file import load_config
    from stakelight.core.files import house_rules_from, party_from
    from stakelight.core.house import rules_lines

    raw = read_toml(path)
    kind = _kind(raw, path)
    if kind == "party":
        party: Any = party_from(raw, str(path), table)
        lines = [f"{path} is a sound party file."]
        for one in filter(None, (*party.characters, party.foes, *(party.more_foes or ()))):
            pools = ", ".join(format_pool(pool.dice) for pool in one.pools) or "no pools"
            experiences = counted(sum(len(value.experiences) for value in one.values), "experience")
            lines.append(f"{one.name}: {one.texture}; {pools}; {counted(len(one.values), 'value')}, {experiences}")
            lines[-1] += "".join(f"; {roll.name} {roll.dice}" for roll in one.rolls)
        return lines
    if kind == "house rules":
        changes = rules_lines(house_rules_from(raw, str(path)))
        return [
            f"{path} is a sound house-rule file.",
            *(changes or ["It changes nothing from the defaults."]),
        ]
    load_config(path)
    return [f"{path} is a sound config file." if raw else f"{path} sets nothing, so every default applies."]


def _kind(raw: dict[str, Any], path: Path) -> str:
    """The kind of file whose top-level keys these most resemble, misspelt or not."""
    from difflib import get_close_matches

    from stakelight.base.tomlfile import FileError, plain
    from stakelight.config.file import Config
    from stakelight.core.files import party_file
    from stakelight.core.shapes import house_rules

    kinds = {
        "config": Config.__struct_fields__,
        "party": party_file().__struct_fields__,
        "house rules": house_rules().__struct_fields__,
    }
    keys = [plain(key) for key in raw if plain(key) != "format"][:50]
    scores = {
        kind: sum(1 if key in known else 0.5 * bool(get_close_matches(key[:60], known, cutoff=0.7)) for key in keys)
        for kind, known in kinds.items()
    }
    if keys and not any(scores.values()):
        fix = "A party file has [[characters]], house rules have [cards] or [dice], and a config has [oled] and such."
        raise FileError(str(path), [f"{keys[0][:60]!r} is not a key of any file that Stakelight reads. {fix}"])
    return max(scores, key=lambda kind: scores[kind])
