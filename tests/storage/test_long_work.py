"""Long work holds up neither a press nor another request. `python -m bench.busy` has the timings."""

import concurrent.futures
import socket
import threading

import pytest

from stakelight.core.errors import Outdated
from stakelight.core.journal import MemoryJournal
from stakelight.core.table import Table
from stakelight.games import commands as c
from stakelight.storage import archive
from stakelight.storage.campaigns import Campaigns
from stakelight.web import api
from tests.flat import Flat
from tests.storage.disks import CHIP, full_disk
from tests.web.clients import Client


def test_a_stalled_upload_holds_up_no_other_request(box):
    machine = Client(box)
    with socket.create_connection(("127.0.0.1", box.server.port)) as upload:
        upload.sendall(b"POST /api/import HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999\r\n\r\nslow")
        answers = [machine.get(f"/api/{route}") for route in ("odds?pool=d6", "recap", "recap?all=1", "export")]
        answers.append(machine.post("/api/import", answers[-1].body))
        assert {answer.status for answer in answers} == {200}
        upload.setblocking(False)
        with pytest.raises(BlockingIOError):  # so the box has not given up on it yet
            upload.recv(1)


def test_play_and_other_requests_go_on_during_an_export_under_unsaved(box, monkeypatch):
    begun, may_finish, pack = threading.Event(), threading.Event(), archive.pack
    monkeypatch.setattr(archive, "pack", lambda *given: (begun.set(), may_finish.wait(30), pack(*given))[-1])
    with full_disk(box.folder), concurrent.futures.ThreadPoolExecutor(1) as phone:
        box.tap("plus")
        export = phone.submit(Client(box).get, "/api/export")
        assert begun.wait(30)
        box.tap("plus")
        assert {Client(box).get(path).status for path in ("/api/odds?pool=d6", "/api/recap")} == {200}
        assert box.status.unsaved and not export.done()
        may_finish.set()
        assert Flat(archive.unpack(export.result().body).head.state).stakes == 1


def test_a_recap_in_many_chunks_is_the_same_recap(box, monkeypatch):
    box.execute(CHIP, c.NewScene(), CHIP)
    whole = Client(box).get("/api/recap").body
    monkeypatch.setattr(api, "RECAP_CHUNK", 1)
    assert Client(box).get("/api/recap").body == whole and b"How things stand" in whole


def test_an_export_does_not_come_out_short_when_its_campaign_is_closed(tmp_path):
    with Campaigns(tmp_path) as campaigns:
        export = campaigns.exporter()
        campaigns.new()
        with pytest.raises(Outdated):
            export()


def test_discarded_cards_do_not_slow_undo(monkeypatch):
    journal = MemoryJournal()
    table = Table(journal)
    table.execute(CHIP)
    for _ in range(100):
        table.execute(c.TakeCard("hearts", "safe"))
        table.execute(c.Undo())
    reads, newest = [], journal.newest
    monkeypatch.setattr(journal, "newest", lambda *asked: reads.append(asked) or newest(*asked))
    assert Table(journal).can_undo and len(reads) == 1
    assert table.execute(c.Undo()) == "Undone: Stakes +1, now 1."
