import socket

from stakelight.games import commands as c
from stakelight.games.dice.rules import Value
from stakelight.games.dice.state import DiceCharacter
from stakelight.web import limits, stream
from tests.web.clients import PATIENCE


def test_it_opens_with_the_role_and_the_state_and_follows_the_buttons(box, machine):
    with machine.follow() as events:
        opening = iter(events)
        assert next(opening) == ("hello", {"format": 1, "role": "gm"})
        assert next(opening) == ("state", machine.get("/api/state").json)
        box.tap("plus")
        assert events.until("entry")["kind"] == "move_chips"
        assert events.until("state")["stakes"] == 1


def test_a_burst_gives_every_entry_in_order_and_none_from_before(box, machine):
    box.execute(c.MoveChips(dealer_stack=1))
    with machine.follow() as events:
        events.until("state")
        box.call(lambda: [box.box.execute(c.MoveChips(stakes=1)) for _ in range(10)])
        assert [events.until("entry")["seq"] for _ in range(10)] == list(range(3, 13))
        assert events.until("state")["stakes"] == 10


def test_opening_another_campaign_does_not_replay_its_past(box, machine):
    first = box.box.campaign
    box.execute(c.MoveChips(stakes=1), c.MoveChips(stakes=1))
    machine.post("/api/campaigns/new", {"name": "Second"})
    with machine.follow() as events:
        events.until("state")
        machine.post("/api/campaigns/switch", {"name": first})
        name, state = next(iter(events))
        assert (name, state["stakes"]) == ("state", 2)


def test_a_quiet_table_is_pinged(machine, monkeypatch):
    monkeypatch.setattr(stream, "PING_SECONDS", 0.01)
    with machine.follow() as events:
        assert events.until("ping") == {}


def test_a_stalled_reader_is_dropped_and_the_others_go_on(box, machine, monkeypatch):
    values = tuple(Value(f"v{n}", experiences=("x" * 200,) * 12) for n in range(12))
    box.execute(c.SetParty(tuple(DiceCharacter(f"p{n}", values=values) for n in range(8))))  # 230 kB an event
    subscribers = box.server._stream._subscribers
    with machine.follow() as events, socket.socket() as stalled:
        events.until("state")
        monkeypatch.setattr(limits, "IDLE_SECONDS", 3)
        stalled.settimeout(PATIENCE)
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        stalled.connect(("127.0.0.1", box.server.port))
        stalled.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert stalled.recv(12) == b"HTTP/1.1 200"
        for stakes in range(1, 900):
            box.execute(c.MoveChips(stakes=1))
            events.until("state", lambda state, stakes=stakes: state["stakes"] == stakes)
            if len(subscribers) == 1:
                break
        assert len(subscribers) == 1
        box.tap("minus")
        assert events.until("state")["stakes"] == stakes - 1
