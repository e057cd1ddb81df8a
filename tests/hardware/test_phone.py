"""A phone's frames, from being handed over to what the trackers are given."""

import cv2
import numpy as np
import pytest

from stakelight.hardware.camera import Gap
from stakelight.hardware.cameras import phone
from stakelight.hardware.cameras.limits import FrameTooLarge, NoPicture
from stakelight.hardware.part import Connection
from stakelight.sim.tray import DrawnTray
from stakelight.vision.frames import colour_thumbnail


@pytest.fixture(scope="module")
def table():
    tray = DrawnTray(1)
    tray.deal("safe", "QH")
    return [tray.frame(step / 10) for step in range(30)][-1]


def jpeg(image, size=None):
    return cv2.imencode(".jpg", cv2.resize(image, size, interpolation=cv2.INTER_AREA) if size else image)[1].tobytes()


@pytest.fixture
def source():
    return phone.PhoneSource()


@pytest.fixture
def frames(source):
    frames = source.frames(Connection())
    assert next(frames) == Gap(phone.WAITING)
    return frames


@pytest.mark.parametrize(
    "sizes",
    [
        [(1280, 720), (640, 360), (1920, 1080)],
        [(1920, 1080), (1280, 720)],
        [(480, 270), (1280, 720), (854, 480)],
        [(1366, 768), (683, 384)],
    ],
)
def test_frames_of_any_size_give_thumbnails_of_one_shape(source, frames, table, sizes):
    shapes = set()
    for size in sizes:
        source.offer(jpeg(table, size))
        shapes.add(colour_thumbnail(next(frames)[1]).shape)
    assert len(shapes) == 1
    assert shapes.pop()[1] >= 160


def test_only_the_phone_may_say_that_nothing_has_changed(source, frames, table):
    source.silence = 0.2
    assert not source.repeat()
    source.offer(sent := jpeg(table))
    assert next(frames)[1] is sent
    assert source.repeat()
    assert next(frames)[1] is sent
    assert next(frames) == Gap(phone.SILENT)
    assert not source.repeat()


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (np.rot90, phone.STOPS["turned"]),
        (lambda image: image[::-1, ::-1], phone.STOPS["turned"]),
        (lambda image: np.full_like(image, (40, 80, 160)), phone.STOPS["moved"]),
        (np.zeros_like, phone.DARK),
    ],
    ids=["a quarter turn", "a half turn", "looking elsewhere", "covered"],
)
def test_a_picture_that_cannot_follow_the_last_is_a_gap(source, frames, table, change, problem):
    source.offer(jpeg(table))
    next(frames)
    source.offer(jpeg(np.ascontiguousarray(change(table))))
    assert next(frames) == Gap(problem)


def test_a_phone_that_has_been_away_makes_a_gap_even_if_that_frame_is_skipped(source, frames, table):
    source.offer(jpeg(table))
    next(frames)
    source.offer(jpeg(table), afresh=True)
    source.offer(jpeg(table))
    assert next(frames) == Gap(None)
    source.stop("hidden")
    assert isinstance(next(frames), tuple)
    assert next(frames) == Gap(phone.STOPS["hidden"])


def test_what_is_no_picture_or_too_large_is_refused_undecoded(source, table, monkeypatch):
    monkeypatch.delattr(cv2, "imdecode")
    good = jpeg(table)
    for bad in (
        b"",
        b"GIF89a",
        good[:100],
        good[:-2000],
        jpeg(table, (16, 9)),
        cv2.imencode(".png", table)[1].tobytes(),
    ):
        with pytest.raises(NoPicture):
            source.offer(bad)
    for large in (good + bytes(4_000_000), good.replace(b"\x02\xd0\x05\x00", b"\xff\x00\xff\x00", 1), good * 40):
        with pytest.raises(FrameTooLarge):
            source.offer(large)
