"""Random small decks with random steps, and questions about them: as a player's text, and as the brute force's data."""

from dataclasses import dataclass, replace
from itertools import permutations
from random import Random

import calc
from calc.binding.bind import bind
from calc.binding.effects import bind_effects
from calc.model.deck import Aside
from calc.model.games import get_game
from tests.calc.play.brute import ALLOWANCE, MAGIC, Card, Setup, Term, after_paying

GAMES = [*MAGIC, "magic", "magic", "commander", "pokemon", "pokemon", "yugioh", "yugioh", *ALLOWANCE]
NAMES = ["Alder", "Birch", "Cedar", "Damson", "Elm"]
ROLES = {
    **dict.fromkeys(MAGIC, ("creature",)),
    "pokemon": ("supporter", "energy", "basics"),
    "yugioh": ("trap",),
    "hearthstone": ("minion",),
    "onepiece": ("character",),
    "lorcana": ("character",),
    "swu": ("unit",),
    "riftbound": ("unit",),
}
PLACES = {"hand": "", "play": " to play", "tapped": " to play tapped", "top": " to top"}
RESTS = {"bottom": "", "shuffled": ", rest shuffled", "discard": ", rest discarded"}


@dataclass
class Case:
    setup: Setup
    deck: calc.Deck
    text: str
    options: dict

    def situation(self):
        # Small openers keep the brute force quick.
        game = replace(get_game(self.setup.game), opener=(self.setup.opener,) * 2, prizes=self.setup.prizes)
        going = "second" if self.setup.is_second else "first"
        return calc.Situation(self.text, self.deck, game, going, **self.options)

    def played(self, stated=""):
        return bind_effects(bind(self.situation()), stated).played

    def __str__(self):
        cards = [*self.deck.cards, *(aside.card for aside in self.deck.aside)]
        lines = [f"{card.count} {card.name} {card.tags} {dict(card.attributes)}" for card in cards]
        return "\n".join([f"{self.setup.game}, second={self.setup.is_second}: {self.text} {self.options}", *lines])


def written(cost):
    return (str(cost.count("*")) if "*" in cost or not cost else "") + cost.replace("*", "")


def written_mana(units):
    return "".join("{" + "/".join(unit) + "}" for unit in units)


class Generator:
    def __init__(self, seed, game=None):
        self.rng = rng = Random(seed)
        self.game = game or rng.choice(GAMES)
        self.is_magic = self.game in MAGIC
        self.has_costs = self.game not in ("pokemon", "yugioh")
        self.prizes = rng.choice([1, 2]) if self.game == "pokemon" else 0
        self.opener = rng.choice([2, 3, 3])
        self.turns = rng.choice([1, 2, 2, 3] if self.has_costs else [1, 1, 2])
        self.tags = {
            name: ["red"] * (rng.random() < 0.4) for name in NAMES[: rng.randint(2, 3 if self.is_magic else 4)]
        }
        self.tags["Alder"] = ["red", "basics"] if self.game == "pokemon" else ["red"]
        for tags in self.tags.values():
            if rng.random() < 0.35 and "basics" not in tags:
                tags.append(rng.choice(ROLES[self.game]))
        if self.is_magic:
            self.tags["Forest"] = ["land"]
            self.tags[rng.choice(["Island", "Marsh", "Marsh"])] = ["land"]
        self.tags["Zero"] = []
        self.terms, self.cast, self.cards, self.commander = [], set(), [], None

    def case(self, with_effects=True):
        rng, counts = self.rng, dict.fromkeys(self.tags, 1)
        size = self.opener + self.prizes + max(rng.randint(4, 6 - self.prizes), 2 * self.turns - 1)
        for _ in range(size - len(counts)):
            counts[rng.choice([*counts, "Forest" if self.is_magic else "Zero"])] += 1
        pairs = [self.card(name, copies, with_effects) for name, copies in counts.items()]
        self.cards, aside = [card for card, _ in pairs], ()
        if self.game == "commander":
            self.commander, listed = self.card("Queen", 1, with_effects)
            aside = (Aside("commander", listed),)
        text, formula = self.formula(rng.choice([0, 1, 1, 2]), self.term)
        setup = Setup(
            self.game,
            rng.random() < 0.5,
            tuple(self.cards),
            self.opener,
            tuple(self.terms),
            formula,
            self.commander,
            self.prizes,
            frozenset(self.cast),
        )
        return Case(setup, calc.Deck(tuple(listed for _, listed in pairs), aside), text, {})

    def card(self, name, copies, with_effects):
        rng, tags = self.rng, self.tags.get(name, [])
        card, words, attributes = Card(name, copies, tuple(tags)), [], {}
        if "land" in tags:
            letters = {"Forest": "G", "Island": "U"}.get(name) or rng.choice(["G", "U", "GU", "C"])
            card, tags = replace(card, makes=(letters,)), [*tags, *letters]
        elif self.has_costs and name != "Zero" and (name == "Queen" or rng.random() < 0.8):
            card = replace(card, cost=self.cost())
            attributes["mana_cost" if self.is_magic else "cost"] = written(card.cost)
        if with_effects and name not in ("Zero", "Forest", "Island") and rng.random() < 0.75:
            card = self.with_effect(card, words)
        if card.cost is not None and not words and set(tags).isdisjoint(ROLES[self.game]):
            # With no type, a card that is asked for in play is taken for a permanent.
            tags = [*tags, "sorcery"]
        attributes |= {"effect": ", ".join(words)} if words else {}
        return card, calc.Card(name, copies, tuple(tags), attributes)

    def with_effect(self, card, words):
        rng, is_land = self.rng, "land" in card.tags

        def sometimes(chance, word, **changes):
            nonlocal card
            if is_chosen := rng.random() < chance:
                card = replace(card, **changes)
                words.append(word)
            return is_chosen

        if self.has_costs:
            units = self.mana()
            sometimes(0.3 if self.is_magic else 0.1, f"tap for {written_mana(units)}", makes=units)
        if card.makes and not sometimes(0.3, "tapped", tapped=True):
            (text, test), in_hand = self.test(), rng.random() < 0.3
            word = f"tapped unless {text}{' in hand' if in_hand else ''}"
            sometimes(0.5 if is_land else 0.1, word, unless=(*test, in_hand))
        text, test = self.test()
        sometimes(0.3 if is_land else 0.07, f"needs {text}", needs=test)
        for _ in range(rng.choice([0, 0, 1] if card.makes else [1, 1, 2, 2, 3])):
            word, step = self.step()
            sometimes(1, word, steps=(*card.steps, step))
        if not is_land:
            sometimes(0.15, "stay", stay=True)
            if not sometimes(0.15, "once", once=card.name):
                sometimes(0.15, "once summon", once="summon")
            sometimes(0.07, "first", first=True)
        if not sometimes(0.07 * (not is_land), "no draws", no_draws=True):
            (word, step), cost = self.step(), self.cost()
            sometimes(0.15, f"later cost {written(cost)}, {word}", later=(step,), later_cost=cost)
        return card

    def test(self):
        text, names = self.some_cards()
        amount, fewest, most = self.rng.choice([("1+", 1, 99), ("2+", 2, 99), ("at most 1", 0, 1)])
        return f"{amount} {text}", (names, fewest, most)

    def cost(self):
        return self.rng.choice(["", "*", "*", "**", *(["G", "U", "G*"] if self.is_magic else ["***"])])

    def mana(self):
        units = ["G", "U", "GU", "C"] if self.is_magic else ["C"]
        return tuple(self.rng.choice(units) for _ in range(self.rng.choice([1, 1, 2])))

    def some_cards(self, may_be_any=False):
        rng, names = self.rng, [name for name in self.tags if name != "Zero"]
        if may_be_any and rng.random() < 0.4:
            return "any", frozenset(self.tags)
        if rng.random() < 0.35:
            tag = rng.choice(["red", "land"] if self.is_magic else ["red"])
            return tag, frozenset(name for name, tags in self.tags.items() if tag in tags)
        chosen = rng.sample(names, rng.choice([1, 1, 1, 2]))
        return f"({' or '.join(chosen)})" if chosen[1:] else chosen[0], frozenset(chosen)

    def step(self):
        rng = self.rng
        number, few, (text, names) = rng.randint(1, 3), rng.choice([1, 1, 2]), self.some_cards(may_be_any=True)
        to = rng.choice(["hand", "hand", "play", "tapped"])
        found, rest = rng.choice([to, to, "top"]), rng.choice(list(RESTS))
        units, emptied = self.mana(), rng.choice(["discard", "shuffle", "bottom"])
        common = [
            (f"draw {few}", ("draw", few)),
            (f"look {number} take {few} {text}{PLACES[to]}{RESTS[rest]}", ("look", number, few, names, to, rest)),
            (f"search {few} {text}{PLACES[found]}", ("search", few, names, found)),
        ]
        rare = [
            (f"draw to {number + 1}", ("draw to", number + 1)),
            (f"scry {few}", ("arrange", few, "bottom")),
            (f"surveil {few}", ("arrange", few, "discard")),
            (f"reorder {number}", ("arrange", number, None)),
            (f"discard {few} {text}", ("discard", few, names)),
            (f"{emptied} hand", ("empty", emptied)),
            (f"put back {few}", ("top", few)),
            (f"bottom {few}", ("bottom", few)),
            (f"banish {few}", ("banish", few)),
            (f"mill {few}", ("look", few, 0, names, "hand", "discard")),
            ("may shuffle", ("may shuffle",)),
        ]
        rare += [(f"add {written_mana(units)}", ("add", units))] * 2 if self.has_costs else []
        rare += [("extra land", ("extra land",))] if self.is_magic else []
        return rng.choice(common if rng.random() < 0.45 else rare)

    def formula(self, depth, term):
        if not depth:
            return term()
        (left, first), (right, second) = self.formula(depth - 1, term), term()
        return self.rng.choice(
            [
                *[(f"({left} and {right})", lambda facts: first(facts) and second(facts))] * 4,
                (f"({left} or {right})", lambda facts: first(facts) or second(facts)),
                (f"({left} and not {right})", lambda facts: first(facts) and not second(facts)),
            ]
        )

    def amount(self):
        """Text, and a test of some cards."""
        (text, names), (other, others), kind = self.some_cards(), self.some_cards(), self.rng.random()
        if kind < 0.08:
            return f"separate({text}, {other})", lambda cards: any(
                one in names and two in others for one, two in permutations(cards, 2)
            )
        if kind < 0.16:
            return f"2+ different {text}", lambda cards: len(names.intersection(cards)) >= 2
        amounts = [*[("1+", 1, 99)] * 4, ("2+", 2, 99), ("2+", 2, 99), ("no", 0, 0), ("exactly 1", 1, 1)]
        amount, fewest, most = self.rng.choice(amounts)
        return f"{amount} {text}", lambda cards: fewest <= sum(name in names for name in cards) <= most

    def about_opener(self):
        return self.formula(self.rng.choice([0, 0, 1]), self.amount)

    def term(self):
        rng, at = self.rng, len(self.terms)
        turn, kind = rng.choice([self.turns, self.turns, rng.randint(1, self.turns)]), rng.random()
        text, holds = self.amount()
        if self.is_magic and kind < 0.45:
            text, holds = self.payment()
            text, term = f"{text} by turn {turn}", Term("mana", turn, holds)
        elif kind > 0.93 and self.terms:
            text, term = f"{text} in opener", Term("held", 0, holds)
        elif kind > 0.8 and self.prizes and self.terms:
            text, term = f"{text} prized", Term("prizes", 0, holds)
        elif 0.5 < kind < 0.65:
            text, term = f"(({text}) in play) by turn {turn}", Term("play", turn, holds)
        else:
            text, term = f"{text} by turn {turn}", Term("held", turn, holds)
        self.terms.append(term)
        return f"({text})", lambda verdicts: verdicts[at]

    def payment(self):
        spells = [card for card in (*self.cards, self.commander) if card and card.cost]
        if not spells or self.rng.random() < 0.5:
            cost = self.rng.choice(["*", "G", "**", "GU", "G*", "***", "U**", "****"])
            return f"pay {written(cost)}", lambda state: bool(after_paying(state.mana, cost))
        card = self.rng.choice(spells)
        self.cast.add(card.name)
        return (
            f"cast {card.name}",
            lambda state: (
                card.name in state.played
                or (card.name in state.hand + state.aside and bool(after_paying(state.mana, card.cost)))
            ),
        )
