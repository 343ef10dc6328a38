"""One question, compiled for play."""

from itertools import pairwise

from calc.methods.play.rules.card_plays import PlayMaker
from calc.methods.play.rules.goal import Goal
from calc.methods.play.rules.kinds import Kind, Kinds
from calc.methods.play.rules.packed import Cards
from calc.methods.play.rules.position import Position, Ready
from calc.methods.play.rules.question import Question, SetBits
from calc.methods.play.rules.steps import Resolver
from calc.methods.play.rules.turns import Turn, Turns
from calc.model.effects import ANY_COLOUR
from calc.model.played import PlayedProblem
from calc.model.zones import Point

COIN = "The Coin"


class Playfield:
    def __init__(self, played: PlayedProblem, point: Point, named: bool = False) -> None:
        """With `named`, no two names are one kind, so that a game can be told."""
        self.problem = problem = played.problem
        self.kinds = kinds = Kinds()
        rules, is_second, bits = problem.game.play, problem.going == "second", SetBits()
        question = Question(problem, point, kinds, bits)
        self.goal, self.condition, self.keep = Goal(question.asked), Goal(question.condition), Goal(question.keep)
        self.opener = question.seen[0]
        maker = PlayMaker(played, question, bits, thrifty=not self.goal.shuns_mana)
        self.bank = maker.bank

        # Every set must have its bit before any kind is made.
        offers = [maker.of_entry(entry) for entry in range(len(played.cards))]
        aside = [(card.name, maker.of_commander(card, effect, even_idle=named)) for card, effect in played.commanders]
        aside += [(COIN, maker.coin())] if rules.coin and is_second else []
        self.entries = [
            kinds.kind(bits.of_entry(entry), *offer, card.name if named else "")
            for entry, (card, offer) in enumerate(zip(played.cards, offers, strict=True))
        ]
        self.aside = {name: kinds.kind(bits(name), (play,), name=name) for name, play in aside if play}
        self.library: Cards = sum(kind.one * count for kind, count in zip(self.entries, problem.counts, strict=True))
        self.stock: list[tuple[Kind, int]] = [*kinds.listed(self.library), *((kind, 1) for kind in self.aside.values())]

        banned = 0 if is_second else sum(map(maker.once_mark, rules.not_on_first_turn))
        turns = [Turn()]
        for number, (before, seen) in enumerate(pairwise(question.seen), 1):
            mana = self.bank.mana([ANY_COLOUR] * rules.mana_on(number, is_second))
            turns.append(Turn(seen - before, mana, rules.land_drops, banned if number == 1 else 0))
        self.turns = Turns(kinds, self.bank, turns)
        self.resolver = Resolver(self.turns, problem.game.prizes)

    def start(self, hand: Cards = 0) -> Position:
        ready = tuple(Ready(kind, kind.plays[0]) for kind in self.aside.values())
        return Position(self.goal, hand=hand, ready=ready, hidden=self.problem.game.prizes)
