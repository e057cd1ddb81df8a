"""The scripts' layout, and that the type check which `make lint` runs can fail."""

import json
import re
import subprocess

from tests.needs import ROOT, need
from tools.script_types import script_types

SHELL = ROOT / "device" / "stakelight" / "web" / "static" / "js"
GAMES = list((ROOT / "device" / "stakelight" / "games").glob("*/static"))
TSC = ROOT / "node_modules" / ".bin" / "tsc"
MISTAKES = [
    'button("Bet", { type: "place_bets", seat: 0 })',
    'button("Bet", { type: "place_bet" })',
    'send({ type: "place_bet", seat: 0, chip: 1 })',
    'send(() => ({ type: "place_bet", seat: 0, chip: 1 }))',
    'send((now) => ({ type: "place_bet", seat: now.campaign }))',
    'send({ type: "set_initiative", side: "nobody" })',
    "page.state.seats[0].character.nme",
    "page.state.view.lanes.stge",
]


def scripts(folder):
    return {path: path.read_text("utf-8") for path in folder.rglob("*.js")}


def test_the_shell_names_no_game():
    assert len(GAMES) >= 2
    for name in (folder.parent.name for folder in GAMES):
        naming = re.compile(rf"""["'`]{name}["'`]|/{name}/\w+\.js|(state|rules)\.{name}\b""")
        assert [path for path, text in scripts(SHELL).items() if naming.search(text)] == []


def test_a_game_takes_only_the_kit_from_outside_its_folder():
    for folder in GAMES:
        imported = {source for text in scripts(folder).values() for source in re.findall(r'from "(.*)";', text)}
        assert {source for source in imported if not source.startswith("./")} == {"/static/js/kit.js"}


def test_every_function_that_is_given_the_state_says_so():
    """Or nothing that it reads from the state would be checked."""
    taking = re.compile(r"(.*\n.*)\n(?:export )?(?:(?:async )?function (\w+)|const (\w+) = (?:async )?)\(state\b")
    for path, text in (script for folder in (SHELL, *GAMES) for script in scripts(folder).items()):
        untyped = [one or other for above, one, other in taking.findall(text) if "@" not in above]
        assert untyped == [], f"Write /** @param {{State}} state */ above these in {path}"


def test_a_wrong_command_or_field_fails_the_type_check(tmp_path):
    need(TSC.exists(), "npm && make lint-scripts")
    right = 'send((now) => ({ type: "place_bet", seat: now.seats.length, chips: 1 }))'
    lines = ['import { button, page, send } from "/static/js/kit.js"', right, *MISTAKES]
    (tmp_path / "mistakes.js").write_text(";\n".join(lines))
    (tmp_path / "box.d.ts").write_text(script_types(), "utf-8")
    config = {"extends": str(ROOT / "tsconfig.json"), "include": ["*", str(SHELL / "types.d.ts")]}
    (tmp_path / "tsconfig.json").write_text(json.dumps(config))
    said = subprocess.run([TSC], cwd=tmp_path, capture_output=True, text=True, check=False).stdout
    faulted = re.findall(r"^(\S+)\((\d+),", said, re.MULTILINE)
    assert set(faulted) == {("mistakes.js", str(lines.index(mistake) + 1)) for mistake in MISTAKES}, said
