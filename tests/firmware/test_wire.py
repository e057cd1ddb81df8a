import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_bridge import wire
from firmware_bridge.boards import StakelightBoard, WledBoard
from tests.needs import ROOT

frames = st.integers(1, 300).flatmap(lambda n: st.binary(min_size=3 * n, max_size=3 * n)).map(wire.unpack_pixels)


def test_the_specifications_examples_are_what_is_sent():
    page = (ROOT / "docs/led-link.md").read_text()
    ours, adalight = map(bytes.fromhex, re.findall(r"^host +((?:[0-9a-f]{2} *)+)$", page, re.MULTILINE))
    frame = [(255, 0, 0), (0, 0, 16)]
    assert ours == wire.encode_frame(frame, 1)
    assert adalight == wire.encode_adalight(frame)
    assert wire.acknowledgement(ours).decode() in page
    assert wire.encode_greeting().decode() in page


@given(frames, st.integers(0, 1000), st.integers(0, 910))
def test_a_frame_survives_arriving_in_two_pieces(frame, sequence, cut):
    for board, packet in (
        (StakelightBoard(), wire.encode_frame(frame, sequence)),
        (WledBoard(), wire.encode_adalight(frame)),
    ):
        board.feed(packet[:cut], 0)
        board.feed(packet[cut:], 0)
        assert (board.frames, board.frame) == (1, frame)


@given(frames, st.integers(301, 20_000))
def test_a_capped_frame_draws_no_more_than_the_cap(frame, cap):
    assert len(frame) + sum(map(sum, wire.limit_current(frame, cap))) * 20 / 255 <= cap


@given(st.binary(max_size=40).filter(lambda noise: b"Ada" not in noise and b"WLED" not in noise))
def test_a_greeting_counts_only_once_it_is_whole_whatever_came_before(noise):
    greeting = wire.encode_greeting(1500)
    assert wire.find_greeting(noise + greeting[:-1]) is None
    assert wire.find_greeting(noise + greeting).max_ma == 1500


@pytest.mark.parametrize("frame", [[], [(0, 0, 0)] * 301, [(256, 0, 0)], [(1, 2)], [(1, 2, 3, 4)]])
def test_a_frame_that_cannot_be_sent_is_refused(frame):
    with pytest.raises(ValueError):
        wire.encode_frame(frame, 0)
    with pytest.raises(ValueError):
        wire.encode_adalight(frame)
