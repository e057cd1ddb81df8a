"""Tells a nudge from a second deck's card that is laid on its twin. They end alike, but the twin was carried in."""

from stakelight.vision.cards.tracking.outline import Outline
from stakelight.vision.cards.tracking.track import Track
from stakelight.vision.cards.tracking.tracks import Tracks
from stakelight.vision.cards.tracking.view import FRAME_S
from stakelight.vision.cards.tracking.window import Window
from stakelight.vision.motion import around, differs, share
from stakelight.vision.types import Image

KEPT_FRAMES = 3
ELSEWHERE_S = 0.75
"""A card that was carried over a pile has this long to land somewhere else."""
BESIDE = 0.3
"""In card heights. A nudged card, or one with a hand on it, seems to be no further than this from its place."""
CARD_PX = 75
"""A card's height as the finder sees it, which leaves room for another beside it."""


class Twins:
    """Keeps the first thumbnails of each stir at a card, and searches them if nothing else has come of it."""

    def __init__(self, tracks: Tracks) -> None:
        self._tracks = tracks
        self._stirs: dict[Track, tuple[float, list[Image]]] = {}

    def watch(self, cards: list[Track]) -> None:
        tracks, view, now = self._tracks, self._tracks.view, self._tracks.view.now
        self._stirs = {card: stir for card, stir in self._stirs.items() if card in cards}
        for card in cards if view.motion.last_moved == now else ():
            if card.released and not view.quiet(card.outline, now - FRAME_S):
                pictures = self._stirs.setdefault(card, (now, []))[1]
                pictures += [view.frame.thumbnail] * (len(pictures) < KEPT_FRAMES)
        for card, (began, pictures) in list(self._stirs.items()):
            left = any(other.state == "gone" and other.seen_at > began - 1 for other in tracks.all)
            if left or not pictures or max(view.woke_at, *(other.landed_at for other in tracks.all)) >= began:
                del self._stirs[card]
            elif self._left_alone(card):
                spared = any(view.motion.last_moved_at(at.pose.place, 2 * at.pose.size) < began for at in card.in_sight)
                if spared or card.state != "present" or card.cover_in(tracks.all):
                    pictures.clear()
                elif self._carried(card, pictures.pop(0)):
                    card.returned_at = card.landed_at = now

    def _left_alone(self, card: Track) -> bool:
        view = self._tracks.view
        calm = view.quiet(card.outline, view.now - ELSEWHERE_S) and not (self._tracks.tentative or view.survey.backlog)
        return calm and (card.lies_open or not view.arm_on([card.outline]))

    def _carried(self, card: Track, picture: Image) -> bool:
        """Whether a thumbnail shows a face beside the card, where none lies and the picture has since changed."""
        outline, view = card.outline, self._tracks.view
        finder, changed = view.recogniser.finder, differs(picture, view.frame.thumbnail)
        faces = Window.about(outline.centre, outline.height / CARD_PX, picture.shape).faces_in(finder, picture)
        faces = [face for face in faces if share(around(changed, face.centre, outline.height / 4)) > 0.2]
        seen = (Outline(face.centre, outline.height) for face in faces if 0.8 < face.height / outline.height < 1.3)
        lying = [other.outline for other in self._tracks.lying]
        return any(face.distance(outline) < 1 and min(map(face.distance, lying)) > BESIDE for face in seen)
