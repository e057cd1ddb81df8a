"""The colours of an invented deck. Many have inks that say nothing of the suit, so that the nets must go by shape."""

from dataclasses import dataclass

from training.ink import Colour, Luck

BLUE, GREEN, YELLOW = (190, 80, 20), (60, 135, 20), (20, 150, 235)
DARK_SHARE = 0.28
"""Of all decks, those with pale ink on dark stock."""


@dataclass(frozen=True)
class Palette:
    stock: Colour
    inks: list[Colour]
    """One for each suit, in the order of `layout.SUITS`."""
    rank_ink: Colour | None
    """For a deck that prints every rank in one colour, whatever its suit."""
    dark: bool


def palette(luck: Luck) -> Palette:
    return _dark(luck) if luck.chance(DARK_SHARE) else _pale(luck)


def _pale(luck: Luck) -> Palette:
    stock = luck.near(luck.choice([(242, 242, 242)] * 5 + [(215, 232, 242), (180, 212, 230)]), 6)
    black = luck.near([luck.uniform(8, 55)] * 3, 8)
    red = (luck.uniform(10, 75), luck.uniform(10, 65), luck.uniform(150, 245))
    inks = [black, red, red, black]
    if luck.chance(0.13):
        green, blue, yellow = (luck.near(colour, 25) for colour in (GREEN, BLUE, YELLOW))
        schemes = [[green, blue, red, black], [black, yellow, red, green], [blue, yellow, red, black]]
        inks = luck.choice([*schemes, schemes[0], [green, yellow, red, blue]])
    elif luck.chance(0.1):
        inks = [luck.choice([black, black, red, luck.colour(0, 150)])] * 4
    return Palette(stock, inks, black if luck.chance(0.02) else None, dark=False)


def _dark(luck: Luck) -> Palette:
    black = luck.near([luck.uniform(0, 45)] * 3, 5)
    stock = luck.choice([black, black, black, luck.near((75, 35, 20), 20), luck.colour(0, 85)])
    white = luck.near([luck.uniform(215, 250) if luck.chance(0.7) else luck.uniform(120, 215)] * 3, 8)
    red = (luck.uniform(0, 70), luck.uniform(0, 60), luck.uniform(150, 255))
    gold = luck.near((90, 175, 215), 40)

    def bright() -> Colour:
        blue, green, red = luck.sample([luck.uniform(150, 255), luck.uniform(0, 255), luck.uniform(0, 160)], 3)
        return blue, green, red

    one, other = (luck.choice([white, gold, bright()]) for _ in range(2))
    schemes = [[white] * 4, [gold] * 4, [luck.choice([red, bright()])] * 4, [white, red, red, white]]
    schemes += [[one, other, other, one], [bright() for _ in range(4)]]
    inks = luck.choices(schemes, [30, 16, 12, 24, 10, 8])[0]
    return Palette(stock, inks, luck.choice([white, gold]) if luck.chance(0.12) else None, dark=True)
