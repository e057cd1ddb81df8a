"""What a tentative track is, once it is no known card: whether it is a card at all, and how it came there."""

from typing import Literal, TypeAlias

from stakelight.vision.cards.nets import PLAINLY
from stakelight.vision.cards.tracking.indices import Index
from stakelight.vision.cards.tracking.outline import IN_PLACE, NUDGED, WIDTH, footprints
from stakelight.vision.cards.tracking.track import ALIKE, BARELY_ALIKE, Origin, Track
from stakelight.vision.cards.tracking.view import FRAME_S, MISSING_S, REST_S, WAKING_S, TrayView
from stakelight.vision.cards.voting import SURE_LONE_INDEX, Vote
from stakelight.vision.motion import differs, grown, is_set

Depth: TypeAlias = Literal["top", "beneath", "no card"]

READING_S = 0.35
"""How long anything less than a firm card stays tentative, and is looked at more closely."""


def rested(seen: Track, view: TrayView) -> bool:
    """A card with a name need only have a still corner, since fingers may go on moving over the rest of it."""
    plain = seen.name and any(index.corner.clarity > PLAINLY for index in seen.indices)
    aged = view.now - seen.landed_at >= (FRAME_S if seen.firm else REST_S if plain else READING_S)
    if seen.name or not aged:
        return aged
    return view.settled(seen.outline, REST_S) and not view.survey.looking(seen.outline.centre)


def depth_of(seen: Track, tracks: list[Track], tentative: list[Track], view: TrayView) -> Depth | None:
    """None while it must wait: for a likelier card beside it, or for a hand, which makes old cards look new."""
    if seen.firm:
        return "top"
    pile, nearby = seen.pile_in(tracks), [other for other in tentative if seen.outline.distance(other.outline) < 1]
    if nearby[0] is not seen and (nearby[0].name or len(nearby[0].indices) > len(seen.indices)):
        return None
    alike = [track for track in pile if not track.lies_open and track.evidence.suit == seen.evidence.suit]
    alike = [track for track in alike if track.miss(seen) < NUDGED and not seen.evidence.confirmed]
    may_be_old = not seen.name or any(not seen.whole or track.resemblance(view) > BARELY_ALIKE for track in alike)
    if may_be_old and view.arm_on([track.outline for track in pile + nearby]):
        return None
    if false_face(seen, tracks, view):
        return "no card"
    top = pile[-1] if pile else None
    while top and (cover := top.cover_in(tracks)):
        top = cover
    # A pip or a half-covered index of a known card can pass for a corner.
    old = any(t.miss(seen) < IN_PLACE or (t.whole and t.name and t.name == seen.name) for t in pile)
    beside = top and seen.name and not old and seen.outline.distance(top.outline) > 2 * NUDGED
    if top is None or beside or not _still_on_top(top, seen, view):
        return "top"
    if old or seen.name:
        return "no card" if old else "beneath"
    seen_whole = [track for track in pile if track.lies_open or track.origin == "landed"]
    on_one = any(track.outline.contains(index.pose.place) for track in seen_whole for index in seen.indices)
    legible = (seen.evidence.sure or seen.evidence.rank) and not on_one
    names = {track.name for track in pile if track.name}
    strange = (index for index in seen.indices if Vote((index.corner,)).name not in names)
    return "beneath" if legible or any(_of_another(index, seen_whole) for index in strange) else "no card"


def _of_another(index: Index, known: list[Track]) -> bool:
    """Whether a mark that has no name is a card's all the same. One that is covered early in a hand shows no more."""
    on = [track for track in known if track.outline.contains(index.pose.place)]
    no_pip = not on or (index.corner.is_index >= SURE_LONE_INDEX and not any(track.lies_open for track in on))
    return no_pip and all(track.outline.miss(index.pose) > 2 * IN_PLACE for track in known)


def _still_on_top(top: Track, seen: Track, view: TrayView) -> bool:
    """Faces can be alike, as those of two 3s are. And a card laid across another can leave both its corners showing."""
    if top.lies_open:
        return not seen.name or top.resemblance(view) > BARELY_ALIKE
    missing = [index.pose for index in top.indices if index not in top.in_sight]
    hides = any(seen.outline.contains(pose.place) or seen.outline.miss(pose) < IN_PLACE for pose in missing)
    return not (seen.name and (seen.whole or hides)) and top.resemblance(view) > ALIKE


def false_face(bare: Track, tracks: list[Track], view: TrayView) -> bool:
    """Whether a face with no index of its own would hide another card's, which is in sight."""
    indices = [] if bare.evidence.vote else [index for track in tracks if track.name for index in track.in_sight]
    under = [index for index in indices if abs(index.pose.place - bare.outline.centre) < WIDTH / 2 * view.card_height]
    return view.survey.check(under, view.frame)


def origin_of(seen: Track, depth: Depth, tracks: list[Track], view: TrayView) -> Origin | None:
    """Whether a new card has landed or only come into view. None if it has moved on, or an arm leaves that open."""
    if seen.indices and not (view.survey.check(seen.indices, view.frame) or _only_crept(seen, view)):
        return None
    outline, picture, pile = seen.outline, view.frame.thumbnail, seen.pile_in(tracks)
    if view.quiet(outline, view.woke_at + WAKING_S):
        return "found"
    if not any(track.indices for track in pile) and view.backdrop.shows(picture, outline.centre, outline.height / 2):
        return "found"  # by better light
    top = pile[-1] if pile else None
    if top and depth == "beneath":
        peeps = not any(top.outline.contains(index.pose.place) for index in seen.indices)
        return "found" if peeps and any(track.origin == "found" for track in pile) else "unseen"
    if top is None or top.origin != "found" or top.picture is None or top.in_sight:
        return "landed"
    # Anything may lie under a found card. But what sticks out from its place, and was not there before, has landed.
    own = footprints([outline], picture.shape)
    new = own & differs(picture, top.picture) & ~footprints([top.outline], picture.shape)
    new &= ~grown(view.foreground().arms, 1)
    beyond = [index.pose.place for index in seen.indices if not top.outline.contains(index.pose.place)]
    sticks_out = new.sum() > 0.03 * own.sum() or any(is_set(grown(new, 1), place) for place in beyond)
    if not sticks_out and view.arm_on([outline]):
        return None
    if view.now - top.leaving_at < MISSING_S:
        top.state = "gone"
        return "unseen" if sticks_out else "found"
    return "landed" if sticks_out else "unseen"


def _only_crept(seen: Track, view: TrayView) -> bool:
    """Fingertips shift a card by a few pixels, which spoils the print of its index but not the reading."""
    again = Vote((view.recogniser.reader.read(view.frame.image, seen.indices[0].pose),))
    return bool(seen.name) and again.sure and again.name == seen.name


def watch_leave(track: Track, view: TrayView) -> None:
    """Only seeing a found card slide off tells the one beneath it from one that is dealt exactly onto it."""
    vote, outline = track.evidence.vote, track.outline
    if track.origin == "found" and vote and view.now - track.seen_at < 1.5 and view.motion.last_moved == view.now:
        for corner in view.survey.glance(view.frame.image, outline.centre, outline.height):
            if corner.is_index * vote.likeness(Vote((corner,))) > 0.5 and outline.miss(corner.pose) > IN_PLACE:
                track.leaving_at = view.now
