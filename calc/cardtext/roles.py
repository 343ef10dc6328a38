"""What a card is for, in the words that deck builders count by. No effect depends on a role."""

import re
from collections.abc import Sequence

from calc.cardtext.facts import Face
from calc.cardtext.grammar import sentences
from calc.cardtext.magic import rules_text

_LAND = r"(?:land|Plains|Island|Swamp|Mountain|Forest|Gate|Desert)\b"
_THING = r"(?:creature|permanent|artifact|enchantment|planeswalker)"
_NOT_YOURS = r"(?![^.,]*(?:(?<!number of )\bcards?\b|(?<!planeswalker )you control|you own))"
_MAGIC_ROLES = {
    "ramp": (
        r"(?<!that player )\badds? (?:\{|\w+ mana|an a)|(?<!controller )\bcreate [^.]*Treasure"
        rf"|(?:search your|target player searches their) library for [^.]*?{_LAND}"
        r"|land cards? from among them onto the battlefield"
    ),
    "draw": r"(?<!you )(?<!would )(?<!can't )(?<!to )\bdraw (?!step)"
    r"|(?<!ever )(?<!if )\byou draw|(?:target player|each player|then) draws|\binvestigate",
    "removal": (
        rf"(?:destroy|exile) (?:up to \w+ |another |\w+ )?(?:other )?target {_NOT_YOURS}[^.]*?{_THING}"
        r"(?![^.]*(?:\breturn|\. Return (?:it|that card)))"
        rf"|deals (?:\w+ )?damage (?:equal to [^.]*)?to (?:any target|(?:up to \w+ )?target "
        rf"{_NOT_YOURS}[\w ]*?creature)"
        r"|damage divided [\w ,]*?(?:targets|target creatures)|you control enchanted (?!land)"
        rf"|gain control of target [\w ]*?{_THING}(?![^.]*until)"
        r"|target creature[\w ]* gets -\w+/-[1-9X]|\bfights (?:up to one |another )?target"
        rf"|return (?:up to \w+ |\w+ )?(?:other )?target {_NOT_YOURS}[\w ]*?{_THING}[\w ']* to (?:its|their) owner"
        rf"|put target {_NOT_YOURS}[\w ]*?{_THING} (?:on top of|on the bottom of|into) its owner's library"
        rf"|owner of target [\w ]*{_THING} (?:shuffles|puts)"
        r"|(?:opponent|player) sacrifices an? [\w ]*?creature|enchanted \w+ [^.]*?(?:can't attack or block|loses all)"
    ),
    "wipe": (
        rf"(?:destroy|exile|return) (?:all|each) {_NOT_YOURS}[\w ,]*?{_THING}"
        r"|(?:all|each) (?:\w+ )?creatures? gets? -\w+/-[1-9X]"
        rf"|deals (?:[2-9X]|\d\d) damage to each (?:\w+ )?creature|sacrifices all [\w ]*?{_THING}"
        r"|(?:destroy|sacrifices) the rest"
    ),
    "counterspell": r"\bcounter (?:up to \w+ )?target [^.]*?spell",
    "tutor": rf"search your library(?: and/or graveyard)? for (?![^.]*?{_LAND}(?! permanent))",
}
_MAGIC_PATTERNS = {role: re.compile(words, re.IGNORECASE) for role, words in _MAGIC_ROLES.items()}
# Abilities given to another card are not this one's, unless the player's own cards get them.
_GRANTED_TO_OTHERS = re.compile(r'(?<!control have )(?<!control has )(?<!on it has )"[^"]*"')

_FROM_HAND = re.compile(
    r"discard this card|(?:send|Summon|Summon both|reveal|Tribute) "
    r"(?:this card(?: and [^;.]*?)?|it) (?:from|in) your hand"
)
# What an answer does to the opponent. Summoning or shielding one's own cards is none.
_HINDERS = re.compile(
    r"negate|destroy (?:that|it|\d)|in (?:either|your opponent's) GY|neither player|banished instead"
    r"|your opponent (?:cannot (?!target)|controls[;,] (?:destroy|banish|return))|cannot be (?:added|Tributed)"
    r"|opponent's (?:field|side|Extra)|either field|effects? this turn|each time your opponent|banish that|\bdraw",
)
# These hinder in a later sentence.
_HANDTRAPS = {'Retaliating "C"', "Chaos Hunter", "Token Collector", "Fydraulis Harmonia"}
_IS_QUICK = re.compile(r"Quick Effect|either player's turn|^(?:If|When) your opponent|in either GY")
_SEARCHES = re.compile(
    r"\badd (?:[^.;]*from your (?:\w+ or )?Deck[^.;]* to your hand|to your hand[^.;]* from your Deck)"
    r"|\btake [^.;]*from your Deck[^.;]* add (?:it|1 of them) to your hand",
    re.IGNORECASE,
)


def magic_roles(faces: Sequence[Face]) -> list[str]:
    """Lands have none, so that `ramp` and `draw` count the spells that a deck builder means."""
    text = "\n".join(_GRANTED_TO_OTHERS.sub("", rules_text(face)) for face in faces if "Land" not in face.types)
    text = text.replace("nonland", "")
    return [role for role, pattern in _MAGIC_PATTERNS.items() if pattern.search(text)]


def yugioh_roles(face: Face, text: str) -> list[str]:
    """`text` has its names sealed."""
    if "trap" in face.types:
        is_handtrap = bool(re.search("activate this card from your hand", text))
    else:
        is_handtrap = face.name in _HANDTRAPS or any(map(_answers_from_hand, sentences(text)))
    roles = {"handtrap": is_handtrap, "searcher": bool(_SEARCHES.search(text))}
    return [role for role, applies in roles.items() if applies]


def _answers_from_hand(sentence: str) -> bool:
    is_quick = _IS_QUICK.search(sentence)
    is_combat = re.search("attack|battle|damage calculation", sentence.partition(":")[0])
    return bool(is_quick and not is_combat and _FROM_HAND.search(sentence) and _HINDERS.search(sentence))
