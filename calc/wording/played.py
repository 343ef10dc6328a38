"""What a played answer rests on: the cards that were played, and those that could not be."""

from calc.binding.reading import Reading
from calc.model.deck import Card
from calc.model.effects import APPROXIMATION, UNMODELLED, Effect
from calc.wording.sentences import listed

_NAMED = 8
_ALL_NAMED = 60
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
    if left_out := _unmodelled(reading):
        lines.append(f"Not modelled, so played as blanks: {listed(left_out, _NAMED // 2)}.")
    return lines


def played_background(reading: Reading) -> list[str]:
    """The names that were cut short, and where an effect is not quite the card's."""
    lines = []
    if len(reading.cards_played) > _NAMED:
        lines.append(f"Also played: {listed(reading.cards_played[_NAMED:], _ALL_NAMED)}.")
    if left_out := _unmodelled(reading)[_NAMED // 2 :]:
        lines.append(f"Also not modelled: {listed(left_out, _ALL_NAMED)}.")
    alike: dict[str, dict[str, None]] = {}
    for card, _ in _cards(reading):
        if APPROXIMATION in card.attributes and card.name in reading.cards_played:
            alike.setdefault(str(card.attributes[APPROXIMATION]), {})[card.name] = None
    return lines + [f"{listed(list(names), _NAMED)}: {how}." for how, names in alike.items()]


def _unmodelled(reading: Reading) -> list[str]:
    cards = (card for card, effect in _cards(reading) if effect is None and UNMODELLED in card.attributes)
    return list(dict.fromkeys(card.name for card in cards))


def _cards(reading: Reading) -> list[tuple[Card, Effect | None]]:
    if not (played := reading.problem.played):
        return []
    entries = zip(played.cards, played.effects, reading.problem.counts, strict=True)
    return [*((card, effect) for card, effect, count in entries if count), *played.commanders]
