"""Party files, house-rule files and `stakelight check`."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stakelight.base.tomlfile import FileError
from stakelight.core.commands import AcceptRules, ProposeRules, SwitchGame, Undo
from stakelight.core.files import load_house_rules, parse_house_rules, parse_party
from stakelight.core.game import plain
from stakelight.core.table import Table
from stakelight.games.cards.commands import PickEntry
from stakelight.games.dice.commands import Roll
from tests.needs import ROOT
from tests.web.clients import Client
from tools.house import HouseRules

PARTY, HOUSE = ROOT / "examples" / "party.toml", ROOT / "examples" / "house-rules.toml"


def mistakes(parse, text):
    with pytest.raises(FileError) as caught:
        parse(text.encode() if isinstance(text, str) else text)
    return caught.value.mistakes


def test_the_examples_play():
    table = Table()
    for command in (
        parse_party(PARTY.read_bytes()),
        ProposeRules(load_house_rules(HOUSE)),
        AcceptRules(),
        PickEntry(extra="Ambush"),
    ):
        table.execute(command)
    assert (table.playing.team, table.playing.dealer_stack) == (("Ana", "Bo", "Zoë", "Cy"), 2)
    table.execute(SwitchGame("dice"))
    assert table.execute(Roll(0, 0, faces=(5, 3, 3), experience=True)) == (
        "Ana rolled Blade, d8+2d6 (volatile, with experience, keyed in): 5, 3, 3. "
        "1 of 3 succeeded. 1 boon. Magnitude 2 to the torso."
    )


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: f"```toml\n{text}```\n".encode(),
        lambda text: text.encode() + b"\x1a",
        lambda text: text.replace("ë", "e\u0308").replace(" = ", "\xa0= ").encode(),
        lambda text: re.sub("characters|texture|rampant|name|d8|format", lambda word: word[0].upper(), text).encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(save):
    assert parse_party(save(PARTY.read_text("utf-8"))) == parse_party(PARTY.read_bytes())


def test_an_empty_house_rule_file_is_the_defaults():
    assert plain(parse_house_rules(b"")) == plain(HouseRules())


def test_every_mistake_in_a_party_is_named_at_once():
    found = mistakes(
        parse_party,
        """
        [[characters]]
        name = "Ana"
        textur = "calm"
        pools = [{dice = "d7"}, {dice = "d6", magnitude = "two"}]
        [[characters]]
        name = "ana"
        texture = "calm"
        """,
    )
    assert found == (
        "characters[1].textur: unknown key. Did you mean texture?",
        "characters[1].pools[2].magnitude: 'two' won't do here. Write a whole number, without quotes.",
        "characters[2].texture: 'calm' won't do here. Write 'rampant' or 'tranquil' or 'volatile'.",
        "characters[1].pools[1].dice: There is no d7 in this game. Use d4, d6, d8, d10, d12, d20 or d100.",
        "characters.name: 'ana' is used twice. Give each its own.",
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[cards]\nlist_2 = "always"', "cards.list_2: 'always' won't do here. Write 'unsafe' or 'unsafe failure'"),
        ('[cards.complications]\nname = "X"', "own line [[cards.complications]]"),
        ("[[cards.complications]]\nstakes = 1", "cards.complications[1].name: missing"),
        ('[[cards.complications]]\nname = "X"', "cards.complications[1]: does nothing"),
        ('[[cards.complications]]\nname = "X"\nstakes = 50', "stakes: out of range. Use 0 to 9"),
        ('[[cards.complications]]\nname = "X"\nstakes = true', "stakes: true won't do here"),
        ('[[cards.complications]]\nname = "X"\nstakes = 1\nsuit = "Clubs"', "[1].list: missing"),
        ('[dice]\nlocations = ["head"]', "dice.locations: has 1. Give 8"),
        ("success_at_least = 4", "success_at_least: unknown key. It belongs under a line [dice]"),
        ("format = 2", "reads format 1"),
        ("name = Harbour", "line 1 is not valid TOML"),
        ("name = \u201cHarbour\u201d", "straight quotes"),
        ("name = " + "[" * 5000, "too deeply nested"),
        ("name = " + "9" * 5000, "too long"),
        ("#" * 1_000_001, "1 MB"),
        (b"\x89PNG\r\n\x1a\n\0\0", "is not UTF-8 text"),
        ("[cards]\ncritical_pays = nan", "critical_pays: nan won't do here"),
        ("[dice]\nsizes = [6, 0x" + "f" * 99 + "]", "dice.sizes[2]: a huge number won't do here"),
        ("dice = 6", "dice: 6 won't do here. Write its keys under a line [dice]."),
        ("name = 2020-01-01", "name: 2020-01-01 won't do here. Write text in quotes."),
    ],
    ids=lambda text: repr(text[:20]),
)
def test_a_house_rule_mistake_names_its_key_and_fix(text, words):
    (mistake,) = mistakes(parse_house_rules, text)
    assert words in mistake


@given(st.sampled_from([(PARTY, parse_party), (HOUSE, parse_house_rules)]), st.data())
def test_a_mangled_file_is_refused_or_gives_a_command_that_the_table_takes(example, data):
    path, parse = example
    lines = [line for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#")]
    number = data.draw(st.integers(0, len(lines) - 1))
    value = data.draw(st.sampled_from(["1", "-1", "1.5", "nan", "true", '""', "[]", "[1]", "[[]]", "{}", "2020-01-01"]))
    lines[number] = data.draw(st.sampled_from(["", f"{lines[number].partition('=')[0]}= {value}"]))
    try:
        parsed = parse("\n".join(lines).encode())
    except FileError as error:
        assert error.mistakes
    else:
        assert Table().execute(ProposeRules(parsed) if parse is parse_house_rules else parsed)


def test_check_tells_the_kinds_of_file_apart(cli, tmp_path):
    config = tmp_path / "box.toml"
    config.write_text('[oled]\ndriver = "sh1106"\n')
    outcome = cli("check", PARTY, HOUSE, config)
    assert outcome.code == 0
    assert re.findall(r"is a sound (.*) file", outcome.out) == ["party", "house-rule", "config"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[[character]]\nname = "Ana"', "Did you mean characters?"),
        ("[dice]\nsize = [6]", "Did you mean sizes?"),
        ("[oled]\ndrivr = 1", "drivr"),
        ("[tool.ruff]", "not a key of any file"),
    ],
)
def test_check_reports_mistakes(cli, tmp_path, text, words):
    path = tmp_path / "mine.toml"
    path.write_text(text)
    outcome = cli("check", path)
    assert outcome.code == 2 and words in outcome.err and "mine.toml" in outcome.err


@given(st.sampled_from(["Ana", "José", "Þór", "Łucja", "Борис", "Šťastný", "Bo\u2019s Œil"]), st.data())
def test_a_file_gives_the_right_name_or_is_refused_with_the_way_out(name, data):
    encodings = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250", "cp1251", "cp1252"]
    encoding = data.draw(st.sampled_from([one for one in encodings if name.encode(one, "ignore").decode(one) == name]))
    try:
        assert parse_party(f'[[characters]]\nname = "{name}"'.encode(encoding)).characters[0].name == name
    except FileError as error:
        assert not encoding.startswith("utf-8") and "Save it as plain text in UTF-8" in str(error)


@pytest.mark.parametrize(
    "written",
    ['"Łucja"'.encode("cp1250"), '"Борис"'.encode("cp1251"), '"Zoë"'.encode() + "# Bo\u2019s".encode("cp1252")],
)
def test_a_file_that_is_not_utf_8_seats_nobody_and_its_line_is_named(cli, box, tmp_path, written):
    path = tmp_path / "party.toml"
    path.write_bytes(b"\xef\xbb\xbf[[characters]]\nname = " + written)
    before = box.state
    for said in (cli("check", path).err, Client(box).post("/api/party", path.read_bytes()).json["error"]):
        assert "line 2 is not UTF-8 text. Save it as plain text in UTF-8" in said
    assert box.state == before
    assert Client(box).post("/api/party", PARTY.read_bytes()).json["warnings"] == []


def test_a_party_file_keeps_what_it_leaves_out_and_says_what_it_replaces():
    table = Table()

    def load(text):
        return table.execute(parse_party(f'[[characters]]\nname = "Ana"\n{text}'.encode(), table=table.state))

    load(
        'texture = "rampant"\nratings = {fight = 2}\nitems = ["Rope"]\npools = [{dice = "d8"}]\n'
        'values = [{name = "Duty"}]\nrolls = [{name = "Bow", dice = "d20"}]'
    )
    load('[foes]\ntexture = "tranquil"\npools = [{dice = "d6"}]')
    made = table.state
    assert (load("[foes]"), table.state) == ("", made)
    assert (
        load("Ratings = {fight = 1}\npools = []") == "The party is Ana. Changed for Ana: Fight from 2 to 1 and pools."
    )
    table.execute(Undo())
    assert table.state == made
