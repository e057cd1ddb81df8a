import itertools
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from stakelight.sim.art.faces import Style, draw_face
from stakelight.sim.deck import DECK, JOKER, DeckCard, UnknownCard, card_named
from stakelight.sim.tray import MOST_WAITING, DrawnTray, TrayBusy
from stakelight.vision.cards.recogniser import Recogniser


def play(tray, clock):
    """Every frame until the tray has shown all its moves."""
    frames = [tray.frame(next(clock))]
    while not tray.settled:
        frames.append(tray.frame(next(clock)))
    return frames


def paper(frame):
    """How many pixels of card show in the left and the right half."""
    white = frame.min(axis=2) > 200
    return int(white[:, :640].sum()), int(white[:, 640:].sum())


@pytest.fixture
def clock():
    return itertools.count(1000.0, 0.1)


def test_a_card_slides_into_its_half_after_the_empty_tray_has_been_seen(clock):
    tray = DrawnTray(seed=1)
    tray.deal("unsafe", "QH")
    frames = play(tray, clock)
    assert frames[0].shape == (720, 1280, 3)
    assert all(paper(frame) == (0, 0) for frame in frames[:8])
    assert len({frame.tobytes() for frame in frames}) >= 4
    left, right = paper(frames[-1])
    assert left == 0
    assert right > 40_000


def test_a_still_tray_is_neither_drawn_nor_encoded_again(clock):
    tray = DrawnTray(seed=1)
    tray.deal("safe")
    last = play(tray, clock)[-1]
    assert tray.frame(next(clock)) is last
    assert not last.flags.writeable
    jpeg = tray.jpeg(next(clock))
    assert tray.jpeg(next(clock)) is jpeg
    assert cv2.absdiff(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR), last).mean() < 3


def test_lifting_uncovers_what_was_there_and_sweeping_leaves_the_mat(clock):
    tray = DrawnTray(seed=2)
    empty = tray.frame(next(clock))
    tray.deal("safe", "2C")
    tray.deal("unsafe", "3D")
    two = play(tray, clock)[-1]
    tray.deal("safe", "4H")
    assert not np.array_equal(play(tray, clock)[-1], two)
    assert tray.lift("safe") == DeckCard("4", "hearts")
    assert np.array_equal(play(tray, clock)[-1], two)
    tray.sweep()
    assert np.array_equal(play(tray, clock)[-1], empty)
    assert tray.lift("safe") is None


def test_each_card_rests_for_several_frames_even_when_the_clock_leaps():
    tray = DrawnTray(seed=3)
    tray.deal("safe")
    tray.deal("unsafe")
    seen = [paper(frame) for frame in play(tray, itertools.count(0.0, 60.0))]
    assert sum(left > 0 and right == 0 for left, right in seen) >= 6


def test_threads_deal_each_card_of_the_deck_once_and_then_it_is_shuffled():
    tray = DrawnTray(seed=4, jokers=2)
    with ThreadPoolExecutor(4) as pool:
        dealt = list(pool.map(tray.deal, ["safe", "unsafe"] * 27))
    assert sorted(map(str, dealt)) == sorted(map(str, [*DECK, JOKER, JOKER]))
    assert tray.remaining == 0
    top = tray.deal("safe")
    assert (tray.pile("safe"), tray.pile("unsafe"), tray.remaining) == ((top,), (), 53)


def test_a_flood_of_moves_is_refused_and_costs_no_card():
    tray = DrawnTray(seed=5)
    for _ in range(MOST_WAITING // 2):
        tray.deal("safe", "AS")
        tray.lift("safe")
    with pytest.raises(TrayBusy):
        tray.deal("safe")
    assert tray.remaining == 51


@pytest.mark.parametrize("name", ["10S", "10s", " 10 Spades", "10 of spades"])
def test_names_as_people_type_them(name):
    assert card_named(name) == DeckCard("10", "spades")


def test_an_unknown_name_is_refused():
    with pytest.raises(UnknownCard, match="QH"):
        DrawnTray().deal("safe", "11S")


@pytest.mark.parametrize("pips", range(2, 11))
def test_a_number_card_has_its_number_of_pips(pips):
    picture = np.asarray(draw_face(DeckCard(str(pips), "diamonds"), Style(), 300))
    ink = (picture[:, 40:-40, 1] < 100) & (picture[:, 40:-40, 3] > 0)
    assert cv2.connectedComponents(ink.astype(np.uint8))[0] - 1 == pips


def test_the_recogniser_reads_every_card_that_the_simulator_can_deal():
    recogniser = Recogniser()
    misread = {}
    for seed, face in enumerate([*DECK, JOKER]):
        tray = DrawnTray(seed)
        tray.deal("unsafe" if seed % 2 else "safe", face)
        frame = play(tray, itertools.count())[-1]
        if (read := [DeckCard(card.rank, card.suit) for card in recogniser.read(frame)]) != [face]:
            misread[str(face)] = read
    assert misread == {}


def test_two_cards_land_in_one_move_and_both_show(clock):
    tray = DrawnTray(seed=6)
    faces = tray.deal_together("safe", "7S", "9H")
    frames = play(tray, clock)
    assert len(frames) < 20
    assert {DeckCard(card.rank, card.suit) for card in Recogniser().read(frames[-1])} == set(faces)
    assert (tray.pile("safe"), tray.remaining) == ((DeckCard("7", "spades"), DeckCard("9", "hearts")), 50)
