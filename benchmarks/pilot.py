"""How far the pilot falls below best play, on random decks: `python -m benchmarks.pilot [DECKS]`, of each family."""

import statistics
import sys
from collections.abc import Callable, Iterator
from itertools import count, islice
from random import Random

import calc
from calc.binding.effects import bind_effects
from calc.budget import Budget
from calc.errors import TooWideError
from calc.methods.play.estimates import pilot_outcomes
from calc.methods.play.exact import exact_chance, exact_mulligans
from calc.model.games import get_game
from calc.model.played import PlayedProblem
from calc.queries.reading import read

# Enough for a standard error of a quarter of a point.
GAMES = 40_000
SOLVING_WORK = 15_000_000

YUGIOH = [
    "Upstart #effect=draw 1",
    "Prosperity #effect=once, look 6 take 1, no draws",
    "Desires #effect=once, banish 10, draw 2",
    "Extravagance #effect=first, draw 2, no draws",
    "Duality #effect=once, look 3 take 1, rest shuffled",
    "Call #effect=search Alder",
    "Scout #effect=once summon, stay, search Alder or Birch",
    "Trade #effect=discard 1 Birch, draw 2",
    "Melody #effect=discard 1, search 2 Birch",
    "Charity #effect=once, draw 3, discard 2",
]
POKEMON = [
    "Nest #effect=search basics to play",
    "Ultra #effect=discard 2, search basics or Birch",
    "Great #effect=look 7 take 1 basics or Birch, rest shuffled",
    "Gear #effect=look 7 take 1 supporter, rest shuffled",
    "Research #supporter #effect=discard hand, draw 7",
    "Iono #supporter #effect=bottom hand, draw 6",
    "Judge #supporter #effect=shuffle hand, draw 4",
    "Arven #supporter #effect=search Cedar",
    "Crobat #basics #effect=once, draw to 6",
]
CANTRIPS = [
    "Opt #effect=cost U, scry 1, draw 1",
    "Preordain #effect=cost U, scry 2, draw 1",
    "Ponder #effect=cost U, reorder 3, may shuffle, draw 1",
    "Brainstorm #effect=cost U, draw 3, put back 2",
    "Impulse #effect=cost 1U, look 4 take 1",
    "Study #effect=cost U, draw 2, discard 2",
    "Tutor #effect=cost 1U, search any",
    "Mystical #effect=cost U, search Alder to top",
    "Map #effect=cost 1, later cost 2, search land",
    "Temple #land #U #effect=tapped, scry 1",
]
RAMP = [
    "Elf #effect=cost G, tap for G, tapped",
    "Bird #effect=cost G, tap for any, tapped",
    "Ring #effect=cost 1, tap for CC",
    "Talisman #effect=cost 2, tap for G/U",
    "Diamond #effect=cost 2, tap for U, tapped",
    "Growth #effect=cost 1G, search basic to play tapped",
    "Lore #effect=cost 1G, search Forest to play",
    "Cultivate #effect=cost 2G, search basic to play tapped, search basic",
    "Explore #effect=cost 1G, extra land, draw 1",
    "Ritual #effect=cost G, add GGG",
]
LANDS = [
    "Gate #land #G #U #tapped",
    "Pool #land #G #U",
    "Fast #land #G #U #effect=tapped unless at most 2 land",
    "Slow #land #G #U #effect=tapped unless 2+ land",
    "Check #land #G #U #effect=tapped unless 1+ (Forest or Island)",
    "Snarl #land #G #U #effect=tapped unless 1+ (Forest or Island) in hand",
]
SEARCHERS = [
    "Nami #character #effect=cost 1, look 5 take 1 Alder or Birch",
    "Bonney #character #effect=cost 1, later cost 1, look 5 take 1 Alder",
    "Intellect #effect=cost 3, draw 2",
    "Engineer #character #effect=cost 2, draw 1",
    "Tracking #effect=cost 1, look 3 take 1, rest discarded",
    "Curator #effect=cost 3, search Birch",
]
PAIRS = ["Alder", "Alder and Birch", "Alder and Birch", "Alder and 2+ Birch", "Alder and Birch and no Cedar"]


def situation(
    game: str, lines: list[str], question: str, rng: Random, turn: int, mulligans: bool = False
) -> calc.Situation:
    filler = get_game(game).size - sum(int(line.split()[0]) for line in lines)
    deck = calc.read_deck("\n".join([f"// game: {game}", *lines, f"{filler} Filler"]))
    floor = 5 if mulligans and rng.random() < 0.3 else None
    return calc.Situation(question, deck, going=rng.choice(["first", "second"]), turn=turn, floor=floor)


def some(rng: Random, cards: list[str], kinds: int) -> list[str]:
    return [f"{rng.randint(2, 4)} {card}" for card in rng.sample(cards, kinds)]


def targets(rng: Random, tag: str = "") -> list[str]:
    return [f"{rng.randint(2, 6)} Alder {tag}", f"{rng.randint(3, 7)} Birch", f"{rng.randint(1, 3)} Cedar"]


def yugioh(rng: Random) -> calc.Situation:
    return situation("yugioh", targets(rng) + some(rng, YUGIOH, rng.randint(2, 4)), rng.choice(PAIRS), rng, 1)


def pokemon(rng: Random) -> calc.Situation:
    lines = [*targets(rng, "#basics"), "6 Owl #basics", *some(rng, POKEMON, rng.randint(1, 3))]
    question = rng.choice(["2+ Alder in play", "Alder in play and Birch", "Birch and Cedar", "Alder Birch Cedar"])
    return situation("pokemon", lines, question, rng, rng.choice([1, 1, 2]))


def cantrips(rng: Random) -> calc.Situation:
    lines = [*targets(rng, "#mana_cost=1U"), f"{rng.randint(16, 22)} Island", *some(rng, CANTRIPS, rng.randint(1, 2))]
    question = rng.choice([*PAIRS[:4], "cast Alder", "Birch and 3+ land in play"])
    return situation("magic", lines, question, rng, 3 if "3+" in question else rng.choice([2, 3]), mulligans=True)


def ramp(rng: Random) -> calc.Situation:
    lines = [f"{rng.randint(8, 12)} Forest", f"{rng.randint(6, 10)} Island", *some(rng, LANDS, rng.randint(0, 2))]
    turn = rng.choice([3, 3, 4])
    colours, mana = rng.choice(["", "G", "GU", "UU"]), turn + rng.choice([0, 1, 1])
    lines += some(rng, RAMP, rng.randint(1, 3))
    return situation("magic", lines, f"pay {mana - len(colours)}{colours}", rng, turn, mulligans=True)


def searchers(rng: Random) -> calc.Situation:
    lines = targets(rng) + some(rng, SEARCHERS, rng.randint(1, 3))
    return situation(rng.choice(["onepiece", "hearthstone"]), lines, rng.choice(PAIRS), rng, rng.choice([2, 3]), True)


FAMILIES = {
    "Yu-Gi-Oh: Pots and searchers": yugioh,
    "Pokémon: Balls and Supporters": pokemon,
    "Magic: cantrips and tutors": cantrips,
    "Magic: ramp and tapped lands": ramp,
    "One Piece, Hearthstone: searchers with a cost": searchers,
}


def solved(family: Callable[[Random], calc.Situation]) -> Iterator[tuple[PlayedProblem, int | None, float]]:
    """The family's decks that the solver can manage, each with its floor and best play's chance."""
    for seed in count():
        asked, budget = family(Random(seed)), Budget(SOLVING_WORK)
        played = bind_effects(read(asked)).played
        try:
            if asked.floor:
                yield (
                    played,
                    asked.floor,
                    float(exact_mulligans(played, played.point, asked.floor, budget).figure.value),
                )
            else:
                yield played, None, float(exact_chance(played, played.point, budget))
        except TooWideError:
            continue


def main(decks: int = 20) -> None:
    print("| Decks | Mean loss | Worst | Within 1.5 points |\n|---|---:|---:|---:|")
    for name, family in FAMILIES.items():
        losses = [
            100 * (best - statistics.mean(pilot_outcomes(played, played.point, floor, GAMES, work=10**10)))
            for played, floor, best in islice(solved(family), decks)
        ]
        near = sum(loss <= 1.5 for loss in losses)
        print(f"| {name} | {statistics.mean(losses):.1f} | {max(losses):.1f} | {near} of {decks} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
