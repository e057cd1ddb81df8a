"""The card game from the players' own phones, and the GM's page for what is owed."""

from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from stakelight.core.state import Character
from stakelight.games import commands as c
from stakelight.games.cards.commands import DealtCard, DealtHand
from stakelight.games.cards.sheet import Item, Sheet
from tests.web.browsing import button, group, press, until
from tests.web.clients import Client
from tests.web.test_card_game import shows, tap
from tests.web.test_players import invited

NAMES = ("Éloïse de Montmorency the Younger", "Bo", "Wilhelmina")


def phone_of(box, visit, seat):
    page = visit(box, "pair")
    code = Client(box).post("/api/invite", {"seat": seat}).json["code"]
    page.goto(f"{box.url}p/{code}")
    expect(page).to_have_title("My seat · Stakelight")
    return page


def deal(box, *hands):
    """A card at a time: each seat's hand, and then the dealer's, which is given first."""
    lying = [()] * len(hands)
    for lane in (*range(1, len(hands)), 0):
        for rank in hands[lane].split():
            lying[lane] += (DealtCard(rank, ("spades", "hearts", "clubs", "diamonds")[lane]),)
            box.execute(c.SeeLanes(tuple(map(DealtHand, lying))))


def test_six_phones_betting_at_once_all_count(box):
    box.execute(c.SetParty(tuple(map(Character, "ABCDEF"))), c.StartGame())
    phones, revision = [invited(box, seat) for seat in range(6)], box.table.revision

    def bet(seat):
        order = {"command": {"type": "place_bet", "seat": seat, "chips": seat + 1}, "id": "same", "revision": revision}
        return [phones[seat].post("/api/command", order).status for _ in range(2)]

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(bet, range(6))) == [[200, 200]] * 6
    assert [hand.bet for hand in box.state.cards.bets] == [1, 2, 3, 4, 5, 6]


def test_a_player_makes_a_sheet_and_every_choice_of_their_own(box, visit):
    box.execute(c.SetParty(tuple(map(Character, NAMES))), c.ChangeSettings(tray_layout="lanes"), c.StartGame(4))
    phone = phone_of(box, visit, 0)

    def sheet():
        return box.table.playing.seats[0].character

    press(phone, f"Edit {NAMES[0]}")
    tap(phone, ("Fight", "3"), ("Move", "2"), ("Deceive", "1"), "Add an item", "Add an item")
    phone.get_by_label("Item 1", exact=True).fill("Fifty feet of very good hempen rope")
    phone.get_by_label("Item 2", exact=True).fill("Lamp")
    shows(phone, "6 ranks given")
    press(phone, "Save")
    until(phone, lambda: sheet().items)
    assert (sheet().ratings, sheet().items[1]) == ({"fight": 3, "move": 2, "deceive": 1}, Item("Lamp"))

    tap(phone, "Bet 1", "Raise", "Raise", "Lower the bet")
    shows(phone, "Your bet 2")
    phone.get_by_label(f"{NAMES[0]}'s rating").select_option("fight")
    until(phone, lambda: box.state.cards.bets[0].rating == "fight")
    deal(box, "10 8", "10 5", "9 4", "")
    expect(group(phone, "Your hand")).to_contain_text("You have 15")
    press(phone, "Save Bo")
    expect(button(phone, "Pay 1")).to_be_disabled()
    press(phone, f"Save {NAMES[0]}")
    shows(phone, "Saved with Grit 2")
    expect(button(phone, "Pay 3")).to_be_disabled()
    press(phone, "Pay 2")
    until(phone, lambda: box.state.stakes == 2)

    box.execute(c.TakeCard("hearts", "unsafe"))
    press(phone, "Prevent Disaster")
    shows(phone, "The dealer places 1 level")
    press(phone, "Spend Lamp")
    shows(phone, "Lamp spent")
    assert [seat.injuries for seat in box.state.seats] == [()] * 3

    box.execute(c.SetCount("effort", 0, 0))
    press(phone, "Buy in")
    tap(phone, *(f"Pay with: {NAMES[0]}'s {limb}" for limb in ("arms", "legs", "back")))
    press(group(phone, f"{NAMES[0]} buys in"), "Buy in")
    until(phone, lambda: box.state.seats[0].effort == 6)
    box.execute(c.EndScene())
    press(phone, "Lamp back")
    shows(phone, "Rested.")
    assert not any(item.spent for item in sheet().items)

    phone.evaluate("window.print = () => {}")
    press(phone, "Print the sheet")
    phone.emulate_media(media="print")
    expect(phone.locator("main")).to_be_hidden()
    expect(phone.locator("body > .paper")).to_contain_text("Grit 2")


def test_the_gm_settles_what_play_has_moved_on_from(box, visit):
    box.execute(
        c.SetParty((Sheet(NAMES[0], {"fight": 2}, (Item("Rope"),)), Sheet("Bo"), Sheet("Cy"))),
        *(c.StartGame(3), c.Injure(0, "arms"), c.EndScene(), c.HealAction(1, 1, "success"), c.StartScene()),
        *(c.PlaceBet(0, 2), c.Settle(), c.StartScene(title="The vault"), *[c.Injure(2, "guts")] * 3),
        *(c.NewCharacter(2, "Eve"), c.PlaceBet(1), c.ToggleFailed(1), c.Settle(), c.PlaceBet(2), c.Settle()),
    )
    phone = visit(box, "phone")
    owed = phone.get_by_role("region", name="Still owed")
    shows(phone, "A card for Bo")
    press(group(owed, "Drawn, unsafe"), "Spades")
    shows(phone, "Danger Close")
    tap(owed, f"Heal {NAMES[0]}'s arms", "Take it", "A chip to Bo", "Waive: 5 effort to share from Cy")
    expect(owed).to_be_hidden()
    state = box.state
    assert (state.dealer_stack, state.seats[0].injuries, state.seats[1].effort) == (2, (), 6)

    box.execute(c.TakeCard("clubs", "unsafe"), c.PlaceBet(2))
    shows(phone, "Lost Opportunity")
    expect(phone.locator("main")).not_to_contain_text("Did Eve fail")
