import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import calc
from calc.errors import QuestionError
from calc.language.lexicon import Lexicon
from calc.language.steps import read_effect, read_statements
from calc.lists.deckodds_format import write_list
from calc.model import effects as model
from calc.model.costs import read_cost
from calc.model.effects import Effect, Phrase
from calc.wording.effects import describe_effect


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("draw 2", [model.Draw(2)]),
        ("Draw a card, then draw to six.", [model.Draw(1), model.Draw(6, fills_hand=True)]),
        ("scry 1 draw 1", [model.Arrange(1, "bottom"), model.Draw(1)]),
        ("reorder 3, may shuffle", [model.Arrange(3), model.Shuffle(is_optional=True)]),
        ("look 6 take 1 draw 1", [model.Look(6, 1), model.Draw(1)]),
        ("look 5 take 1 crew and not Nami", [model.Look(5, 1, Phrase("crew and not Nami"))]),
        ("look 4 take all land to play tapped, rest shuffled", [model.Look(4, 4, Phrase("land"), "tapped", "deck")]),
        ("search any to top", [model.Search(1, None, "top")]),
        ("search 2 basic to play", [model.Search(2, Phrase("basic"), "play")]),
        ("search 2-drop and draw 1", [model.Search(1, Phrase("2-drop")), model.Draw(1)]),
        ("search draw or tapped", [model.Search(1, Phrase("draw or tapped"))]),
        ('search "Ranger, First Scout" shuffle', [model.Search(1, Phrase('"Ranger, First Scout"')), model.Shuffle()]),
        ("discard 1 level==8, put back 2", [model.Discard(1, Phrase("level==8")), model.Discard(2, to="top")]),
        ("bottom hand then banish 10", [model.EmptyHand("bottom"), model.Banish(10)]),
        ("add BW/U, add 2 any", [model.AddMana(("B", "WU")), model.AddMana(("WUBRG", "WUBRG"))]),
        ("none", []),
    ],
)
def test_steps_are_read_in_order(text, steps):
    assert read_effect(text) == Effect(tuple(steps))


def test_properties_hold_wherever_they_are_written():
    effect = read_effect("draw 1, later cost 2, search land, cost 1G, once summon, tap for CC, first, no draws")
    later = model.Later((model.Search(1, Phrase("land")),), read_cost("2"))
    assert effect == Effect((model.Draw(1),), later, read_cost("1G"), "summon", True, True, tap_for=("C", "C"))
    assert read_effect("once draw 1") == Effect((model.Draw(1),), once="")
    assert read_effect("tapped unless Island in hand").tapped == model.Tapped(Phrase("Island"), in_hand=True)


def test_a_known_name_needs_no_quotes():
    names = Lexicon.of_deck(calc.read_deck("4 Ranger, First Scout\n4 Number 9: Owl"))
    first, second = read_statements("Number 9: Owl: search Ranger, First Scout, draw 1; Ranger: none", names)
    assert first.cards.text == "Number 9: Owl"
    assert first.effect.steps == (model.Search(1, Phrase("Ranger, First Scout")), model.Draw(1))
    assert second.effect == Effect()


@pytest.mark.parametrize(
    ("text", "place", "example"),
    [
        ("scry 1, drw 1", "drw 1", "draw 2"),
        ("look 5, draw 1", "look 5", "look 5 take 1 creature"),
        ("draw 0", "0", "cost U, scry 1, draw 1"),
        ("cost 1, tap for purple", "tap for purple", "tap for W/U"),
        ("cost 1 cost 2", "cost 2", "cost 1G"),
        ("search, draw 1", ",", "search basic to play tapped"),
    ],
)
def test_an_unreadable_step_is_marked_and_gets_an_example(text, place, example):
    with pytest.raises(QuestionError) as caught:
        read_effect(text)
    assert (text[slice(*caught.value.span)], caught.value.example) == (place, example)


WORDS = 'draw look take search to play tapped unless later cost once 1 99 G/U ( ) , ; : " any rest and . hand add'


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=8).map(" ".join))
def test_any_text_gives_an_effect_or_an_error(text):
    try:
        assert describe_effect(read_effect(text)).endswith(".")
    except QuestionError as error:
        assert error.span  # noqa: PT017


def test_an_effect_is_put_in_words():
    words = describe_effect(read_effect("cost 2G, search basic to play tapped, tap for G/U"))
    assert words == (
        "Costs 2G. Search the deck and put 1 card (basic) into play tapped. Makes 1 mana of G or U each turn."
    )


@pytest.mark.parametrize("heading", ["", "// game: magic\n"])
@pytest.mark.parametrize("steps", ["scry 1, draw 1", "discard 1 level==8, draw 2", "cost 2, tap for G/U"])
def test_a_list_keeps_an_effect_whole(heading, steps):
    deck = calc.read_deck(f"{heading}4 Opt #effect={steps} #cantrip\n4 Peek #effect={steps}\n20 Island")
    assert [card.attributes.get("effect") for card in deck.cards] == [steps, steps, None]
    assert deck.cards[0].tags == ("cantrip",)
    assert calc.read_deck(write_list(deck)).cards == deck.cards
