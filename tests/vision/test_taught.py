"""Taught looks: the memory on made-up vectors, and then on a drawn die with a logo."""

import random
from collections import Counter

import numpy as np
import pytest

from generated.deals import props
from generated.ornate import Design, thrown
from stakelight.vision.cards.events import Ask, Draw, Lane, LaneCard, Lanes
from stakelight.vision.dice.events import Guess, SeenDie
from stakelight.vision.dice.likeness import TaughtFaces, TopFace
from stakelight.vision.dice.nets import Pyramid
from stakelight.vision.dice.recogniser import DiceRecogniser
from stakelight.vision.dice.tracker import ThrowTracker
from stakelight.vision.lessons import MOST_LESSONS, MOST_OF_A_NAME, Lesson, with_lessons
from stakelight.vision.readers import looks_in
from stakelight.vision.taught import Nearness, Recall, Taught, look_of

SIGNS = np.eye(8)


def like(sign, seed):
    return SIGNS[sign] + np.random.default_rng(seed).normal(0, 0.01, 8)


def recall(sign, *answers, fingerprint="model"):
    lessons = [Lesson(look_of("model", like(shown, seed)), name) for seed, (shown, name) in enumerate(answers)]
    return Taught(lessons, fingerprint, Nearness(0.9, 0.03, 0.5)).recall(like(sign, 99))


def test_one_answer_names_that_look_and_no_other():
    assert recall(1, (1, "one"), (2, "two")) == Recall("one", trusted=True, confirmed=False)
    assert recall(3, (1, "one"), (2, "two")) is None


def test_looks_of_another_model_and_damaged_ones_are_passed_over():
    assert recall(1, (1, "one"), fingerprint="newer") is None
    damaged = [Lesson(look, "one") for look in ("", "model", "model:", "model:a", "model:AAAA", "model:é")]
    assert Taught(damaged, "model", Nearness(0.9, 0.03, 0.5)).recall(SIGNS[0]) is None


def test_a_slip_is_not_trusted_once_another_answer_speaks_against_it_and_two_answers_mend_it():
    assert not recall(1, (1, "two"), (2, "two")).trusted
    assert not recall(1, (1, "two"), (1, "one")).trusted
    assert recall(1, (1, "two"), (1, "one"), (1, "one")) == Recall("one", trusted=True, confirmed=True)
    assert recall(3, (1, "two"), (2, "two"), (3, "three")).trusted


def test_lessons_are_bounded_and_a_correction_replaces_the_answer():
    assert with_lessons((Lesson("a", "6"),), [Lesson("a", "9"), Lesson("", "3")]) == (Lesson("a", "9"),)
    same = with_lessons((), (Lesson(str(at), "6") for at in range(20)))
    assert [lesson.look for lesson in same] == [str(at) for at in range(20 - MOST_OF_A_NAME, 20)]
    assert len(with_lessons((), (Lesson(str(at), str(at)) for at in range(300)))) == MOST_LESSONS


def test_each_kind_of_sighting_gives_its_looks_by_track():
    read, unread = Draw("5", "clubs", "safe", 3, "a"), Ask("unreadable", "safe", look="b", track=4)
    assert looks_in(read) == looks_in(Ask("on the line", None, (read,))) == {3: Lesson("a", "5")}
    assert (
        looks_in(unread)
        == looks_in(Lanes((Lane((LaneCard(None, "clubs", track=4, look="b"),)),)))
        == {4: Lesson("b", "")}
    )


@pytest.fixture(scope="module")
def recogniser():
    return DiceRecogniser()


def test_a_logo_is_asked_about_once_and_then_read_at_any_place_and_turn(recogniser):
    tracker, chance, empty = ThrowTracker(recogniser), random.Random(1), props.table("felt", (1280, 720))
    clock = iter(np.arange(0, 99, 0.1))

    def throw(picture):
        frames = [empty] * 6 + [picture] * 6
        (reported,) = [throw for frame in frames for throw in tracker.feed(frame, next(clock))]
        return reported.dice

    first, later = (thrown(Design("logo", 6, 10), faces, chance)[0] for faces in ([6], [6] * 5))
    (logo,) = throw(first)
    untaught = [die.face for die in throw(later)]
    assert untaught.count(None) >= 3
    tracker.teach([Lesson(logo.look, "d6:6")])
    assert Counter(die.face for die in throw(later)) in ({6: 5}, {6: 4, None: 1})
    tracker.teach([])
    assert [die.face for die in throw(later)] == untaught


def test_a_lesson_never_overrules_a_sure_reading_and_a_cocked_die_teaches_nothing(recogniser):
    image, _ = thrown(Design("logo", 6, 10), [3], random.Random(1))
    (reading,) = recogniser.look(Pyramid(image))
    sure, top = reading.seen(1280 + 720j), TopFace(image, reading)
    look = TaughtFaces([], "model").name(sure, top).look
    taught = TaughtFaces([Lesson(look, "d6:5"), Lesson(look, "K")], "model")
    asked = taught.name(sure, top)
    assert (sure.face, asked.face, [guess.face for guess in asked.guesses[:2]]) == (3, None, [5, 3])
    cocked = SeenDie(6, None, guesses=(Guess(6, 3, 0.9),), doubt="cocked")
    assert taught.name(cocked, top) == cocked
