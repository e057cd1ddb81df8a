"""The kinds of foe, and what a seat remembers."""

import pytest

from stakelight.base.tomlfile import FileError
from stakelight.core.engine import check_state
from stakelight.core.errors import Refused
from stakelight.core.files import parse_party
from stakelight.core.state import TableState
from stakelight.games import commands as c
from stakelight.games.dice.state import FOES, DiceCharacter, Pool
from tests.table.test_dice_play import played

OGRE = FOES + 1
PARTY = '[[characters]]\nname = "Ana"\n'


def two_kinds(*commands):
    return played(c.RenameSeat(FOES, "Bandits"), c.AddFoe("Ogre"), *commands)


def kinds(table):
    return [(seat.name, len(seat.held)) for seat in table.playing.all_foes]


def test_an_ogre_cannot_spend_the_bandits_boons_and_has_its_own_texture_and_pools():
    table = two_kinds(c.SetTexture(OGRE, "rampant"), c.SavePool(OGRE, Pool("Club", (12,), 3)))
    table.execute(c.Roll(FOES, dice=(6, 6), faces=(1, 3)))
    table.execute(c.Roll(OGRE, 0, faces=(3,)))
    assert (table.playing.roll.who, table.playing.roll.boons, table.playing.roll.magnitude) == ("Ogre", 1, 3)
    with pytest.raises(Refused, match="Ogre holds no boon"):
        table.execute(c.SpendHeld(OGRE, "heavy_hit"))
    table.execute(c.NextRound())
    assert (kinds(table), table.playing.foes.character) == ([("Bandits", 1), ("Ogre", 1)], DiceCharacter("Bandits"))
    assert table.execute(c.NextRound()) == "Round 3. Bandits loses 1 held boon. Ogre loses 1 held boon."


@pytest.mark.parametrize(
    ("commands", "why"),
    [
        ((c.AddFoe(), c.AddFoe(), c.AddFoe()), "4 kinds of foe at most"),
        ((c.AddFoe("ana"),), "taken"),
        ((c.AddSeat("OGRE"),), "taken"),
        ((c.AddFoe(" "),), "empty"),
        ((c.RemoveFoe(0),), "No such foe"),
        ((c.Roll(FOES + 2, dice=(6,)),), "No such seat"),
        ((c.RemoveFoe(OGRE), c.RemoveFoe(FOES)), "needs one kind"),
    ],
)
def test_refusals(commands, why):
    table = two_kinds(*commands[:-1])
    with pytest.raises(Refused, match=why):
        table.execute(commands[-1])


def test_the_roll_follows_its_kind_when_an_earlier_one_is_removed_and_goes_with_its_own():
    table = two_kinds(c.AddFoe(), c.Roll(OGRE, net=2), c.RemoveFoe(FOES), c.FinishRoll())
    assert (kinds(table), table.playing.roll.seat) == ([("Ogre", 2), ("Foes 3", 0)], FOES)
    table.execute(c.RemoveFoe(FOES))
    assert table.playing.roll is None


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("", [("Bandits", 1), ("Ogre", 2)]),
        ('[foes]\nname = "Pirates"', [("Pirates", 1), ("Ogre", 2)]),
        ('[foes]\nname = "ogre"', [("ogre", 2)]),
        ('[[foes]]\nname = "Bandits"', [("Bandits", 1)]),
        (
            '[[foes]]\nname = "Ogre"\n[[foes]]\nname = "Rats"\n[[foes]]\nname = "Bandits"',
            [("Ogre", 2), ("Rats", 0), ("Bandits", 1)],
        ),
    ],
)
def test_a_party_file_gives_the_first_kind_or_all_of_them(text, after):
    table = two_kinds(c.Roll(FOES, net=1), c.Roll(OGRE, net=2), c.FinishRoll())
    table.execute(parse_party((PARTY + text).encode()))
    assert kinds(table) == after
    check_state(table.state)


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        ("".join(f'[[foes]]\nname = "{name}"\n' for name in "abcde"), "foes: has 5. Give 1 to 4"),
        ('[[foes]]\nname = "a"\n[[foes]]\nname = "A"', "foes.name: 'A' is used twice"),
        ('[[foes]]\n[[foes]]\ntexture = "rampant"', r"foes\[2\].name: is empty or missing"),
        ('[[foes]]\n[[foes]]\nname = "b"\npools = [{dice = "d7"}]', r"foes\[2\].pools\[1\].dice: There is no d7"),
    ],
)
def test_a_mistake_among_the_foes_is_named_by_its_key(text, mistake):
    with pytest.raises(FileError, match=mistake):
        parse_party((PARTY + text).encode())


@pytest.mark.parametrize("text", ['[[characters]]\nname = "OGRE"', f'{PARTY}[foes]\nname = "ana"'])
def test_a_party_file_cannot_give_a_character_and_a_foe_one_name(text):
    with pytest.raises(Refused, match="Give each its own name"):
        two_kinds().execute(parse_party(text.encode()))


def test_a_seat_keeps_its_real_dice_through_the_released_commands_and_the_api_can_still_roll_for_it():
    table = played(
        c.SetRealDice(0, True), c.SetRealDice(FOES, True), c.SetCharacter(0, DiceCharacter("Ana", "rampant"))
    )
    table.execute(parse_party(f'[[characters]]\nname = "Cy"\n{PARTY}[foes]\nname = "Rats"'.encode()))
    assert [seat.real_dice for seat in table.playing.everyone.values()] == [False, True, True]
    table.execute(c.Roll(1, dice=(6,)))
    assert not table.playing.roll.keyed


def test_a_stored_table_with_five_kinds_is_unsound():
    state = TableState(games={"dice": {"more_foes": [{"character": {"name": name}} for name in "abcd"]}})
    with pytest.raises(Refused, match="has 5"):
        check_state(state)
