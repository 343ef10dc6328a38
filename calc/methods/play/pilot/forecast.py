"""The pilot's guess at a position's chance. It ranks positions and is never reported, so it may be rough."""

from collections.abc import Sequence
from functools import cache
from math import prod
from typing import NamedTuple

from calc.methods.play.pilot.later_turns import Aid, Glimpse, Prospect, aid_of, sketch
from calc.methods.play.pilot.outs import Need, Outs
from calc.methods.play.rules.goal import Amount, Formula, Gate, Goal, Pay, Term
from calc.methods.play.rules.kinds import Play, Sets
from calc.methods.play.rules.mana import Mana, least
from calc.methods.play.rules.packed import Cards, remembered, size
from calc.methods.play.rules.playfield import Playfield
from calc.methods.play.rules.position import Position

# The share of the cards to come in which ramp would still be in time.
_IN_TIME = 0.55
# A card that must still be played, and a colour that must still be put down, are a little short of safe.
_UNPLACED = 0.93
_COLOUR_IN_HAND = 0.995
# What a look is worth in a later turn, whose mana may be wanted for what is drawn meanwhile.
_PUT_OFF = 0.9
_MOST_LANDS_DRAWN = 4
_TIE_BREAK = 1e-6


class _Holding(NamedTuple):
    untapped: int
    tapped: int
    # What the lands would make, and what those and the other cards would.
    land_mana: Mana
    all_mana: Mana
    plays: tuple[Play, ...]


class _Outline(NamedTuple):
    """All that the guess depends on, so that many positions share one."""

    goal: Goal
    turn: int
    glimpses: tuple[Glimpse, ...]
    land_drops: int
    sources: int
    untapped: int
    tapped: int
    aids: tuple[Aid, ...]
    # Those that wait for a land of their colour.
    off_colour: tuple[Aid, ...]
    # The cards that the goal counts: held, in play, and on top of the deck.
    held: Cards
    in_play: Cards
    top: tuple[Cards, ...]
    # For each payment, `Bank.shortfall` with the hand's help, and the coloured symbols that play alone lacks.
    shortfalls: tuple[tuple[tuple[int, int, frozenset[str]], int], ...]


class Forecaster:
    def __init__(self, field: Playfield, library: Cards) -> None:
        self.kinds, self.bank, self.turns = field.kinds, field.bank, field.turns.turns
        self.outs = Outs(field, library)
        self._holding = remembered(self._holding_of)
        self._aid = cache(lambda play: aid_of(play, self.outs.land_sets))
        self._aids = cache(self._aids_of)
        self._counted = remembered(self._counted_in)
        self._chance = cache(self._chance_of)
        self._sketch = cache(self._sketch_of)

    @property
    def outlines(self) -> int:
        """How many have been worked out."""
        return self._chance.cache_info().misses

    def guess(self, position: Position, glimpses: tuple[Glimpse, ...]) -> float:
        """The chance if the turn ends here, after seeing the unknown cards of `glimpses`."""
        goal, turn, bank = position.goal, position.turn, self.bank
        hand, sources, in_play = position.hand, position.all_sources(), position.all_in_play()
        coming = sum([kind.one for kind in position.top[: goal.last_turn - turn]]) if position.top else 0
        holding = self._holding(hand + coming)
        plays = holding.plays + tuple([ready.play for ready in position.ready]) if position.ready else holding.plays
        aids, off_colour = self._aids(plays, sources + holding.land_mana) if turn < goal.last_turn else ((), ())
        shortfalls = [
            (bank.shortfall(position.mana, term.price), 0)
            if term.turn == turn
            else (bank.shortfall(sources + holding.all_mana, term.price), bank.shortfall(sources, term.price)[1])
            for term in goal.payments
        ]
        outline = (
            *(goal, turn, glimpses, position.land_drops, size(sources), holding.untapped, holding.tapped, aids),
            off_colour,
            self._counted(hand + in_play, goal.sets),
            self._counted(in_play, goal.sets_in_play),
            tuple([self._counted(kind.one, goal.sets) for kind in position.top]),
            tuple(shortfalls),
        )
        # Among equals: more mana and more colours in play, more to play, and fewer tapped lands still to come.
        extras = 3 * size(sources) + len(aids) + holding.untapped + 0.5 * holding.tapped
        if aids:
            extras -= 0.1 * len(self._aids(plays, sources)[1])
        return self._chance(outline) * (0.99 + _TIE_BREAK * min(extras, 1000))

    def _counted_in(self, cards: Cards, sets: Sets) -> Cards:
        kinds = self.kinds
        return sum([kinds.kind(kind.sets & sets).one * n for kind, n in kinds.listed(cards) if kind.sets & sets])

    def _holding_of(self, hand: Cards) -> _Holding:
        untapped = tapped = land_mana = all_mana = 0
        plays: list[Play] = []
        for kind, count in self.kinds.listed(hand):
            if not kind.plays:
                continue
            play = kind.plays[0]
            all_mana += count * play.source.makes
            if not play.is_land:
                plays += [play] * count
            elif play.source.makes:
                land_mana += count * play.source.makes
                test = play.source.unless
                # A test that can fail later is best met now.
                if play.source.is_tapped and (not test or test.in_hand or test.high is not None):
                    tapped += count
                else:
                    untapped += count
        return _Holding(untapped, tapped, land_mana, all_mana, tuple(plays))

    def _aids_of(self, plays: tuple[Play, ...], lands: Mana) -> tuple[tuple[Aid, ...], tuple[Aid, ...]]:
        fitting: tuple[list[Aid], list[Aid]] = [], []
        for play in plays:
            if play.steps or play.later or play.source.makes:
                fitting[self.bank.shortfall(lands, play.price)[1] > 0].append(self._aid(play))
        return tuple(sorted(fitting[0])), tuple(sorted(fitting[1]))

    def _sketch_of(
        self, goal: Goal, turn: int, sources: int, untapped: int, tapped: int, aids: tuple[Aid, ...]
    ) -> list[Prospect]:
        due = {term.turn - turn - 1: least(term.price) for term in goal.payments}
        later = sketch(self.turns[turn + 1 : goal.last_turn + 1], due, sources, untapped, tapped, sorted(aids))
        return [Prospect(0, (), ()), *later]

    def _chance_of(self, fields: tuple[object, ...]) -> float:
        """A mean over how many of the lands that are lacking get drawn."""
        outline = _Outline(*fields)  # type: ignore[arg-type]
        goal, turn, outs = outline.goal, outline.turn, self.outs
        drops = sum([later.land_drops for later in self.turns[turn + 1 : goal.last_turn + 1]])
        lacking = drops - outline.untapped - outline.tapped if goal.payments or outline.aids + outline.off_colour else 0
        lacking = max(0, min(lacking, _MOST_LANDS_DRAWN))
        total, at_least, looks = 0.0, 1.0, 0.0
        for drawn in range(lacking + 1):
            aids = outline.aids + outline.off_colour if drawn else outline.aids
            prospects = self._sketch(goal, turn, outline.sources, outline.untapped + drawn, outline.tapped, aids)
            if not drawn:
                looks = self._looks(outline, prospects, max(turn, goal.last_turn), outs.lands)
            more = outs.chance(drawn + 1, outs.lands.outs, looks, turn) if drawn < lacking else 0
            total += (at_least - more) * self._with_searches(outline, prospects)
            at_least = more
        return total

    def _with_searches(self, outline: _Outline, prospects: Sequence[Prospect]) -> float:
        """Each search goes to the term that gains the most by it."""
        goal = outline.goal
        found = dict.fromkeys(goal.terms, 0)
        chances = {term: self._term(outline, prospects, term, 0) for term in goal.terms}
        best = _combined(goal.formula, chances)
        for at, (cards, _) in enumerate(prospects[-1].searches):
            gains = [
                (_combined(goal.formula, chances | {term: chance}), chance, term)
                for term in goal.terms
                if term.turn > outline.turn
                and at < len(prospects[term.turn - outline.turn].searches)
                and self.outs.finds(cards, term)
                and (chance := self._term(outline, prospects, term, found[term] + 1)) > chances[term]
            ]
            if gains and (gain := max(gains, key=lambda gain: gain[0]))[0] > best:
                best, chances[gain[2]] = gain[:2]
                found[gain[2]] += 1
        return best

    def _term(self, outline: _Outline, prospects: Sequence[Prospect], term: Term, found: int) -> float:
        if isinstance(term, Amount):
            return 0.5 if term.place == "prizes" else self._amount(outline, prospects, term, found)
        chance = self._payment(outline, prospects, term)
        return chance * self._amount(outline, prospects, self.outs.card_of(term), found) if term.needs_card else chance

    def _amount(self, outline: _Outline, prospects: Sequence[Prospect], term: Amount, found: int) -> float:
        outs, turn = self.outs, outline.turn
        prospect, natural = prospects[term.turn - turn], outs.draws(turn, term.turn)
        held = outline.held + sum(outline.top[: natural + sum([glimpse.take for glimpse in prospect.glimpses])])
        forced = natural + sum([glimpse.seen for glimpse in outline.glimpses if glimpse.is_forced])
        need = outs.need(term, held, term.low)
        if term in outline.goal.unwanted:
            chance = outs.chance(need.cards, need.outs, forced, turn)
        else:
            looks = self._looks(outline, prospects, term.turn, need)
            chance = outs.chance(need.cards - found, need.outs + need.searchers, looks, turn)
        if term.place == "play":
            chance *= self._placing(outline, prospects, term)
        elif term.high is not None:
            excess = outs.need(term, held, term.high + 1)
            chance *= 1 - outs.chance(excess.cards, excess.outs, forced, turn)
        return max(chance, 1e-9)

    def _placing(self, outline: _Outline, prospects: Sequence[Prospect], term: Amount) -> float:
        """The chance that cards which are held get into play in time."""
        outs, turn, prospect = self.outs, outline.turn, prospects[term.turn - outline.turn]
        if term.high is not None and term.measure(outline.in_play) > term.high:
            return 0
        need = outs.need(term, outline.in_play, term.low)
        if not need.cards:
            return 1
        chance = _UNPLACED**need.cards
        if need.price is None:
            room = sum([later.land_drops for later in self.turns[turn + 1 : term.turn + 1]])
            room += sum([to_play for _, to_play in prospect.searches]) + (outline.land_drops if outline.glimpses else 0)
            return chance * outs.chance(need.cards - room, outs.ramp, _IN_TIME * outs.draws(turn, term.turn), turn)
        if term.turn == turn:
            return chance if outline.glimpses and term.measure(outline.held) < term.low else 1e-3
        return chance if need.price <= prospect.mana else 0.1 * chance

    def _payment(self, outline: _Outline, prospects: Sequence[Prospect], term: Pay) -> float:
        outs, turn, prospect = self.outs, outline.turn, prospects[term.turn - outline.turn]
        (lacking, coloured, letters), unplayed = outline.shortfalls[outline.goal.payments.index(term)]
        looks = self._looks(outline, prospects, term.turn, outs.lands)
        if term.turn == turn:
            return outs.chance(lacking, outs.sources(letters), looks if lacking <= outline.land_drops else 0, turn)
        fixers = sum([bool(cards & outs.land_sets) for cards, _ in prospect.searches])
        too_late = unplayed - (term.turn - turn) - fixers - sum([aid.mana_each_turn for aid in outline.aids])
        chance = outs.chance(max(least(term.price) - prospect.mana, too_late), outs.ramp, _IN_TIME * looks, turn)
        return chance * outs.chance(coloured - fixers, outs.sources(letters), looks, turn) * _COLOUR_IN_HAND**unplayed

    def _looks(self, outline: _Outline, prospects: Sequence[Prospect], deadline: int, need: Need) -> float:
        """How many unknown cards will have been seen by then, as far as they could meet the need."""
        looks = float(self.outs.draws(outline.turn, deadline) - len(outline.top))
        for weight, glimpses in ((1, outline.glimpses), (_PUT_OFF, prospects[deadline - outline.turn].glimpses)):
            for glimpse in glimpses:
                seen = weight * glimpse.seen * self.outs.share(need.cards_wanted, glimpse.cards)
                looks += seen * min(1, max(1, glimpse.take) / max(1, need.cards)) ** 0.5
        return max(0, looks) * self.outs.digging


def _combined(formula: Formula, chances: dict[Term, float]) -> float:
    """As if the terms were independent."""
    if not isinstance(formula, Gate):
        return float(formula) if isinstance(formula, bool) else chances[formula]
    parts = [_combined(part, chances) for part in formula.parts]
    if formula.low == len(parts):
        return prod(parts)
    by_number = [1.0]
    for part in parts:
        by_number = [miss * (1 - part) + hit * part for miss, hit in zip([*by_number, 0], [0, *by_number], strict=True)]
    return sum(by_number[formula.low : None if formula.high is None else formula.high + 1])
