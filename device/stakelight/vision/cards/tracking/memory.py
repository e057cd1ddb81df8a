"""The cards that lie in the tray or have lately left it, and how each is known again."""

from stakelight.vision.cards.nets import Face
from stakelight.vision.cards.tracking.detections import Detection, name_of
from stakelight.vision.cards.tracking.known import IN_PLACE_HEIGHTS, NUDGED_HEIGHTS, KnownCard
from stakelight.vision.cards.tracking.outline import WIDTH_HEIGHTS, Outline
from stakelight.vision.cards.tracking.view import TrayView
from stakelight.vision.cards.voting import Vote

OVERLAP_HEIGHTS = 0.7
"""Cards whose centres are nearer than this are in one pile."""
MOST_CARDS = 120


class Memory:
    def __init__(self) -> None:
        self.cards: list[KnownCard] = []
        """The lowest first. Lifted ones stay until they are forgotten."""
        self._out_of_sight: list[KnownCard] = []

    @property
    def present(self) -> list[KnownCard]:
        return [card for card in self.cards if not card.lifted]

    def pile_at(self, outline: Outline) -> list[KnownCard]:
        return [card for card in self.present if outline.distance(card.outline) < OVERLAP_HEIGHTS]

    def cover_of(self, card: KnownCard) -> KnownCard | None:
        above = self.cards[self.cards.index(card) + 1 :]
        return next((other for other in reversed(above) if not other.lifted and other.covers(card)), None)

    def _surely_covered(self, card: KnownCard) -> bool:
        """A cover that is out of sight may just have been taken off."""
        return any(other.in_sight and other.covers(card) for other in self.cards[self.cards.index(card) + 1 :])

    def uppermost(self, card: KnownCard) -> KnownCard:
        while cover := self.cover_of(card):
            card = cover
        return card

    def by_name(self, detection: Detection) -> KnownCard | None:
        return next((card for card in reversed(self.cards) if card.has_name_of(detection)), None)

    def most_alike(self, detection: Detection, view: TrayView) -> KnownCard | None:
        """By its looks if it is uncovered, and else by its place. This is slow."""
        if detection.whole:
            # A bare face is tried at every turn, which is too slow for cards that cannot have been moved.
            cards = [card for card in self.cards if detection.vote or not self._surely_covered(card)]
            fits = [(card.looks_like(detection, view.frame.image), card) for card in cards]
        else:
            fits = [(card.has_corner(detection), card) for card in self.present]
        fit, card = max(fits, key=lambda pair: pair[0], default=(0, None))
        return card if fit > 0 else None

    def add(self, card: KnownCard, *, on_top: bool) -> None:
        self.cards = ([*self.cards, card] if on_top else [card, *self.cards])[-MOST_CARDS:]
        self._out_of_sight = []

    def forget(self, cards: list[KnownCard]) -> None:
        self.cards = [card for card in self.cards if card not in cards]

    def forget_false_faces(self, view: TrayView) -> None:
        """A bare face is no new card if a named one lies open there, or if an index shows that it would hide."""
        named = [card for card in self.present if card.name]
        reach = WIDTH_HEIGHTS / 2 * view.card_height
        for bare in (card for card in self.present if card.vote is None):
            place = bare.outline
            under = [mark for card in named for mark in card.in_sight if abs(mark.pose.place - place.centre) < reach]
            double = any(card.lies_open and place.distance(card.outline) < NUDGED_HEIGHTS for card in named)
            if double or view.survey.confirm(under, view.frame):
                self.forget([bare])

    def forget_if_known(self, card: KnownCard) -> None:
        """A new card's name may come late, and be an old card's. Once it is forgotten, its corners bring that back."""
        earlier = (other for other in self.cards if other is not card and other.whole and not other.in_sight)
        if card.name and not card.reported and any(other.name == card.name for other in earlier):
            self.forget([card])

    def lose_sight(self) -> None:
        """Take all the cards as gone, although they may only be covered."""
        self._out_of_sight = self.present
        self.forget(self._out_of_sight)
        for card in self._out_of_sight:
            card.lifted = True

    def bring_back(self, detection: Detection) -> None:
        """If one of those shows again just where it lay, they are all still there."""
        alike = (card for card in self._out_of_sight if detection.poses and card.name == detection.name)
        if any(card.outline.miss(detection.poses) < IN_PLACE_HEIGHTS for card in alike):
            for card in self._out_of_sight:
                card.lifted = False
            self.cards, self._out_of_sight = self._out_of_sight + self.cards, []

    def see_again(self, card: KnownCard, detection: Detection, view: TrayView) -> None:
        """A detection is that card, which may have moved."""
        before, card.outline = card.outline, card.outline_as(detection)
        way = before.distance(card.outline)
        returned = card.lifted and way > IN_PLACE_HEIGHTS / 2
        if returned:
            card.returned_at = view.now
        if returned or way > NUDGED_HEIGHTS:
            card.landed_at, card.released, card.found, card.beneath = view.now, False, False, False
            if detection.whole:
                self.cards = [*(other for other in self.cards if other is not card), card]
        card.in_sight += detection.marks
        card.marks = set(card.in_sight) | (card.marks if card.outline is before else set())
        card.seen_at, card.lifted, card.whole = view.now, False, card.whole or detection.whole
        self.read_again(card, view)

    def read_again(self, card: KnownCard, view: TrayView) -> None:
        """Unless it is firm, let its corners that are in sight vote, and keep the result if it says more."""
        if card.firm or not card.in_sight:
            return
        faces = [] if self.cover_of(card) else [Face(card.outline.centre, card.outline.height, 1)]
        for vote in view.votes(card.in_sight, faces)[:1]:
            named = name_of(vote) is not None
            firm = named and vote.spans
            if firm or card.vote is None or (card.name is None and (named or _clarity(vote) > _clarity(card.vote))):
                card.vote, card.firm = vote, firm
            if vote.spans:
                card.outline, card.whole = Outline.of(vote, None, view.card_height), True


def _clarity(vote: Vote) -> float:
    return vote.confidence * float(vote.signs.max())
