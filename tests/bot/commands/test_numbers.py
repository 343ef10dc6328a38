from fractions import Fraction

import pytest

from bot.commands.options import read_target
from bot.errors import UserError
from calc.wording.numbers import exact, one_in, percent, short_fraction


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (1, "100%"),
        ("0.694", "69.40%"),
        ("0.12345", "12.35%"),
        ("0.123449", "12.34%"),
        ("0.00004", "0.0040%"),
        ("0.99996", "99.9960%"),
        ("1e-30", "1.0e-28%"),
        (1 - Fraction("1e-30"), ">99.99999999%"),
    ],
)
def test_only_the_impossible_and_the_certain_round_to_the_ends(chance, shown):
    assert percent(Fraction(chance)) == shown


def test_one_in():
    assert one_in(Fraction(3, 118)) == "about 1 in 39"
    assert one_in(Fraction(99, 100)).endswith("misses about 1 in 100")


def test_numbers_too_long_for_str():
    huge = Fraction(1, 10**5000 + 1)
    assert len(exact(huge)) == 5003
    assert short_fraction(huge) == "1/100000…000001 (5,001 digits)"


def test_targets():
    assert {read_target(text) for text in ("92.5", "92,5", " 92.5 %")} == {Fraction(37, 40)}
    for text in ("0", "100.1", "-5", "most"):
        with pytest.raises(UserError):
            read_target(text)
