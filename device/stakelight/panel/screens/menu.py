"""The menu. Its first page belongs to the game in play, and so may its last. Those between are the same in all."""

from stakelight.core import commands
from stakelight.core.registry import or_else, readable
from stakelight.panel.game import playing
from stakelight.panel.screens import phones, settings, setup
from stakelight.panel.view import KEYS, AnyContext, Do, Key, View, choice


def main(context: AnyContext) -> View:
    table, others = context.whole, _other_games(context)
    lights = "Brightness and sound" if context.status.buzzer else "Brightness of the strip"
    own: list[Key] = or_else(lambda: list(playing(table)[0].menu(context.table)), [])
    keys = [
        *[*own, *[Key()] * KEYS][:KEYS],
        others[0] if len(others) == 1 else choice("Games", "Switch to another game", Do(open=games)),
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


def games(context: AnyContext) -> View:
    return View(top="Games", keys=_other_games(context))


def _other_games(context: AnyContext) -> list[Key]:
    return [
        choice(game.title, f"Switch to {game.title.lower()}", Do(commands.SwitchGame(game.name), "all"))
        for game in readable(context.whole)
        if game is not playing(context.whole)[0]
    ]
