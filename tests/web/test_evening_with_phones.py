"""A card game and a combat with a GM and three phones. The GM presses only for what is the GM's to decide."""

import itertools
import json

import pytest
from playwright.sync_api import expect

from stakelight.games import commands as c
from stakelight.games.dice.state import FOES, DiceCharacter, Pool
from stakelight.vision.cards.events import Draw, Lane, Lanes, Swept
from tests.web.browsing import button, group, press, tab, until
from tests.web.clients import Client
from tests.web.test_players import invited
from tools.gallery.dice_scenes import throw
from tools.gallery.lane_scenes import lane_card

NAMES = ("Éloïse de Montmorency the Younger", "Bo", "Wilhelmina")
PARTY = c.SetParty(tuple(DiceCharacter(name, pools=(Pool("Sword", (8, 6), 2),)) for name in NAMES))


def play_hands(box, dealer, *hands):
    """As the camera sees them: a card at a time, and the dealer's last."""
    lanes = [Lane()] * 4
    for lane, names in (*enumerate(hands, 1), (0, dealer)):
        for name in names.split():
            lanes[lane] = Lane((*lanes[lane].cards, lane_card(name)))
            box.sight(Lanes(tuple(lanes)))


def test_a_card_game_and_a_combat_cost_the_gm_less_than_a_press_an_action(box, visit):
    box.execute(PARTY, c.ChangeSettings(tray_layout="lanes"), c.StartGame(5), c.RenameSeat(FOES, "Bandit"))
    gm, taps = visit(box, "phone"), []
    ana, bo, cy = phones = [visit(box, f"p/{box.post('/api/invite', {'seat': seat})['code']}") for seat in range(3)]

    def decide(name):
        taps.append(name)
        press(gm, name)

    def bet(phone, chips):
        for chip in range(chips):
            press(phone, "Raise" if chip else "Bet 1")
            expect(phone.get_by_text(f"Your bet {chip + 1}")).to_be_visible()

    def books():
        state = box.state
        return [seat.effort for seat in state.seats], state.stakes

    bet(ana, 2)
    bet(bo, 1)
    play_hands(box, "10H 8D", "10S 9C", "10C 5D")
    box.sight(Draw("4", "spades", "safe"))
    box.sight(Swept())
    assert books() == ([8, 5, 6], 4)

    bet(cy, 2)
    press(cy, "Lower the bet")
    expect(cy.get_by_text("Your bet 1")).to_be_visible()
    play_hands(box, "10H 9D", "", "", "10S 7C")
    press(cy, f"Save {NAMES[2]}")
    press(cy, "Pay 1")
    until(cy, lambda: books() == ([8, 5, 4], 3))
    box.sight(Swept())

    for phone in phones:
        expect(phone.locator(".counter.stakes b")).to_have_text("3")
        bet(phone, 1)
    play_hands(box, "10H 7D", "10S 9C", "10C QD", "9S KH")
    box.sight(Swept())
    assert books() == ([9, 6, 5], 0)
    for phone in phones:
        expect(phone.get_by_role("heading", name="won")).to_be_visible()

    for section, name in (("Set-up", "Dice"), ("Play", "Bandit in the fight: one more")):
        taps.append(section)
        tab(gm, section)
        decide(name)
    expect(gm.get_by_role("listitem", name="Bandit")).to_be_visible()
    decide("Bandit in the fight: one more")
    for phone in phones:
        press(group(phone, "Target"), "Bandit 1")
    numbers = itertools.count(1, 2)
    for turn, taken in ((1, 6), (2, 12)):
        until(gm, lambda turn=turn: box.state.round == turn)
        for phone, faces in zip(phones, ("d8:5 d6:3", "d8:6 d6:4", "d8:4 d6:3"), strict=True):
            expect(phone.locator("#top")).to_contain_text(f"round {turn}")
            press(phone, "Sword (d8+d6)")
            expect(phone.get_by_text("The next throw is yours.")).to_be_visible()
            box.sight(throw(faces, next(numbers)))
            for page in phones:
                expect(page.locator(".result")).to_contain_text(NAMES[phones.index(phone)])
        expect(gm.get_by_role("listitem", name="Bandit 1")).to_contain_text(f"Took {taken}")
        decide("Next round" if turn == 1 else "Bandit 1 is down")
    expect(button(gm, "Bandit 1 is down")).to_have_attribute("aria-pressed", "true")

    actions = 3 + 2 * len(phones)
    assert box.presses + len(taps) <= actions
    assert box.get("/api/state")["question"] is None


@pytest.mark.parametrize("role", ["viewer", "player"])
def test_no_route_or_event_tells_anyone_else_what_is_the_gms(box, role):
    code = box.call(lambda: box.pairing.offer("viewer").code)
    phone = invited(box, 0) if role == "player" else Client(box, box.post("/api/pair", {"code": code})["token"])
    dragon = DiceCharacter("Dragon", pools=(Pool("Breath", (20, 20), 77),))
    secrets, guard = ("Dragon", "Breath", "Lich"), box.server._stream._guard
    paths = [
        route.resource.canonical
        for route in box.server._runner.app.router.routes()
        if route.method == "GET" and guard._audiences.get(route.handler) != "anyone"
    ]

    def told(client):
        return "".join(client.get(f"{path}?all=1").body.decode(errors="replace") for path in paths)

    with phone.follow() as events:
        box.execute(c.SwitchGame("dice"), c.AddFoe("Dragon"), c.SetCharacter(FOES + 1, dragon))
        box.execute(c.AddFoe("Lich"), c.Undo())
        streamed = []
        for name, data in events:
            streamed.append(json.dumps(data))
            if name == "state" and data["revision"] == box.table.revision:
                break
    heard = "".join(streamed) + told(phone)
    assert '"private"' in heard
    assert [word for word in secrets if word in heard] == []
    gms = told(Client(box))
    assert all(word in gms for word in secrets)
