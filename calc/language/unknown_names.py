"""What to say about a name that is not known."""

import re

from calc.language.lexicon import Lexicon
from calc.language.syntax import Name

_BINGO = "A bingo cannot be counted: it needs a dictionary. Ask for one word, such as word RETAINS."
# Players' terms, under a name that shows the deck to be of their game. The first that fits wins.
_JARGON = {
    "spades": {
        "draw|gutshot": "List the cards that you hold, and ask for the hand: flush game:holdem hand:Ah Kh 7h 2h 9c.",
        "flush|straight|full house|pair": "For one suit or rank, count its cards, as in 5+ hearts or 3 kings.",
        "pocket": "Ask for pocket nines as 2 nines in 2 cards.",
        "void|singleton|doubleton": "Give the suit's length, as in no spades or exactly 1 spade.",
        "major|minor": "Name the suits, as in 5+ spades or 5+ hearts.",
    },
    "hcp": {"point": "Ask for high-card points as 12+ hcp, or 15-17 hcp."},
    "points": {"blackjack|natural": "Ask for a blackjack as ace and points==10."},
    "dots": {
        "pair|pung|pong|kong": "For one tile, give its number, as in 3 red dragons.",
    },
    "basics": {"mulligan": "Ask for a mulligan as no basics."},
    "land": {
        "screw|screwed|flood|flooded": "Say how many lands by when, as in at most 2 lands by turn 4.",
        "source": "Ask for a colour's lands by its letter, as in 2+ U, or for a cost, as in pay 1UU.",
    },
}
_ORDINAL = re.compile(r"(\d+)(?:st|nd|rd|th)\s+(.+)", re.IGNORECASE)
_NEGATED = re.compile(r"non-?\s*(.+)", re.IGNORECASE)


def unknown_message(name: Name, lexicon: Lexicon, hint: str) -> str:
    shown = name.text[:60]
    fits = [entry.label for entry in lexicon.abbreviated(name.key)]
    if len(fits) > 1:
        more = ", …" if len(fits) > 5 else "."
        return f"“{shown}” fits several cards: {'; '.join(fits[:5])}{more} Write more of the name."
    if advice := _jargon_advice(name.key, lexicon):
        return advice
    if (ordinal := _ORDINAL.fullmatch(name.text)) and lexicon.longest(ordinal[2], 0):
        return f"Write “{shown}” as an amount: {ordinal[1][:6]}+ {ordinal[2][:40]}."
    if (negated := _NEGATED.fullmatch(name.text)) and lexicon.longest(negated[1], 0):
        return f"I do not know “{shown}”. For the cards outside a group, write 1+ (not {negated[1][:40]})."
    if "vowel" in lexicon.entries and "e" in lexicon.entries and name.key.replace(" ", "").isalpha():
        hint = f"For a word, write word {name.key.split()[-1][:20].upper()}."
    nearest = lexicon.nearest(name.key)
    guess = f"Did you mean {' or '.join(nearest)}?" if nearest else ""
    return " ".join(filter(None, [f"I do not know “{shown}”.", guess, hint]))


def _jargon_advice(key: str, lexicon: Lexicon) -> str | None:
    if key in ("bingo", "bingos"):
        return _BINGO
    here = (entry for sign, terms in _JARGON.items() if sign in lexicon.entries for entry in terms.items())
    return next((advice for term, advice in here if re.search(rf"\b(?:{term})(?:e?s)?\b", key)), None)
