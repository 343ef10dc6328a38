"""What a played answer rests on: the cards that were played, and those that could not be."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeGuard

from calc.binding.reading import Reading
from calc.model.card_sets import size_of
from calc.model.effects import APPROXIMATION, Effect
from calc.model.figures import Figure, Shift
from calc.model.terms import Leaf, Match, leaves
from calc.queries.best_line import BestLine
from calc.queries.ignored import Ignored
from calc.queries.playing import counts_cards
from calc.wording.effects import describe_effect
from calc.wording.figures import estimate_words, figure_percent, precision_of_all, shift_words
from calc.wording.notes import note_words
from calc.wording.numbers import plural, points
from calc.wording.sentences import listed

_FEW = 3
_NAMED = 8
_ALL_NAMED = 60
_ASSUMPTIONS = ("resources assumed", "other has no effect")


def played_lines(reading: Reading, *, is_estimate: bool = False) -> list[str]:
    """Nothing for a plain answer."""
    if not reading.problem.played:
        return []
    lines = [_played_words(reading.cards_played, is_estimate), *_unmodelled_lines(reading)]
    if len({leaf.zone.at(reading.point) for leaf in leaves(reading.problem.asked) if _is_payment(leaf)}) > 1:
        lines.append("Mana to pay a cost must be left unspent that turn, so it casts nothing for a later one.")
    if counts_cards(reading.problem, reading.point):
        lines.append(f"This is one turn that starts with {reading.seen} cards. For a game of several, ask by turn.")
    return lines


def _is_payment(leaf: Leaf) -> TypeGuard[Match]:
    return isinstance(leaf, Match) and leaf.lands > 0


def _played_words(names: Sequence[str], is_estimate: bool) -> str:
    if not names:
        return "No card here has an effect that bears on this."
    how = "well, if not perfectly" if is_estimate else "at their best"
    return f"Played {how}: {listed(names, _FEW)}."


def _unmodelled_lines(reading: Reading) -> list[str]:
    names = listed(reading.cards_unmodelled, _FEW)
    return [f"Not modelled, but might help: {names}."] if names else []


def ignored_words(ignored: Ignored) -> str:
    words = f"This leaves out the effects of {listed(ignored.cards, _FEW)}, which could change it."
    return f"{words} {ignored.obstacle}" if ignored.obstacle else words


def beside_lines(ignored: Ignored, reading: Reading, figure: Figure) -> list[str]:
    """The played figure, what it rests on, and then any details."""
    problem, when = reading.problem, ""
    # The plain question was about the opener, or about every turn.
    if not reading.situation.has_point and (problem.is_open or not reading.has_deadline):
        side = f" going {problem.going}" if problem.going_matters else ""
        when = f", by turn {reading.point.turn}{side} ({plural(reading.seen, 'card')})"
    counts = (f"{name} ×{size_of(cards, problem.counts):,}" for name, cards in reading.open_sets.items())
    when = f" and {', '.join(counts)}{when}" if reading.open_sets else when
    outcome, figures = figure_percent(figure), [figure]
    if ignored.before and (before := ignored.before.figure):
        outcome, figures = shift_words(Shift.between(before, figure)), [before, figure]
    elif (advice := ignored.advice) and ignored.taken is not None:
        instead = "swap" if problem.game.mulligan.kind == "swap" else "mulligan"
        other = advice.mulligan if advice.keeps else advice.keeping
        against = f" against {figure_percent(other)}" if other else ""
        outcome = f"{'keep' if advice.keeps else instead}, {outcome}{against}"
    elif figure.estimate:
        outcome += f" ({estimate_words(figure.estimate)})"
    precision = precision_of_all(figures)
    assumed = [note_words(note, problem.game) for note in reading.notes if note.kind in _ASSUMPTIONS]
    return [
        f"With effects{when}: {outcome}",
        " ".join([_played_words(ignored.cards, bool(precision)), *assumed]),
        *precision,
        *_unmodelled_lines(reading),
        *played_background(replace(reading, cards_played=ignored.cards)),
    ]


def played_background(reading: Reading) -> list[str]:
    return other_names(reading) + _approximations(reading)


def other_names(reading: Reading) -> list[str]:
    """Those that `played_lines` had no room for."""
    lists = {"played": reading.cards_played[_FEW:], "not modelled": reading.cards_unmodelled[_FEW:]}
    return [f"Also {how}: {listed(names, _ALL_NAMED)}." for how, names in lists.items() if names]


def _approximations(reading: Reading) -> list[str]:
    alike: dict[str, dict[str, None]] = {}
    played = reading.problem.played
    for card in [*played.cards, *(card for card, _ in played.commanders)] if played else ():
        if APPROXIMATION in card.attributes and card.name in reading.cards_played:
            alike.setdefault(str(card.attributes[APPROXIMATION]), {})[card.name] = None
    return [f"Approximate for {listed(list(names), _NAMED)}: {how}." for how, names in alike.items()]


def method_words(line: BestLine) -> str:
    if line.figure.estimate:
        words = "There are too many lines to try them all, so games were played by a pilot that sees no card early."
    else:
        words = "Every line was tried: the best choice at each step, averaged over the cards that can come."
    if not line.unplayed:
        return words
    gain = points(line.figure.value - line.unplayed.value)
    return f"{words} With no effects it is {figure_percent(line.unplayed)}, so they are worth {gain} points."


def effect_lines(effects: Mapping[str, Effect]) -> list[str]:
    alike: dict[str, list[str]] = {}
    for name, effect in effects.items():
        alike.setdefault(describe_effect(effect).replace("#", ""), []).append(name)
    lines = [f"{listed(names, _FEW)}: {words}" for words, names in alike.items()]
    return lines if len(lines) <= _NAMED else [*lines[:_NAMED], "The deck's listing has the others."]
