"""Pictures of a throw that has not been counted yet."""

from PIL import Image, ImageDraw

from stakelight.base.words import listed
from stakelight.panel.canvas import BODY_TOP, LINE, WIDTH, Canvas, Wording
from stakelight.panel.font import BOLD, LARGE, NARROW
from stakelight.throws.dice import PERCENTILE, Dice, Thrown

_FEW = 6
_MAP = 30
"""The side of the little map of the tray, in pixels."""
_DOT, _RING = 1, 3
"""The radius of another die on it, and of the one that is asked about."""
_SQUARE = 16 / 9
"""What makes a step across the picture as long as one down it."""


def kind(sides: int) -> str:
    return "d%" if sides == PERCENTILE else f"d{sides}"


def face_text(sides: int, face: int | None) -> str:
    return "?" if face is None else f"{face:02}" if sides == PERCENTILE else str(face)


def die_text(die: Thrown) -> str:
    return f"{kind(die.sides)}: {face_text(die.sides, die.face)}"


def dice_text(dice: Dice) -> str:
    """For a phone, which may also say it aloud."""
    shown = [f"{'an unread' if die.face is None else f'{die.face} on a'} {kind(die.sides)}" for die in dice]
    return f"The camera sees {listed(shown)}."


def paint_dice(canvas: Canvas, turn: int, dice: Dice, lines: tuple[Wording, Wording]) -> None:
    """The faces as they lie from left to right, above two lines."""
    faces = [face_text(die.sides, die.face) for die in dice]
    if len(dice) <= _FEW:
        width = min(32, WIDTH // len(dice))
        for number, (die, face) in enumerate(zip(dice, faces, strict=True)):
            x = (WIDTH - width * len(dice)) // 2 + number * width
            canvas.text(x, BODY_TOP - 2, face, width - 1, (LARGE, BOLD, NARROW), align="centre", height=LARGE.height)
            canvas.text(x, BODY_TOP + 12, kind(die.sides), width - 1, align="centre")
    else:
        half = -(-len(faces) // 2)
        for row, part in enumerate((faces[:half], faces[half:])):
            canvas.text(0, BODY_TOP + row * LINE, ("   ".join(part), " ".join(part)), align="centre")
    canvas.text(0, 32, lines[0])
    canvas.text(0, 42, lines[1])


def paint_one(canvas: Canvas, turn: int, dice: Dice, index: int, lines: tuple[Wording, ...]) -> None:
    """Where one die lies among the others, beside three lines and above a fourth."""
    placed = len({die.place for die in dice}) == len(dice) > 1
    if placed:
        canvas.stamp(0, BODY_TOP, _map(dice, index))
    for row, line in enumerate(lines):
        canvas.text((_MAP + 3) * (placed and row < 3), BODY_TOP + row * LINE, line)


def _map(dice: Dice, index: int) -> Image.Image:
    """As the camera sees them, and as large as fits."""
    image = Image.new("1", (_MAP, _MAP))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, _MAP - 1, _MAP - 1), 2, outline=255)
    xs, ys = [die.place[0] * _SQUARE for die in dice], [float(die.place[1]) for die in dice]
    scale = (_MAP - 2 * _RING - 6) / max(max(xs) - min(xs), max(ys) - min(ys))
    for number in sorted(range(len(dice)), key=lambda number: number == index):
        x, y = (round((_MAP - 1) / 2 + (own[number] - (min(own) + max(own)) / 2) * scale) for own in (xs, ys))
        if number == index:
            draw.rectangle((x - _RING, y - _RING, x + _RING, y + _RING), fill=255)
        else:
            draw.rectangle((x - _DOT, y - _DOT, x + _DOT, y + _DOT), outline=255)
    return image
