"""Questions that a model wrote without sight of the reader, with answers that were computed apart from it.

Each line of a batch is the answer, a tab and the question. A `?` before the answer marks one that is still refused.
A `deck:` names a list in batches/decks.
"""

from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

import calc
from calc.budget import Budget
from calc.queries.chance import exact_odds
from calc.queries.paraphrase import paraphrases, restated

BATCHES = sorted(Path(__file__).with_name("batches").glob("*.tsv"))


@cache
def saved_deck(name):
    return calc.read_deck((BATCHES[0].with_name("decks") / f"{name}.txt").read_text("utf-8"))


def questions_of(batch):
    for line in batch.read_text("utf-8").splitlines():
        answer, text = line.split("\t")
        text, _, deck = text.partition(" deck:")
        question, _, game = text.partition(" game:")
        yield answer, calc.Situation(question, saved_deck(deck) if deck else None, game or None)


def chance_of(situation):
    for attempt in (lambda: situation, lambda: restated(situation, paraphrases(situation, not situation.game)[0])):
        try:
            return Fraction(*exact_odds(attempt(), None, Budget())[0])
        except calc.QuestionError:
            continue
    return None


@pytest.mark.parametrize("batch", BATCHES, ids=lambda batch: batch.stem)
def test_a_batch_is_answered_rightly_or_refused(batch):
    cases = list(questions_of(batch))
    expected = [
        (one.question, None if answer.startswith(("?", "refused")) else Fraction(answer)) for answer, one in cases
    ]
    assert [(one.question, chance_of(one)) for _, one in cases] == expected
