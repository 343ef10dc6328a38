"""Every command that takes a question, on decks large enough for the engine's other arithmetic."""

import random
from fractions import Fraction
from math import comb

import pytest

from calc import limits


def hypergeometric(hits, copies, size, drawn):
    return Fraction(comb(copies, hits) * comb(size - copies, drawn - hits), comb(size, drawn))


def both(size, a, b, early, late):
    """An A in the first `early` cards, and a B in the first `late`."""

    def no_b_after(a_drawn):
        return hypergeometric(0, b, size - a, early - a_drawn) * hypergeometric(0, b, size - early, late - early)

    return sum(hypergeometric(n, a, size, early) * (1 - no_b_after(n)) for n in range(1, min(a, early) + 1))


@pytest.mark.parametrize("seed", range(8))
def test_every_command_agrees_with_the_textbook(console, seed):
    rng = random.Random(seed)
    size, a, b, turn = rng.choice([129, 144, 500, 10_000]), rng.randint(1, 30), rng.randint(1, 60), rng.randint(1, 4)
    expected = both(size, a, b, 7, 6 + turn)
    dated, undated = f"A in opener and B by turn {turn}", f"A in opener and B turn:{turn}"
    console.answer(f"/deck save name:big game:magic list:{a} A, {b} B size:{size}")
    console.answer(f"/deck save name:twin game:magic list:{a} A, {b} B size:{size}")

    for question in (dated, undated):
        for command in ("combo", "working", "simulate"):
            assert Fraction(console.answer(f"/{command} {question} deck:big").data["probability"]) == expected
        assert Fraction(console.answer(f"/mulligan {question} deck:big").data["without"]) == expected
        assert (
            Fraction(console.answer(f"/deck compare name:big other:twin query:{question}").data["probability"])
            == expected
        )
        target = f"{100 * float(expected) - 1e-7:.10f}"
        assert console.answer(f"/solve {question.replace('A', 'A=?')} deck:big target:{target}").data["solution"] == {
            "A": a
        }
    rows = console.answer(f"/turns {dated} deck:big going:first to:2").data["rows"]
    assert {Fraction(row["probability"]) for row in rows} == {expected}
    odds = console.answer(f"/odds deck:{size} copies:{a} turn:{turn}").data
    assert Fraction(odds["probability"]) == 1 - hypergeometric(0, a, size, 6 + turn)


def test_effects_are_not_played_among_too_many_different_cards(console, monkeypatch):
    monkeypatch.setattr(limits, "PLAYED_ENTRIES", 2)
    console.answer("/deck save name:cube game:magic list:4 Bolt, 4 Opt, 24 Island")
    console.answer("/deck effect name:cube cards:Opt does:draw 1")
    for line in ("/combo Bolt turn:2", "/tune Bolt turn:2"):
        assert "up to 2 different cards" in console.answer(f"{line} deck:cube effects:on").data["error"]
        assert not console.answer(f"{line} deck:cube").failed
    assert not console.answer("/report deck:cube").failed
