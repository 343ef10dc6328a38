import random
from fractions import Fraction
from string import ascii_lowercase

import calc
from calc import Situation
from calc.binding.bind import bind
from calc.budget import Budget
from calc.methods.engine.counter import possible_odds
from calc.model.zones import Point

NAMES = [f"x{first}{second}" for first in ascii_lowercase for second in ascii_lowercase]
TAGS = [f"t{name}" for name in NAMES[:40]]


def count(query, deck, seen, budget=None):
    problem = bind(Situation(query, deck), every_point=True).problem
    return [Fraction(*odds) for odds in possible_odds(problem, [Point(cards) for cards in seen], budget or Budget())]


def tagged_deck(cards, tags, share, seed=0):
    """Single cards, each of which has each tag with the chance `share`. The first has them all."""
    rng = random.Random(seed)
    owned = [TAGS[:tags], *([tag for tag in TAGS[:tags] if rng.random() < share] for _ in range(cards - 1))]
    return calc.Deck(
        tuple(
            calc.Card(name, 1, tuple(own), {"mv": rng.randrange(10**6)})
            for name, own in zip(NAMES, owned, strict=False)
        )
    )


def combo_list(combos, names, pieces, seed=0):
    """The combos, and the declarations to put after them."""
    rng = random.Random(seed)
    listed = " or ".join(f"({' and '.join(rng.sample(NAMES[:names], pieces))})" for _ in range(combos))
    return f"({listed})", f" with {' '.join(f'{name}=2' for name in NAMES[:names])}"
