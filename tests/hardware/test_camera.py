"""The camera driver, on drawn frames and on clips."""

import threading
import time

import pytest

from stakelight.hardware.camera import Camera
from stakelight.hardware.cameras.choose import choose_source
from stakelight.hardware.cameras.clip import clip_info, sample_clip
from stakelight.hardware.cameras.drawn import DrawnSource
from stakelight.hardware.part import Connection, PartError
from tests.hardware.fakes import IMPATIENT, QUICK, write_clip
from tests.waiting import wait_until


def test_a_slow_reader_gets_the_newest_frame_and_no_backlog(running):
    camera = running(Camera(DrawnSource(lambda now: b"frame", rate=200)))
    first = camera.wait(timeout=30)
    wait_until(lambda: camera.latest.number > first.number + 5)
    second = camera.wait(first, 30)
    assert second.number > first.number + 5 and second.time > first.time
    assert second.connection == first.connection


@pytest.mark.parametrize("fault", ["unplug", "hang"])
def test_a_fault_is_reported_and_the_return_is_a_new_connection(running, fault):
    source = DrawnSource(lambda now: b"frame", rate=100)
    camera = running(Camera(source, timing=IMPATIENT))
    before = camera.wait(timeout=30)
    getattr(source, fault)()
    wait_until(lambda: camera.problem)
    assert camera.latest is None and camera.wait(timeout=0) is None
    source.plug_in()
    assert camera.wait(before, 30).connection != before.connection
    assert wait_until(lambda: camera.working)


def test_a_source_that_raises_is_tried_again(running):
    answers = iter([ZeroDivisionError()])

    def draw(now):
        if error := next(answers, None):
            raise error
        return b"frame"

    assert running(Camera(DrawnSource(draw), timing=QUICK)).wait(timeout=30).connection == 2


def test_closing_frees_a_waiting_reader():
    camera, answers = Camera(DrawnSource(lambda now: b"frame")), []
    reader = threading.Thread(target=lambda: answers.append(camera.wait(timeout=600)), daemon=True)
    reader.start()
    camera.close()
    reader.join(30)
    assert answers == [None]


@pytest.mark.parametrize(
    ("rate", "numbers"),
    [
        (30, [0, 3, 6, 9, 12]),
        (29.97, [0, 3, 6, 9, 12]),
        (25, [0, 3, 5, 8, 10, 13]),
        (60, [0, 6, 12]),
        (10, list(range(15))),
        (4, list(range(15))),
    ],
)
def test_a_clip_is_sampled_ten_times_a_second_of_its_own_time(tmp_path, rate, numbers):
    clip = write_clip(tmp_path / "clip.avi", 15, rate)
    samples = list(sample_clip(clip))
    assert [number for number, _, _ in samples] == numbers
    assert [seconds for _, seconds, _ in samples] == pytest.approx([number / rate for number in numbers], abs=0.002)
    assert [frame.mean() for _, _, frame in samples] == pytest.approx([2 * number for number in numbers], abs=1.5)
    assert clip_info(clip).frames == 15


def test_a_clip_plays_no_faster_than_real_time(tmp_path):
    source = choose_source(str(write_clip(tmp_path / "clip.avi", 12, 30)))
    start = time.monotonic()
    played = [(seconds, time.monotonic() - start) for seconds, _ in source.frames(Connection())]
    assert len(played) == 4
    assert all(elapsed >= seconds for seconds, elapsed in played)


def test_a_clip_plays_once_and_its_end_is_no_fault(tmp_path, running):
    changes = []
    source = choose_source(str(write_clip(tmp_path / "Soirée 1: début.avi", 9, 30)))
    camera = Camera(source, timing=QUICK, on_change=lambda: changes.append((camera.problem, camera.finished)))
    running(camera)
    wait_until(lambda: len(changes) == 2)
    assert changes == [(None, False), (None, True)]
    assert camera.wait(camera.latest, 0.2) is None
    assert camera.working and (camera.latest.number, camera.latest.connection) == (3, 1)


@pytest.mark.parametrize("content", [b"", b"not a video\n" * 100, b"\0\0\0\x20ftypisom" + bytes(500)])
def test_a_damaged_clip_gets_one_message(tmp_path, capfd, content):
    (tmp_path / "clip.mp4").write_bytes(content)
    with pytest.raises(PartError, match=r"clip\.mp4 is damaged"):
        choose_source(str(tmp_path / "clip.mp4"))
    assert capfd.readouterr().err == ""


def test_a_clip_cut_short_gives_what_it_has(tmp_path):
    clip = write_clip(tmp_path / "clip.avi", 100, 10)
    clip.write_bytes(clip.read_bytes()[: clip.stat().st_size * 2 // 3])
    assert 0 < len(list(sample_clip(clip))) < 100


@pytest.mark.parametrize("setting", ["missing.mp4", "", "-1", "x" * 5000, "a\0b", "."])
def test_a_setting_that_names_nothing_is_refused(setting):
    with pytest.raises(PartError, match=r"There is no (camera|video file)"):
        choose_source(setting)
