"""One game under way, with every legal move spelt out. Sample games and dealt hands are both played on it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Literal, NamedTuple

from calc.methods.play.rules.kinds import Kind, Play, Verb
from calc.methods.play.rules.packed import BOTTOM, SHUFFLED, Cards, choices, size, unpack
from calc.methods.play.rules.playfield import Playfield
from calc.methods.play.rules.position import Position
from calc.methods.play.rules.shuffles import Shoe
from calc.methods.play.rules.steps import PICKS, Option
from calc.model.effects import Place
from calc.model.played import PlayedProblem

_MOST_MOVES = 500


class Event(NamedTuple):
    """`see` is a look at the top cards, `miss` shows the prized or banished ones, and `find` ends a search.

    `use` spends a card that waited in play. `banish` and `add` have only a number.
    """

    verb: Literal["play", "use", "draw", "see", "miss", "find", "put", "banish", "shuffle", "add", "end"]
    cards: tuple[str, ...] = ()
    to: Place | None = None
    number: int = 0


class Move(NamedTuple):
    events: tuple[Event, ...]
    option: Option
    play: Play | None = None


class Tabletop:
    def __init__(self, field: Playfield, position: Position, shoe: Shoe) -> None:
        self.field, self.position, self.shoe = field, position, shoe
        # What has happened in each turn, from before the first.
        self.log: list[list[Event]] = [[]]
        self._deal()

    @classmethod
    def dealt(
        cls,
        played: PlayedProblem,
        hand: Sequence[int],
        library: Sequence[int],
        prizes: Sequence[int],
        bottom: Sequence[int],
        seed: int,
    ) -> "Tabletop":
        """Turn 1 of a hand that has been kept. A card is its entry, and the top of `library` is its start."""
        field = Playfield(played, played.point, named=True)
        held, cards, below = (
            [field.entries[entry].one for entry in pile] for pile in (hand, [*prizes, *library[::-1]], bottom)
        )
        start = field.start(sum(held))
        start.hidden = len(prizes)
        # A search takes a card by its place, which must say nothing of where it lies.
        order = Random(f"places {seed}").sample(range(len(cards)), len(cards))
        cards = [card for _, card in sorted(zip(order, cards, strict=True))]
        shoe = Shoe(field, cards, order, sum(cards) + (sum(below) << BOTTOM), seed)
        return cls(field, field.turns.ended(start), shoe)

    @property
    def hand(self) -> tuple[str, ...]:
        return self.names(self.position.hand)

    @property
    def in_play(self) -> tuple[str, ...]:
        return self.names(self.position.all_in_play())

    def mana_left(self, move: Move | None = None) -> tuple[str, ...]:
        """Now, or after a move. Each unit is the colours that it may be, of those that some cost asks for."""
        mana, colours = (move.option.position if move else self.position).mana, self.field.bank.colours
        return tuple("".join(sorted(colours[index])) for index, count in unpack(mana) for _ in range(count))

    def names(self, cards: Cards) -> tuple[str, ...]:
        return tuple(sorted(kind.name for kind, count in self.field.kinds.listed(cards) for _ in range(count)))

    def moves(self) -> list[Move]:
        """None once the question is decided. Ending the turn comes last."""
        position = self.position
        if position.goal.outcome is not None:
            return []
        return list(islice(self._steps() if position.steps else self._plays(), _MOST_MOVES))

    def make(self, move: Move) -> None:
        """Goes on to the next choice."""
        self._apply(move)
        self._deal()

    def _apply(self, move: Move) -> None:
        mixes = self.position.steps and self.position.steps[0].verb is Verb.MIX
        self.log[-1] += [event for event in move.events if event.verb != "end"]
        self.position = move.option.position
        self.shoe.change(move.option.change)
        if mixes:
            self.shoe.shuffle()

    def _deal(self) -> None:
        resolver = self.field.resolver
        while (position := self.position).goal.outcome is None:
            if position.turn == len(self.log):
                self.log.append([])
            if not position.steps:
                return
            verb = position.steps[0].verb
            if number := resolver.to_deal(position):
                cards = self.shoe.reveal(number) if verb is Verb.REVEAL else self.shoe.deal(number, position.hidden)
                self.log[-1].append(Event(_DEALT[verb], self.names(cards)))
                self.position = resolver.dealt(position, cards)
            elif len(moves := list(islice(self._steps(), 2))) == 1:
                self._apply(moves[0])
            else:
                return

    def _plays(self) -> Iterator[Move]:
        turns = self.field.turns
        for kind, play, ready in turns.legal(self.position):
            event = Event("use" if ready and ready.is_in_play else "play", (kind.name,))
            yield from (Move((event,), Option(after), play) for after in turns.played(self.position, kind, play, ready))
        yield Move((Event("end"),), Option(turns.ended(self.position)))

    def _steps(self) -> Iterator[Move]:
        position, resolver, shuffled = self.position, self.field.resolver, self.shoe.library & SHUFFLED
        step = position.steps[0]
        if step.verb in PICKS:
            for picked in choices(*resolver.offered(position, shuffled)):
                for option in resolver.picking(position, picked):
                    yield Move(tuple(self._picked(picked, option.position.top)), option)
            return
        for option in resolver.options(position, shuffled):
            events = []
            if step.verb in (Verb.DRAW, Verb.LIFT):
                events.append(Event(_DEALT[step.verb], _in_order(position.top[: step.number])))
            elif step.verb is Verb.EMPTY_HAND:
                events.append(Event("put", self.hand, step.to))
            elif step.verb is Verb.BANISH:
                events.append(Event("banish", number=step.number))
            elif step.verb is Verb.ADD:
                events.append(Event("add", number=size(step.number)))
            elif (step.verb is Verb.MAY_SHUFFLE and len(option.position.steps) > len(position.steps)) or (
                step.verb is Verb.MIX and not self._is_told_of_shuffle()
            ):
                events.append(Event("shuffle"))
            yield Move(tuple(events), option)

    def _is_told_of_shuffle(self) -> bool:
        """A search implies one, and choosing to shuffle has said so already."""
        is_search = any(step.verb is Verb.FIND for step in self.position.steps[1:2])
        told = [event.verb for event in self.log[-1] if event.verb != "miss"]
        return is_search or told[-1:] == ["shuffle"]

    def _picked(self, picked: Cards, top: tuple[Kind, ...]) -> Iterator[Event]:
        step = self.position.steps[0]
        stacked = _in_order(top[: len(top) - len(self.position.top)])
        if step.verb is Verb.FIND:
            yield Event("find", stacked or self.names(picked), step.to)
            return
        if picked and step.to != "top":
            yield Event("put", self.names(picked), step.to)
        if step.verb is Verb.TAKE and (rest := self.position.lifted - picked):
            yield Event("put", self.names(rest), step.rest)
        if stacked:
            yield Event("put", stacked, "top")


_DEALT: dict[Verb, Literal["draw", "see", "miss"]] = {Verb.DRAW: "draw", Verb.LIFT: "see", Verb.REVEAL: "miss"}


def _in_order(cards: Sequence[Kind]) -> tuple[str, ...]:
    return tuple(kind.name for kind in cards)
