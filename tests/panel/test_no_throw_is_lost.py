"""Over random play, each die that the camera read is counted, waits, or was given up by someone who meant to."""

from random import Random

import pytest

from stakelight.games import commands as c
from stakelight.games.dice.state import FOES
from stakelight.panel import api
from tests.panel.test_throws import answer, moved, on_the_phone, restarted
from tools.gallery.dice_scenes import desk, throw

THROWS = ("d8:5 d6:3 d6:4", "d8:8 d6/3 d6:4", "d8:1 d10:5", "d8:5 d6:3", "d6:3", "d6?3", "d20#", "d100:40", "d8:1 d8:8")
PHONE = (
    *(c.Roll(1, 1, faces=(4, 5)), c.Roll(FOES, net=-1), c.Spend("narrated"), c.FinishRoll(), c.NextRound()),
    *(c.NewScene(), c.PickPool(0, 0), c.PickPool(1, 1), c.RemoveSeat(2), c.AddSeat(), c.CorrectRoll((4,), (8,))),
)
KEYS = ("1", "2", "3", "4", "go", "minus", "plus", "*go", "*minus", "*plus", "*1")
GIVING_UP = ("Ignore", "No die", "Leave ", "Count it in place of")


def waiting(box):
    return {die.number for dice in box.table.playing.waiting_throws for die in dice}


def giving_up(box, key):
    """Whether a key does just what an answer does that says, in so many words, that dice are given up."""
    step = api.press(box.panel, box.table.state, box.status, key.lstrip("*"), key[0] == "*", box.now)
    question = on_the_phone(box)
    indexes = [index for index, words in enumerate(question.answers if question else ()) if words.startswith(GIVING_UP)]
    answers = (api.answer(box.panel, box.table.state, box.status, question.id, index, box.now) for index in indexes)
    return any(own.command == step.command for own in answers)


@pytest.mark.parametrize("seed", range(12))
def test_every_throw_ends_as_a_roll_a_question_or_a_discard(seed):
    chance, box, number, counted = Random(seed), desk(), 1, set()
    for _ in range(150):
        before, allowed, roll = waiting(box), False, chance.random()
        if roll < 0.25 and len(box.table.playing.waiting_throws) < 8:
            seen = throw(chance.choice(THROWS), number, straggling=chance.random() < 0.2)
            if len(seen.dice) == 1 and chance.random() < 0.6:
                seen = throw(chance.choice(["d6:3", "d6?3"]), number, replaces=number - chance.randint(1, 3))
            seen = moved(seen, 0) if seen.dice[0].face is None and chance.random() < 0.3 else seen
            unread = {die.number for dice in box.table.playing.waiting_throws[:1] for die in dice if die.face is None}
            before -= {seen.replaces} | (unread if len(seen.dice) == 1 else set())  # thrown again
            before |= {die.number for die in seen.dice}
            number += len(seen.dice)
            box.see(seen)
        elif roll < 0.5:
            allowed = giving_up(box, key := chance.choice(KEYS))
            box.press(key)
        elif roll < 0.75 and (question := on_the_phone(box)):
            allowed = (words := chance.choice(question.answers)).startswith(GIVING_UP)
            answer(box, words)
        elif roll < 0.92:
            box.send(chance.choice(PHONE))
        else:
            restarted(box.wait(1000))
        state = box.table.playing
        counted |= set(state.roll.seen if state.roll else ())
        assert allowed or before <= waiting(box) | counted
        assert not state.waiting_throws or state.owed or on_the_phone(box)
    assert counted
