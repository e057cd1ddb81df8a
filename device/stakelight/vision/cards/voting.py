"""Gathers the corners that belong to one card, and lets them vote on its name."""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from stakelight.vision.cards import layout
from stakelight.vision.cards.events import Rank, Suit
from stakelight.vision.cards.nets import LEAST_INDEX, LOPSIDED, Corner, Pose
from stakelight.vision.lessons import WORTH_TEN
from stakelight.vision.types import Image

# Chances, from 0 to 1.
LEAST_FIT = 0.02
"""A corner joins a card that it lines up with if their names are this likely to be the same."""
SAME_NAME = 0.8
"""With names this likely to be the same, two corners need only line up roughly."""
SURE_INDEX = 0.95
COUNTED_INDEX = 0.8
"""Two corners that are only this sure to be a card's will do, if as many pips lie between them as they say."""
SURE_LONE_INDEX = 0.99
"""One corner whose rank cannot be read is the least that can show a card, and other games' cards have such marks."""
SURE_SUIT = 0.98
SURE_RANK = 0.98
SURE_JOKER = 0.995
MOST_JOKER = 0.1
"""A card that is likelier than this to be a joker has no sure suit."""
BEYOND_DOUBT = 0.98
SECOND_WITNESS = 0.7
"""Two corners agree if the clarity of one is beyond doubt and that of the other is over this."""
FAINT_HEAT = 0.4
LEAST_CHANCE = 1e-4
"""Added to every chance before pooling, so that no one corner has a veto."""

COUNT_ODDS = 48.0
"""How many times likelier a count of pips makes that rank. It is too few to overturn the corners' first choice."""

# Exponents.
SUIT_KINSHIP = 0.7
"""Corners of one card share their print and their light, so two witnesses count as 2 ** SUIT_KINSHIP."""
SIGN_KINSHIP = 0.4
"""Less still for the rank: a blurred letter is misread the same way in every corner."""

# Geometry. A size is the height of a rank sign, and a reach is the way from a card's centre to its indices.
LEGIBLE_PX = 5.5
"""Corners whose rank sign is shorter than this have no vote."""
HEIGHT_TO_REACH = 2.25
SAME_INDEX_SIZES = 0.5
"""Two readings closer than this are of one index."""
TWIN_PLACE_SIZES = 1.0
TWIN_TURN_RADIANS = 0.5
"""How far a card's third or fourth index may be from where its first two put it."""
SAME_CARD_REACHES = 0.7
MOST_SKEW_SINE = 0.55
SIZE_RATIOS = (0.62, 1.6)
LEAST_APART_REACHES = 0.45
LEAST_AIM_APART_REACHES = 0.4
MOST_CENTRE_GAP_REACHES = 0.8
"""Two corners of one card lie parallel, are of a size, stand apart, and point at one centre from different sides."""
DIAGONAL_SLANT = 0.4
DIAGONAL_SLANT_IF_AIMED = 0.12
"""Across over along, from a corner to its opposite. Less will do if both have the centre to the same hand."""
ROUGHLY, FAIRLY, CLOSELY = 0.5, 1.0, 2.5
"""How strictly corners must line up: the skew and the gap between their centres are multiplied by it."""

_SIGNS = list(layout.SIGNS)
_RANKS = list(dict.fromkeys(layout.SIGNS.values()))
_RANK_OF_SIGN = np.array([[meaning == rank for meaning in layout.SIGNS.values()] for rank in _RANKS], float)
_RANK_NAMED: dict[str | None, Rank | None] = {rank: rank for rank in _RANKS}
_NUMBERS = layout.PIP_RANKS[1:]
_COURTS = np.array([rank in ("J", "Q", "K") or sign == "V" for sign, rank in layout.SIGNS.items()], float)


def pooled(opinions: list[Image], kinship: float) -> Image:
    """The chances that several witnesses give together. With a `kinship` of 0 they count as one, and with 1 in full."""
    chances = opinions[0] + LEAST_CHANCE
    for opinion in opinions[1:]:
        chances *= opinion + LEAST_CHANCE
    if len(opinions) > 1:
        chances **= len(opinions) ** (kinship - 1)
    chances /= np.add.reduce(chances)
    return chances


@dataclass(frozen=True, eq=False)
class Vote:
    """The corners of one card, the clearest first."""

    corners: tuple[Corner, ...]
    pips: "Image | None" = None
    """The chances of each suit by the card's middle. Another card may lie there, so they can only confirm."""
    pip_count: int | None = None
    """How many large pips were counted. That can settle a doubt or raise one, but never names a rank alone."""
    taught: str | None = None
    """What the table has said of such a look: a rank, or `WORTH_TEN`."""
    disputed: bool = False
    """Another witness speaks against the corners' rank."""

    @cached_property
    def suits(self) -> Image:
        suits = pooled([corner.suits for corner in self.corners], SUIT_KINSHIP)
        if self.pips is None or self.pips.argmax() != suits.argmax():
            return suits
        return pooled([suits, self.pips], 1)

    @cached_property
    def signs(self) -> Image:
        signs = pooled([corner.signs for corner in self.corners], SIGN_KINSHIP)
        if str(self.pip_count) not in _NUMBERS:
            return signs
        signs[_SIGNS.index(str(self.pip_count))] *= COUNT_ODDS
        return np.asarray(signs / signs.sum())

    @cached_property
    def is_card(self) -> float:
        doubt = math.prod(1 - corner.is_index for corner in self.corners)
        odds = COUNT_ODDS if self.pip_count and str(self.pip_count) == self.sign else 1
        return float(1 - doubt ** (len(self.corners) ** (SUIT_KINSHIP - 1)) / odds)

    @cached_property
    def sign(self) -> str:
        """The likeliest."""
        return _SIGNS[self.signs.argmax()]

    @property
    def joker(self) -> bool:
        return self.sign == "joker"

    @cached_property
    def rank(self) -> Rank | None:
        return None if self.disputed else self._read_rank() or _RANK_NAMED.get(self.taught)

    def _read_rank(self) -> Rank | None:
        ranks = _RANK_OF_SIGN @ self.signs
        return _RANKS[best] if ranks[best := int(ranks.argmax())] >= SURE_RANK else None

    @property
    def court(self) -> bool:
        """Whether it surely counts as a jack, queen or king. That can be known when `rank` is not, as for a V."""
        return not self.disputed and (self.taught == WORTH_TEN or bool(_COURTS @ self.signs >= SURE_RANK))

    @cached_property
    def suit(self) -> Suit | None:
        return None if self.joker else layout.SUITS[self.suits.argmax()]

    @cached_property
    def confidence(self) -> float:
        return self.is_card * float((self.signs if self.joker else self.suits).max())

    @cached_property
    def sure(self) -> bool:
        if self.joker:  # a lone star is too common a thing to trust
            return len(self.corners) > 1 and self.confidence >= SURE_JOKER
        return (
            self.is_card >= (SURE_INDEX if len(self.corners) > 1 or self.name else SURE_LONE_INDEX)
            and self.suits.max() >= SURE_SUIT
            and self.signs[_SIGNS.index("joker")] < MOST_JOKER
        )

    @property
    def needs_pips(self) -> bool:
        """Whether only the suit is in doubt, on a card that has pips."""
        return not self.sure and self.is_card >= SURE_INDEX and layout.SIGNS[self.sign] in layout.PIP_RANKS

    @property
    def needs_count(self) -> bool:
        """Whether it is a number card that is in doubt, or a 6, which is what a very bold 5 looks like."""
        if self.is_card < SURE_INDEX:
            return self.is_card >= COUNTED_INDEX and self.rank in _NUMBERS and self.spans
        doubtful = self.sign in _NUMBERS and (self.rank is None or self.sign == "6")
        return (doubtful or self.corners[0].flipped == "3") and self.spans

    @property
    def mirrored_three(self) -> bool:
        """A 3 in a mirror is just like a Swedish ace's E, until its pips are counted."""
        return self.pip_count == 3 and self.corners[0].flipped == "3"

    @cached_property
    def name(self) -> tuple[str, Suit | None] | None:
        """What tells it from the rest of its deck. A V has no certain rank, but it is the only V of its suit."""
        sign = "V" if self.signs[_SIGNS.index("V")] >= SURE_RANK else self.rank
        return (sign, self.suit) if sign else None

    @cached_property
    def diagonals(self) -> list[tuple[Pose, Pose]]:
        """The pairs of opposite corners that were read."""
        return [(a, b) for a, b in combinations((corner.pose for corner in self.corners), 2) if diagonal(a, b)]

    @property
    def spans(self) -> bool:
        """Whether two opposite corners were read."""
        return bool(self.diagonals)

    @cached_property
    def centre(self) -> complex:
        """Midway between opposite corners, which is exact, or else where the corners point."""
        guesses = [(a.place + b.place) / 2 for a, b in self.diagonals] or [
            corner.pose.centre for corner in self.corners
        ]
        return sum(guesses) / len(guesses)

    @cached_property
    def reach(self) -> float:
        """From the centre to the indices: about half of the card's height."""
        return sum(abs(corner.pose.place - self.centre) for corner in self.corners) / len(self.corners)

    @property
    def height(self) -> float:
        return self.reach * HEIGHT_TO_REACH

    def likeness(self, other: "Vote") -> float:
        """The chance that both would be given the same name."""
        if self.joker and other.joker:
            return 1.0
        return float(self.suits @ other.suits) * float(self.signs @ other.signs)


class _CarefulVote(Vote):
    """Corners that share a doubt, as over a very bold 5, do not outvote it."""

    def _read_rank(self) -> Rank | None:
        rank = Vote(self.corners, self.pips, self.pip_count).rank
        if rank == str(self.pip_count) or any(Vote((corner,)).rank == rank for corner in self.corners):
            return rank
        shared = np.sort([corner.signs for corner in self.corners], axis=0)[(len(self.corners) - 1) // 2]
        rivals = [chance for chance, own in zip(shared, layout.SIGNS.values(), strict=True) if own not in (rank, None)]
        return rank if max(rivals) < 1 - SURE_RANK else None


def diagonal(a: Pose, b: Pose) -> bool:
    way = (b.place - a.place) / (a.right - b.right or 1)
    on_one_side = (a.to_centre / a.right).real * (b.to_centre / b.right).real > 0
    return (a.right / b.right).real < 0 and abs(way.real) > (
        DIAGONAL_SLANT_IF_AIMED if on_one_side else DIAGONAL_SLANT
    ) * abs(way.imag)


def opposite(a: Pose, b: Pose) -> bool:
    """Whether they line up as far corners of one card."""
    return could_share_a_card(a, b) and diagonal(a, b)


def agree(a: Corner, b: Corner) -> bool:
    """Whether one corner is beyond doubt, and the other is of the same card and says the same."""
    return (
        a.likeliest == b.likeliest
        and max(a.clarity, b.clarity) > BEYOND_DOUBT
        and min(a.clarity, b.clarity) > SECOND_WITNESS
        and could_share_a_card(a.pose, b.pose)
    )


def mirror_lead(corners: list[Corner]) -> int:
    """By how many the indices that read only in a mirror outnumber, twice over, those that read only as they stand."""
    sure = [corner for corner in corners if corner.is_index >= SURE_INDEX]
    upright = sum(corner.likeliest[0] in LOPSIDED and corner.signs.max() >= SURE_RANK for corner in sure)
    return int(sum(corner.flipped in LOPSIDED for corner in sure) - 2 * upright)


def adds_nothing(pose: Pose, corners: list[Corner]) -> bool:
    """Whether a card is already read from end to end, and this is its third or fourth index or a faint mark on it."""
    for a, b in combinations([corner for corner in corners if corner.clarity > SECOND_WITNESS], 2):
        if agree(a, b) and diagonal(a.pose, b.pose):
            right = (a.pose.right - b.pose.right) / 2
            middle = (a.pose.place + b.pose.place) / 2
            end, at = (a.pose.place - middle) / right, (pose.place - middle) / right
            if pose.heat < FAINT_HEAT and abs(at.real) < abs(end.real) and abs(at.imag) < abs(end.imag):
                return True
            for way in (1, -1) if abs(pose.centre - middle) < abs(a.pose.place - middle) else ():  # not a neighbour's
                turn = cmath.phase(way * pose.right / right)
                if abs(way * at + end.conjugate()) < TWIN_PLACE_SIZES and abs(turn) < TWIN_TURN_RADIANS:
                    return True
    return False


def could_share_a_card(a: Pose, b: Pose, strictness: float = FAIRLY) -> bool:
    """Whether they line up as two different corners of one card."""
    reach = (abs(a.to_centre) + abs(b.to_centre)) / 2
    return (
        abs(a.centre - b.centre) * strictness < MOST_CENTRE_GAP_REACHES * reach
        and SIZE_RATIOS[0] < abs(ratio := a.right / b.right) < SIZE_RATIOS[1]
        and abs(ratio.imag) * max(strictness, FAIRLY) < MOST_SKEW_SINE * abs(ratio)
        and abs(a.place - b.place) > LEAST_APART_REACHES * reach
        and abs(a.to_centre - b.to_centre) > LEAST_AIM_APART_REACHES * reach
    )


def _fit(corner: Corner, vote: Vote) -> float:
    """In a tidy pile the corners of different cards lie just where one card's would, so names must agree too.

    One of the very same name need only line up roughly, as a deck has no second card of that name.
    """
    if not _lines_up(corner, vote, ROUGHLY):
        return 0
    likeness = vote.likeness(Vote((corner,)))
    return likeness if (likeness > SAME_NAME and len(vote.corners) == 1) or _lines_up(corner, vote, FAIRLY) else 0


def _lines_up(corner: Corner, vote: Vote, strictness: float) -> bool:
    return all(could_share_a_card(corner.pose, other.pose, strictness) for other in vote.corners)


def gather(corners: list[Corner]) -> list[Vote]:
    """One vote for each card, sure or not, the best supported first."""
    votes: list[Vote] = []
    voters = [corner for corner in corners if corner.is_index >= LEAST_INDEX and corner.pose.size >= LEGIBLE_PX]
    for corner in sorted(voters, key=lambda corner: corner.clarity, reverse=True):
        if any(
            abs(corner.pose.place - c.pose.place) < SAME_INDEX_SIZES * c.pose.size
            for vote in votes
            for c in vote.corners
        ):
            continue
        fit, best = max(((_fit(corner, vote), at) for at, vote in enumerate(votes)), default=(0, 0))
        if fit >= LEAST_FIT:
            votes[best] = Vote((*votes[best].corners, corner))
        else:
            votes.append(Vote((corner,)))
    return sorted(
        _take_in_strays(votes), key=lambda v: (v.name is not None, len(v.corners), v.confidence), reverse=True
    )


def careful_votes(corners: list[Corner]) -> list[Vote]:
    """For a tracker, which can ask or look again. A smudged third or fourth index does not unsettle two that agree."""
    votes: list[Vote] = []
    for vote in gather(corners):
        clearest, *others = vote.corners
        agreeing = (clearest, *(corner for corner in others if agree(clearest, corner)))
        outvoted = not vote.name and 2 * len(agreeing) > len(vote.corners) > 2
        votes.append(_CarefulVote(agreeing if outvoted else vote.corners))
    return votes


def _take_in_strays(votes: list[Vote]) -> list[Vote]:
    """A corner left alone that lines up closely with a card of its suit is likelier misread than another card."""
    kept: list[Vote] = []
    for vote in sorted(votes, key=lambda vote: len(vote.corners) == 1):
        corner, *others = vote.corners
        homes = (at for at, home in enumerate(kept) if home.suit == vote.suit and _lines_up(corner, home, CLOSELY))
        if others or (at := next(homes, None)) is None:
            kept.append(vote)
        else:
            kept[at] = Vote((*kept[at].corners, corner))
    return kept


def _repeats(vote: Vote, earlier: Vote) -> bool:
    """Whether a vote may only be another look at a card that is already counted."""
    if vote.name:
        return vote.name == earlier.name
    near = abs(vote.centre - earlier.centre) < SAME_CARD_REACHES * earlier.reach
    return vote.suit == earlier.suit and (near or len(vote.corners) == 1)


def certain(votes: list[Vote]) -> list[Vote]:
    """The votes that are sure enough to act on, each card once."""
    cards: list[Vote] = []
    for vote in votes:
        if vote.sure and not any(_repeats(vote, earlier) for earlier in cards):
            cards.append(vote)
    return cards
