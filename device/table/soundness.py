"""Whether a state that came from outside is one that play could have reached."""

from device.games.dice.checks import ANY_SIZE
from device.games.registry import GAMES
from device.table.checks import Checker
from device.table.errors import Refused
from device.table.house import checked_house_rules
from device.table.party import checked_foes, checked_party
from device.table.set_up import check_settings
from device.table.state import TableState


def check_state(state: TableState) -> None:
    """Raise Refused if the state breaks a limit or refers to something that is not there."""
    checker = Checker()
    checked_party(checker, [seat.character for seat in state.seats], ANY_SIZE)
    checked_foes(checker, [kind.character for kind in state.all_foes], ANY_SIZE)
    for rules in filter(None, (state.rules, state.proposed)):
        checked_house_rules(checker, rules)
    checker.refuse_mistakes()
    check_settings(state.settings)
    for game in GAMES.values():
        for part in game.faults(state):
            raise Refused(f"The table's {part} can't be right.")
