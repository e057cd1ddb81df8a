"""The compiled firmware in simavr. Every time is in cycles of its 16 MHz clock: 62.5 ns each."""

import random
import subprocess
from collections import Counter
from importlib.resources import files
from itertools import pairwise

import numpy as np
import pytest

from firmware_bridge import wire
from firmware_bridge.boards import StakelightBoard
from firmware_bridge.client import LedLink
from firmware_bridge.flash import HIGHEST_MAX_MA
from tests.firmware.chip import HZ

DARK = (0, 0, 0)
WHITE = (255, 255, 255)


def random_frame(rng, count):
    return wire.unpack_pixels(rng.randbytes(3 * count))


def milliamps(colours):
    return len(colours) + sum(map(sum, colours)) * 20 / 255


@pytest.fixture
def booted(power_up, build):
    def boot(*cap):
        chip = power_up(build(*cap))
        assert chip.send(b"") == wire.encode_greeting(*cap)
        return chip

    return boot


@pytest.fixture
def connect(plug, cleanup):
    """The real client on a pty. The chip's clock stands still between requests, so no wall time can matter."""

    def open_link(chip, spoil=lambda data: data):
        written = bytearray()

        def respond(data):
            # A pty may hand over one write in pieces, and the chip would take the pause for the end of the frame.
            written.extend(data)
            if written != wire.PROBE and len(written) < 10 + 3 * int.from_bytes(written[4:6]):
                return b""
            request = bytes(written)
            written.clear()
            return chip.send(spoil(request))

        return cleanup.enter_context(LedLink(plug(respond).path, greeting_wait=60, answer_wait=60))

    return open_link


def test_it_compiles_without_warnings_and_leaves_room_for_the_stack(build, tmp_path):
    source = str(files("firmware_bridge") / "firmware.c")
    strict = ["-Wall", "-Wextra", "-Werror", "-o", tmp_path / "strict.elf"]
    subprocess.run(["avr-gcc", "-mmcu=atmega328p", "-Os", "-std=gnu11", *strict, source], check=True)
    sizes = subprocess.check_output(["avr-size", build().with_suffix(".elf")], text=True)
    _, data, bss = map(int, sizes.splitlines()[1].split()[:3])
    assert data + bss <= 2048 - 512


def test_it_darkens_the_whole_strip_then_greets_and_greets_again_when_asked(power_up, build):
    chip = power_up(build())
    assert chip.send(b"") == b"Stakelight 1 leds=300 ma=400\n"
    assert [train.colours for train in chip.trains] == [(DARK,) * 300]
    assert chip.baud == pytest.approx(115_200, rel=0.025)
    assert chip.send(bytes(906) + b"v") == b"Stakelight 1 leds=300 ma=400\n"


def test_frames_from_the_client_come_out_of_the_pin_within_the_ws2812b_timing(booted, connect):
    chip = booted(HIGHEST_MAX_MA)
    link = connect(chip)
    rng = random.Random(1)
    frames = [random_frame(rng, count) for count in (1, 60, 85, 86, 255, 256, 300)]
    for frame in frames:
        link.show(frame)
    link.show([WHITE])

    assert [train.colours for train in chip.trains[1:-1]] == frames
    assert chip.trains[-1].colours == (WHITE, *[DARK] * 299), "a shorter frame darkens the rest"
    assert (link.resends, chip.lost) == (0, 0)
    for train in chip.trains:
        assert set(train.highs) <= {5, 12}  # 312 ns and 750 ns; the data sheets agree on 250-380 and 650-950
        assert (train.highs[:-1] + train.lows).min() == 20  # 800 kHz
        assert train.lows.max() <= 64  # 4 us; the first WS2812s can latch after 5
    assert min(after.start - before.end for before, after in pairwise(chip.trains)) >= 280e-6 * HZ


def test_bytes_sent_while_the_strip_is_written_are_lost_but_never_shown(booted, connect):
    chip = booted(HIGHEST_MAX_MA)
    rng = random.Random(2)
    frames = [random_frame(rng, 60) for _ in range(10)]

    said = chip.send(b"".join(map(wire.encode_frame, frames, range(10))), until_line=False)
    assert chip.lost >= 15, "1.9 ms with interrupts off is 22 bytes, of which the UART keeps 3"
    assert [train.colours for train in chip.trains[1:]] == frames[:1]
    assert said.endswith(wire.REFUSAL)

    lost = chip.lost
    link = connect(chip)
    for frame in frames:
        link.show(frame)
    assert [train.colours for train in chip.trains[2:]] == frames
    assert (chip.lost, link.resends) == (lost, 0), "waiting for each acknowledgement loses nothing"


def test_a_thousand_frames_through_noise_are_all_shown_and_none_is_wrong(booted, connect):
    chip = booted(HIGHEST_MAX_MA)
    rng = random.Random(3)
    planned, done = [], Counter()

    def spoil(data):
        if not planned:
            return data
        damaged = bytearray(data)
        for fault in planned.pop():
            at = rng.randrange(len(damaged))
            done[fault] += 1
            if fault == "drop":
                del damaged[at]
            elif fault == "flip":
                damaged[at] ^= 1 << rng.randrange(8)
            else:
                damaged.insert(at, rng.choice([*b"SL\x01", rng.randrange(256)]))
        return bytes(damaged)

    link = connect(chip, spoil)
    frames = [random_frame(rng, 12) for _ in range(1000)]
    for frame in frames:
        # Up to three tries in a row are spoilt, each by up to three faults.
        tries = rng.choice([0, 1, 1, 1, 2, 3])
        planned[:] = [rng.choices(["drop", "flip", "insert"], k=rng.choice([1, 1, 2, 3])) for _ in range(tries)]
        link.show(frame)
        assert chip.trains[-1].colours == frame

    shown = [train.colours for train in chip.trains[1:]]
    assert list(dict.fromkeys(shown)) == frames
    assert min(done[fault] for fault in ("drop", "flip", "insert")) > 600
    assert link.resends > 1200


def test_no_flipped_bit_and_no_cut_gets_a_frame_shown(booted):
    chip = booted()
    packet = wire.encode_frame([(1, 2, 3), (40, 50, 60)], 7)
    for at in range(len(packet)):
        for bit in range(8):
            flipped = packet[:at] + bytes([packet[at] ^ 1 << bit]) + packet[at + 1 :]
            assert chip.send(flipped) == wire.REFUSAL
        assert chip.send(packet[:at] or b"?") == wire.REFUSAL
    assert len(chip.trains) == 1
    assert chip.send(packet) == wire.acknowledgement(packet)


def test_a_frame_inside_a_spoilt_frames_pixels_is_not_shown(booted):
    chip = booted()
    outer = wire.encode_frame(wire.unpack_pixels(wire.encode_frame([WHITE], 1) + b"vv"), 2)
    assert chip.send(outer[1:]) == wire.REFUSAL
    assert len(chip.trains) == 1


@pytest.mark.parametrize("cap", [400, 2000])
def test_the_cap_holds_the_current_and_keeps_the_hue(booted, cap):
    chip = booted(cap)
    rng = random.Random(4)
    frames = [(WHITE,) * 300, random_frame(rng, 300), ((255, 128, 0),) * 60]
    for frame in frames:
        chip.send(wire.encode_frame(frame, 0), quiet_ms=50)
        shown = chip.trains[-1].colours[: len(frame)]
        assert shown == wire.limit_current(frame, cap)
        assert 0.85 * cap <= milliamps(shown) <= cap
    red, green, blue = shown[0]
    assert (green / red, blue) == (pytest.approx(0.5, abs=0.02), 0)

    modest = (WHITE, WHITE, *[DARK] * 58)
    chip.send(wire.encode_frame(modest, 0))
    assert chip.trains[-1].colours == modest


def test_the_strip_goes_dark_three_seconds_after_the_last_good_frame(booted):
    chip = booted()
    packet = wire.encode_frame([(9, 9, 9)] * 30, 0)
    for _ in range(3):
        chip.send(packet)
        chip.wait(2500)
    assert all(train.colours[0] == (9, 9, 9) for train in chip.trains[1:])

    chip.wait(10_000)
    last_frame, blank = chip.trains[3:]
    assert blank.colours == (DARK,) * 30
    assert (blank.start - last_frame.end) / HZ == pytest.approx(wire.SILENCE_S, abs=0.01)
    assert chip.send(packet) == wire.acknowledgement(packet)


def test_endless_noise_does_not_keep_an_old_frame_lit(booted):
    chip = booted()
    chip.send(wire.encode_frame([WHITE], 0))
    chip.wait(2800)
    chip.send(random.Random(5).randbytes(4000))
    assert [train.colours for train in chip.trains[1:]] == [(WHITE,), (DARK,)]
    assert chip.trains[-1].start < chip.cycle - 0.1 * HZ, "it went dark while the noise lasted"


def test_the_python_board_answers_as_the_firmware_does(booted):
    chip, board = booted(), StakelightBoard()
    rng = random.Random(6)
    too_long = wire.HEADER.pack(wire.MAGIC, 0, 301) + bytes(907)
    now = 0
    for _ in range(150):
        packet = wire.encode_frame(random_frame(rng, 20), rng.randrange(256))
        cut = rng.randrange(len(packet))
        data = rng.choice([packet, b"\0" + packet, b"v", packet[:cut], packet[cut:], rng.randbytes(9), too_long])
        now += 0.05
        assert board.feed(data, now) + board.feed(b"", now + 0.03) == chip.send(data, until_line=False)
        if board.frames:
            assert np.array_equal(board.lit, chip.trains[-1].colours)
    assert board.frames == len(chip.trains) - 1 > 20
