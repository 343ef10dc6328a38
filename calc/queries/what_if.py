"""What a change to the deck gains where the cards are played, and the chance can only be estimated."""

from dataclasses import dataclass, replace

from calc.budget import Budget
from calc.methods.play.estimates import PILOT_WORK, variant_outcomes
from calc.model.deck import Deck, fold
from calc.model.figures import Estimate, Figure, Shift
from calc.model.played import PlayedProblem, as_played
from calc.queries.counting import floor_of
from calc.queries.reading import ON, Reading, read

# The difference is what the player came for, so it gets more work than one figure does.
_WORK = PILOT_WORK * 3 // 2


@dataclass(frozen=True)
class PlayedGain:
    """Both decks play the same shuffles. The chance before is the one already estimated, less that gain."""

    # The played question on the changed deck, and its answer.
    reading: Reading
    estimate: Estimate
    # The deck as it is, with no copies of the cards that would come in. None for declared groups.
    unchanged: Deck | None = None

    def answer(self, budget: Budget) -> Shift | None:
        """None if the decks differ in more than their numbers of copies, or the player chooses for a known hand."""
        point, floor = self.reading.point, floor_of(self.reading.situation)
        before, after = (as_played(one.problem, one.point) for one in (self._as_it_is(), self.reading))
        if not (before and after) or _uncounted(before) != _uncounted(after) or (floor and after.problem.hand_size):
            return None
        counts = [before.problem.counts, after.problem.counts]
        paired = Shift.paired(*variant_outcomes(before, point, counts, floor, _WORK))
        deals = self.estimate.deals
        hits = min(max(self.estimate.hits - round(paired.gain * deals), 0), deals)
        return Shift(Figure.estimated(Estimate(hits, deals)), Figure.estimated(self.estimate), paired.margin)

    def _as_it_is(self) -> Reading:
        """With its entries in the changed deck's order."""
        situation = self.reading.situation
        situation = situation._replace(effects=situation.stated_effects or ON, group_changes="")
        if deck := self.unchanged:
            places = {fold(card.name): at for at, card in enumerate(self.reading.index.cards)}
            cards = sorted(deck.cards, key=lambda card: places.get(fold(card.name), len(places)))
            situation = situation._replace(deck=replace(deck, cards=tuple(cards)))
        return read(situation)


def _uncounted(played: PlayedProblem) -> PlayedProblem:
    cards = [replace(card, count=0) for card in played.cards]
    return replace(played, cards=cards, problem=replace(played.problem, counts=[], size=0, played=None))
