"""The pilot's rules of thumb. They cut the options down to the few that are worth a trial."""

from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from calc.methods.play.rules.goal import Goal
from calc.methods.play.rules.kinds import Kind, Play, Step, Verb
from calc.methods.play.rules.mana import FREE, Mana, Price, least
from calc.methods.play.rules.packed import Cards, choices, size
from calc.methods.play.rules.playfield import Playfield
from calc.methods.play.rules.position import Position
from calc.methods.play.rules.turns import Legal

_MOST_PICKS = 4
_LOSES_HAND = frozenset((Verb.DISCARD, Verb.EMPTY_HAND))


class Nature(NamedTuple):
    price: int
    # It can bring cards to hand.
    digs: bool
    fills_hand: bool
    # It does nothing but leave the hand.
    is_idle: bool
    # It is better played than kept, unless its mana or the card itself is needed.
    is_sound: bool
    # Its place among plays that score alike: what shows new cards goes first, and what costs cards last.
    rank: int


@lru_cache(1024)
def _nature(steps: tuple[Step, ...], has_later: bool, makes_mana: bool, price: Price) -> Nature:
    verbs = [step.verb for step in steps]
    shows = not {Verb.DRAW, Verb.DRAW_TO, Verb.LIFT}.isdisjoint(verbs)
    tutors = any(step.verb is Verb.FIND and step.to in ("hand", "top") for step in steps)
    ramps = makes_mana or any(step.to in ("play", "tapped") for step in steps)
    is_risky = not _LOSES_HAND.isdisjoint(verbs) or Verb.BANISH in verbs or Verb.DRAW_TO in verbs
    rank = 3 if Verb.EMPTY_HAND in verbs else 2 if verbs[:1] == [Verb.DISCARD] else 0 if shows else 1
    is_idle = not (steps or has_later or makes_mana)
    is_sound = not is_risky and (ramps or shows)
    return Nature(least(price), shows or tutors, Verb.DRAW_TO in verbs, is_idle, is_sound, rank)


def nature_of(play: Play) -> Nature:
    return _nature(play.steps, play.later is not None, bool(play.source.makes), play.price)


class Habits:
    def __init__(self, field: Playfield, library: Cards) -> None:
        self.kinds, self.bank, self.turns, self._library = field.kinds, field.bank, field.turns, library
        self._spells = cache(lambda kind: [(play, nature_of(play)) for play in kind.plays if not play.is_land])
        self._worth = cache(self._worth_of)

    def plays(self, position: Position) -> tuple[list[Legal], bool]:
        """With whether ending the turn is worth a trial too."""
        legal, goal = self.turns.legal(position), position.goal
        if not legal or goal.shuns_mana or goal.sets_in_play & goal.sets_shunned:
            return legal, True
        held = [spell for kind, _ in self.kinds.listed(position.hand) for spell in self._spells(kind)]
        held += [(ready.play, nature_of(ready.play)) for ready in position.ready]
        lands = [entry for entry in legal if entry[1].is_land]
        spells = [(entry, nature_of(entry[1])) for entry in legal if not entry[1].is_land]
        fills_hand = any(nature.fills_hand for _, nature in held)
        for entry, nature in spells:
            kind, play, _ = entry
            if nature.is_idle and play.stays and play.price is FREE and not kind.sets & goal.sets_shunned:
                rivals = [rival for (rival, other, _), _ in spells if other.marks & play.blocked_by and rival.sets]
                if (fills_hand or kind.sets & goal.sets) and rivals in ([], [kind]):
                    return [entry], False
        if not fills_hand:
            spells = [(entry, nature) for entry, nature in spells if not nature.is_idle or entry[0].sets]
        if lands:
            lands = self._lands(position, lands, held)
            firsts = [entry for entry, nature in spells if nature.digs or entry[1].blocked_by]
            return lands + firsts, all(kind.sets & goal.sets_cast for kind, _, _ in lands)
        is_due = any(term.turn == position.turn for term in goal.payments)
        is_free = not (is_due or goal.sets_shunned or position.top)
        must_play = is_free and any(
            nature.is_sound and not (kind.sets & goal.sets or (ready and ready.makes))
            for (kind, _, ready), nature in spells
        )
        return [entry for entry, _ in spells], not must_play

    def discards(self, position: Position, cards: Cards, number: int) -> Cards:
        """The least useful, and of those the spare copies."""
        goal, marks = position.goal, position.marks if position.turn >= position.goal.last_turn else 0
        copies = [
            (self._worth(goal, marks, kind) / (1 + copy / 2), kind.one)
            for kind, count in self.kinds.listed(cards)
            for copy in range(count)
        ]
        return sum([card for _, card in sorted(copies)[:number]])

    def expected(self, position: Position) -> Cards:
        """Until it has searched, it expects to find every card that it does not hold."""
        step, sets = position.steps[0], position.goal.sets
        held = [(kind.sets & sets, n) for kind, n in self.kinds.listed(position.hand + position.all_in_play())]
        left = [
            (kind, count - sum([n for other, n in held if other and other == kind.sets & sets]))
            for kind, count in self.kinds.listed(self.kinds.among(self._library, step.cards))
        ]
        return sum([kind.one * min(step.number, count) for kind, count in left if count > 0])

    def takes(self, position: Position, cards: Cards, most: int, spells: int = 1) -> list[Cards]:
        """From what the question counts, the best land and the best few spells."""
        goal, to_play = position.goal, position.steps[0].to in ("play", "tapped")
        marks = position.marks if position.turn >= goal.last_turn else 0
        counted: dict[int, Cards] = {}
        lands, others = [], []
        for kind, count in self.kinds.listed(cards):
            some = kind.one * min(count, most)
            makes = kind.source.makes if to_play else sum(play.source.makes for play in kind.plays if play.is_land)
            if makes:
                lacks = self._lacks(position, position.all_sources() + makes, [])
                lands.append((not kind.sets & goal.sets, lacks, kind.source.is_tapped, some))
            elif kind.sets & goal.sets_wanted:
                counted.setdefault(kind.sets & goal.sets, some)
            elif not to_play and (worth := self._worth(goal, marks, kind)) > 1:
                others.append((-worth, some))
        lands.sort()
        wanted = [land[-1] for land in lands if not land[0]][:3] or [land[-1] for land in lands[:spells]]
        pool = sum(counted.values()) + sum(wanted) + sum([some for _, some in sorted(others)[:spells]])
        number = min(most, size(pool))
        return list(islice(choices(pool, number, number), _MOST_PICKS * spells))

    def _worth_of(self, goal: Goal, marks: int, kind: Kind) -> float:
        if kind.sets & goal.sets:
            return 100 if kind.sets & goal.sets_wanted else -1
        worth = 0.1 * bool(kind.sets)
        for play in kind.plays:
            if not marks & play.blocked_by and not (nature := nature_of(play)).is_idle:
                seen = sum(step.number for step in play.all_steps if step.verb in (Verb.DRAW, Verb.DRAW_TO, Verb.LIFT))
                found = sum(step.number for step in play.all_steps if step.verb is Verb.FIND)
                worth = max(worth, 2 + (seen + 5 * found + 3 * size(play.source.makes)) / (1 + nature.price))
        return worth

    def _lands(self, position: Position, lands: list[Legal], held: list[tuple[Play, Nature]]) -> list[Legal]:
        """The best that would enter tapped; and if its mana could be used, the best that would not."""
        goal, sources = position.goal, position.all_sources()
        # A land that does nothing would pass for one that is only tapped.
        lands = [
            (kind, play, ready)
            for kind, play, ready in lands
            if play.source.makes or play.all_steps or kind.sets & (goal.sets_in_play | goal.sets_cast)
        ] or lands
        if len(lands) == 1:
            return lands
        prices = [play.price for play, nature in held if nature.price and not nature.is_idle]
        prices += [term.price for term in goal.payments if term.turn == position.turn]
        ranked = []
        for at, (kind, play, _) in enumerate(lands):
            now, test = self.turns.mana_on_entering(position, play.source), play.source.unless
            pays = [self.bank.pays(position.mana + now, price) for price in prices]
            for_goal, for_hand, colours = self._lacks(position, sources + play.source.makes, prices)
            # A land that is untapped now may not be later, and one that is tapped now may not be either.
            can_wait = not (test and (test.in_hand or test.high is not None)) if now else bool(test)
            order = for_goal, bool(now), -size(play.source.makes), can_wait, not play.steps, for_hand, colours
            purpose = *pays, kind.sets & (goal.sets_in_play | goal.sets_cast), nature_of(play).rank > 1
            ranked.append((order, at, purpose, bool(now)))
        best: dict[tuple[object, bool], Legal] = {}
        for _, at, purpose, is_untapped in sorted(ranked):
            if (purpose, False) not in best:
                best.setdefault((purpose, is_untapped), lands[at])
        return list(best.values())

    def _lacks(self, position: Position, sources: Mana, prices: list[Price]) -> tuple[int, int, int]:
        """The coloured symbols that would go unpaid: the question's, and the hand's. Then the colours not made."""
        shortfall = self.bank.shortfall
        return (
            sum([shortfall(sources, term.price)[1] for term in position.goal.payments]),
            sum([shortfall(sources, price)[1] for price in prices]),
            -self.bank.variety(sources),
        )
