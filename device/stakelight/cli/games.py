"""`resolve`, `hand`, `roll` and `odds`: the rules at the command line, with no box and nothing stored."""

import json
import re
from fractions import Fraction
from pathlib import Path
from random import SystemRandom
from typing import Annotated, TypeVar

import typer

from stakelight.base.words import RuleError, choose, format_pool, listed, quoted, sentences
from stakelight.cli.options import Json
from stakelight.core.checks import MAX_COUNT, MAX_SEATS, STRICT, same_name
from stakelight.games.cards import rules as cards
from stakelight.games.cards.wording import effect_lines
from stakelight.games.dice import rules as dice
from stakelight.games.dice.rules import net_odds
from stakelight.games.dice.spending import hit_of
from stakelight.games.dice.wording import tally_text, triggers_text, verdict_text

PoolWords = Annotated[list[str], typer.Argument(metavar="POOL", help="The dice, like d8+2d6.", show_default=False)]
TextureName = Annotated[str, typer.Option("--texture", metavar="NAME", help="tranquil, volatile or rampant.")]
Experience = Annotated[bool, typer.Option("--experience", help="Add the experience boon.")]
RulesFile = Annotated[
    Path | None,
    typer.Option("--house-rules", metavar="FILE", help="A house-rule file to use in place of the defaults."),
]

_SUIT_SIGNS = dict(zip("♣♦♥♠", cards.SUITS, strict=True))
_OUTCOME_WORDS = {"failed": "fail", "failure": "fail", "crit": "critical", "critical success": "critical"}
_BAR = 40
_RARE = Fraction(1, 2000)


Rules = TypeVar("Rules")


def _rules(path: Path | None, game: str, usual: Rules) -> Rules:
    if path is None:
        return usual
    from stakelight.core.files import load_house_rules

    return getattr(load_house_rules(path), game, usual)


def _person(text: str, team: list[str], option: str) -> str:
    """The team's own spelling of a name. Someone new joins the team."""
    name = STRICT.text(f"A name in {option}", text)
    if not any(same_name(name, known) for known in team):
        team.append(name)
    return next(known for known in team if same_name(name, known))


def _action(text: str, team: list[str]) -> cards.Action:
    parts = text.rsplit(":", 2)
    if len(parts) != 3:
        raise RuleError(f"{quoted(text)} is not an action. Write NAME:POSITION:OUTCOME, like Ana:unsafe:fail.")
    outcome = _OUTCOME_WORDS.get(parts[2].strip().casefold(), parts[2])
    return cards.Action(
        _person(parts[0], team, "--action"),
        choose(parts[1], cards.POSITIONS, "a position"),
        choose(outcome, cards.OUTCOMES, "an outcome"),
    )


def resolve(
    suit: Annotated[str, typer.Option("--suit", metavar="SUIT", help="The card's: clubs, diamonds, hearts or spades.")],
    action: Annotated[
        list[str],
        typer.Option(
            "--action",
            metavar="NAME:POSITION:OUTCOME",
            help="One for each who acts. Position is safe or unsafe; outcome is fail, push, success or critical.",
        ),
    ],
    team: Annotated[
        list[str] | None, typer.Option("--team", metavar="NAMES", help="The team, with commas. Actors are added.")
    ] = None,
    house_rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """Say what a card does after a group's actions."""
    drawn = choose(_SUIT_SIGNS.get(suit.strip(), suit), cards.SUITS, "a suit")
    rules = _rules(house_rules, "cards", cards.CardRules())
    everyone: list[str] = []
    for name in filter(str.strip, ",".join(team or []).split(",")):
        _person(name, everyone, "--team")
    actions = [_action(text, everyone) for text in action]
    for name in everyone:
        if sum(own.who == name for own in actions) > 1:
            raise RuleError(f"{name} acts twice. Give one --action for each player.")

    effect = cards.resolve(drawn, actions, everyone if rules.team == "seated" else (), rules)
    number = cards.list_for(actions, rules.list_2)
    if as_json:
        done = effect or cards.Effect("")
        answer = {
            "complication": effect.name if effect else None,
            "stakes": done.stakes,
            "dealer_stack": done.dealer_stack,
            "injuries": {harm.who: {"vital": harm.vital, "nonvital": harm.nonvital} for harm in done.harms},
        }
        print(json.dumps(answer | ({"note": done.note} if done.note else {})))
    elif effect is None:
        print("No complication: nobody failed, and no unsafe action fell short of a critical. No card is due.")
    else:
        print(f"{effect.name} ({drawn}, list {number})", *effect_lines(effect), sep="\n  ")


def _bet_and_cards(text: str, team: list[str]) -> tuple[int, str]:
    """The rest of a --hand. Its player joins the team."""
    parts, players = text.rsplit(":", 2), len(team)
    if len(parts) != 3:
        raise RuleError(f"{quoted(text)} is not a hand. Write NAME:BET:CARDS, like Ana:2:AS,KD.")
    name, bet = _person(parts[0], team, "--hand"), parts[1].strip()
    if len(team) == players:
        raise RuleError(f"{name} has two hands. Give one --hand for each player.")
    if not (re.fullmatch(r"[0-9]{1,9}", bet) and 1 <= int(bet) <= MAX_COUNT):
        raise RuleError(f"{name} can't bet {quoted(bet)}. Give a whole number from 1 to {MAX_COUNT}.")
    return int(bet), parts[2]


def _dealt(whose: str, text: str, deck: set[tuple[cards.Rank, cards.Suit]]) -> list[cards.Rank]:
    """The ranks of a hand. `deck` gathers the cards given so far."""
    hand = cards.parse_cards(text)
    if len(hand) < 2:
        raise RuleError(f"{whose} hand needs two cards or more, like 10H,7D.")
    for rank, suit in hand:
        if (rank, suit) in deck:
            raise RuleError(f"{rank}{suit[0].upper()} is given twice, and the deck has one. Check {whose} hand.")
        deck.add((rank, suit))
    return [rank for rank, _ in hand]


def hand(
    dealer: Annotated[str, typer.Option("--dealer", metavar="CARDS", help="The dealer's cards, like 10H,7D.")],
    hands: Annotated[list[str], typer.Option("--hand", metavar="NAME:BET:CARDS", help="One for each player.")],
    position: Annotated[str, typer.Option("--position", metavar="NAME", help="The group's: safe or unsafe.")] = "safe",
    house_rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """Judge hands of blackjack against the dealer's."""
    if len(hands) > MAX_SEATS:
        raise RuleError(f"That is {len(hands)} hands, and a table seats {MAX_SEATS}. Give fewer.")
    rules, danger = _rules(house_rules, "cards", cards.CardRules()), choose(position, cards.POSITIONS, "a position")
    team: list[str] = []
    deck: set[tuple[cards.Rank, cards.Suit]] = set()
    against = _dealt("The dealer's", dealer, deck)
    actions, judged = [], {}
    for text in hands:
        bet, written = _bet_and_cards(text, team)
        ranks = _dealt(f"{team[-1]}'s", written, deck)
        outcome = cards.outcome_of(ranks, against, rules)
        actions.append(cards.Action(team[-1], danger, outcome))
        judged[team[-1]] = {
            "total": cards.total(ranks),
            "outcome": outcome,
            "payout": cards.payout(bet, outcome, rules),
        }
    number = cards.list_for(actions, rules.list_2) if cards.card_due(actions) else None
    if as_json:
        print(json.dumps({"dealer": cards.total(against), "hands": judged, "list": number}))
        return
    print(f"Dealer: {cards.total(against)}" + ", bust" * cards.is_bust(against))
    for name, own in judged.items():
        print(f"  {name}: {own['total']}, {own['outcome']}" + f", wins {own['payout']}" * bool(own["payout"]))
    print(f"Draw a card from list {number}." if number else "No card is due.")


def roll(
    pool: PoolWords,
    texture: TextureName = "volatile",
    faces: Annotated[
        str | None, typer.Option("--faces", metavar="1,6,3", help="Judge physical dice, in the pool's order.")
    ] = None,
    experience: Experience = False,
    house_rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """Roll a pool, and count its boons and complications."""
    rules = _rules(house_rules, "dice", dice.DiceRules())
    sides = dice.parse_pool(" ".join(pool), rules.sizes)
    bands = choose(texture, dice.TEXTURES, "a texture")
    shown = dice.throw(sides, SystemRandom()) if faces is None else dice.parse_faces(faces)
    rolled = dice.judge(sides, shown, bands, rules)
    left = dice.tally(rolled, experience)
    if as_json:
        each = [
            {"sides": die.sides, "face": die.face} | ({} if die.success is None else {"success": die.success})
            for die in rolled
        ]
        print(json.dumps({"dice": each, "boons": left.boons, "complications": left.complications}))
        return
    print(f"{format_pool(sides)}, {bands}")
    for die in rolled:
        marks = (triggers_text(die.boons, die.complications), "success" * bool(die.success))
        print(f"  {f'd{die.sides}':<5}{die.face:>3}  {', '.join(filter(None, marks))}".rstrip())
    if experience:
        print(f"  {'':<10}1 boon from experience")
    location = hit_of(rolled, 1, (), rules).location
    where = f"Hit location: {location}" if location else ""
    print(sentences(tally_text(left), verdict_text(rolled), where))


def odds(
    pool: PoolWords,
    texture: TextureName = "volatile",
    experience: Experience = False,
    house_rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """Give a pool's exact odds of boons minus complications."""
    sides = dice.parse_pool(" ".join(pool), _rules(house_rules, "dice", dice.DiceRules()).sizes)
    bands = choose(texture, dice.TEXTURES, "a texture")
    chances = net_odds(sides, bands, experience)
    if as_json:
        print(json.dumps({"net": {str(net): f"{p.numerator}/{p.denominator}" for net, p in chances.items()}}))
        return
    print(f"{format_pool(sides)}, {bands}{', with experience' * experience}")
    common = {net: chance for net, chance in chances.items() if chance >= _RARE}
    for net, chance in sorted(common.items(), reverse=True):
        label = triggers_text(max(net, 0), max(-net, 0)) or "neither"
        print(f"  {label:>17} {float(chance):6.1%}  {'#' * round(_BAR * chance / max(common.values()))}".rstrip())
    if len(common) < len(chances):
        print("  Results rarer than 0.05% are left out; --json has them all.")
    boons = sum(chance for net, chance in chances.items() if net > 0)
    complications = sum(chance for net, chance in chances.items() if net < 0)
    totals = {"Boons": boons, "neither": chances.get(0, 0), "complications": complications}
    print(listed([f"{what} {float(chance):.1%}" for what, chance in totals.items()]) + ".")
