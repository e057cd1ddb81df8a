"""Evenings are told apart, and dated, on a box whose calendar can't be trusted."""

from datetime import datetime

import pytest

from stakelight.core.entries import Entry, Head
from stakelight.core.evenings import evenings
from stakelight.core.journal import MemoryJournal
from stakelight.core.state import TableState
from stakelight.core.table import Table
from stakelight.daemon.dates import Dates
from stakelight.games import commands as c
from tests.web.clients import Client

HOUR, WEEK = 3600, 7 * 86400
FRIDAY = 1_800_043_200


class Pi:
    """`true` is the real time. The calendar stands still while the power is off."""

    def __init__(self):
        self.journal, self.boots = MemoryJournal(), 0
        self.true = self.calendar = FRIDAY
        self.reboot(0)

    def reboot(self, off):
        self.true, self.uptime, self.online, self.boots = self.true + off, 30, False, self.boots + 1
        self.dates = Dates(lambda: self.calendar, lambda: self.uptime, str(self.boots), lambda: self.online)
        self.table = Table(self.journal, clock=self.dates.now, stamp=self.dates.stamp)

    def play(self, after=60):
        self.true, self.calendar, self.uptime = self.true + after, self.calendar + after, self.uptime + after
        self.table.execute(c.MoveChips(1))
        return self.true

    def network(self):
        self.calendar, self.online = self.true, True

    def phone(self):
        self.dates.set(self.true)
        self.table.note_date()

    def times(self):
        found = evenings(self.journal, self.table.revision, lambda item: item.kind == "move_chips", everything=True)
        return [[item.time for item, _ in evening] for evening in found]


def test_offline_each_boot_and_each_long_pause_begins_an_evening():
    pi = Pi()
    pi.play(), pi.play(5 * HOUR)
    pi.reboot(WEEK)
    pi.play()
    pi.play(7 * HOUR), pi.play(), pi.play()
    assert [len(evening) for evening in pi.times()] == [2, 1, 3]


@pytest.mark.parametrize("learn", [Pi.network, Pi.phone])
def test_learning_the_date_splits_nothing_and_dates_what_came_before(learn):
    pi = Pi()
    first = pi.play()
    pi.reboot(WEEK)
    before = pi.play()
    learn(pi)
    after = pi.play()
    assert pi.times() == [[first], [before, after]]


def test_a_power_cut_splits_no_evening_once_both_sides_have_their_date():
    pi = Pi()
    pi.phone()
    before = pi.play()
    pi.reboot(600)
    after = pi.play()
    pi.phone()
    assert pi.times() == [[before, after]]
    pi.table.execute(c.Undo())
    assert pi.table.playing.stakes == 1


def test_a_phone_adds_nothing_to_the_history_of_a_box_whose_date_was_right():
    pi = Pi()
    pi.play()
    pi.phone()
    assert pi.table.revision == 2


def test_the_networks_date_wins_over_a_phones():
    pi = Pi()
    pi.network()
    pi.dates.set(FRIDAY + WEEK)
    assert [[pi.play()]] == pi.times()


def journal_of(*entries):
    journal = MemoryJournal()
    for seq, (time, kind, target) in enumerate(entries, 1):
        journal.append(Entry(seq, time, kind, "", "cards", target=target), Head(seq, TableState()))
    return journal


def test_an_evening_can_be_begun_by_hand_and_that_can_be_undone():
    kinds = [("roll", 0), ("new_evening", 0), ("roll", 0), ("new_evening", 0), ("undo", 4), ("roll", 0)]
    journal = journal_of(*((FRIDAY, *kind) for kind in kinds))
    found = evenings(journal, 6, lambda item: item.kind == "roll", everything=True)
    assert [[item.seq for item, _ in evening] for evening in found] == [[1], [3, 6]]


def test_the_last_evening_is_read_without_the_rest(monkeypatch):
    journal = journal_of(*[(FRIDAY, "roll", 0)] * 5000, *[(FRIDAY + WEEK, "roll", 0)] * 3)
    pages, before = [], journal.before
    monkeypatch.setattr(journal, "before", lambda *page: pages.append(page) or before(*page))
    assert [len(list(evening)) for evening in evenings(journal, 5003, bool)] == [3]
    assert len(pages) == 1


def test_a_gms_phone_dates_the_recap(make_box):
    box = make_box(calendar=lambda: 1e9, uptime=lambda: 50, synchronised=lambda: False)
    box.tap("plus")
    machine = Client(box)
    assert machine.post("/api/date", {"time": 5}).status == 400
    assert machine.post("/api/date", {"time": FRIDAY}).json == {"time": FRIDAY}
    box.tap("plus")
    text = machine.get("/api/recap?all=1").body.decode()
    assert text.count("\n## ") == 2 and f"{datetime.fromtimestamp(FRIDAY):%d %B %Y}" in text
