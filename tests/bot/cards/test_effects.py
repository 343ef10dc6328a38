"""Effects and roles as they reach a deck, from made-up cards in each game's wording."""

import sqlite3
from contextlib import closing

import pytest

from calc.language.steps import read_effect
from calc.model.costs import face_costs
from calc.model.deck import Aside, Card, Deck
from tests.bot.cards.samples import (
    OGRE,
    SPARK,
    hearthstone,
    lorcana,
    magic,
    onepiece,
    pokemon,
    pokemon_set,
    two_faced,
    yugioh,
)
from tests.bot.cards.test_background import settle

ROCK = magic("Rock", "Artifact", "{2}", 2, "{1}, {T}: Add {W}{G}.")
GATE = magic("Gate", "Land — Island", text="This land enters tapped.\nWhen this land enters, scry 2.")


def effects(result):
    found = [card.attributes.get("effect") for card in result.deck.cards]
    for effect in filter(None, found):
        read_effect(effect)
    return found


@pytest.mark.parametrize("own", ["draw 1", "none"])
async def test_the_players_effect_beats_the_datas_and_its_caveats(enrich, own):
    (rock,) = (await enrich("magic", [ROCK], Card("Rock", attributes={"effect": own}))).deck.cards
    assert rock.attributes == {"effect": own, "mv": 2, "mana_cost": "{2}"}


async def test_a_land_that_the_player_calls_untapped_is(enrich):
    result = await enrich("magic", [GATE], "Gate", Card("Gate", tags=("untapped",), code="2"))
    assert effects(result) == ["tapped, scry 2", "scry 2"]
    assert result.deck.cards[0].attributes["land_types"] == "Island"


@pytest.mark.parametrize(
    ("other", "has_role"), [(Card("Spark"), True), (Card("Spark", tags=("Ramp",)), False), (Card("Ramp"), False)]
)
async def test_a_role_gives_way_to_the_players_tag_and_to_a_name(enrich, other, has_role):
    rock, _ = (await enrich("magic", [ROCK, SPARK], "Rock", other)).deck.cards
    assert ("ramp" in rock.tags) == has_role


async def test_a_rock_makes_the_commanders_colours(enrich):
    seal = magic("Seal", "Artifact", "{2}", 2, "{T}: Add one mana of any color in your commander's color identity.")
    chief = magic("Chief", "Legendary Creature", "{U}{G}", 2)
    assert effects(await enrich("commander", [seal, chief], "Seal", aside=[Aside("commander", Card("Chief"))])) == [
        "tap for U/G"
    ]


async def test_a_subtype_that_is_searched_for_is_not_hidden_by_a_name(enrich):
    call = magic(
        "Call", "Sorcery", "{R}", 1, "Search your library for an Ogre card, put it into your hand, then shuffle."
    )
    assert "ogre" in (await enrich("magic", [call, OGRE], "Ogre Chef", "Call", "Ogre")).deck.cards[0].tags


async def test_each_face_has_its_cost(enrich):
    (card,) = (await enrich("magic", [two_faced("adventure", OGRE, SPARK)], "Ogre Chef")).deck.cards
    assert face_costs(card) == {"Ogre Chef": "{2}{R}", "Spark": "{R}"}


@pytest.mark.parametrize(
    ("kind", "text", "steps"),
    [
        (
            "Spell Card",
            "Discard 1 Level 3 Fish monster; draw 3 cards.",
            "discard 1 level==3 and #fish and #monster, draw 3",
        ),
        (
            "Spell Card",
            'Add 1 "M.O.L.E." monster from your Deck to your hand. You can only activate 1 "Dig" per turn.',
            'once, search 1 ("M.O.L.E. Miner" or "Shrew") and #monster',
        ),
        ("Spell Card", 'Add 1 "Vole" card from your Deck to your hand.', 'search 1 "any Vole card"'),
        (
            "Effect Monster",
            'If this card is Normal Summoned: You can add 1 monster that mentions "M.O.L.E." '
            "from your Deck to your hand.",
            'once summon, stay, search 1 #monster and "Dig"',
        ),
        ("Effect Monster", 'You can discard this card; add 1 "Shrew" from your Deck to your hand.', 'search 1 "Shrew"'),
        (
            "Spell Card",
            'Draw 4 cards. If this card is banished: You can hum. You can only use this effect of "Dig" once per turn.',
            "draw 4",
        ),
        ("Trap Card", "Draw 4 cards.", None),
        ("Spell Card", "Tribute 1 Fish monster; draw 2 cards.", None),
        ("Spell Card", "If you control a Fish monster: Draw 2 cards.", None),
        ("Spell Card", "Draw 2 cards. During the End Phase, discard your entire hand.", None),
        ("Fusion Monster", "If this card is Summoned: Draw 1 card.", None),
    ],
)
async def test_yugioh(enrich, kind, text, steps):
    records = [
        yugioh(1, "Dig", kind, desc=text, level=4),
        yugioh(2, "M.O.L.E. Miner", "Normal Monster"),
        yugioh(3, "Shrew", "Effect Monster", desc='(This card is always treated as a "M.O.L.E." card.)'),
    ]
    result = await enrich("yugioh", records, "1", "2", "3")
    assert effects(result) == [steps, None, None]
    assert ("unmodelled" in result.deck.cards[0].attributes) == (steps is None)


async def test_yugioh_roles(enrich):
    texts = [
        "When your opponent hums (Quick Effect): You can discard this card; negate the tune.",
        "If this card is destroyed: You can add 1 Fish monster from your Deck to your hand.",
    ]
    records = [yugioh(n, f"Card {n}", "Effect Monster", desc=text) for n, text in enumerate(texts, 1)]
    assert [card.tags[-1] for card in (await enrich("yugioh", records, "1", "2")).deck.cards] == [
        "handtrap",
        "searcher",
    ]


SMALL = (
    "Search your deck for up to 3 Basic Pokémon with 50 HP or less and put them onto your Bench. "
    "Then, shuffle your deck."
)


@pytest.mark.parametrize(
    ("text", "hp", "steps"),
    [
        (SMALL, 40, "search 3 #basics and hp<=50 to play"),
        (SMALL, None, None),
        ("Discard your hand and draw 9 cards.", None, "discard hand, draw 9"),
        (
            "You can use this card only if you discard 4 other cards from your hand.\nSearch your deck for a Stadium "
            "card and a Basic {W} Energy card, reveal them, and put them into your hand. Then, shuffle your deck.",
            None,
            "discard 4, search 1 #stadium, search 1 #basicenergy and type==water",
        ),
        ("Flip a coin. If heads, draw 9 cards.", None, None),
        ("Draw 9 cards. Your turn ends.", None, None),
    ],
)
async def test_pokemon(enrich, text, hp, steps):
    records = [
        pokemon("sv9-1", "Whistle", "Trainer", trainerType="Item", effect=text),
        pokemon("xy1-1", "Whistle", "Trainer", trainerType="Item", effect="Draw a card."),
        pokemon("sv9-2", "Mole", stage="Basic", hp=hp),
    ]
    result = await enrich("pokemon", records, "Whistle", "Mole")
    assert effects(result) == [steps, None]
    assert ("unmodelled" in result.deck.cards[0].attributes) == (steps is None)


async def test_a_printing_that_is_part_of_a_name_is_matched(enrich):
    records = [
        pokemon_set("sv9", "JTG"),
        pokemon("sv9-2", "Mole", stage="Basic"),
        pokemon("sv8-2", "Mole", stage="Stage1"),
    ]
    assert (await enrich("pokemon", records, "Mole JTG 2")).deck.cards[0].tags == ("pokemon", "basics")


LOOK = (
    "Look at 6 cards from the top of your deck; reveal up to 1 {Sky Island} type card other than [Mr.Gull] and add it "
    "to your hand. Then, place the rest at the bottom of your deck in any order."
)


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        (f"[Blocker]<br>[On Play] {LOOK}", 'stay, look 6 take 1 #skyisland and not "Mr.Gull"'),
        (
            "[On Play] " + LOOK.replace("{Sky Island}", '"Sky Island"'),
            'stay, look 6 take 1 #skyisland and not "Mr.Gull"',
        ),
        (
            "[On Play] You may trash 2 cards from your hand: Draw 3 cards. [Trigger] Draw 1 card.",
            "stay, discard 2, draw 3",
        ),
        ("[On Play] If your Leader has the {Sky Island} type, draw 4 cards.", "stay, draw 4"),
        ("[On Play] If your Leader has the {Navy} type, draw 4 cards.", None),
        ("[On Play] If your Leader has the {Navy} or {Animal} type, draw 4 cards.", "stay, draw 4"),
        ("[On Play] If your Leader is [Sun], [Cloud] or [Rain], draw 4 cards.", "stay, draw 4"),
        ("[On Play] If your Leader is [Animal], draw 4 cards.", None),
        ('[On Play] If your Leader\'s type includes "Sky", draw 4 cards.', "stay, draw 4"),
        ("[On Play] DON!! −3: Draw 4 cards.", None),
        ("[When Attacking] Draw 4 cards.", None),
    ],
)
async def test_one_piece(enrich, text, steps):
    records = [onepiece("OP90-002", "Mr.Gull", card_text=text), onepiece("OP90-001", "Cloud", "Leader")]
    leader = Aside("leader", Card("OP90-001", code="OP90-001"))
    assert effects(await enrich("onepiece", records, "OP90-002", aside=[leader])) == [steps]


async def test_plain_draws_of_hearthstone_and_lorcana(enrich):
    records = [
        hearthstone(1, "Study", 3, "SPELL", text="Gain 2 Armor.\nDraw 3\xa0cards."),
        hearthstone(2, "Pupil", 2, text="<b>Rush</b>\n<b>Battlecry:</b> Draw 2 cards."),
        hearthstone(3, "Ghost", 2, text="<b>Deathrattle:</b> Draw 2 cards."),
        hearthstone(4, "Surge", 1, "SPELL", text="Draw 3 cards. <b>Overload:</b> (2)"),
    ]
    assert effects(await enrich("hearthstone", records, *"1234")) == ["draw 3", "stay, draw 2", None, None]
    played = {"type": "triggered", "effect": "When you play this character, you may draw 2 cards."}
    records = [
        lorcana("Owl", 2, True) | {"abilities": [played]},
        lorcana("Read", 2, True) | {"type": "Action", "effects": ["Draw 4 cards, then choose and discard a card."]},
    ]
    assert effects(await enrich("lorcana", records, "Owl", "Read")) == ["stay, draw 2", "draw 4, discard 1"]


@pytest.mark.usefixtures("in_thread")
async def test_a_cache_from_the_release_answers_until_it_is_rebuilt(running, services, settings):
    services.serve_magic(ROCK)
    await running.update("magic")
    with closing(sqlite3.connect(settings.data / "cards" / "magic.sqlite3")) as cache, cache:
        cache.execute("""UPDATE cards SET facts = '{"name":"Rock","tags":["artifact"],"attributes":{"mv":2}}'""")
        cache.execute("PRAGMA user_version = 1")
    before = await running.enrich(Deck((Card("Rock"),)), "magic")
    assert before.deck.cards == (Card("Rock", tags=("artifact",), attributes={"mv": 2}),)
    assert "too old to give effects" in before.outdated
    assert not before.missing
    await settle()
    after = await running.enrich(before.deck, "magic")
    assert (effects(after), after.outdated) == (["tap for W/G"], "")
