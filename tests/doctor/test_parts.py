"""Mock parts are wired wrongly, the doctor names a fix, and the fix works."""

import errno
import itertools
import re
import tomllib

import pytest

from stakelight.hardware.keys import PINS


def statuses(findings):
    return {finding.check: finding.status for finding in findings}


def advised(findings):
    """The config that the advice asks for."""
    changes = {}
    for finding in findings:
        if found := re.search(r"Under \[(\w+)\] in the config, set (.*?)\.( |$)", finding.advice):
            changes.setdefault(found[1], {}).update(tomllib.loads(found[2].replace(", ", "\n")))
    return changes


def assert_mended(check, parts, name, config=None):
    findings = check(parts, name, config)
    assert set(statuses(findings).values()) - {"ok"}
    mended = {name: (config or {}).get(name, {}) | advised(findings)[name]}
    assert set(statuses(check(parts, name, mended)).values()) == {"ok"}
    return mended[name]


@pytest.mark.parametrize(
    ("fitted", "configured", "needed"),
    [
        ({"driver": "sh1106"}, {}, {"driver": "sh1106"}),
        ({"driver": "ssd1309"}, {"driver": "sh1106"}, {"driver": "ssd1306"}),
        ({"upside_down": True}, {}, {"upside_down": True}),
        ({}, {"upside_down": True}, {"upside_down": False}),
        ({"driver": "sh1106", "upside_down": True}, {}, {"driver": "sh1106", "upside_down": True}),
    ],
)
def test_the_pattern_finds_the_oleds_driver_and_way_up(build, check, fitted, configured, needed):
    assert assert_mended(check, build(oled=fitted), "oled", {"oled": configured}) == needed


def test_an_oled_that_answers_and_stays_dark(build, check, monkeypatch):
    parts = build()
    monkeypatch.setattr(parts, "judge_pattern", lambda driver: "dark")
    (finding,) = check(parts, "oled")
    assert finding.status == "failed" and "reset pin" in finding.advice


def test_an_oled_that_is_unplugged_forbidden_or_at_another_address(build, check):
    parts = build(oled={"address": 0x3D})
    assert "0x3d" in check(parts, "oled")[0].summary
    parts.oled.unplug()
    assert "four wires" in check(parts, "oled")[0].advice
    parts.oled.open_error = errno.EACCES
    assert "usermod -aG i2c" in check(parts, "oled")[0].advice


def test_crossed_buttons(build, check):
    crossed = {"key1": PINS["undo"], "undo": PINS["go"], "go": PINS["1"]}
    assert assert_mended(check, build(buttons=crossed), "buttons") == crossed


def test_a_button_on_the_wrong_pin_is_named(build, check):
    (finding,) = check(build(buttons={"plus": 16}), "buttons", press_seconds=0.05)
    assert (finding.status, finding.summary) == ("failed", "Nothing came from plus (GPIO 5).")


def test_with_no_ground_wire_the_doctor_stops_asking(build, check, monkeypatch):
    parts, asked = build(), []
    monkeypatch.setattr(parts, "press", lambda buttons, button: asked.append(button))
    (finding,) = check(parts, "buttons", press_seconds=0.01)
    assert asked == ["1", "2"] and "ground" in finding.advice


def test_a_stuck_button_is_found_with_nobody_there(build, check):
    parts = build()
    parts.pins.set(PINS["3"], True)
    (finding,) = check(parts, "buttons", person=None)
    assert (finding.status, finding.summary) == ("failed", "Pressed all the time: 3 (GPIO 22).")


@pytest.mark.parametrize("bouncy", ["2", "go"])
def test_a_button_that_counts_twice(build, check, monkeypatch, bouncy):
    parts = build()
    press = parts.press
    monkeypatch.setattr(
        parts, "press", lambda buttons, name: [press(buttons, name) for _ in range(1 + (name == bouncy))]
    )
    (finding,) = check(parts, "buttons")
    assert finding.status == "warning" and f"once: {bouncy} (" in finding.summary
    assert advised([finding]) == {"buttons": {"debounce_ms": 30}}


ORDERS = ["".join(order) for order in itertools.permutations("rgb")]


@pytest.mark.parametrize(("fitted", "configured"), list(itertools.permutations(ORDERS, 2))[::3])
def test_the_colour_order_is_worked_out_from_two_answers(build, check, fitted, configured):
    parts, config = build(strip={"colour_order": fitted}), {"strip": {"colour_order": configured}}
    assert assert_mended(check, parts, "strip", config) == {"colour_order": fitted}


@pytest.mark.parametrize("protocol", ["stakelight", "adalight"])
@pytest.mark.parametrize(("length", "status"), [(24, "failed"), (60, "warning"), (144, "warning")])
def test_the_strips_length_is_counted(build, check, protocol, length, status):
    findings = check(build(strip={"length": length, "protocol": protocol}), "strip")
    assert statuses(findings) == {"strip": "ok", "strip colours": "ok", "strip length": status}
    assert advised(findings) == {"strip": {"length": length}}


@pytest.mark.parametrize(("seen", "advice"), [("dark", "DIN"), ("mixed", "RGBW"), ("red", "RGBW")])
def test_a_strip_that_shows_no_sense(build, check, monkeypatch, seen, advice):
    parts = build()
    monkeypatch.setattr(parts, "name_colour", lambda: seen)
    finding = check(parts, "strip")[-1]
    assert finding.status == "failed" and advice in finding.advice


@pytest.mark.parametrize("part", ["strip", "camera"])
def test_an_unplugged_part_fails_with_advice(build, check, part):
    parts = build()
    getattr(parts, part).unplug()
    (finding,) = check(parts, part)
    assert finding.status == "failed" and "Plug" in finding.advice


def test_the_parts_are_left_dark(build, check):
    parts = build()
    check(parts, "oled")
    check(parts, "strip")
    assert not parts.oled.lit and set(parts.strip.frame) == {(0, 0, 0)}


@pytest.mark.parametrize(
    ("built", "configured", "status"),
    [
        (True, True, "ok"),
        (False, True, "failed"),
        (False, False, "skipped"),
        (True, "auto", "ok"),
        (False, "auto", "warning"),
    ],
)
def test_the_buzzer(build, check, built, configured, status):
    [finding] = check(build(buzzer={"fitted": built}), "buzzer", {"buzzer": {"fitted": configured}})
    assert finding.status == status
