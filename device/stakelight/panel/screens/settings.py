"""The box's own settings in the menu: the strip's brightness, sound, the tray and power."""

from functools import partial

from stakelight.base.words import counted
from stakelight.core.commands import ChangeSettings, ForgetLooks
from stakelight.core.state import Settings
from stakelight.panel.canvas import BODY_TOP, LINE, WIDTH, Canvas
from stakelight.panel.font import BOLD, LARGE
from stakelight.panel.game import playing
from stakelight.panel.screens.phones import pair
from stakelight.panel.status import ShutDown
from stakelight.panel.view import BACK, DONE, AnyContext, Do, Key, View, lanes_key, yes_or_no

_BRIGHTNESS = (1, 2, 5, 10, 20, 40, 70, 100)  # the eye judges brightness by ratio
_WIDEST_LANE, _HALF_WIDTH = 16, 38


def brightness(context: AnyContext) -> View:
    now = context.table.settings.brightness
    lower = Do(ChangeSettings(brightness=max((step for step in _BRIGHTNESS if step < now), default=now)))
    higher = Do(ChangeSettings(brightness=min((step for step in _BRIGHTNESS if step > now), default=now)))
    muted = context.table.settings.muted
    mute = Key("Mute", Do(ChangeSettings(muted=not muted), say="Sound is on" if muted else "Muted"), lit=muted)
    return View(
        top="Strip brightness",
        paint=partial(_paint_brightness, percent=now),
        keys=[Key("Less", lower), Key("More", higher), mute if context.status.buzzer else Key(), Key("Back", BACK)],
        minus=Key(tap=lower),
        plus=Key(tap=higher),
        go=DONE,
    )


def _paint_brightness(canvas: Canvas, turn: int, percent: int) -> None:
    canvas.text(0, BODY_TOP + 3, f"{percent}%", fonts=(LARGE,), align="centre")
    width = WIDTH // len(_BRIGHTNESS)
    for number, step in enumerate(_BRIGHTNESS):
        (canvas.fill if step <= percent else canvas.outline)(number * width + 1, BODY_TOP + 25, width - 2, 8)


def tray(context: AnyContext) -> View:
    settings = context.table.settings
    left, top, right, bottom = settings.tray_area
    # The area is measured in the turned frame, so it turns too, and stays on the same part of the table.
    area = (1 - bottom, left, 1 - top, right)
    whole = Settings().tray_area
    return View(
        top="Tray",
        paint=partial(
            _paint_tray, settings=settings, seats=len(context.table.seats), zones=playing(context.whole)[0].zones
        ),
        keys=[
            Key("Turn", Do(ChangeSettings(tray_area=area, tray_rotation=(settings.tray_rotation + 90) % 360))),
            Key("Swap", Do(ChangeSettings(tray_swapped=not settings.tray_swapped))),
            Key("Whole", Do(ChangeSettings(tray_area=whole))) if settings.tray_area != whole else Key(),
            lanes_key(context.table),
            *[Key(("Forget looks", "Forget"), Do(open=forget_looks))] * bool(context.whole.lessons),
        ],
        go=DONE,
    )


def forget_looks(context: AnyContext) -> View:
    return View(
        top="Tray",
        title=f"Forget {counted(len(context.whole.lessons), 'look')}?",
        lines=["Your answers taught them.", "The box will ask again."],
        keys=yes_or_no("Yes", Do(ForgetLooks(), "all")),
    )


def _paint_tray(canvas: Canvas, turn: int, settings: Settings, seats: int, zones: tuple[str, str]) -> None:
    halves = [zone.upper() for zone in (reversed(zones) if settings.tray_swapped else zones)]
    if settings.tray_layout == "lanes":
        _paint_lanes(canvas, halves, seats)
    else:
        for x, half in zip((12, 64), halves, strict=True):
            canvas.outline(x, BODY_TOP + 1, 53, 19)
            canvas.text(x + 1, BODY_TOP + 4, half, 51, (BOLD,), align="centre")
    whole = settings.tray_area == Settings().tray_area
    canvas.text(0, BODY_TOP + 21, f"Picture turned by {settings.tray_rotation}°", align="centre")
    canvas.text(0, BODY_TOP + 21 + LINE, f"The tray is {'all' if whole else 'part'} of it", align="centre")


def _paint_lanes(canvas: Canvas, halves: list[str], seats: int) -> None:
    width = min(_WIDEST_LANE, (WIDTH - _HALF_WIDTH) // (seats + 1))
    left = (WIDTH - _HALF_WIDTH - width * (seats + 1)) // 2
    for lane in range(seats + 1):
        canvas.outline(left + lane * width, BODY_TOP, width + 1, 21)
        canvas.text(left + lane * width + 1, BODY_TOP + 5, str(lane or "D"), width - 1, align="centre")
    left += width * (seats + 1)
    for y, half in zip((BODY_TOP, BODY_TOP + LINE), halves, strict=True):
        canvas.outline(left, y, _HALF_WIDTH, LINE + 1)
        canvas.text(left + 1, y + 1, half, _HALF_WIDTH - 2, align="centre")


def shut_down(context: AnyContext) -> View:
    farewell = "Shutting down. Wait until the Pi's green light has stopped flashing, then unplug it."
    off = Do(close="all", request=ShutDown(), say=farewell)
    if not context.status.unsaved:
        lines = ["Everything is saved.", "Replug the power to start."]
        return View(top="Power", title="Shut down?", lines=lines, keys=yes_or_no("Yes", off))
    # The download takes the place of Yes, so that habit loses nothing. A GM's page has it at the top.
    return View(
        top="Power",
        lines=["Switching off now loses the latest play. Download it first, on a GM's phone."],
        keys=[Key("Phone", pair(context, "gm")), Key(), Key("Lose it", off), Key("Back", BACK)],
    )
