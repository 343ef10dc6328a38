"""A Yu-Gi-Oh card's effect: a Spell that is played from hand, or a monster that is Normal Summoned or discarded."""

import re

from calc.cardtext.facts import Face, Facts
from calc.cardtext.grammar import (
    Reading,
    as_attributes,
    combined,
    left_aside,
    sealed,
    sentences,
    unsealed,
)
from calc.cardtext.roles import yugioh_roles
from calc.cardtext.yugioh_clauses import CLAUSES, NAME

_STAPLES = {
    "Pot of Prosperity": "once, look 6 take 1, no draws",
    "Pot of Extravagance": "first, draw 2, no draws",
    "Chicken Game": "once, stay, draw 1",
}
_STAYING = {"field", "continuous"}
_ACTS = re.compile(r"\bdraws?\b|from your (?:\w+ or )?Deck|excavate", re.IGNORECASE)
_ONCE = re.compile(r"You can only (?:activate|use) [^.]*?per turn(?:, and only once that turn)?\.")
_ACTIVATED = re.compile(r"When this card is activated: (.*)", re.DOTALL)
_SUMMONED = re.compile(
    r"(?:If|When) this card is (?:Normal(?: or (?:Special|Flip|Pendulum))? )?Summoned"
    r"(?: from the hand|, or [^:]+)?: (.*)",
    re.DOTALL,
)
_DISCARDED = re.compile(
    r"(?:During your Main Phase: |\(Quick Effect\): )?You can "
    r"(?:discard this card(?: to the (?:GY|Graveyard))?|send this card from your hand to the GY); (.*)"
)
_MODES = re.compile(r"(?:You can )?(?:activate|apply) 1 of these effects●(.*)", re.IGNORECASE | re.DOTALL)
# A sentence with one of these may cost cards or forbid plays. An optional effect never has to.
_RISKS = re.compile(
    r"\bhand\b|\bDeck\b(?<!Extra Deck)|discard|\bdraw|cannot (?:be )?(?:Normal Summon|Summon|activate|add)"
    r"|Activate (?:this card )?only|can only (?:be activated|control|use|activate)|\bskip|To activate this|must"
    r"|(?:destroy|send|banish|Tribute|return) this card",
    re.IGNORECASE,
)
_OPTIONAL = re.compile(r"(?:^|: |, )[Yy]ou can (?!only)")
_NEVER = re.compile(r"(?:If|When|Each time|During) [^:]*(?:destroy|battle|attack|opponent|banished|GY|Graveyard)[^:]*:")
# To mention a card is to name that very card, and not a group of cards.
_ARCHETYPE = re.compile(rf"{NAME}(?= (?:[A-Z][\w-]+ )*(?:[Mm]onster|[Cc]ard|Spell|Trap))")
# A card may count as another card, or as one of a group, or be kept out of a group.
_TREATED = {
    "also named": "always treated as (?!an? )",
    "also in": "always treated as an? ",
    "not named": "not treated as ",
}


def read_yugioh(face: Face, level: int | None) -> Facts:
    """The effect, the roles, and the names by which other cards search for this one."""
    text = re.sub(r'"([^"]+)"', lambda quoted: f'"{sealed(quoted[1])}"', face.text.replace("\r", ""))
    details = {"mentions": _quoted(_ARCHETYPE.sub("", text))}
    for detail, words in _TREATED.items():
        details[detail] = _quoted(" ".join(re.findall(rf"\(This card(?:'s name)? is {words}([^)]*)\)", text)))
    if face.name in _STAPLES:
        reading: Reading | None = Reading(tuple(_STAPLES[face.name].split(", ")))
    else:
        reading = _read(face, level, text) if _ACTS.search(text) else None
    attributes = as_attributes(reading, seems_to_act=bool(_ACTS.search(text)))
    return Facts(face.name, attributes=attributes, roles=yugioh_roles(face, text), details=details)


def _quoted(text: str) -> str:
    return "\n".join(dict.fromkeys(unsealed(each[1:-1]) for each in re.findall(NAME, text)))


def _read(face: Face, level: int | None, text: str) -> Reading | None:
    pendulum, _, text = text.rpartition("[ Monster Effect ]")
    text = re.sub(r" \(but you (can only [^)]*)\)([^●]*(?:●[^●\n]*\n?)+)", r"\2\nYou \1.", text)
    text = re.sub(r"\((?:This card|This is treated|Quick Effect(?!\): You can d))[^)]*\)", "", text)
    # Modes stay with the sentence that offers them; a list of separate effects does not.
    text = re.sub(r"(1 of these effects(?:, or if [^●]*|[.;:]\s*))((?:●[^●\n]*\n?)+)", _joined_modes, text)
    said = [sentence.strip("● ") for sentence in sentences(re.sub(r"(?<=per turn), also y", ". Y", text))]
    is_once = any(_limits_the_play(said, index, face) for index, each in enumerate(said) if _ONCE.fullmatch(each))
    said = [sentence for sentence in said if not _ONCE.fullmatch(sentence)]
    if "per Duel" in text or not said:
        return None
    if "spell" in face.types:
        reading = _spell(face, said)
    else:
        reading = _monster(face, level, said) if "monster" in face.types else None
    if reading and is_once and "once summon" not in reading.steps:
        reading = Reading(("once",)) + reading
    return reading and reading + left_aside(pendulum, _ACTS)


def _limits_the_play(said: list[str], index: int, face: Face) -> bool:
    """A limit may be on another of the card's effects: the sentence before it, or those after."""
    first = 0 if "spell" in face.types and _STAYING.isdisjoint(face.subtypes) else None
    played = [at for at, each in enumerate(said) if at == first or _ACTIVATED.match(each) or _DISCARDED.match(each)]
    if re.search("(?:this|previous) effect", said[index]):
        return index - 1 in played
    return "following" not in said[index] or any(at > index for at in played)


def _joined_modes(found: re.Match[str]) -> str:
    return "1 of these effects" + re.sub(r"\.?\s*(●|$)", r"\1", found[2]).replace(". ", "; ") + ".\n"


def _spell(face: Face, said: list[str]) -> Reading | None:
    first, *others = said
    if _STAYING.isdisjoint(face.subtypes):
        if not {"equip", "ritual"}.isdisjoint(face.subtypes):
            return None
        return combined([_resolved(first), *(CLAUSES.read(each) or _other_effect(each) for each in others)])
    return _one_effect(said, _ACTIVATED, "stay")


def _monster(face: Face, level: int | None, said: list[str]) -> Reading | None:
    if not {"fusion", "synchro", "xyz", "link"}.isdisjoint(face.subtypes):
        return None
    if any(map(_DISCARDED.fullmatch, said)):
        # How it is Summoned does not matter to a card that is discarded.
        said = [each for each in said if not re.match("Cannot be Normal|Must (?:first )?be", each)]
        return _one_effect(said, _DISCARDED)
    needs_no_tribute = level is not None and level <= 4 and "ritual" not in face.subtypes
    return _one_effect(said, _SUMMONED, "once summon", "stay") if needs_no_tribute else None


def _one_effect(said: list[str], trigger: re.Pattern[str], *properties: str) -> Reading | None:
    for sentence in said:
        if (effect := trigger.fullmatch(sentence)) and (reading := _resolved(effect[1])) and reading.steps:
            others = (_other_effect(each) for each in said if each != sentence)
            return combined([Reading(properties), reading, *others])
    return None


def _resolved(text: str) -> Reading | None:
    modes = _MODES.match(text)
    return CLAUSES.read_modes(modes[1].split("●")) if modes else CLAUSES.read(text)


def _other_effect(sentence: str) -> Reading | None:
    if _OPTIONAL.search(sentence) or _NEVER.match(sentence) or not _RISKS.search(sentence):
        return left_aside(sentence, _ACTS)
    return None
