"""Notices that the camera gives a mirror image."""

from stakelight.vision.cards.nets import LEAST_INDEX, Pose
from stakelight.vision.cards.tracking.tracks import Tracks
from stakelight.vision.cards.tracking.view import TrayView
from stakelight.vision.cards.voting import mirror_lead


class Mirror:
    """Most ranks show it. An A or 8 does so only by having its indices on the right, and none on the left."""

    def __init__(self) -> None:
        self._sides_tell = True
        """They are heard once at most, and only before any rank, since a deck can be printed for the left hand."""

    def shows(self, tracks: Tracks) -> bool:
        view, known = tracks.view, tracks.view.survey.known
        if tracks.tentative and not known.upright:
            lead = mirror_lead([index.corner for index in view.survey.indices])
            lead += 2 * sum(seen.evidence.vote.mirrored_three for seen in tracks.tentative if seen.evidence.vote)
            known.upright, self._sides_tell = lead < -3, self._sides_tell and not lead
            if lead > 1:
                return True
        for card in tracks.all if self._sides_tell else ():
            if card.released and card.lies_open and not card.cover_in(tracks.all):
                self._sides_tell = False
                return all(_only_on_the_right(index.pose, card.outline.centre, view) for index in card.in_sight)
        return False


def _only_on_the_right(index: Pose, centre: complex, view: TrayView) -> bool:
    way = (centre - index.place) / index.right
    across = Pose(centre + way.conjugate() * index.right, index.right, 0, 1)
    return way.real < 0 and view.recogniser.reader.read(view.frame.image, across, vouched=True).is_index < LEAST_INDEX
