"""An effect in plain English."""

from collections import Counter

from calc.model import effects as model
from calc.model.effects import ANY_COLOUR, Effect, Mana, Phrase, Place, Step
from calc.wording.sentences import sentence

_PLACES: dict[Place, str] = {
    "hand": "into your hand",
    "play": "into play",
    "tapped": "into play tapped",
    "top": "on top",
    "bottom": "on the bottom",
    "deck": "back into the deck, shuffled",
    "discard": "in the discard pile",
}


def describe_effect(effect: Effect) -> str:
    """Its price and limits, then what it does."""
    sentences = [f"costs {effect.cost.text}"] if effect.cost else []
    if effect.once is not None:
        sentences.append(f"one {effect.once} a turn" if effect.once else "once a turn")
    if effect.first:
        sentences.append("only as the turn's first play")
    if effect.needs:
        sentences.append(f"played only with {effect.needs.text} in play")
    if effect.steps:
        sentences.append(_in_order(effect.steps))
    if effect.tap_for:
        sentences.append(f"makes {_mana(effect.tap_for)} each turn")
    if effect.tapped:
        test, where = effect.tapped.unless, "in hand" if effect.tapped.in_hand else "in play"
        sentences.append("no mana on the turn it enters" + (f", unless you have {test.text} {where}" if test else ""))
    if effect.later:
        price = f" and pay {effect.later.cost.text}" if effect.later.cost else ""
        sentences.append(f"stays in play until you spend it{price} to {_in_order(effect.later.steps)}")
    elif effect.stay and not effect.tap_for:
        sentences.append("stays in play")
    if effect.no_draws:
        sentences.append("no other card may draw that turn")
    return " ".join(f"{sentence(words)}." for words in sentences) or "No effect."


def _in_order(steps: tuple[Step, ...]) -> str:
    return ", then ".join(map(_step, steps))


def _step(step: Step) -> str:
    match step:
        case model.Draw(number, fills_hand):
            return f"draw until you hold {_cards(number)}" if fills_hand else f"draw {_cards(number)}"
        case model.Look(number, 0):
            return f"discard the top {_cards(number)}"
        case model.Look(number, take, cards, to, rest):
            taken = f"{_up_to(take, cards)} {_PLACES[to]}"
            return f"look at the top {_cards(number)}, put {taken} and the rest {_PLACES[rest]}"
        case model.Arrange(1, away) if away:
            return f"look at the top card, and keep it or put it {_PLACES[away]}"
        case model.Arrange(number, away):
            choice = f"put any {_PLACES[away]} and the rest back" if away else "put them back"
            return f"look at the top {_cards(number)}, {choice} in any order"
        case model.Search(number, cards, to):
            return f"search the deck and put {_up_to(number, cards)} {_PLACES[to]}"
        case model.Discard(number, cards, "discard"):
            return f"discard {_cards(number, cards)}"
        case model.Discard(number, cards, to):
            return f"put {_cards(number, cards)} from your hand {_PLACES[to]}"
        case model.EmptyHand(to):
            return "discard your hand" if to == "discard" else f"put your hand {_PLACES[to]}"
        case model.Banish(number):
            return f"banish the top {_cards(number)} unseen"
        case model.Shuffle(is_optional):
            return "shuffle if you like" if is_optional else "shuffle"
        case model.AddMana(mana):
            return f"add {_mana(mana)}"
        case model.ExtraLand():
            return "play one more land this turn"


def _cards(number: int, kind: Phrase | None = None) -> str:
    cards = "1 card" if number == 1 else f"{number} cards"
    return f"{cards} ({kind.text})" if kind else cards


def _up_to(number: int, kind: Phrase | None) -> str:
    return _cards(number, kind) if number == 1 else f"up to {_cards(number, kind)}"


def _mana(mana: Mana) -> str:
    parts = ["".join(unit for unit in mana if len(unit) == 1)]
    for unit, number in Counter(unit for unit in mana if len(unit) > 1).items():
        parts.append(f"{number} mana of {'any colour' if unit == ANY_COLOUR else ' or '.join(unit)}")
    return " and ".join(filter(None, parts))
