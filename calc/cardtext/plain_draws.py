"""The plain draw cards of Hearthstone and Lorcana."""

import re
from collections.abc import Sequence

from calc.cardtext.facts import Face
from calc.cardtext.grammar import (
    FULL_PRICE,
    PARTLY,
    Grammar,
    Reading,
    Rule,
    as_attributes,
    choice,
    combined,
    left_aside,
    sentences,
)
from calc.model.deck import Attribute

_ACTS = re.compile(r"\bdraws?\b|top (?:\d+ )?cards? of your deck|search your deck|Mana Crystal|into your inkwell", re.I)
_DRAW = Rule(r"(?:you may |each player |both players |chosen player )?draws? <n> cards?", "draw {n}")

_HEARTHSTONE = Grammar(
    [
        _DRAW,
        Rule(r"Gain \d+ Armor|Restore \d+ Health(?: to your hero)?|Give your hero \+\d Attack this turn"),
        Rule(r"Deal \d+ damage(?: to (?:all enemy minions|all enemies|the enemy hero|your hero))?"),
        Rule(r"Summon (?:an?|two|three) \d+/\d+ [A-Z]\w+"),
        Rule(r"(?:Outcast|Combo|Kindred|Finale): [^.]+", "", PARTLY),
        Rule(r"Costs \(\d\) (?:less|if) [^.]+", "", FULL_PRICE),
    ]
)
_HEARTHSTONE_KEYWORDS = re.compile(
    r"(?:(?:Taunt|Rush|Charge|Divine Shield|Stealth|Lifesteal|Reborn|Elusive|Poisonous|Spell Damage \+\d)[,.]? )*"
)
_MODES = "Choose One - "
_BATTLECRY = re.compile(r"Battlecry(?: and Deathrattle)?: (.*)")

_LOOK = r"look at the top <n> cards of your deck"
_BOTTOM = "on the bottom of (?:the|your) deck(?: in any order)?"
_LORCANA = Grammar(
    [
        _DRAW,
        Rule("choose and discard <n> cards?", "discard {n}"),
        Rule("each player discards their hand|discard your hand", "discard hand"),
        Rule("put <n> cards? from your hand on the top of your deck(?: in any order)?", "put back {n}"),
        Rule(
            rf"{_LOOK}\. (?:You may )?put <n2> into your hand(?: and|\. Put) the (?:other|rest) {_BOTTOM}",
            "look {n} take {n2}",
        ),
        Rule(
            rf"{_LOOK}\. You may reveal (?:up to )?<n2> <kind> cards? and put (?:it|them) into your hand\. "
            rf"Put the rest {_BOTTOM}",
            "look {n} take {n2} {kind}",
        ),
        Rule(rf"{_LOOK}(?: and|\.) put them back(?: on the top of your deck)? in any order", "reorder {n}"),
        Rule("look at the top card of your deck\\. Put it on either the top or the bottom of your deck", "scry 1"),
        Rule(r"gain \d lore|each opponent loses \d lore|each opponent reveals their hand"),
    ],
    kind=choice({kind: f"#{kind}" for kind in ("character", "item", "location", "action", "song")}),
)
_LORCANA_PLAYED = re.compile(r"When you play this (?:character|item)(?: and when(?:ever)? [^,]+)?, (.*)")
_LORCANA_RISKS = re.compile(r"\bhand\b|deck|discard|draw|\bink|play|pay|banish this", re.IGNORECASE)


def read_hearthstone(face: Face) -> dict[str, Attribute]:
    reading = None
    if "spell" in face.types and face.text.startswith(_MODES):
        reading = _HEARTHSTONE.read_modes(face.text.removeprefix(_MODES).split("; or "))
    elif "spell" in face.types:
        reading = _HEARTHSTONE.read(face.text)
    elif battlecry := _BATTLECRY.fullmatch(_HEARTHSTONE_KEYWORDS.sub("", face.text, count=1)):
        reading = combined([Reading(("stay",)), _HEARTHSTONE.read(battlecry[1])])
    return as_attributes(reading, seems_to_act=bool(_ACTS.search(face.text)))


def read_lorcana(face: Face, abilities: Sequence[str]) -> dict[str, Attribute]:
    """`abilities` are those of a character or an item, without their names; `face.text` is an action's."""
    if "action" in face.types:
        sung = Reading((), (FULL_PRICE,) if "song" in face.subtypes else ())
        reading = combined([_LORCANA.read(" ".join(sentences(face.text))), sung, *map(_lorcana_ability, abilities)])
    else:
        reading = combined([Reading(("stay",)), *map(_lorcana_ability, abilities)])
    return as_attributes(reading, seems_to_act=any(map(_ACTS.search, [face.text, *abilities])))


def _lorcana_ability(text: str) -> Reading | None:
    if played := _LORCANA_PLAYED.fullmatch(text):
        return _LORCANA.read(played[1])
    if re.search(r"pay \d ⬡ less to play this|can . to sing this", text):
        return Reading((), (FULL_PRICE,))
    is_optional = " — " in text
    return left_aside(text, _ACTS) if is_optional or not _LORCANA_RISKS.search(text) else None
