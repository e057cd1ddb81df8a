"""Deals that are easy to get wrong in silence. Each must end in the right card or a question."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from generated.deals import props
from generated.deals.blackjack import LaneScene
from generated.deals.camera import Optics
from generated.deals.scene import Scene
from generated.deals.stage import WHOLE_MAT, Piece, Setup
from stakelight.sim.art.faces import Style
from stakelight.sim.art.sprites import Placement, card_sprite, lay
from stakelight.sim.deck import HALVES, card_named
from stakelight.vision.cards.events import Ask, Draw, Lanes, Moved, Present, Swept
from stakelight.vision.cards.layout import SIGNS
from stakelight.vision.cards.nets import CardFace, Corner, Pose
from stakelight.vision.cards.recogniser import Recogniser
from stakelight.vision.cards.tracking.indices import Index
from stakelight.vision.cards.tracking.outline import Outline
from stakelight.vision.cards.tracking.track import Track
from stakelight.vision.cards.tracking.tracker import CardTracker
from stakelight.vision.cards.voting import Vote
from stakelight.vision.frames import decode, mirror
from stakelight.vision.lessons import Lesson
from stakelight.vision.types import Mirrored, Tray

LANES = Tray(halves=HALVES, lanes=4)
PIXELS = Optics(jpeg=False)


class Wire:
    """Between the camera and the tracker. `spoil` may change a frame, or give None to lose it."""

    def __init__(self, tray):
        self.tracker, self.spoil, self._lost = CardTracker(tray=tray), lambda frame, now: frame, False
        self.restart, self.shuffled = self.tracker.restart, self.tracker.shuffled

    def feed(self, frame, now):
        frame = self.spoil(frame, now)
        if frame is None:
            self.restart()
            return []
        return self.tracker.feed(frame, now)


def piles(*lying, **look):
    scene = Scene(wire := Wire(WHOLE_MAT), Setup(optics=PIXELS, **look), seed=2)
    for card in lying:
        scene.already_there(card, "safe")
    return scene, wire


def lanes(**look):
    scene = LaneScene(wire := Wire(LANES), Setup(card_height=200, tray=LANES, optics=PIXELS, **look), seed=2)
    scene.wait(0.5)
    return scene, wire


def told(scene):
    return [report.sighting for report in scene.stage.seen]


def deal(scene, *cards, at=None, **how):
    for card in cards:
        if at:
            scene._spot = lambda _: at
        scene.deal(card, "safe", **how)
        scene.wait(1)


def hands(sighting):
    return [" ".join(card.rank or "?" for card in lane.cards) for lane in sighting.lanes]


def lanes_at_rest(tracker, style, dealt, height=200):
    """What is read in lanes that hold those cards from the start, each over the one before."""
    image = props.table("felt", (1280, 720)).copy()
    for lane, cards in enumerate(dealt):
        for place, card in enumerate(cards):
            spot = Placement((lane + 0.5) * 1280 / 6, 130 + 0.4 * height * place, (lane - place) * 1.5)
            lay(image, card_sprite(card_named(card), style, height), spot)
    image = cv2.GaussianBlur(image, (0, 0), 0.7)
    readings = [one for frame in range(90) for one in tracker.feed(image, frame / 10) if isinstance(one, Lanes)]
    return [card for lane in readings[-1].lanes for card in lane.cards], readings[-1]


# Cards that are alike.


@pytest.mark.parametrize(
    ("layout", "weight"), [("standard", 8), ("standard", 10), ("standard", 12), ("four-index", 8), ("jumbo", 12)]
)
def test_a_covered_bold_5_or_6_is_never_the_other_or_left_out(layout, weight):
    dealt = [["5C", "6D", "KH"], ["5D", "6H", "KS"], ["6S", "5H", "KC"], ["6C", "5S", "KD"]]
    _, reading = lanes_at_rest(CardTracker(tray=LANES), Style(layout, weight=weight), dealt)
    for lane, cards in zip(reading.lanes, dealt, strict=False):
        true = {card.suit: card.rank for card in map(card_named, cards)}
        suits = [card.suit for card in lane.cards if card.suit]
        assert len(lane.cards) == len(true)
        assert len(set(suits)) == len(suits) >= len(true) - (layout == "jumbo") and set(suits) <= set(true)
        assert all(card.rank in (None, true.get(card.suit)) for card in lane.cards)


@pytest.mark.parametrize("found", [False, True], ids=["dealt", "found"])
@pytest.mark.parametrize(("under", "over"), [("2D", "AD"), ("3S", "3D")])
@pytest.mark.parametrize("shift", [(2, 1, 0), (-16, -12, 3)], ids=["squared", "askew"])
def test_a_card_over_one_that_is_much_like_it_is_not_missed(found, under, over, shift):
    scene, _ = piles(*[under] * found, surface="white")
    scene.wait(0.6)
    deal(scene, *[under] * (not found))
    deal(scene, over, at=scene.piles["safe"][0].pose.moved(*shift))
    card = card_named(over)
    draw = Draw(card.rank, card.suit, "safe")
    assert told(scene)[1:] in ([draw], [Ask("unseen", "safe", (draw,))] * found or [draw])


def test_a_card_whose_suit_is_misread_in_a_new_light_is_no_second_card():
    scene, wire = lanes()
    scene.deal(1, "AC")
    scene.wait(1)
    reader = wire.tracker._recogniser.reader
    read = reader.read
    reader.read = lambda *given, **how: replace(read(*given, **how), suits=np.eye(4)[3])
    scene.stage.frame += 50  # after a gap, every index is read again
    scene.wait(3)
    assert [(card.rank, card.suit) for card in told(scene)[-1].lanes[1].cards] == [("A", "clubs")]
    assert told(scene)[-1].afresh


def track(*poses, sign="6", is_index=1.0, face=None):
    """A heart, by the places, directions and ways to the centre of its corners."""
    signs = np.eye(len(SIGNS))[list(SIGNS).index(sign)]
    corners = [Corner(Pose(*pose, 1), is_index, np.eye(4)[2], signs, 1, 0) for pose in poses]
    indices, vote = [Index(corner, 0, None, 0, 0) for corner in corners], Vote(tuple(corners))
    track = Track(Outline.of(vote, face, 220), 0, indices, indices, whole=vote.spans or bool(face))
    track.evidence.add(indices, vote)
    return track


def lying_open(x, **how):
    return track((x + 100j, 20, 60 + 85j), (x + 120 + 270j, -20, -60 - 85j), **how)


@pytest.mark.parametrize("by_its_face", [False, True])
def test_a_corner_that_pointed_to_the_wrong_side_is_its_card_once_the_rest_shows(by_its_face):
    def rest(x):
        return track((x + 100j, 20, 60 + 85j), face=CardFace(x + 60 + 185j, 220, 1)) if by_its_face else lying_open(x)

    top_right = track((560 + 100j, 20, 50 + 85j))
    assert top_right.fit(rest(440), False, None) > 0 > top_right.fit(rest(240), False, None)
    top_right.take(rest(440), 1)
    assert top_right.outline.centre == pytest.approx(500 + 185j)


def test_a_half_covered_corner_that_reads_as_another_rank_is_no_new_card_unless_it_is_clear():
    six = lying_open(440)
    six.in_sight = six.in_sight[:1]
    unclear, clear = (track((566 + 265j, -20, -60 - 85j), sign="A", is_index=chance) for chance in (0.96, 1))
    assert unclear.name == clear.name != six.name
    assert six.fit(unclear, False, None) > 0 > six.fit(clear, False, None)


def test_a_card_that_lies_open_is_not_moved_by_a_corner_that_lines_up_with_its_neighbours():
    six = lying_open(440)
    six.take(track((560 + 100j, 20, 60 + 85j), (610 + 275j, -20, -40 - 85j)), 1)
    assert six.outline.centre == pytest.approx(500 + 185j)


@pytest.mark.parametrize("half", ["safe", "unsafe"])
def test_the_same_card_from_a_second_deck_is_asked_about(half):
    scene, _ = piles()
    scene.wait(0.5)
    deal(scene, "7H", at=Placement(300, 330, 20))
    deal(scene, "KC", at=Placement(330, 370, -10))
    scene._spot = lambda _: Placement(340 if half == "safe" else 950, 380, -35)
    scene.deal("7H", half)
    scene.wait(1)
    assert told(scene)[2:] == [Ask("same card", half, (Draw("7", "hearts", half),))]


@pytest.mark.parametrize(
    ("surface", "shift"), [("felt", (0, 0, 0)), ("white", (5, -4, 2)), ("gingham", (20, 15, -5))], ids=str
)
def test_a_second_decks_card_that_is_laid_on_its_twin_is_asked_about_and_a_nudge_is_not(surface, shift):
    scene, _ = piles(surface=surface)
    scene.wait(0.5)
    deal(scene, "7H")
    scene.nudge("safe")
    scene.wait(1.3)
    assert told(scene) == [seven := Draw("7", "hearts", "safe")]
    deal(scene, "7H", at=scene.piles["safe"][0].pose.moved(*shift))
    scene.wait(0.5)
    assert told(scene)[1:] == [Ask("same card", "safe", (seven,))]


def test_lanes_hold_the_same_card_twice_and_each_keeps_its_track():
    scene, _ = lanes()
    for lane, card in ((1, "7H"), (2, "7H"), (1, "4C")):
        scene.deal(lane, card)
        scene.wait(0.6)
    first = told(scene)[-1]
    scene.nudge(1)
    scene.cover(2)
    scene.deal(2, "9S")
    scene.wait(1)
    last = told(scene)[-1]
    assert hands(last) == ["", "7 4", "7 9", "", ""]
    before, after = ([card.track for lane in one.lanes for card in lane.cards] for one in (first, last))
    assert after[:3] == before and len(set(after)) == 4


@pytest.mark.parametrize("shift", [(3, 2, 1), (30, -20, 10)], ids=["where it lay", "beside"])
def test_the_last_card_laid_again_is_asked_about(shift):
    scene, _ = piles()
    scene.wait(0.5)
    deal(scene, "2C", "10H")
    spot = scene.piles["safe"][-1].pose
    scene.lift("safe")
    scene.wait(0.4)
    deal(scene, "10H", at=spot.moved(*shift))
    assert told(scene)[2:] == [Ask("same card", "safe", (Draw("10", "hearts", "safe"),))]


@pytest.mark.parametrize("shift", [(3, -2, 1), (14, 9, 3)], ids=["squared", "askew"])
def test_a_hidden_card_is_no_draw_when_its_cover_is_snatched_away(shift):
    scene, _ = piles("9H", "4S")
    under, top = scene.piles["safe"]
    under.pose = top.pose.moved(*shift)
    scene.wait(1)
    hand, away = scene._reach(top.pose, depth=-0.6)
    scene.stage.lying.remove(top)
    scene._glide([hand], away, leaving=True)
    scene.wait(1.5)
    assert told(scene)[1:] == [Ask("unseen", "safe", (Draw("9", "hearts", "safe"),))]


@pytest.mark.parametrize("lying", [[], ["KC"]], ids=["on the table", "on a pile"])
def test_a_card_at_the_edge_counts_while_fingertips_rest_on_it(lying):
    scene, _ = piles()
    scene.wait(0.5)
    deal(scene, *lying, at=Placement(150, 560, -8))
    deal(scene, "8D", at=Placement(110, 610, 5), linger=2)
    score = scene.score()
    assert (score.faults, score.right) == ([], len(lying) + 1)
    assert score.worst_delay <= 0.8


def test_an_index_that_the_pictures_edge_cuts_does_not_hold_up_a_card_under_the_fingers():
    scene, _ = piles(style=Style("four-index"), card_height=250, dealer_opposite=True)
    scene.wait(0.5)
    deal(scene, "6C", at=Placement(300, 618, -8), linger=2)
    assert told(scene) == [Draw("6", "clubs", "safe")]
    assert scene.score().worst_delay <= 0.8


def test_a_buried_card_does_not_take_the_place_of_one_that_is_much_like_it():
    heart, diamond = lying_open(440), lying_open(441)
    diamond.evidence.suit, diamond.evidence.name = "diamonds", ("6", "diamonds")
    heart.in_sight = []
    assert heart.fit(diamond, False, None) > 0 > heart.fit(diamond, True, None)


def test_a_card_that_is_more_out_of_the_picture_than_in_it_is_asked_about():
    scene, _ = piles()
    scene.wait(0.5)
    deal(scene, "9S", at=Placement(300, 745))
    assert told(scene) == [Ask("on the line", None, (Draw("9", "spades", "safe"),))]


def test_a_long_hand_counts_its_last_card_though_that_runs_out_of_the_picture():
    scene, _ = lanes()
    for card, step in (("2C", 0), ("3H", 1.05), ("4S", 1.05), ("9D", 1.05)):
        scene.deal(1, card, step=step)
        scene.wait(0.4)
    scene.wait(1)
    assert hands(told(scene)[-1])[1] == "2 3 4 9"


# Gaps.


@pytest.mark.parametrize("back_after", [0.2, 0.4, 0.6, 1.5])
def test_a_card_that_lands_about_a_reconnection_is_counted_or_asked_about(back_after):
    scene, wire = piles()
    scene.wait(0.5)
    deal(scene, "2H")
    back = scene.stage.frame / 10 + back_after
    wire.spoil = lambda frame, now: frame if now >= back else None
    deal(scene, "JS")
    scene.wait(1.5)
    jack = Draw("J", "spades", "safe")
    assert told(scene)[1:] in ([jack], [Present((jack,), after_gap=True)])


def test_cards_found_at_the_start_are_not_asked_about():
    scene, _ = piles("5C")
    scene.wait(1)
    scene.reconnect()
    scene.wait(1)
    assert told(scene) == [Present((Draw("5", "clubs", "safe"),), after_gap=False)]


WAKING = {
    "at once": lambda image: image,
    "out of focus": lambda image: cv2.GaussianBlur(image, (0, 0), 9),
    "grey": lambda image: np.full_like(image, 120),
}


@pytest.mark.parametrize("waking", WAKING)
def test_a_gap_is_never_a_sweep(waking):
    scene, wire = lanes()
    scene.deal_hole_card()
    for lane, card in ((1, "7H"), (0, "KS"), (1, "4C")):
        scene.deal(lane, card)
    scene.wait(1)
    before, scene.stage.seen = told(scene)[-1], []
    scene.stage.frame += 100  # a locked phone, of which nobody tells the tracker
    awake = scene.stage.frame / 10 + 1.5
    wire.spoil = lambda frame, now: frame if now > awake else WAKING[waking](decode(frame))
    scene.wait(4)
    assert (hands(before), before.lanes[0].face_down) == (["K", "7 4", "", "", ""], True)
    assert told(scene) == [replace(before, afresh=True)]
    scene.sweep()
    scene.wait(1)
    assert told(scene)[1:] == [Swept()]


def test_a_hand_that_lies_there_when_the_lanes_become_halves_is_no_draw_and_no_question():
    scene, wire = lanes()
    for card in ("7H", "4C"):
        scene.deal(1, card)
    scene.wait(1)
    scene.stage.seen = []
    wire.tracker.set_tray(WHOLE_MAT)
    scene.wait(2)
    assert [(type(sighting), sighting.after_gap) for sighting in told(scene)] == [(Present, False)]


def test_cards_under_a_book_are_not_counted_again():
    scene, _ = piles()
    scene.wait(0.5)
    deal(scene, "8D", "KC")
    scene.stage.lying.append(book := Piece(np.full((720, 620, 4), 255, np.uint8), Placement(300, 360)))
    scene.wait(16)
    scene.stage.lying.remove(book)
    scene.wait(1)
    deal(scene, "3H")
    assert scene.score().faults == []


# What the reader cannot make out by itself.


def in_a_mirror(**look):
    scene, wire = piles(**look)
    wire.spoil = lambda frame, now: frame if Mirrored() in told(scene) else mirror(frame)
    feed = wire.tracker.feed
    wire.tracker.feed = lambda *given: (seen := feed(*given), Mirrored() in seen and wire.restart())[0]
    scene.wait(0.5)
    return scene


def test_a_mirror_is_noticed_and_its_first_card_is_asked_about_in_its_true_half():
    scene = in_a_mirror()
    deal(scene, "7C", "2H")
    seven = Draw("7", "clubs", "safe")
    assert told(scene) in (
        [Mirrored(), first, Draw("2", "hearts", "safe")] for first in (seven, Present((seven,), True))
    )


@pytest.mark.parametrize("linger", [0, 1], ids=["let go", "held"])
@pytest.mark.parametrize("card", ["AH", "3S", "8C"])
def test_a_rank_that_cannot_show_a_mirror_shows_it_by_its_corners(card, linger):
    scene = in_a_mirror()
    deal(scene, card, linger=linger)
    scene.wait(1)
    true = Draw(card[0], card_named(card).suit, "safe")
    wrong = replace(true, zone="unsafe")
    endings = [[Mirrored(), one] for one in (true, Present((true,), after_gap=True))]
    assert told(scene) in (*endings, [wrong, Mirrored(), Moved(true)])


def test_a_card_with_four_indices_that_was_counted_long_before_a_mirror_showed_is_asked_about():
    scene = in_a_mirror(style=Style("four-index"))
    deal(scene, "AH")
    scene.wait(11)
    scene.deal("7C", "unsafe")
    scene.wait(2)
    assert told(scene)[:2] == [Draw("A", "hearts", "unsafe"), Mirrored()]
    assert Moved(Draw("A", "hearts", "safe")) in told(scene)


@pytest.mark.parametrize("card", ["7C", "AH"])
def test_the_first_card_is_not_lost_when_the_trays_area_is_flipped_with_the_picture(card):
    true = replace(WHOLE_MAT, area=(0, 0, 0.8, 1))
    scene = Scene(wire := Wire(replace(true, area=true.mirrored_area)), Setup(tray=true, optics=PIXELS), seed=2)
    wire.spoil = lambda frame, now: wire.tracker.set_tray(true) or frame if Mirrored() in told(scene) else mirror(frame)
    scene.wait(0.5)
    deal(scene, card, linger=1)
    scene.wait(1)
    draw = Draw(card[0], card_named(card).suit, "safe")
    assert told(scene)[-2] == Mirrored()
    assert told(scene)[-1] in (Moved(draw), Present((draw,), after_gap=True))


def test_a_mirrored_picture_is_read_in_full_and_where_it_shows():
    image = props.table("felt", (960, 540)).copy()
    lay(image, card_sprite(card_named("5S"), Style(), 260), Placement(250, 270, 10))
    [card] = Recogniser().read(cv2.flip(image, 1))
    assert (card.rank, card.suit, card.centre[0] > 0.7) == ("5", "spades", True)


def test_a_taught_look_names_a_rank_in_doubt_and_overrules_no_sure_one():
    def read(*lessons):
        tracker = CardTracker(tray=LANES)
        tracker.teach(lessons)
        return lanes_at_rest(tracker, Style(letters="AVDR"), [["JS"], ["9S"], ["QS"]])[0]

    v, nine, queen = read()
    assert (v.rank, nine.rank, queen.rank) == (None, "9", "Q")
    assert [card.rank for card in read(Lesson(v.look, "J"), Lesson(nine.look, "6"))] == ["J", "9", "Q"]
    assert [card.rank for card in read(*[Lesson(nine.look, "6")] * 2)] == [None, None, "Q"]
