"""The clauses of Magic's rules text that the steps can say, and those that change nothing."""

import re

from calc.cardtext.grammar import NUMBER, PARTLY, PRICE, Grammar, Rule, Slot, choice
from calc.cardtext.lands import BASIC_TYPES
from calc.cardtext.targets import all_of, any_of, at_most_or_least, blank, name, none_of, tag

MIXED_COLOURS = "its mana need not be of one colour"

_SPELL_KINDS = {"creature", "instant", "sorcery", "planeswalker", "battle", "nonland"}
_COLOURS = {"white", "blue", "black", "red", "green"}
_ADJECTIVES = {
    **{word: f"#{word}" for word in (*_SPELL_KINDS, *_COLOURS, "artifact", "enchantment", "permanent", "legendary")},
    **{word: word for word in (*BASIC_TYPES, "land", "basic")},
    "snow": "#snow",
    "multicolored": "#multicolour",
    "colorless": "(#colourless or land)",
    "historic": "(#artifact or #legendary or #saga)",
}
_OR = re.compile(r",? (?:and/)?or |, ")
_NOUN = re.compile(
    r"(?:an? )?(?P<kinds>.*?) ?cards?(?: with mana value (?P<mv>\d+)(?: or (?P<bound>less|greater))?"
    r"| named (?P<name>@\S+)| with a (?P<typed>basic land type))?"
)


def read_cards(phrase: str) -> str | None:
    """Such as “basic land cards and/or Gate cards”, or “green creature card with mana value 3 or less”."""
    nouns = re.split(r"(?:(?<=card)|(?<=cards)),? (?:and/)?or (?=.*card)", phrase)
    return None if nouns[1:] and re.search(" with | and/or an? ", phrase) else any_of(map(_noun, nouns))


def read_kinds(words: str) -> str | None:
    """“Basic Plains or Island” is either type, and basic; “noncreature, nonland” is both."""
    if not re.search(r"\bor\b", words):
        return all_of(map(_adjective, words.replace("basic land", "basic").replace(",", "").split()))
    first, *others = (re.sub("^an? ", "", each) for each in _OR.split(words))
    shared, _, first = first.rpartition(" ")
    if any(" " in each for each in others) or shared not in ("", "basic"):
        return None
    if shared and first == "land":
        return any_of(["basic", *map(_adjective, others)])
    return all_of([shared, any_of(map(_adjective, [first, *others]))])


def _noun(phrase: str) -> str | None:
    noun = _NOUN.fullmatch(phrase)
    # A planeswalker's subtype is no tag.
    if not noun or re.search(r"[A-Z]\w+ planeswalker", phrase):
        return None
    parts = [read_kinds(noun["kinds"])]
    if noun["mv"]:
        test = at_most_or_least("mv", noun["mv"], noun["bound"])
        # Lands have no `mv` to test.
        may_be_land = _SPELL_KINDS.union(_COLOURS).isdisjoint(noun["kinds"].split())
        parts.append(f"{test} or land" if may_be_land and (noun["bound"] == "less" or noun["mv"] == "0") else test)
    if noun["name"]:
        parts.append(name(noun["name"][1:]))
    if noun["typed"]:
        parts.append(any_of(BASIC_TYPES))
    return all_of(parts)


def _adjective(word: str) -> str | None:
    if word in _ADJECTIVES:
        return _ADJECTIVES[word]
    if word.startswith("non"):
        return none_of(_adjective(word[3:].lstrip("-")))
    return tag(word) if re.fullmatch(r"[A-Z][a-z'-]+", word) else None


def read_mana(phrase: str) -> str | None:
    """Such as “{C}{C}”, “{W} or {U}” and “one mana of any color”."""
    if re.fullmatch(r"(?:\{[WUBRGC]\})+", phrase):
        return re.sub("[{}]", "", phrase)
    if re.fullmatch(r"\{[WUBRGC]\}(?:,? (?:or )?\{[WUBRGC]\})+", phrase):
        return "/".join(re.findall("[WUBRGC]", phrase))
    amount, _, colours = phrase.partition(" mana ")
    if not re.fullmatch(NUMBER.words, amount):
        return None
    number = NUMBER.meaning(amount)
    if re.fullmatch("of any (?:one )?color|in any combination of colors|of the chosen color", colours):
        return "any" if number == "1" else f"{number} any"
    if re.fullmatch(r"in any combination of (?:\{[WUBRG]\},? (?:and/or )?)+\{[WUBRG]\}", colours):
        return ("{" + "/".join(re.findall("[WUBRG]", colours)) + "}") * int(number or 0)
    shared = {
        "of any color in your commander's color identity": "commander",
        "of any color that a land an opponent controls could produce": "deck",
        "of any color that a land you control could produce": "lands",
        "of any type that a land you control could produce": "lands",
    }
    return blank("colours", shared[colours]) if number == "1" and colours in shared else None


_IT = r"(?:it|them|that card|those cards|the cards?|the revealed cards)"
_REVEAL = rf"(?:reveal {_IT}<then>)?"
_SEARCH = r"(?:you may )?search your library(?: and/or graveyard)? for (?:up to )?<n> <cards><then>"
_SHUFFLE = r"<then>(?:if you (?:do|search your library this way), )?shuffle"
_TOP = r"(?:look at|reveal) the top <n> cards of your library<then>"
_REST = r"<then>(?:put )?(?:the rest|the other|the rest of the cards|all other cards revealed this way) <rest>"
_YOU = r"(?:you may |you |target player |each player )?"
_PLAYERS = r"(?:you|(?:each|target) (?:opponent|player)(?: or planeswalker)?|any target)"
# Words that tell of a clause's bearing on the hand, the deck or the mana.
_IDLE_WORDS = r"(?:(?!draw|discard|sacrific|library|\bhand\b|mana|\blands?\b|Treasure|target|return|\bif\b)[^.;\"])+?"

CLAUSES = Grammar(
    [
        Rule(rf"{_YOU}draws? <n> cards?", "draw {n}"),
        Rule(rf"{_YOU}scry <n>|target player scries <n2>", "scry {n}{n2}"),
        Rule("surveil <n>", "surveil {n}"),
        Rule("(?:you )?mill <n> cards?", "mill {n}"),
        Rule("(?:you )?discards? <n> cards?", "discard {n}"),
        Rule("(?:each player )?discards? (?:your|their) hand", "discard hand"),
        Rule("put <n> cards? from your hand on top of your library(?: in any order)?", "put back {n}"),
        Rule("put <n> cards? from your hand on the bottom of your library(?: in any order)?", "bottom {n}"),
        Rule("as an additional cost to cast ~, discard <n> <cards>", PRICE + "discard {n} {cards}"),
        Rule(r"as an additional cost to cast ~, pay \d life"),
        Rule(rf"{_SEARCH}{_REVEAL}put {_IT} <to>{_SHUFFLE}", "search {n} {cards} {to}"),
        Rule(rf"{_SEARCH}{_REVEAL}shuffle<then>put {_IT} on top(?: in any order)?", "search {n} {cards} to top"),
        Rule(
            rf"{_SEARCH}{_REVEAL}put one <to> and the (?:other|rest) into your hand{_SHUFFLE}",
            lambda n, cards, to: f"search 1 {cards} {to}, search 1 {cards}" if n == "2" else None,
        ),
        Rule(rf"{_TOP}put them back in any order", "reorder {n}"),
        Rule(rf"{_TOP}put (?:up to )?<n2> of (?:them|those cards) into your hand{_REST}", "look {n} take {n2} {rest}"),
        Rule(
            rf"{_TOP}(?:you may )?(?:reveal|put) (?:up to )?<n2> <cards> from among them"
            rf"(?:<then>put {_IT})? <to>{_REST}",
            "look {n} take {n2} {cards} {to} {rest}",
        ),
        Rule(
            rf"{_TOP}(?:put all|you may reveal any number of) <cards> (?:revealed this way|from among them)"
            rf"(?:<then>put {_IT})? <to>{_REST}",
            "look {n} take {n} {cards} {to} {rest}",
        ),
        Rule("you may shuffle", "may shuffle"),
        Rule(r"add (?=(?!one)\w+ mana of any one color)<mana>", "add {mana}", MIXED_COLOURS),
        Rule("add <mana>", "add {mana}"),
        Rule("you may play an additional land this turn", "extra land"),
        Rule("you may put a land card from your hand onto the battlefield", "extra land"),
        Rule("(?:you )?create <n> Treasure tokens?", "add {n} any", "its Treasure must be spent that turn"),
        # These leave the card better than its steps.
        Rule(r"(?:then )?if [^.,]+, (?:instead (?:search|draw|add)[^.]+|(?:draw|add|scry) [^.]+ instead)", "", PARTLY),
        Rule(r"if [^.,]+, (?:draw a card|draw an additional card|scry \d|untap that land)", "", PARTLY),
        Rule(r"if [^.,]+, search [^.]+ instead of two|if ~ was kicked, [^.]+(?:\. They [^.]+)?", "", PARTLY),
        Rule("investigate|create a (?:Clue|Blood|tapped Treasure|tapped Powerstone) token", "", PARTLY),
        # These change nothing.
        Rule(rf"(?:if [^.]+, )?(?:{_PLAYERS} )?(?:gains?|loses?) \d+ life"),
        Rule(rf"(?:~|it) deals \d+ damage to {_PLAYERS}"),
        Rule(r"(?:each|target) opponent (?:discards|mills|sacrifices) <n> (?:cards?|creatures?)"),
        Rule(rf"(?:(?:then )?if [^.,]+, )?(?:you )?create {_IDLE_WORDS} tokens?(?: with [a-z ]+?)?(?=[.,])"),
        Rule(r'(?:It has|They have) "Sacrifice this token: Add \{C\}\."', "", PARTLY),
        Rule(rf"creatures you control (?:get|gain) {_IDLE_WORDS} until end of turn"),
        Rule(r"(?:you get (?:\{E\})+|proliferate|amass \w+ \d|the Ring tempts you|~ can't be countered|exile ~)"),
        Rule(r"put an? [\w+/]+ counter on ~"),
    ],
    cards=Slot(r"[^.;]*?cards?(?: named @\S+?(?=[ ,.])| with [^.,;]+?(?=,| and | from |\.))?", read_cards),
    mana=Slot(r"\{.\}(?:,? ?(?:or )?\{.\})*|\w+ mana [^.,]+", read_mana),
    to=choice(
        {
            "into your hand": "",
            "onto the battlefield tapped(?: under target player's control)?": "to play tapped",
            "onto the battlefield": "to play",
        }
    ),
    rest=choice(
        {
            "on the bottom(?: of your library)?(?: in (?:a random|any) order)?": "",
            "into your graveyard": "rest discarded",
        }
    ),
)
