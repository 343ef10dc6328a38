"""Good mulligan choices where the best are out of reach.

Practice games with random choices fit a logistic model of a kept hand's chance. Its inputs are how many cards of each
set the hand holds, and which parts of the question it meets already.
"""

import numpy as np
from numpy.typing import NDArray

from calc.budget import Budget
from calc.methods.dealer.mulligans import Mulligans
from calc.methods.dealer.shuffle import Cards, Verdicts, batch_size
from calc.model.card_sets import size_of, union
from calc.model.terms import Match, Node, Some, leaves, sets_of

_SEED = 1
_MOST_GAMES = 40_000
_MOST_INPUTS = 160
_MOST_PARTS = 12
_NEWTON_STEPS = 7
_Scores = NDArray[np.float32]


class LearnedChoices:
    def __init__(self, games: Mulligans, looks: list[int], work: int, budget: Budget) -> None:
        """It practises for about that much work."""
        self.looks = looks
        self._games = games
        problem, numbered = games.problem, games.numbered
        self._most_swapped = min(problem.game.mulligan.most or games.opener, problem.size - games.opener)
        asked = problem.asked
        self._parts: list[Node] = [asked, *(asked.parts[:_MOST_PARTS] if isinstance(asked, Some) else ())]
        matches = [union(slot.mask for slot in leaf.slots) for leaf in leaves(asked) if isinstance(leaf, Match)]
        sets = [*dict.fromkeys([(1 << len(problem.counts)) - 1, *matches, *sets_of(asked)])][:_MOST_INPUTS]
        self._members = np.zeros((numbered.size + 1, len(sets)), np.int8)
        for column, mask in enumerate(sets):
            self._members[numbered.numbers(mask), column] = 1
        # "At least n of this set", the likeliest first. The whole deck's set counts the cards kept.
        sizes = [size_of(mask, problem.counts) for mask in sets]
        steps = [(column, n) for column, size in enumerate(sizes) for n in range(1, min(size, games.opener) + 1)]
        steps.sort(key=lambda step: -((sizes[step[0]] / problem.size) ** (step[1] - 1)))
        self._columns, self._needs = np.array(steps[:_MOST_INPUTS], np.int16).T

        rng = np.random.default_rng(_SEED)
        self._weights = _fit(*self._practice(budget.spent + work // 2, rng, budget), budget)
        self._bars = [0.0] * len(looks)
        openers = games.shuffled(batch_size(numbered.size) // 4, rng, budget)[: games.opener]
        for look in range(len(looks) - 1, 0, -1):
            worth = _chances(self._best(look, openers, budget)[1])
            self._bars[look - 1] = float(np.maximum(worth, self._bars[look]).mean())

    def kept(self, look: int, openers: Cards, budget: Budget) -> Verdicts:
        return _chances(self._best(look, openers, budget)[1]) >= self._bars[look]

    def leaving(self, look: int, openers: Cards, budget: Budget) -> Verdicts:
        return self._best(look, openers, budget)[0]

    def _best(self, look: int, openers: Cards, budget: Budget) -> tuple[Verdicts, _Scores]:
        """Puts back one card at a time: the one that is missed least. A swap stops when that no longer helps."""
        hands, deals, no_card = openers.copy(), np.arange(openers.shape[1]), self._games.numbered.no_card
        scores = self._inputs(hands, budget) @ self._weights
        for _ in range(self._most_swapped if self._games.is_swap else self.looks[look]):
            without = np.full((len(hands), len(deals)), -np.inf, np.float32)
            for place, cards in enumerate(hands[:, deals]):
                fewer = hands[:, deals[cards != no_card]]
                fewer[place] = no_card
                without[place, cards != no_card] = self._inputs(fewer, budget) @ self._weights
            going = without.max(axis=0) > (scores[deals] if self._games.is_swap else -np.inf)
            deals, without = deals[going], without[:, going]
            hands[without.argmax(axis=0), deals], scores[deals] = no_card, without.max(axis=0)
        return hands == no_card, scores

    def _inputs(self, hands: Cards, budget: Budget) -> _Scores:
        budget.spend(1_000 + hands.shape[1] * (2 + len(self._needs) // 25))
        held, judge = self._members[hands].sum(axis=0, dtype=np.int8), self._games.judge(hands, budget)
        met = [judge.holds(part, self._games.point) for part in self._parts]
        inputs = np.column_stack([np.ones(len(held), np.bool_), held[:, self._columns] >= self._needs, *met])
        return inputs.astype(np.float32)

    def _practice(self, until: int, rng: np.random.Generator, budget: Budget) -> tuple[_Scores, Verdicts]:
        games, inputs, hits = self._games, [], list[Verdicts]()
        deals = batch_size(games.numbered.size) // 4
        numbers = range(self._most_swapped + 1) if games.is_swap else sorted(set(self.looks))
        while not hits or (budget.spent < until and len(hits) * deals < _MOST_GAMES):
            decks = games.shuffled(deals, rng, budget)
            leaving = rng.permuted(np.arange(games.opener)[:, None] < rng.choice(numbers, deals), axis=0)
            inputs.append(self._inputs(np.where(leaving, games.numbered.no_card, decks[: games.opener]), budget))
            hits.append(games.hits(games.going_on(decks, leaving, rng, budget), budget))
        return np.concatenate(inputs), np.concatenate(hits)


def _chances(scores: _Scores) -> _Scores:
    chances: _Scores = (1 + np.tanh(scores / 2)) / 2
    return chances


def _fit(inputs: _Scores, hits: Verdicts, budget: Budget) -> _Scores:
    """Newton's method. A pull towards 0 tames the inputs that few games show."""
    games, width = inputs.shape
    weights = np.zeros(width, np.float32)
    for _ in range(_NEWTON_STEPS):
        budget.spend(5_000 + games * width * (100 + width) // 4_000)
        chances = _chances(inputs @ weights)
        curvature = inputs.T @ (inputs * (chances * (1 - chances))[:, None]) + np.eye(width)
        weights += np.linalg.solve(curvature, inputs.T @ (hits - chances) - weights)
    return weights
