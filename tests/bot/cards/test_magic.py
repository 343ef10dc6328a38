import pytest

from calc.model.deck import Aside, Card
from tests.bot.cards.samples import OGRE, SPARK, magic, two_faced

FIVE = list("WUBRG")
TOWER = magic("Keep", "Land", text="{T}: Add one mana of any color in your commander's color identity.")
DUAL = magic("Hot Lake", "Land — Island Mountain", text="({T}: Add {U} or {R}.)")
GENERAL = magic("General", "Legendary Creature — Human", "{W}{B}", 2)
BACK = magic("Mire", "Land", text="{T}: Add {B}.")


def letters(card):
    return "".join(tag for tag in card.tags if tag in set("WUBRGC"))


async def test_a_spell_gets_its_types_colour_and_cost(enrich):
    result = await enrich("limited", [OGRE], "OGRE  chef", "Ogre")
    ogre, unknown = result.deck.cards
    assert set(ogre.tags) == {"creature", "permanent", "nonland", "red"}, "the subtype would hide the card called Ogre"
    assert ogre.attributes == {"mv": 3, "mana_cost": "{2}{R}", "colour": "red"}
    assert unknown == Card("Ogre")
    assert result.unknown == ("Ogre",)
    assert "Scryfall" in result.credit


@pytest.mark.parametrize(
    ("text", "made", "extra"),
    [
        ("{T}: Add {C}.\n{T}: Add {W} or {G}. It hurts.", "WGC", ""),
        ("This land enters tapped.\n{T}: Add {U}{R}.", "UR", "tapped"),
        ("Spot enters the battlefield tapped with two counters on it.\n{T}: Add {U}.", "U", "tapped"),
        ("You may pay 2 life. If you don't, it enters tapped.\n{T}: Add {U}.", "U", ""),
        ("This land enters tapped unless you control a Swamp.\n{T}: Add {B}.", "B", ""),
        ("{T}, Pay 1 life: Add one mana of any color.", "WUBRG", ""),
        ("{T}: Add {C}.\n{1}, {T}: Add one mana of any color.", "C", "conditional"),
        ("{T}: Add {C}.\n{U/B}, {T}: Add {U}{U}, {U}{B}, or {B}{B}.", "UBC", "conditional"),
        ("{T}: Add {C}.\n{T}: Add one mana of any color. Spend this mana only on Elves.", "C", "conditional"),
        ("{T}: Add {C}. If it is lucky, instead add one mana of any color.", "C", "conditional"),
        ('{T}: Add {C}.\n{4}: Create a Treasure. (It is a token with "{T}: Add one mana of any color.")', "C", ""),
        ("As it enters, choose a color.\n{T}: Add {U} or one mana of the chosen color.", "UR", "conditional"),
        ("{T}: Add one mana of any color that a land an opponent controls could produce.", "R", "conditional"),
    ],
)
async def test_a_land_makes_what_its_text_says(enrich, text, made, extra):
    result = await enrich("magic", [magic("Spot", "Land", text=text, produced_mana=FIVE), SPARK], "Spot", "Spark")
    land = result.deck.cards[0]
    assert set(land.tags) == {"land", "permanent", *made, *extra.split()}
    assert "mv" not in land.attributes


async def test_only_lands_get_colour_letters(enrich):
    rock = magic("Rock", "Artifact", "{2}", 2, "{T}: Add {G}.", produced_mana=["G"])
    maze = magic("Maze", "Land", text="{T}: Untap target creature.")
    rock, maze = (await enrich("magic", [rock, maze], "Rock", "Maze")).deck.cards
    assert set(rock.tags) == {"artifact", "permanent", "nonland", "colourless", "ramp"}
    assert set(maze.tags) == {"land", "permanent", "manaless"}


@pytest.mark.parametrize(
    ("cost", "sought", "made"),
    [
        ("{T}, Sacrifice this land", "a basic land", "BG"),
        ("{T}, Pay 1 life, Sacrifice Seeker", "a Plains or Island", "UR"),
        ("{T}, Sacrifice this land", "a basic Island, Forest, or Plains", "G"),
        ("{2}, {T}, Sacrifice this land", "a basic land", ""),
    ],
)
async def test_a_fetch_land_makes_what_it_finds_in_this_deck(enrich, cost, sought, made):
    text = f"{cost}: Search your library for {sought} card, put it onto the battlefield, then shuffle."
    records = [magic("Seeker", "Land", text=text), DUAL]
    names = ("Seeker", "Hot Lake", "Swamp", "Snow-Covered Forest")
    seeker = (await enrich("magic", records, *names, aside=[Aside("sideboard", Card("Plains"))])).deck.cards[0]
    assert letters(seeker) == made
    assert ("fetch" in seeker.tags) == bool(made)


@pytest.mark.parametrize(
    ("commanders", "made"), [([], "WUBRG"), (["General"], "WB"), (["General", "Spark"], "WBR"), (["Who"], "WUBRG")]
)
async def test_a_tower_makes_the_commanders_colours(enrich, commanders, made):
    aside = [Aside("commander", Card(name)) for name in commanders]
    result = await enrich("commander", [TOWER, GENERAL, SPARK], "Keep", aside=aside)
    assert letters(result.deck.cards[0]) == made
    assert ["mana_cost" in each.card.attributes for each in result.deck.aside] == [name != "Who" for name in commanders]


async def test_only_a_modal_land_back_is_a_land_drop(enrich):
    ritual = magic("Ritual", "Sorcery", "{G}", 1, "Add {G}{G}.")
    records = [two_faced("modal_dfc", ritual, BACK, produced_mana=["B", "G"]), two_faced("transform", OGRE, BACK)]
    modal, transform = (await enrich("magic", records, "Ritual", "Ogre Chef // Mire")).deck.cards
    assert set(modal.tags) == {"sorcery", "nonland", "green", "mdfc", "B", "ramp"}
    assert modal.aliases == ("Ritual // Mire", "Mire")
    assert set(transform.tags) == {"creature", "permanent", "nonland", "red", "ogre"}


async def test_split_cards_have_both_halves_and_adventures_only_the_front(enrich):
    chill = magic("Chill", "Sorcery", "{1}{U}", 2)
    later = magic("Later", "Sorcery", "{U}", 1, "Aftermath (From the graveyard only.)")
    records = [
        two_faced("split", SPARK, chill, cmc=3, colors=["R", "U"]),
        two_faced("adventure", OGRE, SPARK, colors=["R"]),
        two_faced("split", chill, later, cmc=3, colors=["U"]),
    ]
    split, adventure, aftermath = (await enrich("magic", records, "Spark/Chill", "Ogre Chef", "Chill")).deck.cards
    assert set(split.tags) == {"instant", "sorcery", "nonland", "red", "blue", "multicolour"}
    assert split.attributes == {"mv": 3, "mana_cost": "{R} // {1}{U}"}
    assert "instant" not in adventure.tags
    assert adventure.attributes["mana_cost"] == "{2}{R}"
    assert aftermath.attributes["mana_cost"] == "{1}{U}"


@pytest.mark.parametrize("order", [1, -1])
async def test_namesakes_never_displace_the_real_card(enrich, order):
    records = [
        SPARK,
        magic("Spark", "Token Creature", layout="token"),
        magic("Spark", "Land", legalities={"vintage": "not_legal"}),
        two_faced("art_series", SPARK, SPARK),
        two_faced("a_future_layout", OGRE, SPARK),
    ]
    spark, ogre = (await enrich("magic", records[::order], "Spark", "Ogre Chef")).deck.cards
    assert set(spark.tags) == {"instant", "nonland", "red"}
    assert "creature" in ogre.tags
    assert "Spark" not in ogre.aliases


async def test_the_players_own_word_stands(enrich):
    mine = [
        Card("Hot Lake", tags=("g", "Land")),
        Card("Spark", tags=("land",), attributes={"mv": 9, "color": "pink"}, refused_tags=("Instants",)),
    ]
    lake, spark = (await enrich("magic", [DUAL, SPARK], *mine)).deck.cards
    assert lake.tags == ("g", "Land", "permanent")
    assert spark.tags == ("land", "red")
    assert spark.attributes == {"mv": 9, "color": "pink", "mana_cost": "{R}"}


async def test_a_players_plural_and_the_datas_singular_count_the_same_cards(enrich):
    result = await enrich("magic", [DUAL, SPARK], "Hot Lake", Card("Homemade", tags=("Lands",)), "Spark")
    assert [{"land", "Lands"} & set(card.tags) for card in result.deck.cards] == [{"land", "Lands"}] * 2 + [set()]
