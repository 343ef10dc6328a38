"""Short ways to bind a question and deal it."""

from math import sqrt

from calc.binding.bind import bind
from calc.budget import Budget
from calc.lists import fixed_set
from calc.methods.dealer.dealer import Dealer
from calc.methods.dealer.run import MOST_WORK, Run
from calc.model.games import get_game
from calc.model.problem import Setup

# A sound dealer strays this many standard errors once in 150,000 runs.
TOLERANCE = 4.5


def problem_of(text, deck=None, game="magic", *, keep="", floating=True, **situation):
    rules = get_game(game)
    return bind(text, Setup(rules, deck or fixed_set(rules) or rules.size, **situation), floating=floating, keep=keep)


def dealt(problem, now, deals, strategy=None, seed=1, work=MOST_WORK):
    run = Run(seed, deals)
    while not run.is_done:
        run = run.carry_on(Dealer(problem, [now], strategy), work, Budget(2 * MOST_WORK))
    return run


def agrees(tally, chance):
    """What is impossible must never be dealt, and what is certain always."""
    spread = sqrt(tally.deals * chance * (1 - chance))
    return abs(tally.hits - tally.deals * chance) <= TOLERANCE * spread + (0 < chance < 1)
