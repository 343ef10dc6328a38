"""The effects of Pokémon's Items, Supporters and Stadiums."""

import re
from collections.abc import Sequence

from calc.cardtext.deck_effects import withdrawn
from calc.cardtext.facts import Face, Facts
from calc.cardtext.grammar import (
    NUMBER,
    ONE_MODE,
    PARTLY,
    PRICE,
    Grammar,
    Rule,
    Slot,
    as_attributes,
    choice,
    without_reminders,
)
from calc.cardtext.targets import all_of, any_of, as_tags, blank, tag
from calc.model.deck import Attribute, Card, fold
from calc.model.effects import EFFECT

PLAYED_KINDS = {"item", "supporter", "stadium"}
TYPES = {
    "G": "grass",
    "R": "fire",
    "W": "water",
    "L": "lightning",
    "P": "psychic",
    "F": "fighting",
    "D": "darkness",
    "M": "metal",
    "Y": "fairy",
    "N": "dragon",
    "C": "colorless",
}
_POKEMON_TAGS = {"pokemon", "basic", "basics", "stage1", "stage2"}
_TYPE = rf"\{{[{''.join(TYPES)}]\}}|{'|'.join(TYPES.values())}"
_POKEMON = re.compile(
    rf"(?:(?P<stage>Basic|(?:Mega )?Evolution|Stage [12]) )?(?:(?P<type>{_TYPE}) )?(?:(?P<owner>[A-Z][\w ]*'s) )?"
    r"Pokémon(?P<ex> (?-i:ex))?(?: cards?)?"
    r"(?: with (?P<hp>\d+) HP or less| (?P<plain>that do(?:es)?n't have a Rule Box))?",
    re.IGNORECASE,
)
_ENERGY = re.compile(rf"(?:(?P<kind>Basic|Special) )?(?:(?P<type>{_TYPE}) )?Energy(?: cards?)?", re.IGNORECASE)
_TRAINER = re.compile(
    r"(?:Pokémon )?(Item|Supporter|Stadium|Tool|Trainer) cards?(?: that ha(?:s|ve) \"([^\"]+)\" in (?:its|their) name)?"
)
_STAGES = {
    "basic": "#basics",
    "evolution": "#pokemon and not #basics",
    "stage 1": "#stage1",
    "stage 2": "#stage2",
    "mega evolution": blank("named", "Mega "),
}
_ACTS = re.compile(r"\bdraw|search your deck|(?:top|bottom) (?:\d+ )?cards? of your deck", re.IGNORECASE)


def _noun(phrase: str) -> str | None:
    if pokemon := _POKEMON.fullmatch(phrase):
        parts = [
            _STAGES.get((pokemon["stage"] or "").lower(), "#pokemon"),
            _type(pokemon["type"]),
            pokemon["owner"] and blank("named", pokemon["owner"]),
            pokemon["ex"] and "#ex",
            pokemon["hp"] and f"hp<={pokemon['hp']}",
            pokemon["plain"] and "not #rulebox",
        ]
        return all_of(filter(None, parts))
    if energy := _ENERGY.fullmatch(phrase):
        if (energy["kind"] or "").lower() == "special":
            return None if energy["type"] else "#energy and not #basicenergy"
        # In the deck, only a basic Energy has a type.
        return all_of(["#basicenergy" if energy["kind"] or energy["type"] else "#energy", _type(energy["type"])])
    if trainer := _TRAINER.fullmatch(phrase):
        return all_of([tag(trainer[1]), blank("named", trainer[2]) if trainer[2] else ""])
    return "" if phrase in ("card", "cards") else None


def _type(word: str | None) -> str:
    return f"type=={TYPES.get(word.strip('{}'), word.lower())}" if word else ""


def _cards(phrase: str) -> str | None:
    if phrase.startswith("in any combination of "):
        return any_of(map(_noun, re.split(",? and |, ", phrase.removeprefix("in any combination of "))))
    return any_of(map(_noun, re.split(" or an? ", phrase)))


def _searches(phrase: str) -> str | None:
    """“An Item card and up to 2 Basic Pokémon” is two searches."""
    searches = []
    for wanted in re.split(r"(?:,? and|,) (?=an? |up to \d)", phrase):
        found = re.fullmatch(rf"(?:up to )?({NUMBER.words}) (.*)", wanted)
        if not found or (cards := _cards(found[2])) is None:
            return None
        searches.append(f"search {NUMBER.meaning(found[1])} {cards}")
    return ", ".join(searches)


def _sent(searches: str, to: str) -> str:
    return ", ".join(f"{search} {to}" for search in searches.split(", "))


_THEM = "(?:it|them|those cards)"
_SHUFFLE = r"<then>shuffle your deck(?: afterward)?"
_LOOK = "Look at the top <n> cards of your deck"
_CLAUSES = Grammar(
    [
        Rule(r"Draw <n> cards\. If you have exactly 6 Prize cards remaining, draw <n2> cards instead", "draw {n2}"),
        Rule(
            r"Draw <n> cards\. If your opponent has exactly [^.]*6 Prize cards remaining, draw <n2> more cards",
            "draw {n}, draw {n2}",
        ),
        Rule(r"(?:you |each player )?draws? <n> cards?(?:, and your opponent draws \d cards)?", "draw {n}"),
        Rule(r"draw cards until you have <n> cards in your hand", "draw to {n}"),
        Rule(r"discard your hand", "discard hand"),
        Rule(r"(?:shuffle your|each player shuffles their) hand into (?:your|their) deck", "shuffle hand"),
        Rule(
            r"Each player shuffles their hand and puts it on the bottom of their deck\. If either player put [^,]*, "
            r"each player draws a card for each of their remaining Prize cards",
            "bottom hand, draw 6",
        ),
        Rule(
            r"Each player shuffles their hand and puts it on the bottom of their deck\. If either player put [^,]*, "
            r"you draw <n> cards, and your opponent draws \d cards",
            "bottom hand, draw {n}",
        ),
        Rule(r"draw a card for each of (?:your|their) remaining Prize cards", "draw 6"),
        Rule(
            r"You can (?:use|play) this card only if you discard <n> (?:other )?<cards> from your hand",
            PRICE + "discard {n} {cards}",
        ),
        Rule(r"Discard <n> <cards> from your hand\. If you do", PRICE + "discard {n} {cards}"),
        Rule(
            rf"search your deck for <searches><then>(?:(?:reveal {_THEM}|show {_THEM} to your opponent)<then>)?"
            rf"put {_THEM} <to>{_SHUFFLE}",
            _sent,
        ),
        Rule(
            rf"search your deck for any number of Basic Pokémon and put them onto your Bench{_SHUFFLE}",
            "search 5 #basics to play",
        ),
        Rule(
            r"search your deck for <n> cards, shuffle your deck, then put those cards on top of it in any order",
            "search {n} to top",
        ),
        Rule(rf"{_LOOK} and put <n2> of them into your hand\. <rest>", "look {n} take {n2} {rest}"),
        Rule(
            rf"{_LOOK}\. You may reveal (?:(?:up to )?<n2>|any number of) <cards> you find there "
            rf"and put {_THEM} into your hand\. <rest>",
            lambda n, n2, cards, rest: f"look {n} take {n2 or n} {cards} {rest}",
        ),
        Rule(rf"{_LOOK} and discard any number of them\. Put the other cards back in any order", "surveil {n}"),
        # These leave the card better than its steps.
        Rule(
            r"Once during each player's turn, that player may search their deck for <searches><then>"
            rf"(?:reveal {_THEM}<then>)?put {_THEM} <to><then>that player shuffles their deck",
            lambda searches, to: f"once stadium, stay, {_sent(searches, to)}",
            "it is used only on the turn it is played",
        ),
        Rule(
            rf"Look at the bottom <n> cards of your deck\. You may reveal a <cards> you find there "
            rf"and put {_THEM} into your hand\. <rest>",
            "look {n} take 1 {cards} {rest}",
            "it looks at the top of the deck, not the bottom",
        ),
        Rule(
            rf"Search your deck for up to <n> Basic Pokémon or 1 Evolution Pokémon, reveal them, and put them into "
            rf"your hand{_SHUFFLE}",
            "search {n} #basics",
            ONE_MODE,
        ),
        Rule(
            r"Search your deck for up to 2 Basic Energy cards of different types, reveal them, and put 1 of them "
            rf"into your hand\. Attach the other to 1 of your Pokémon{_SHUFFLE}",
            "search 1 #basicenergy",
            "it attaches no second Energy",
        ),
        Rule(
            r"If you go first, you may (?:use|play) this card during your first turn", "", "it waits like any Supporter"
        ),
        Rule(r"(?:Flip a coin\. )?If [^.]*, draw (?:\d more cards?|[^.]* instead)", "", PARTLY),
        # These change nothing.
        Rule(r"Your opponent reveals their hand|Heal \d+ damage from your Active Pokémon"),
        Rule(r"Switch out your opponent's Active Pokémon to the Bench"),
        Rule(r"You may switch that Pokémon with your Active Pokémon"),
        Rule(r"You may play (?:only 1 Supporter card|as many Item cards as you like) during your turn"),
    ],
    cards=Slot(r"[^.]+?(?= from your| you find)", _cards),
    searches=Slot(r"[^.]+?(?=,? (?:and put|reveal|show))", _searches),
    to=choice({"into (?:your|their) hand": "", "onto (?:your|their) Bench": "to play"}),
    rest=choice(
        {
            "Shuffle the other cards back into your deck": "rest shuffled",
            "Discard the other cards": "rest discarded",
            "Shuffle the other cards and put them on the bottom of your deck": "",
        }
    ),
)


def read_pokemon(face: Face) -> dict[str, Attribute]:
    text = " ".join(without_reminders(face.text).replace("’", "'").split())
    is_played = not PLAYED_KINDS.isdisjoint(face.types)
    return as_attributes(_CLAUSES.read(text) if is_played else None, seems_to_act=bool(_ACTS.search(text)))


def with_known_targets(
    cards: Sequence[Card], found: Sequence[Facts | None], *, knows_basics: bool
) -> list[Facts | None]:
    """A search would silently misjudge a Pokémon whose facts neither the data nor the player gives."""
    pokemon = [
        (card, facts)
        for card, facts in zip(cards, found, strict=False)
        if not _POKEMON_TAGS.isdisjoint(facts.tags if facts else as_tags(card.tags))
    ]
    known = [set(map(fold, [*card.attributes, *(facts.attributes if facts else ())])) for card, facts in pokemon]
    doubts = {
        "#basics|#stage": "" if knows_basics else "stage",
        r"#rulebox|#ex\b": "" if all(facts for _, facts in pokemon) else "Rule Box",
        "hp<": "" if all("hp" in each for each in known) else "HP",
        "(?<!#basicenergy and )type==": "" if all("type" in each for each in known) else "type",
    }

    def checked(facts: Facts) -> Facts:
        effect = str(facts.attributes.get(EFFECT, ""))
        unknown = next((fact for words, fact in doubts.items() if fact and re.search(words, effect)), "")
        return withdrawn(facts, f"the data lacks the {unknown} of some of this deck's Pokémon") if unknown else facts

    return [facts and checked(facts) for facts in found]
