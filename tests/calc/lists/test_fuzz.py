"""Any input gives a sound deck or a DeckError."""

from hypothesis import given, settings
from hypothesis import strategies as st

from calc import limits
from calc.errors import DeckError
from calc.lists import read_deck, write_deck
from tests.calc.lists.samples import SAMPLES, deck_code

TEXTS = [sample.text for sample in SAMPLES.values()]
fragments = st.one_of(
    st.sampled_from(sorted({word for text in TEXTS for word in text.split()})),
    st.sampled_from([*' \n\t,;:|#"[](){}<>*^=-x0²٣İ\x00\ud800', "//", "9" * 5000, "1e999", "// game: ", "// aside: "]),
    st.text(max_size=3),
)
games = st.sampled_from([None, None, None, "magic", "pokemon", "onepiece", "swu", "yugioh", "scrabble"])
fuzz = settings(max_examples=250, derandomize=True, deadline=None)


@st.composite
def damaged_lists(draw):
    text = draw(st.sampled_from(TEXTS))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(fragments) + text[start + draw(st.integers(0, 12)) :]
    return text.replace("\n", draw(st.sampled_from(["\n", "\n", " ", ""])))


def check(source, game=None):
    try:
        deck = read_deck(source, game)
    except DeckError:
        return
    assert 0 < deck.size <= limits.DECK_SIZE
    assert read_deck(write_deck(deck).encode()) == deck


@fuzz
@given(damaged_lists(), games)
def test_damaged_lists(text, game):
    check(text, game)


@fuzz
@given(st.lists(fragments, max_size=20), st.sampled_from(["", " ", "\n"]), games)
def test_jumbled_fragments(parts, joint, game):
    check(joint.join(parts), game)


@fuzz
@given(st.binary(max_size=60) | st.lists(st.integers(0, 3) | st.integers(0, 2**40)).map(lambda n: deck_code(*n)))
def test_bytes_and_deck_codes(source):
    check(source)
