"""What a table hears, taken from the buzzer's pin."""

import threading

import pytest
from gpiozero.tones import Tone

from stakelight.base.tomlfile import FileError
from stakelight.config.file import Config, load_config
from stakelight.config.wiring import make_buzzer
from stakelight.daemon import outputs
from stakelight.games import commands as c
from stakelight.hardware import buzzer
from stakelight.vision.cards.events import Ask, Draw
from tests.waiting import wait_until

SPADE = Draw("7", "spades", "unsafe")


def heard(box):
    return [note.hertz for note in box.mocks.pins.notes]


def pitches(*tunes):
    return [round(Tone(note).frequency) for tune in tunes for note, _ in tune]


def hear(box, *tunes):
    wait_until(lambda: len(heard(box)) >= len(pitches(*tunes)))
    assert heard(box) == pitches(*tunes)


@pytest.fixture
def box(box):
    wait_until(lambda: box.box.drivers.buzzer.working)
    return box


def test_a_card_a_question_and_a_refusal_each_have_a_cue_and_a_chip_has_none(box):
    box.hold("undo")
    hear(box, outputs.REFUSAL)
    box.tap("plus")
    box.sight(SPADE)
    hear(box, outputs.REFUSAL, outputs.COUNTED)
    box.sight(Ask("unreadable", zone="safe"))
    hear(box, outputs.REFUSAL, outputs.COUNTED, outputs.QUESTION)


def test_a_roll_from_a_phone_sounds_too_and_the_simulator_is_told(box):
    box.execute(c.SwitchGame("dice"), c.Roll(0, dice=(8, 6)))
    hear(box, outputs.COUNTED)
    assert [hertz for _, hertz, _ in box.get("/api/sim/parts")["notes"]] == pitches(outputs.COUNTED)


def test_a_scene_won_has_its_fanfare(box):
    box.execute(c.StartGame(8), c.SetCount("stakes", 1), c.PlaceBet(0), c.Settle())
    box.sight(Draw("9", "hearts", "unsafe"))
    wait_until(lambda: heard(box)[-len(outputs.VICTORY) :] == pitches(outputs.VICTORY))


def test_every_cue_is_short_playable_and_unlike_the_others():
    tunes = {tuple(tune) for tune in outputs.CUES.values()}
    assert all(sum(seconds for _, seconds in tune) < 1 for tune in tunes)
    assert all(440 <= hertz <= 7040 for hertz in pitches(*tunes))
    shapes = {(len(tune), pitches(tune)[-1] > pitches(tune)[0]) for tune in tunes}
    assert len(shapes) == len(tunes)


def test_the_menu_mutes_it_until_further_notice(box):
    def switch():
        box.hold("go")
        box.tap("go", "go", 1, 3, "go")

    switch()
    box.restart()
    wait_until(lambda: box.box.drivers.buzzer.working)
    box.sight(SPADE)
    assert box.state.settings.muted
    switch()
    box.sight(Ask("unreadable", zone="safe"))
    hear(box, outputs.QUESTION)


def test_a_buzzer_that_is_stuck_delays_no_press(box, monkeypatch):
    stuck, free = threading.Event(), threading.Event()
    monkeypatch.setattr(buzzer, "_sound", lambda *_: (stuck.set(), free.wait()))
    try:
        box.hold("undo")
        assert stuck.wait(60)
        box.hold("undo")
        box.tap("plus")
        assert box.state.stakes == 1
    finally:
        free.set()


def test_the_buzzer_needs_no_config_and_gives_way_to_a_button_on_its_pin(tmp_path):
    assert make_buzzer(Config()).pin == 12
    file = tmp_path / "config.toml"
    file.write_text("[buttons]\ngo = 12\n")
    assert make_buzzer(load_config(file)) is None
    file.write_text("[buzzer]\nfitted = false\n")
    assert make_buzzer(load_config(file)) is None
    file.write_text("[buttons]\ngo = 12\n[buzzer]\nfitted = true\n")
    with pytest.raises(FileError, match=r"buzzer\.pin: pin 12 is taken by buttons\.go"):
        load_config(file)
