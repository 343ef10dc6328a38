"""How long plain questions take to read: the test batches, and the longest texts that are not turned away."""

import resource
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from statistics import median
from time import process_time

import calc
from calc.language.plain.reader import LONGEST, MOST_WORDS
from calc.queries.paraphrase import paraphrases

BATCHES = Path(__file__).parents[1] / "tests/calc/language/batches"
REPEATED = ("pay 1", "4 a ,", "1", "zorp blick", "Aaa", "and ( a or b )", "a land or", "total", "(", "1 or", "4 -of")


def milliseconds(texts: Iterable[str]) -> list[float]:
    """The better of two runs, since the first may load a game's words."""
    return sorted(min(_read(text), _read(text)) for text in texts)


def _read(text: str) -> float:
    start = process_time()
    with suppress(calc.QuestionError):
        paraphrases(calc.Situation(text))
    return 1000 * (process_time() - start)


def main() -> None:
    lines = [line for batch in BATCHES.glob("*.tsv") for line in batch.read_text("utf-8").splitlines()]
    usual = milliseconds(line.split("\t")[1].partition(" game:")[0] for line in lines)
    longest = milliseconds(
        f"24 lands, {' '.join((piece.split() * 80)[: MOST_WORDS - 3])}"[:LONGEST] for piece in REPEATED
    )
    print(f"{len(usual)} questions: median {median(usual):.1f} ms, slowest {usual[-1]:.1f} ms")
    print(f"{len(longest)} texts of {MOST_WORDS} words: slowest {longest[-1]:.1f} ms")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
