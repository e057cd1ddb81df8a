"""Joins the indices and faces that are no card's into tentative tracks."""

from dataclasses import replace

from stakelight.vision.cards.nets import CardFace
from stakelight.vision.cards.recogniser import LIKELY_CARD
from stakelight.vision.cards.tracking.indices import Index
from stakelight.vision.cards.tracking.outline import NUDGED, Outline
from stakelight.vision.cards.tracking.track import Track
from stakelight.vision.cards.tracking.view import TrayView
from stakelight.vision.cards.voting import SURE_INDEX, Vote, careful_votes
from stakelight.vision.motion import SCALE

SURE_FACE_HEAT = 0.5
CREEP_S = 0.8
FACE_MISS = 0.22
"""How far a face's centre may be from where its corners point, in card heights."""


def votes(indices: list[Index], faces: list[CardFace], view: TrayView) -> list[tuple[list[Index], Vote]]:
    """One for each card, with its indices. Where the name is in doubt, other witnesses are heard."""
    found = []
    for vote in careful_votes([index.corner for index in indices]):
        own = [index for index in indices if index.corner in vote.corners]
        if not vote.name and len(own) > 1:  # a 6 that the picture's edge cuts can pass for an 8
            uncut = tuple(one for one in vote.corners if _to_edge(one.pose.place, view) > 1.2 * one.pose.size)
            vote = replace(vote, corners=uncut or vote.corners)
        if vote.needs_pips or vote.needs_count:
            vote = view.recogniser.witnessed(view.image(), vote, faces)
        found.append((own, view.recogniser.recalled(vote)))
    return found


def _to_edge(place: complex, view: TrayView) -> float:
    rows, columns = view.frame.thumbnail.shape[:2]
    return min(place.real, place.imag, columns * SCALE - place.real, rows * SCALE - place.imag)


def _is_face_of(vote: Vote, face: CardFace, view: TrayView) -> bool:
    """A corner that points out of the picture knows the way to its card's centre better than the distance."""
    place, share = vote.corners[0].pose.place, face.height / vote.height if _to_edge(vote.centre, view) < 0 else 1
    return abs(place + (vote.centre - place) * share - face.centre) < FACE_MISS * face.height


class Detections:
    """Voting is slow, so they are made again only when what they rest on changes."""

    def __init__(self) -> None:
        self._made_of: object = None
        self._found: list[Track] = []
        self._first: dict[object, Track] = {}

    def among(self, tracks: list[Track], view: TrayView) -> list[Track]:
        """The firmest come first."""
        owned = {index for track in tracks for index in track.in_sight}
        loose = [index for index in view.survey.indices if index not in owned and not index.dismissed]
        faces = [face for face in view.survey.faces if face.heat >= SURE_FACE_HEAT]
        for own in list(faces):  # that of a card which lies open is no news, and must not lend itself to a scrap
            if any(abs(own.centre - t.outline.centre) < NUDGED * own.height and t.lies_open for t in tracks):
                view.survey.dismiss([], own)
                faces.remove(own)
        if (made_of := ([index.corner for index in loose], faces)) == self._made_of:
            return self._found
        found, since = [], {seen.face: seen.landed_at for seen in self._found}
        for indices, vote in sorted(votes(loose, faces, view), key=lambda one: (not one[1].spans, not one[1].sure)):
            face = next((one for one in faces if _is_face_of(vote, one, view)), None)
            faces = [other for other in faces if other is not face]
            if face or vote.is_card >= SURE_INDEX:
                outline, read_at = Outline.of(vote, face, view.card_height), min(index.read_at for index in indices)
                found.append(Track(outline, read_at, indices, indices, face, whole=bool(face) or vote.spans))
                found[-1].evidence.add(indices, vote)
            elif vote.is_card > LIKELY_CARD:
                view.survey.look_closer(vote.centre, view.card_height, view.now)
        found += [
            Track(Outline(one.centre, one.height), since.get(one, view.now), face=one, whole=True) for one in faces
        ]
        found.sort(key=lambda seen: (seen.firm, bool(seen.name), len(seen.indices), seen.whole), reverse=True)
        # A card creeps under the fingers, and is read anew. It has lain there no less long for that.
        self._first = {name: first for name, first in self._first.items() if view.now - first.landed_at < CREEP_S}
        for seen in (seen for seen in found if seen.name):
            if (first := self._first.get(seen.name)) and first.outline.distance(seen.outline) < NUDGED:
                seen.landed_at = min(seen.landed_at, first.landed_at)
            else:
                self._first[seen.name] = seen
        self._made_of, self._found = made_of, found
        return found
