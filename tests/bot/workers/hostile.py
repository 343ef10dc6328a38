"""Large and mangled input, and jobs that feed it to the readers inside a worker."""

import random
from contextlib import suppress

import calc
from calc import limits
from calc.errors import CalcError
from calc.queries.paraphrase import paraphrases
from tests.calc.language.asking import bound
from tests.calc.lists.samples import SAMPLES, deck_code, ydke

_ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
_RUNS = ("(", "[", '{"a":', "<a>", '"', "1 ", "1,", " ", "#a ", "4x", "\t", "`", "A", "\u0301", "AAEC", "1 a\n")
_QUESTIONS = (
    "separate(2 A=4, B=3 or C=2) by turn 3 given not (A in opener)",
    "any 2 of (A, 2-4 lands, pay 1WW) with A=4 lands=24 including Plains=9",
    'word BOOT and total points>=15 and 2+ different "E" or 3 same points',
)
_PLAIN = (
    "I run 24 lands and 4 Bolts, what's the chance of 3 lands or (a Bolt and 2 lands) by turn 3 on the draw?",
    "kept a 2 lander, 17/40 lands, can I pay 1WW in my next 2 draws",
    "bag of 5 red, 7 blue and 3 green balls, draw 3, one of each",
)


def lists(size):
    """The known ways to blow a reader up, each of at most `size` characters."""
    yield f'<?xml version="1.0"?><!DOCTYPE Deck [<!ENTITY e0 "x">{_ENTITIES}]><Deck>&e12;</Deck>'
    yield f'<?xml version="1.0"?><Deck>{"<a>" * (size // 8)}{"</a>" * (size // 8)}</Deck>'
    yield deck_code(1, 7, 2**60)
    yield deck_code(1, 7, 0, 0, 1, 5, 2**60)
    yield deck_code(1, 7, size // 8, *range(size // 8))
    yield ydke(range(size // 8), [], [])
    for run in _RUNS:
        yield run * (size // len(run))
        yield f"4 Opt\n1 {run * (size // len(run) - 10)}"


def mangled(texts, seed, rounds, size):
    """A stretch of each text gives way to a stretch of another, repeated up to `size`."""
    rng = random.Random(seed)
    for _ in range(rounds):
        text, donor = rng.choice(texts), rng.choice(texts)
        cut, start = rng.randrange(len(text)), rng.randrange(len(donor))
        piece = donor[start : start + rng.randint(1, 30)]
        times = rng.choice((1, 2, 60, size // len(piece)))
        yield (text[:cut] + piece * times)[: size - len(text)] + text[cut + rng.randint(0, 9) :]


def read_lists(seed, rounds, size):
    """How many were decks. Any failure but a `CalcError` escapes."""
    read = 0
    for text in (*lists(size), *mangled([sample.text for sample in SAMPLES.values()], seed, rounds, size)):
        with suppress(CalcError):
            read += 0 < calc.read_deck(text.encode()).size <= limits.DECK_SIZE
    return read


def read_questions(seed, rounds):
    read = 0
    for text in mangled(_QUESTIONS, seed, rounds, limits.QUESTION_LENGTH):
        with suppress(CalcError):
            bound(text, game="scrabble" if "word" in text else "magic")
            read += 1
    return read


def read_plain_questions(seed, rounds):
    read = 0
    for size in (300, limits.QUESTION_LENGTH):
        for text in mangled(_PLAIN, seed, rounds, size):
            with suppress(CalcError):
                read += bool(paraphrases(calc.Situation(text)))
    return read
