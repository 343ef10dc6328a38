"""Magic's mana abilities, and whether a land enters tapped."""

import re
from collections.abc import Sequence

from calc.cardtext.facts import Face
from calc.cardtext.grammar import PARTLY, Grammar, Reading, Rule, Slot
from calc.cardtext.magic_clauses import CLAUSES, MIXED_COLOURS, read_kinds, read_mana

ENTERS_TAPPED = re.compile(r"~ enters tapped(?: with [^.]*)?\.(?: As it enters, choose [^.]*\.)?$")
ONE_A_TURN = "it makes one mana each turn"

_TAPS = re.compile(
    r"(?P<fee>\{1\}, )?\{T\}(?:, Pay \d life)?(?P<mill>, Mill a card)?: Add (?P<mana>[^.]+)\. ?(?P<rest>.*)"
)
_ENCHANTS = re.compile(
    r"Whenever enchanted (?:land|Forest) is tapped for mana, its controller adds an additional (?P<mana>[^.]+)\."
)
_DOUBLES = 'Enchanted land has "{T}: Add two mana of any one color."'
# After a mana ability, these speak only of what else happens once the mana is spent.
_AFTERTHOUGHT = re.compile(r"(?:When you (?:next cast|spend this mana)|(?:If|When) th(?:is|at) mana is spent).*")
# Mana that grows with the board, where the card itself counts for one.
_GROWING = re.compile(
    r"(?:(?P<one>\{.\}) for each|X mana (?:of any one color|in any combination of colors), where X is the number of) "
    r"(?P<kind>\w+) (?:you control|on the battlefield)(?P<defender> with defender)?"
)
_CHOSEN = "it makes any colour, not one that is chosen once"


def read_mana_ability(line: str, face: Face) -> Reading | None:
    """Only mana that the card can make each turn, for any purpose."""
    if (aura := _ENCHANTS.fullmatch(line)) or line == _DOUBLES:
        made = _tap_for(aura["mana"] if aura else "one mana of any color", face)
        notes = ("its mana starts on the next turn", *(() if aura else ("the land keeps its own colour",)))
        return made and made + Reading(("tapped",), notes)
    ability = _TAPS.fullmatch(line)
    if not ability or not (made := _tap_for(ability["mana"], face)):
        return None
    rest = CLAUSES.read(_AFTERTHOUGHT.sub("", ability["rest"]).strip())
    if rest is None or rest.steps:
        return None
    if ability["fee"]:
        colours = made.steps[0].removeprefix("tap for ")
        if not re.fullmatch("[WUBRG]{2}", colours):
            return None
        return Reading((f"tap for {'/'.join(dict.fromkeys(colours))}",), ("it makes one mana of either colour",))
    return made + rest + Reading((), ("it mills nothing",) if ability["mill"] else ())


def best_mana(abilities: Sequence[Reading]) -> Reading:
    """A card taps once: for the most mana, or else for any colour that one of its abilities gives."""
    if len(abilities) < 2:
        return abilities[0] if abilities else Reading()
    made = [ability.steps[0].removeprefix("tap for ").replace("any", "W/U/B/R/G") for ability in abilities]
    notes = tuple(note for ability in abilities for note in ability.approximations)
    if all(re.fullmatch("[WUBRGC](?:/[WUBRGC])*", mana) for mana in made):
        colours = "/".join(dict.fromkeys("/".join(made).split("/")))
        return Reading((f"tap for {colours}",), notes)
    return max(abilities, key=_amount) + Reading((), (PARTLY,))


def _amount(ability: Reading) -> int:
    mana = ability.steps[0].removeprefix("tap for ")
    return int(mana[0]) if mana[0].isdecimal() else len(mana) if re.fullmatch("[WUBRGC]+", mana) else 1


def _tap_for(phrase: str, face: Face) -> Reading | None:
    notes = {
        "chosen color": _CHOSEN,
        "mana of any one color": MIXED_COLOURS,
        "an opponent controls": "opponents' lands are taken to make your colours",
        "you control could produce": "it makes the colours of the deck's lands",
    }
    if growing := _GROWING.fullmatch(phrase):
        counts_itself = _singular(growing["kind"]).capitalize() in (*face.types, *face.subtypes)
        if not counts_itself or (growing["defender"] and not face.text.startswith("Defender")):
            return None
        return Reading(
            (f"tap for {read_mana(growing['one'] or 'one mana of any color')}",), ("it makes only one mana",)
        )
    mana = read_mana(phrase)
    return (
        Reading((f"tap for {mana}",), tuple(note for words, note in notes.items() if words in phrase)) if mana else None
    )


def _singular(words: str) -> str:
    return re.sub("(?<!Plain)s$", "", words.replace("Elves", "Elf").replace("Allies", "Ally"))


def _controlled(words: str) -> str | None:
    """“A Forest or an Island”, or the plural after a number."""
    kinds = read_kinds(_singular(re.sub("^an? ", "", words)))
    return f"({kinds})" if kinds and " " in kinds else kinds


_TAPPED = r"(?:~|it) enters tapped"
_REVEAL = "As ~ enters, you may reveal <kinds> card from your hand"
_FETCH = r"(?:\{T\}, (?:Pay 1 life, )?Sacrifice ~:|When ~ enters, sacrifice it\. When you do,) search [^.]* battlefield"
_ENTERING = Grammar(
    [
        Rule(rf"{_TAPPED} unless you control <n> or more (?:other )?<kinds>", "tapped unless {n}+ {kinds}"),
        Rule(rf"{_TAPPED} unless you control <n> or fewer other lands", "tapped unless at most {n} land"),
        Rule(rf"{_TAPPED} unless you control <kinds>", "tapped unless 1+ {kinds}"),
        Rule(rf"If you control two or more other lands, {_TAPPED}", "tapped unless at most 1 land"),
        Rule(rf"{_REVEAL}\. If you don't, {_TAPPED}", "tapped unless 1+ {kinds} in hand"),
        Rule(
            rf"{_REVEAL}\. {_TAPPED} unless you revealed [^.]*",
            "tapped unless 1+ {kinds} in hand",
            "only a card in hand untaps it",
        ),
        Rule(rf"(?:As ~ enters, )?you may pay \d life\. If you don't, {_TAPPED}"),
        Rule(
            rf"{_FETCH} tapped, then shuffle\. Then if you control four or more lands, untap that land",
            "tapped unless 3+ land",
        ),
        Rule(rf"{_FETCH} tapped, then shuffle(?: and you gain 1 life)?", "tapped"),
        Rule(rf"{_TAPPED}(?: with [^.]*)?(?=\.)", "tapped"),
        Rule(r"As (?:~|it) enters, choose [^.]*"),
        Rule(rf"{_TAPPED} (?:unless|if) [^.]*|If [^.]*, {_TAPPED}", "tapped", "it always enters tapped"),
    ],
    kinds=Slot(r"[^.]+?(?=\.| card from)", _controlled),
)


def read_entering(lines: Sequence[str]) -> tuple[Reading, list[str]]:
    """How a land enters, and its other lines."""
    readings = {line: reading for line in lines if (reading := _ENTERING.read(line))}
    line, entering = next((each for each in readings.items() if each[1].steps), ("", Reading()))
    if "Sacrifice" in line and any(": Add " in other for other in lines) and not any(map(ENTERS_TAPPED.match, lines)):
        entering += Reading((), ("it is always used to fetch",))
    return entering, [line for line in lines if line not in readings]


def read_needs(line: str, face: Face) -> Reading:
    """What must be in play for a land whose only mana ability this is to make more than it costs."""
    if re.fullmatch(r"\{1\}, \{T\}: Add \{.\}\{.\}\.", line):
        return Reading(("needs 1+ land",), ("it makes one mana of either colour, and is never the first land",))
    each = re.fullmatch(r"(?:\{(\d)\}, )?\{T\}: Add \{.\} for each (\w+) you control\.", line)
    if not each or each[2].capitalize() in (*face.types, *face.subtypes) or not (kinds := _controlled(each[2])):
        return Reading()
    return Reading((f"needs {int(each[1] or 0) + 1}+ {kinds}",), ("it is played only once it makes mana", ONE_A_TURN))
