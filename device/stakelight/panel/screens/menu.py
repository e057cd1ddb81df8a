"""The menu. Its first page belongs to the game in play, and so may its last. Those between are the same in both."""

from stakelight.core import commands
from stakelight.games.registry import GAMES, in_play
from stakelight.panel.screens import phones, settings, setup
from stakelight.panel.view import KEYS, Context, Do, Key, View, choice


def main(context: Context) -> View:
    table = context.table
    other = next(name for name in GAMES if name != table.game)
    lights = "Brightness and sound" if context.status.buzzer else "Brightness of the strip"
    own = in_play(table).menu(table)
    keys = [
        *own[:KEYS],
        choice(other.title(), f"Switch to {other}", Do(commands.SwitchGame(other), "all")),
        choice("Seats", "Seats: add, remove, away", Do(open=setup.seats)),
        choice(
            "Rules", "House rules" + ": proposed" * bool(table.proposed), Do(open=setup.rules), lit=bool(table.proposed)
        ),
        choice("Camp.", "Campaigns: new, switch", Do(open=setup.campaigns)),
        choice("Lights", lights, Do(open=settings.brightness)),
        choice("Tray", "Tray: turn, swap, lanes", Do(open=settings.tray)),
        choice("Phones", "Phones and Wi-Fi", Do(open=phones.phones)),
        choice("Off", "Shut down", Do(open=settings.shut_down)),
    ]
    if own[KEYS:]:
        keys += [*[Key()] * (-len(keys) % KEYS), *own[KEYS:]]
    place = f"Menu {context.page + 1}/{-(-len(keys) // KEYS)}"
    return View(top=(f"{place}   UNDO: back", place), keys=keys)
