"""Times every poker hand and some questions of the table: `python -m benchmarks.table_games`.

Times are processor time for a whole answer, with the other hand and the tables beside it, as the median of a few runs.
"""

import statistics
import time

import calc
from calc import Situation
from calc.model.games import get_game

RUNS = 3
QUACKS = calc.read_deck(
    "4 white 1 #white=1 #steps=1, 2 white 2 #white=2 #steps=2, white 3 #white=3 #steps=3, 4 orange #steps=1, "
    "3 green 1 #steps=1, 3 blue 2 #steps=2, 2 red 4 #steps=4",
    "bag",
)
OTHERS = [
    Situation("opponent has two pair or better", game="holdem", hand="Ah Kd 7h 2h 9c"),
    Situation("balanced and 15-17 hcp", game="bridge"),
    Situation("partner has balanced and opponent has a void", game="bridge"),
    Situation("total steps>=20 before total white>7", QUACKS),
    Situation("A=4 before B=6 and 2+ lands=24"),
]


def timed(situation: Situation) -> str:
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        result = calc.ask(calc.Chance(situation))
        times.append(time.process_time() - start)
    return "estimated" if result.figure.estimate else f"{1000 * statistics.median(times):,.0f} ms"


def main() -> None:
    print("| Hand | Five cards | Seven cards |\n|---|--:|--:|")
    for name in (term.names[0] for term in get_game("poker").terms if term.level):
        print(f"| {name} | {' | '.join(timed(Situation(name, game=game)) for game in ('poker', 'holdem'))} |")
    print("\n| Question | Time |\n|---|--:|")
    for situation in OTHERS:
        print(f"| `{situation.text}`{f', holding {situation.hand}' if situation.hand else ''} | {timed(situation)} |")


if __name__ == "__main__":
    main()
