"""One short filmed scenario for each promise of hands-free reading, through the shipped models.

Most are filmed as pixels, which takes half the time. Those that turn or crop the picture go through JPEG frames.
"""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from generated.deals.camera import Optics
from generated.deals.dealer import WORST_DELAY_S
from generated.deals.scene import Scene
from generated.deals.stage import WHOLE_MAT, Setup
from stakelight.sim.art.faces import Style
from stakelight.vision.cards.events import Ask, Draw, Present
from stakelight.vision.cards.recogniser import Recogniser
from stakelight.vision.cards.tracking.tracker import CardTracker

mat = partial(replace, WHOLE_MAT)
PAUSE = 1.0
PIXELS = Setup(optics=Optics(jpeg=False))
AMBIGUOUS = Style(letters="AVDR")  # V is a jack in French and a queen in Dutch, so it gives no rank


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser()


@pytest.fixture
def start(recogniser):
    """Starts the camera on a tray that holds the `lying` cards."""

    def start(*lying, **look):
        look = replace(PIXELS, **look)
        scene = Scene(CardTracker(recogniser, tray=look.tray), look, seed=1)
        for card, place in lying:
            scene.already_there(card, place)
        scene.wait(0.8)
        return scene

    return start


def deal(scene, *cards):
    for card, half in cards:
        scene.deal(card, half)
        scene.wait(PAUSE)


def check(scene, draws):
    """Everything due was reported, in time, and nothing else was."""
    scene.wait(1.5)
    score = scene.score()
    assert score.faults == []
    assert score.right == draws
    assert all(delay <= WORST_DELAY_S for delay in score.delays)


def only_ask(scene):
    [ask] = [sighting for sighting in scene.sightings if isinstance(sighting, Ask)]
    return ask


# A card counts once, when it is new and at rest.


def test_a_card_counts_once_and_not_before_it_is_down(start):
    scene = start()
    scene.deal("QH", "unsafe")
    scene.wait(5)
    assert scene.sightings == [Draw("Q", "hearts", "unsafe")]
    check(scene, draws=1)


def test_each_card_counts_on_an_untidy_pile(start):
    scene = start(surface="pale wood")
    deal(scene, *((card, "safe") for card in ("7C", "8C", "KD", "3S", "AH")))
    check(scene, draws=5)


def test_each_card_counts_on_a_squared_up_pile_of_one_suit(start, monkeypatch):
    scene = start()
    spot = scene._spot("safe")
    monkeypatch.setattr(scene, "_spot", lambda _: spot.moved(len(scene.piles["safe"]), 0))
    deal(scene, *((card, "safe") for card in ("6H", "7H", "8H", "9H")))
    check(scene, draws=4)


def test_a_card_counts_while_a_hand_moves_elsewhere(start):
    scene = start(("4D", "unsafe"))
    with scene.fidgeting("unsafe"):
        scene.deal("9S", "safe")
        scene.wait(2)
    check(scene, draws=1)


def test_a_card_counts_once_when_the_fingers_stay_on_it(start):
    scene = start()
    scene.deal("6H", "safe", linger=2)
    scene.wait(2)
    assert scene.sightings == [Draw("6", "hearts", "safe")]


def test_a_joker_counts(start):
    scene = start()
    deal(scene, ("JOKER", "safe"))
    check(scene, draws=1)


# These never count.


def test_a_card_there_at_start_is_only_present(start):
    scene = start(("5C", "unsafe"))
    scene.pass_hand()
    check(scene, draws=0)
    assert scene.sightings == [Present((Draw("5", "clubs", "unsafe"),))]


def test_cards_there_after_a_reconnect_do_not_count_but_the_next_does(start):
    scene = start()
    deal(scene, ("2H", "safe"))
    scene.reconnect(unseen=[("JS", "unsafe")])
    scene.wait(PAUSE)
    assert isinstance(scene.sightings[-1], Present)
    assert Draw("J", "spades", "unsafe") in scene.sightings[-1].cards
    deal(scene, ("10D", "unsafe"))
    check(scene, draws=2)


DISTURBANCES = {
    "a hand passing": lambda scene: scene.pass_hand(),
    "a hand resting on a pile": lambda scene: scene.rest_hand("safe", 2.5),
    "a hand hiding a pile for long": lambda scene: scene.rest_hand("safe", 6),
    "a hand resting on the bare tray": lambda scene: scene.rest_hand("unsafe", 2.5),
    "a lamp switched off and on": lambda scene: (scene.change_light(0.3), scene.wait(PAUSE), scene.change_light(0.9)),
    "darkness": lambda scene: (scene.change_light(0.02), scene.wait(2), scene.change_light(0.9)),
    "light fading": lambda scene: scene.change_light(0.45, seconds=2),
    "a nudge of the pile": lambda scene: scene.nudge("safe"),
    "a nudge of the camera": lambda scene: scene.bump(),
    "an old card uncovered": lambda scene: scene.lift("safe"),
    "a card slid to the other half": lambda scene: scene.slide("safe", "unsafe"),
    "the pile swept up": lambda scene: scene.sweep(),
    "a die": lambda scene: scene.put("die", "unsafe"),
    "a chip on the pile": lambda scene: scene.put("chip", "safe"),
}


@pytest.mark.parametrize("disturbance", DISTURBANCES)
def test_a_disturbance_is_no_draw_and_the_next_card_still_counts(start, disturbance):
    scene = start()
    deal(scene, ("8D", "safe"), ("KC", "safe"))
    DISTURBANCES[disturbance](scene)
    scene.wait(1.5)
    scene.deal("3H", "safe")
    check(scene, draws=3)


def test_uncovering_a_card_that_was_never_seen_is_no_draw(recogniser):
    scene = Scene(CardTracker(recogniser, WHOLE_MAT), PIXELS, seed=1)
    scene.already_there("9H", "safe")
    scene.already_there("4S", "safe")
    under, top = scene.piles["safe"]
    under.pose = top.pose.moved(3, -2, 1)  # squared up, so that only an edge shows
    scene.wait(PAUSE)
    scene.lift("safe")
    check(scene, draws=0)


def test_a_card_face_down_is_no_draw(start):
    scene = start()
    scene.put("back", "safe")
    scene.wait(2)
    assert not any(isinstance(sighting, Draw) for sighting in scene.sightings)


def test_a_card_outside_the_tray_does_not_count(start):
    scene = start(card_height=240, tray=mat(area=(0, 0, 0.76, 1)))
    deal(scene, ("AS", "outside"), ("7D", "unsafe"))
    check(scene, draws=1)


# Newness comes from landing, not only from the name.


def test_a_spade_of_unknown_rank_counts_on_a_known_spade(start):
    scene = start(style=AMBIGUOUS)
    deal(scene, ("7S", "unsafe"), ("JS", "unsafe"))
    check(scene, draws=2)
    assert scene.sightings[-1] == Draw(None, "spades", "unsafe")


class RankBlind(Recogniser):
    """The real nets, as on a deck whose ranks they cannot make out."""

    def __init__(self):
        super().__init__()
        read = self.reader.read

        def blurred(image, pose, **how):
            corner = read(image, pose, **how)
            return replace(corner, signs=np.full_like(corner.signs, 1 / len(corner.signs)))

        self.reader.read = blurred


def test_spades_of_unknown_rank_count_on_one_another_and_only_once():
    scene = Scene(CardTracker(RankBlind(), WHOLE_MAT), PIXELS, seed=1)
    scene.wait(0.8)
    deal(scene, ("3S", "unsafe"), ("JS", "unsafe"), ("9S", "unsafe"))
    for disturb in (scene.nudge, scene.rest_hand, scene.lift, lambda half: scene.slide(half, "safe")):
        disturb("unsafe")
        scene.wait(1.5)
    check(scene, draws=3)
    assert scene.sightings == [Draw(None, "spades", "unsafe")] * 3


def test_an_earlier_card_counts_again_after_the_tray_is_cleared(start):
    scene = start()
    deal(scene, ("5H", "safe"), ("JC", "unsafe"))
    scene.sweep()
    scene.wait(PAUSE)
    deal(scene, ("5H", "safe"), ("JC", "safe"))
    check(scene, draws=4)


def test_an_earlier_card_counts_again_after_a_shuffle(start):
    scene = start()
    deal(scene, ("5H", "safe"), ("JC", "unsafe"))
    scene.lift("safe")
    scene.wait(PAUSE)
    scene.say_shuffled()
    deal(scene, ("5H", "unsafe"))
    check(scene, draws=3)


@pytest.mark.parametrize("away", ["lifted", "swept", "swept and shuffled"])
def test_the_very_last_card_coming_back_asks(start, away):
    scene = start()
    deal(scene, ("2C", "safe"), ("10H", "safe"))
    scene.lift("safe", 1 if away == "lifted" else 2)
    scene.wait(PAUSE)
    if "shuffled" in away:
        scene.say_shuffled()
    scene.deal("10H", "safe", ask="same card")
    check(scene, draws=2)
    assert only_ask(scene).cards == (Draw("10", "hearts", "safe"),)


# The box asks instead of guessing or staying silent.


def test_two_cards_together_in_one_half_ask(start):
    scene = start()
    scene.deal_two("4H", "9C", "unsafe")
    check(scene, draws=0)
    assert set(only_ask(scene).cards) == {Draw("4", "hearts", "unsafe"), Draw("9", "clubs", "unsafe")}


def test_a_card_on_the_line_asks(start):
    scene = start()
    scene.deal("KS", "line")
    check(scene, draws=0)
    assert [(card.rank, card.suit) for card in only_ask(scene).cards] == [("K", "spades")]


@pytest.mark.parametrize(
    ("cause", "optics"),
    [
        ("too dark", Optics(light=0.1, blur=8, noise=6)),  # in the dark a camera smears detail to hide its noise
        ("out of focus", Optics(blur=12)),
        ("glare", Optics()),
    ],
)
def test_an_unreadable_card_asks_and_names_the_cause(start, cause, optics):
    scene = start(optics=optics, card_height=240)
    scene.deal("KD", "safe", ask="unreadable", cause=cause)
    scene.wait(PAUSE)
    check(scene, draws=0)


# The tray's area, the camera's rotation and which half is which are settings.


@pytest.mark.parametrize(
    "tray",
    [
        mat(rotation=90),
        mat(rotation=180),
        mat(rotation=270, swapped=True),
        mat(swapped=True),
        mat(area=(0.36, 0.2, 1, 1)),
        mat(area=(0.36, 0, 1, 0.8), rotation=180, swapped=True),
    ],
    ids=str,
)
def test_halves_follow_the_settings(start, tray):
    scene = start(tray=tray, card_height=220, optics=Optics())
    deal(scene, ("6C", "safe"), ("AD", "unsafe"))
    check(scene, draws=2)


def test_changing_the_settings_counts_nothing_again(recogniser):
    tracker = CardTracker(recogniser, WHOLE_MAT)
    scene = Scene(tracker, PIXELS, seed=1)
    scene.wait(0.8)
    deal(scene, ("6C", "safe"))
    scene.setup = replace(scene.setup, tray=mat(swapped=True))
    tracker.set_tray(scene.setup.tray)
    scene.wait(PAUSE)
    deal(scene, ("AD", "safe"))
    check(scene, draws=2)
