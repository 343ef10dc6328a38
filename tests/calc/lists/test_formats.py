import pytest

from calc import chance
from calc.errors import DeckError
from calc.lists import read_deck, write_deck
from tests.calc.lists.samples import CODE, SAMPLES, counts, deck_code, singles, unread, ydke, zones

each_sample = pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)

DISGUISES = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16 with a mark": lambda text: text.encode("utf-16"),
    "utf-16-le": lambda text: text.encode("utf-16-le"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "cp1252": lambda text: text.replace("★", "").encode("cp1252"),
    "cr cr lf": lambda text: text.replace("\n", "\r\r\n"),
    "invisible characters": lambda text: text.replace("\n", "\u200b\n"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "trailing spaces": lambda text: text.replace("\n", " \n"),
    "fence": lambda text: f"```text\n{text}\n```",
    "fence on the same line": lambda text: f"```{text.strip()}```",
    "block quote": lambda text: "".join(f"> {line}\n" for line in text.splitlines()),
    "title": lambda text: f"Friday night deck\n\n{text}",
    "one line": lambda text: text.replace("\n", " "),
}


def tags(deck):
    return {card.name: card.tags for card in deck.by_name()}


@each_sample
def test_format(sample):
    deck = read_deck(sample.text)
    assert (deck.format, deck.game, counts(deck), zones(deck)) == (
        sample.format,
        sample.game,
        sample.cards,
        sample.aside,
    )
    assert not unread(deck)
    assert read_deck(write_deck(deck)) == deck


@pytest.mark.parametrize("disguise", DISGUISES)
def test_the_same_deck_however_it_was_saved(disguise):
    for name, sample in SAMPLES.items():
        # Neither can be told from the text: a wide table's rows, or the code page of so short a list.
        if (disguise, name) in {("one line", "csv"), ("cp1252", "pokemon online")}:
            continue
        assert read_deck(DISGUISES[disguise](sample.text)) == read_deck(sample.text), name


@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_letter_case(case):
    for name, sample in SAMPLES.items():
        if not name.startswith(("hearthstone", "ydke", "dek", "swu json")):
            deck = read_deck(case(sample.text))
            assert {case(card): n for card, n in counts(deck).items()} == {
                case(card): n for card, n in sample.cards.items()
            }, name
            assert zones(deck) == sample.aside, name


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("4 Удар молнии\n20 Гора\n4 Гоблин-проводник\n", "cp1251"),
        ("4 稲妻\n20 山\n4 ゴブリンの先達", "cp932"),
        ("4 闪电击\n20 山脉\n4 鬼怪向导", "gb18030"),
        ("4 번개\n20 산\n4 고블린 길잡이", "cp949"),
        ("4 Montaña\n4 Relámpago", "cp1252"),
        ("1 Barad-dûr\n1 Éowyn, Shieldmaiden", "cp1252"),
    ],
)
def test_a_file_in_a_windows_code_page(text, encoding):
    assert read_deck(text.encode(encoding)) == read_deck(text)


@pytest.mark.parametrize(
    "layout",
    [
        "2 {}\n20 Island",
        '{{"deck": [{{"name": "{}", "count": 2}}]}}',
        '<Deck><Cards Quantity="2" Name="{}"/></Deck>',
        'Count,Name\n2,"{}"',
        '2,"{}"\n20,Island',
    ],
)
def test_names_are_cleaned_without_breaking_their_format(layout):
    for written, name in {"Message “I”": 'Message "I"', "Tam &amp; Pip": "Tam & Pip", "PokÃ©gear": "Pokégear"}.items():
        assert counts(read_deck(layout.format(written)))[name] == 2


def test_json_with_curly_quotes_throughout():
    assert counts(read_deck("{“deck”: [{“name”: “Opt”, “count”: 4}]}")) == {"Opt": 4}


@pytest.mark.parametrize("printing", ["SMEnergy 8", "XYEnergy 1", "base1-100", "sv3pt5-207", "smp-SM01"])
def test_pokemon_printings_are_no_part_of_a_name(printing):
    text = f"Energy: 2\n4 Metal Energy {printing}\n6 Metal Energy EVO 98"
    for form in (text, text.replace("\n", " ")):
        assert counts(read_deck(form, "pokemon")) == {"Metal Energy": 10}


def test_empty_forge_sections():
    deck = read_deck(
        "[metadata]\nName=Mine\n[Avatar]\n\n[Main]\n60 Swamp|M10|1\n[Dungeon]\n\n[Conspiracy]\n1 Plot\n[Planes]"
    )
    assert (deck.title, deck.size, zones(deck), deck.warnings) == ("Mine", 60, {"conspiracy": 1}, ())


def test_wagic():
    deck = read_deck("#NAME:Mine\nShock (M10) * 4\nShock (RV)\nMountain (*) *12\nMountain (RV)*8")
    assert (deck.title, counts(deck)) == ("Mine", {"Shock": 5, "Mountain": 20})


def test_one_piece_with_no_leader_marked_gets_a_warning():
    fifty = "1xOP01-001\n49xOP01-016"
    assert "No leader" in read_deck(fifty).warnings[0]
    assert "No leader" in read_deck("Count,Name\n50,Nami", "onepiece").warnings[0]
    assert read_deck(f"1xOP01-002\n{fifty}").warnings == read_deck(f"Leader: 1 OP01-002\n{fifty}").warnings == ()


def test_sections_and_categories_become_tags():
    assert tags(read_deck(SAMPLES["archidekt"].text)) == {"Opt": ("Draw",), "Island": ("land",)}
    assert tags(read_deck(SAMPLES["deckstats"].text)) == {"Opt": (), "Island": ("land",)}
    assert tags(read_deck(SAMPLES["moxfield"].text))["Opt"] == ("draw", "card selection")
    assert tags(read_deck(SAMPLES["pokemon live"].text))["Pokégear 3.0"] == ("trainer",)
    assert tags(read_deck("Card Draw (4)\n4 Opt #cheap\n\nSorceries:\n1 Ponder")) == {
        "Opt": ("Card Draw", "cheap"),
        "Ponder": ("sorcery",),
    }
    assert tags(read_deck("Count,Name,Type,Tags\n4,Ornithopter,Artifact Creature - Thopter,free")) == {
        "Ornithopter": ("free", "artifact", "creature")
    }


def test_codes_keep_different_cards_of_one_name_apart():
    deck = read_deck("Pokémon (3)\n1 Inteleon AAA 5\n1 Inteleon BBB 7\n1 Inteleon AAA 5 PH")
    assert [(card.code, card.count) for card in deck.cards] == [("AAA 5", 2), ("BBB 7", 1)]
    assert [card.code for card in read_deck(SAMPLES["one piece names"].text).cards[:2]] == ["OP01-025", "P-042"]
    assert {card.code for card in read_deck(SAMPLES["arena"].text).cards} == {""}


def test_hearthstone_costs():
    assert [card.attributes["cost"] for card in read_deck(SAMPLES["hearthstone export"].text).cards] == [0, 4, 4]


def test_hearthstone_names_that_disagree_with_the_code_lose():
    deck = read_deck(f"# 2x (4) Fireball\n{CODE}")
    assert deck.size == 8
    assert any("do not add up" in warning for warning in deck.warnings)


@pytest.mark.parametrize("text", [f"{CODE}\n{deck_code(1, 7, 2, 500, 600, 0, 0)}", f"{ydke([1], [], [])} {ydke([2])}"])
def test_several_decks_get_a_warning(text):
    assert any("Only the first" in warning for warning in read_deck(text).warnings)


@pytest.mark.parametrize(
    "text",
    [
        "4,Opt,Instant,0.25\n20,Island,Land,0.05\n1,Talrand, Sky Summoner,Creature,1.10",
        "Opt;4\nIsland;20\nTalrand, Sky Summoner;1\nTotal;25",
        "sep=;\nMy deck;\n;\nQUANTITY;Card Name\n4.0;Opt\n20.0;Island\n;\n1.0;Talrand, Sky Summoner\n25;Total",
        'Name, Count\nOpt, 4\nIsland, 20\n"Talrand, Sky Summoner", 1\nSideboard,\nNegate, 2',
        "Card\tCopies\tSideboarded\nOpt\t4\tNo\nIsland\t20\tNo\nTalrand, Sky Summoner\t1\tNo\nOpt\t2\tYes",
        '4,Opt,main\n20,Island,main\n1,"Talrand, Sky Summoner",main\n2,Opt,sideboard',
        "| Qty | Card |\n|---|---|\n| 4 | Opt |\n| 20 | Island |\n| 1 | Talrand, Sky Summoner |",
        'Amount,Name 4,Opt 20,Island 1,"Talrand, Sky Summoner"',
    ],
)
def test_tables(text):
    deck = read_deck(text)
    assert counts(deck) == SAMPLES["csv"].cards
    assert not unread(deck)


def test_a_commander_kept_in_the_sideboard():
    for marked in ("\n1 Talrand", "SB: 1 Talrand", "\nSIDEBOARD:\n2 Negate\n\n1 Talrand"):
        deck = read_deck(f"{singles(69)}30 Island\n{marked}")
        assert (deck.size, deck.game, zones(deck)["commander"]) == (99, "commander", 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CODE[:14], "cut short"),
        (ydke([1, 2, 3], [], [])[:-6], "cut short"),
        ("ydke://AAAA!!!", "cut short"),
        ("<Deck>\n<Cards", "damaged at line 1"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><Deck>&b;</Deck>', "DOCTYPE"),
        ('{"deck":\n[{"id": ', "damaged at line 2"),
        ('{"deck": ' + "[" * 100_000, "not a deck list"),
        (b"PK\x03\x04\x14\x00", "picture or a document"),
        (b"{\\rtf1\\ansi 4 Opt\\par 20 Island}", "picture or a document"),
        ('{"meta": {}, "data": {"mainBoard": [{"name": "Opt", "count": 4, "url": "https://a.example"}]}}', "MTGJSON"),
        ('{"ObjectStates": [{"Name": "DeckCustom", "FaceURL": "https://a.example"}]}', "Tabletop Simulator"),
        ('<deck game="a"><section name="Main"><card qty="4" id="b">Opt</card></section></deck>', "OCTGN"),
        ('<deck><superzone name="Deck"/></deck>', "not an MTGO"),
        ('{"home": "https://a.example"}', "JSON has no deck"),
        ("https://example.com/decks/123", "cannot open links"),
        ("<https://www.moxfield.com/decks/a1>", "On Moxfield, choose Export"),
        ("my.limitlesstcg.com/decks/12", "On Limitless"),
        ("Sideboard\n2 Negate", "set aside"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_damaged_list_names_the_cause(text, cause):
    with pytest.raises(DeckError, match=cause):
        read_deck(text)


@pytest.mark.parametrize("name", ["Lightning Energy", "basic lightning energy", "Basic {L} Energy"])
def test_a_basic_energy_is_one_card_however_it_is_written(name):
    mixed = read_deck(
        "Energy: 4\n8 Basic {L} Energy SVE 4\n2 Lightning Energy 4\n"
        "5 Speed Lightning Energy RCL 173\n5 Basic {R} Energy SVE 2"
    )
    assert chance(name, deck=mixed, seen=1) * 20 == 10
    assert chance(name, deck=read_deck("3 Basic {L} Energy SVE 4\n17 Switch SVI 194"), seen=1) * 20 == 3
