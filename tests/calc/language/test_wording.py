"""What players type: each wording is understood, flagged, or refused at its place with a way out."""

import pytest

import calc
from calc.wording.notes import note_words
from tests.calc.language.asking import ROLES, SPELLS, bound, deck_of, drawing, reading, refusal

TAGGED = calc.read_deck("4 Pup #basics\n3 Hound #stage2\n3 Gust #board wipe\n50 Spark #energy")

CURVE = calc.read_deck(
    "24 Island #land\n4 Opt #draw #mv=1\n8 Sprite #creature #mv=2\n8 Sphinx #creature #mv=5\n"
    "4 Signet #ramp #mv=2\n1 Spellseeker #mv=3\n11 Filler"
)


@pytest.mark.parametrize(
    "text",
    [
        "A=4 and B=3 by t3 on the draw",
        "On the draw, both A=4 and B=3 by T3?",
        "By turn 3, A=4 and B=3, going second.",
        "What’s the chance of drawing A=4 & B=3 by my third turn with the coin",
        "A + B within 3 turns and on the draw, where A=4 and B=3",
        "How often do I draw A=4 and B=3 by turn 3 with coin?",
        "A=4, B=3, in the top 10 cards…",
    ],
)
def test_phrases(text):
    assert calc.chance(text) == calc.chance("A=4 B=3", seen=10)


@pytest.mark.parametrize("words", ["in opener", "in opening hand", "In My Starting Hand", "in the opening seven"])
def test_the_opener(words):
    assert calc.chance(f"A=4 {words}", seen=20) == calc.chance("A=4")


@pytest.mark.parametrize(
    ("text", "options", "advice"),
    [
        ("no A=4 or B=4", {}, "write no (A or B)"),
        ("draw 2 Opt", {"deck": CURVE}, "write #draw"),
        ("2+ (A=4, B=4)", {}, "write (A or B)"),
        ("2 drop=8", {}, "write 2-drop"),
        ("2lands=24", {}, "write 2 lands"),
        ("A=4 or a land=24", {}, "“a” is read as the name A"),
        ("A=4 in 3 draws", {}, "the opener included"),
        ("A with B=9 including A=3, C=2", {}, "covers only A"),
        ("3+ lands=24 in next 2", {"hand": "2 lands, 5 other"}, "count too"),
        ("3+ lands=24 by turn 3", {"hand": "2 lands"}, "add “5 other”"),
        ("2 lands", {"deck": deck_of("Island", "Tundra")}, "Only basic lands"),
        ("2 red aces", {"game": "poker"}, "1+ (red and ace)"),
        ("ten jack", {"game": "poker"}, "write ten and jack"),
        ("two 8s", {"game": "poker"}, "one spade"),
        ("2 basic energy", {"deck": TAGGED}, "a Basic Pokémon and an Energy"),
        ("suit==spdes", {"game": "poker"}, "spades"),
        ("hcp>=15", {"game": "bridge"}, "write total hcp>=15"),
        ("Q and U?", {"game": "scrabble"}, "write blank"),
    ],
)
def test_a_likely_slip_is_answered_with_a_caution(text, options, advice):
    read = bound(text, **options)
    (note,) = [note_words(note, read.problem.game) for note in read.notes]
    assert advice in note


@pytest.mark.parametrize(
    ("text", "deck"),
    [
        ("A=4 or B=4", 60),
        ("2 starters or a starter and an extender", ROLES),
        ("2 lands", SPELLS),
        ("Opt Tundra", SPELLS),
    ],
)
def test_a_plain_question_gets_no_caution(text, deck):
    assert bound(text, deck).notes == []


@pytest.mark.parametrize(
    ("text", "options", "place", "advice"),
    [
        ("A=4 and", {}, "", "stops after “and”"),
        ("A and B=4", {}, "A", "A=4"),
        ("Fire and Ice=4", {}, "Fire", '"Fire and Ice"'),
        ("A=4 or A=3", {}, "A", "two sizes"),
        ("A=40 B=30", {}, "B", "70 cards"),
        ("A=2 including B=3", {}, "A", "more cards than A"),
        ("A=4.5", {}, "=4", "whole number"),
        ("A=?", {}, "A", "solve"),
        ("4-2 A=4", {}, "4-2", "write 2-4"),
        ("(A=4", {}, "", "still open"),
        ("A=4)", {}, ")", "never opened"),
        ("[A=4]", {}, "[", "round brackets"),
        ("A=4 with 2+ B=4", {}, "2+", "write “and”"),
        ("any 2 of A=4, B=4, C=4", {}, "A=4, B=4, C=4", "any 2 of (A=4, B=4, C=4)"),
        ("one of A=4 or B=4", {}, "A=4 or B=4", "one of (A=4, B=4)"),
        ("T1 A=4 T2 B=4", {}, "T1", "A deadline follows"),
        ("A=4 before turn 3", {}, "before turn 3", "by turn 3"),
        ("A=4 after 3 draws", {}, "after 3 draws", "in 10 cards"),
        ("A=4 by turn 60", {}, "by turn 60", "only 60"),
        ("A=4 prized", {}, "prized", "no prize cards"),
        ("A=4 on the play on the draw", {}, "on the draw", "first or second"),
        ("2 lands=24 or more", {}, "or more", "2 or more lands"),
        ("all lands=24", {}, "all", "7 lands"),
        ("2 nonlands with lands=24", {}, "nonlands", "(not lands)"),
        ("A=4", {"hand": "2+ A"}, "2", "2 lands, 5 other"),
        ("A=4", {"hand": "5 A"}, "A", "only 4"),
        ("A=4", {"hand": "A, 6 spells"}, "spells", "“other”"),
        ("a starter and a separate extender", {"deck": ROLES}, "separate", "separate(starter, extender)"),
        ("separate(starter extender)", {"deck": ROLES}, "starter extender", "commas"),
        ("pay 1 W U", {"deck": SPELLS}, "pay 1 W U", "without spaces"),
        ("pay 1WW", {"deck": ROLES}, "pay 1WW", "no lands"),
        ("cast Filler", {"deck": SPELLS}, "cast Filler", "no mana cost"),
        ("2 mv", {"deck": SPELLS}, "mv", "total mv"),
        ("A=2 not prized", {"game": "pokemon"}, "not prized", "no A prized"),
        ("a bingo", {"game": "scrabble"}, "bingo", "dictionary"),
        ("BINGO", {"game": "scrabble"}, "BINGO", "dictionary"),
        ("no AEIOU", {"game": "scrabble"}, "AEIOU", "(A or E or I or O or U)"),
        ("word BO?T", {"game": "scrabble"}, "word BO?T", "every letter"),
        ("Quiz", {"game": "scrabble"}, "Quiz", "word QUIZ"),
        ("3 of circles", {"game": "mahjong"}, "3 of ", "leave out “of”"),
        ("three of a kind", {"game": "rummikub"}, "three of a kind", "3 same rank"),
        ("a flush draw", {"game": "poker"}, "flush draw", "game:holdem"),
        ("a flush in hearts", {"game": "poker"}, "flush in hearts", "5+ hearts"),
        ("K and Q", {"game": "poker"}, "K", "do not know"),
        ("5s 4h", {"game": "bridge"}, "5s 4h", "do not know"),
        ("void in spades", {"game": "bridge"}, "void in spades", "no spades"),
        ("12+ points", {"game": "bridge"}, "points", "12+ hcp"),
        ("pung of red dragons", {"game": "mahjong"}, "pung of red dragons", "3 red dragons"),
        ("flush", {"deck": ROLES}, "flush", "do not know"),
        ("4th land by turn 4", {"deck": SPELLS}, "4th land", "4+ land"),
        ("starter in 6", {"deck": ROLES}, "in 6", "in 6 cards"),
        ("begin with Scout", {"deck": ROLES}, "begin", "do not know"),
    ],
)
def test_refusals(text, options, place, advice):
    message, pointed_at = refusal(text, **options)
    assert advice in message
    assert pointed_at == place


@pytest.mark.parametrize(
    ("text", "low", "high", "draws"),
    [
        ("2 more lands=24 in my next 3 draws", 2, None, 3),
        ("another land=24 on the next draw", 1, None, 1),
        ("exactly 2 more lands=24 over the next 4 cards", 2, 2, 4),
    ],
)
def test_more_cards_in_the_next_draws(text, low, high, draws):
    asked = calc.parse(text).asked
    amount, deadline = asked.part.amount, asked.deadline
    assert (amount.low, amount.high, amount.more, deadline.kind, deadline.number) == (low, high, True, "next", draws)


def test_a_word_of_an_alias_is_no_shorthand():
    deck = calc.Deck((calc.Card("6|6", aliases=("double six",)), calc.Card("5|6", 9)))
    assert refusal("no sixes", deck)[1] == "sixes"


@pytest.mark.parametrize(
    ("text", "deck", "meaning"),
    [
        ("open a starter w/o brick", ROLES, "starter and no brick"),
        ("only 2 hand traps", ROLES, "exactly 2 handtrap"),
        ("stage 2 by turn 3", TAGGED, "stage2 by turn 3"),
        ("2 boardwipes", TAGGED, '2 "board wipe"'),
        ("fire ball", calc.read_deck("4 X #fire\n4 Y #ball\n52 Z #fireball"), "fire and ball"),
    ],
)
def test_looser_wordings_read_as_the_plain_ones(text, deck, meaning):
    assert reading(text, deck) == reading(meaning, deck)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("draw 2 lands", "2 lands"),
        ("Opt and draw a Sphinx", "Opt and Sphinx"),
        ("2 draw 2 lands", "2 #draw and 2 lands"),
        ("draw ramp", "#draw and ramp"),
        ("a ramp spell and 2 draw spells", "ramp and 2 #draw"),
        ("2+ creature mv<=3", "2+ Sprite"),
        ("mv>3 creatures or no creature mv<=3", "Sphinx or no Sprite"),
        ("2 lands mv>=5", "2 lands and Sphinx"),
        ("Opt, Signet or Sprite", "Opt or Signet or Sprite"),
        ("2 Opt, 2 Signet, or 3 Sprite", "2 Opt or 2 Signet or 3 Sprite"),
        ("Opt or Signet, and Sprite", "(Opt or Signet) and Sprite"),
        ("2 lands, Opt or Signet", "2 lands and (Opt or Signet)"),
        ("Sprite and either Opt or Signet", "Sprite and (Opt or Signet)"),
        ("Opt and Signet, or Sprite", "(Opt and Signet) or Sprite"),
        ("Opt or Signet by turn 1, and Sprite by turn 3", "(Opt or Signet) by turn 1 and Sprite by turn 3"),
        ("3 lands given exactly 2 lands in my hand", "3 lands given exactly 2 lands in opener"),
        ("3 lands in my hand", "3 lands"),
    ],
)
def test_wordings_that_a_word_by_word_reading_would_get_wrong(text, meaning):
    assert calc.chance(text, CURVE, turn=4) == calc.chance(meaning, CURVE, turn=4)


def test_prized_covers_a_whole_choice():
    assert calc.chance("A or B or C prized with A=1 B=1 C=1", game="pokemon") == drawing([1, 2, 3], 3, seen=6)


def test_a_domino_is_asked_for_by_either_end():
    assert calc.chance("a six", game="dominoes") == drawing(range(1, 8), 7, 28)
    assert calc.chance("3 nines", game="dominoes9") == drawing(range(3, 8), 10, 55)


def test_poker_cards_have_short_names():
    assert calc.chance("5 hearts in next 2", game="poker", hand="Ah Kh Th 2h 9s") == drawing((1, 2), 9, 47, 2)


def test_a_misspelt_game_gets_the_nearest():
    with pytest.raises(ValueError, match="Did you mean yugioh"):
        calc.chance("A=3", game="yugio")
