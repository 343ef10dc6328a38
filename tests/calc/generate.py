"""Seeded random decks and questions, each question with a judge of its own. Nothing here comes from `calc`.

A judge reads an order of the whole deck, top card first. Prize cards are the bottom six.
"""

import operator
import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from tests.calc.brute import deals

# The opener going first and second, then the cards seen by turn 1.
GAMES = {
    "hearthstone": ((3, 4), (4, 5)),
    "riftbound": ((4, 4), (5, 5)),
    "yugioh": ((5, 5), (5, 6)),
    "magic": ((7, 7), (7, 8)),
    "scrabble": ((7, 7), (8, 8)),
    "pokemon": ((7, 7), (8, 8)),
}
PRIZE_CARDS = 6
_NAMES = ("Scout", "Anvil", "Fire and Ice", "Nibiru, the Primal Being", "Sol Ring", "Wrath of God")
_GROUPS = ("A", "B", "piece C", "Sol Ring", "ramp")
_BASIC_LANDS = {"Plains": "W", "Island": "U", "Swamp": "B"}
_COMPARISONS = {"==": operator.eq, ">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_NUMBER_WORDS = ("zero", "one", "two", "three", "four")


@dataclass(eq=False)
class Kind:
    """Copies of one card. `makes` holds a land's colours."""

    name: str
    count: int
    tags: tuple[str, ...]
    attributes: dict
    makes: str | None = None


class Point(NamedTuple):
    cards: int
    turn: int | None = None
    # For `next`: the known cards that it counts on from, and how many first cards are left out.
    known: int | None = None
    start: int = 0


PRIZES = Point(-PRIZE_CARDS)


class Part(NamedTuple):
    """Text and its meaning: a set's `test(card)`, an amount's `test(number)` or a term's `test(order, point)`."""

    text: str
    test: Callable
    # Whether some term in it has no deadline.
    floats: bool = True


class Trial(NamedTuple):
    """`cuts` are the only places in an order that its two judges look at."""

    holds: Callable
    condition: Callable
    cuts: set[int]


@dataclass
class Case:
    text: str
    # None where the question declares its groups; `deck` is then `size`.
    kinds: list[Kind] | None
    size: int
    # game, going, hand and gone, as calc.chance takes them.
    options: dict
    # One entry for each card, once `gone` is out.
    shuffled: list[Kind]
    # The values of `seen` and `turn` that may be asked about.
    seen: range
    turns: list[int]
    trial: Callable[[int | None, int | None], Trial]


def random_case(seed, game=None, *, timed=True, conditions=True):
    """Without `timed` there are no deadlines; without `conditions`, no `given`, `hand` or `gone`."""
    return Writer(random.Random(seed), game, timed, conditions).case()


def looked_at(order, point):
    return order[point.cards :] if point == PRIZES else order[point.start : point.cards]


def _as_written(point):
    return point


def can_fill(slots, taken=frozenset()):
    """Whether each slot, a set of places in the order, can have a place of its own."""
    if len(set().union(*slots) - taken) < len(slots):
        return False
    return not slots or any(can_fill(slots[1:], taken | {place}) for place in slots[0] - taken)


def _places(order, point, test):
    first = len(order) + point.cards if point == PRIZES else point.start
    return {first + place for place, card in enumerate(looked_at(order, point)) if test(card)}


def _is_called(name):
    return lambda card: name == card.name or name in card.tags


def _can_pay(order, point, symbols, also=()):
    def pays(symbol):
        return lambda card: card.makes is not None and (symbol == "1" or any(c in card.makes for c in symbol))

    if point.turn is not None and len(symbols) > point.turn:
        return False
    return can_fill([_places(order, point, test) for test in [*map(pays, symbols), *also]])


class Writer:
    def __init__(self, rng, game, timed, conditions):
        self.rng = rng
        self.game = game or rng.choice([*GAMES, "hearthstone", "riftbound", "magic"])
        self.going = rng.choice(["first", "second"])
        self.conditions = conditions
        self.view = _as_written
        self.opener = self.at_turn(0).cards
        self.size = self.opener + rng.randint(3, 4) + PRIZE_CARDS * (self.game == "pokemon")
        self.declares = self.game != "scrabble" and rng.random() < 0.3
        self.costs = {}
        self.declarations = []
        self.kinds = self._groups() if self.declares else self._tiles() if self.game == "scrabble" else self._cards()
        self.names = sorted({name for kind in self.kinds for name in (kind.name, *kind.tags)} - {"other"})
        self.shuffled = [kind for kind in self.kinds for _ in range(kind.count)]
        self.gone = [self.shuffled.pop(rng.randrange(self.size))] if conditions and rng.random() < 0.15 else []
        self.hand_size = rng.randint(1, self.opener) if conditions and rng.random() < 0.2 else 0
        self.most_seen = len(self.shuffled) - PRIZE_CARDS * (self.game == "pokemon")
        self.turns = [turn for turn in range(5) if self.at_turn(turn).cards <= self.most_seen]
        self.deadlines = [self._deadline() for _ in range(rng.choice([0, 1, 2, 2]) * timed)]
        # The deadlines written, and those that no inner one overrides.
        self.used, self.looked = [], []
        self.mentioned = {}

    def at_turn(self, turn):
        opener, first = (pair[self.going == "second"] for pair in GAMES[self.game])
        return Point(first + turn - 1 if turn else opener, turn)

    def _split(self, parts):
        cuts = [0, *sorted(self.rng.sample(range(1, self.size), parts - 1)), self.size]
        return [cuts[part + 1] - cuts[part] for part in range(parts)]

    def _tiles(self):
        letters = [*self.rng.sample("ABEOT", 4), "blank"]
        tags = {"blank": (), "B": ("consonant",), "T": ("consonant",)}
        return [
            Kind(letter, count, tags.get(letter, ("vowel",)), {"points": self.rng.randint(0, 3)})
            for letter, count in zip(letters, self._split(5), strict=True)
        ]

    def _cards(self):
        rng, kinds = self.rng, []
        counts = self._split(rng.randint(3, 4 if self.game == "pokemon" else 5))
        roles = ["starter", "extender", "brick", *["basics"] * (self.game == "pokemon")]
        lands = rng.sample([*_BASIC_LANDS, "Tundra", "Bog"], 3) if self.game == "magic" else []
        for name, count in zip([*lands, *rng.sample(_NAMES, 5)], counts, strict=False):
            kind = Kind(name, count, tuple(role for role in roles if rng.random() < 0.45), {})
            if name in lands:
                kind.makes = _BASIC_LANDS.get(name) or "".join(rng.sample("WUB", rng.randint(0, 2)))
                kind.tags += ("land", *kind.makes)
            elif lands:
                kind.attributes["mana_cost"], self.costs[name] = self._cost()
            for attribute, values in (("mv", range(4)), ("colour", ("red", "green", "blue"))):
                if rng.random() < 0.75:
                    kind.attributes[attribute] = rng.choice(values)
            kinds.append(kind)
        return kinds

    def _groups(self):
        pool = {"magic": [*_BASIC_LANDS, "B"], "pokemon": ["basics", "A", "B"]}.get(self.game, _GROUPS)
        names = self.rng.sample(pool, self.rng.randint(2, min(4, len(pool))))
        kinds = [
            Kind(name, count, (), {}, _BASIC_LANDS.get(name))
            for name, count in zip([*names, "other"], self._split(len(names) + 1), strict=True)
        ]
        nested = self.rng.randint(0, min(2, len(names) - 1)) * (self.game != "magic")
        outer, inner = kinds[0], kinds[1 : 1 + nested]
        for kind in inner:
            kind.tags = (outer.name,)
        first = f"{outer.name}={sum(kind.count for kind in [outer, *inner])}"
        if inner:
            listed = ", ".join(f"{kind.name}={kind.count}" for kind in inner)
            first += f" including ({listed})" if len(inner) > 1 else f" including {listed}"
        self.declarations = [first, *(f"{kind.name}={kind.count}" for kind in kinds[1 + nested : -1])]
        return kinds

    def _cost(self):
        symbols = [self.rng.choice(["1", "W", "U", "B", "W/U"]) for _ in range(self.rng.randint(1, 3))]
        generic = [str(symbols.count("1"))] if "1" in symbols else []
        written = generic + [symbol for symbol in symbols if symbol != "1"]
        plain = "W/U" not in symbols and self.rng.random() < 0.5
        return "".join(written if plain else (f"{{{symbol}}}" for symbol in written)), symbols

    def _deadline(self):
        rng = self.rng
        turn, cards = rng.choice(self.turns[1:]), rng.randint(1, self.most_seen)
        more = rng.randint(1, self.most_seen - self.hand_size)
        choices = [
            (rng.choice(["by turn {}", "by t{}"]).format(turn), self.at_turn(turn)),
            (rng.choice(["in opener", "in opening hand"]), Point(self.opener)),
            (f"in {cards} cards", Point(cards)),
            (f"in next {more}", Point(self.hand_size + more, known=self.hand_size)),
        ]
        return rng.choice(choices + [("prized", PRIZES)] * 3 * (self.game == "pokemon"))

    def _amount(self, most=3):
        low = self.rng.randint(1, most)
        high = low + self.rng.randint(0, 2)
        at_least = [f"{low}+", f"at least {low}", f"{low}", f"{low} or more", *_NUMBER_WORDS[low : low + 1]]
        return self.rng.choice(
            [Part(self.rng.choice(at_least), lambda n: n >= low)] * 3
            + [
                Part(f"{low}-{high}", lambda n: low <= n <= high),
                Part(f"exactly {low}", lambda n: n == low),
                Part(f"at most {low}", lambda n: n <= low),
                Part(self.rng.choice(["no", "0"]), lambda n: n == 0),
            ]
        )

    def _mention(self, part):
        self.mentioned[part.text] = part.test
        return part

    def _name(self):
        name = self.rng.choice(self.names)
        return self._mention(Part(name, _is_called(name)))

    def _attributes(self, *wanted):
        return [name for name in wanted if any(name in kind.attributes for kind in self.kinds)]

    def _attribute_test(self, attribute):
        sign, value = self.rng.choice(list(_COMPARISONS)), self.rng.randint(0, 3)
        if attribute == "colour":
            sign, value = (
                "==",
                self.rng.choice([k.attributes[attribute] for k in self.kinds if attribute in k.attributes]),
            )

        def passes(card):
            return attribute in card.attributes and _COMPARISONS[sign](card.attributes[attribute], value)

        return self._mention(Part(f"{attribute}{sign}{value}", passes))

    def _set(self, depth=1):
        roll, attributes = self.rng.random(), self._attributes("mv", "points", "colour")
        if depth and roll < 0.3:
            left, right = self._set(depth - 1), self._set(0)
            joins = {"or": operator.or_, "and": operator.and_, "and not": operator.gt, "or not": operator.ge}
            word = self.rng.choice(list(joins))
            if word == "and" and left.text == right.text:
                return left
            return Part(
                f"({left.text} {word} {right.text})", lambda card: joins[word](left.test(card), right.test(card))
            )
        return self._attribute_test(self.rng.choice(attributes)) if attributes and roll > 0.8 else self._name()

    def _measured(self, amount, words, measure):
        return Part(f"{amount.text} {words}", lambda order, point: amount.test(measure(looked_at(order, point))))

    def _counted(self):
        cards = self._set(2)
        return self._measured(self._amount(), cards.text, lambda seen: sum(map(cards.test, seen)))

    def _present(self):
        cards = self._set(0)
        # In letter games a repeated letter adds up; `1+` keeps each term to itself.
        text = f"1+ {cards.text}" if self.game == "scrabble" else cards.text
        return Part(text, lambda order, point: any(map(cards.test, looked_at(order, point))))

    def _compared(self):
        name, sign, number = self._name(), self.rng.choice(list(_COMPARISONS)), self.rng.randint(0, 3)
        return Part(
            f"{name.text}{sign}{number}",
            lambda order, point: _COMPARISONS[sign](sum(map(name.test, looked_at(order, point))), number),
        )

    def _different(self):
        cards = self._set()
        return self._measured(
            self._amount(), f"different {cards.text}", lambda seen: len(set(filter(cards.test, seen)))
        )

    def _same(self):
        attribute = self.rng.choice(self._attributes("mv", "points", "colour"))
        self.mentioned[f"same {attribute}"] = lambda card: attribute in card.attributes

        def most_alike(seen):
            values = Counter(card.attributes[attribute] for card in seen if attribute in card.attributes)
            return max(values.values(), default=0)

        return self._measured(self._amount(4), f"same {attribute}", most_alike)

    def _total(self):
        attribute = self.rng.choice(self._attributes("mv", "points"))
        sign, number = self.rng.choice(list(_COMPARISONS)), self.rng.randint(0, 10)
        self.mentioned[f"total {attribute}"] = lambda card: card.attributes.get(attribute, 0) > 0

        def holds(order, point):
            return _COMPARISONS[sign](
                sum(card.attributes.get(attribute, 0) for card in looked_at(order, point)), number
            )

        return Part(f"total {attribute}{sign}{number}", holds)

    def _separate(self):
        slots = [(self.rng.choice([1, 1, 2]), self._set()) for _ in range(self.rng.randint(2, 3))]
        text = ", ".join(f"{number} {cards.text}".removeprefix("1 ") for number, cards in slots)
        tests = [cards.test for number, cards in slots for _ in range(number)]
        return Part(f"separate({text})", lambda order, point: can_fill([_places(order, point, t) for t in tests]))

    def _word(self):
        word = "".join(self.rng.choices("ABEOT", k=self.rng.randint(1, 5)))
        tests = [lambda card, letter=letter: card.name in (letter, "blank") for letter in word]
        self.mentioned[f"word {word}"] = lambda card: any(test(card) for test in tests)
        return Part(f"word {word}", lambda order, point: can_fill([_places(order, point, t) for t in tests]))

    def _pay(self):
        text, symbols = self._cost()
        self.mentioned["pay"] = lambda card: card.makes is not None
        return Part(f"pay {text}", lambda order, point: _can_pay(order, point, symbols))

    def _cast(self):
        name = self.rng.choice(list(self.costs))
        self.mentioned[f"cast {name}"] = lambda card: card.makes is not None or card.name == name
        return Part(f"cast {name}", lambda order, point: _can_pay(order, point, self.costs[name], [_is_called(name)]))

    def _leaf(self):
        makers = [self._counted] * 3 + [self._present, self._present, self._compared, self._separate]
        makers += [self._different] * (not self.declares) + [self._word] * 3 * (self.game == "scrabble")
        makers += [self._same] * bool(self._attributes("mv", "points", "colour"))
        makers += [self._total] * bool(self._attributes("mv", "points"))
        makers += [self._pay] * 3 * any(kind.makes is not None for kind in self.kinds) + [self._cast] * len(self.costs)
        return self.rng.choice(makers)()

    def _joined(self, depth):
        parts = [self._term(depth - 1) for _ in range(self.rng.randint(2, 3))]
        texts, roll = [part.text for part in parts], self.rng.random()
        if roll < 0.2:
            need = self.rng.randint(1, len(parts))
            text = f"any {need} of ({', '.join(texts)})"
        elif roll < 0.55:
            text, need = f"({' or '.join(texts)})", 1
        else:
            # Brackets keep `2 E and 2 E` from adding up in letter games.
            texts = [f"(not not {text})" for text in texts] if self.game == "scrabble" else texts
            text, need = f"({' and '.join(texts)})", len(parts)
        floats = any(part.floats for part in parts)
        return Part(text, lambda order, point: sum(part.test(order, point) for part in parts) >= need, floats)

    def _term(self, depth):
        term = self._joined(depth) if depth and self.rng.random() < 0.6 else self._leaf()
        if self.deadlines and self.rng.random() < 0.35:
            words, own = self.rng.choice(self.deadlines)
            self.used.append(own)
            self.looked += [own] * term.floats
            term = Part(
                f"{term.text} {words}", lambda order, _, test=term.test: test(order, self.view(own)), floats=False
            )
        if self.rng.random() < 0.12:
            term = Part(f"(not {term.text})", lambda order, point, test=term.test: not test(order, point), term.floats)
        return term

    def _side(self, depth):
        """A question, and the point that its terms take when no `seen` or `turn` is given."""
        start = len(self.used)
        term = self._term(depth)
        points = [point for point in self.used[start:] if point != PRIZES]
        return term, max(
            points,
            key=lambda point: (point.cards, point.turn or 0, point.known is not None),
            default=Point(self.opener),
        )

    def _known(self, cards):
        """Cards as a list of names, and a test for each."""
        names, tests = [], []
        for card in cards:
            if not self.declares and not any(test(card) for test in self.mentioned.values()):
                names.append("other")
                tests.append(lambda card: not any(test(card) for test in self.mentioned.values()))
            else:
                names.append(card.name)
                tests.append(_is_called(card.name))
        return ", ".join(f"{number} {name}" for name, number in Counter(names).items()), tests

    def case(self):
        asked, asked_default = self._side(2)
        counts_on = any(point.known is not None for point in self.used)
        # test_zones.py has the `next` that counts on from `given`.
        has_given = self.conditions and self.rng.random() < 0.25 and (self.hand_size or not counts_on)
        given, given_default = self._side(1) if has_given else (None, None)
        text = asked.text + (f" given {given.text}" if given else "")
        text += f" with {' '.join(self.declarations)}" if self.declares else ""
        hand_text, hand = self._known(self.rng.sample(self.shuffled, self.hand_size))
        # A group with others inside does not say which card went.
        if any(kind.name in other.tags for kind in self.gone for other in self.kinds):
            self.shuffled.append(self.gone.pop())
        gone_text = ", ".join(f"1 {kind.name}" for kind in self.gone)
        has_basics = self.game == "pokemon" and "basics" in self.names
        only_basics = list(self.mentioned) == ["basics"] and PRIZES not in self.looked

        def trial(seen=None, turn=None):
            now = self.at_turn(turn) if turn is not None else None if seen is None else Point(seen)
            points = [now or asked_default, *[now or given_default] * bool(given)]
            looks = [*self.looked, *(point for point, side in zip(points, [asked, given], strict=False) if side.floats)]
            needs_basic = has_basics and not (only_basics and max(point.cards for point in looks) <= self.opener)

            def condition(order):
                if needs_basic and not any(map(_is_called("basics"), order[: self.opener])):
                    return False
                if not can_fill([_places(order, Point(self.hand_size), test) for test in hand]):
                    return False
                return not given or given.test(order, points[1])

            cuts = {point.cards % len(self.shuffled) for point in [*points, *self.used]}
            cuts |= {self.hand_size, self.opener * needs_basic}

            def seeing(view):
                def holds(order):
                    self.view = view
                    verdict = asked.test(order, view(points[0]))
                    self.view = _as_written
                    return verdict

                return holds

            if counts_on and self.hand_size and not (now and (asked.floats or (given and given.floats))):
                so_far = seeing(lambda point: point if point == PRIZES else Point(self.hand_size))
                verdicts = {
                    judge(order)
                    for order, _ in deals(self.shuffled, cuts)
                    if condition(order)
                    for judge in (so_far, seeing(_as_written))
                }
                if len(verdicts) == 1:
                    return Trial(seeing(lambda point: point._replace(start=point.known or 0)), condition, cuts)
            return Trial(seeing(_as_written), condition, cuts)

        options = {"game": self.game, "going": self.going, "hand": hand_text, "gone": gone_text}
        kinds = None if self.declares else self.kinds
        seen = range(self.hand_size, self.most_seen + 1)
        return Case(text, kinds, self.size, options, self.shuffled, seen, self.turns, trial)
