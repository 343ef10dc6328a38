"""The kinds of card that a question tells apart, and which card of each a player would add or cut."""

from collections.abc import Sequence
from typing import NamedTuple

from calc.methods.play.bearing import alike_entries
from calc.model.card_sets import Mask, members, size_of, union, venn_regions
from calc.model.copies import CopyLimit
from calc.model.costs import mana_value
from calc.model.deck import PADDING
from calc.model.effects import EFFECT, UNMODELLED
from calc.model.lands import land_entries
from calc.model.played import as_played
from calc.model.problem import Problem
from calc.model.terms import sets_of
from calc.queries.reading import Reading

_FEW_KINDS = 10


class Move(NamedTuple):
    """One copy of an entry in, and one of another out. Either may be left out."""

    add: int | None
    cut: int | None

    def made(self, counts: Sequence[int]) -> list[int]:
        return [count + (entry == self.add) - (entry == self.cut) for entry, count in enumerate(counts)]


class Kind(NamedTuple):
    # Its entries, the likeliest to be added first; and likewise to be cut.
    adds: list[int]
    cuts: list[int]
    size: int
    # The game allows another copy of so many of its `adds`.
    with_room: int
    is_land: bool
    # Whether the question has no use for it, and nothing against it.
    is_spare: bool

    @property
    def has_room(self) -> bool:
        return self.with_room > 0


def sets_in(problem: Problem) -> list[Mask]:
    return sets_of(problem.asked, problem.given, problem.keep, problem.opener_rule)


def kinds_of(reading: Reading) -> list[Kind]:
    problem, cards = reading.problem, reading.index.cards
    held = union(1 << entry for entry, count in enumerate(problem.counts) if count)
    played = as_played(problem, reading.point)
    sets, lands = sets_in(problem), land_entries(cards) if problem.game.mana else 0
    regions = alike_entries(played, reading.point) if played else venn_regions([*sets, held])
    used = union(sets) | union(1 << entry for entry, card in enumerate(cards) if card.name in reading.cards_played)

    if len(regions) > _FEW_KINDS:
        # With effects, even cards that do nothing can differ a little, as by what could search for them.
        spare = union(region for region in regions if not region & (used | lands))
        regions = [spare, *(region & ~spare for region in regions)]

    limit = CopyLimit(cards, problem.game)

    def room(entry: int) -> bool:
        return reading.has_groups or limit.allows(cards[entry])

    def worth_keeping(entry: int) -> tuple[bool, bool, int, int]:
        card = cards[entry]
        does_more = EFFECT in card.attributes or UNMODELLED in card.attributes
        return card.name != PADDING, does_more, -(mana_value(card) or 0), -card.count

    kinds = []
    for region in filter(None, (region & held for region in regions)):
        # A question that ignores lands is no reason to add or cut one.
        entries = list(members(region & ~lands or region))
        adds = sorted(entries, key=lambda entry: (not room(entry), -cards[entry].count))
        is_land, is_spare = not region & ~lands, not region & used
        size = size_of(region, problem.counts)
        kinds.append(Kind(adds, sorted(entries, key=worth_keeping), size, sum(map(room, adds)), is_land, is_spare))
    return kinds
