"""The tempting ways to guess an answer, each where someone might use it."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from math import comb, prod
from typing import Literal, NamedTuple

from calc.errors import TooWideError
from calc.methods.engine.cost import binomial_work, product_work
from calc.methods.engine.counter import chance
from calc.methods.engine.ranges import separate_ranges
from calc.methods.working.draws import Draws
from calc.model.terms import Count, Some

_MOST_PARTS = 12
_MOST_REPLACEMENT_WORK = 3_000_000


class Shortcut(NamedTuple):
    name: Literal["n·K/N", "Binomial", "Product", "Sum"]
    value: Fraction
    # The numbers that went into it, where they are few.
    numbers: tuple[int, ...] = ()


class _Group(NamedTuple):
    size: int
    wanted: range


def shortcuts(draws: Draws) -> list[Shortcut]:
    """Those that the budget has room for."""
    found: list[Shortcut] = []
    with suppress(TooWideError):
        found += _from_shares(draws)
        found += _from_parts(draws)
    return found


def _from_shares(draws: Draws) -> list[Shortcut]:
    """Shortcuts that take each draw to be as likely as the first."""
    counts = [] if draws.condition else separate_ranges(draws.problem.asked)
    drawn = counts[0].zone.after(draws.known).size_at(draws.point.seen) if counts else 0
    if not drawn:
        return []
    groups = [_group(draws, count, drawn) for count in counts]
    found = []
    if len(groups) == 1 and groups[0].wanted == range(1, drawn + 1):
        size = groups[0].size
        found.append(Shortcut("n·K/N", Fraction(drawn * size, draws.size), (drawn, size, draws.size)))
    if (value := _with_replacement(draws, groups, drawn)) is not None:
        found.append(Shortcut("Binomial", value))
    return found


def _group(draws: Draws, count: Count, drawn: int) -> _Group:
    """With replacement, more can be drawn than the deck holds."""
    held = draws.held(count)
    high = drawn if count.high is None else min(drawn, count.high - held)
    return _Group(draws.left(count.mask), range(max(0, count.low - held), high + 1))


def _with_replacement(draws: Draws, groups: Sequence[_Group], drawn: int) -> Fraction | None:
    (size, wanted), *others = groups
    if not others and wanted.stop > drawn and 0 < wanted.start < len(wanted):
        misses = _with_replacement(draws, [_Group(size, range(wanted.start))], drawn)
        return None if misses is None else 1 - misses
    bits = drawn * draws.size.bit_length()
    products = 2 * len(wanted) + sum((drawn + 1) * len(group.wanted) for group in others)
    work = products * (4 + binomial_work(drawn, drawn // 2) + product_work(bits, bits) // 2) + 20 * product_work(
        bits, bits
    )
    if work > _MOST_REPLACEMENT_WORK:
        return None
    draws.budget.spend(work)
    # For each number of draws, the sequences of that many cards from the groups so far that meet their ranges.
    sequences = {0: 1}
    for group in groups:
        longer: dict[int, int] = {}
        for length, ways in sequences.items():
            for more in group.wanted:
                if length + more <= drawn:
                    added = ways * comb(length + more, more) * group.size**more
                    longer[length + more] = longer.get(length + more, 0) + added
        sequences = longer
    filler = draws.size - sum(group.size for group in groups)
    favourable = sum(ways * comb(drawn, length) * filler ** (drawn - length) for length, ways in sequences.items())
    return Fraction(favourable, draws.size**drawn)


def _from_parts(draws: Draws) -> list[Shortcut]:
    problem, asked = draws.problem, draws.problem.asked
    if not isinstance(asked, Some) or asked.label or not 1 < len(asked.parts) <= _MOST_PARTS:
        return []
    if not asked.needs_all and (asked.low, asked.high) != (1, None):
        return []
    alone = [chance(problem.asking(part, draws.point), draws.point, draws.budget) for part in asked.parts]
    if asked.needs_all:
        return [Shortcut("Product", prod(alone, start=Fraction(1)))]
    return [Shortcut("Sum", sum(alone, Fraction(0)))]
