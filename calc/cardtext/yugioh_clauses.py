"""The clauses of Yu-Gi-Oh's card text that the steps can say, and those that change nothing."""

import re
from collections.abc import Callable

from calc.cardtext.grammar import ONE_MODE, PARTLY, PRICE, Grammar, Rule, Slot
from calc.cardtext.targets import all_of, any_of, at_most_or_least, blank, name, none_of, tag

_RACES = (
    "Aqua|Beast-Warrior|Winged Beast|Divine-Beast|Beast|Cyberse|Dinosaur|Dragon|Fairy|Fiend|Fish|Illusion|Insect"
    "|Machine|Plant|Psychic|Pyro|Reptile|Rock|Sea Serpent|Spellcaster|Thunder|Warrior|Wyrm|Zombie"
)
_KINDS = (
    "LIGHT|DARK|EARTH|WATER|FIRE|WIND|DIVINE|Tuner|Pendulum|Ritual|Effect|Flip|FLIP|Gemini|Union|Spirit|Toon"
    "|Field|Equip|Continuous|Quick-Play|Counter|[Mm]onster|Spell|Trap"
)
_SPECIAL_KINDS = {"Spell": ("field", "equip", "continuous", "quickplay", "ritual"), "Trap": ("continuous", "counter")}
NAME = r'"[^" ]+"'
_HEAD = r"(?:[Mm]onsters?|[Cc]ards?|Spells?|Traps?|Tuners?)"
# The parts of a phrase such as `Level 4 or lower DARK "Name" monster with 1500 or less ATK`.
_PARTS: list[tuple[str, Callable[[re.Match[str]], str | None]]] = [
    (r"Level (\d+)(?: or (lower|higher))?(?! or)", lambda m: at_most_or_least("level", m[1], m[2])),
    (r"Level (\d+) or (\d+)", lambda m: f"level=={m[1]} or level=={m[2]}"),
    (r"(?:with|and) (\d+)(?: or (less|more))? (ATK|DEF)", lambda m: at_most_or_least(m[3].lower(), m[1], m[2])),
    (r"with (\d+) ATK/(\d+) DEF", lambda m: f"atk=={m[1]} and def=={m[2]}"),
    (r"with (\d+) ATK(?:/| and )DEF", lambda m: f"atk=={m[1]} and def=={m[1]}"),
    (rf"that mentions? ({NAME})", lambda m: blank("mentioning", m[1][1:-1])),
    (rf"({NAME}(?:(?:,|,? or|,? and/or) {NAME})*)(?= .*?\b{_HEAD}| {_HEAD})", lambda m: _archetypes(m[1])),
    (r"Spells?(?: Cards?)?(?:/| or )Traps?", lambda m: "#spell or #trap"),
    (r"Normal (Spell|Trap)s?", lambda m: f"{tag(m[1])} and {none_of(any_of(map(tag, _SPECIAL_KINDS[m[1]])))}"),
    (r"Normal(?= (?:Pendulum )?Monster)", lambda m: "#normal"),
    (r"(Spell|Trap|Tuner|[Mm]onster)s", lambda m: tag(m[1])),
    (rf"non-({_RACES}|{_KINDS})", lambda m: none_of(tag(m[1]))),
    (rf"(?:{_RACES})(?:-Type)?(?:,? or (?:{_RACES})(?:-Type)?|, (?:{_RACES})(?:-Type)?)*", lambda m: _either(m[0])),
    (r"[A-Z]{4,5}(?:(?:,|,? or) [A-Z]{4,5})+", lambda m: _either(m[0])),
    (_KINDS, lambda m: tag(m[0])),
    (r"[Cc]ards?", lambda m: ""),
]
_PART_PATTERNS = [(re.compile(rf"(?:{words})(?: |$)"), meaning) for words, meaning in _PARTS]


def _archetypes(names: str) -> str | None:
    return any_of(blank("named", each[1:-1]) for each in re.findall(NAME, names))


def _either(words: str) -> str | None:
    return any_of(map(tag, re.split(",? or |, ", words.strip().replace("-Type", ""))))


def _noun(phrase: str) -> str | None:
    if re.fullmatch(rf"{NAME}(?:(?:,|,? or|,? and) {NAME})*", phrase):
        return any_of(name(each[1:-1]) for each in re.findall(NAME, phrase))
    parts, position = [], 0
    while position < len(phrase):
        found = next(((m, meaning) for part, meaning in _PART_PATTERNS if (m := part.match(phrase, position))), None)
        if not found:
            return None
        parts.append(found[1](found[0]))
        position = found[0].end()
    # No card is two of these, so the phrase was a list.
    return None if len({"#monster", "#spell", "#trap"}.intersection(parts)) > 1 else all_of(parts)


def _cards(phrase: str) -> str | None:
    nouns = re.split(r",? or 1 |, 1 ", phrase)
    if nouns[1:] and " or 1 " not in phrase:
        return None
    return any_of(map(_noun, nouns))


def _search(n: str, cards: str, cards2: str, cards3: str) -> str:
    """`cards2` narrows the cards, and `cards3` are the exceptions."""
    return f"search {n} {all_of([cards, cards2, none_of(cards3) or ''])}"


_CAN = "(?:you can )?"
_LOCK = r"(?:for the rest of this turn(?: after this (?:card|effect) resolves)?, )?you cannot"
CLAUSES = Grammar(
    [
        Rule(rf"{_CAN}draw <n> cards?(?: from your Deck)?|each player draws <n2> cards?", "draw {n}{n2}"),
        Rule(
            rf"{_CAN}add (?:up to )?<n> <cards> from your Deck(?: or (?:GY|Graveyard))? to your hand"
            r"(?:,? (?=that mentions|with \d)<cards2>)?(?:, except (?:an? )?<cards3>)?",
            _search,
        ),
        Rule(
            rf"{_CAN}take 1 <cards> from your Deck(?:, except <cards3>)?,? and either add it to your hand or [^.,;]+",
            lambda cards, cards3: _search("1", cards, "", cards3),
            ONE_MODE,
        ),
        Rule(rf"{_CAN}add 1 <cards> and 1 <cards2> from your Deck to your hand", "search 1 {cards}, search 1 {cards2}"),
        Rule(
            r"excavate the top <n> cards of your Deck, add 1 of them to your hand<then>"
            "shuffle the rest back into your Deck",
            "look {n} take 1 rest shuffled",
        ),
        Rule(rf"{_CAN}discard <n> <cards>(?: from your hand)?(?=;)", PRICE + "discard {n} {cards}"),
        Rule(rf"{_CAN}send <n> <cards> from your hand to the (?:GY|Graveyard)(?=;)", PRICE + "discard {n} {cards}"),
        Rule(r"discard <n> cards?|send <n2> cards? from your hand to the GY", "discard {n}{n2}"),
        Rule(
            r"place <n> cards? from your hand on the bottom of (?:the|your) Deck(?: in any order)?(?!;)", "bottom {n}"
        ),
        Rule(r"banish <n> cards from the top of your Deck, face-down", "banish {n}"),
        Rule(rf"{_LOCK} draw (?:any )?cards by card effects", "no draws"),
        Rule(r"(?:or )?(?:if [^,.;]*, )?you can (?!only)(?:(?!also)[^.;])*(?=\.)", "", PARTLY),
        # These change nothing.
        Rule(rf"{_CAN}pay \d+ (?:LP|Life Points)"),
        Rule(r"(?:your opponent |you )?(?:gains?|lose) \d+ (?:LP|Life Points)"),
        Rule(
            rf"{_LOCK} (?:Special Summon|Set cards|declare (?:an )?attacks?|conduct your Battle Phase)"
            r"(?:(?!also|Normal S)[^.;])*"
        ),
        Rule(r"(?:neither player takes|your opponent takes no) damage[^.;]*"),
    ],
    cards=Slot(r"[^.;:]+?(?= and 1 | from your|[.;]|$|, (?:then|also|and if|except))", _cards),
)
