"""Questions that help the dealer turn a result into a moment in the story."""

from stakelight.base.words import listed
from stakelight.games.cards.rules import COMPLICATIONS
from stakelight.games.cards.state import CardResult

# {who} is whoever failed, and may be one name or several, so no verb agrees with it.
CARD_PROMPTS = {
    "Lost Opportunity": (
        "That way is shut. What tells {who} that a second try would be useless?",
        "The moment has passed. What was within reach of {who} a heartbeat ago, and where is it now?",
        "Something breaks, leaves or locks. What other approach might earn {who} another chance?",
    ),
    "Injury": (
        "An arm or a leg pays for it. What catches {who}, and what is harder to do now?",
        "It will mend, but not tonight. How does the wound show on {who}?",
        "A slip, a blade, a falling weight: what hurts {who}, and who is first to notice?",
    ),
    "Bad Injury": (
        "This one is serious. What strikes {who}, and what does everyone else hear?",
        "Head or body: where does it land on {who}, and what keeps them upright?",
        "For a breath, nobody moves. What has just happened to {who}?",
    ),
    "Setback": (
        "The scene tilts. What does the attempt by {who} set in motion?",
        "There is more to lose now. What has changed, and who sees it first?",
        "Time, cover or goodwill: which has just run shorter for {who}?",
    ),
    "Lost Progress": (
        "Ground that was won is lost again. What comes undone around {who}?",
        "Something the team had counted on gives way. What must be done a second time?",
        "One mistake feeds the next. How far back does it throw {who}?",
    ),
    "Panic Sets In": (
        "The plan dissolves into elbows and shouting. What sets it off, and who gets trampled?",
        "Everyone moves at once. What does each of them hit on the way out?",
        "Fear runs through the team. What did they see, and what does the scramble cost them?",
    ),
    "Disaster": (
        "It all comes down, on everyone. What was the last warning, and who was closest?",
        "Nobody gets clear. What does the place look like when the dust settles?",
        "The worst thing that could happen here does. Where is each of them when it hits?",
    ),
    "Danger Close": (
        "Nothing hurts yet. What sign tells the team that something is closing in?",
        "Somewhere out of sight, someone has noticed. What do they do next?",
        "It passes near enough to feel. What was it, and when will it be back?",
    ),
}
NEAR_MISS = "It could have been far worse. What nearly went wrong, and who saw how close it came?"
HOUSE_PROMPT = "{name}: how does it show itself in this scene, and how does the team answer?"


def card_prompt(result: CardResult) -> str:
    """A prompt for a complication. The card's rank picks among them, so that they vary and every page agrees."""
    if result.effect.nothing:
        return NEAR_MISS
    # Results stored in format 1 don't say whether they are the house's, but their place in the lists often does.
    place = result.list, result.card.suit
    in_book = any((entry.list, entry.suit) == place and entry.name == result.effect.name for entry in COMPLICATIONS)
    prompts = CARD_PROMPTS[result.effect.name] if in_book and not result.house else (HOUSE_PROMPT,)
    turn = sum(map(ord, "".join((result.card.rank or "", *result.failed))))
    return prompts[turn % len(prompts)].format(who=listed(result.failed) or "the team", name=result.effect.name)
