"""`total`: a roll in dice notation, from real faces or rolled, or its odds. Nothing is stored."""

import json
import re
import unicodedata
from fractions import Fraction
from random import SystemRandom
from typing import Annotated

import typer

from stakelight.base.words import RuleError, quoted
from stakelight.cli.options import Json

_BAR = 40
_RARE = Fraction(1, 2000)


def total(
    notation: Annotated[list[str], typer.Argument(metavar="ROLL", help="Like 2d20kh1+5.", show_default=False)],
    faces: Annotated[
        str | None, typer.Option("--faces", metavar="7,18", help="Real dice in the order written, extra ones last.")
    ] = None,
    show_odds: Annotated[bool, typer.Option("--odds", help="Give the chance of each total, and do not roll.")] = False,
    as_json: Json = False,
) -> None:
    """Total a roll in any game's dice notation, or give its odds."""
    from msgspec import to_builtins

    from stakelight.games.open.rolls.notation import parse
    from stakelight.games.open.rolls.rolling import Rolling, faces_text, total_text, with_faces

    if show_odds:
        if faces is not None:
            raise RuleError("Odds are for dice that have yet to be thrown. Give --odds or --faces, not both.")
        _print_odds(" ".join(notation), as_json)
        return
    formula = parse(" ".join(notation))
    rolling = Rolling(formula) if faces is None else with_faces(formula, _faces(faces))
    rolling.finish(SystemRandom())
    outcome = rolling.outcome()
    if as_json:
        verdict = {} if outcome.success is None else {"success": outcome.success}
        print(json.dumps({"total": outcome.total, **verdict, "dice": to_builtins(outcome.dice)}))
        return
    against = f", {'success' if outcome.success else 'failure'} (needs {formula.target})" if formula.target else ""
    print(f"{faces_text(outcome.dice)} = {total_text(outcome.total, formula.counts)}{against}")


def _faces(text: str) -> list[int]:
    faces = re.findall(r"[^\s,;]+", unicodedata.normalize("NFKC", text))
    for face in faces:
        if not re.fullmatch(r"[0-9]{1,9}", face):
            raise RuleError(f"{quoted(face)} is not a face. Give a number for each die, like 7,18. A Fate die is a d6.")
    return [int(face) for face in faces]


def _print_odds(notation: str, as_json: bool) -> None:
    from stakelight.games.open.rolls.notation import parse
    from stakelight.games.open.rolls.odds import odds

    formula = parse(notation)
    found = odds(formula)
    if as_json:
        chances = {str(total): str(chance) for total, chance in found.chances.items()}
        success = {} if found.success is None else {"success": str(found.success)}
        print(json.dumps({"totals": chances, "mean": str(found.mean), **success, "exact": found.exact}))
        return
    likeliest = max(found.chances.values())
    common = {total: chance for total, chance in found.chances.items() if chance >= min(_RARE, likeliest / 10)}
    for total, chance in common.items():
        print(f"{total:>6} {float(chance):7.2%}  {'#' * round(_BAR * chance / likeliest)}".rstrip())
    if len(common) < len(found.chances):
        print("The rarest totals are left out; --json has them all.")
    print(
        f"Mean {float(found.mean):.2f}."
        + (f" {float(found.success or 0):.2%} to get {formula.target}." * bool(formula.target))
    )
