"""The figures on the drawn deck: the upper half of a jack, queen, king or jester, in a frame 40 by 36 mm."""

from PIL import Image

from stakelight.sim.art.pen import Colour, Pen, curve, mirrored
from stakelight.vision.cards.events import Rank

WIDTH, HEIGHT = 40.0, 36.0
_MIDDLE = 22.0  # off centre, which leaves room for the suit sign beside the head

_LINE = (36, 40, 78)
_GOLD = (232, 180, 52)
_RED = (196, 40, 46)
_BLUE = (44, 78, 150)
_SKIN = (250, 226, 200)
_WHITE = (250, 247, 238)


def figure(rank: Rank, red: bool, paper: Colour, scale: float) -> Image.Image:
    image = Image.new("RGB", (round(WIDTH * scale), round(HEIGHT * scale)), paper)
    pen = Pen(image, scale)
    robe, trim = (_RED, _BLUE) if red else (_BLUE, _RED)
    _held(pen, rank)
    _robe(pen, robe, trim)
    _head(pen, rank)
    _hat(pen, rank, robe, trim)
    return image


def _both(pen: Pen, right: list[tuple[float, float]], fill: Colour) -> None:
    """A symmetrical shape, given by its right-hand side measured from the figure's middle."""
    pen.shape([(_MIDDLE + x, y) for x, y in mirrored(right)], fill, _LINE)


def _held(pen: Pen, rank: Rank) -> None:
    if rank == "K":
        pen.shape([(35.4, 30), (35.4, 5), (36.4, 2), (37.4, 5), (37.4, 30)], (206, 214, 226), _LINE)
        pen.box((33.6, 20, 39.2, 21.4), 0.6, _GOLD, _LINE)
    elif rank == "Q":
        pen.line(curve((36, 31), (34, 25), (37, 21), (36, 15)), (52, 120, 72), 0.7)
        for petal in ((36, 12.2), (37.8, 13.6), (37.1, 15.6), (34.9, 15.6), (34.2, 13.6)):
            pen.disc(petal, 1.3, _RED, _LINE)
        pen.disc((36, 14.1), 0.9, _GOLD, _LINE)
    elif rank == "J":
        pen.box((35.9, 8, 37.1, 32), 0, _GOLD, _LINE)
        pen.shape([(36.5, 1.5), (38.2, 7), (36.5, 9.5), (34.8, 7)], (206, 214, 226), _LINE)


def _robe(pen: Pen, robe: Colour, trim: Colour) -> None:
    _both(pen, [*curve((3, 21), (9, 23), (17.5, 23), (17.5, 37))], robe)
    _both(pen, [(7.5, 22.4), (11, 23.4), (7.5, 37)], _GOLD)
    _both(pen, [(6.5, 22.2), (4, 37)], trim)
    for step in range(4):
        for side in (-1, 1):
            pen.disc((_MIDDLE + side * (8.4 - 0.85 * step), 25 + 3 * step), 0.6, _LINE)
            pen.line(
                [
                    (_MIDDLE + side * (11.6 - 0.8 * step), 27 + 2.6 * step),
                    (_MIDDLE + side * (14.2 + 0.8 * step), 28 + 2.6 * step),
                ],
                _WHITE,
                0.5,
            )
    for y in (30, 33.4):
        pen.disc((_MIDDLE, y), 1.0, _GOLD, _LINE)
    _both(pen, curve((4, 20), (9, 21.5), (6, 27), (0, 27)), _WHITE)


def _head(pen: Pen, rank: Rank) -> None:
    hair = {"K": (226, 226, 230), "Q": _GOLD}.get(rank, (150, 96, 48))
    fall = 23 if rank == "Q" else 19
    _both(pen, curve((5, 9), (7.5, 12), (5.5, fall - 5), (8, fall - 1), (7, fall + 1), (4, fall + 1), (2, fall)), hair)
    _both(pen, curve((4.4, 9), (5, 16), (3.6, 21.5), (0, 21.5)), _SKIN)
    if rank == "K":
        _both(pen, [*curve((0, 17.4), (2, 17), (3.5, 18), (4.4, 16), (5, 21), (2.5, 24), (0, 25.5))], hair)
    for side in (-1, 1):
        pen.disc((_MIDDLE + side * 1.9, 13.8), 0.45, _LINE)
        pen.line([(_MIDDLE + side * 0.9, 12.7), (_MIDDLE + side * 2, 12.3), (_MIDDLE + side * 3, 12.8)], _LINE)
    pen.line([(_MIDDLE, 14), (_MIDDLE - 0.6, 16.6), (_MIDDLE + 0.5, 16.7)], _LINE, 0.25)
    pen.line([(_MIDDLE + x, y) for x, y in curve((-1.3, 18.5), (-0.5, 19.2), (0.5, 19.2), (1.3, 18.5))], _RED, 0.5)


def _hat(pen: Pen, rank: Rank, robe: Colour, trim: Colour) -> None:
    if rank == "K":
        _both(pen, curve((0, 3), (4, 3), (6, 5), (5, 9)), trim)
        _both(pen, [(0, 1.6), (1.9, 6.2), (3.6, 2.6), (4.4, 6.4), (7, 3.2), (5.4, 9)], _GOLD)
    elif rank == "Q":
        _both(pen, [(0, 3.6), (1.5, 7), (3.1, 4.4), (3.9, 7.2), (6, 5.4), (5.2, 9)], _GOLD)
        for x, y in ((0, 3.2), (3.1, 4), (-3.1, 4), (6, 5), (-6, 5)):
            pen.disc((_MIDDLE + x, y), 0.7, _WHITE, _LINE)
    elif rank == "J":
        pen.shape(curve((25, 7), (26, 2), (30, 1), (33, 2), (31, 4), (29, 7), (25, 7)), _GOLD, _LINE)
        _both(pen, curve((0, 4), (8, 4), (9, 8), (5, 9)), trim)
    else:
        _both(pen, curve((0, 7), (4, 1), (10, 2), (11.5, 9), (9, 6), (6, 6), (5, 9)), robe)
        _both(pen, curve((0, 2), (1, 4), (2.5, 6), (2.5, 9)), trim)
        for x, y in ((0, 1.6), (11.5, 9.6), (-11.5, 9.6)):
            pen.disc((_MIDDLE + x, y), 1.1, _GOLD, _LINE)
    pen.box((_MIDDLE - 5.6, 8.4, _MIDDLE + 5.6, 10.6), 0.8, _GOLD, _LINE)
    for x in (-3.2, 0, 3.2):
        pen.disc((_MIDDLE + x, 9.5), 0.55, robe)
