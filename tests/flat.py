"""A stored table, read without saying which game a field belongs to."""

from stakelight.core.game import typed
from stakelight.core.registry import games_at
from tools.house import HouseRules


class Joined:
    """Several games' views of one thing, the game in play's first. It has the fields of all, and equals each."""

    def __init__(self, *views):
        self.views = views

    def __getattr__(self, name):
        found = [getattr(view, name) for view in self.views if hasattr(view, name)]
        if not found:
            raise AttributeError(name)
        return Joined(*found) if name == "character" else found[0]

    def __eq__(self, other):
        return self.views == other.views if isinstance(other, Joined) else other in self.views

    def __repr__(self):
        return repr(self.views)


class Flat(Joined):
    """Every game's fields beside those of the `whole` table."""

    def __init__(self, whole):
        games = [game.load(whole) for game in games_at(whole)]
        super().__init__(*games, whole)
        self.whole = whole
        self.seats = tuple(map(Joined, *(game.seats for game in games)))
        self.rules = typed(whole.rules, HouseRules)
        self.proposed = whole.proposed and typed(whole.proposed, HouseRules)
