import pytest

from calc.model.deck import Aside, Card, Deck
from tests.bot.cards.samples import hearthstone, lorcana, onepiece, swu, yugioh

YUGIOH = [
    yugioh(100, "Old Wizard", "Normal Monster", 100, 9000, level=7, misc_info=[{"beta_id": 555}], **{"def": None}),
    yugioh(200, "Two Stars", "XYZ Monster", level=4),
    yugioh(300, "7", "Spell Card", race="Quick-Play"),
    yugioh(400, "Lamb Token", "Token"),
]


async def test_passcodes_become_names_and_artworks_merge(enrich):
    cards = [Card("00000100"), Card("9000", 2, tags=("boss",)), Card("555"), Card("7"), Card("400")]
    result = await enrich("yugioh", YUGIOH, *cards, aside=[Aside("extra deck", Card("200")), Aside("side", Card("1"))])
    wizard, seven, token = result.deck.cards
    assert wizard == Card("Old Wizard", 4, ("boss", "monster", "normal"), {"level": 7}, "", ("00000100", "9000", "555"))
    assert seven.tags == ("spell", "quickplay")
    assert token == Card("400")
    assert result.unknown == ("400",)
    assert result.deck.aside[0].card == Card("Two Stars", 1, ("monster", "xyz"), {"rank": 4}, aliases=("200",))


async def test_hearthstone_ids_become_names(enrich):
    records = [
        hearthstone(1, "Hero Lee", 5),
        hearthstone(2, "Hero Lee", 4, set="VANILLA"),
        hearthstone(3, "Hero Lee", None, "HERO", set="HERO_SKINS"),
        hearthstone(4, "Ice Queen", 9, "HERO"),
        hearthstone(5, "Kit Robot", 0, hideCost=True, races=["MECHANICAL"]),
    ]
    result = await enrich("hearthstone", records, "2", "3", "4", "5")
    assert [(card.name, card.tags, card.attributes) for card in result.deck.cards] == [
        ("Hero Lee", ("minion",), {"cost": 4}),
        ("3", (), {}),
        ("Ice Queen", ("hero",), {"cost": 9}),
        ("Kit Robot", ("minion", "mech"), {}),
    ]
    assert (await enrich("hearthstone", records, "hero lee")).deck.cards[0].attributes == {"cost": 5}


async def test_namesakes_give_only_what_they_share(enrich):
    (card,) = (await enrich("hearthstone", [hearthstone(1, "Twin", 2), hearthstone(2, "Twin", 3)], "Twin")).deck.cards
    assert (card.tags, card.attributes) == (("minion",), {})


async def test_lorcana_names_are_folded_and_the_players_ink_tag_stands(enrich):
    records = [lorcana('Zoë - The "Brave"', 3, True, "Amber-Steel"), lorcana("Rex - Loud", 8, False)]
    result = await enrich("lorcana", records, "zoe – the “brave”", Card("Rex - Loud", tags=("inkable",)), "Rex")
    zoe, rex, _ = result.deck.cards
    assert (zoe.tags, zoe.attributes) == (("inkable", "character", "amber", "steel"), {"cost": 3})
    assert rex.tags == ("inkable", "character", "ruby")
    assert result.unknown == ("Rex",)


async def test_a_game_with_no_service_is_left_alone(cards):
    deck = Deck((Card("Island"),))
    result = await cards.enrich(deck, "riftbound")
    assert (result.deck, result.unknown, result.missing, result.credit) == (deck, (), "", "")


@pytest.mark.parametrize(
    ("kind", "typeline", "has_effect"),
    [
        ("Tuner Monster", ["Zombie", "Tuner", "Effect"], True),
        ("Synchro Monster", ["Dragon", "Synchro", "Effect"], True),
        ("Synchro Monster", ["Dragon", "Synchro"], False),
        ("Spirit Monster", None, True),
        ("Normal Tuner Monster", None, False),
    ],
)
async def test_an_effect_monster_is_one_whatever_its_type_leaves_out(enrich, kind, typeline, has_effect):
    (card,) = (await enrich("yugioh", [yugioh(1, "Ghost", kind, typeline=typeline)], "Ghost")).deck.cards
    assert ("effect" in card.tags) == has_effect


@pytest.mark.parametrize(
    ("text", "collectible", "is_quest"),
    [
        ("[x]<b>Quest:</b> Hum a tune.", True, True),
        ("<b>Questline:</b> Hum a tune.", True, True),
        ("<b>Questline:</b> Hum another.", False, False),
        ("<b>Sidequest:</b> Hum a tune.", True, False),
        ("If you played a <b>Quest</b>, hum.", True, False),
    ],
)
async def test_only_cards_that_start_in_hand_are_quests(enrich, text, collectible, is_quest):
    record = hearthstone(1, "Errand", 1, "SPELL", id="AGE_1t", text=text, collectible=collectible, mechanics=["QUEST"])
    (card,) = (await enrich("hearthstone", [record], "1")).deck.cards
    assert card.tags == (("spell", "quest") if is_quest else ("spell",))


@pytest.mark.usefixtures("in_thread")
async def test_one_piece_codes_become_names_and_a_leader_is_set_aside(cards, services):
    services.routes = {
        "/allSetCards/": [
            onepiece("OP90-001", "Cloud (001) (Parallel)", "Leader"),
            onepiece("OP90-002", "Gull", sub_types="Former Navy Tea Party", counter_amount=2000),
        ],
        "/allSTCards/": [onepiece("ST90-001", "Gull", card_cost="7", card_text="[Trigger] Play this card.")],
    }
    await cards.update("onepiece")
    listed = [Card(code, code=code) for code in ("OP90-001", "OP90-002", "ST90-001")]
    result = await cards.enrich(Deck((*listed, Card("Gull", code="OP99-001"))), "onepiece")
    assert [(card.name, card.code, card.tags, card.attributes) for card in result.deck.cards] == [
        ("Gull", "OP90-002", ("character", "red", "counter", "formernavy", "teaparty"), {"cost": 2, "counter": 2000}),
        ("Gull", "ST90-001", ("character", "red", "trigger", "skyisland", "animal"), {"cost": 7}),
        ("Gull", "OP99-001", (), {}),
    ]
    assert [(aside.zone, aside.card.name) for aside in result.deck.aside] == [("leader", "Cloud")]
    assert "Cloud" in result.missing


@pytest.mark.usefixtures("in_thread")
async def test_star_wars_codes_become_names_and_variants_merge(cards, services):
    pilot = {"Subtitle": "Ace", "Cost": "3", "Arenas": ["Space"], "Traits": ["BOUNTY HUNTER"]}
    services.routes = {
        "/sets": [{"setId": "ONE"}, {"setId": "TWO"}],
        "/cards/one": {"data": [swu("007", "Kit", **pilot), swu("307", "Kit", **pilot), swu("020", "Hut", "Base")]},
        "/cards/two": {"data": []},
    }
    await cards.update("swu")
    result = await cards.enrich(Deck(tuple(map(Card, ["ONE_7", "ONE_307", "Kit, Ace", "ONE_020"]))), "swu")
    (kit,) = result.deck.cards
    assert (kit.name, kit.count, kit.tags, kit.attributes) == (
        "Kit | Ace",
        3,
        ("unit", "space", "bountyhunter"),
        {"cost": 3},
    )
    assert result.deck.aside[0].zone == "base"
