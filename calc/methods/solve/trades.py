"""What a deck holds once each `?` has a number."""

from collections.abc import Sequence
from dataclasses import replace

from calc.binding.index import GroupIndex
from calc.binding.reading import Reading
from calc.budget import Budget
from calc.errors import QuestionError
from calc.language.syntax import OPEN_SIZE
from calc.methods.engine.counter import chances
from calc.methods.play.bearing import alike_entries
from calc.model.card_sets import Mask, members, size_of, union, venn_regions
from calc.model.costs import GENERIC
from calc.model.lands import land_masks
from calc.model.played import as_played
from calc.model.problem import Problem
from calc.model.terms import Count, sets_of, with_sets


class Trades:
    """On a known deck, cards of one kind in each open set are traded against cards that are not mentioned.

    `problem` has one entry for each kind, so that a candidate costs the same however many names the deck has.
    """

    def __init__(self, reading: Reading, budget: Budget) -> None:
        self._reading = reading
        self.problem = problem = reading.problem
        self._open = list(reading.open_sets.values())
        # The kind that is traded in each open set, and last the cards that make room.
        self.traded: list[Mask] = []
        self._kinds = [1 << entry for entry in range(len(problem.counts))]
        if not reading.has_groups:
            self._merge_entries(budget)
        self._whole = [size_of(kind, reading.index.counts) for kind in self._kinds]
        self._gone = [whole - left for whole, left in zip(self._whole, self.problem.counts, strict=True)]
        self._open = [self._merged(mask) for mask in self._open]
        self._places = [self._kinds.index(kind) for kind in self.traded]

    def counts(self, sizes: Sequence[int]) -> list[int] | None:
        """None where the deck cannot hold these sizes, or then lacks the cards that are gone or in hand."""
        index, counts = self._reading.index, list(self._whole)
        if isinstance(index, GroupIndex):
            chosen = dict(zip(self._open, sizes, strict=True))
            names = zip(index.names.values(), index.sets.values(), strict=True)
            counts = index.counts_for([chosen[s] if name.size == OPEN_SIZE else name.size or 0 for name, s in names])
        # Inner sets first, so that an outer one makes up the difference.
        for mask, place, size in sorted(
            zip(self._open, self._places, sizes, strict=False), key=lambda t: t[0].bit_count()
        ):
            change = size - size_of(mask, counts)
            counts[place] += change
            counts[self._places[-1]] -= change
        counts = [count - gone for count, gone in zip(counts, self._gone, strict=True)]
        return counts if all(map(int.__ge__, counts, self.problem.hand or [0] * len(counts))) else None

    def problem_at(self, sizes: Sequence[int]) -> Problem | None:
        """To be counted. None too where the deck could not then deal what is taken as known."""
        if not (counts := self.counts(sizes)):
            return None
        problem, point = self._problem_with(counts), self._reading.point
        if not (known := problem.condition(point)):
            return problem
        return problem if chances(replace(problem, played=None).asking(known, point), [point], Budget()) else None

    def _problem_with(self, counts: list[int]) -> Problem:
        """Cards that are played keep their own entries, and the first of a kind takes new copies."""
        whole = self._reading.problem
        if not whole.played or self._reading.has_groups:
            return replace(self.problem, counts=counts)
        spread = list(whole.counts)
        for kind, count in zip(self._kinds, counts, strict=True):
            entries = list(members(kind))
            for entry in entries:
                spread[entry] = min(spread[entry], count)
                count -= spread[entry]
            spread[entries[0]] += count
        return replace(whole, counts=spread)

    def reading_with(self, sizes: Sequence[int]) -> Reading:
        """For describing the deck: each kind's cards all stand in its first entry."""
        if self._reading.problem.played:
            return replace(self._reading, problem=self._problem_with(self.counts(sizes) or []))
        counts = [0] * len(self._reading.problem.counts)
        for kind, count in zip(self._kinds, self.counts(sizes) or (), strict=True):
            counts[next(members(kind))] = count
        return replace(self._reading, problem=replace(self._reading.problem, counts=counts))

    def _merged(self, mask: Mask) -> Mask:
        return union(1 << place for place, kind in enumerate(self._kinds) if kind & mask)

    def _merge_entries(self, budget: Budget) -> None:
        reading, problem = self._reading, self.problem
        rule = problem.opener_rule
        named = [*{*reading.named.values(), *self._open, *sets_of(rule)}]
        nodes = {
            "asked": problem.asked,
            "given": problem.given,
            "keep": problem.keep,
            "hand_condition": problem.hand_condition,
        }
        acting, sought, alike = _sets_in_play(reading)
        in_use = union(named) | acting
        named += [acting, *sought]
        asked, entries = sets_of(*nodes.values()), len(problem.counts)
        sets, everything = [*named, *asked, *alike], (1 << entries) - 1
        budget.spend(20 * entries + 3 * len(sets) * min(entries, 2 ** min(len(sets), 20)) * (2 + entries // 2_000))
        self._kinds = venn_regions([*sets, everything])

        def roles(kind: Mask) -> tuple[int, int, int]:
            return sum(bool(kind & mask) for mask in named), -size_of(kind, problem.counts), kind & -kind

        for name, mask in reading.open_sets.items():
            self.traded.append(min((kind for kind in self._kinds if kind & mask), key=roles))
            if any(self.traded[-1] & other and mask & ~other for other in self._open):
                raise QuestionError(f"{name} shares its cards with another “?”, so they cannot be changed one by one.")
        if not (spare := [kind for kind in self._kinds if not kind & in_use]):
            raise QuestionError("The question mentions every card of this deck, so there is none to trade against.")
        # Spare cards that only the play tells apart, as creatures from instants, make room together.
        room = next(alike for alike in venn_regions([in_use, *asked, everything]) if alike & min(spare, key=roles))
        self._kinds = [*(kind for kind in self._kinds if not kind & room), room]
        self.traded.append(room)
        self.problem = replace(
            problem,
            counts=[size_of(kind, problem.counts) for kind in self._kinds],
            hand=[size_of(kind, problem.hand) for kind in self._kinds] if problem.hand else (),
            opener_rule=rule and Count(self._merged(rule.mask), rule.low, rule.high, rule.zone, rule.label),
            **{field: with_sets(node, self._merged) for field, node in nodes.items() if node},  # type: ignore[arg-type]
        )


def _sets_in_play(reading: Reading) -> tuple[Mask, list[Mask], list[Mask]]:
    """The cards that do something, those that steps and rules name, and the sets of cards that play alike."""
    if not (played := as_played(reading.problem, reading.point)):
        return 0, [], []
    acting = sum(1 << entry for entry, card in enumerate(played.cards) if card.name in reading.cards_played)
    lands = land_masks(played.cards)[GENERIC] if reading.problem.game.mana else 0
    sought = {*(count.mask for count in played.phrases.values()), *played.roles.values()}
    return acting | lands, list(sought), alike_entries(played, reading.point)
