"""Wordings that have one meaning here, but that players often use for another. The reply says which was taken."""

import re
from collections.abc import Iterator

from calc.language.phrases import NAMES, Token, kind_at
from calc.language.syntax import Name

_NUMBER_THEN_WORD = re.compile(r"(\d+)([^\W\d]{3,})")
_SPADE = re.compile(r"(?:[2-9AKQJT]|10)s", re.IGNORECASE)


def cautions(tokens: list[Token], text: str) -> list[str]:
    return list(dict.fromkeys(caution for index in range(len(tokens)) for caution in _at(tokens, index, text)))


def side_by_side(tokens: list[Token]) -> list[tuple[Name, Name]]:
    """Names with only a space between them, which may have been meant as one."""
    return [
        (token.value, tokens[index + 1].value)
        for index, token in enumerate(tokens)
        if token.kind == kind_at(tokens, index + 1) == "NAME" and tokens[index + 1].start == token.end + 1
        # Inside a set, they do mean one card.
        if kind_at(tokens, index - 1) not in ("OPEN", "COMMA")
    ]


def _at(tokens: list[Token], index: int, text: str) -> Iterator[str]:
    if tokens[index].kind not in (*NAMES, "AMOUNT", "DEADLINE", "INCLUDING"):
        return
    window = tokens[index : index + 5]
    kinds = ["NAME" if token.kind in NAMES else token.kind for token in window]
    words = [token.value.text if token.kind in NAMES else text[token.start : token.end] for token in window]
    value = window[0].value
    if kinds[:4] == ["AMOUNT", "NAME", "OR", "NAME"] and "AND" not in kinds and (value.low, value.high) != (1, None):
        amount, first, _, second = words[:4]
        yield f"“{amount}” covers only {first}. To cover both, write {amount} ({first} or {second})."
    if kinds[:4] in (["NAME", "AND", "NAME", "IN_PLAY"], ["NAME", "OR", "NAME", "IN_PLAY"]):
        yield f"“{words[3]}” covers only {words[2]}. To cover more, use brackets: ({' '.join(words[:3])}) {words[3]}."
    if kinds[:2] == ["INCLUDING", "NAME"] and kind_at(tokens, index + 2 + (kinds[2:3] == ["AND"])) == "SIZED":
        yield f"“including” covers only {words[1]}. For several groups, use brackets: including (A=3, B=2)."
    if kinds[:2] == ["AMOUNT", "NAME"] and value.form == "bare" and window[1].value.key in ("drop", "drops"):
        yield f"“{words[0]}” is read as an amount. For a name, write {value.low}-drop."
    if kinds[:2] == ["NAME", "NAME"] and (value.key, window[1].value.key) == ("basics", "energy"):
        yield f"“{' '.join(words[:2])}” is read as a Basic Pokémon and an Energy. For Basic Energy, name the card."
    is_counted = kinds[0] == "AMOUNT" and kind_at(tokens, index + 1) == "NAME"
    if is_counted and _SPADE.fullmatch(words[1]) and window[1].value.key == words[1].lower():
        yield f"“{words[1]}” is read as one spade. For every suit, spell the rank out, as in 2 kings."
    if window[0].kind == "SIZED" and (joined := _NUMBER_THEN_WORD.fullmatch(words[0])):
        yield f"“{words[0]}” is read as one name. For an amount, write {joined[1]} {joined[2]}."
    if kinds[0] == "DEADLINE" and value.kind == "cards" and "draw" in words[0].casefold():
        yield f"“{words[0]}” counts from the very first card, the opener included."
