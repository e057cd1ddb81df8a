"""The OLED: does it answer, and is the driver the right one? The wrong driver shows noise, not an error."""

from collections.abc import Iterator

from msgspec.structs import replace
from PIL import Image, ImageDraw

from stakelight.config.wiring import make_oled
from stakelight.doctor.exam import CONNECT_SECONDS, Exam, Finding, Pattern, setting, trouble
from stakelight.hardware.oled import SIZE
from stakelight.panel.font import BOLD, LARGE, render


def draw_pattern(driver: str) -> Image.Image:
    """A border on the outermost pixels, which a shift of even one column breaks, around text that shows the way up."""
    image = Image.new("1", SIZE)
    ImageDraw.Draw(image).rectangle((0, 0, SIZE[0] - 1, SIZE[1] - 1), outline=255)
    for font, text, top in ((LARGE, "This way up", 13), (BOLD, driver, 35)):
        words = render(font, text)
        image.paste(words, ((SIZE[0] - words.width) // 2, top))
    return image


def check_oled(exam: Exam) -> Iterator[Finding]:
    wiring = exam.config.oled
    driver = wiring.driver
    seen = _show_pattern(exam, driver)
    if seen in ("noise", "dark"):
        # An SSD1309 takes the same commands as an SSD1306, so there is only one other driver to try.
        driver = "ssd1306" if driver == "sh1106" else "sh1106"
        seen = _show_pattern(exam, driver)
    if isinstance(seen, Finding):
        yield seen
    elif seen is None:
        yield Finding("oled", "ok", f"It answers at {wiring.address:#x}. Nobody was asked about its picture.")
    elif seen in ("noise", "dark"):
        advice = 'Use a 128x64, 4-pin I2C module on 3.3 V. Some 2.42" boards need their reset pin wired, or rework.'
        yield Finding("oled", "failed", "It answers, but neither driver draws the pattern.", advice)
    elif driver != wiring.driver:
        turn = {"upside_down": not wiring.upside_down} if seen == "upside down" else {}
        yield Finding("oled", "failed", f"It needs the {driver} driver.", setting("oled", driver=driver, **turn))
    elif seen == "upside down":
        yield Finding(
            "oled", "failed", "Its picture is upside down.", setting("oled", upside_down=not wiring.upside_down)
        )
    else:
        yield Finding("oled", "ok", f"The {driver} driver draws the pattern.")


def _show_pattern(exam: Exam, driver: str) -> Pattern | Finding | None:
    """What the person sees, None with nobody to ask, or why nothing could be drawn."""
    config = replace(exam.config, oled=replace(exam.config.oled, driver=driver))
    oled = make_oled(config, timing=exam.timing)
    oled.show(draw_pattern(driver))
    with oled:
        if problem := trouble(oled):
            return problem
        oled.flush(CONNECT_SECONDS)
        return exam.person.judge_pattern(driver) if exam.person else None
