"""The accuracy targets on real photos and clips, through the command line and the material's own scorers."""

import json
import runpy
import subprocess
import sys

import pytest

from tests.needs import need_shared


def stakelight(command, files):
    done = subprocess.run(
        [sys.executable, "-m", "stakelight", command, "--json", *files], capture_output=True, check=True
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def scored(script, folder, lines):
    labels = [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]
    return runpy.run_path(str(need_shared(script)))["score"](labels, lines)


def test_photos():
    photos = need_shared("photos")
    result = scored("score_photos.py", photos, stakelight("read", sorted(photos.glob("*/*.jpg"))))
    assert result["suit_right"] >= 99
    assert result["worst_source"] >= 90
    assert result["suit_wrong"] <= 0.3
    assert result["card_right"] >= 97
    assert result["multi_recall"] >= 95
    assert result["multi_precision"] >= 99
    assert result["phantoms"] == 0


def test_clips():
    clips = need_shared("clips")
    result = scored("score_clips.py", clips, stakelight("watch", sorted(clips.glob("*.mp4"))))
    assert result["faults"] == []
    assert result["right"] == result["draws"] > 0
    assert result["median_delay_s"] <= 0.5


def test_overlapping_cards_of_one_suit_and_quick_sweeps():
    clips = need_shared("cases/clips")
    result = scored("score_clips.py", clips, stakelight("watch", sorted(clips.glob("*.mp4"))))
    assert result["faults"] == []
    assert result["right"] == result["draws"] > 0


@pytest.mark.parametrize(("folder", "least_right"), [("dice", 98), ("cases/dice", 85)])
def test_photos_of_plain_dice_are_right_or_asked_about(folder, least_right):
    photos = need_shared(folder)
    labels = [json.loads(line) for line in (photos / "labels.jsonl").read_text().splitlines()]
    lines = stakelight("read", ["--dice", *(photos / label["file"] for label in labels if label["plain"])])
    throws = scored("score_dice.py", photos, lines)["plain"]["throws"]
    assert throws["silent"] == 0
    assert throws["right"] >= least_right


def test_throws(monkeypatch):
    films = need_shared("cases/throws")
    monkeypatch.syspath_prepend(films.parents[1])  # its scorer imports the one for dice
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    counts, _ = scored("score_throws.py", films, stakelight("watch", ["--dice", *sorted(films.glob("*.mp4"))]))
    assert (counts["silent"], counts["extra"]) == (0, 0)
    assert counts["right"] >= 12


def test_hands(monkeypatch):
    hands = need_shared("hands")
    monkeypatch.syspath_prepend(hands.parent)  # its scorer imports the one for clips
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    result = scored("score_hands.py", hands, stakelight("watch", ["--lanes", "4", *sorted(hands.glob("*.mp4"))]))
    assert result["faults"] == []
    assert result["right"] == result["hands"] > 0
