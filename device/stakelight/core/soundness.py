"""Whether a state that came from outside is one that play could have reached."""

from stakelight.core.checks import Checker
from stakelight.core.errors import Refused
from stakelight.core.house import checked_house_rules
from stakelight.core.party import checked_foes, checked_party
from stakelight.core.set_up import check_settings
from stakelight.core.state import TableState
from stakelight.games.dice.checks import ANY_SIZE
from stakelight.games.registry import GAMES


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
