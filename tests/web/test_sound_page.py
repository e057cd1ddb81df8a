"""The simulator's page plays what the buzzer's pin made."""

from gpiozero.tones import Tone
from playwright.sync_api import expect

from stakelight.daemon.outputs import REFUSAL
from tests.waiting import wait_until

LISTEN = """{
  window.played = [];
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { played.push(this.frequency.value); start.call(this, at); };
}"""


def test_a_cue_is_played_once_and_an_old_one_never(box, visit):
    wait_until(lambda: box.box.drivers.buzzer.working)
    box.hold("undo")
    wait_until(lambda: len(box.mocks.pins.notes) == len(REFUSAL))
    page = visit(box, width=1280, height=900, script=LISTEN)
    expect(page.locator("#strip i")).to_have_count(box.config.strip.length)
    page.keyboard.press("Shift")
    box.hold("undo")
    wait_until(lambda: len(page.evaluate("played")) >= len(REFUSAL))
    assert page.evaluate("played") == [round(Tone(note).frequency) for note, _ in REFUSAL]
