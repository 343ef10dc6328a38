"""Best play by brute force. It imports nothing from calc, and reduces nothing.

What the player knows of the deck is the set of every order that it could be in. Seeing cards splits that set.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple


class TooSlowError(Exception):
    pass


@dataclass(frozen=True)
class Card:
    """A set of cards is a frozenset of names. Mana is a tuple of units, and a cost a string with `*` for generic."""

    name: str
    copies: int
    tags: tuple = ()
    cost: str | None = None
    makes: tuple = ()
    steps: tuple = ()
    later: tuple = ()
    later_cost: str = ""
    stay: bool = False
    once: str | None = None
    first: bool = False
    no_draws: bool = False
    tapped: bool = False
    # Names, the fewest, the most, and whether they are looked for in the hand.
    unless: tuple | None = None
    needs: tuple | None = None

    @property
    def has_effect(self):
        limits = self.first or self.no_draws or self.once or self.needs
        return bool(self.steps or self.later or self.stay or self.makes or limits)


class Term(NamedTuple):
    """`holds` takes the cards of the place, `held`, `play` or `prizes`; for `mana`, the whole state."""

    place: str
    turn: int
    holds: object


@dataclass(frozen=True)
class Setup:
    game: str
    is_second: bool
    cards: tuple
    opener: int
    terms: tuple
    # From the terms' verdicts to the answer.
    formula: object
    commander: Card | None = None
    prizes: int = 0
    cast: frozenset = frozenset()


class World(NamedTuple):
    deck: tuple
    prizes: tuple = ()
    banished: tuple = ()


class State(NamedTuple):
    worlds: frozenset
    hand: tuple
    turn: int = 0
    bottom: tuple = ()
    in_play: tuple = ()
    # The cards in play whose `later` is unused, and those that wait outside the deck.
    waiting: tuple = ()
    aside: tuple = ()
    mana: tuple = ()
    land_drops: int = 0
    used: frozenset = frozenset()
    played: frozenset = frozenset()
    verdicts: tuple = ()


MAGIC = ("magic", "commander", "limited")
# The mana that a turn brings, going first and going second.
ALLOWANCE = {
    "hearthstone": lambda turn, second: min(10, turn),
    "onepiece": lambda turn, second: min(10, 2 * turn - 1 + second),
    "lorcana": lambda turn, second: turn,
    "swu": lambda turn, second: turn + 1,
    "riftbound": lambda turn, second: min(12, 2 * turn + second),
}
PERMANENTS = {"creature", "minion", "character", "unit", "basics", "energy"}
COIN = Card("Coin", 1, cost="", steps=(("add", ("WUBRG",)),))


def turn_draw(game, turn, is_second):
    if game == "swu":
        return 0 if turn == 1 else 2
    return int(turn > 1 or is_second or game in ("commander", "pokemon", "hearthstone", "riftbound"))


def plus(cards, more):
    return tuple(sorted((*cards, *more)))


def minus(cards, fewer):
    left = list(cards)
    for card in fewer:
        left.remove(card)
    return tuple(left)


def subsets(cards, fewest, most):
    return {picked for number in range(fewest, most + 1) for picked in combinations(sorted(cards), number)}


@cache
def orders(cards):
    if not cards:
        return [()]
    return [(card, *rest) for card in sorted(set(cards)) for rest in orders(minus(cards, [card]))]


@cache
def after_paying(mana, cost):
    if not cost:
        return {mana}
    units = {unit for unit in mana if cost[0] == "*" or cost[0] in unit}
    return {left for unit in units for left in after_paying(minus(mana, [unit]), cost[1:])}


class Brute:
    def __init__(self, setup, most_states):
        self.setup, self.states_left = setup, most_states
        self.card = {card.name: card for card in (*setup.cards, setup.commander, COIN) if card}
        self.deck = tuple(sorted(card.name for card in setup.cards for _ in range(card.copies)))
        self.last_turn = max(term.turn for term in setup.terms)
        self.has_costs = setup.game not in ("pokemon", "yugioh")
        self.turn_worth, self.run = cache(self.turn_worth), cache(self.run)

    def openers(self, condition=None):
        hands = Counter(combinations(self.deck, self.setup.opener))
        if self.setup.game == "pokemon":
            hands = {hand: n for hand, n in hands.items() if any("basics" in self.card[c].tags for c in hand)}
        return {hand: n for hand, n in hands.items() if not condition or condition(hand)}

    def over_openers(self, worth, condition=None):
        hands = self.openers(condition)
        return sum(n * worth(hand) for hand, n in hands.items()) / Fraction(sum(hands.values())) if hands else None

    def keeping(self, hand, put_back=0):
        return self.run(self.dealt(hand), (("bottom", put_back),))

    def swapping(self, hand, most, shuffled_back):
        """The best swap of one card or more."""
        start, worths = self.dealt(hand), []
        for picked in subsets(hand, 1, most):
            steps = (("draw", len(picked)), ("shuffle",)) if shuffled_back else (("draw", len(picked)),)
            worths.append(self.run(start._replace(hand=minus(hand, picked), bottom=picked), steps))
        return max(worths)

    def london(self, put_backs, keep):
        put_back, *later = put_backs
        again = self.london(later, keep) if later else None

        def worth(hand):
            if again is None or (keep and keep(hand)):
                return self.keeping(hand, put_back)
            return again if keep else max(again, self.keeping(hand, put_back))

        return self.over_openers(worth)

    def dealt(self, hand):
        setup = self.setup
        worlds = {World(order[setup.prizes :], order[: setup.prizes]) for order in orders(minus(self.deck, hand))}
        aside = [setup.commander.name] if setup.commander else []
        aside += [COIN.name] if setup.game == "hearthstone" and setup.is_second else []
        return State(frozenset(worlds), hand, aside=tuple(aside), verdicts=(None,) * len(setup.terms))

    def turn_worth(self, state):
        return max([self.end_turn(state), *(self.run(*play) for play in (self.plays(state) if state.turn else ()))])

    def end_turn(self, state):
        setup, turn = self.setup, state.turn + 1
        places = {"held": plus(state.hand, state.in_play), "play": state.in_play, "mana": state}
        verdicts = tuple(
            term.holds(places[term.place]) if term.turn == state.turn and term.place != "prizes" else verdict
            for term, verdict in zip(setup.terms, state.verdicts, strict=True)
        )
        if state.turn == self.last_turn:
            worlds = state.worlds if setup.prizes else [None]
            wins = sum(
                setup.formula(
                    [
                        term.holds(world.prizes) if term.place == "prizes" else verdict
                        for term, verdict in zip(setup.terms, verdicts, strict=True)
                    ]
                )
                for world in worlds
            )
            return Fraction(wins, len(worlds))
        mana = [unit for name in state.in_play for unit in self.card[name].makes]
        mana += ["WUBRG"] * (ALLOWANCE[setup.game](turn, setup.is_second) if setup.game in ALLOWANCE else 0)
        state = state._replace(
            turn=turn, mana=plus(mana, ()), land_drops=int(setup.game in MAGIC), used=frozenset(), verdicts=verdicts
        )
        return self.run(state, (("draw", turn_draw(setup.game, turn, setup.is_second)),))

    def plays(self, state):
        for name in set(state.hand):
            yield from self.play(state._replace(hand=minus(state.hand, [name])), self.card[name])
        for name in state.aside:
            yield from self.play(state._replace(aside=minus(state.aside, [name])), self.card[name])
        for name in set(state.waiting):
            spent = state._replace(waiting=minus(state.waiting, [name]), in_play=minus(state.in_play, [name]))
            card = self.card[name]
            yield from ((paid, card.later) for paid in self.paying(spent, card.later_cost, card.later))

    def play(self, state, card):
        setup, is_land = self.setup, "land" in card.tags
        is_permanent = card is setup.commander or not PERMANENTS.isdisjoint(card.tags)
        has_price = card.cost is not None or not self.has_costs
        if not (is_land or card.has_effect or (is_permanent and has_price) or card.name in setup.cast):
            return
        if "trap" in card.tags or (is_land and not state.land_drops) or (card.first and "play" in state.used):
            return
        if card.needs and not self.holds(state, *card.needs):
            return
        if "supporter" in card.tags and state.turn == 1 and not setup.is_second:
            return
        limits = {("once", word) for word in (card.once, *{"supporter", "energy"}.intersection(card.tags)) if word}
        if limits & state.used or (card.no_draws and "draw" in state.used):
            return
        for paid in self.paying(state, card.cost or "", card.steps):
            after = paid._replace(
                used=paid.used | limits | ({"no draws"} if card.no_draws else set()),
                land_drops=paid.land_drops - is_land,
                played=paid.played | ({card.name} & setup.cast),
                waiting=plus(paid.waiting, [card.name] if card.later else []),
            )
            stays = is_land or is_permanent or card.stay or card.makes or card.later
            yield self.moved(after, [card.name], "play" if stays else "discard"), card.steps

    def paying(self, state, cost, steps):
        draws = any(step[0] in ("draw", "draw to") for step in steps)
        if draws and "no draws" in state.used:
            return []
        if steps and steps[0][0] == "discard" and sum(name in steps[0][2] for name in state.hand) < steps[0][1]:
            return []
        used = state.used | ({"play", "draw"} if draws else {"play"})
        return [state._replace(mana=left, used=used) for left in after_paying(state.mana, cost * self.has_costs)]

    def moved(self, state, names, to):
        """To the top, in this order."""
        if to == "hand":
            return state._replace(hand=plus(state.hand, names))
        if to == "bottom":
            return state._replace(bottom=plus(state.bottom, names))
        if to == "top":
            return state._replace(worlds=frozenset(w._replace(deck=(*names, *w.deck)) for w in state.worlds))
        if to == "discard":
            return state
        ready = [self.card[name] for name in names if to == "play" and self.is_untapped(state, self.card[name])]
        mana = [unit for card in ready for unit in card.makes]
        return state._replace(in_play=plus(state.in_play, names), mana=plus(state.mana, mana))

    def is_untapped(self, state, card):
        return self.holds(state, *card.unless) if card.unless else not card.tapped

    def holds(self, state, names, fewest, most, in_hand=False):
        return fewest <= sum(name in names for name in (state.hand if in_hand else state.in_play)) <= most

    def seeing(self, state, number, then):
        """The mean of `then`, which takes the state without the top cards, and those cards."""
        return self.split(state, lambda w: (plus(w.deck[:number], ()), w._replace(deck=w.deck[number:])), then)

    def shuffling(self, state, then):
        """`then` takes the state, and the cards of the deck."""

        def shuffled(known, seen):
            prizes, cards = seen[0], plus(seen[1], state.bottom)
            return then(known._replace(worlds=frozenset(World(o, prizes) for o in orders(cards)), bottom=()), cards)

        return self.split(state, lambda w: ((plus(w.prizes, ()), plus(w.deck, ())), w), shuffled)

    def split(self, state, observe, then):
        groups = defaultdict(list)
        for world in state.worlds:
            seen, rest = observe(world)
            groups[seen].append(rest)
        total = sum(len(rest) * then(state._replace(worlds=frozenset(rest)), seen) for seen, rest in groups.items())
        return total / Fraction(len(state.worlds))

    def run(self, state, steps):
        self.states_left -= 1 + len(state.worlds) // 8
        if self.states_left < 0:
            raise TooSlowError
        if not steps:
            return self.turn_worth(state)

        def on(state):
            return self.run(state, steps[1:])

        def shuffle(state):
            return self.shuffling(state, lambda state, _: on(state))

        match steps[0]:
            case "draw", number:
                return self.seeing(state, number, lambda state, cards: on(self.moved(state, cards, "hand")))
            case "draw to", number:
                return self.run(state, (("draw", max(0, number - len(state.hand))), *steps[1:]))
            case "look", number, take, names, to, rest:

                def taking(state, cards):
                    then, away = (shuffle, "bottom") if rest == "shuffled" else (on, rest)
                    return max(
                        then(self.moved(self.moved(state, picked, to), minus(cards, picked), away))
                        for picked in subsets([name for name in cards if name in names], 0, take)
                    )

                return self.seeing(state, number, taking)
            case "arrange", number, away:

                def arranging(state, cards):
                    return max(
                        on(self.moved(self.moved(state, gone, away or "discard"), order, "top"))
                        for gone in subsets(cards, 0, number if away else 0)
                        for order in orders(minus(cards, gone))
                    )

                return self.seeing(state, number, arranging)
            case "search", number, names, to:

                def finding(state, cards):
                    prizes = next(iter(state.worlds)).prizes
                    return max(
                        on(self.moved(state._replace(worlds=worlds), order, to))
                        for found in subsets([name for name in cards if name in names], 0, number)
                        for worlds in [frozenset(World(order, prizes) for order in orders(minus(cards, found)))]
                        for order in orders(found)
                    )

                return self.shuffling(state, finding)
            case (("discard" | "bottom" | "top" as to), number, *names):
                held = [name for name in state.hand if not names or name in names[0]]
                return max(
                    on(self.moved(state._replace(hand=minus(state.hand, order)), order, to))
                    for order in set(permutations(held, min(number, len(held))))
                )
            case "empty", to:
                after = self.moved(state._replace(hand=()), state.hand, to.replace("shuffle", "bottom"))
                return shuffle(after) if to == "shuffle" else on(after)
            case "banish", number:
                worlds = (World(w.deck[number:], w.prizes, w.banished + w.deck[:number]) for w in state.worlds)
                return on(state._replace(worlds=frozenset(worlds)))
            case ("shuffle",):
                return shuffle(state)
            case ("may shuffle",):
                return max(on(state), shuffle(state))
            case "add", units:
                return on(state._replace(mana=plus(state.mana, units)))
            case ("extra land",):
                return on(state._replace(land_drops=state.land_drops + 1))
        raise AssertionError(steps[0])
