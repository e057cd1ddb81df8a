"""Keeps one track for each card: gives it what is seen of it, and says when it has landed, is covered or has gone."""

import itertools
import math
import time

from stakelight.vision.cards.causes import likely_cause
from stakelight.vision.cards.nets import Face
from stakelight.vision.cards.recogniser import Recogniser
from stakelight.vision.cards.tracking.outline import IN_PLACE, NUDGED, ONE_PILE, WIDTH, Outline, footprints
from stakelight.vision.cards.tracking.pixels import Portrait
from stakelight.vision.cards.tracking.survey import Index, Survey
from stakelight.vision.cards.tracking.track import ALIKE, BARELY_ALIKE, Track
from stakelight.vision.cards.tracking.view import FRAME_S, REST_S, View
from stakelight.vision.cards.voting import SURE_INDEX, Vote, careful_votes
from stakelight.vision.motion import differs, grown
from stakelight.vision.tray_frame import TrayFrame

READING_S = 0.35
"""How long anything less than a firm card stays tentative, and is looked at more closely."""
WAKING_S = 0.25
"""What has not moved since this long after a gap was there already."""
CALM_S, MISSING_S = 0.45, 2.5
"""A missing card may be on its way across the tray. It has gone once all is calm, or it has been missing so long."""
LOST_S = 10.0
"""What hides a card and keeps still for this long is no arm, but a shadow or a book."""
WATCHFUL_S = 15.0
"""So long after the last movement, time alone can change nothing more."""
MOST_TRACKS = 120

_IDS = itertools.count(time.time_ns() // 1_000_000)  # so that none is given again after a restart


class Tracks:
    def __init__(self, recogniser: Recogniser, first: TrayFrame) -> None:
        self.recogniser, self.view = recogniser, View(recogniser, first)
        self.all: list[Track] = []
        """The lowest first. Those that have gone stay until they are forgotten."""
        self.tentative: list[Track] = []
        self.awake = False
        """Whether all that lay there after the last gap has been read."""
        self._woke_at = self._compared_at = first.time
        self._detected: tuple[object, list[Track]] = None, []
        self._read: dict[Track, list[int]] = {}
        self._leaving: dict[Track, float] = {}

    @property
    def lying(self) -> list[Track]:
        return [track for track in self.all if track.state != "gone"]

    def forget(self, tracks: set[Track]) -> None:
        """Those of them that have gone will be new cards if they come back."""
        self.all = [track for track in self.all if track.state != "gone" or track not in tracks]

    def sweep(self, tracks: set[Track]) -> None:
        """Those have been gathered up. Wherever one is still in sight, it has not been dealt there."""
        for track in tracks:
            track.state, track.origin = "present" if track.state == "present" else "gone", "found"
        self.forget(tracks)

    def look_of(self, track: Track) -> str:
        return self.recogniser.look_of(track.evidence.vote)

    def came_in_gap(self, track: Track) -> bool:
        return self._woke_at <= track.landed_at < self._woke_at + MISSING_S

    def wake(self, frame: TrayFrame, *, same_view: bool) -> None:
        """Begin again after a gap."""
        self.view = self.view if same_view else View(self.recogniser, frame)
        self.view.survey = Survey(self.recogniser, self.view.motion, frame)
        self.view.motion.last_moved = self._woke_at = frame.time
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
        self.tentative = [seen for seen in self._detect() if not self._assign(seen)]
        if now - view.motion.last_moved > WATCHFUL_S and not self.tentative:
            return
        view.in_sight = [
            track.outline for track in self.all + self.tentative if track.state in ("present", "tentative")
        ]
        view.awaited = [track.outline for track in self.lying if track.state != "present" and not self._lost(track)]
        for seen in list(self.tentative):
            if self._rested(seen) and (self._assign(seen) or self._admit(seen)):
                self.tentative.remove(seen)
        for track in reversed(self.lying):
            self._follow(track)
        for track in self.tentative + [track for track in self.lying if track.in_sight and not track.name]:
            if not track.firm and (track.name or view.quiet(track.outline, now - FRAME_S)):
                view.survey.look_closer(track.outline.centre, track.outline.height, now)
        self.awake |= now - self._woke_at >= WAKING_S and not view.survey.backlog and self._all_told()
        if view.compared or (now - self._compared_at >= 0.35 and not frame.decoded):
            view.foreground()
            self._compared_at = now

    def _all_told(self) -> bool:
        waiting = self.tentative or any(track.state == "doubted" for track in self.all)
        return not waiting or self.view.now - self._woke_at > MISSING_S

    # What is in sight, and whose it is.

    def _votes(self, indices: list[Index], faces: list[Face]) -> list[tuple[list[Index], Vote]]:
        votes = careful_votes([index.corner for index in indices])
        for at, vote in enumerate(votes):
            if vote.needs_pips or vote.needs_count:
                votes[at] = self.recogniser.witnessed(self.view.frame.image, vote, faces)
        votes = [self.recogniser.recalled(vote) for vote in votes]
        return [([one for one in indices if any(one.corner is own for own in vote.corners)], vote) for vote in votes]

    def _detect(self) -> list[Track]:
        """Tentative tracks of all that is no card's, the firmest first. They are made again only when that changes."""
        view, owned = self.view, {index for track in self.all for index in track.in_sight}
        loose = [index for index in view.survey.indices if index not in owned and not index.dismissed]
        faces = [face for face in view.survey.faces if face.heat >= 0.5]
        if (key := ([(index, id(index.corner)) for index in loose], list(faces))) != self._detected[0]:
            found = []
            for indices, vote in sorted(self._votes(loose, faces), key=lambda one: (not one[1].spans, not one[1].sure)):
                face = next((one for one in faces if abs(vote.centre - one.centre) < 0.22 * one.height), None)
                faces = [other for other in faces if other is not face]
                if face or vote.is_card >= SURE_INDEX:
                    outline, since = Outline.of(vote, face, view.card_height), min(one.read_at for one in indices)
                    found.append(Track(outline, since, indices, indices, face, bool(face) or vote.spans))
                    found[-1].evidence.add(indices, vote)
            since_of = {seen.face: seen.landed_at for seen in self._detected[1]}
            for face in faces:
                found.append(Track(Outline(face.centre, face.height), since_of.get(face, view.now), [], [], face, True))
            found.sort(key=lambda seen: (seen.firm, bool(seen.name), len(seen.indices), seen.whole), reverse=True)
            self._detected = key, found
        return self._detected[1]

    def _assign(self, seen: Track) -> bool:
        """Give something to the card that it fits best, if any. Only here is "the same card" decided."""
        view, now = self.view, self.view.now
        if not (seen.name or not seen.indices or view.settled(seen.outline, REST_S)):
            return False
        # A bare face is quickly known as an open card's. Otherwise it must be at rest, to be held against portraits.
        able = self.all if seen.name or view.settled(seen.outline, REST_S) else [t for t in self.all if t.lies_open]
        fits = {track: track.fit(seen, bool(self._cover_of(track)), view.frame) for track in reversed(able)}
        if not fits or fits[track := max(fits, key=fits.__getitem__)] <= 0:
            return False
        self._dismiss(seen)
        if track.likeness(seen) < 0 and not seen.whole:  # it may be this card's, misread, but it is no sign of it
            return True
        before, miss = track.outline, track.miss(seen)
        if seen.lies_open or before.right is None:
            track.outline = seen.outline
        elif not track.in_sight and miss > IN_PLACE / 2 and seen.indices:
            track.outline = seen.outline if seen.firm else before.moved_to(seen.indices[0].pose)
        way = before.distance(track.outline) if not track.in_sight else 0
        away = now - max(track.seen_at, track.buried_at)
        if (track.state == "gone" and max(way, miss) > 0.03) or (way > NUDGED and away > MISSING_S):
            track.returned_at = now
        if track.returned_at == now or way > NUDGED:
            track.landed_at, track.released, track.origin = now, False, "landed"
            if seen.whole or track.state == "gone":
                self.all = [*(other for other in self.all if other is not track), track]
        track.in_sight = track.in_sight + seen.indices
        kept = track.indices if way < IN_PLACE else []
        track.indices = list(dict.fromkeys(kept + track.in_sight))[-8:]
        track.state, track.seen_at, track.whole = "present", now, track.whole or seen.whole
        if seen.evidence.vote and not track.firm:
            track.evidence.add(seen.indices, seen.evidence.vote)
        self._read_again(track)
        return True

    def _read_again(self, track: Track) -> None:
        """Until it is firm, each change in what shows of a card is another look at it."""
        readings = [id(index.corner) for index in track.in_sight]
        if not track.firm and readings and self._read.get(track) != readings:
            self._read = {own: self._read[own] for own in self.all if own in self._read} | {track: readings}
            faces = [] if self._cover_of(track) else [Face(track.outline.centre, track.outline.height, 1)]
            for indices, vote in self._votes(track.in_sight, faces)[:1]:
                track.evidence.add(indices, vote)
                if vote.spans:
                    track.outline, track.whole = Outline.of(vote, None, self.view.card_height), True

    def _dismiss(self, seen: Track) -> None:
        self.view.survey.dismiss(seen.face)
        for index in seen.indices:
            index.dismissed = True

    # Tentative to present.

    def _rested(self, seen: Track) -> bool:
        """A card with a name need only have a still corner, since fingers may go on moving over the rest of it."""
        aged = self.view.now - seen.landed_at >= (FRAME_S if seen.firm else READING_S)
        return aged and (bool(seen.name) or self.view.settled(seen.outline, REST_S))

    def _admit(self, seen: Track) -> bool:
        """Take something as a new card, or as shown to be none. False while it must wait."""
        view, pile = self.view, self._pile_at(seen.outline)
        beneath = False
        if not seen.firm:
            if self._must_wait(seen, pile):
                return False
            beneath = bool(pile) and self._lies_beneath(seen, pile[-1])
            if self._false_face(seen) or (beneath and not self._sticks_out(seen, pile)):
                self._dismiss(seen)
                return True
        if (seen.indices and not view.survey.check(seen.indices, view.frame)) or not self._find_origin(seen, pile):
            return False
        if seen.firm and seen.face and seen.evidence.vote and seen.lies_open:
            view.measure(seen.face, seen.evidence.vote)
        if beneath and seen.origin == "landed":
            seen.origin = "found" if any(track.origin == "found" for track in pile) else "unseen"
        self._dismiss(seen)
        seen.id, seen.state, seen.seen_at, seen.picture = next(_IDS), "present", view.now, view.frame.thumbnail
        seen.portrait = Portrait(view.frame.image, seen.outline)
        seen.cause = None if seen.name else likely_cause(view.frame.image, seen.outline.centre, seen.outline.height)
        on_top = not beneath and (seen.whole or seen.origin != "found")
        self.all = ([*self.all, seen] if on_top else [seen, *self.all])[-MOST_TRACKS:]
        return True

    def _must_wait(self, seen: Track, pile: list[Track]) -> bool:
        """A doubtful card waits for a likelier one beside it, and for a hand, which makes old cards look new."""
        nearby = [other for other in self.tentative if seen.outline.distance(other.outline) < 1]
        if nearby[0] is not seen and (nearby[0].name or len(nearby[0].indices) > len(seen.indices)):
            return True
        hidden = [track for track in pile if not track.lies_open and track.evidence.suit == seen.evidence.suit]
        if seen.name and not any(track.miss(seen) < NUDGED for track in hidden):
            return False
        return self.view.arm_on([track.outline for track in pile + nearby])

    def _lies_beneath(self, seen: Track, top: Track) -> bool:
        """A card laid across another can leave both of its corners showing, so the face is looked at too."""
        while cover := self._cover_of(top):
            top = cover
        if top.lies_open:
            return not seen.name or top.resemblance(self.view.frame) > BARELY_ALIKE
        return not (seen.whole and seen.name) and top.resemblance(self.view.frame) > ALIKE

    def _sticks_out(self, seen: Track, pile: list[Track]) -> bool:
        """Whether what shows from under a pile is another card, and no pip or half-covered index of a known one."""
        places = [index.pose.place for index in seen.indices]
        known = [track for track in pile if track is pile[-1] or (track.origin == "landed" and not seen.name)]
        if not (seen.evidence.sure or seen.evidence.rank) or any(
            t.outline.contains(at) for t in known for at in places
        ):
            return False
        return not any(track.miss(seen) < IN_PLACE or (seen.name and track.name == seen.name) for track in pile)

    def _false_face(self, bare: Track) -> bool:
        """Whether a face with no index of its own would hide another card's, which is in sight."""
        reach, centre = WIDTH / 2 * self.view.card_height, bare.outline.centre
        indices = (index for track in self.all if track.name for index in track.in_sight)
        under = [] if bare.indices else [index for index in indices if abs(index.pose.place - centre) < reach]
        return self.view.survey.check(under, self.view.frame)

    def _find_origin(self, seen: Track, pile: list[Track]) -> bool:
        """Settle whether a new card has landed or only come into view. False while an arm leaves that open."""
        view, outline, picture = self.view, seen.outline, self.view.frame.thumbnail
        better_lit = not any(t.indices for t in pile) and view.backdrop.shows(
            picture, outline.centre, outline.height / 2
        )
        if better_lit or view.quiet(outline, self._woke_at + WAKING_S):
            seen.origin = "found"
        elif pile and (top := pile[-1]).origin == "found" and top.picture is not None and not top.in_sight:
            # Anything may lie under a found card. But if it covers what was table before, it has landed.
            beyond = footprints([outline], picture.shape) & ~footprints([top.outline], picture.shape)
            new = beyond & ~grown(view.foreground().arms, 1) & differs(picture, top.picture)
            covers_more = new.sum() > 0.03 * footprints([outline], picture.shape).sum()
            if not covers_more and view.arm_on([outline]):
                return False
            if view.now - self._leaving.get(top, -math.inf) < MISSING_S:
                seen.origin, top.state = "unseen" if covers_more else "found", "gone"
            elif not covers_more:
                seen.origin = "unseen"
        return True

    # Present to covered to gone.

    def _follow(self, track: Track) -> None:
        view, outline, now = self.view, track.outline, self.view.now
        if not track.indices and self._false_face(track):
            self.all.remove(track)
        elif track.state == "present":
            if not track.released and view.quiet(outline, now - FRAME_S) and not view.arm_on([outline]):
                track.released = True  # it was first seen with fingers on it
                track.portrait = track.portrait if self._cover_of(track) else Portrait(view.frame.image, outline)
        elif self._cover_of(track):
            track.state, track.buried_at = "covered", now
        elif not view.settled(outline, FRAME_S):
            self._watch_leave(track)
        elif self._may_have_gone(track):
            alone = not any(other.state == "present" for other in self._pile_at(outline))
            if track.resemblance(view.frame) > (BARELY_ALIKE if alone else 0.96):
                track.state, track.seen_at = "present", now
            else:
                track.state = "gone"

    def _may_have_gone(self, track: Track) -> bool:
        view, still = self.view, self.view.now - self.view.motion.last_moved
        if self._lost(track) or any(track.outline.distance(seen.outline) < ONE_PILE for seen in self.tentative):
            return False
        calm = still and not (self.tentative or view.survey.backlog)
        calm = calm and (still >= CALM_S or (self.awake and not view.foreground().arms.any()))
        overdue = view.now - max(track.seen_at, self._woke_at) >= MISSING_S
        return bool(calm or overdue) and not view.arm_on([track.outline], 0)

    def _lost(self, track: Track) -> bool:
        since = max(track.seen_at, track.buried_at, self._woke_at) + LOST_S
        return self.view.now > since and self.view.quiet(track.outline, since)

    def _watch_leave(self, track: Track) -> None:
        """Only seeing a found card slide off tells the one beneath it from one that is dealt exactly onto it."""
        view, vote, outline = self.view, track.evidence.vote, track.outline
        if track.origin == "found" and vote and view.now - track.seen_at < 1.5 and view.motion.last_moved == view.now:
            for corner in view.survey.glance(view.frame, outline.centre, outline.height):
                if corner.is_index * vote.likeness(Vote((corner,))) > 0.5 and outline.miss(corner.pose) > IN_PLACE:
                    self._leaving = {track: view.now}

    def _pile_at(self, outline: Outline) -> list[Track]:
        return [track for track in self.lying if outline.distance(track.outline) < ONE_PILE]

    def _cover_of(self, track: Track) -> Track | None:
        above = self.all[self.all.index(track) + 1 :] if track.state != "gone" else []
        return next((other for other in reversed(above) if other.state != "gone" and other.covers(track)), None)
