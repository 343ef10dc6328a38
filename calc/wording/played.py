"""What a played answer rests on: the cards that were played, and those that could not be."""

from collections.abc import Mapping

from calc.binding.reading import Reading
from calc.model.deck import Card
from calc.model.effects import APPROXIMATION, UNMODELLED, Effect
from calc.model.figures import Figure
from calc.model.terms import zones_of
from calc.queries.best_line import BestLine
from calc.queries.ignored import Ignored
from calc.wording.effects import describe_effect
from calc.wording.figures import figure_percent, interval_words
from calc.wording.notes import note_words
from calc.wording.numbers import plural, points
from calc.wording.sentences import listed

_FEW = 4
_NAMED = 8
_ALL_NAMED = 60
_ASSUMPTIONS = ("resources assumed", "other has no effect")
_GOOD_LINE = "The line of play is a good one, so the best may do a little better."


def played_lines(reading: Reading, *, is_estimate: bool = False) -> list[str]:
    """Nothing for a plain answer."""
    if not reading.problem.played:
        return []
    names = listed(reading.cards_played, _NAMED)
    if not names:
        lines = ["No card here has an effect that bears on this."]
    else:
        lines = [f"Played: {names}. {_GOOD_LINE}" if is_estimate else f"Played at their best: {names}."]
    if _counts_cards(reading):
        lines.append(f"This is one turn that starts with {reading.seen} cards. For a game of several, ask by turn.")
    return lines + unmodelled_lines(reading)


def unmodelled_lines(reading: Reading) -> list[str]:
    names = listed(_unmodelled(reading), _FEW)
    return [f"Not modelled, though they seem to draw, search or make mana: {names}."] if names else []


def ignored_words(ignored: Ignored) -> str:
    words = f"This leaves out the effects of {listed(ignored.cards, _FEW)}, which could change it."
    return f"{words} {ignored.obstacle}" if ignored.obstacle else words


def beside_words(ignored: Ignored, reading: Reading, figure: Figure) -> tuple[str, str]:
    """The played figure, and what it rests on."""
    problem, when = reading.problem, ""
    # The plain question was about the opener, or about every turn.
    if not reading.situation.has_point and (problem.is_open or not reading.has_deadline):
        side = f" going {problem.going}" if problem.going_matters else ""
        when = f", by turn {reading.point.turn}{side} ({plural(reading.seen, 'card')})"
    outcome = figure_percent(figure)
    if (advice := ignored.advice) and ignored.taken is not None:
        instead = "swap" if problem.game.mulligan.kind == "swap" else "mulligan"
        other = advice.mulligan if advice.keeps else advice.keeping
        against = f" against {figure_percent(other)}" if other else ""
        outcome = f"{'keep' if advice.keeps else instead}, {outcome}{against}"
    how = f" An estimate of a good line; 95% interval: {interval_words(figure.estimate)}." if figure.estimate else ""
    assumed = [note_words(note, reading.problem.game) for note in reading.notes if note.kind in _ASSUMPTIONS]
    return f"With effects{when}: {outcome}", " ".join([f"That plays {listed(ignored.cards, _NAMED)}.{how}", *assumed])


def played_background(reading: Reading) -> list[str]:
    return other_names(reading) + approximations(reading)


def other_names(reading: Reading) -> list[str]:
    """Those that `played_lines` had no room for."""
    lines = []
    if len(reading.cards_played) > _NAMED:
        lines.append(f"Also played: {listed(reading.cards_played[_NAMED:], _ALL_NAMED)}.")
    if left_out := _unmodelled(reading)[_FEW:]:
        lines.append(f"Also not modelled: {listed(left_out, _ALL_NAMED)}.")
    return lines


def approximations(reading: Reading) -> list[str]:
    alike: dict[str, dict[str, None]] = {}
    for card, _ in _cards(reading):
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


def _counts_cards(reading: Reading) -> bool:
    """Whether a number of cards stands in place of a turn."""
    zones = [zone.at(reading.point) for zone in zones_of(reading.problem.asked)]
    return any(zone.turn is None and zone.edges and zone.edges[-1] > reading.problem.opener for zone in zones)


def _unmodelled(reading: Reading) -> list[str]:
    cards = (card for card, effect in _cards(reading) if effect is None and UNMODELLED in card.attributes)
    return list(dict.fromkeys(card.name for card in cards))


def _cards(reading: Reading) -> list[tuple[Card, Effect | None]]:
    if not (played := reading.problem.played):
        return []
    entries = zip(played.cards, played.effects, reading.problem.counts, strict=True)
    return [*((card, effect) for card, effect, count in entries if count), *played.commanders]
