"""The box's own settings in the menu: the strip's brightness, sound, the tray, phones and power."""

from functools import lru_cache, partial

import segno
from PIL import Image

from device.panel.canvas import BODY_TOP, HEIGHT, LINE, WIDTH, Canvas
from device.panel.font import BOLD, LARGE, NARROW, SMALL_FONTS
from device.panel.status import ForgetPhones, Pairing, Role, ShutDown, StartPairing
from device.panel.view import BACK, DONE, Context, Do, Key, View, choice, yes_or_no
from device.table.commands import ChangeSettings
from device.table.state import Settings
from device.words import counted

_BRIGHTNESS = (1, 2, 5, 10, 20, 40, 70, 100)  # the eye judges brightness by ratio
_ROLES: dict[Role, str] = {"gm": "GM", "viewer": "Viewer"}


def brightness(context: Context) -> View:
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


def tray(context: Context) -> View:
    settings = context.table.settings
    left, top, right, bottom = settings.tray_area
    # The area is measured in the turned frame, so it turns too, and stays on the same part of the table.
    area = (1 - bottom, left, 1 - top, right)
    whole = Settings().tray_area
    return View(
        top="Tray",
        paint=partial(_paint_tray, settings=settings),
        keys=[
            Key("Turn", Do(ChangeSettings(tray_area=area, tray_rotation=(settings.tray_rotation + 90) % 360))),
            Key("Swap", Do(ChangeSettings(tray_swapped=not settings.tray_swapped))),
            Key("Whole", Do(ChangeSettings(tray_area=whole))) if settings.tray_area != whole else Key(),
            Key("Back", BACK),
        ],
        go=DONE,
    )


def _paint_tray(canvas: Canvas, turn: int, settings: Settings) -> None:
    halves = ("UNSAFE", "SAFE") if settings.tray_swapped else ("SAFE", "UNSAFE")
    for x, half in zip((12, 64), halves, strict=True):
        canvas.outline(x, BODY_TOP + 1, 53, 19)
        canvas.text(x + 1, BODY_TOP + 4, half, 51, (BOLD,), align="centre")
    whole = settings.tray_area == Settings().tray_area
    canvas.text(0, BODY_TOP + 21, f"Picture turned by {settings.tray_rotation}°", align="centre")
    canvas.text(0, BODY_TOP + 21 + LINE, f"The tray is {'all' if whole else 'part'} of it", align="centre")


def phones(context: Context) -> View:
    status = context.status
    on = context.table.settings.network or status.network_forced
    switch = Do(say="The config file keeps it on") if status.network_forced else Do(ChangeSettings(network=not on))
    keys = [choice("Off" if on else "On", "Network is on: switch off" if on else "Network is off: switch on", switch)]
    for role, name in _ROLES.items():
        pair = Do(None if on else ChangeSettings(network=True), open=pairing, request=StartPairing(role))
        keys.append(choice(name, f"{'Pair a phone' if on else 'Switch on, pair'} as {name}", pair))
    keys.append(choice("Forget", "Forget all phones", Do(open=_forget)))
    return View(top=f"{counted(status.phones, 'phone')} paired", keys=keys, go=DONE)


def _forget(context: Context) -> View:
    return View(
        top=f"{counted(context.status.phones, 'phone')} paired",
        title="Forget them all?",
        lines=["Each will have to be paired again to see the table."],
        keys=yes_or_no("Forget", Do(close="this", request=ForgetPhones())),
    )


def pairing(context: Context) -> View | None:
    """The code, until a phone has used it or any key is pressed."""
    if not context.status.pairing:
        return None
    back = Key(tap=BACK)
    paint = partial(_paint_pairing, offer=context.status.pairing)
    return View(paint=paint, bare=True, keys=[back] * 4, go=back, minus=back, plus=back)


def _paint_pairing(canvas: Canvas, turn: int, offer: Pairing) -> None:
    canvas.stamp(0, 0, _qr(offer.url))
    x, width = HEIGHT + 2, WIDTH - HEIGHT - 2
    canvas.text(x, 0, f"Pair as {_ROLES[offer.role]}", align="centre")
    code = f"{offer.code[:3]} {offer.code[3:]}"
    canvas.text(x, LINE + 1, code, fonts=(LARGE, BOLD, *SMALL_FONTS), align="centre")
    address = offer.address if NARROW.width(offer.address) <= width else " :".join(offer.address.rsplit(":", 1))
    for number, line in enumerate([*NARROW.wrap(address, width), "Any key: back"][:3]):
        canvas.text(x, 32 + number * LINE, line, align="centre")


@lru_cache(maxsize=1)
def _qr(text: str) -> Image.Image:
    """Dark on light with a light margin, as scanners expect, and as large as whole pixels allow."""
    code = segno.make_qr(text, error="l")
    rows = [list(row) for row in code.matrix_iter(border=0)]
    modules = Image.new("1", (len(rows), len(rows)))
    modules.putdata([0 if dark else 255 for row in rows for dark in row])
    side = len(rows) * max(1, (HEIGHT - 4) // len(rows))
    image = Image.new("1", (HEIGHT, HEIGHT), 255)
    image.paste(modules.resize((side, side), Image.Resampling.NEAREST), ((HEIGHT - side) // 2,) * 2)
    return image


def shut_down(context: Context) -> View:
    warning = "The latest play is NOT saved!" if context.status.unsaved else "Everything is saved."
    farewell = "Shutting down. Wait until the Pi's green light has stopped flashing, then unplug it."
    return View(
        top="Power",
        title="Shut down?",
        lines=[warning, "Replug the power to start."],
        keys=yes_or_no("Yes", Do(close="all", request=ShutDown(), say=farewell)),
    )
