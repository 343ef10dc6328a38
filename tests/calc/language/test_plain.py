"""Plain questions: the short form that each becomes, its other readings, and what is refused."""

import os
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import calc
from calc.language.plain.vocabulary import vocabulary_of
from calc.model.games import get_game
from calc.queries.paraphrase import UnreadError, paraphrases, restated
from calc.queries.reading import read
from tests.calc.language.asking import ROLES, SPELLS
from tests.calc.language.test_plain_batches import BATCHES, questions_of

GREEN = calc.read_deck("""// game: magic
4 Llanowar Elves #creature #mv=1
4 Tarmogoyf #creature #mv=2
3 Bloodbraid Elf #creature #mv=4
2 Chandra, Torch of Defiance #planeswalker #mv=4
4 Lightning Bolt #removal #mv=1
3 Force of Vigor #removal #mv=4
4 Harmonize #draw #mv=4
12 Bear #creature #mv=3
12 Forest #land #mv=0
12 Mountain #land #mv=0
""")


def readings(text, deck=None):
    """Each as it would be typed."""
    found = paraphrases(calc.Situation(text, deck))
    return [" ".join([one.question, *(f"{name}:{value}" for name, value in one.options.items())]) for one in found]


@pytest.mark.parametrize(
    ("text", "short_form"),
    [
        ("I run 24 lands, what's the chance of at least 3 in my opener?", "3+ lands in opener with lands=24"),
        ("17/40 lands, at most 1 in 7 cards", "at most 1 lands in 7 cards with lands=17 deck:40"),
        ("N=30 K=10 n=5", "A in 5 cards with A=10 deck:30"),
        ("singleton by trun 4 otd", "A by turn 4 with A=1 going:second"),
        ("either of two 4 ofs", "1+ (A or B) with A=4 B=4"),
        ("3 each of ash and imperm, at least one", "1+ (ash or imperm) with ash=3 imperm=3 game:yugioh"),
        ("24 lands, odds of 0, 6 or 7 lands", "no lands or 6-7 lands with lands=24"),
        ("24 lands, 3 lands in a row", "3 lands in 3 cards with lands=24"),
        ("4 bolts, chance I miss all of them in 10 cards", "no bolts in 10 cards with bolts=4"),
        ("3 boss, chance one isn't prized", "at most 2 boss prized with boss=3 game:pokemon"),
        ("4 bolts, one in the graveyard, 40 cards left, next 3", "bolts in 3 cards with bolts=3 deck:40"),
        ("a heart from a standard deck", "hearts in 1 card game:poker"),
        ("I run 4 A and 4 B, odds of not (A and B)", "not (A and B) with A=4 B=4"),
        ("I run 14 Plains, can I pay WW by turn 3?", "pay WW by turn 3 with Plains=14"),
        ("in bridge how often do I get total hcp 15-17", "total hcp 15-17 game:bridge"),
    ],
)
def test_stated_sizes(text, short_form):
    assert readings(text)[0] == short_form


@pytest.mark.parametrize(
    ("text", "short_form"),
    [
        ("What percent of my hands have a goyf in them?", "Tarmogoyf"),
        ("lightening bolt by turn 3", "Lightning Bolt by turn 3"),
        ("FoV otd", "Force of Vigor going:second"),
        ("t1 elves into t2 goyf", "Llanowar Elves by turn 1 and Tarmogoyf by turn 2"),
        ("a draw spell, please", "draw"),
        ("two red sources by turn 2", "2 R by turn 2"),
        ("a card that costs 1 or less", "1+ (mv<=1 and not land)"),
        ("a noncreature spell", "1+ (not creature and not land)"),
        ("a creature other than Bear", "1+ (creature and not Bear)"),
        ("miss my third land drop", "at most 2 land by turn 3"),
        ("one each of bolt, goyf and bear", "Lightning Bolt and Tarmogoyf and Bear"),
        ("kept 2 lands, third land by turn 3?", "3+ land by turn 3 hand:2 land, 5 other"),
        ("never miss a land drop through turn 4", "4+ land by turn 4"),
        ("odds I don't whiff on lands", "land"),
        ("don't have 3 lands by turn 3", "at most 2 land by turn 3"),
        ("3 lands by turn 3 when I'm not on the play", "3 land by turn 3 going:second"),
        ("bolt and goyf together", "Lightning Bolt and Tarmogoyf"),
        ("only lands and creatures", "7+ (land or creature)"),
        ("3 or more cards among bolt, goyf and bear", "3+ (Lightning Bolt or Tarmogoyf or Bear)"),
        ("2 cards that are either bolt or goyf", "2 (Lightning Bolt or Tarmogoyf)"),
        ("how often do I have a forest when I have llanowar", "Forest given Llanowar Elves"),
        ("no removal in my opener, chance to find some in the next 3 draws", "removal in next 3 hand:7 other"),
        ("I didn't open a bolt, odds of one by turn 3", "Lightning Bolt by turn 3 hand:7 other"),
        ("kept 2 lands without a bolt, bolt by turn 3", "Lightning Bolt by turn 3 hand:2 land, 5 other"),
        ("if my opener has 2 lands, odds of a third by turn 3", "3+ land by turn 3 hand:2 land, 5 other"),
        ("kept some lands, odds of 3 lands by turn 3", "3 land by turn 3 given land in opener"),
        ("both chandras are exiled, odds of a bear", 'Bear gone:2 "Chandra, Torch of Defiance"'),
        ("turn 1 llanowar or turn 2 goyf", "Llanowar Elves by turn 1 or Tarmogoyf by turn 2"),
        ("open a bear and draw a goyf by turn 4", "Bear in opener and Tarmogoyf by turn 4"),
        ("I have a bear in hand, odds of 3 lands by turn 4", "3 land by turn 4 given Bear in opener"),
        ("any creature but goyf", "1+ (creature and not Tarmogoyf)"),
        ("a creature under 3 mana", "1+ (creature and mv<=2)"),
        ("1 drop into 2 drop", "mv==1 by turn 1 and mv==2 by turn 2"),
        ("llanowar on 1 and goyf on 2", "Llanowar Elves by turn 1 and Tarmogoyf by turn 2"),
        ("a walker by turn 3 with 1 extra card", "planeswalker in 10 cards"),
        ("will I have a smooth start and a bolt", "smooth start and Lightning Bolt"),
        ("will I have elves in play by turn 2", "Llanowar Elves in play by turn 2"),
    ],
)
def test_a_saved_deck(text, short_form):
    assert readings(text, GREEN)[0] == short_form


@pytest.mark.parametrize(
    ("text", "deck", "both"),
    [
        (
            "at least 2 of Scout, Ranger, Squire",
            ROLES,
            ["2+ of (Scout, Ranger, Squire)", "2+ (Scout or Ranger or Squire)"],
        ),
        ("Scout and another starter", ROLES, ["Scout and 1+ (starter and not Scout)", "Scout and 2+ starter"]),
        (
            "24 lands, stuck on 2 on turn 4",
            None,
            ["at most 2 lands by turn 4 with lands=24", "exactly 2 lands by turn 4 with lands=24"],
        ),
    ],
)
def test_two_fair_readings(text, deck, both):
    assert readings(text, deck) == both


@pytest.mark.parametrize(
    ("text", "deck", "said"),
    [
        ("3 lands by turn 3", None, "how many of “lands”"),
        ("I run 24 lands, chance of 3 lands with 2 bolts", None, "how many of “bolts”"),
        ("8 tapped lands, odds of 3 lands by turn 3", None, "how many of “lands”"),
        ("collected company with 28 creatures, odds of getting 2", None, "do not know “collected company”"),
        ("a 1 of, chance it flumps by turn 7", None, "which cards this number"),
        ("without 4 bolts, at least 1", None, "whether this number"),
        ("4 bolts, odds of another by turn 3", None, "More than which"),
        ("odds of a bolt left in the deck", GREEN, "the whole deck"),
        ("25 lands brawl, 3 in my opener", None, "do not know “brawl”"),
        ("3 copies, going second, with prosperity", None, "two amounts"),
        ("24 lands, mull to 6, at least 2", None, "mulligan"),
        ("4 bolts on the play vs on the draw", None, "“vs”"),
        ("3 garnets, how often do I brick", None, "to draw or to miss"),
        ("commander, 37 lands", None, "what you want to draw"),
        ("2d6 at least 8", None, "not dice"),
        ("4 bolts, " * 50, None, "at most 80 words"),
        ("I run 20 lands, chance of 3", GREEN, "holds 24 land, not 20"),
        ("I want no lands and a Forest", GREEN, "never happens"),
        ("odds of opening a floodgate", GREEN, "do not know “floodgate”"),
        ("a bolt by turn 3, sorry, a goyf", GREEN, "takes back"),
        ("odds of a bolt in opener and odds of a goyf by turn 4", GREEN, "two questions"),
        ("topdeck a bolt on turn 4", GREEN, "as card"),
        ("odds of enough lands for chandra", GREEN, "not opinions"),
        ("odds of removal for a creature", GREEN, "between the things"),
        ("odds of a land, ideally a forest", GREEN, "between the things"),
        ("odds of a creature (goyf or bear)", GREEN, "between the things"),
        ("all my bolts are gone, odds of removal", GREEN, "how many are gone"),
        ("4 bolts, I didn't open one, odds by turn 3", None, "what you hold"),
        ("chance of 3 mana by turn 3", GREEN, "“mana”"),
        ("missing forest and mountain", GREEN, "how far"),
        ("not having 2 lands or a goyf", GREEN, "how far"),
        ("3 lands by turn 3 or not?", GREEN, "or not"),
        ("a land on each of my first 3 turns", GREEN, "“each”"),
        ("24 lands, kept 6 cards with 2 lands, third by turn 3", None, "After a mulligan"),
        ("17 lands 40 cards, seen 12 cards with 4 lands, next card a land", None, "what is left"),
        ("my commander by turn 4", GREEN, "no commanders"),
    ],
)
def test_refusals(text, deck, said):
    with pytest.raises(UnreadError, match=said):
        readings(text, deck)


def test_a_remark_can_be_left_out_by_a_button():
    with pytest.raises(UnreadError, match="clunky") as refusal:
        readings("So clunky. Odds of 3 lands by turn 3?", GREEN)
    assert refusal.value.offers[-1].paraphrase.question == "3 land by turn 3"


def test_a_count_of_basics_has_the_figure_for_kept_hands_beside_it():
    deck = calc.read_deck("// game: pokemon\n10 Pidgey #basics\n50 Potion")
    result = calc.ask(calc.Chance(calc.Situation("2+ basics", deck)))
    kept = result.figure.value / calc.chance("basics", deck=deck)
    assert [one.chance for one in result.beside.alternatives] == [kept]


SENTENCES = [situation.question.split() for batch in BATCHES for _, situation in questions_of(batch)]
STRANGE = '0 1 7 60 999999999 0th " [[ ]] ² ٣ İ ♠ \0 pay 1WW Opt'
WORDS = sorted({*vocabulary_of(get_game("magic")).words, *STRANGE.split()})
ODD_WORDS = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=3)
SETTINGS = [(None, None)] * 4 + [(40, None), (GREEN, None), (SPELLS, None), (None, "scrabble"), (None, "poker")]


@st.composite
def spliced(draw):
    head, tail = draw(st.sampled_from(SENTENCES)), draw(st.sampled_from(SENTENCES))
    cut = draw(st.integers(0, len(head)))
    return " ".join([*head[:cut], *draw(ODD_WORDS), *draw(st.sampled_from([head, tail]))[cut:]])


@settings(max_examples=int(os.environ.get("PLAIN_CASES", "150")), deadline=None, derandomize=True, database=None)
@given(spliced() | st.text(), st.sampled_from(SETTINGS), st.sampled_from(["", "solve", "turns", "mulligan"]))
def test_any_text_is_read_or_refused(text, setting, query):
    situation = calc.Situation(text, *setting)
    try:
        found = paraphrases(situation, True, query)
    except UnreadError as error:
        start, end = error.span or (0, 0)
        assert 0 <= start <= end <= len(text)
        return
    assert found == paraphrases(situation, True, query)
    with suppress(calc.CalcError):
        read(restated(situation, found[0]), solving=True)


@pytest.mark.parametrize(
    ("text", "short_form"),
    [
        ("odds of a full house", "full house game:poker"),
        ("flush by the river", "flush by the river game:holdem"),
        ("I have As Kd on a board of Ad 7h 2h, chance of trips", "trips game:holdem hand:As Kd Ad 7h 2h"),
        ("odds of flopping a set with a pocket pair", "set in 5 cards given pocket pair in 5 cards game:holdem"),
        ("chance my opponent has a blank", "opponent has blank game:scrabble"),
        ("odds of a blank and an S on my opponent's rack", "opponent has (blank and S) game:scrabble"),
        ("in scrabble, odds my opponent holds the Q or I get the Z", "(opponent has Q) or Z game:scrabble"),
        ("in bridge, how often does partner have at least 3 spades", "partner has 3+ spades game:bridge"),
        ("chance that trumps break 3-2", "3-2 split game:bridge"),
        ("chance of a balanced hand with 15-17 hcp", "balanced hand and 15-17 hcp game:bridge"),
        ("odds of a singleton spade in bridge", "exactly 1 spades game:bridge"),
        ("I run 4 Finks and 6 Bolt, chance of Finks before Bolt", "Finks before Bolt with Finks=4 Bolt=6"),
        ("bag with 5 red and 3 blue, chance of red then blue", "first red then blue with red=5 blue=3 deck:8"),
        (
            "bag with 5 red and 3 blue, draw 3 with replacement, exactly 2 red",
            "exactly 2 red in 3 cards with red=5 blue=3 replace:true deck:8",
        ),
        ("2 copies of Boss, chance one is in my last 3 prizes", "Boss in my last 3 prizes with Boss=2 game:pokemon"),
    ],
)
def test_questions_of_the_table(text, short_form):
    assert readings(text)[0] == short_form


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("chance of a singleton king in bridge", "a whole hand"),
        ("odds of a jack or better in poker", "or better"),
        ("chance of an ace in holdem", "By when"),
        ("the flop is 7h 2h 9c, chance of a flush", "your own two cards"),
        ("does my pair beat a flush", "who wins"),
        ("I run 4 Elf and 4 Bolt, chance of Elf then Bolt", "cannot read “then”"),
        ("I run 4 Bolt, chance of a Bolt before", "cannot read “before”"),
    ],
)
def test_what_is_unclear_at_the_table_is_refused(text, cause):
    with pytest.raises(UnreadError, match=cause):
        readings(text)
