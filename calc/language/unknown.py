"""What to say about a name that is not known."""

import re

from calc.language.lexicon import Lexicon, singulars
from calc.language.syntax import Name

_ADVICE = {
    "bingo": "A bingo cannot be counted: it needs a dictionary. Ask for one word, such as word RETAINS.",
    "pair": "Ask for a pair as 2 same rank, or 2 aces.",
    "flush": "Ask for a flush as 5 same suit.",
    "pung": "Ask for a pung as 3 same name.",
    "kong": "Ask for a kong as 4 same name.",
}
_NEGATED = re.compile(r"non-?\s*(.+)", re.IGNORECASE)


def unknown_message(name: Name, lexicon: Lexicon, hint: str) -> str:
    shown = name.text[:60]
    fits = [entry.label for entry in lexicon.abbreviated(name.key)]
    if len(fits) > 1:
        more = ", …" if len(fits) > 5 else "."
        return f"“{shown}” fits several cards: {'; '.join(fits[:5])}{more} Write more of the name."
    if advice := next(filter(None, map(_ADVICE.get, [name.key, *singulars(name.key)])), None):
        return advice
    if (negated := _NEGATED.fullmatch(name.text)) and lexicon.longest(negated[1], 0):
        return f"I do not know “{shown}”. For the cards outside a group, write 1+ (not {negated[1][:40]})."
    if "vowel" in lexicon.entries and "e" in lexicon.entries and name.key.replace(" ", "").isalpha():
        hint = f"For a word, write word {name.key.split()[-1][:20].upper()}."
    nearest = lexicon.nearest(name.key)
    guess = f"Did you mean {' or '.join(nearest)}?" if nearest else ""
    return " ".join(filter(None, [f"I do not know “{shown}”.", guess, hint]))
