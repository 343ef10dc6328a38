"""The plain draw cards of Hearthstone and Lorcana."""

import re
from collections.abc import Sequence

from calc.cardtext.facts import Face
from calc.cardtext.grammar import Grammar, Reading, Rule, as_attributes, combined, left_aside, sentences
from calc.model.deck import Attribute

_ACTS = re.compile(r"\bdraws?\b|top (?:\d+ )?cards? of your deck|search your deck|Mana Crystal|into your inkwell", re.I)
_DRAW = Rule(r"(?:you may |each player |chosen player )?draws? <n> cards?", "draw {n}")

_HEARTHSTONE = Grammar(
    [
        _DRAW,
        Rule(r"Gain \d+ Armor|Restore \d+ Health(?: to your hero)?|Give your hero \+\d Attack this turn"),
        Rule(r"Deal \d+ damage(?: to (?:all enemy minions|all enemies|the enemy hero|your hero))?"),
    ]
)
_HEARTHSTONE_KEYWORDS = re.compile(
    r"(?:(?:Taunt|Rush|Charge|Divine Shield|Stealth|Lifesteal|Reborn|Elusive|Poisonous|Spell Damage \+\d)[,.]? )*"
)
_BATTLECRY = re.compile(r"Battlecry(?: and Deathrattle)?: (.*)")

_LORCANA = Grammar(
    [
        _DRAW,
        Rule("choose and discard <n> cards?", "discard {n}"),
        Rule("each player discards their hand", "discard hand"),
        Rule(
            r"look at the top <n> cards of your deck\. Put one into your hand and the (?:other|rest) "
            "on the bottom of (?:the|your) deck(?: in any order)?",
            "look {n} take 1",
        ),
        Rule(r"gain \d lore|each opponent loses \d lore"),
    ]
)
_LORCANA_PLAYED = re.compile(r"When you play this (?:character|item), (.*)")
_LORCANA_RISKS = re.compile(r"\bhand\b|deck|discard|draw|\bink|play|pay|banish this", re.IGNORECASE)


def read_hearthstone(face: Face) -> dict[str, Attribute]:
    reading = None
    if "spell" in face.types:
        reading = _HEARTHSTONE.read(face.text)
    elif battlecry := _BATTLECRY.fullmatch(_HEARTHSTONE_KEYWORDS.sub("", face.text, count=1)):
        reading = combined([Reading(("stay",)), _HEARTHSTONE.read(battlecry[1])])
    return as_attributes(reading, seems_to_act=bool(_ACTS.search(face.text)))


def read_lorcana(face: Face, abilities: Sequence[str]) -> dict[str, Attribute]:
    """`abilities` are those of a character or an item, without their names; `face.text` is an action's."""
    if "action" in face.types:
        sung = Reading((), ("it is paid for, never sung",) if "song" in face.subtypes else ())
        reading = combined([_LORCANA.read(" ".join(sentences(face.text))), sung])
    else:
        reading = combined([Reading(("stay",)), *map(_lorcana_ability, abilities)])
    return as_attributes(reading, seems_to_act=any(map(_ACTS.search, [face.text, *abilities])))


def _lorcana_ability(text: str) -> Reading | None:
    if played := _LORCANA_PLAYED.fullmatch(text):
        return _LORCANA.read(played[1])
    is_optional = " — " in text
    return left_aside(text, _ACTS) if is_optional or not _LORCANA_RISKS.search(text) else None
