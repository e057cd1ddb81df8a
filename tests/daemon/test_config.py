"""The config file: defaults, mistakes, where it is found, and its page in the manual."""

import re
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

import stakelight.config.file
from stakelight.base.errors import StakelightError
from stakelight.config.file import Config, load_config
from tests.needs import ROOT


@pytest.fixture
def load(tmp_path):
    def write_and_load(text, encoding="utf-8"):
        (tmp_path / "config.toml").write_bytes(text.encode(encoding))
        return load_config(tmp_path / "config.toml")

    return write_and_load


def flattened(config):
    plain = msgspec.json.decode(msgspec.json.encode(config))
    tables = {name: value for name, value in plain.items() if isinstance(value, dict)}
    keys = {name: value for name, value in plain.items() if name not in tables}
    return keys | {f"{table}.{key}": value for table in tables for key, value in tables[table].items()}


def test_every_key_has_a_default(load):
    assert load("") == load_config() == Config()
    assert Config().buttons.pins == {"1": 17, "2": 27, "3": 22, "4": 23, "undo": 24, "minus": 25, "plus": 5, "go": 6}
    assert not Config().web.network


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_as_people_save_it(load, encoding):
    text = '# Zoë\'s box\r\n[OLED]\r\nDriver = "SH1106"\r\n[strip]\r\nport = "None"\r\n[camera]\r\nsource = 0\r\n'
    config = load(text, encoding)
    assert (config.oled.driver, config.strip.port, config.camera.source) == ("sh1106", "none", "0")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[strip]\nlenght = 60", "strip.lenght: unknown key. Did you mean length?"),
        ("[oeld]\nbus = 1", "oeld: unknown key. Did you mean oled?"),
        ("port = 80", "port: unknown key. It belongs under [strip] or under [web]."),
        ("[strip]\nbrightness = 10", "strip.brightness: unknown key. Set this on the box or the page."),
        ("[strip]\nlength = 301", "at most 300"),
        ('[web]\nport = "80"', "without quotes"),
        ('[oled]\ndriver = "st7789"', "'sh1106'"),
        ("[buttons]\ngo = 17", "buttons.go: pin 17 is taken by buttons.key1"),
        ("[buttons]\nkey2 = 3", "buttons.key2: pin 3 is taken by the OLED's I2C bus"),
        ("[buttons]\ndebounce_ms = 100\nhold_ms = 100", "every tap would be a hold"),
        ('data_dir = "C:\\new"', "'single quotes'"),
        ('[web]\nhosts = ["http://box:80"]', "is not a host name"),
        ("format = 2\n[future]\nkey = 1", "Upgrade Stakelight"),
        ("[strip", "not valid TOML"),
    ],
)
def test_a_mistake_names_the_key_and_the_fix(load, text, words):
    with pytest.raises(StakelightError) as error:
        load(text)
    assert words in str(error.value)
    assert "config.toml: " in str(error.value)


def test_all_mistakes_come_at_once(load):
    with pytest.raises(StakelightError, match="3 mistakes"):
        load("colour = 1\n[buttons]\ngo = 17\n[oled]\nbus = true")


def test_paths_are_relative_to_the_file_and_options_to_the_shell(load, tmp_path):
    config = load('data_dir = "games"\n[camera]\nsource = "Deal.mp4"')
    assert (config.data_path, config.camera.source) == (tmp_path / "games", str(tmp_path / "Deal.mp4"))
    assert load('data_dir = "~/games"').data_path == Path.home() / "games"
    chosen = config.overridden(port=0, data_dir=Path("here"), camera="NONE")
    assert (chosen.web.port, chosen.data_path, chosen.camera.source) == (0, Path.cwd() / "here", "none")
    assert config.overridden() == config


def test_the_named_file_wins_then_the_services_then_the_users(tmp_path, monkeypatch):
    monkeypatch.setattr(stakelight.config.file, "user_config_path", lambda *_, **__: tmp_path / "own")
    named = tmp_path / "named.toml"
    for port, path in enumerate([tmp_path / "own" / "config.toml", stakelight.config.file.SERVICE_CONFIG, named], 1):
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"web.port = {port}")
        assert load_config(named if path == named else None).web.port == port
    with pytest.raises(StakelightError, match="no such file"):
        load_config(tmp_path / "missing.toml")


def test_a_config_that_is_closed_to_this_user_says_to_use_sudo(monkeypatch):
    def closed(*_):
        raise PermissionError

    with monkeypatch.context() as patch, pytest.raises(StakelightError, match=r"may not read it.*sudo"):
        patch.setattr(Path, "open", closed)
        load_config(Path("config.toml"))


VALUES = st.one_of(
    st.integers(-2, 70000), st.booleans(), st.text(max_size=8), st.lists(st.text(max_size=4), max_size=2)
)


@given(st.dictionaries(st.sampled_from(sorted(flattened(Config()))), VALUES, max_size=3))
def test_any_value_is_taken_or_refused_with_a_message(tmp_path_factory, values):
    path = tmp_path_factory.getbasetemp() / "any.toml"
    path.write_bytes(b"\n".join(key.encode() + b" = " + msgspec.json.encode(value) for key, value in values.items()))
    try:
        config = load_config(path)
    except StakelightError as error:
        assert str(path) in str(error)
    else:
        assert config.data_path.is_absolute()
        assert all(flattened(config)[key] == value for key, value in values.items() if isinstance(value, bool))


def test_the_manual_lists_every_key_with_its_default():
    rows = re.findall(r"^\| `([a-z0-9_.]+)` \| `(.*?)` \|", (ROOT / "docs" / "settings.md").read_text(), re.MULTILINE)
    documented = {key: msgspec.toml.decode(f"value = {default}")["value"] for key, default in rows}
    assert documented == flattened(Config())
