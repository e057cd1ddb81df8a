"""The Pi's camera, through a fake rpicam-vid that runs as a real child."""

import contextlib
import os
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stakelight.hardware.camera import Camera
from stakelight.hardware.cameras import mjpeg, rpicam
from stakelight.hardware.cameras.choose import choose_source
from stakelight.hardware.cameras.mjpeg import JpegSplitter
from stakelight.hardware.cameras.rpicam import NoRibbonCamera, RpicamSource, choose_mode
from stakelight.hardware.part import Connection, PartError, Timing
from tests.hardware.fakes import QUICK, jpeg
from tests.hardware.mock_rpicam import MockRpicam
from tests.waiting import wait_until


@pytest.fixture
def start(tmp_path, running):
    def build(sensor="imx708", fault=None, timing=QUICK, **options):
        module = MockRpicam(tmp_path, jpeg(1), sensor)
        if fault:
            getattr(module, fault)()
        return module, running(Camera(choose_source("pi", rpicam=module.program, **options), timing=timing))

    return build


def children():
    return [pid for path in Path(f"/proc/{os.getpid()}/task").glob("*/children") for pid in path.read_text().split()]


def test_whole_frames_keep_coming_past_a_full_log_pipe(start):
    module, camera = start()
    wait_until(lambda: camera.latest and camera.latest.number > 5)
    assert camera.latest.frame == jpeg(1)
    module.show(jpeg(2))
    wait_until(lambda: camera.latest.frame == jpeg(2))
    assert camera.latest.connection == 1


@pytest.mark.parametrize(
    ("sensor", "options", "view", "rest"),
    [
        ("imx708", {}, "720 --mode 2304:1296:10:P", "manual --lens-position 3.33"),
        ("imx708_wide", {"lens_position": 11.25}, "720 --mode 2304:1296:10:P", "manual --lens-position 11.25"),
        ("imx708_noir", {"distance_cm": 20}, "720 --mode 2304:1296:10:P", "manual --lens-position 5.00"),
        ("imx708_wide_noir", {"distance_cm": 20}, "720 --mode 2304:1296:10:P", "auto --autofocus-range full"),
        (
            "imx219",
            {"mains_hz": 50},
            "960 --mode 1640:1232:10:P",
            "manual --lens-position 3.33 --flicker-period 10000us",
        ),
        (
            "imx477",
            {"distance_cm": 0, "mains_hz": 60},
            "960 --mode 2028:1520",
            "auto --autofocus-range full --flicker-period 8333us",
        ),
    ],
)
def test_the_command_gives_the_full_view_and_a_fixed_focus(start, sensor, options, view, rest):
    module, camera = start(sensor, **options)
    assert camera.wait(timeout=30)
    assert " ".join(module.calls[-1]) == (
        f"-t 0 -n --codec mjpeg -q 85 --width 1280 --height {view} --framerate 10 --flush --autofocus-mode {rest} -o -"
    )


def test_full_size_frames_are_the_sensor_modes_own_and_the_change_is_no_fault(start):
    module, camera = start()
    problems = []
    for wanted, size in ((True, "--width 2304 --height 1296"), (False, "--width 1280 --height 720")):
        before = wait_until(lambda: camera.latest).connection
        camera.set_full_size(wanted)
        wait_until(lambda before=before: problems.append(camera.problem) or camera.latest.connection > before)
        assert f"{size} --mode 2304:1296:10:P" in " ".join(module.calls[-1])
    assert not any(problems)


def test_the_first_of_two_cameras_is_used_even_when_no_crops_are_listed():
    listing = """Available cameras
-----------------
0 : imx290 [1920x1080 12-bit RGGB] (/base/imx290@1a)
    Modes: 'SRGGB10_CSI2P' : 1280x720 [60.00 fps]
                             1920x1080 [30.00 fps]
1 : imx708 [4608x2592 10-bit RGGB] (/base/imx708@1a)
    Modes: 'SRGGB10_CSI2P' : 2304x1296 [56.03 fps - (0, 0)/4608x2592 crop]
"""
    assert choose_mode(listing) == ("imx290", "1920:1080", (1280, 720))


@pytest.mark.parametrize(
    ("fault", "advice"), [("unplug", "reseat the ribbon"), ("occupy", "Another program"), ("forbid", "-aG video")]
)
def test_a_fault_at_boot_says_what_to_do_and_passes(start, fault, advice):
    module, camera = start(fault=fault)
    assert advice in wait_until(lambda: camera.problem)
    module.plug_in()
    assert camera.wait(timeout=30).frame == jpeg(1)


def test_a_child_that_goes_silent_is_killed_and_replaced(start):
    others = children()
    module, camera = start(timing=Timing(retry=0.01, patience=1.5))
    before = camera.wait(timeout=60)
    module.hang()
    assert "no frames" in wait_until(lambda: camera.problem)
    module.plug_in()
    assert camera.wait(before, 60).connection != before.connection
    camera.close()
    assert wait_until(lambda: set(children()) <= set(others))


def test_no_rpicam_names_the_package(running, tmp_path):
    camera = running(Camera(choose_source("pi", rpicam=[str(tmp_path / "rpicam-vid")])))
    assert "rpicam-apps-lite" in wait_until(lambda: camera.problem)


# A comment segment holding a whole JPEG is as awkward as an EXIF thumbnail.
FRAMES = [jpeg(1), jpeg(2, progressive=True), jpeg(3, comment=jpeg(4)), jpeg(5, restart_marker_blocks=1)]


@given(st.lists(st.tuples(st.sampled_from([b"", b"log line\n", b"\xff\xd9\xff"]), st.sampled_from(FRAMES))), st.data())
def test_frames_are_cut_out_wherever_the_reads_fall(pieces, data):
    stream = b"".join(junk + frame for junk, frame in pieces)
    cuts = sorted(data.draw(st.lists(st.integers(0, len(stream)), max_size=20)))
    splitter = JpegSplitter()
    found = [frame for a, b in zip([0, *cuts], [*cuts, None], strict=True) for frame in splitter.feed(stream[a:b])]
    assert found == [frame for _, frame in pieces]


def test_frames_fed_a_byte_at_a_time():
    splitter = JpegSplitter()
    assert [frame for byte in b"".join(FRAMES) for frame in splitter.feed(bytes([byte]))] == FRAMES


def test_a_frame_cut_short_is_dropped():
    assert JpegSplitter().feed(FRAMES[0][:-500] + FRAMES[1]) == [FRAMES[1]]


def test_a_frame_that_never_ends_is_dropped(monkeypatch):
    monkeypatch.setattr(mjpeg, "MAX_FRAME_BYTES", 50_000)
    splitter = JpegSplitter()
    assert splitter.feed(FRAMES[0][:-2] + bytes(60_000)) == []
    assert splitter.feed(b"\xff\xd9" + FRAMES[1]) == [FRAMES[1]]


LEGACY = "ERROR: the system appears to be configured for the legacy camera stack"
NO_BUFFERS = """[0:01:02.345678901] [812] \x1b[1;31mERROR \x1b[1;37mV4L2 \x1b[0mUnable to request 6 buffers
ERROR: *** failed to allocate capture buffers for stream ***
[0:01:02.4] [812] INFO Camera stopped"""


@pytest.mark.parametrize(
    ("complaint", "listing_too", "quoted"),
    [
        (LEGACY, True, "(the system appears to be configured for the legacy camera stack)"),
        (NO_BUFFERS, False, "(failed to allocate capture buffers for stream)"),
        (NO_BUFFERS.partition("\n")[0], False, "(ERROR V4L2 Unable to request 6 buffers)"),
        ("rpicam-vid: error while loading shared libraries: libcamera.so.0.3", True, "libcamera.so.0.3)"),
        ("", False, "(exit status "),
    ],
)
def test_a_failure_that_is_not_the_ribbons_is_quoted(tmp_path, complaint, listing_too, quoted):
    module = MockRpicam(tmp_path, jpeg(1))
    module.fail(complaint, listing_too)
    with pytest.raises(PartError) as failure:
        next(RpicamSource(program=module.program).frames(Connection()))
    assert quoted in str(failure.value) and "ribbon" not in str(failure.value)


def test_a_missing_camera_is_looked_for_less_and_less_often_but_still_found(tmp_path, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: now)
    monkeypatch.setattr(rpicam, "time", clock)
    module = MockRpicam(tmp_path, jpeg(1))
    module.unplug()
    source = RpicamSource(program=module.program)
    for now in range(3600):  # noqa: B007 - the clock reads it
        with pytest.raises(NoRibbonCamera, match="finds no camera"):
            next(source.frames(Connection()))
    assert 10 < len(module.calls) < 30

    module.plug_in()
    now += rpicam.LONGEST_WAIT_FOR_A_RIBBON_SECONDS
    with contextlib.closing(source.frames(Connection())) as frames:
        assert next(frames)[1] == jpeg(1)
