"""How a question was read, in plain words: what was asked, of which deck, and every assumption."""

import re
from fractions import Fraction
from math import comb

from bot.commands.deck_lookup import Source
from calc.binding.describe import describe, describe_when
from calc.binding.piles import DeclaredPile
from calc.model.card_sets import size_of
from calc.model.games import MulliganRule
from calc.model.problem import Problem
from calc.model.terms import NOW, When, whens_of
from calc.wording.numbers import many, percent, plural
from calc.wording.sentences import listed, sentence

_NAMES_LISTED = 30
_UNKNOWN_LISTED = 5


def question_words(problem: Problem, now: When = NOW) -> str:
    words = describe(problem.asked)
    if problem.given:
        words += f", given {describe(problem.given)}"
    if now != NOW and NOW in (whens := whens_of(problem.asked, problem.given)):
        point = point_words(problem, now)
        words += f", {point}" if len(whens) == 1 else f"; where no deadline is stated, {point}"
    return sentence(re.sub(r"(?<=\d )cards\b", many(problem.game.piece), words))


def point_words(problem: Problem, now: When) -> str:
    cards = plural(now.cards, problem.game.piece)
    if now.turn:
        return f"by turn {now.turn} ({cards})"
    is_opener = now.cards == problem.opener and not problem.game.contents
    return f"in the opener ({cards})" if is_opener else f"in {cards}"


def reading(source: Source, problem: Problem, now: When, *, going: bool = True) -> list[str]:
    """Without `going`, who goes first is left to the caller."""
    lines = [_deck_line(source, problem, now, going)]
    if problem.hand_words:
        lines.append(f"Already in {problem.game.held}: {problem.hand_words}.")
    if problem.gone_words:
        lines.append(f"Gone, and left out of those counts: {problem.gone_words}.")
    lines += dict.fromkeys(problem.notes)
    if problem.game.mulligan.kind == "forced" and not source.is_pool:
        lines += _basics_lines(problem, now)
    return lines + _card_data_lines(source, problem)


def mulligan_words(rule: MulliganRule) -> str:
    return {
        "none": "none",
        "london": f"London{', the first one free' * rule.free}",
        "swap": f"swap {f'up to {rule.most}' if rule.most else 'any'} cards, once",
        "redraw": "redraw the whole hand, once",
        "forced": "forced, until the opener holds a Basic",
    }[rule.kind]


def mulligan_line(problem: Problem, floor: int) -> str:
    rule = problem.game.mulligan
    choice = {"london": f", down to {floor}, putting back the best cards", "swap": ", choosing the best ones"}
    return f"Mulligan: {mulligan_words(rule)}{choice.get(rule.kind, '')}. {_keep_words(problem)}"


def _keep_words(problem: Problem) -> str:
    if not problem.keep:
        return "You keep whenever that is better."
    hand = f"a hand with {describe(problem.keep)}".removesuffix(f" {describe_when(When(problem.opener))}")
    if not problem.hand_size:
        return f"You keep {hand}."
    later = f" After a mulligan, you keep {hand}." * (problem.game.mulligan.kind == "london")
    return f"This hand is judged by its chances, not by your keep rule.{later}"


def no_basic_chance(problem: Problem) -> Fraction:
    others = problem.size - size_of(problem.basics or 0, problem.counts)
    opener = min(problem.opener, problem.size)
    return Fraction(comb(others, opener), comb(problem.size, opener))


def _deck_line(source: Source, problem: Problem, now: When, going: bool) -> str:
    game = problem.game
    rules = f"{game.name} (assumed)" if source.game_assumed else game.name
    has_turn = any(when.turn for when in {now, *whens_of(problem.asked, problem.given)})
    if going and game.going_matters and (has_turn or problem.going == "second" or len(set(game.opener)) > 1):
        rules += f", going {problem.going}"
    line = f"{rules}. {sentence(source.label) if source.is_pool else source.label or sentence(game.pile)}: "
    line += plural(problem.size, game.piece)
    sizes = [f"{label} ×{size_of(cards, problem.counts):,}" for label, cards in _named_sets(problem).items()]
    return f"{line} ({listed(sizes, _NAMES_LISTED)})." if sizes else f"{line}."


def _named_sets(problem: Problem) -> dict[str, int]:
    pile = problem.pile
    if isinstance(pile, DeclaredPile):
        return {pile.names[key].text: cards for key, cards in pile.sets.items()} | problem.mentioned
    return problem.mentioned


def _basics_lines(problem: Problem, now: When) -> list[str]:
    basics = problem.basics
    if basics is None:
        is_declared = isinstance(problem.pile, DeclaredPile)
        how = "ask a question that ends “with basics=10”" if is_declared else "tag the Basics “basics”"
        return [f"The mulligan for a Basic is left out. To count it, {how}."]
    mulligans = f"{percent(no_basic_chance(problem))} of deals are a mulligan"
    if problem.only_basics and whens_of(problem.asked, problem.given) == {NOW}:
        # The figures for other draws, beside the answer, fall on both sides of the opener.
        first = "Up to the opener, this is about the first deal."
        return [f"{first} Past it, only openers with a Basic count: {mulligans}."]
    if not problem.needs_basic(now):
        return ["This is about the first deal, before any mulligan for a Basic."]
    lines = [f"Only openers with a Basic count: {mulligans}."]
    if isinstance(problem.pile, DeclaredPile):
        sets = _named_sets(problem)
        if outside := [label for label, cards in sets.items() if not cards & basics]:
            outer, inner = (size_of(cards, problem.counts) for cards in (basics, sets[outside[0]]))
            example = f"basics={max(outer, inner)} including {outside[0]}={inner}"
            lines.append(f"Taken as no Basic: {listed(outside, _NAMES_LISTED)}. For one that is, write {example}.")
    return lines


def _card_data_lines(source: Source, problem: Problem) -> list[str]:
    """Card data does not matter to a question about single cards, nor its absence to one about the player's tags."""
    if isinstance(source.deck, int) or not (source.missing or source.credit):
        return []
    cards = source.deck.cards
    own_tags = () if source.credit else (tag for card in cards for tag in card.tags)
    if set(problem.mentioned) <= {*(card.name for card in cards), *own_tags}:
        return []
    lines = [source.missing]
    if unknown := source.unknown:
        lines.append(f"Not in the card data, so counted by your own tags alone: {listed(unknown, _UNKNOWN_LISTED)}.")
    return list(filter(None, [*lines, source.credit]))
