"""What a plain answer leaves out: the cards whose effects bear on it, and the figure when they are played."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from calc.budget import Budget
from calc.errors import QuestionError
from calc.methods.mulligan.best import Advice
from calc.methods.mulligan.rules import check_mulligans
from calc.methods.play import estimates as pilot
from calc.methods.play import exact as solver
from calc.model.figures import Figure
from calc.model.played import as_played
from calc.model.zones import Point
from calc.queries.by_turn import PLAYED_TURNS, ByTurnResult
from calc.queries.counting import SIDE_WORK, counted, estimated, floor_of, if_affordable, side_chances
from calc.queries.playing import cards_with_effects, has_bearing, is_mulligan_rate, played_alike
from calc.queries.reading import AUTO, OFF, Reading

# Nobody asked for the played figure, so it gets this much work to count, and then this share of an estimate's.
_COUNTING_WORK, _ESTIMATE_SHARE = 8_000_000, 3
# Past this many entries, even finding which cards bear would hold up the plain figure.
_MOST_ENTRIES = 250
# Gives the played question the deck that the plain figure is for, where that is not the one it was asked of.
Adjust = Callable[[Reading], Reading]


@dataclass(frozen=True)
class Ignored:
    cards: Sequence[str]
    plain: Figure | None = None
    # For a verdict on a hand: the mulligans before it.
    taken: int | None = None
    # Whether the plain answer is impossible, certain or a verdict.
    is_decisive: bool = False
    # The same question with the cards played. Without one, `obstacle` may say why.
    reading: Reading | None = None
    obstacle: str = ""
    figure: Figure | None = None
    advice: Advice | None = None
    # With no card played, at the played question's own point.
    unplayed: Figure | None = None
    # In a comparison, the same for the deck that this one is set against.
    before: "Ignored | None" = None

    @property
    def changes_nothing(self) -> bool:
        is_same = self.figure is not None and self.figure == self.unplayed
        return not self.cards or (is_same and (not self.before or self.before.changes_nothing))

    @property
    def is_pending(self) -> bool:
        return self.reading is not None and (self.figure is None or bool(self.before and self.before.is_pending))

    def if_quick(self) -> "Ignored":
        found = self._with_figure(Budget(SIDE_WORK), may_estimate=False)
        return replace(found, before=self.before and self.before.if_quick())

    def answer(self, budget: Budget) -> "Ignored":
        """With its figure. This is slow, whatever the budget."""
        budget.spend(_COUNTING_WORK)
        found = self._with_figure(Budget(_COUNTING_WORK), may_estimate=True)
        return replace(found, before=self.before and self.before.answer(budget))

    def _with_figure(self, budget: Budget, *, may_estimate: bool) -> "Ignored":
        if self.figure or not (reading := self.reading):
            return self
        problem, point, floor = reading.problem, reading.point, floor_of(reading.situation)
        try:
            if floor and problem.hand_size and (played := as_played(problem, point)):
                check_mulligans(problem, point)
                hand = played, point, floor, self.taken or 0
                advice = if_affordable(lambda: solver.exact_advice(*hand, budget))
                advice = advice or (pilot.estimate_advice(*hand) if may_estimate else None)
                return replace(self, figure=advice.best if advice else None, advice=advice)
            found = if_affordable(lambda: counted(problem, [point], floor, budget))
            found = found or (estimated(problem, [point], floor, _ESTIMATE_SHARE) if may_estimate else {})
        except QuestionError as error:
            return replace(self, reading=None, obstacle=error.message)
        return replace(self, figure=found.get(point))


def ignored_effects(
    reading: Reading, plain: Figure | None = None, taken: int | None = None, adjust: Adjust | None = None
) -> Ignored | None:
    """None where effects were played, or are beside the point. Only a `plain` figure gets a played one beside it."""
    is_decisive = taken is not None or (plain is not None and plain.value in (0, 1))
    return _ignored(reading, Ignored((), plain, taken, is_decisive), every_point=False, adjust=adjust)


def ignored_in_both(before: tuple[Reading, Figure], after: tuple[Reading, Figure]) -> Ignored | None:
    """A deck with no effect that bears is played too, since playing may move the question to turn 1."""
    found = [ignored_effects(*before), ignored_effects(*after)]
    if not (known := [one for one in found if one]):
        return None
    cards = list(dict.fromkeys(name for one in reversed(known) for name in one.cards))
    if unplayable := [one for one in known if not one.reading]:
        return replace(unplayable[0], cards=cards)
    try:
        first, second = (
            one or _beside(Ignored((), figure), reading, played_alike(reading, every_point=False))
            for one, (reading, figure) in zip(found, (before, after), strict=True)
        )
    except QuestionError as error:
        return Ignored(cards, obstacle=error.message)
    return replace(second, cards=cards, before=first)


def ignored_by_turn(table: ByTurnResult) -> Ignored | None:
    """Beside one row: the last that a played table would have. Going second, since more can be played then."""
    reading = table.readings[-1]
    early = [row for row in table.rows if row.going == reading.problem.going and 0 < row.turn <= PLAYED_TURNS]
    if not early:
        return None
    row = early[-1]
    return _ignored(replace(reading, point=Point(row.seen, row.turn)), Ignored((), row.figure), every_point=True)


def _ignored(reading: Reading, found: Ignored, *, every_point: bool, adjust: Adjust | None = None) -> Ignored | None:
    problem, switch = reading.problem, reading.situation.effects_switch
    if problem.played or not (holders := cards_with_effects(reading)) or is_mulligan_rate(reading, every_point):
        return None
    names_a_turn = every_point or reading.point.turn or any(zone.turn for zone in problem.zones)
    # Where cards cost mana, so many cards seen say nothing of what could have been played.
    if problem.game.play.costs and not (names_a_turn or found.is_decisive):
        return None
    if len(problem.counts) > _MOST_ENTRIES:
        return None if switch == AUTO else replace(found, cards=holders)
    try:
        played = played_alike(reading, every_point)
    except QuestionError as error:
        is_worth_telling = found.is_decisive or switch == AUTO or error.remedy == "steps"
        return replace(found, cards=holders, obstacle=error.message) if is_worth_telling else None
    if not has_bearing(played, every_point):
        return None
    found = replace(found, cards=played.cards_played)
    if not found.plain or switch == OFF:
        return found
    if every_point:
        played.point = reading.point
    try:
        return _beside(found, reading, adjust(played) if adjust else played)
    except QuestionError:
        return found


def _beside(found: Ignored, reading: Reading, played: Reading) -> Ignored:
    unplayed = found.plain
    if played.point != reading.point and not reading.situation.has_mulligans:
        chances = side_chances(replace(played.problem, played=None), [played.point], Budget(SIDE_WORK))
        unplayed = Figure(chances[played.point]) if chances else unplayed
    return replace(found, reading=played, unplayed=unplayed)
