"""A player's phone: how it comes and goes, and that it acts for its own seat alone."""

import re

import pytest

from stakelight.games import commands as c
from tests.web.clients import Client


def invited(box, seat):
    code = Client(box).post("/api/invite", {"seat": seat}).json["code"]
    return Client(box, Client(box).post("/api/pair", {"code": code}).json["token"])


def standing(phone):
    state = phone.get("/api/state").json
    return state["role"], state["seat"]


def test_every_seat_can_be_invited_at_once_and_each_code_works_once(box, machine):
    codes = [machine.post("/api/invite", {"seat": seat}).json["code"] for seat in range(4)]
    answers = [machine.post("/api/pair", {"code": code}).json for code in reversed(codes)]
    assert [(own["role"], own["seat"]) for own in answers] == [("player", seat) for seat in (3, 2, 1, 0)]
    assert machine.post("/api/pair", {"code": codes[0]}).status == 403
    assert machine.get("/api/state").json["phones"] == [0, 1, 2, 3]
    assert [machine.post("/api/invite", {"seat": seat}).status for seat in (-1, 4, 8)] == [422] * 3
    assert not box.state.settings.network


def test_a_player_has_no_route_that_a_viewer_lacks_but_commands(box):
    phone = invited(box, 1)
    guard, routes = box.server._stream._guard, box.server._runner.app.router.routes()
    closed = [own for own in routes if guard._audiences.get(own.handler) not in ("anyone", "viewer", "player")]
    assert len(closed) > 20
    assert {phone.ask(own.method, own.resource.canonical, {}).status for own in closed} == {403}
    assert Client(box, "no such token").get("/api/state").status == 401


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("rename_seat", {"seat": 0, "name": "Mine"}),
        ("rename_seat", {"seat": -3, "name": "Mine"}),
        ("rename_seat", {"seat": 8, "name": "Mine"}),
        ("set_character", {"seat": 2, "character": {"name": "Mine"}}),
        ("remove_seat", {"seat": 1}),
        ("move_chips", {"stakes": 1}),
        ("switch_game", {"game": "dice"}),
        ("next_round", {}),
        ("change_settings", {"brightness": 5}),
        ("redo", {}),
    ],
)
def test_what_is_another_seats_or_the_gms_is_forbidden(box, kind, fields):
    phone, before = invited(box, 1), box.box.table.revision
    assert phone.command(kind, **fields).status == 403
    assert box.box.table.revision == before


def test_a_player_undoes_only_their_own_last_step(box, machine):
    ana, bo = invited(box, 0), invited(box, 1)
    ana.command("rename_seat", seat=0, name="Ana")
    assert [own.get("/api/state").json["can_undo"] for own in (ana, bo)] == [True, False]
    assert bo.command("undo").status == 403
    bo.command("rename_seat", seat=1, name="Bo")
    assert ana.command("undo").status == 403
    assert [bo.command("undo", {"id": "once"}).status for _ in range(2)] == [200, 200]
    assert [own.command("undo").status for own in (ana, bo)] == [403, 403]
    assert [seat.name for seat in box.state.seats[:2]] == ["Ana", "Seat 2"]
    assert machine.command("undo").status == 200


def test_players_do_not_outdate_each_other_or_share_command_ids_but_the_gm_outdates_them(box, machine):
    phones, order = [invited(box, seat) for seat in range(4)], {"revision": box.box.table.revision, "id": "1"}
    for seat, phone in enumerate(phones):
        assert phone.command("rename_seat", order, seat=seat, name=f"P{seat}").status == 200
    assert [seat.name for seat in box.state.seats] == ["P0", "P1", "P2", "P3"]
    machine.command("move_chips", stakes=1)
    assert phones[0].command("rename_seat", order | {"id": "2"}, seat=0, name="Late").status == 409


def test_a_phone_follows_its_character_and_never_gets_another(box, machine):
    phones = [invited(box, seat) for seat in range(3)]
    box.execute(c.RemoveSeat(0))
    box.execute(c.AddSeat("Seat 1"))
    assert [standing(own) for own in phones] == [("viewer", None), ("player", 0), ("player", 1)]
    assert phones[0].command("rename_seat", seat=0, name="Mine").status == 403
    machine.command("set_party", characters=[{"name": "Seat 3"}, {"name": "Seat 2"}])
    assert [standing(own)[1] for own in phones] == [None, 1, 0]
    for _ in range(3):
        box.execute(c.Undo())
    assert [standing(own)[1] for own in phones] == [0, 1, 2]


def test_a_phone_keeps_its_seat_through_a_new_name_and_a_restart_but_only_watches_another_campaign(box, machine):
    phone = invited(box, 2)
    machine.post("/api/campaigns/rename", {"name": "Salt Road"})
    machine.post("/api/campaigns/new", {"name": "Campaign 1"})
    assert standing(phone) == ("viewer", None)
    machine.post("/api/campaigns/switch", {"name": "Salt Road"})
    box.restart()
    assert standing(phone) == ("player", 2)


def test_revoking_shuts_one_seat_out_at_once_and_voids_its_code(box, machine):
    ana, bo = invited(box, 0), invited(box, 1)
    code = machine.post("/api/invite", {"seat": 0}).json["code"]
    with ana.follow() as events:
        events.until("state")
        assert machine.post("/api/revoke", {"seat": 0}).status == 200
        assert list(events) == []
    assert (ana.get("/api/state").status, standing(bo)) == (401, ("player", 1))
    assert machine.post("/api/pair", {"code": code}).status == 403
    assert bo.post("/api/leave").status == 200
    assert machine.get("/api/state").json["phones"] == []


def test_the_keys_invite_a_player_and_shut_their_phone_out(make_box):
    box = make_box(config={"web": {"network": True}})
    box.hold("go")
    box.tap("go", "go", 3, "go", 2, 3)
    words = box.call(box.box.screen_words)
    assert "Seat 3" in words
    code = "".join(re.search(r"\b(\d{3}) (\d{3})\b", words).groups())
    phone = Client(box, Client(box).post("/api/pair", {"code": code}).json["token"])
    assert standing(phone) == ("player", 2)
    box.tap(3, 2)
    assert phone.get("/api/state").status == 401


def test_removing_a_seat_says_what_it_has_in_the_other_games(box):
    box.execute(c.Injure(0, "head"))
    box.execute(c.SwitchGame("dice"))
    assert Client(box).get("/api/state").json["view"]["holdings"][1] == []
    assert "Gone with Seat 1: " in Client(box).command("remove_seat", seat=0).json["text"]


def test_the_keys_say_what_would_go_with_a_seat_and_ask(box):
    box.execute(c.Injure(0, "head"), c.SwitchGame("dice"))
    box.hold("go")
    box.tap("go", 2, 1, 4)
    assert "With it go" in box.call(box.box.screen_words)
    assert len(box.state.seats) == 4
    box.tap(1)
    assert len(box.state.seats) == 3
