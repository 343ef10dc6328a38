"""A One Piece card's effect: a Character's or Stage's [On Play], or an Event's [Main]."""

import re

from calc.cardtext.facts import Face, Facts
from calc.cardtext.grammar import (
    PARTLY,
    PRICE,
    Grammar,
    Reading,
    Rule,
    Slot,
    as_attributes,
    choice,
    combined,
    left_aside,
    sealed,
    unsealed,
    without_reminders,
)
from calc.cardtext.targets import all_of, any_of, at_most_or_least, blank, name, none_of, tag

_KEYWORD = (
    r"\[(?:On Play|Main|Counter|Trigger|Blocker|Rush[^\]]*|Banish|Double Attack|Unblockable|Activate: ?Main"
    r"|When Attacking|On K\.O\.|On Block|On Your Opponent's Attack|(?:Your|Opponent's|Once Per|End of Your) Turn"
    r"|DON!! ?[x×]\d+)\]"
)
_NAME, _TRAIT = r"\[[^\] ]+\]", r"\{[^} ]+\}"
_OR = "(?:,? or |, )"
_NOUN = re.compile(
    rf"(?:(?P<colour>red|green|blue|purple|black|yellow) )?"
    rf"(?:(?P<names>{_NAME}(?:{_OR}{_NAME})*)|(?:(?P<traits>{_TRAIT}(?:{_OR}{_TRAIT})*) type )?"
    r"(?:(?P<kind>Character|Event|Stage)s?(?: cards?)?|cards?))"
    r"(?: (?:with|and) (?:a cost of (?P<cost>\d+)(?: or (?P<costs>less|more)| to (?P<dearest>\d+))?"
    r"|(?P<power>\d+) power(?: or (?P<powers>less|more))?"
    r"|a type including \"(?P<part>[^\"]+)\"|(?P<trigger>a \[Trigger\])))*"
)


def _noun(phrase: str) -> str | None:
    noun = _NOUN.fullmatch(phrase)
    if not noun:
        return None
    parts = [
        noun["colour"] and tag(noun["colour"]),
        noun["names"] and any_of(name(each[1:-1]) for each in re.findall(_NAME, noun["names"])),
        noun["traits"] and any_of(map(tag, re.findall(_TRAIT, noun["traits"]))),
        noun["kind"] and tag(noun["kind"]),
        noun["cost"] and at_most_or_least("cost", noun["cost"], "more" if noun["dearest"] else noun["costs"]),
        noun["dearest"] and at_most_or_least("cost", noun["dearest"], "less"),
        noun["power"] and at_most_or_least("power", noun["power"], noun["powers"]),
        noun["part"] and blank("trait", noun["part"]),
        noun["trigger"] and "#trigger",
    ]
    return all_of(filter(None, parts))


def _cards(phrase: str) -> str | None:
    wanted, _, other = phrase.partition(" other than ")
    cards = _noun(wanted)
    if cards is None and not re.search(" with (?!a type)", wanted):
        cards = any_of(map(_noun, re.split(" or (?:(?:up to )?1 )?", wanted)))
    if other and not re.fullmatch(_NAME, other):
        return None
    return all_of([cards, other and none_of(name(other[1:-1]))])


_LOOK = "Look at (?:up to )?<n> cards from the top of your deck"
_TAKE = rf"{_LOOK}(?:; reveal| and add) up to <n2> <cards>(?:(?: and|,) add (?:it|them))? to your hand"
_REST = r"(?:\. Then,| and) <rest>"
_CLAUSES = Grammar(
    [
        Rule(r"Draw <n> cards?", "draw {n}"),
        Rule(r"trash <n> cards? from your hand", "discard {n}"),
        Rule(r"You may trash <n> <cards> from your hand(?=;)", PRICE + "discard {n} {cards}"),
        Rule(r"place <n> cards? from your hand at the bottom of your deck(?: in any order)?", "bottom {n}"),
        Rule(r"place <n> cards? from your hand at the top of your deck(?: in any order)?", "put back {n}"),
        Rule(rf"{_TAKE}{_REST}", "look {n} take {n2} {cards} {rest}"),
        Rule(
            rf"{_TAKE}\. Then, place the rest at the top or bottom of (?:the|your) deck in any order",
            "look {n} take {n2} {cards}",
            "the rest always go to the bottom",
        ),
        Rule(rf"{_LOOK}(?:;| and) play up to <n2> <cards>{_REST}", "look {n} take {n2} {cards} to play {rest}"),
        Rule(
            rf"{_LOOK} and (?:place|return) them (?:at|to) the top or bottom of (?:the|your) deck in any order",
            "reorder {n}",
            "the cards always stay on top",
        ),
        Rule(rf"{_LOOK} and place them at the top of your deck in any order", "reorder {n}"),
        Rule(r"trash <n> cards? from the top of your deck", "mill {n}"),
        Rule(r"play up to 1 [^.]* from your hand", "", PARTLY),
        # This changes nothing.
        Rule(r"(?:K\.O\.|rest|give) up to \d of your opponent's (?:(?! and | then)[^.,])+"),
    ],
    cards=Slot(r"[^.;:]+?(?= and add|, add| to your hand| from your hand|\. Then)", _cards),
    rest=choice(
        {"place the rest at the bottom of your deck(?: in any order)?": "", "trash the rest": "rest discarded"}
    ),
)
_ACTS = re.compile(r"\bdraw\b|(?:top of|from) your deck|from your DON!! deck|DON!! cards? as active", re.IGNORECASE)
_PLAYED = re.compile(rf"(?:{_KEYWORD}/)?\[(?:On Play|Main)\](?:/{_KEYWORD})? ?(.*)", re.DOTALL)
_LEADER = re.compile(
    rf"If your Leader(?: has the {_TRAIT}(?:{_OR}{_TRAIT})* type| is {_NAME}(?:{_OR}{_NAME})*"
    r"|'s type includes \"[^\"]+\"), "
)
_RISKS = re.compile(r"\bhand\b|\bdeck\b|DON!!|cannot (?:be )?play|cost", re.IGNORECASE)
_ALSO_NAMED = re.compile(r"Also treat this card's name as (.*) according to the rules\.")


def read_onepiece(face: Face) -> Facts:
    """The effect, with the Leader that it needs, and the card's other names."""
    lines = _abilities(face.text)
    details = {}
    readings: list[Reading | None] = [Reading(() if "event" in face.types else ("stay",))]
    for line in lines:
        if other_names := _ALSO_NAMED.match(line):
            details["also named"] = "\n".join(unsealed(each[1:-1]) for each in re.findall(_NAME, other_names[1]))
        elif (played := _PLAYED.fullmatch(line)) and (leader := _LEADER.match(played[1])):
            details["leader"] = "\n".join(map(unsealed, re.findall(rf'{_NAME}|{_TRAIT}|"[^"]+"', leader[0])))
            readings.append(_resolved(played[1][leader.end() :]))
        elif played:
            readings.append(_resolved(played[1]))
        else:
            is_apart = re.match(r"(?!.*End of Your Turn)\[", line) or not _RISKS.search(line)
            readings.append(left_aside(line, _ACTS) if is_apart and line.endswith((".", "]")) else None)
    seems_to_act = any(_ACTS.search(line) for line in lines if not line.startswith("[Trigger]"))
    reading = None if "leader" in face.types else combined(readings)
    return Facts(face.name, attributes=as_attributes(reading, seems_to_act=seems_to_act), details=details)


def _abilities(text: str) -> list[str]:
    """One a line, with names sealed. Some sources run them together, and bracket or quote a trait."""
    text = re.sub(r'[\["]([^\]"]+)[\]"](?= type\b|,? or [\["][^\]"]+[\]"] type\b)', r"{\1}", text.replace("<br>", "\n"))
    text = re.sub(rf"(?!{_KEYWORD})\[[^\]]+\]|\{{[^}}]+\}}", lambda named: sealed(named[0]), text)
    lines = re.split(rf"\n(?!•|Then)|(?<=\.) *(?={_KEYWORD})|(?<=\[Blocker\]) *(?=\[)", without_reminders(text))
    return [line.strip() for line in lines if line.strip() not in ("", "-", "NULL")]


def _resolved(text: str) -> Reading | None:
    if text.startswith("Choose one:") and "\nThen" not in text:
        return _CLAUSES.read_modes(text.split("•")[1:])
    return _CLAUSES.read(re.sub(r"^(You may trash [^:]*): ", r"\1; ", text))
