"""How a question was read, in plain words: what was asked, of which deck, and every assumption."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from calc.binding.reading import NamedCards, Reading
from calc.model.card_sets import size_of
from calc.model.games import Game, Going
from calc.model.terms import Count, Some, Total, leaves
from calc.model.zones import NOWHERE, SEEN
from calc.queries.chance import Alternative
from calc.wording.notes import is_background, note_words
from calc.wording.numbers import decimal, percent, plural
from calc.wording.played import played_background, played_lines
from calc.wording.sentences import listed, sentence
from calc.wording.terms import Phrasing

_NAMES_LISTED = 30


def terms_words(reading: Reading, *, counts_turns: bool = True) -> str:
    """The question, whatever the point."""
    problem = reading.problem
    phrasing = Phrasing(problem.game.piece, counts_turns, streets=_streets(problem.game))
    if not problem.given and any(note.kind == "split" for note in reading.notes):
        return sentence(phrasing.words(problem.asked, dated=False))
    given = f", given {phrasing.describe(problem.given)}" if problem.given else ""
    return sentence(phrasing.describe(problem.asked) + given)


def _streets(game: Game) -> dict[int, str]:
    return {game.seen(turn): name for turn, name in enumerate(game.streets, 1)}


def question_words(reading: Reading) -> str:
    words, problem = terms_words(reading), reading.problem
    if not problem.is_open:
        return words
    if all(zone.is_open for zone in problem.zones):
        return f"{words}, {point_words(reading)}"
    if all(zone.is_open or zone == NOWHERE or zone.player for zone in problem.zones):
        return f"{words}; yours {point_words(reading)}"
    return f"{words}; where no deadline is stated, {point_words(reading)}"


def point_words(reading: Reading) -> str:
    problem, (seen, turn) = reading.problem, reading.point
    cards = plural(seen, problem.game.piece)
    if street := _streets(problem.game).get(seen):
        return f"by the {street} ({cards})"
    if turn:
        return f"by turn {turn} ({cards})"
    is_opener = seen == problem.opener and not problem.game.is_shared and not (problem.played and turn is None)
    return f"in the opener ({cards})" if is_opener else f"in {cards}"


def alternative_words(alternative: Alternative) -> str:
    kind, reading, chance, label = alternative
    problem = reading.problem
    if label:
        return f"{label}: {percent(chance)}"
    if kind == "first draw":
        return f"After the first draw ({plural(reading.point.seen, problem.game.piece)}): {percent(chance)}"
    if kind == "new cards only":
        return f"Counting only the new {problem.game.piece}s: {percent(chance)}"
    if kind == "other hand":
        return f"{terms_words(reading)}: {percent(chance)}"
    asked = problem.asked
    bare = [
        leaf
        for node in (asked, problem.given)
        if node
        for leaf in leaves(node)
        if isinstance(leaf, Count | Total) and leaf.bare
    ]
    if not all(leaf in (asked.parts if isinstance(asked, Some) and asked.needs_all else [asked]) for leaf in bare):
        return f"{terms_words(reading)}: {percent(chance)}"
    amounts = dict.fromkeys(Phrasing(problem.game.piece).words(leaf, dated=False) for leaf in bare)
    return f"With {' and '.join(amounts)}: {percent(chance)}"


def mean_words(term: Count | Total, mean: Fraction) -> str:
    return f"The average {'total' if isinstance(term, Total) else 'number'} is {decimal(mean)}."


def rules_words(game: Game, going: Going | None, *, assumed: bool) -> str:
    return f"{game.name}{' (assumed)' if assumed else ''}{f', going {going}' if going else ''}"


class SmallPrint(NamedTuple):
    # The game, the deck and the cards whose place is known.
    setting: list[str]
    # Where the player may have meant something else.
    warnings: list[str]
    # The rules that the figure rests on.
    background: list[str]


def assumptions(
    reading: Reading, deck_name: str = "", *, game_assumed: bool = False, going: bool = True, is_estimate: bool = False
) -> SmallPrint:
    """Without `going`, who goes first is left to the caller."""
    problem, game = reading.problem, reading.problem.game
    has_turn = reading.point.turn or any(zone.turn for zone in problem.zones)
    going = going and problem.going_matters and bool(has_turn or problem.going == "second" or len(set(game.opener)) > 1)
    rules = rules_words(game, problem.going if going else None, assumed=game_assumed)
    lines = [f"{rules}. {deck_name or sentence(game.pile)}: {_contents_words(reading)}."]
    if problem.replaces:
        lines.append(f"Each {game.piece} goes back before the next is drawn.")
    if problem.out_of_reach:
        lines.append(f"Of those unseen, {problem.out_of_reach:,} cannot be drawn.")
    if theirs := reading.opponent:
        side = f", going {theirs.problem.going}" if game.going_matters else ""
        basic = ", and an opener with a Basic" if problem.opponent and problem.opponent.opener_rule else ""
        lines.append(f"The opponent's own {game.pile}{side}: {_contents_words(theirs)}{basic}.")
    if reading.hand:
        lines.append(f"Already in {game.held}: {cards_words(reading.hand)}.")
    if reading.gone:
        lines.append(f"Gone, and left out of those counts: {cards_words(reading.gone)}.")
    lines += [game.remark] if game.remark else []
    notes = dict.fromkeys([*reading.notes, *(theirs.notes if theirs else ())])
    warnings = played_lines(reading, is_estimate=is_estimate)
    warnings += [note_words(note, game) for note in notes if not is_background(note)]
    background = [note_words(note, game) for note in notes if is_background(note)] + played_background(reading)
    if game.opener_needs and not reading.is_under_way:
        rule, *doubts = _basics_lines(reading)
        (lines if problem.opener_rule else warnings).append(rule)
        warnings += doubts
    return SmallPrint(lines, warnings, background)


def _contents_words(reading: Reading) -> str:
    problem = reading.problem
    counts = {label: size_of(mask, problem.counts) for label, mask in reading.sets().items()}
    # That every card has a suit is no news.
    sizes = [f"{label} ×{n:,}" for label, n in counts.items() if n < problem.size or not label.startswith("with ")]
    return plural(problem.size, problem.game.piece) + (f" ({listed(sizes, _NAMES_LISTED)})" if sizes else "")


def cards_words(items: Sequence[NamedCards]) -> str:
    """The × keeps a number apart from a name such as `3 of dots`."""
    return ", ".join(f"{item.number} {'× ' if item.label[:1].isdigit() else ''}{item.label}" for item in items)


def _basics_lines(reading: Reading) -> list[str]:
    problem = reading.problem
    if not problem.opener_rule:
        how = "ask a question that ends “with basics=10”" if reading.has_groups else "tag the Basics “basics”"
        return [f"The mulligan for a Basic is left out. To count it, {how}."]
    mulligans = f"{percent(problem.redeal_chance())} of deals are a mulligan"
    if problem.about_first_deal and problem.zones == {SEEN}:
        # The figures for other draws, beside the answer, fall on both sides of the opener.
        return [
            f"Up to the opener, this is about the first deal. Past it, only openers with a Basic count: {mulligans}."
        ]
    if not problem.rule_at(reading.point):
        return ["This is about the first deal, before any mulligan for a Basic."]
    lines, basics = [f"Only openers with a Basic count: {mulligans}."], problem.opener_rule.mask
    sets = reading.sets() if reading.has_groups else {}
    if outside := [label for label, mask in sets.items() if not mask & basics]:
        outer, inner = (size_of(mask, problem.counts) for mask in (basics, sets[outside[0]]))
        example = f"basics={max(outer, inner)} including {outside[0]}={inner}"
        lines.append(f"Taken as no Basic: {listed(outside, _NAMES_LISTED)}. For one that is, write {example}.")
    return lines
