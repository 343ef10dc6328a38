"""How names are found, in questions and in lists of cards."""

import pytest

import calc
from calc.wording.reading import cards_words
from tests.calc.language.asking import ROLES, bound, deck_of, drawing, reading, refusal

AWKWARD = (
    *("Fire and Ice", "Nibiru, the Primal Being", "Ash Blossom & Joyous Spring", "Fact or Fiction", "No Mercy"),
    *("Not of This World", "Cast Down", "Pay No Heed", "Word of Command", "Total War", "All Is Dust", "Turn Aside"),
    *("One with Nothing", "One for One", "Three Visits", "The One Ring", "7 Colored Fish", "+2 Mace", "89631139"),
    *("Borrowing 100,000 Arrows", "Number 39: Utopia", 'Maxx "C"', "Ach! Hans, Run!", "Question Elemental?"),
    *("Lim-Dûl's Vault", "Nidoran ♀", "Nidoran ♂", "Pokégear 3.0", "Another Round", "Chance for Glory", "T2 Tank"),
    *("Prized Amalgam", "Other World", "Wear // Tear", "Elsa - Snow Queen", "Erase (Not the Urza's Legacy One)"),
)
DECK = deck_of("Fire", "Ice", "Lightning Bolt", "Lightning Helix", "Elf", "Land Tax", "The Rack", *AWKWARD)


@pytest.mark.parametrize("name", AWKWARD)
def test_the_longest_known_name_wins(name):
    for typed in (name, name.lower(), name.upper(), name.replace("'", "’"), f"[[{name}]]"):
        assert list(bound(f"2 {typed}, Elf or no {typed} by t2?", DECK).named) == [name, "Elf"]
        shown = f"× {name}" if name[0].isdigit() else name
        assert cards_words(bound("Elf", DECK, hand=f"Elf and {typed}, 2 other").hand) == f"1 Elf, 1 {shown}, 2 other"
        assert cards_words(bound("Elf", DECK, gone=f"2 {typed}, Elf").gone) == f"2 {shown}, 1 Elf"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("lim duls vault", "Lim-Dûl's Vault"),
        ("Lightning Bolts", "Lightning Bolt"),
        ("elves", "Elf"),
        ("an Elf", "Elf"),
        ("rack", "The Rack"),
        ("a Rack", "The Rack"),
        ("7 coloured fish", "“7 Colored Fish”"),
        ("ash blossom and joyous spring", "Ash Blossom & Joyous Spring"),
        ("Elsa—Snow Queen", "Elsa - Snow Queen"),
        ("tear", "Wear // Tear"),
        ("bolt", "Lightning Bolt"),
        ("ash", "Ash Blossom & Joyous Spring"),
        ("nib", "Nibiru, the Primal Being"),
        ("lightning h", "Lightning Helix"),
        ("“bolt”", "Lightning Bolt"),
        ("‘bolt’", "Lightning Bolt"),
        ('"Fire" and [[Ice]]', "Fire and Ice"),
    ],
)
def test_other_spellings_and_shorthands(typed, name):
    assert reading(typed, DECK) == name


def test_quotes_split_a_longer_name():
    assert list(bound('"Fire" and [[Ice]]', DECK).named) == ["Fire", "Ice"]


def test_a_known_name_beats_an_article_a_plural_and_a_shorthand():
    deck = deck_of("A", "Elf", "Elves", "Bolt", "Lightning Bolt")
    assert reading("a elves or bolt", deck) == "(A and Elves) or Bolt"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("lightning", "fits several cards: Lightning Bolt; Lightning Helix."),
        ("Lightnig Bolt", "Did you mean Lightning Bolt"),
        ("lands", "tagged land"),
        ("xyzzy", "I do not know “xyzzy”."),
    ],
)
def test_any_other_name_is_an_error(typed, said):
    message, place = refusal(f"Elf and 2 {typed}", DECK)
    assert said in message
    assert place == typed


def test_basics_is_no_shorthand_for_a_basic_energy():
    assert "tagged basics" in refusal("no basics", deck_of("Basic Fire Energy"), "pokemon")[0]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("A B=3 with A=4", ["B", "A"]),
        ("piece A=1 piece B=1", ["piece A", "piece B"]),
        ("piece 1=4 and piece two=4", ["piece 1", "piece two"]),
        ("2 lands=24 and land=24", ["lands"]),
        ("a Bolt=4", ["Bolt"]),
        ("a 2 drop=8, 2+ 3 drops=6, 1-drop=4", ["2 drop", "3 drops", "1-drop"]),
        ('Fire and Ice with "Fire and Ice"=4', ["Fire and Ice"]),
        ("total=4 T1=4 Cast Down=4", ["total", "T1", "Cast Down"]),
        ("What are the odds of drawing Opt=4?", ["Opt"]),
        ("A=4+B=4", ["A", "B"]),
        ("土地=24 🔥=4", ["土地", "🔥"]),
    ],
)
def test_the_remaining_words_before_a_size_form_one_name(text, names):
    assert [name.text for name in bound(text).index.names.values()] == names


def test_a_size_on_a_known_deck_must_be_true():
    assert calc.chance("handtrap=9", ROLES) == calc.chance("handtrap", ROLES)
    assert "2+ handtrap or exactly 2 handtrap" in refusal("handtrap=2", ROLES)[0]


@pytest.mark.parametrize(
    ("game", "text", "words"),
    [
        ("scrabble", "a Q", "Q"),
        ("scrabble", "A Q", "A and Q"),
        ("scrabble", "a and e", "A and E"),
        ("scrabble", "E, e and 2 E's", "at least 4 E"),
        ("scrabble", "EE E by turn 2", "at least 3 E by turn 2 (9 cards)"),
        ("scrabble", "not QU", "not (Q and U)"),
        ("scrabble", "S T 2 E", "S and T and at least 2 E"),
        ("scrabble", "Q and ?", "Q and blank"),
        ("scrabble", "QU?", "Q and U and blank"),
        ("scrabble", "??", "at least 2 blank"),
        ("scrabble", "No vowels?", "no vowel"),
        ("scrabble", "2 BLANKS?", "at least 2 blank"),
        ("scrabble", "Q without U?", "Q and no U"),
        ("scrabble", "Word “Quiz”?", "the word QUIZ (blanks are wild)"),
        ("scrabble", "word BINGO?", "the word BINGO (blanks are wild)"),
        ("scrabble", "7 different letters", "at least 7 different names"),
        ("mahjong", "3 dots", "at least 3 dots"),
        ("mahjong", "2 3 of dots", "at least 2 “3 of dots”"),
        ("dominoes6", "6-5 or double six", "“5|6” or “6|6”"),
        ("dominoes6", "1-2 3-4", "“1|2” and “3|4”"),
        ("dominoes6", "2-4 doubles", "2 to 4 double"),
        ("poker", "a two", "two"),
        ("poker", "two or three", "two or three"),
        ("poker", "two twos", "at least 2 two"),
        ("poker", "A♠️ K♠", "Ace of Spades and King of Spades"),
        ("poker", "all four aces", "at least 4 ace"),
        ("poker", "5 cards of the same suit", "at least 5 of the same suit"),
        ("poker", "2 rank>=jack", "at least 2 cards with rank ≥ jack"),
        ("bridge", "total HCP 15-17", "total hcp of 15 to 17"),
        ("rummikub", "both jokers", "at least 2 joker"),
        ("azul", "4 same color", "at least 4 of the same colour"),
    ],
)
def test_tiles_and_playing_cards(game, text, words):
    assert reading(text, game=game) == words


def test_repeats_add_up_only_in_letter_games():
    assert calc.chance("Scout Scout", ROLES) == calc.chance("Scout", ROLES)


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        ("AEE?", "1 A, 2 E, 1 blank"),
        ("a e i", "1 A, 1 E, 1 I"),
        ("a blank, 2 E", "1 blank, 2 E"),
        ("OTHER", "1 O, 1 T, 1 H, 1 E, 1 R"),
        ("Q x1, six others.", "1 Q, 6 other"),
    ],
)
def test_racks(hand, words):
    assert cards_words(bound("S", game="scrabble", hand=hand).hand) == words


@pytest.mark.parametrize("name", ["before", "then", "more", "More Treasure", "Back in Play", "On the Field", "pair"])
def test_the_newer_words_of_the_language_give_way_to_a_name(name):
    deck = deck_of(name, "Elf")
    for question in ("{}", "2 {}", "no {}", "Elf and {}", "Elf, {} by turn 2"):
        quoted = question.format(f'"{name}"')
        assert calc.chance(question.format(name), deck, game="poker") == calc.chance(quoted, deck, game="poker")


@pytest.mark.parametrize("name", ["before", "then", "more", "Back in Play", "on the field"])
def test_and_to_a_group_that_is_declared(name):
    assert calc.chance(f"2+ {name}=4") == drawing(range(2, 5), 4)
    assert calc.chance(f"A=3 and {name}=4 and 2 {name} by turn 3") == calc.chance("A=3 and B=4 and 2 B by turn 3")


def test_an_effect_that_is_a_players_label_can_be_asked_about():
    deck = calc.read_deck("4 Bolt #effect=burn\n3 Salve #effect=gain life\n53 Filler")
    assert calc.chance("effect==burn by turn 2", deck) == drawing(range(1, 5), 4, seen=8)
    assert calc.chance("2 same effect", deck) == calc.chance("2 Bolt or 2 Salve", deck)
