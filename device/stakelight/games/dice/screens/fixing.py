"""Correcting a roll that the camera read: hold the key under a die, and two more presses give it any face."""

from functools import partial

from stakelight.games.dice import throws
from stakelight.games.dice.roller import DiceRoller
from stakelight.games.dice.state import DiceState, RollResult
from stakelight.panel.choices import BUTTONS, one_press_each, span
from stakelight.panel.view import KEYS, Do, View, choice
from stakelight.throws import questions
from stakelight.throws.dice import faces_of
from stakelight.throws.pending import AnyRoller, Pending, amending
from stakelight.throws.pictures import die_text, kind


def under_key(table: DiceState, roll: RollResult, key: int) -> Do:
    """Beyond four dice, each key stands for a quarter of them."""
    roller, count = DiceRoller(table), len(roll.dice)
    own = [die for die in range(count) if (die if count <= KEYS else (2 * die + 1) * KEYS // (2 * count)) == key]
    indexes = [index for index, die in enumerate(throws.owners(roll)) if die in own]
    if not (indexes and (last := roller.last())):
        return questions.fix_roll(roller)
    if len(indexes) > 1:
        return questions.ask(roller, amending(last), partial(_die_and_range, indexes=sorted(indexes)))
    return questions.reconsider(roller, amending(last), indexes[0])


def _die_and_range(roller: AnyRoller, pending: Pending, indexes: list[int]) -> View:
    options = []
    for index in indexes:
        die = pending.dice[index]
        others = [face for face in faces_of(die.sides) if face != die.face]
        size = -(-len(others) // -(-len(others) // BUTTONS))
        for start in range(0, len(others), size):
            faces = tuple(others[start : start + size])
            do = questions.ask(roller, pending, partial(questions.among, index=index, sides=die.sides, faces=faces))
            text = f"{die_text(die)} to {span(faces)}", f"{die.face} to {span(faces)}"
            options.append(choice(kind(die.sides), die_text(die) if size == len(others) else text, do))
    return one_press_each(View(top="Change which?"), options, as_list=True)
