"""The client over real pyserial and a pty, against boards that misbehave as real ones do."""

import os
import threading
import time
from contextlib import suppress
from pathlib import Path

import pytest
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from firmware_bridge import client, ports, wire
from firmware_bridge.boards import StakelightBoard, WledBoard
from firmware_bridge.client import LedLink
from firmware_bridge.errors import BridgeError
from tests.waiting import wait_until

FRAME = ((0xB3, 0x7B, 0x49), (4, 5, 6))  # WLED would take these first three for commands
PATIENT = {"greeting_wait": 30, "answer_wait": 30}


def serving(board):
    return lambda data: board.feed(data, time.monotonic())


def show_when_it_answers(link):
    """Try again after an error, as the strip's thread does: a busy machine can outlast the client's short waits."""

    def shown():
        with suppress(BridgeError):
            link.show(FRAME)
            return True

    wait_until(shown, "the board to take a frame")


def usb(monkeypatch, *devices):
    listed = []
    for path, vendor, product in devices:
        listed.append(ListPortInfo(path, skip_link_detection=True))
        listed[-1].vid, listed[-1].pid = vendor, product
    monkeypatch.setattr(list_ports, "comports", lambda: listed)


@pytest.mark.parametrize(("make", "protocol"), [(StakelightBoard, "stakelight"), (WledBoard, "adalight")])
@pytest.mark.parametrize("count", [1, 86, 256, 257, 300])
def test_either_board_is_recognised_and_gets_every_pixel(plug, make, protocol, count):
    board = make()
    frame = (FRAME * 150)[:count]
    with LedLink(plug(serving(board)).path, **PATIENT) as link:
        assert link.greeting.protocol == protocol
        link.show(frame)
        wait_until(lambda: board.frames == 1)
    assert board.frame == frame
    assert not getattr(board, "commands", b"")


def test_the_board_is_found_by_usb_id_and_confirmed_by_its_greeting(plug, monkeypatch):
    heard = bytearray()
    stranger = plug(lambda data: heard.extend(data) or b"", name="ttyACM0")
    newer = plug(lambda data: b"Stakelight 2\n", name="ttyUSB0")
    ours = plug(serving(StakelightBoard()), name="ttyUSB1")
    usb(monkeypatch, (stranger.path, 0x1546, 0x01A7), (ours.path, 0x1A86, 0x7523), (newer.path, 0x1A86, 0x7523))
    with LedLink(**PATIENT) as link:
        assert link.port == ours.path
    assert heard == b"", "a GPS receiver is left alone"


def test_no_board_on_usb(monkeypatch):
    usb(monkeypatch)
    with pytest.raises(BridgeError, match="No LED board found"):
        LedLink().open()


def test_it_keeps_quiet_while_a_bootloader_waits(plug):
    heard = bytearray()
    quiet_turns = iter(range(30))

    def booting(data):
        heard.extend(data)
        return b"" if next(quiet_turns, None) is not None else b"\xfe\x00" + wire.encode_greeting()

    with LedLink(plug(booting).path, **PATIENT) as link:
        assert link.greeting.max_ma == 400
    assert heard == wire.PROBE


@pytest.mark.parametrize(("then", "name"), [(b"WLED 2412100\r\n", "WLED 2412100"), (b"", "Adalight")])
def test_a_board_that_says_ada_is_asked_whether_it_is_wled(plug, then, name):
    answers = [then, b"Ada\r\n"]
    with LedLink(plug(lambda data: answers.pop() if data else b"").path, **PATIENT) as link:
        assert link.greeting.name == name


def test_a_wled_board_left_inside_a_frame_is_brought_back(plug, cleanup):
    board = WledBoard()
    board.feed(wire.encode_adalight(FRAME * 150)[:8], 0)
    link = LedLink(plug(serving(board)).path, greeting_wait=0.6)
    cleanup.callback(link.close)
    show_when_it_answers(link)
    wait_until(lambda: board.frame == FRAME)
    assert not board.commands


def test_a_silent_board_gets_frames_only_when_adalight_is_asked_for(plug):
    board = WledBoard()
    cable = plug(lambda data: board.feed(data, 0) and b"")
    with pytest.raises(BridgeError, match=r"no greeting.*stakelight flash"):
        LedLink(cable.path, greeting_wait=0.1).open()
    with LedLink(cable.path, "adalight", greeting_wait=0.1) as link:
        link.show(FRAME)
        wait_until(lambda: board.frame == FRAME)


@pytest.mark.parametrize(
    ("greeting", "protocol", "says"),
    [
        (b"Stakelight 2 colours=rgbw\n", "auto", "format 2, and this release speaks format 1"),
        (wire.encode_greeting(), "adalight", 'Set it to "auto"'),
        (b"Ada\n", "stakelight", 'Set it to "auto"'),
    ],
)
def test_a_board_that_speaks_something_else_is_refused(plug, greeting, protocol, says):
    with pytest.raises(BridgeError, match=says):
        LedLink(plug(lambda data: greeting).path, protocol, **PATIENT).open()


@pytest.mark.parametrize("spoil", [lambda answer: b"", lambda answer: answer[1:], lambda answer: b"OK 00000000\n"])
def test_a_lost_or_garbled_acknowledgement_is_a_resend(plug, spoil):
    board = StakelightBoard()

    def respond(data):
        answer = board.feed(data, time.monotonic())
        return spoil(answer) if answer and board.frames == 1 else answer

    with LedLink(plug(respond).path, greeting_wait=30) as link:
        show_when_it_answers(link)
    assert board.frames >= 2
    assert link.resends >= 1


@pytest.mark.parametrize(("make", "says"), [(StakelightBoard, "none of 5 tries"), (WledBoard, "stopped answering")])
def test_a_hung_board_is_reported_and_used_again_when_it_wakes(plug, cleanup, monkeypatch, make, says):
    monkeypatch.setattr(client, "KEEPALIVE_S", 0.05)
    board, hung = make(), threading.Event()
    cable = plug(lambda data: b"" if hung.is_set() else board.feed(data, time.monotonic()))
    link = cleanup.enter_context(LedLink(cable.path, greeting_wait=30))
    hung.set()
    with pytest.raises(BridgeError, match=says):
        wait_until(lambda: link.show(FRAME))
    assert link.greeting is None
    hung.clear()
    show_when_it_answers(link)
    wait_until(lambda: board.frame == FRAME)


@pytest.mark.parametrize("make", [StakelightBoard, WledBoard])
def test_unplugging_is_one_kind_of_error_and_leaks_no_descriptor(plug, make):
    def descriptors():
        return len(list(Path("/dev/fd").iterdir()))

    before = descriptors()
    link = None
    for _ in range(10):
        board = make()
        cable = plug(serving(board))
        link = link or LedLink(cable.path, **PATIENT)
        link.show(FRAME)
        wait_until(lambda board=board: board.frame == FRAME)
        cable.unplug()
        with pytest.raises(BridgeError, match="Lost the LED board"):
            link.show(FRAME)
        with pytest.raises(BridgeError, match="There is no serial port"):
            link.show(FRAME)
    assert descriptors() <= before


def test_a_port_that_takes_no_more_bytes_does_not_block_for_ever(cleanup, monkeypatch):
    monkeypatch.setattr(wire, "seconds_on_wire", lambda size: 0)
    ends = os.openpty()
    for end in ends:
        cleanup.callback(os.close, end)
    link = LedLink(os.ttyname(ends[1]), "adalight", greeting_wait=0)
    with pytest.raises(BridgeError, match="Write timeout"):
        wait_until(lambda: link.show(FRAME * 150))


def test_cancelling_ends_the_wait_for_a_greeting(plug):
    cancel = threading.Event()
    cable = plug(lambda data: cancel.set() or b"")
    with pytest.raises(BridgeError, match="Stopped waiting"):
        LedLink(cable.path, cancel=cancel, greeting_wait=3600).open()
    ports.open_port(cable.path).close()  # it was released


def test_a_strip_too_long_for_the_cap_is_explained_not_left_dark(plug):
    link = LedLink(plug(serving(StakelightBoard(max_ma=200))).path, **PATIENT)
    with pytest.raises(BridgeError, match="200 mA cap"):
        link.show(FRAME * 100)


def test_a_file_is_not_a_port(tmp_path):
    (tmp_path / "notes").touch()
    with pytest.raises(BridgeError, match="as a serial port"):
        LedLink(str(tmp_path / "notes")).open()
