"""Stands between a film and a tracker, to time each frame or to play a board that cannot keep up."""

import statistics
import time
from collections.abc import Sequence

from generated.deals.stage import Viewer
from stakelight.vision.cards.events import CardSighting
from stakelight.vision.frames import decode
from stakelight.vision.types import Frame

DECODE_S = 0.04
DECODES_KEPT = 5


class TimedBoard:
    """Sees every frame. Times are the processor's, so that other programs on the machine count for little."""

    def __init__(self, tracker: Viewer) -> None:
        self._tracker, self._decodes = tracker, list[float]()
        self.costs: list[float] = []
        """Of each frame, in full decodes of the JPEGs about it. The tracker's own decoding is included."""

    def feed(self, frame: Frame, now: float) -> Sequence[CardSighting]:
        start = time.process_time()
        sightings = self._tracker.feed(frame, now)
        fed = time.process_time()
        decode(frame)
        self._decodes = [*self._decodes[1 - DECODES_KEPT :], time.process_time() - fed]
        self.costs.append((fed - start) / statistics.median(self._decodes))
        return sightings

    def restart(self) -> None:
        self._tracker.restart()

    def shuffled(self) -> None:
        self._tracker.shuffled()


class SlowBoard(TimedBoard):
    """Time passes as if a decode took DECODE_S. As in the daemon, only the newest frame waits for a busy tracker.

    What is seen comes out with the first frame after the work on it would have ended.
    """

    def __init__(self, tracker: Viewer) -> None:
        super().__init__(tracker)
        self._free_at = 0.0
        self._waiting: tuple[Frame, float] | None = None
        self._seen: list[tuple[float, CardSighting]] = []

    def feed(self, frame: Frame, now: float) -> Sequence[CardSighting]:
        if self._waiting and self._free_at < now:
            self._work(*self._waiting)
        self._waiting = frame, now
        if self._free_at <= now:
            self._work(frame, now)
        due = [sighting for ready, sighting in self._seen if ready <= now]
        del self._seen[: len(due)]
        return due

    def _work(self, frame: Frame, taken: float) -> None:
        sightings, self._waiting = super().feed(frame, taken), None
        self._free_at = max(self._free_at, taken) + self.costs[-1] * DECODE_S
        self._seen += [(self._free_at, sighting) for sighting in sightings]
