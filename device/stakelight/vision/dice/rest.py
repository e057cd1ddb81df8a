"""Decides when a stirred tray has come to rest, and takes the looks at it that this needs."""

import math
from collections.abc import Callable

from stakelight.vision.dice.stirring import Stirring
from stakelight.vision.dice.survey import DiceSurvey

REST_SECONDS, REST_FRAMES = 0.35, 3
CALM_SECONDS = 0.8
"""A picture that never keeps still is at rest when nothing has rolled for this long, and two looks at it agree."""
HAND_SECONDS = 1.5
"""How long to wait for a hand to leave, since it may be hiding a die."""


class RestWatch:
    """For one stirring."""

    def __init__(self, stirring: Stirring) -> None:
        self._stirring = stirring
        self._last: DiceSurvey | None = None
        self._thrown: DiceSurvey | None = None
        """A throw that has stopped, while a hand is waited for."""

    def reached(self, look: Callable[[], DiceSurvey], now: float) -> DiceSurvey | None:
        """What lies in the tray, once it has stopped."""
        stirring, thrown = self._stirring, self._thrown
        if thrown and any(die.top and stirring.touches_hand(die.reading.spot) for die in thrown.dice):
            return thrown  # it is being picked up, so no later look would show all of it
        still = stirring.still_frames >= REST_FRAMES and now - stirring.moved_at >= REST_SECONDS
        # Once dice have rolled, a hand that fidgets is not waited for, and nor is a camera that trembles.
        rolled = stirring.thrown_at([]) is not None
        calm_since = stirring.rolled_at if stirring.hand else max(stirring.rolled_at, stirring.hand_at)
        if not still and (now - calm_since < CALM_SECONDS or (stirring.hand and not rolled)):
            return None
        since = stirring.moved_at if still else calm_since
        survey, earlier = self._last if self._last and self._last.time > since else None, None
        if survey is None or now - survey.time >= (math.inf if still else REST_SECONDS):
            earlier, survey, self._last = survey.dice if survey else None, None, None  # one picture is held at a time
            survey = self._last = look()
        agreed = earlier is not None and survey.agrees_with(earlier) and (survey.dice or not stirring.hand)
        if not (still or agreed):
            return None
        self._thrown = survey if rolled else None
        return None if stirring.hand and now - (calm_since if rolled else since) < HAND_SECONDS else survey
