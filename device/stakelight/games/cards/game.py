"""The card game as the box sees it."""

from collections.abc import Callable, Iterator, Mapping
from typing import get_args

from msgspec.structs import replace

from stakelight.base.words import counted, sentences
from stakelight.core.commands import Command, Redo, Undo
from stakelight.core.errors import Malformed
from stakelight.core.events import Played
from stakelight.core.routes import Viewer
from stakelight.games.cards import checks, lights, page, play, wording
from stakelight.games.cards import commands as c
from stakelight.games.cards.commands import ApplyDraft, CardCommand, PickEntry, TakeCard
from stakelight.games.cards.draft import (
    awaiting_card,
    last_card,
    open_hands,
    out_of_deck,
    owes_card,
    reopened,
    undrawn,
    with_draft,
)
from stakelight.games.cards.lanes.hands import bets_are_ahead, lying_deal, taught
from stakelight.games.cards.lanes.reading import as_command
from stakelight.games.cards.mat import PAPERS, lanes_pdf, mat_pdf
from stakelight.games.cards.party import CardParty
from stakelight.games.cards.play import steps
from stakelight.games.cards.play.complications import discarded
from stakelight.games.cards.play.counts import with_cards
from stakelight.games.cards.play.seating import set_up_step
from stakelight.games.cards.rules import HALVES
from stakelight.games.cards.screens import questions, scenes
from stakelight.games.cards.screens.play import screen
from stakelight.games.cards.sheet import with_saves
from stakelight.games.cards.state import CardState, Draft
from stakelight.games.cards.wording import effect_lines
from stakelight.panel import names
from stakelight.panel.game import Dealt
from stakelight.panel.view import Do, Notice
from stakelight.plugin import Download, Focus, Game, Lanes, Route, Sighting, Swept
from stakelight.vision.cards.events import Lane, LaneCard

_CARDS = (TakeCard, PickEntry, ApplyDraft)


def _mat(state: CardState, query: Mapping[str, str]) -> Download:
    paper = next((own for own in PAPERS if own == query.get("paper", "a4").lower()), None)
    if paper is None:
        raise Malformed(f"`paper` is {' or '.join(PAPERS)}.")
    layout, swapped = query.get("layout", "lanes").lower(), state.settings.tray_swapped
    if layout not in ("lanes", "halves"):
        raise Malformed("`layout` is lanes or halves.")
    names = [seat.name for seat in state.seats]
    pdf = lanes_pdf(names, paper, swapped=swapped) if layout == "lanes" else mat_pdf(paper, swapped=swapped)
    return Download(f"stakelight-{paper}.pdf", "application/pdf", pdf)


class CardPlugin(Game[CardState]):
    title, called = "Cards", "the card game"
    state, commands = CardState, get_args(CardCommand)
    flat, routes = True, (Route("mat", _mat),)
    draft, minor, observed = "draft", ("draft",), ("deals",)
    discarding = "The waiting card and its marks.", "The discarded card waits again."
    counts = {"stakes": "Stakes", "dealer_stack": "Dealer's stack"}  # noqa: RUF012

    sees, zones, has_lanes = "cards", HALVES, True
    party = CardParty()

    play = staticmethod(play.play)
    named = staticmethod(taught)
    faults = staticmethod(checks.faults)
    checked_rules = staticmethod(checks.checked_rules)
    rules_lines = staticmethod(wording.rules_lines)
    entry_lines = staticmethod(wording.entry_lines)
    page = staticmethod(page.page)
    standing = staticmethod(wording.standing)
    screen = staticmethod(screen)
    lights = staticmethod(lights.lights)
    menu = staticmethod(scenes.menu)

    def only_observes(self, changed: set[str]) -> bool:
        return changed - {"seen"} == {"deals"}

    def see(self, state: CardState, sighting: Sighting, focus: Callable[[], Focus]) -> Do | None:
        """Hands are followed whatever is open on the panel."""
        if not isinstance(sighting, Lanes | Swept):
            return questions.see(state, sighting, focus)
        command = as_command(state, sighting)
        return Do(command, present=() if isinstance(sighting, Swept) else None) if command else None

    def follow_set_up(self, before: CardState, after: CardState, moves: Mapping[int, int]) -> CardState:
        state = steps.take(before, set_up_step(before, after))[0]
        draft = state.draft
        if draft.card and draft.card.extra not in [None, *(entry.name for entry in state.rules.extras)]:
            draft = Draft(draft.marks, passed=draft.passed)  # a pick goes with its house entry
        return with_draft(state, draft)

    def discard(self, state: CardState) -> Played[CardState] | None:
        return discarded(state) if state.draft.card else None

    def undo_target(self, before: CardState, after: CardState, command: Command) -> CardState:
        """Undoing a card leads not to the moment before it landed, but to its draft, open for correction."""
        if not isinstance(command, _CARDS) or after.result in (None, before.result):
            return before
        assert after.result is not None
        return replace(before, draft=reopened(before.draft, after.result.card, not isinstance(command, ApplyDraft)))

    def seat_for(self, state: CardState, command: c.CardCommand) -> int | None:
        """Outcomes, a complication's levels and a rating that has been named are the dealer's."""
        match command:
            case c.PlaceBet(seat, _, rating):
                hand = state.cards.bet(seat)
                return None if rating and hand and hand.rating not in (None, rating) else seat
            case c.Save(seat, by):
                return seat if by is None else by
            case c.BuyIn() | c.SpendItem() | c.Rest() | c.SetRating():
                return command.seat
        return None

    def shown(self, state: CardState, viewer: Viewer) -> CardState:
        """Nothing is secret. Each sheet gains its saves, and no page needs the steps that a correction plays again."""
        seats = tuple(replace(seat, character=with_saves(seat.character)) for seat in state.seats)
        return with_cards(replace(state, seats=seats), replay=None)

    def holdings(self, state: CardState, number: int) -> Iterator[str]:
        if not 0 <= number < len(state.seats):
            return
        seat, bet = state.seats[number], state.cards.bet(number)
        sheet, levels = seat.character, sum(injury.levels for injury in seat.injuries)
        effort = 0 if seat.dead else seat.effort + (bet.bet if bet else 0)
        owing = [hand for own in undrawn(state) if owes_card(state, own) and (hand := own.hand(number))]
        has = {
            f"{effort} effort": effort,
            counted(levels, "injury level"): levels,
            "a sheet": any(sheet.ratings.values()),
            counted(len(sheet.items), "item"): sheet.items,
            f"{sheet.experience} experience": sheet.experience,
            "a failure that owes a card": any(hand.counts_as == "fail" for hand in owing),
        }
        yield from (phrase for phrase, there in has.items() if there)

    def dealt(self, state: CardState) -> Dealt:
        """The sweep of a deal says by itself that the deck is shuffled."""
        deal, drawn = lying_deal(state), {(card.rank, card.suit) for card in out_of_deck(state)}
        lanes = [
            Lane(tuple(LaneCard(card.rank, card.suit, card.court) for card in hand.cards), hand.face_down)
            for hand in (deal.lying if deal else ())
        ]
        return Dealt(drawn, lanes, None if deal else c.Shuffle())

    def notice(self, before: CardState, after: CardState, command: Command) -> Notice | None:
        for old, new in zip(before.seats, after.seats, strict=False):
            if new.dead and not old.dead and new.name == old.name:
                share = f"Tap their key to share out {new.effort} effort." if new.effort else "They leave the team."
                return Notice(f"{names.ways(new.name, after)[0]} has Lost a vital limb, and dies. {share}", whole=True)
        result = last_card(after) if isinstance(command, _CARDS) and after.result != before.result else None
        moved_on = awaiting_card(after) or (open_hands(after) and not bets_are_ahead(after)) if result else False
        if result and (result.late or moved_on):
            return Notice(
                names.shortened(sentences(result.effect.name, *effect_lines(result.effect)), after), whole=True
            )
        # An undo or a redo needs no words when the draft on the screen shows what it did.
        draft_shows_it = after.draft.card or (after.draft.marks != before.draft.marks and not before.draft.card)
        return Notice("") if isinstance(command, Undo | Redo) and draft_shows_it else None
