"""Times questions with effects, from their text to their figure: `python -m benchmarks.effects`.

The baseline is a plain memoised search on the same rules, which merges nothing and tries every legal choice.
"""

import gc
import json
import resource
import statistics
import time
from fractions import Fraction
from math import comb
from pathlib import Path
from typing import Any, cast

import calc
from calc.budget import Budget
from calc.methods.play.gc_pause import collector_paused
from calc.methods.play.rules.kinds import Verb
from calc.methods.play.rules.openers import Openers
from calc.methods.play.rules.packed import SHUFFLED, Library, deals, size, with_bottom_shuffled_in
from calc.methods.play.rules.playfield import Playfield
from calc.methods.play.rules.position import Position
from calc.model.figures import Figure
from calc.model.played import PlayedProblem, as_played
from calc.queries.reading import read

HERE = Path(__file__).parent
BASELINE_SECONDS = 5


class PlainSearch:
    def __init__(self, field: Playfield) -> None:
        self.field, self.known, self.stop = field, dict[object, Fraction](), time.process_time() + BASELINE_SECONDS

    @collector_paused
    def chance(self) -> Fraction:
        field, openers = self.field, Openers(self.field, Budget())
        hands = openers.hands(lambda cards: cards).items()
        return sum(ways * self.worth(field.start(hand), field.library - hand) for hand, ways in hands) / Fraction(
            openers.ways
        )

    def worth(self, position: Position, library: Library) -> Fraction:
        if position.goal.outcome is not None:
            return Fraction(position.goal.outcome)
        if (key := (position.fields(), library)) not in self.known:
            if time.process_time() > self.stop:
                raise TimeoutError
            self.known[key] = self._step(position, library) if position.steps else self._play(position, library)
        return self.known[key]

    def _play(self, position: Position, library: Library) -> Fraction:
        turns = self.field.turns
        plays = [after for play in turns.legal(position) for after in turns.played(position, *play)]
        return max(self.worth(after, library) for after in (*plays, turns.ended(position)))

    def _step(self, position: Position, library: Library) -> Fraction:
        resolver, shuffled, verb = self.field.resolver, library & SHUFFLED, position.steps[0].verb
        if number := resolver.to_deal(position):
            number = max(0, min(number, size(shuffled) - (0 if verb is Verb.REVEAL else position.hidden)))
            worths = (n * self.worth(resolver.dealt(position, c), library - c) for c, n in deals(shuffled, number))
            return sum(worths) / Fraction(comb(size(shuffled), number))
        mixed = with_bottom_shuffled_in if verb is Verb.MIX else int
        return max(self.worth(after, mixed(library + change)) for after, change in resolver.options(position, shuffled))


def situation_of(fields: dict[str, Any]) -> calc.Situation:
    return calc.Situation(**fields | {"deck": calc.read_deck(fields["deck"]) if "deck" in fields else None})


def timed(fields: dict[str, Any]) -> tuple[Figure, float]:
    # The baseline's garbage is not this question's to clear.
    gc.collect()
    start, asked = time.process_time(), situation_of(fields)
    figure = calc.ask(calc.Mulligan(asked)).figure if asked.floor else calc.ask(calc.Chance(asked)).figure
    return figure, time.process_time() - start


def baseline(fields: dict[str, Any], chance: Fraction) -> float | None:
    """None if it was stopped."""
    start, reading = time.process_time(), read(situation_of(fields))
    played = as_played(reading.problem, reading.point)
    try:
        check(fields, PlainSearch(Playfield(cast(PlayedProblem, played), reading.point)).chance(), chance, 1e-6)
    except TimeoutError:
        return None
    return time.process_time() - start


def check(fields: dict[str, Any], found: Fraction, chance: Fraction, within: float) -> None:
    if abs(found - chance) > within:
        raise SystemExit(f"{fields} gave {float(found)}, not {float(chance)}.")


def shown(figure: Figure) -> str:
    if not figure.estimate:
        return f"{float(figure.value):.2%}"
    low, high = figure.estimate.interval
    return f"~{float(figure.value):.1%} ± {float(50 * (high - low)):.1f}"


def main() -> None:
    calc.chance("A=1")
    deck = (HERE / "commander-99.txt").read_text("utf-8")
    figure, seconds = timed({"question": "pay 5 by turn 4", "deck": deck, "floor": 5, "effects": "on"})
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"Commander, `pay 5 by turn 4` with mulligans: {shown(figure)} in {seconds:.1f} s and {peak} MB\n")
    print("| Question | Cards played | Answer | Time (s) | Plain search (s) |\n|---|---|--:|--:|--:|")
    small: list[tuple[float, float | None]] = []
    for case in json.loads((HERE / "effects.json").read_text("utf-8")):
        fields, chance = case["situation"], Fraction(case["chance"])
        figure, seconds = timed(fields)
        check(fields, figure.value, chance, 0.025 if figure.estimate else 1e-6 if case["is_wide"] else 0)
        plain = None if "floor" in fields else baseline(fields, chance)
        if case["is_wide"]:
            cards = ", ".join(read(situation_of(fields)).cards_played)
            versus = f"{plain:.2f}" if plain else f"over {BASELINE_SECONDS}"
            print(f"| `{fields['question']}` | {cards} | {shown(figure)} | {seconds:.2f} | {versus} |", flush=True)
        else:
            small.append((seconds, plain))
    times, plain_times = [seconds for seconds, _ in small], [plain for _, plain in small if plain]
    print(f"\n| {len(small)} smaller questions | Median (s) | Slowest (s) |\n|---|--:|--:|")
    for name, each in (("Solver", times), (f"Plain search, on {len(plain_times)}", plain_times)):
        print(f"| {name} | {statistics.median(each):.3f} | {max(each):.2f} |")


if __name__ == "__main__":
    main()
