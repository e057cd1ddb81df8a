"""Judges one camera picture: its light, its focus and how it frames the tray."""

from collections.abc import Iterator, Sequence

from stakelight.doctor.exam import Finding
from stakelight.vision.cards.events import SeenCard
from stakelight.vision.quality import (
    COMFORTABLE_LANE_CARD,
    DARK_LEVEL,
    GLARE_SHARE,
    MOST_BLUR,
    card_corners,
    card_height,
    edge_blur,
    light_levels,
)
from stakelight.vision.types import Image, Tray, within

LEAST_LANE_HEIGHTS = 0.66  # of a card, which is 0.71 wide and only roughly measured

_AIM_LANES = (
    "Aim the camera so that the dealer's lane is on the left, and on the phone page fit the area to the mat's edges."
)
_AIM = "Aim the camera so that the halves lie left and right; the phone page sets the area and rotation."


def judge_light(grey: Image, cards: Sequence[SeenCard]) -> Finding:
    """Judged by the brightest parts, because a dark table is no fault. Cards that were read soften the verdict."""
    bright, burnt = light_levels(grey)
    facts: dict[str, object] = {"brightest": bright, "burnt_out": burnt}
    if bright < DARK_LEVEL:
        summary = f"Too dark: the brightest parts are at {bright} of 255."
        advice = "Put a lamp beside the tray, and peel any film off the lens. A dark, empty tray looks like this too."
        return Finding("light", "warning" if cards else "failed", summary, advice, facts)
    if burnt > GLARE_SHARE:
        advice = "Move the lamp to one side or shade it. On a very dark table, a paler mat calms the exposure."
        return Finding("light", "warning", f"Glare: {burnt:.0%} of the tray is pure white.", advice, facts)
    return Finding("light", "ok", f"The brightest parts are at {bright} of 255, with no glare.", facts=facts)


def judge_focus(grey: Image, cards: Sequence[SeenCard], distance_cm: int) -> Finding:
    blur = edge_blur(grey)
    if blur is None:
        return Finding("focus", "skipped", "Nothing in the tray has an edge to judge.", "Lay a card in it.")
    facts: dict[str, object] = {"blur_px": round(blur, 2)}
    if blur <= MOST_BLUR:
        return Finding("focus", "ok", f"Sharp: edges are blurred by {blur:.1f} px.", facts=facts)
    advice = (
        "For a Camera Module 3, run `sudo stakelight doctor camera` at a terminal, which measures the focus that "
        f"is otherwise guessed from distance_cm (now {distance_cm}). "
        "Turn a Module 2's lens by hand, and raise a webcam."
    )
    summary = f"Out of focus: edges are blurred by {blur:.1f} px, and {MOST_BLUR} is the limit."
    return Finding("focus", "warning" if cards else "failed", summary, advice, facts)


def judge_mirror(cards: Sequence[SeenCard], flipped: Sequence[SeenCard], setting: bool) -> Iterator[Finding]:
    """Speaks only if more ranks are read in the `flipped` picture. `setting` is the config's `camera.mirror`.

    Ranks that look the same in a mirror tell nothing, and are not counted.
    """
    as_given, swapped = (sum(card.rank not in (None, "A", "8", "JOKER") for card in read) for read in (cards, flipped))
    if swapped > as_given:
        summary = (
            f"The picture is a mirror image: ranks read are {as_given} as it is, and {swapped} when it is flipped."
        )
        advice = f"Set mirror = {'false' if setting else 'true'} under [camera] in the config, and restart Stakelight."
        yield Finding("mirror", "failed", summary, advice, {"ranks": as_given, "ranks_flipped": swapped})


def judge_framing(image: Image, cards: Sequence[SeenCard], tray: Tray, laid: bool) -> Finding:
    """`laid` says that somebody has put a card in each half, and in the dealer's lane if there is one."""
    inside = [card for card in cards if within(card.centre, tray.area)]
    if not inside:
        if not laid:
            return Finding(
                "framing", "skipped", "No card was read in the tray.", "Lay a card in each half to check it."
            )
        summary = "Cards were read, but outside the tray's area." if cards else "No card was read."
        return Finding("framing", "failed", summary, f"Mend the light and focus first. {_AIM}")
    size = round(min(card_height(card, image) for card in inside))
    halves = {_half(card, tray): _name(card) for card in inside}
    read = " and ".join(f"{name} as {half}" for half, name in sorted(halves.items()))
    facts: dict[str, object] = {"card_px": size, "read": halves, "area": tray.area, "rotation": tray.rotation}
    if tray.lanes and (fault := _lanes_fault(tray, set(halves), size / image.shape[1], laid)):
        return Finding("framing", "failed", f"Read {read}, but {fault}.", _AIM_LANES, facts)
    if laid and len(halves) < 2:
        return Finding("framing", "failed", f"Read {read}, and nothing in the other half.", _AIM, facts)
    comfortable = COMFORTABLE_LANE_CARD  # with halves too, or the mast would have to move between games
    if size < comfortable:
        summary = f"Cards are about {size} px tall, and {comfortable} or more read best."
        advice = f"Lower the camera to {size / comfortable:.0%} of its height, or less."
        return Finding("framing", "warning", summary, advice, facts)
    if not all(within(point, (0, 0, 1, 1)) for card in inside for point in card_corners(card)):
        advice = "Raise the camera a little, or centre the tray under it."
        return Finding("framing", "warning", f"Read {read}, but a card runs off the picture.", advice, facts)
    return Finding("framing", "ok", f"Read {read}. Cards are about {size} px tall.", facts=facts)


def _lanes_fault(tray: Tray, zones: set[str], height: float, laid: bool) -> str | None:
    """`height` is a card's, as a fraction of the picture's width."""
    if laid and (empty := [name for name in ("dealer", *tray.half_areas) if name not in zones]):
        return f"nothing as {' or '.join(empty)}"
    left, _, right, _ = tray.lane_areas[0]
    if right - left < LEAST_LANE_HEIGHTS * height:
        return f"with {tray.lanes} seats each lane is narrower than a card"
    return None


def _half(card: SeenCard, tray: Tray) -> str:
    return tray.zone_at(card.centre) or "outside"


def _name(card: SeenCard) -> str:
    return "a joker" if card.suit is None else f"{card.rank or 'a card'} of {card.suit}"
