"""Keeps one track for each card: gives it what is seen of it, and says when it has landed, is covered or has gone."""

import itertools
import time

from stakelight.vision.cards.causes import likely_cause
from stakelight.vision.cards.nets import CardFace
from stakelight.vision.cards.recogniser import Recogniser
from stakelight.vision.cards.tracking.arrivals import depth_of, false_face, origin_of, rested, watch_leave
from stakelight.vision.cards.tracking.detections import Detections, votes
from stakelight.vision.cards.tracking.outline import ONE_PILE, Outline
from stakelight.vision.cards.tracking.pixels import Portrait
from stakelight.vision.cards.tracking.survey import CardSurvey
from stakelight.vision.cards.tracking.track import BARELY_ALIKE, Track
from stakelight.vision.cards.tracking.view import CALM_S, FRAME_S, MISSING_S, REST_S, WAKING_S, TrayView
from stakelight.vision.tray_frame import TrayFrame

LOST_S = 10.0
"""What hides a card and keeps still for this long is no arm, but a shadow or a book."""
WATCHFUL_S = 15.0
"""So long after the last movement, time alone can change nothing more."""
BACKDROP_S = 0.35
"""How often the backdrop is brought up to date, when nothing else calls for it."""
MOST_TRACKS = 120

_IDS = itertools.count(time.time_ns() // 1_000_000)  # so that none is given again after a restart


class Tracks:
    def __init__(self, recogniser: Recogniser, first: TrayFrame) -> None:
        self.view = TrayView(recogniser, first)
        self.all: list[Track] = []
        """The lowest first. Those that have gone stay until they are forgotten."""
        self.tentative: list[Track] = []
        self.awake = False
        """Whether all that lay there after the last gap has been read."""
        self._compared_at = self._admitted_at = first.time
        self._detections = Detections()

    @property
    def lying(self) -> list[Track]:
        return [track for track in self.all if track.state != "gone"]

    def at_rest(self, now: float) -> bool:
        """Whether a moment ago nothing moved, and nothing waited to be read."""
        view, busy = self.view, self.tentative or self.view.survey.backlog
        return self.awake and now - view.now < REST_S < view.now - view.motion.last_moved and not busy

    def forget(self, tracks: set[Track]) -> None:
        """Those of them that have gone will be new cards if they come back."""
        self.all = [track for track in self.all if track.state != "gone" or track not in tracks]

    def sweep(self, tracks: set[Track]) -> None:
        """Those have been gathered up. Wherever one is still in sight, it has not been dealt there."""
        for track in tracks:
            track.state, track.origin = "present" if track.state == "present" else "gone", "found"
        self.forget(tracks)

    def look_of(self, track: Track) -> str:
        return self.view.recogniser.look_of(track.evidence.vote)

    def wake(self, frame: TrayFrame, *, same_view: bool) -> None:
        """Begin again after a gap."""
        self.view = self.view if same_view else TrayView(self.view.recogniser, frame)
        self.view.survey = CardSurvey(self.view.recogniser, self.view.motion, self.view.backdrop, frame)
        self.view.motion.last_moved = self.view.woke_at = frame.time
        self.awake = False
        for track in self.lying:
            track.state, track.in_sight = "doubted", []
            track.seen_at = track.seen_at if same_view else frame.time

    def update(self, frame: TrayFrame) -> None:
        view, now, before = self.view, frame.time, self.view.now
        view.update(frame)
        in_sight = set(view.survey.indices)
        for track in self.all:
            by_its_face = track.state == "present" and not track.in_sight and view.quiet(track.outline, before)
            track.in_sight = [index for index in track.indices if index in in_sight]
            if track.in_sight or by_its_face:
                track.state, track.seen_at = "present", now
                self._read_again(track)
            elif track.state == "present":
                track.state = "covered"
        self.tentative = [seen for seen in self._detections.among(self.all, view) if not self._assign(seen)]
        if now - view.motion.last_moved > WATCHFUL_S and not self.tentative:
            return
        view.in_sight = [track.outline for track in self.all if track.state == "present"]
        view.in_sight += [seen.outline for seen in self.tentative]
        view.awaited = [track.outline for track in self.lying if track.state != "present" and not self._lost(track)]
        for seen in list(self.tentative):
            if rested(seen, view) and (self._assign(seen) or self._admit(seen)):
                self.tentative.remove(seen)
        for track in reversed(self.lying):
            self._follow(track)
        for track in self.tentative + [track for track in self.lying if track.in_sight and not track.name]:
            if not track.firm and (track.name or view.quiet(track.outline, now - FRAME_S)):
                view.survey.look_closer(track.outline.centre, track.outline.height, now)
        if not self.awake and now - view.woke_at >= WAKING_S and not view.survey.backlog:
            waiting = self.tentative or any(track.state == "doubted" for track in self.all)
            self.awake = not waiting or now - max(view.woke_at, self._admitted_at) > MISSING_S
        if view.compared or (now - self._compared_at >= BACKDROP_S and not frame.decoded):
            view.foreground()
            self._compared_at = now

    def _assign(self, seen: Track) -> bool:
        """Give something to the card that it fits best, if any. Only here is "the same card" decided."""
        view = self.view
        if not (seen.name or view.settled(seen.outline, REST_S)):  # it must be at rest to be held against portraits
            return False
        fits = {track: track.fit(seen, bool(track.cover_in(self.all)), view) for track in reversed(self.all)}
        if not fits or fits[track := max(fits, key=fits.__getitem__)] <= 0:
            return False
        view.survey.dismiss(seen.indices, seen.face)
        if track.likeness(seen) < 0 and not seen.whole:  # it may be this card's, misread, but it is no sign of it
            return True
        was_gone = track.state == "gone"
        if track.take(seen, view.now) and (seen.whole or was_gone):
            self._raise(track)
        self._read_again(track)
        return True

    def _read_again(self, track: Track) -> None:
        """Until it is firm, each change in what shows of a card is another look at it."""
        for index in track.in_sight:
            index.final = track.firm
        corners = [index.corner for index in track.in_sight]
        if not track.firm and corners and corners != track.last_read:
            track.last_read = corners
            faces = [] if track.cover_in(self.all) else [CardFace(track.outline.centre, track.outline.height, 1)]
            for indices, vote in votes(track.in_sight, faces, self.view)[:1]:
                track.evidence.add(indices, vote)
                if vote.spans:
                    if track.origin == "found" and not track.whole:
                        self._raise(track)
                    track.outline, track.whole = Outline.of(vote, None, self.view.card_height), True

    def _raise(self, track: Track) -> None:
        self.all = [*(other for other in self.all if other is not track), track]

    def _admit(self, seen: Track) -> bool:
        """Take something as a new card, or as shown to be none. False while it must wait."""
        view, outline = self.view, seen.outline
        depth = depth_of(seen, self.all, self.tentative, view)
        origin = origin_of(seen, depth, self.all, view) if depth in ("top", "beneath") else None
        if origin:
            seen.id, seen.state, seen.origin, seen.seen_at = next(_IDS), "present", origin, view.now
            self._admitted_at = view.now
            seen.portrait, seen.picture = Portrait(view.image(), outline), view.frame.thumbnail
            seen.cause = None if seen.name else likely_cause(view.image(), outline.centre, outline.height)
            on_top = depth == "top" and (seen.whole or origin != "found")
            self.all = ([*self.all, seen] if on_top else [seen, *self.all])[-MOST_TRACKS:]
            if seen.firm and seen.lies_open and seen.face and seen.evidence.vote:
                view.measure(seen.face, seen.evidence.vote)
        if decided := bool(origin or depth == "no card"):
            view.survey.dismiss(seen.indices, seen.face)
        return decided

    def _follow(self, track: Track) -> None:
        view, outline, now = self.view, track.outline, self.view.now
        if false_face(track, self.all, view):
            self.all.remove(track)
        elif track.state == "present":
            if not track.released and view.quiet(outline, now - FRAME_S) and not view.arm_on([outline]):
                track.released = True  # it was first seen with fingers on it
                if not track.cover_in(self.all):
                    track.portrait = Portrait(view.image(outline), outline)
        elif track.cover_in(self.all):
            track.state, track.buried_at = "covered", now
        elif not view.settled(outline, FRAME_S):
            watch_leave(track, view)
        elif self._may_have_gone(track):
            pile = track.pile_in(self.all)
            alone = not any(other.state == "present" for other in pile)
            lifted = any(outline.contains(index.pose.place) for other in pile for index in other.in_sight)
            portrayed = track.whole or track.origin == "landed"  # of a peeping corner, it may show only the cloth
            if portrayed and track.resemblance(view) > (BARELY_ALIKE if alone else 0.96):
                track.state, track.seen_at = "present", now
            else:  # what was under it shows that it has been lifted, and is not just hidden by something unknown
                track.state, track.indices = "gone", [] if lifted else track.indices

    def _may_have_gone(self, track: Track) -> bool:
        view, still = self.view, self.view.now - self.view.motion.last_moved
        if self._lost(track) or any(track.outline.distance(seen.outline) < ONE_PILE for seen in self.tentative):
            return False
        calm = still and not (self.tentative or view.survey.backlog)
        calm = calm and (still >= CALM_S or (self.awake and not view.foreground().arms.any()))
        overdue = view.now - max(track.seen_at, self.view.woke_at) >= MISSING_S
        return bool(calm or overdue) and not view.arm_on([track.outline], 0)

    def _lost(self, track: Track) -> bool:
        since = max(track.seen_at, track.buried_at, self.view.woke_at) + LOST_S
        return self.view.now > since and self.view.quiet(track.outline, since)
