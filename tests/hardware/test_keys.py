"""Debounce, tap and hold, on made-up time."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stakelight.hardware.keys import Debouncer

STEP = 0.005


def gestures(levels, key=None):
    """`levels` is a string with one sample every 5 ms: # closed, _ open."""
    key = key or Debouncer(False)
    return [gesture for level in levels if (gesture := key.sample(level == "#", STEP))]


@pytest.mark.parametrize(
    ("levels", "expected"),
    [
        ("#" * 8 + "_" * 8, ["tap"]),
        ("#" * 8, []),
        ("##_____#_____", []),
        ("#" * 95 + "_" * 8, ["tap"]),
        ("#" * 105, ["hold"]),
        ("#" * 2000 + "_" * 8, ["hold"]),
        ("#" * 60 + "__" + "#" * 60 + "_" * 8, ["hold"]),
        (("#" * 6 + "_" * 6) * 5, ["tap"] * 5),
    ],
    ids=["tap", "not yet up", "spikes", "slow tap", "hold while down", "no repeat", "dirty contact", "quick taps"],
)
def test_gestures(levels, expected):
    assert gestures(levels) == expected


chatter = st.lists(st.sampled_from(["#_", "##_", "#__", "##__"]), max_size=4).map("".join)


@given(st.lists(st.tuples(chatter, st.booleans(), chatter), max_size=6))
def test_each_press_counts_once_however_the_contact_bounces(presses):
    levels = "".join(f"{before}{'#' * (120 if hold else 10)}_{after}{'_' * 10}" for before, hold, after in presses)
    assert gestures(levels) == ["hold" if hold else "tap" for _, hold, _ in presses]


def test_a_key_that_is_down_from_the_start_is_silent_until_it_has_been_released():
    assert gestures("#" * 300 + "_" * 8 + "#" * 8 + "_" * 8, Debouncer(True)) == ["tap"]


@pytest.mark.parametrize("jump", [3600.0, -3600.0])
def test_a_stall_or_a_jump_in_time_leaves_a_tap_a_tap(jump):
    key = Debouncer(False)
    assert gestures("#" * 8, key) == []
    assert key.sample(True, jump) is None
    assert gestures("_" * 8, key) == ["tap"]
