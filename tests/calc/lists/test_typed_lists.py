"""Lists as people type them."""

import pytest

from calc import limits
from calc.errors import DeckError
from calc.lists import needs_commander, read_deck, size_warning
from tests.calc.lists.samples import SHORT, counts, singles, unread, zones


@pytest.mark.parametrize(
    "text",
    [
        *("4x Opt\n20X Island", "4 x Opt\n20 x Island", "x4 Opt\nx20 Island", "4× Opt\n20×Island"),
        *("Opt x4\nIsland x20", "Opt (x4)\nIsland 20x", "Opt 4\nIsland 20", "Opt: 4\nIsland: 20", "4 Opt\nIsland x20"),
        *("4\tOpt\n20\tIsland", "4;Opt\n20;Island", "4 - Opt\n20 - Island", "４ Opt\n２０ Island"),
        *("- 4 Opt\n- 20 Island", "• 4x Opt\n•20x Island", "-4 Opt\n-20 Island", "1. 4 Opt\n2. 20 Island"),
        *("4 Opt,\n20 Island,", "4 Opt # my favourite\n20 Island\n0 Shock\n// 2 Negate", "2 Opt, 2 opt\n20 Island"),
        *("4 Opt, 20 Island", "4 Opt,20 Island", "4 Opt; 20 Island", "4 Opt 20 Island", "4 Opt and 20 Island"),
        *("4 Opt #draw 20 Island", "4x Opt 20x Island", "Opt x4 Island x20", "Opt x4, Island x20", "Opt 4, Island 20"),
        *("Opt=4, Island=20", "Opt 4 Island 20", "My deck: 4 Opt 20 Island", "`4 Opt, 20 Island`", "4 Opt20 Island"),
        *("4 Opt | 20 Island", "4 Opt\n20 Island\n24 cards total", "4 Opt\n20 Island\nTotal: 24"),
        *("2 Opt, 2 Opt and 20 Island", "4 Opt, 20 Island, Sideboard: 2 Negate, 1 Duress", "4 Opt + 20 Island"),
        *("4 **Opt**\n20 **Island**", "4 [[Opt]]\n20x [[Island]]"),
        *("**Spells**\n4 Opt\n**Lands (20)**\n20 Island", "Spells: 4 Opt\nLands: 20 Island", "4 Opt [ELD]\n20 Island"),
    ],
)
def test_ways_to_write_one_deck(text):
    deck = read_deck(text)
    assert counts(deck) == SHORT
    assert not unread(deck)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("24 lands, 4 combo", {"lands": 24, "combo": 4}),
        ("24 lands 4 combo 2 tokens 3 extra", {"lands": 24, "combo": 4, "tokens": 2, "extra": 3}),
        ("lands: 24\ncreatures: 20", {"lands": 24, "creatures": 20}),
        ("24 lands", {"lands": 24}),
        ("3 Nibiru, the Primal Being, 2 Ash Blossom", {"Nibiru, the Primal Being": 3, "Ash Blossom": 2}),
        ("1 Siege-Gang Commander 4 Water Energy 2 Opt", {"Siege-Gang Commander": 1, "Water Energy": 4, "Opt": 2}),
        ("4 3 of dots 2 4 of dots", {"3 of dots": 4, "4 of dots": 2}),
        ("3 7 Colored Fish, 4 Baby 5, 1 Opt", {"7 Colored Fish": 3, "Baby 5": 4, "Opt": 1}),
        ("7 Colored Fish x3", {"7 Colored Fish": 3}),
        ("1 Borrowing 100,000 Arrows\n1,000 Filler", {"Borrowing 100,000 Arrows": 1, "Filler": 1000}),
        ("1 Xander's Lounge\n1 X Marks the Spot\n1 X", {"Xander's Lounge": 1, "X Marks the Spot": 1, "X": 1}),
        ("9 A, 9 I, 4 U, 1 X, 2 ?", {"A": 9, "I": 9, "U": 4, "X": 1, "?": 2}),
        ("2 Dragon (red)\n3 Dragon (blue)", {"Dragon (red)": 2, "Dragon (blue)": 3}),
        ("1 Fire // Ice\n1 Fire / Ice\n1 Fire/Ice\n1 Fire", {"Fire // Ice": 4}),
        ("4 Be Prepared\n1 An Offer You Can’t Refuse", {"Be Prepared": 4, "An Offer You Can't Refuse": 1}),
        ("1 Big Apple, 3 a.m.\n20 Swamp", {"Big Apple, 3 a.m.": 1, "Swamp": 20}),
        (
            "4 Iono PAL 185; 4 Arven SVI 166;2 Switch SVI 194,1 Nemona SVI 180",
            {"Iono": 4, "Arven": 4, "Switch": 2, "Nemona": 1},
        ),
        ("4 be prepared\n20 filler", {"be prepared": 4, "filler": 20}),
    ],
)
def test_names(text, cards):
    assert counts(read_deck(text)) == cards


def test_attributes_and_refused_tags():
    (card,) = read_deck("2 Gem #Shiny #shiny #two words #points=10 #colour=red #-land").cards
    assert card.tags == ("Shiny", "two words")
    assert (card.attributes, card.refused_tags) == ({"points": 10, "colour": "red"}, ("land",))


@pytest.mark.parametrize("line", ["Shock", "four Shock", "2.5 Shock", "-4 Shock", "4", "2 of these are proxies"])
def test_an_unread_line_is_reported_with_its_number(line):
    deck = read_deck(f"```\n4 Opt\n{line}\n20 Island\n```")
    assert counts(deck) == SHORT
    assert unread(deck) == [f"Line 3 was not read: “{line}”"]


@pytest.mark.parametrize("text", ["4 Baby 5 4 Nami", "4 Opt 4 Shock, 20 Island", "1 Agent 2099 Returns 1 Opt"])
def test_a_doubtful_line_gets_a_warning(text):
    assert any("omma" in warning for warning in read_deck(text).warnings)


def test_counts_run_into_collector_numbers_are_refused():
    with pytest.raises(DeckError, match="collector numbers"):
        read_deck("4 Opt (ELD) 594 Shock (M21) 15920 Island (ELD) 254")


@pytest.mark.parametrize(
    "text",
    [
        *("", " \n ", "hello", "60", "I have 4 cats and 2 dogs", "see you at 8\nor maybe 9", "10:30 works for me"),
        *("3 of us are coming tonight, 2 are late", "5 minutes and I'm there", "1. shuffle\n2. draw", "Round 2"),
        *("Good game\nThanks all\nSame time next week\n2 wins each", "Hello, everyone\nNice deck, Sam", "2 or 3?"),
        *("I won, 2 to 1", "you have 4 and I have 2", "name,age\nAda,x", "@everyone 4 seats left"),
    ],
)
def test_chat_is_no_deck(text):
    with pytest.raises(DeckError):
        read_deck(text)


@pytest.mark.parametrize(
    ("text", "size", "aside"),
    [
        ("4 Opt\n20 Island\n\n2 Negate", 24, {"sideboard": 2}),
        ("23 Bear\n17 Forest\n\n25 Chaff", 40, {"sideboard": 25}),
        ("45 Bear\n\n15 Forest", 60, {}),
        ("40 Bear\n\n20 Forest", 60, {}),
        ("24 lands\n\n36 spells", 60, {}),
        ("20 Scout #starter\n\n4 Anvil #brick", 24, {}),
        ("10 Bear\n10 Elf\n\n16 Bolt\n\n20 Forest\n4 Cave\n\n15 Negate", 60, {"sideboard": 15}),
        ("45 Bear\n4 Elf\n\n11 Forest\n\n15 Negate", 60, {"sideboard": 15}),
        ("40 Monster\n2 Trap\n\n15 Fusion\n\n15 Spare", 42, {"sideboard": 30}),
        ("Lands:\n56 Island\n\nSpells:\n4 Opt\n\n2 Negate", 62, {}),
        ("Commander\n1 Talrand\n\n4 Opt\n20 Island", 24, {"commander": 1}),
        ("Commander\n1 Talrand\n4 Opt\n20 Island", 24, {"commander": 1}),
        ("Commander: Talrand\n1 Talrand\n99 Island", 99, {"commander": 1}),
        ("Deck\nLands\n20 Island\nSideboard\nInstants\n2 Negate\nLands\n1 Cave", 20, {"sideboard": 3}),
        ("60 Island\nSideboard\n2 Negate\n\n// against aggro\n2 Wall", 60, {"sideboard": 4}),
        ("Leaders & Bases\n1 Luke\n1 Echo Base\n\n50 Marine", 50, {"leader and base": 2}),
        ("99 Island\n\nPlanar Deck\n2 Akoum\n\nDisplay Commander\n1 Tam", 99, {"planes": 2, "display commander": 1}),
        ("60 Island\n\nEgg Deck:\n4 Egg", 60, {"egg deck": 4}),
        ("Legends and Champions\n2 Talrand\nInstants\n4 Opt\nLands\n20 Island", 26, {}),
        ("Legends (2)\n2 Talrand\n\nLands (20)\n20 Island", 22, {}),
    ],
)
def test_blank_lines_and_zones(text, size, aside):
    deck = read_deck(text)
    assert (deck.size, zones(deck)) == (size, aside)


@pytest.mark.parametrize(
    ("text", "size", "warning"),
    [
        ("24 Forest\n\n20 Bear\n8 Elf\n\n4 Shock\n4 Opt\n\n1 Rancor", 61, "are in the deck"),
        ("24 Forest\n20 Bear\n\n12 Elf\n\n5 Rancor", 61, "are in the deck"),
        ("24 Forest\n33 Bear\n\n4 Rancor", 61, "are in the deck"),
        ("24 Forest\n\n20 Bear\n16 Elf\n\n4 Negate\n4 Duress", 60, "read as a sideboard"),
    ],
)
def test_a_blank_line_that_could_mean_either_gets_a_warning(text, size, warning):
    deck = read_deck(text)
    assert deck.size == size
    assert warning in deck.warnings[0]


def test_a_line_that_divides_among_lines_that_do_not_gets_a_warning():
    assert "Line 2 was read as 2 entries." in read_deck("4 Opt\n1 Route, 66 Miles\n4 Shock").warnings


@pytest.mark.parametrize("top", ["2024 Store Championship\n", "5 Colour Control\n", "8 Rack\nDeck\n", "30 cards\n"])
def test_a_numbered_title_is_no_card(top):
    assert read_deck(f"{top}{singles(10)}20 Island").size == 30


def test_headings_that_start_with_their_count():
    deck = read_deck(f"20 LANDS\n12 Island\n8 Swamp\n10 CREATURES\n{singles(10)}SIDEBOARD\n2 Negate")
    assert (deck.size, deck.cards[0].tags, deck.cards[-1].tags) == (30, ("land",), ("creature",))


def test_a_singleton_list_may_leave_out_its_counts():
    assert read_deck(singles(70).replace("1 ", "") + "29 Island").size == 99


@pytest.mark.parametrize(
    ("text", "game"),
    [
        *((f"{size} Filler", None) for size in (30, 40, 50, 60, 99)),
        (singles(99), None),
        ("23 Bear\n17 Forest", "limited"),
        ("36 Bear\n24 Snow-Covered Forest", "magic"),
        ("62 Bear\n37 Forest", "magic"),
        (f"{singles(62)}37 Forest", "commander"),
        ("4 Iono PAL 185 4 Arven SVI 166", "pokemon"),
        ("4 Pikachu base1-58\n4 Bill base1-91", "pokemon"),
        ("4 Elsa - Queen *F*\n4 Stitch - Star\n4 Goofy - Knight (TFC) 4", "lorcana"),
        ("Ground Units\n3 Marine\nEvents\n3 Vanquish", "swu"),
        ("4 Opt ELD 59\n20 Island ELD 254", "magic"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_game(text, game):
    assert read_deck(text).game == game


def test_a_given_game_wins():
    assert read_deck("23 Bear\n17 Forest", "yugioh").game == "yugioh"
    assert read_deck("// game: magic\n40 Bear\n", "limited").game == "limited"


def test_an_unmarked_commander_stays_in_with_a_warning():
    deck = read_deck(f"{singles(63)}37 Forest")
    assert (deck.size, needs_commander(deck)) == (100, True)
    assert "no marked commander" in deck.warnings[0]
    assert not needs_commander(read_deck(f"1 Talrand *CMDR*\n{singles(63)}37 Forest"))
    assert not needs_commander(read_deck("50 red, 50 blue"))


def test_an_unusual_size_gets_a_warning():
    deck = read_deck("37 Dark Hole", "yugioh")
    assert deck.warnings == (size_warning(deck),)
    assert "37 is unusual" in deck.warnings[0]
    assert "sideboard" in size_warning(read_deck("4 Opt 56 Island 15 Negate"))
    assert read_deck("40 Dark Hole", "yugioh").warnings == read_deck("37 Filler").warnings == ()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{limits.DECK_SIZE} Opt\n1 Shock", "more than 10,000 cards"),
        ("9" * 25 + " Opt", "more than 10,000 cards"),
        ("1 Opt\nSideboard\n9000 Opt\nMaybeboard\n9000 Opt", "sets aside more"),
        ("1 " + "A" * 201, "at most 200"),
        ("1 Opt" + "".join(f" #t{index}" for index in range(51)), "more than 50 tags"),
        ("é" * (limits.LIST_BYTES // 2 + 1), "larger than 1 MB"),
        ("1 Opt\n" * 30_000, "lines"),
    ],
    ids=lambda value: value[:20],
)
def test_limits(text, cause):
    with pytest.raises(DeckError, match=cause):
        read_deck(text)


@pytest.mark.parametrize("line", ["about 24 lands", "Lands 4 Island", "Total 2 Negate"])
def test_a_card_after_a_heading_word_is_not_dropped_in_silence(line):
    assert f"Line 2 was not read: “{line}”" in read_deck(f"4 Shock\n{line}\n4 Opt").warnings


def test_a_vague_count_in_the_first_row_of_a_table_is_reported():
    assert any("Line 1 was not read" in warning for warning in read_deck("about 4,Opt\n4,Shock\n4,Duress").warnings)


def test_a_finish_or_a_printing_in_brackets_is_no_tag():
    deck = read_deck("1 Opt [ELD:59] [foil]\n8 Island [C16:*]\n1 Shock [Burn]")
    assert [card.tags for card in deck.cards] == [(), (), ("Burn",)]
