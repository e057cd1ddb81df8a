"""A campaign's history cut into evenings, without trusting the calendar and without holding it all in memory.

A Pi has no clock. Offline, its calendar resumes from the last shutdown, and it jumps when a network turns up. So a
pause is measured by the time since boot, and the calendar is believed across a reboot only where it was confirmed.
"""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from stakelight.core.commands import NewEvening
from stakelight.core.entries import Entry, HistoryItem, history_item
from stakelight.core.journal import History, backwards, forwards

GAP_SECONDS = 6 * 3600


class _Dates:
    """When each boot began, learnt from its newest entry or, better, its newest with a confirmed date."""

    def __init__(self) -> None:
        self._began: dict[str, float] = {}
        self._confirmed: set[str] = set()

    def learn(self, entry: Entry) -> None:
        """Give it the entries newest first."""
        stamp = entry.stamp
        if stamp and stamp.boot not in (self._confirmed if stamp.confirmed else self._began):
            self._began[stamp.boot] = entry.time - stamp.uptime
            if stamp.confirmed:
                self._confirmed.add(stamp.boot)

    def time_of(self, entry: Entry) -> float:
        stamp = entry.stamp
        if stamp is None or stamp.confirmed or stamp.boot not in self._began:
            return entry.time
        return self._began[stamp.boot] + stamp.uptime

    def apart(self, earlier: Entry, later: Entry) -> bool:
        """Whether two entries belong to different evenings. Those of format 1 have only their calendar to go by."""
        if earlier.stamp and later.stamp:
            if earlier.stamp.boot == later.stamp.boot:
                return later.stamp.uptime - earlier.stamp.uptime > GAP_SECONDS
            if not {earlier.stamp.boot, later.stamp.boot} <= self._confirmed:
                return True  # the box was off, and nobody can say for how long
        return abs(self.time_of(later) - self.time_of(earlier)) > GAP_SECONDS


def evenings(
    history: History, newest: int, told: Callable[[HistoryItem], bool], everything: bool = False
) -> Iterator[Iterator[tuple[HistoryItem, Entry]]]:
    """The last evening up to entry `newest`, or every evening. Each gives its `told` lines and their entries.

    The history is read backwards to find where the evenings start, and then each is read forwards as it is asked for.
    """
    dates, undone, redone = _Dates(), set[int](), set[int]()
    spans: list[tuple[int, int]] = []
    later: Entry | None = None
    for entry in backwards(history, newest + 1):
        dates.learn(entry)
        if entry.target and entry.target not in undone and entry.target not in redone:
            (undone if entry.kind == "undo" else redone).add(entry.target)
        if told(history_item(entry, taken_back=False)):
            if later and not dates.apart(entry, later):
                spans[-1] = entry.seq, spans[-1][1]
            elif spans and not everything:
                break
            else:
                spans.append((entry.seq, entry.seq))
            later = entry
        if entry.kind == NewEvening.kind() and entry.seq not in undone:
            later = None

    def lines(first: int, last: int) -> Iterator[tuple[HistoryItem, Entry]]:
        for entry in forwards(history, first - 1, last):
            if told(item := history_item(entry, entry.seq in undone)):
                yield replace(item, time=dates.time_of(entry)), entry

    for span in reversed(spans):
        yield lines(*span)
