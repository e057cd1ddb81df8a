"""The menu's way in for phones: the network, the box's own hotspot, and pairing."""

from functools import lru_cache, partial

import segno
from PIL import Image

from stakelight.base.wifi import Credentials
from stakelight.base.words import counted
from stakelight.core.commands import ChangeSettings
from stakelight.panel import names
from stakelight.panel.canvas import HEIGHT, LINE, WIDTH, Canvas, Wording
from stakelight.panel.font import BOLD, LARGE, NARROW, SMALL_FONTS
from stakelight.panel.status import (
    ForgetPhones,
    PairingCode,
    RevokePhone,
    Role,
    StartHotspot,
    StartPairing,
    StopHotspot,
)
from stakelight.panel.view import BACK, DONE, AnyContext, Do, Key, View, choice, yes_or_no

_ROLES: dict[Role, str] = {"gm": "GM", "viewer": "Viewer"}


def phones(context: AnyContext) -> View:
    status = context.status
    on = context.table.settings.network or status.network_forced
    switch = (
        Do(say="The config or the camera keeps it on") if status.network_forced else Do(ChangeSettings(network=not on))
    )
    keys = [choice("Off" if on else "On", "Network is on: switch off" if on else "Network is off: switch on", switch)]
    for role, name in _ROLES.items():
        keys.append(choice(name, f"{'Pair a phone' if on else 'Switch on, pair'} as {name}", pair(context, role)))
    keys.append(choice("Forget", "Forget all phones", Do(open=_forget)))
    keys += [*_hotspot_keys(context, on), choice("Players", "Invite a player's phone", Do(open=players))]
    return View(
        top=f"{counted(status.phones, 'phone')} paired",
        keys=keys,
        more="Wi-Fi" if context.page == 0 else "more",
        go=DONE,
    )


def players(context: AnyContext) -> View:
    """A seat's key shows its invitation, or offers to shut out the phone that it has."""
    keys = []
    for number, seat in enumerate(context.table.seats):
        has_phone, name = seat.id in context.status.players, names.of_seat(context.table, number)[0]
        do = Do(open=partial(_player, number=number)) if has_phone else pair(context, "player", seat.id)
        text = f"Has a phone: {name}" if has_phone else f"Invite {name}"
        keys.append(choice(names.on_key(context.table, number), text, do, lit=has_phone))
    return View(top="Players' phones", keys=keys)


def _player(context: AnyContext, number: int) -> View | None:
    seat = context.table.seats[number]
    if seat.id not in context.status.players:
        return None
    keys = [
        choice("Invite", "Invite another phone", pair(context, "player", seat.id)),
        choice("Shut out", "Shut this seat's phone out", Do(request=RevokePhone(seat.id), say="The phone is shut out")),
    ]
    return View(top=names.of_seat(context.table, number), keys=keys)


def pair(context: AnyContext, role: Role, seat: int = 0) -> Do:
    on = context.table.settings.network or context.status.network_forced
    return Do(None if on else ChangeSettings(network=True), open=pairing, request=StartPairing(role, seat))


def _hotspot_keys(context: AnyContext, network_on: bool) -> list[Key]:
    def start(renew: bool) -> Do:
        return Do(None if network_on else ChangeSettings(network=True), open=hotspot, request=StartHotspot(renew))

    if context.status.wifi.mode != "hotspot":
        return [choice("Start", "Start the box's hotspot", start(False))]
    return [
        choice("Show", "Show the hotspot's code", start(False)),
        choice("New", "New name and password", start(True)),
        choice("Stop", "Stop the hotspot", Do(request=StopHotspot(), say="The hotspot is off")),
    ]


def hotspot(context: AnyContext) -> View | None:
    """How to join it. Pairing comes next, so any key leads there."""
    wifi = context.status.wifi
    if wifi.mode == "starting":
        return View(top="Hotspot", title="Starting", lines=["The box is leaving its Wi-Fi network."])
    if not wifi.hotspot:
        return None
    onward = Key(tap=Do(close="all", open=phones))
    paint = partial(_paint_hotspot, network=wifi.hotspot)
    return View(paint=paint, bare=True, keys=[onward] * 4, go=onward, minus=onward, plus=onward)


def _paint_hotspot(canvas: Canvas, turn: int, network: Credentials) -> None:
    canvas.stamp(0, 0, _qr(network.qr_text))
    x, half = HEIGHT + 2, len(network.password) // 2
    canvas.text(x, 0, network.name, align="centre")
    canvas.text(x, LINE + 2, "Password:", align="centre")
    for number, piece in enumerate((network.password[:half], network.password[half:])):
        canvas.text(x, 2 * LINE + 3 + number * (LINE + 2), piece, align="centre")
    canvas.text(x, 32 + 2 * LINE, "Any key: pair", align="centre")


def _forget(context: AnyContext) -> View:
    return View(
        top=f"{counted(context.status.phones, 'phone')} paired",
        title="Forget them all?",
        lines=["Each will have to be paired again to see the table."],
        keys=yes_or_no("Forget", Do(close="this", request=ForgetPhones())),
    )


def pairing(context: AnyContext) -> View | None:
    """The code, until a phone has used it or any key is pressed."""
    if not context.status.pairing:
        return None
    back = Key(tap=BACK)
    offer = context.status.pairing
    invited = (
        names.of_seat(context.table, number) for number, own in enumerate(context.table.seats) if own.id == offer.seat
    )
    paint = partial(_paint_pairing, offer=offer, heading=next(invited, f"Pair as {_ROLES.get(offer.role, 'player')}"))
    return View(paint=paint, bare=True, keys=[back] * 4, go=back, minus=back, plus=back)


def _paint_pairing(canvas: Canvas, turn: int, offer: PairingCode, heading: Wording) -> None:
    canvas.stamp(0, 0, _qr(offer.url))
    x, width = HEIGHT + 2, WIDTH - HEIGHT - 2
    canvas.text(x, 0, heading, align="centre")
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
