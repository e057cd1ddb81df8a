"""Notices that the camera gives a mirror image."""

import math
from dataclasses import replace

import cv2

from stakelight.vision.cards.nets import LEAST_INDEX, Pose
from stakelight.vision.cards.recogniser import LIKELY_HEAT
from stakelight.vision.cards.tracking.evidence import Evidence
from stakelight.vision.cards.tracking.tracks import Tracks
from stakelight.vision.cards.tracking.view import CALM_S, TrayView
from stakelight.vision.cards.voting import SECOND_WITNESS, SURE_LONE_INDEX, mirror_lead
from stakelight.vision.types import Tray


class Mirror:
    """Most ranks show it. An A or 8 does so only by having its indices on the right, and none on the left."""

    def __init__(self) -> None:
        self._sides_tell = True
        """They are heard once at most, and only before any rank, since a deck can be printed for the left hand."""
        self._glanced_at = -math.inf

    def shows(self, tracks: Tracks) -> bool:
        view, known = tracks.view, tracks.view.survey.known
        if known.upright:
            return False
        lead = mirror_lead([index.corner for index in view.survey.indices])
        lead += 2 * sum(seen.evidence.vote.mirrored_three for seen in tracks.tentative if seen.evidence.vote)
        known.upright, self._sides_tell = lead < -3, self._sides_tell and not lead
        if lead > 1 or (lead >= 0 and self._reads_flipped(view)):
            self._sides_tell = False
            return True
        for card in tracks.all if self._sides_tell else ():
            if card.released and card.lies_open and not card.cover_in(tracks.all):
                self._sides_tell = False
                return all(_only_on_the_right(index.pose, card.outline.centre, view) for index in card.in_sight)
        return False

    def _reads_flipped(self, view: TrayView) -> bool:
        """With its suit beside its rank, a mirrored index is none at all. So a likely spot is searched in a mirror."""
        unread = (one for one in view.survey.known.all if one.shows and one.corner.clarity < SECOND_WITNESS)
        spot = next(
            (one.pose for one in unread if one.read_at > self._glanced_at and one.pose.heat > LIKELY_HEAT), None
        )
        if spot is None or view.now - self._glanced_at < CALM_S:
            return False
        self._glanced_at, image = view.now, cv2.flip(view.image(), 1)
        corners = view.survey.glance(image, image.shape[1] - spot.centre.conjugate(), view.card_height)
        return mirror_lead([corner for corner in corners if corner.clarity > SURE_LONE_INDEX]) < 0


def _only_on_the_right(index: Pose, centre: complex, view: TrayView) -> bool:
    way = (centre - index.place) / index.right
    across = Pose(centre + way.conjugate() * index.right, index.right, 0, 1)
    return way.real < 0 and view.recogniser.reader.read(view.frame.image, across, vouched=True).is_index < LEAST_INDEX


def reflect(tracks: Tracks, tray: Tray) -> None:
    """Put each card where it really lies, so that one which was counted is seen to be in the other half."""
    frame, (left, top, right, bottom) = tracks.view.frame, tray.area
    for card in tracks.all:
        x, y = frame.fractions(card.outline.centre)
        centre = frame.place((x, top + bottom - y) if tray.rotation % 180 else (left + right - x, y))
        card.outline = replace(card.outline, centre=centre, right=card.outline.right and card.outline.right.conjugate())
        card.indices, card.evidence = [], card.evidence if card.name else Evidence()
