"""What each card of a deck does, in a few words."""

from calc.errors import QuestionError
from calc.language.lexicon import Lexicon
from calc.language.steps import read_effect
from calc.model.deck import Card, Deck
from calc.model.effects import APPROXIMATION, EFFECT, UNMODELLED
from calc.wording.effects import describe_effect


def effect_words(deck: Deck) -> list[str]:
    """For each card that is drawn, and then each that is set aside. Empty for one with nothing to tell."""
    cards = [*deck.cards, *(aside.card for aside in deck.aside)]
    names = Lexicon.of_deck(deck) if any(EFFECT in card.attributes for card in cards) else None
    return [_words(card, names) for card in cards]


def _words(card: Card, names: Lexicon | None) -> str:
    if EFFECT not in card.attributes:
        return f"Not modelled: {card.attributes[UNMODELLED]}." if UNMODELLED in card.attributes else ""
    try:
        words = describe_effect(read_effect(str(card.attributes[EFFECT]), names)).replace("#", "")
    except QuestionError as error:
        return f"Its effect cannot be read. {error.message}"
    return f"{words} Approximate: {card.attributes[APPROXIMATION]}." if APPROXIMATION in card.attributes else words
