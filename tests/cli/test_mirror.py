"""The mirror setting, from the command line and the config to what is read and shown."""

import asyncio
import json

import cv2
import numpy as np
import pytest

from stakelight.config.file import CameraConfig, Config
from stakelight.config.wiring import make_camera
from stakelight.daemon.watcher import Watcher
from stakelight.hardware.cameras.drawn import DrawnSource
from stakelight.sim.mats import HEIGHT, WIDTH
from stakelight.sim.tray import DrawnTray
from stakelight.vision.frames import decode, mirror
from stakelight.vision.types import Tray
from tests.waiting import wait_until


@pytest.fixture(scope="module")
def mirror_images():
    """A 7 of clubs dealt into the left half, as a mirroring webcam gives it."""
    tray = DrawnTray(seed=1)
    empty = tray.frame(0).copy()
    tray.deal("safe", "7C")
    dealt = [tray.frame(second) for second in range(1, 10)][-1]
    return [cv2.flip(frame, 1) for frame in [empty] * 6 + [dealt] * 40]


def test_read_gives_the_rank_once_told_of_the_mirror(cli, mirror_images, tmp_path):
    cv2.imwrite(str(tmp_path / "tray.png"), mirror_images[-1])
    [card] = json.loads(cli("read", "--json", "--mirror", tmp_path / "tray.png").out)["cards"]
    assert (card["rank"], card["suit"]) == ("7", "clubs")


@pytest.fixture(scope="module")
def clip(mirror_images, tmp_path_factory):
    path = tmp_path_factory.mktemp("clips") / "deal.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (WIDTH, HEIGHT))
    for frame in mirror_images:
        writer.write(frame)
    writer.release()
    return path


def test_watch_gives_the_half_that_the_card_really_lies_in(cli, clip):
    draw = json.loads(cli("watch", "--json", "--mirror", clip).out)
    assert (draw["rank"], draw["suit"], draw["position"]) == ("7", "clubs", "safe")


def test_watch_notices_the_mirror_and_asks_about_the_card_that_showed_it(cli, clip):
    said = cli("watch", clip).out
    assert "mirror image" in said and "not seen to land: 7 of clubs" in said and "0 draws" in said


@pytest.mark.parametrize("told", [True, False], ids=["by the config", "by itself"])
def test_the_box_reads_and_shows_the_picture_swapped_back(mirror_images, clip, told):
    camera = make_camera(Config(camera=CameraConfig(source=str(clip), mirror=told)))
    watcher = Watcher(camera, Tray(), lambda sighting: None, lambda: None)
    watcher.reader = "cards"
    watcher.start()
    try:
        view = wait_until(lambda: (view := asyncio.run(watcher.view())) and view.seen and view, "a card")
    finally:
        watcher.close()
    assert [(card.rank, card.centre[0] < 0.5) for card in view.seen] == [("7", True)]
    shown = decode(view.jpeg)
    true = cv2.resize(mirror_images[-1][:, ::-1], shown.shape[1::-1], interpolation=cv2.INTER_AREA)
    assert np.mean(cv2.absdiff(shown, true) > 60) < 0.001


def test_the_simulators_drawn_tray_is_not_mirrored(mirror_images):
    with make_camera(Config(camera=CameraConfig(mirror=True)), DrawnSource(lambda now: mirror_images[-1])) as camera:
        assert np.array_equal(wait_until(camera.wait, "a frame").frame, mirror_images[-1])


def test_a_damaged_frame_is_passed_on_for_the_reader_to_report():
    assert mirror(b"not a jpeg") == b"not a jpeg"
