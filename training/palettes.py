"""The colours of an invented deck. Many have inks that say nothing of the suit, so that the nets must go by shape."""

from dataclasses import dataclass

from training.ink import Colour, RandomSource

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


def palette(rng: RandomSource) -> Palette:
    return _dark(rng) if rng.chance(DARK_SHARE) else _pale(rng)


def _pale(rng: RandomSource) -> Palette:
    stock = rng.near(rng.choice([(242, 242, 242)] * 5 + [(215, 232, 242), (180, 212, 230)]), 6)
    black = rng.near([rng.uniform(8, 55)] * 3, 8)
    red = (rng.uniform(10, 75), rng.uniform(10, 65), rng.uniform(150, 245))
    inks = [black, red, red, black]
    if rng.chance(0.13):
        green, blue, yellow = (rng.near(colour, 25) for colour in (GREEN, BLUE, YELLOW))
        schemes = [[green, blue, red, black], [black, yellow, red, green], [blue, yellow, red, black]]
        inks = rng.choice([*schemes, schemes[0], [green, yellow, red, blue]])
    elif rng.chance(0.1):
        inks = [rng.choice([black, black, red, rng.colour(0, 150)])] * 4
    return Palette(stock, inks, black if rng.chance(0.02) else None, dark=False)


def _dark(rng: RandomSource) -> Palette:
    black = rng.near([rng.uniform(0, 45)] * 3, 5)
    stock = rng.choice([black, black, black, rng.near((75, 35, 20), 20), rng.colour(0, 85)])
    white = rng.near([rng.uniform(215, 250) if rng.chance(0.7) else rng.uniform(120, 215)] * 3, 8)
    red = (rng.uniform(0, 70), rng.uniform(0, 60), rng.uniform(150, 255))
    gold = rng.near((90, 175, 215), 40)

    def bright() -> Colour:
        blue, green, red = rng.sample([rng.uniform(150, 255), rng.uniform(0, 255), rng.uniform(0, 160)], 3)
        return blue, green, red

    one, other = (rng.choice([white, gold, bright()]) for _ in range(2))
    schemes = [[white] * 4, [gold] * 4, [rng.choice([red, bright()])] * 4, [white, red, red, white]]
    schemes += [[one, other, other, one], [bright() for _ in range(4)]]
    inks = rng.choices(schemes, [30, 16, 12, 24, 10, 8])[0]
    return Palette(stock, inks, rng.choice([white, gold]) if rng.chance(0.12) else None, dark=True)
