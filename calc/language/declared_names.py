"""Finds the names that a question declares, since they decide how its other words are read."""

from collections.abc import Sequence

from calc.language.lexicon import Lexicon, key_of
from calc.language.names import NameReader, skip_space
from calc.language.rewrites import rewrite
from calc.language.scanner import Scanner


def declared_lexicon(texts: Sequence[str]) -> Lexicon:
    """In `A B=3 with A=4`, A is known, so the new name is B and not "A B"."""
    whole: set[str] = set()
    spellings: list[str] = []
    for text in texts:
        declaring = False
        for token in rewrite(Scanner(text, Lexicon(), letters=False).run(), text):
            declaring = token.kind in ("WITH", "INCLUDING") or (declaring and token.kind in ("SIZED", "OPEN", "COMMA"))
            if token.kind == "SIZED":
                spellings.append(token.value.text)
            if token.kind == "NAME" or (token.kind == "SIZED" and (declaring or not text[token.start].isalnum())):
                whole.add(token.value.key)
    while True:
        known = _lexicon(spellings)
        shorter = [name if key_of(name) in whole else _without_known(name, known) for name in spellings]
        if shorter == spellings:
            return known
        spellings = shorter


def _lexicon(spellings: list[str]) -> Lexicon:
    lexicon = Lexicon()
    for spelling in spellings:
        if not lexicon.lookup(key_of(spelling)):
            lexicon.add(spelling).card = 1
    return lexicon


def _without_known(spelling: str, known: Lexicon) -> str:
    """The words that are left after the known names at its front."""
    head = spelling.rpartition(" ")[0]
    found = known.longest(head, 0)
    if not found or spelling[found.end :].strip().isdigit():
        return spelling
    rest = spelling[skip_space(spelling, found.end) :]
    article = NameReader(rest, known, letters=False).article_end(0, known.longest(rest, 0))
    return rest[article or 0 :].lstrip()
