"""`read`, `watch` and `mat`, on drawn cards and the shipped models."""

import json
import os
import pty
import re
import subprocess
import sys

import cv2
import numpy as np
import PIL.Image
import pytest

from generated.deals.scene import Scene
from generated.deals.stage import Recorder
from stakelight.games.cards.mat import draw_mat
from stakelight.sim.tray import DrawnTray


def lines(outcome):
    return [json.loads(line) for line in outcome.out.splitlines()]


def names(reading):
    return sorted((card["rank"], card["suit"]) for card in reading["cards"])


def decoded(jpeg):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


BOTH = [("7", "clubs"), ("Q", "hearts")]


@pytest.fixture(scope="module")
def picture():
    tray = DrawnTray(seed=1)
    tray.deal("safe", "7C")
    tray.deal("unsafe", "QH")
    return PIL.Image.fromarray([tray.frame(second) for second in range(30)][-1][..., ::-1])


@pytest.fixture
def photo(picture, tmp_path):
    picture.save(tmp_path / "cards.jpg", quality=90)
    return tmp_path / "cards.jpg"


@pytest.fixture(scope="module")
def deal():
    """A card there from the start, one draw, and a card on the line."""
    film = Recorder()
    scene = Scene(film, seed=2)
    scene.already_there("2D", "safe")
    scene.wait(1)
    scene.deal("9S", "unsafe")
    scene.wait(1.2)
    scene.deal("KH", "line")
    scene.wait(1.5)
    return film.jpegs, [truth.frame for truth in scene.due]


@pytest.fixture(scope="module")
def clip(deal, tmp_path_factory):
    """The deal at 20 frames a second, so that the clip's frame numbers differ from the tracker's."""
    path = tmp_path_factory.mktemp("clips") / "donné.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 20, (1280, 720))
    for frame in map(decoded, deal[0]):
        writer.write(frame)
        writer.write(frame)
    writer.release()
    return path


def test_read_gives_a_line_an_image_and_goes_on_after_a_bad_file(cli, photo, tmp_path):
    (tmp_path / "cut.jpg").write_bytes(photo.read_bytes()[:9000])
    given = [f"{tmp_path}/./gone.jpg", f"{tmp_path}/cut.jpg", str(photo)]
    outcome = cli("read", "--json", *given)
    gone, cut, good = lines(outcome)
    assert (outcome.code, outcome.err) == (1, "")
    assert [gone["file"], cut["file"], good["file"]] == given
    assert gone.keys() == cut.keys() == {"file", "error"}
    assert names(good) == BOTH
    assert good["ms"] > 0
    assert all(0.5 < card["confidence"] <= 1 for card in good["cards"])


def test_read_in_words(cli, photo):
    outcome = cli("read", photo, "gone\x1b[2J.jpg")
    assert "7 of clubs" in outcome.out
    assert "Q of hearts" in outcome.out
    assert outcome.err.startswith(r"gone\x1b[2J.jpg: There is no such file.")


def test_read_gives_the_same_answer_however_the_picture_was_saved(cli, picture, tmp_path):
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    phone = picture.crop((160, 0, 1120, 720)).resize((4032, 3024)).transpose(PIL.Image.Transpose.ROTATE_90)
    phone.save(tmp_path / "IMG_0001.JPG", exif=exif)
    picture.convert("RGBA").save(tmp_path / "alpha.png", compress_level=1)
    picture.convert("CMYK").save(tmp_path / "print.jpg")
    picture.convert("L").save(tmp_path / "grey.jpg")
    picture.save(tmp_path / "dame de cœur é.webp", method=0)
    cv2.imwrite(str(tmp_path / "deep.png"), np.asarray(picture)[..., ::-1].astype(np.uint16) * 257)
    files = sorted(tmp_path.iterdir())
    outcome = cli("read", "--json", *files)
    assert {line["file"]: names(line) for line in lines(outcome)} == {str(file): BOTH for file in files}
    assert outcome.code == 0


def test_annotate_never_replaces_a_file(cli, photo, tmp_path):
    original = photo.read_bytes()
    first, second = (line["annotated"] for line in lines(cli("read", "--json", "--annotate", tmp_path, photo, photo)))
    assert len({first, second, str(photo)}) == 3
    assert photo.read_bytes() == original
    change = cv2.absdiff(cv2.imread(first), decoded(original)).max(axis=2) > 80
    assert change[:, :640].sum() > 500 < change[:, 640:].sum()


def test_annotate_names_files_from_several_folders_by_folder(cli, photo, tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "001.jpg").write_bytes(photo.read_bytes())
    cli("read", "--annotate", tmp_path / "new" / "out", tmp_path / "a/001.jpg", tmp_path / "b/001.jpg")
    assert sorted(path.name for path in (tmp_path / "new" / "out").iterdir()) == ["a-001.jpg", "b-001.jpg"]


def test_annotate_into_a_file_is_refused(cli, photo):
    outcome = cli("read", "--annotate", photo, photo)
    assert (outcome.code, outcome.out) == (2, "")
    assert "Name another folder" in outcome.err


def test_the_progress_bar_stays_out_of_a_pipe(photo):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "stakelight", "read", "--json", photo, photo]
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=theirs, env=os.environ | {"TERM": "xterm"}, check=True
    )
    os.close(theirs)
    terminal = os.read(ours, 1 << 16)
    os.close(ours)
    assert b"Reading" in terminal
    assert [names(json.loads(line)) for line in done.stdout.splitlines()] == [BOTH, BOTH]


def test_watch_gives_draws_and_asks_by_the_clips_frames_and_starts_each_source_afresh(cli, clip, deal):
    outcome = cli("watch", "--json", clip, clip)
    draw, ask, *again = lines(outcome)
    assert (outcome.code, outcome.err, again) == (0, "", [draw, ask])
    assert -10 <= draw.pop("frame") - 2 * deal[1][0] <= 30
    assert draw == {"file": str(clip), "rank": "9", "suit": "spades", "position": "unsafe"}
    assert -10 <= ask.pop("frame") - 2 * deal[1][1] <= 30
    assert ask == {"file": str(clip), "ask": "on the line", "cause": None}


def test_watch_in_words_with_pictures(cli, clip, tmp_path):
    present, draw, ask, count = cli("watch", clip, "--annotate", tmp_path / "out").out.splitlines()
    assert present.endswith("already there, not counted: 2 of diamonds")
    assert draw.endswith("9 of spades, unsafe")
    assert ask.endswith("would ask about a card on the line: K of hearts")
    assert count.endswith(": 1 draw")
    assert len(list((tmp_path / "out").glob("donné-*.jpg"))) == 3


@pytest.mark.parametrize(
    ("options", "spades"), [(["--swap"], ["safe"]), (["--rotation", "180"], ["safe"]), (["--area", "0,0,0.4,1"], [])]
)
def test_watch_takes_the_trays_settings(cli, clip, options, spades):
    outcome = cli("watch", "--json", clip, *options)
    assert outcome.code == 0
    assert [line["position"] for line in lines(outcome) if line.get("suit") == "spades"] == spades


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["gone.mp4"], "no camera or file"),
        ([__file__], "not a video"),
        (["--rotation", "45"], "quarter turn"),
        *((["--area", area], "not a tray") for area in ("0,0,1", "1,0,0,1", "0,0,640,480", "nan,0,1,1", "left")),
    ],
)
def test_watch_refuses_bad_arguments_before_any_work(cli, clip, arguments, says):
    outcome = cli("watch", "--json", clip, *arguments)
    assert (outcome.code, outcome.out) == (2, "")
    assert says in outcome.err
    assert outcome.err.count("\n") == 1


@pytest.mark.parametrize(("paper", "points"), [("a4", (841.89, 595.28)), ("Letter", (792, 612))])
def test_the_mat_is_one_page_at_true_size(cli, tmp_path, monkeypatch, paper, points):
    monkeypatch.chdir(tmp_path)
    assert cli("mat", "--paper", paper).code == 0
    pdf = (tmp_path / f"stakelight-mat-{paper.lower()}.pdf").read_bytes()
    [size] = re.findall(rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", pdf)
    assert tuple(map(float, size)) == pytest.approx(points, abs=0.01)


def test_the_mat_replaces_a_file_only_when_told_to(cli, tmp_path):
    path = tmp_path / "mine.pdf"
    path.write_text("mine")
    assert cli("mat", path).code == 2
    assert path.read_text() == "mine"
    assert cli("mat", path, "--force", "--save-ink").code == 0
    assert path.read_bytes().startswith(b"%PDF")
    assert "Cannot write" in cli("mat", tmp_path / "gone" / "mat.pdf").err


def test_nothing_on_the_mat_is_a_card_and_saving_ink_saves_ink(cli, tmp_path):
    full, outlined = (draw_mat(save_ink=save).reduce(3) for save in (False, True))
    for name, sheet in (("full", full), ("outlined", outlined), ("turned", full.rotate(180))):
        sheet.save(tmp_path / f"{name}.jpg")
    assert [line["cards"] for line in lines(cli("read", "--json", *tmp_path.iterdir()))] == [[], [], []]
    assert (255 - np.asarray(outlined)).mean() < (255 - np.asarray(full)).mean() / 10
