"""Fits cards' effects to one deck: fills their blanks, and withdraws those that this deck would play wrongly."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from calc.cardtext.facts import Facts
from calc.cardtext.grammar import unsealed
from calc.cardtext.targets import BLANK, as_tags, name
from calc.limits import QUESTION_LENGTH
from calc.model.deck import Card, fold
from calc.model.effects import APPROXIMATION, EFFECT, UNMODELLED

# A deck's card, under the name that questions use, and what is known of it.
Known = tuple[Card, Facts]
_OTHER_TYPES = {"artifact", "enchantment", "land"}


def fitted(facts: Facts, drawn: Sequence[Known], leaders: Sequence[Facts]) -> Facts:
    if EFFECT not in facts.attributes:
        return facts
    needed = _lines(facts, "leader")
    if needed and not any(_is_such(leader, wanted) for leader in leaders for wanted in needed):
        return withdrawn(facts, "" if leaders else "it needs a Leader, and this deck names none")

    def filled(blank: re.Match[str]) -> str:
        kind, words = blank.groups()
        cards = [card for card, known in drawn if _fits(known, kind, words)]
        return _listed(cards, drawn) or unsealed(name(f"any {words} card"))

    effect = BLANK.sub(filled, _with_other_names(str(facts.attributes[EFFECT]), drawn))
    if len(effect) > QUESTION_LENGTH:
        return withdrawn(facts, "it could find too many different cards")
    return replace(facts, attributes={**facts.attributes, EFFECT: effect})


def withdrawn(facts: Facts, reason: str) -> Facts:
    """With no reason, the card truly does nothing in this deck."""
    attributes = {key: value for key, value in facts.attributes.items() if key not in (EFFECT, APPROXIMATION)}
    return replace(facts, attributes=attributes | ({UNMODELLED: reason} if reason else {}))


def _is_such(leader: Facts, wanted: str) -> bool:
    """`wanted` is as cards write it: a `[Name]`, a `{Trait}` or a `"part of a trait"`."""
    words = wanted[1:-1]
    if wanted.startswith("["):
        return fold(words) in map(fold, [leader.name, *_lines(leader, "also named")])
    return as_tags([words])[0] in leader.subtypes if wanted.startswith("{") else _fits(leader, "trait", words)


def _lines(facts: Facts, detail: str) -> list[str]:
    return facts.details.get(detail, "").splitlines()


def _fits(facts: Facts, kind: str, words: str) -> bool:
    if kind == "mentioning":
        return words in _lines(facts, "mentions")
    if kind == "trait":
        return any(words in trait for trait in _lines(facts, "traits"))
    # “tellarknight” is in Tellarknight, and “Gishki” in Evigishki; but “HERO” is not in Heroic.
    first, rest = words[0], re.escape(words[1:])
    spellings = rf"{re.escape(words)}|{re.escape(first.upper())}{rest}|\B{re.escape(first.lower())}{rest}\b"
    names = "\n".join([facts.name, *_lines(facts, "also named"), *_lines(facts, "also in")])
    return bool(re.search(spellings, names)) and words not in _lines(facts, "not named")


def _listed(cards: Iterable[Card], drawn: Sequence[Known]) -> str:
    """By name, or by code where a name covers other cards too."""
    wanted = list(cards)
    shared = {card.name for card, _ in drawn if card.code and card not in wanted}
    names = list(dict.fromkeys(unsealed(name(card.code if card.name in shared else card.name)) for card in wanted))
    return f"({' or '.join(names)})" if len(names) > 1 else "".join(names)


def _with_other_names(effect: str, drawn: Sequence[Known]) -> str:
    """A search by name also finds the cards that are treated as having that name."""
    for card, facts in drawn:
        for other in _lines(facts, "also named"):
            effect = effect.replace(f'"{other}"', f'("{other}" or {_listed([card], drawn)})')
    return effect


def with_creature_types(found: Sequence[Facts | None]) -> list[Facts | None]:
    """A Magic changeling has every creature type of the deck. An artifact creature's subtypes may be other kinds."""
    plain = [facts for facts in found if facts and "creature" in facts.tags and _OTHER_TYPES.isdisjoint(facts.tags)]
    types = [subtype for facts in plain for subtype in facts.subtypes]
    return [
        replace(facts, subtypes=[*facts.subtypes, *types]) if facts and "changeling" in facts.subtypes else facts
        for facts in found
    ]


def untapped(facts: Facts) -> Facts:
    """For a land that the player says is never tapped."""
    steps = [step for step in str(facts.attributes.get(EFFECT, "")).split(", ") if not step.startswith("tapped")]
    bare = withdrawn(facts, "")
    return replace(bare, attributes={**bare.attributes, EFFECT: ", ".join(steps)}) if any(steps) else bare
