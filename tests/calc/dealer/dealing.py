"""Short ways to bind a question and deal it."""

from math import sqrt

from calc import Situation
from calc.binding.bind import bind
from calc.budget import Budget
from calc.methods.dealer.best_choices import BestChoices
from calc.methods.dealer.dealer import Dealer, MulliganDealer
from calc.methods.dealer.mulligans import Mulligans
from calc.methods.dealer.run import MOST_WORK, Run

# A sound dealer strays this many standard errors once in 150,000 runs.
TOLERANCE = 4.5


def problem_of(text, deck=None, game="magic", **options):
    return bind(Situation(text, deck, game, **options), every_point=True).problem


def dealt(problem, point, deals, strategy=None, seed=1, work=MOST_WORK):
    run = Run(seed, deals)
    while not run.is_done:
        games = strategy and Mulligans(problem, point)
        dealer = MulliganDealer(games, BestChoices(games, strategy)) if strategy else Dealer(problem, [point])
        run = run.carry_on(dealer, work, Budget(2 * MOST_WORK))
    return run


def agrees(tally, chance):
    """What is impossible must never be dealt, and what is certain always."""
    spread = sqrt(tally.deals * chance * (1 - chance))
    return abs(tally.hits - tally.deals * chance) <= TOLERANCE * spread + (0 < chance < 1)
