"""The strip driver and the real client, against a board behind a pty."""

import sys

import pytest

from firmware_bridge import ports
from stakelight.hardware.mock.strip import MockStrip
from stakelight.hardware.part import PartError
from stakelight.hardware.strip import Strip
from tests.hardware.fakes import QUICK
from tests.waiting import wait_until

FRAME = ((10, 20, 30), (0x7B, 0x49, 0xB0), (0, 0, 255))  # the second would be commands to WLED outside a frame
OTHER = ((1, 2, 3),) * 3
each_board = pytest.mark.parametrize("protocol", ["stakelight", "adalight"])


@pytest.fixture
def start(running):
    def build(protocol="stakelight", board=None, **options):
        board = board or running(MockStrip(protocol))
        return board, running(Strip(board.port, length=3, timing=QUICK, **options))

    return build


def shows(board, frame):
    return wait_until(lambda: board.frame == frame, "the frame")


@each_board
def test_a_frame_arrives_is_repeated_and_is_blanked_on_closing(start, protocol):
    board, strip = start(protocol)
    strip.show(FRAME)
    shows(board, FRAME)
    wait_until(lambda: strip.working)
    assert strip.board.protocol == protocol
    frames = board.board.frames
    wait_until(lambda: board.board.frames > frames + 2, "the same frame again")
    strip.close()
    strip.close()
    assert shows(board, ((0, 0, 0),) * 3)
    assert not getattr(board.board, "commands", None)


def test_colour_order(start):
    board, strip = start(colour_order="GBR")
    strip.show([(1, 2, 3)])
    assert shows(board, ((2, 3, 1),))


@each_board
def test_missing_at_boot_then_unplugged_in_play(start, running, protocol):
    board = running(MockStrip(protocol))
    board.unplug()
    _, strip = start(board=board)
    for frame in (FRAME, OTHER):
        assert "LED board" in wait_until(lambda: strip.problem)
        strip.show(frame)
        board.plug_in()
        assert shows(board, frame)
        wait_until(lambda: strip.working)
        board.unplug()


@each_board
def test_a_hung_board_is_noticed_and_used_again(start, protocol):
    board, strip = start(protocol)
    assert strip.wait_until_tried(30)
    board.hang()
    wait_until(lambda: strip.problem)
    strip.show(FRAME)
    board.plug_in()
    assert shows(board, FRAME)


def test_a_board_that_is_still_booting_is_waited_for(start, running):
    problems = []
    board, strip = start(board=running(MockStrip(boot_seconds=0.3)), on_change=lambda: problems.append(strip.problem))
    strip.show(FRAME)
    assert shows(board, FRAME)
    assert not any(problems)


def test_a_board_that_comes_back_under_another_name_is_found(running, monkeypatch):
    first, second = running(MockStrip()), running(MockStrip())
    plugged = [first.port]
    monkeypatch.setattr(ports, "find_ports", lambda: plugged)
    strip = running(Strip("auto", timing=QUICK))
    strip.show(FRAME)
    shows(first, FRAME)
    first.unplug()
    plugged[:] = [second.port]
    assert shows(second, FRAME)
    assert strip.port == second.port


def test_a_port_in_use_is_named(start):
    board, strip = start()
    assert strip.wait_until_tried(30)
    _, second = start(board=board)
    assert "Another program" in wait_until(lambda: second.problem)


def test_without_ptys_the_mock_is_reached_through_a_socket(start, running, monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        board = running(MockStrip())
    _, strip = start(board=board)
    strip.show(FRAME)
    assert board.port.startswith("socket://127.0.0.1:")
    assert shows(board, FRAME)


def test_bad_arguments():
    with pytest.raises(PartError, match="colour order"):
        Strip(colour_order="rgw")
    with pytest.raises(PartError, match="1 to 300"):
        Strip(length=301)
    with pytest.raises(ValueError, match="1 to 300"):
        Strip().show([])
