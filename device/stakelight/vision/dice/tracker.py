"""Turns a camera's frames into throws. The nets run once each time that the tray has changed and come to rest."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from stakelight.vision.dice import leftovers
from stakelight.vision.dice.cells import softened
from stakelight.vision.dice.events import SeenDie, Throw
from stakelight.vision.dice.leftovers import DieTrack, Match
from stakelight.vision.dice.level import Level
from stakelight.vision.dice.likeness import TaughtFaces
from stakelight.vision.dice.mirror import MirrorCheck
from stakelight.vision.dice.nets import Pyramid
from stakelight.vision.dice.recogniser import MOST_DICE, SURE, DiceRecogniser
from stakelight.vision.dice.rest import RestWatch
from stakelight.vision.dice.stirring import Fate, Stirring
from stakelight.vision.dice.survey import DiceSurvey, Surveyor
from stakelight.vision.frames import BadFrameError, colour_thumbnail, decode, turn
from stakelight.vision.lessons import Lesson
from stakelight.vision.types import Frame, Image, Mirrored, Tray

GAP_SECONDS = 3.0
FLIP_SECONDS = 0.5
"""Frames are passed over for this long after a mirror is noticed, since the next few may not be flipped yet."""
STRAGGLE_SECONDS = 4.0
SMALLEST_THUMBNAIL = 12  # pixels
WHOLE_FRAME = Tray()


class ThrowTracker:
    """Reports each throw once, when all of its dice are at rest. Call it from one thread."""

    def __init__(
        self, recogniser: DiceRecogniser | None = None, tray: Tray = WHOLE_FRAME, first_number: int = 1
    ) -> None:
        self._recogniser = recogniser or DiceRecogniser()
        self._numbers = itertools.count(first_number)
        self._flipped_by = -math.inf
        self.teach(())
        self._start(tray)

    def _start(self, tray: Tray) -> None:
        self._level, self._mirror = Level(), MirrorCheck(self._recogniser)
        self._tray, self._surveyor = tray, Surveyor(self._recogniser, tray.area, self._level)
        self._stirring: Stirring | None = None
        self._rest: RestWatch | None = None
        self._frames, self._last_frame_at, self._gap = 0, math.inf, False
        self._tracks: list[DieTrack] = []
        self._lost: list[DieTrack] = []
        """Dice that lay there before a gap in the frames, and have not been seen since."""
        self._taken: list[DieTrack] = []
        """Dice that have left the tray since the last throw."""
        self._last_throw: tuple[float, set[int]] | None = None
        self.seen: tuple[SeenDie, ...] = ()
        """The dice in the tray when it was last at rest."""

    def restart(self) -> None:
        """The camera has been away. The same dice do not count again, and any others are given as in doubt."""
        self._lost, self._tracks, self._stirring = self._lost + self._tracks, [], None
        self._gap = self._frames > 0
        self._level.forget()  # it may have been propped up otherwise

    def shuffled(self) -> None:
        """Dice have no deck to shuffle."""

    def teach(self, lessons: Sequence[Lesson]) -> None:
        """All that the table has taught, in the place of what it had taught before."""
        self._taught = TaughtFaces(lessons, self._recogniser.fingerprint)

    def set_tray(self, tray: Tray) -> None:
        if (tray.area, tray.rotation) != (self._tray.area, self._tray.rotation):
            self._start(tray)

    def feed(self, frame: Frame, now: float) -> list[Throw | Mirrored]:
        """`now` is in seconds, on any clock that runs forward. A damaged frame is passed over."""
        try:
            throws = self._feed(frame, now) if now >= self._flipped_by else []
        except BadFrameError:
            return []
        if not self._mirror.mirrored:
            return [*throws]
        self._start(self._tray)
        self._flipped_by = now + FLIP_SECONDS
        return [*throws, Mirrored()]

    def _feed(self, frame: Frame, now: float) -> list[Throw]:
        small = softened(turn(colour_thumbnail(frame), self._tray.rotation))
        if min(small.shape[:2]) < SMALLEST_THUMBNAIL:
            return []
        if self._stirring and (self._stirring.shape != small.shape or now - self._last_frame_at > GAP_SECONDS):
            self.restart()
        self._last_frame_at, stirring = now, self._stirring
        if stirring is None or self._rest is None:
            self._begin(frame, small, now)
            return []
        stirring.feed(small, now)
        self._frames += 1
        if self._frames == 2:  # what has moved since the very first frame was in the air, or in a hand
            stirring.fates |= {spot: Fate.HELD for spot in stirring.fates if not stirring.kept(spot)}
        look = partial(self._look, frame, now, None if self._gap else stirring)
        if not (stirring.news or self._gap) or not (survey := self._rest.reached(look, now)):
            return []
        throws, hidden = self._judge(survey, stirring, now)
        overtaken = survey.time < stirring.moved_at
        fates = {
            die.reading.spot: Fate.COVERED if die in hidden or overtaken else Fate.UNTOUCHED for die in self._tracks
        }
        self._stirring = Stirring(small, self._watched(small), fates, now, stirring)
        self._rest, self._gap = RestWatch(self._stirring), False
        told = {die.number: die for throw in throws for die in throw.dice}
        in_sight = (die for die in self._tracks if die not in hidden)
        self.seen = tuple(told.get(die.number) or self._seen(die, survey.size) for die in in_sight)
        return throws

    def _begin(self, frame: Frame, small: Image, now: float) -> None:
        """Whatever lies in the very first frame does not count."""
        if not self._gap:
            survey = self._look(frame, now, None)
            self._tracks, self.seen = survey.dice, tuple(self._seen(die, survey.size) for die in survey.dice)
        fates = {die.reading.spot: Fate.UNTOUCHED for die in self._tracks}
        self._stirring = Stirring(small, self._watched(small), fates, now)
        self._rest = RestWatch(self._stirring)
        self._frames += 1

    def _look(self, frame: Frame, now: float, stirring: Stirring | None) -> DiceSurvey:
        return self._surveyor.survey(Pyramid(turn(decode(frame), self._tray.rotation)), now, stirring)

    def _watched(self, small: Image) -> Image:
        (left, top, right, bottom), (rows, columns) = self._tray.area, small.shape[:2]
        watched = np.zeros((rows, columns), bool)
        watched[round(top * rows) : round(bottom * rows), round(left * columns) : round(right * columns)] = True
        return watched

    def _judge(self, survey: DiceSurvey, stirring: Stirring, now: float) -> tuple[list[Throw], list[DieTrack]]:
        """Bring the tracks up to date. Gives the throw, if there was one, and the tracks that are out of sight."""
        missing = [old for old in self._tracks if old.reading.spot not in survey.kept]
        match = leftovers.match(survey.dice, missing, stirring)
        thrown, doubted = self._new_dice(survey, match, stirring)
        unseen = [old for old in missing if old not in (*match.same.values(), *match.maybe.values())]
        covered = [old for old in unseen if stirring.hidden(old.reading.spot, bool(thrown))]
        hidden = [old.drifted(stirring.drift) for old in covered]
        self._taken += [old for old in unseen if old not in covered and (old.number or not old.reading.doubtful)]
        replaced = self._replaced(thrown, match)
        if not thrown and len(settled := self._settled(match, stirring, survey.size)) == 1:
            thrown, replaced = settled, match.same[settled[0]]
        self._tracks = [old.drifted(stirring.drift) for old in self._tracks if old not in missing] + hidden
        self._tracks += [new.following(old) for new, old in match.same.items() if new not in thrown]
        # What is not reported lies there all the same. Beside a hand, it is looked at again once that has gone.
        others = [new for new in survey.dice if new not in thrown and new not in match.same]
        self._tracks += [new for new in others if not stirring.touches_hand(new.reading.spot, 1)]
        return [self._throw(thrown, doubted, replaced, survey)] if thrown else [], hidden

    def _new_dice(self, survey: DiceSurvey, match: Match, stirring: Stirring) -> tuple[list[DieTrack], set[DieTrack]]:
        """The dice to report, and those of them that may not have been thrown."""
        new = [die for die in survey.dice if die not in match.same]
        rolled = stirring.thrown_at([die.reading.spot for die in survey.dice]) is not None
        if self._gap or not rolled:
            match.same |= leftovers.found_again(new, self._lost)
            self._lost = [old for old in self._lost if old not in match.same.values()]
            new = [die for die in new if die not in match.same and not stirring.uncharted(die.reading.spot)]
        vague = (die.reading.doubtful or (die.unsure and stirring.touches_hand(die.reading.spot, 1)) for die in new)
        if not rolled and all(vague):
            return [], set()
        unseen = {die for die in new if self._gap or (not rolled and stirring.engulfed(die.reading.spot))}
        return new, unseen | set(match.maybe)

    def _replaced(self, thrown: list[DieTrack], match: Match) -> DieTrack | None:
        """The die that a lone one was, if just one has been taken up and it could be of this kind."""
        if len(thrown) != 1:
            return None
        olds = [match.maybe[thrown[0]]] if thrown[0] in match.maybe else self._taken
        return olds[0] if len(olds) == 1 and olds[0].same_kind(thrown[0]) else None

    def _settled(self, match: Match, stirring: Stirring, size: complex) -> list[DieTrack]:
        """The dice that were asked about, and can be read now that they have been laid flat or uncovered."""
        asked = [
            new
            for new, old in match.same.items()
            if old.doubted and not stirring.undisturbed(old.reading.spot, new.reading.spot)
        ]
        return [new for new in asked if self._seen(new, size).face is not None]

    def _throw(
        self, thrown: list[DieTrack], doubted: set[DieTrack], replaced: DieTrack | None, survey: DiceSurvey
    ) -> Throw:
        size, now = survey.size, survey.time
        readings = self._mirror.checked(survey.pyramid, [new.reading for new in thrown])
        for reading in readings:
            if reading.confidence >= SURE:
                self._level.learn(reading, size, partial(self._recogniser.read_at, survey.pyramid, reading.spot))
        then, numbers = self._last_throw or (now, {-1})
        straggling = now - then < STRAGGLE_SECONDS and numbers <= {die.number for die in self._tracks}
        too_many, dice = len(thrown) > MOST_DICE, list[SeenDie]()
        for new, reading in zip(thrown, readings, strict=True):
            named = replace(new, reading=reading, top=None if self._mirror.mirrored else new.top)
            die = replace(self._seen(named, size), number=next(self._numbers), moved=new in doubted)
            self._tracks.append(replace(new, number=die.number, doubted=die.face is None))
            dice.append(replace(die, face=None, doubt=die.doubt or "unsure") if die.moved or too_many else die)
        self._last_throw, self._taken, self._lost = (now, {die.number for die in dice}), [], []
        replaces = replaced.number if replaced and replaced.number else None
        return Throw(tuple(dice), replaces, straggling and replaces is None, too_many)

    def _seen(self, die: DieTrack, size: complex) -> SeenDie:
        seen = replace(die.reading.seen(size, self._level.cocked(die.reading, size)), number=die.number)
        return self._taught.name(seen, die.top) if die.top else seen
