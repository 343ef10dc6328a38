"""A Magic card's effect. Each line of its text is an ability: played, left aside, or the end of the attempt."""

import re
from collections.abc import Sequence

from calc.cardtext.facts import Face
from calc.cardtext.grammar import (
    FULL_PRICE,
    ONE_MODE,
    PARTLY,
    Reading,
    as_attributes,
    combined,
    left_aside,
    sealed,
    without_reminders,
)
from calc.cardtext.lands import BASIC_TYPES
from calc.cardtext.magic_clauses import CLAUSES
from calc.cardtext.magic_mana import ENTERS_TAPPED, ONE_A_TURN, best_mana, read_entering, read_mana_ability, read_needs
from calc.model.deck import Attribute

_NET_GAIN = "it finds one land and sacrifices none"
_ONE_MANA = "it counts as a tapped land of one mana"
# Staples whose text is irregular: their steps, and what those approximate.
_STAPLES = {
    "Everflowing Chalice": ("cost 2, tap for C", "it is always kicked once"),
    "Astral Cornucopia": ("cost 3, tap for any", "X is always 1"),
    "Mana Vault": ("later, add CCC", "it never untaps"),
    "Grim Monolith": ("later, add CCC", "it never untaps"),
    "Basalt Monolith": ("later, add CCC", "it never untaps"),
    "Mox Diamond": ("tap for any, price discard 1 land", ""),
    "Tempt with Discovery": ("search 1 land to play", "no opponent takes the offer"),
    "Gitaxian Probe": ("draw 1", ""),
    "Harrow": ("search 1 basic to play", _NET_GAIN),
    "Roiling Regrowth": ("search 1 basic to play tapped", _NET_GAIN),
    "Springbloom Druid": ("search 1 basic to play tapped", _NET_GAIN),
    "Chromatic Star": ("later cost 1, add any, draw 1", ""),
    "Thunderherd Migration": ("cost 2G, search 1 basic to play tapped", "no Dinosaur is revealed"),
    "Verdant Confluence": ("search 3 basic to play tapped", ONE_MODE),
    "Stoic Farmer": ("search 1 basic and Plains", "no opponent has more lands"),
    "Midnight Clock": ("tap for U", "its twelfth hour never comes"),
    "Temple of the False God": ("needs 4+ land, tap for CC", "it is played only as a fifth land or later"),
    "Lotus Field": ("tapped, needs 2+ land", _ONE_MANA),
    "Arbor Elf": ("tap for G, tapped", "it always has a Forest to untap"),
}
# What a card says if it draws, looks, searches or makes mana.
_ACTS = re.compile(
    r"\b(?:draws?|search your|scry|surveil|adds? (?:\{|\w+ mana|an a)|top (?:\w+ )?cards? of your library|Treasure"
    r"|additional lands?|land cards? from your hand|investigate|\w*cycling|transmute|connives?|explores?"
    r"|untap (?:\w+ ){0,4}lands?|less to cast)",
    re.IGNORECASE,
)
# An ability that says none of this can cost the player no card and no mana.
_RISKS = re.compile(
    r"sacrifice|discard|\bmills?\b|exile|\breturn|destroy|shuffle|library|(?:n't|to) untap|\btap\b|\btapped|phases? out"
    r"|can't (?:cast|play|draw|search|be cast|activate|be activated)|more to (?:cast|activate)|additional cost|\bskip"
    r"|cast ~ only|spend only|\bpay\b|the game|gains? control|instead|\blands? (?:is|are)\b|loses? all|hand size is"
    r"|gets? -|damage to (?:each (?!opponent|player)|it)|transform|can cast|exchange|counter that",
    re.IGNORECASE,
)
# Triggers that need combat, a death or an opponent, and so never come.
_NEVER = re.compile(
    r"When(?:ever)? (?![^,]*\benters? or\b)[^,]*\b(?:attacks?|blocks?|blocked|dies?|deals?|dealt|opponent|leaves"
    r"|put into (?:a|your) graveyard|target of|cycle|turned face up|sacrifice|exploits|mutates)\b"
)
# Sentences with a risky word that put nothing of the player's at risk.
_SAFE = re.compile(
    r"(?:you may (?!have ~ enter)[^.]*\.(?: (?:If|When) you do, [^.]*\.)?"
    r"|(?:exile|destroy|tap|return|gain control of) [^.]*"
    r"(?:opponent controls|you don't control|graveyards?|up to \w+)[^.]*\."
    r"|put target card from a graveyard [^.]*\.|(?:each|target) opponent [^.]*\.)$",
    re.IGNORECASE,
)
_KEYWORDS = re.compile(r"[^.:\"]*|[A-Z][\w ]+—[^ ].*")
_HARMFUL_KEYWORDS = re.compile(
    r"\b(?:echo|cumulative upkeep|fading|vanishing|phasing|champion|epic|spree|tiered|enchant (?!land|Forest))", re.I
)
_CHEAPENING_KEYWORDS = re.compile(
    r"\b(?:convoke|delve|affinity|improvise|suspend|evoke|flashback|rebound|kicker|warp|plot|foretell|storm|cascade"
    r"|buyback|retrace|jump-start|harmonize|entwine|replicate|miracle|surge|madness|emerge|impending|blitz"
    r"|prototype|escape|unearth|squad|offspring|conspire|casualty|paradigm|splice|cipher)\b",
    re.IGNORECASE,
)
_ABILITY_WORD = re.compile(r"^(?!Max speed|Solved|Exhaust|Boast|Power-up|Forecast|Visit|Choose)[A-Z][^.:{—]*(?<!,) — ")
# The lines after one of these hold only once the card has been built up.
_LATER_LEVELS = re.compile(r"^(?:LEVEL \d|STATION \d|.*: Level \d|\d+\+ \|).*", re.MULTILINE | re.DOTALL)
_ENTERS = re.compile(r"When(?:ever)? ~ enters(?: or [^,]+| and whenever [^,]+)?, (.*)", re.DOTALL)
_ENTRY_PRICE = re.compile(r"~ (?:would )?enter.*(?:sacrifice|return|discard|tapped|as a copy)(?!\. If you do)")
_FEE = re.compile(r"When ~ enters, sacrifice it unless you pay \{(\d)\}\.")
_MORE_THAN_ONE = re.compile(r"^\{T\}[^:]*: Add .*(?:\}\{|for each|X mana|amount of|two mana|three mana)")
_SACRIFICE = re.compile(r"(?:((?:\{[\dWUBRGC/]+\})+), )?(\{T\}, )?(?:Pay \d life, )?Sacrifice ~: (.*)")
_MODES = re.compile(r"choose one(?: or (?:both|more))? —\n• (.*)", re.IGNORECASE | re.DOTALL)
_ITSELF = re.compile(r"\b[Tt]his (?:spell|creature|artifact|enchantment|land|permanent|card|Aura|Equipment|Vehicle)\b")


def read_magic(faces: Sequence[Face], *, has_land_back: bool = False) -> dict[str, Attribute]:
    """The effect is that of the front face. With a land on the back, a card has only what that land has."""
    face = faces[-1] if has_land_back and "Land" not in faces[0].types else faces[0]
    seems_to_act = any(_seems_to_act(each) for each in faces)
    if face.name in _STAPLES:
        steps, approximation = _STAPLES[face.name]
        reading: Reading | None = Reading(tuple(steps.split(", ")), (approximation,) if approximation else ())
    elif "Land" in face.types:
        reading = _land(face)
    else:
        reading = _nonland(face) if seems_to_act else None
    if reading and any(_seems_to_act(other) for other in faces if other is not face):
        reading += Reading((), (PARTLY,))
    if reading and len(faces) > 1 and not _is_permanent(face):
        # The card's own cost is that of either half.
        reading = Reading((f"cost {face.cost}",)) + reading
    return as_attributes(reading, seems_to_act=seems_to_act)


def rules_text(face: Face) -> str:
    """Without reminders, and with `~` for the card itself."""
    text = without_reminders(face.text).replace("enters the battlefield", "enters")
    text = text.replace(f"named {face.name}", f"named @{sealed(face.name)}")
    text = re.sub(f"(?<!@){re.escape(face.name)}", "~", text)
    if "Legendary" in face.types:
        text = re.sub(rf"\b{re.escape(re.split(',| the | of ', face.name)[0])}\b(?= enters| deals|:)", "~", text)
    return _ITSELF.sub("~", text)


def _abilities(face: Face) -> list[str]:
    lines = re.split(r"\n(?!•|\d+(?:—\d+)? \|)", _LATER_LEVELS.sub("", rules_text(face)))
    return [_ABILITY_WORD.sub("", line.strip()) for line in lines if line.strip()]


def _seems_to_act(face: Face) -> bool:
    text = re.sub(r"This spell costs [^.]*", "", without_reminders(face.text))
    if "Land" in face.types:
        # One mana, and a fetch land's search, are in the land's colours.
        text = re.sub(r"(?m)^(?:\{T\}, |When )[^{]*[Ss]acrifice.*[Ss]earch.*", "", text)
        text = "\n".join(line for line in text.splitlines() if ": Add " not in line or _MORE_THAN_ONE.search(line))
    return bool(_ACTS.search(text))


def _is_permanent(face: Face) -> bool:
    return {"Instant", "Sorcery"}.isdisjoint(face.types)


def _nonland(face: Face) -> Reading | None:
    if not face.cost or "{X}" in face.cost or not {"Saga", "Room"}.isdisjoint(face.subtypes):
        return None
    if _is_permanent(face):
        return _permanent(face)
    return combined(_keywords(line) if _is_keywords(line) else _spell(line) for line in _abilities(face))


def _spell(line: str) -> Reading | None:
    if re.match(r"~ costs .* less to cast|You may (?:cast ~|.* rather than pay)", line):
        return Reading((), (FULL_PRICE,))
    return _resolved(line)


def _resolved(text: str) -> Reading | None:
    if modes := _MODES.match(text):
        return CLAUSES.read_modes(_ABILITY_WORD.sub("", mode) for mode in modes[1].split("\n• "))
    return CLAUSES.read(text)


def _permanent(face: Face) -> Reading | None:
    lines = _abilities(face)
    makers = {line: reading for line in lines if (reading := read_mana_ability(line, face))}
    enters_tapped = any(ENTERS_TAPPED.match(line) for line in lines)
    is_slow = enters_tapped or ("Creature" in face.types and not re.search(r"(?m)^(?:\w+, )*[Hh]aste\b", face.text))
    readings: list[Reading | None] = [
        best_mana(list(makers.values())),
        Reading(("tapped",) if makers and is_slow else ()),
    ]
    uses: list[Reading] = []
    for line in lines:
        # Tapping for mana and tapping to be sacrificed exclude each other, and the steps cannot say so.
        if not uses and (use := _sacrifice(line, can_tap=not (is_slow or makers))):
            uses.append(use)
        elif line not in makers and not ENTERS_TAPPED.match(line):
            readings.append(_other_ability(line))
    return combined([*readings, *uses])


def _sacrifice(line: str, *, can_tap: bool) -> Reading | None:
    ability = _SACRIFICE.fullmatch(line.removesuffix(" Activate only as a sorcery."))
    if not ability or (ability[2] and not can_tap) or not (use := CLAUSES.read(ability[3])) or not use.steps:
        return None
    cost = re.sub(r"\{(\w+)\}", r"\1", ability[1] or "")
    return Reading((f"later cost {cost}" if cost else "later",)) + use


def _land(face: Face) -> Reading:
    """A land is played whatever it says, so what cannot be expressed makes it `tapped`."""
    lines = _abilities(face)
    entering, others = read_entering(lines)
    if entering.steps and (fee := next(filter(None, map(_FEE.fullmatch, others)), None)):
        others.remove(fee[0])
        entering += Reading((f"cost {fee[1]}",))
    makers = [reading for line in others if (reading := read_mana_ability(line, face))]
    mana_lines = [line for line in others if ": Add " in line]
    # A land that makes mana of its own need not enter as a copy.
    others = [line for line in others if not (mana_lines and line.startswith("You may have ~ enter"))]
    abilities = {line: _other_ability(line) for line in others if line not in mana_lines}
    has_price = any(reading is None and _ENTRY_PRICE.search(line) for line, reading in abilities.items())
    if has_price or (mana_lines and all("Activate only if" in line for line in mana_lines)):
        return Reading(("tapped",), (_ONE_MANA if mana_lines else "it counts as a tapped land",))
    if len(mana_lines) == 1 and BASIC_TYPES.keys().isdisjoint(face.subtypes):
        entering += read_needs(mana_lines[0], face)
    if (rest := combined(abilities.values())) is None:
        return entering + Reading((), (PARTLY,))
    mana = best_mana(makers)
    if not (mana.steps and re.fullmatch(r"tap for (?:[WUBRGC]{2,}|\d any)", mana.steps[0])) or face.cost:
        mana = Reading((), (ONE_A_TURN,) if any(map(_MORE_THAN_ONE.search, mana_lines)) else ())
    return entering + mana + rest


def _other_ability(line: str) -> Reading | None:
    if _is_keywords(line):
        return _keywords(line)
    if (enters := _ENTERS.fullmatch(line)) and (reading := _resolved(enters[1])):
        return reading
    said = re.sub(r'"[^"]*"', "", line)
    is_activated = ":" in said.partition(".")[0]
    outcome = re.sub(r"^(?:When|Whenever|At|As(?! an additional)) [^,]*, (?:if [^,]*, )?", "", said)
    if is_activated or (_NEVER.match(said) and not enters) or _SAFE.match(outcome) or not _RISKS.search(outcome):
        return left_aside(line, _ACTS)
    return None


def _is_keywords(line: str) -> bool:
    return bool(_KEYWORDS.fullmatch(line))


def _keywords(line: str) -> Reading | None:
    if _HARMFUL_KEYWORDS.search(line):
        return None
    return Reading((), (PARTLY,) if _CHEAPENING_KEYWORDS.search(line) or _ACTS.search(line) else ())
