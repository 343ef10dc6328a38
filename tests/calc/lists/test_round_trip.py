import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calc.errors import DeckError
from calc.lists import read_deck, read_set, write_deck
from calc.model.deck import Aside, Card, Deck, fold
from calc.model.games import game_ids

AWKWARD = [*'#"\\,;[]()*`|=-!:^ \n\xa0\u2028\ud800’x47', "//", " (ABC) 12", " x3", "```", "aka:", "Sideboard", "Island"]
texts = st.one_of(st.text(max_size=8), st.lists(st.sampled_from([*AWKWARD, "Opt", "red"]), max_size=5).map("".join))
tags = st.lists(texts, max_size=3, unique_by=fold).map(tuple)
cards = st.builds(
    Card,
    name=texts.filter(str.strip),
    count=st.integers(1, 60),
    tags=tags,
    attributes=st.dictionaries(texts, st.one_of(st.integers(-(10**9), 10**9), texts), max_size=2),
    code=texts,
    aliases=tags,
    refused_tags=tags,
)
plain_cards = st.builds(Card, name=texts.filter(str.strip), count=st.integers(1, 60))
zones = st.one_of(st.sampled_from(["sideboard", "commander", "extra deck", "hero"]), texts)


def identity(card):
    return fold(card.name), card.code


decks = st.builds(
    Deck,
    cards=st.lists(cards | plain_cards, min_size=1, max_size=4, unique_by=identity).map(tuple),
    aside=st.lists(st.builds(Aside, zones, plain_cards), max_size=3, unique_by=lambda a: identity(a.card)).map(tuple),
    game=st.none() | st.sampled_from(game_ids()),
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(decks)
def test_any_deck_reads_back_unchanged(deck):
    text = write_deck(deck)
    assert read_deck(text) == deck
    assert read_deck(text.replace("\n", "\r\n").encode("utf-8-sig")) == deck
    assert read_set(text, deck.game) == deck


@pytest.mark.parametrize(
    "text",
    [
        "4 Tomb #land #B #G\n2 Nibiru, the Primal Being #hand trap\n1 Fire // Ice #-land #mv=4\n",
        "// game: pokemon\n4 Iono #trainer #code:PAL 185\n",
        "// game: magic\n20 Island\n\nSideboard:\n2 Negate\n",
    ],
)
def test_an_ordinary_deck_exports_as_plain_lines(text):
    assert write_deck(read_deck(text)) == text


def test_an_export_can_be_edited_in_another_style():
    deck = read_deck('// game: magic\n1 "Odd (ABC) 12" #aka:odd\n\n4x Opt (ELD) 59\n\n// aside: hero\n1 Mage\n')
    assert deck == Deck(
        (Card("Odd (ABC) 12", aliases=("odd",)), Card("Opt", 4)), (Aside("hero", Card("Mage")),), "magic"
    )


def test_a_set_is_never_guessed_at():
    assert read_set("1 Opt (ELD) 59", "azul") == Deck((Card("Opt (ELD) 59"),), game="azul")
    with pytest.raises(DeckError, match="Line 2"):
        read_set("1 A\nB x2", "azul")
