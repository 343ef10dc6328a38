"""How long plain questions take to read: the test batches, and the longest texts that are not turned away."""

import resource
from collections.abc import Iterable
from contextlib import suppress
from statistics import median
from time import process_time

import calc
from calc.language.plain.reader import LONGEST, MOST_WORDS
from calc.queries.paraphrase import paraphrases
from tests.calc.language.test_plain_batches import BATCHES, questions_of

REPEATED = ("pay 1", "4 a ,", "1", "zorp blick", "Aaa", "and ( a or b )", "a land or", "total", "(", "1 or", "4 -of")


def milliseconds(situations: Iterable[calc.Situation]) -> list[float]:
    """The better of two runs, since the first may load a game's words."""
    return sorted(min(_read(one), _read(one)) for one in situations)


def _read(situation: calc.Situation) -> float:
    start = process_time()
    with suppress(calc.QuestionError):
        paraphrases(situation)
    return 1000 * (process_time() - start)


def main() -> None:
    usual = milliseconds(situation for batch in BATCHES for _, situation in questions_of(batch))
    longest = milliseconds(
        calc.Situation(f"24 lands, {' '.join((piece.split() * 80)[: MOST_WORDS - 3])}"[:LONGEST]) for piece in REPEATED
    )
    print(f"{len(usual)} questions: median {median(usual):.1f} ms, slowest {usual[-1]:.1f} ms")
    print(f"{len(longest)} texts of {MOST_WORDS} words: slowest {longest[-1]:.1f} ms")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
