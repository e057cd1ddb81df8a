"""The screen that the box rests on."""

from device.panel.screens import cards, dice
from device.panel.view import Box, View


def screen(box: Box) -> View:
    return cards.play(box) if box.table.game == "cards" else dice.play(box)
