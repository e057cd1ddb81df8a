"""Any dice that lie under the camera."""

from collections.abc import Iterator

from stakelight.doctor.exam import Exam, Finding
from stakelight.vision.annotate import Album
from stakelight.vision.dice.annotate import annotate
from stakelight.vision.dice.events import SeenDie
from stakelight.vision.quality import SMALLEST_DIE
from stakelight.vision.stills import read_dice
from stakelight.vision.types import Image, within


def dice_in(image: Image, exam: Exam) -> list[SeenDie]:
    return [die for die in read_dice(image) if within(die.centre, exam.tray.area)]


def judge_throw(image: Image, exam: Exam) -> Iterator[Finding]:
    """Says what the dice in the tray show, if there are any."""
    dice = dice_in(image, exam)
    if not dice:
        return
    size = round(min(die.size[0] for die in dice) * image.shape[1])
    summary = f"Read {', '.join(map(str, dice))}. The smallest is {size} px wide."
    facts: dict[str, object] = {"die_px": size, "dice": [{"sides": die.sides, "face": die.face} for die in dice]}
    if size < SMALLEST_DIE:
        advice = f"Dice need {SMALLEST_DIE} px. Lower the camera to {size / SMALLEST_DIE:.0%} of its height, or less."
        yield Finding("throw", "warning", summary, advice, facts)
    elif any(die.doubt for die in dice):
        advice = (
            "The box would ask about those with a question mark. Light the tray from one side, or lower the camera."
        )
        yield Finding("throw", "warning", summary, advice, facts)
    else:
        yield Finding("throw", "ok", summary, facts=facts)
    if exam.pictures is not None:
        yield Finding("picture", "ok", f"The dice are in {Album(exam.pictures).add('dice', annotate(image, dice))}.")
