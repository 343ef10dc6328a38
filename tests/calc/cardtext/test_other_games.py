"""Made-up cards in the wordings of the games other than Magic. Blanks such as `<named X>` are still unfilled."""

from dataclasses import replace

import pytest

from calc.cardtext.deck_effects import fitted, with_creature_types
from calc.cardtext.facts import Face, Facts
from calc.cardtext.onepiece import read_onepiece
from calc.cardtext.plain_draws import read_hearthstone, read_lorcana
from calc.cardtext.pokemon import read_pokemon, with_known_targets
from calc.cardtext.yugioh import read_yugioh
from calc.model.deck import Card


def told(attributes):
    """The steps, with a `~` if they are approximate. None only for a card that is marked as not modelled."""
    if "unmodelled" in attributes:
        return None
    return attributes["effect"] + (" ~" if "approximation" in attributes else "")


ADD = "from your Deck to your hand"
SUMMONED = "If this card is Normal Summoned:"


@pytest.mark.parametrize(
    ("kind", "text", "steps"),
    [
        (
            "spell",
            f"Add 1 Level 2 or lower WIND Fish monster {ADD}.",
            "search 1 level<=2 and #wind and #fish and #monster",
        ),
        ("spell", f'Add 1 "Mole" Trap {ADD}, except "Pit".', 'search 1 <named Mole> and #trap and not "Pit"'),
        ("spell", f"Add 1 Normal Trap {ADD}.", "search 1 #trap and not (#continuous or #counter)"),
        ("spell", f"Add 1 Tuner with 900 or more DEF {ADD}.", "search 1 #tuner and def>=900"),
        ("spell", "Take 1 Trap from your Deck, and either add it to your hand or Set it.", "search 1 #trap ~"),
        ("spell", "Pay 500 LP; draw 3 cards, then discard 1 card.", "draw 3, discard 1"),
        ("spell", "Banish 4 cards from the top of your Deck, face-down; draw 1 card.", "banish 4, draw 1"),
        ("spell", "Activate 1 of these effects;\n● Hum.\n● Draw 2 cards.", "draw 2 ~"),
        ("spell", "Draw 1 card, then you can hum.", "draw 1 ~"),
        ("spell field", "When this card is activated: Draw 1 card.", "stay, draw 1"),
        ("monster", f"{SUMMONED} You can discard 1 card; draw 2 cards.", "once summon, stay, discard 1, draw 2 ~"),
        ("spell", "You can only activate this card if it rains. Draw 2 cards.", None),
        ("spell", 'Draw 2 cards. You can only activate "Oddity" once per Duel, and hum once per turn.', None),
        ("spell", f"Add 1 Fish monster with a long tail {ADD}.", None),
        ("spell equip", "Draw 2 cards.", None),
        ("monster", "If this card is Special Summoned: Draw 1 card.", None),
        ("monster", f"Cannot be Normal Summoned. {SUMMONED} Draw 1 card.", None),
    ],
)
def test_yugioh(kind, text, steps):
    types = kind.split()
    assert told(read_yugioh(Face("Oddity", text, types[:1], types[1:]), 4).attributes) == steps


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("When your opponent hums (Quick Effect): You can discard this card; negate that effect.", ["handtrap"]),
        ("When your opponent hums (Quick Effect): You can Special Summon this card from your hand.", []),
        ("(Quick Effect): You can discard this card; your Moles cannot be destroyed by your opponent.", []),
        ("You can add to your hand, or Special Summon, 1 Tuner from your Deck.", ["searcher"]),
    ],
)
def test_yugioh_roles(text, roles):
    assert read_yugioh(Face("Oddity", text, ["monster"]), 4).roles == roles


@pytest.mark.parametrize(
    ("group", "name", "is_found"),
    [("Mole", "Guacamole Golem", True), ("Mole", "Immolever", False), ("MOLE", "Mole", False), ("mole", "Moles", True)],
)
def test_a_group_is_known_by_its_name_inside_another(group, name, is_found):
    searcher = Facts("Oddity", attributes={"effect": f"search 1 <named {group}>"})
    effect = fitted(searcher, [(Card(name, 1), Facts(name))], []).attributes["effect"]
    assert (effect == f'search 1 "{name}"') == is_found


@pytest.mark.parametrize(("treated", "is_that_card"), [('"Mole"', True), ('a "Mole" card', False)])
def test_a_member_of_a_group_is_not_the_card_of_that_name(treated, is_that_card):
    other = read_yugioh(Face("Shrew", f"(This card is always treated as {treated}.)", ["spell"]), None)
    searcher = Facts("Oddity", attributes={"effect": 'search 1 "Mole", search 1 <named Mole>'})
    by_name, by_group = fitted(searcher, [(Card("Shrew", 1), other)], []).attributes["effect"].split(", ")
    assert ("Shrew" in by_name, "Shrew" in by_group) == (is_that_card, True)


def test_a_changeling_has_the_decks_creature_types():
    ogre, shifter = Facts("A", ["creature"], subtypes=["ogre"]), Facts("B", ["instant"], subtypes=["changeling"])
    sword = Facts("C", ["artifact", "creature"], subtypes=["equipment"])
    found = with_creature_types([ogre, shifter, sword, None])
    assert found == [ogre, replace(shifter, subtypes=["changeling", "ogre"]), sword, None]


@pytest.mark.parametrize(("attributes", "is_played"), [({}, False), ({"hp": 60}, True)])
def test_a_search_by_hp_waits_for_a_pokemon_that_the_data_lacks(attributes, is_played):
    cards = [Card("Ball", 4), Card("Newcomer", 4, ("basic",), attributes)]
    ball = Facts("Ball", ["trainer"], {"effect": "search 1 #pokemon and hp<=90"})
    assert ("effect" in with_known_targets(cards, [ball, None], knows_basics=True)[0].attributes) == is_played


def test_a_monster_that_needs_a_tribute_has_no_effect():
    assert told(read_yugioh(Face("Oddity", f"{SUMMONED} Draw 1 card.", ["monster"]), 5).attributes) is None


def test_a_group_of_cards_is_no_mention_of_its_namesake():
    text = 'Your "Mole" monsters and "Vole" Quick-Play Spells hum while you control "Shrew".'
    assert read_yugioh(Face("Oddity", text, ["spell"]), None).details["mentions"] == "Shrew"


TO_HAND = "reveal it, and put it into your hand. Then, shuffle your deck."


@pytest.mark.parametrize(
    ("kind", "text", "steps"),
    [
        ("supporter", "Shuffle your hand into your deck. Then, draw 9 cards.", "shuffle hand, draw 9"),
        ("supporter", "Draw 2 cards. If you have exactly 6 Prize cards remaining, draw 9 cards instead.", "draw 9"),
        ("supporter", "Draw cards until you have 9 cards in your hand.", "draw to 9"),
        ("supporter", "Draw 4 cards. If it rains, draw 2 more cards.", "draw 4 ~"),
        ("item", f"Search your deck for a Stage 2 {{W}} Pokémon, {TO_HAND}", "search 1 #stage2 and type==water"),
        (
            "item",
            f'Search your deck for an Item card that has "Mole" in its name, {TO_HAND}',
            "search 1 #item and <named Mole>",
        ),
        (
            "item",
            "Look at the top 9 cards of your deck. You may reveal any number of Stadium cards you find there and put "
            "them into your hand. Discard the other cards.",
            "look 9 take 9 #stadium rest discarded",
        ),
        (
            "stadium",
            "Once during each player's turn, that player may search their deck for a Basic Pokémon and put it onto "
            "their Bench. Then, that player shuffles their deck.",
            "once stadium, stay, search 1 #basics to play ~",
        ),
        ("item", f"Search your deck for a Shiny Pokémon, {TO_HAND}", None),
        ("supporter", "You can use this card only if it rains. Draw 4 cards.", None),
        ("tool", "Draw 4 cards.", None),
    ],
)
def test_pokemon(kind, text, steps):
    assert told(read_pokemon(Face("Oddity", text, [kind]))) == steps


LOOK = "[Main] Look at 6 cards from the top of your deck; reveal up to"


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        (
            f"{LOOK} 2 red Events, add them to your hand and trash the rest.",
            "look 6 take 2 #red and #event rest discarded",
        ),
        (
            f"{LOOK} 1 [Gull] or [Tern] with a cost of 3 or less and add it to your hand. Then, place the rest at the "
            "top or bottom of your deck in any order.",
            'look 6 take 1 ("Gull" or "Tern") and cost<=3 ~',
        ),
        (
            f'{LOOK} 1 card with a type including "Sky" and add it to your hand. Then, trash the rest.',
            "look 6 take 1 <trait Sky> rest discarded",
        ),
        (
            f"{LOOK} 1 card with a cost of 3 to 7 and add it to your hand. Then, trash the rest.",
            "look 6 take 1 cost>=3 and cost<=7 rest discarded",
        ),
        ("[Main] Draw 4 cards and place 1 card from your hand at the top of your deck.", "draw 4, put back 1"),
        ("[Main] If you have 2 or less Life cards, draw 4 cards.", None),
        ("[Main] You may rest 2 of your DON!! cards: Draw 4 cards.", None),
        ("[Counter] Draw 4 cards.", None),
    ],
)
def test_one_piece(text, steps):
    assert told(read_onepiece(Face("Oddity", text, ["event"])).attributes) == steps


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Draw 6 cards. Summon two 3/3 Moles.", "draw 6"),
        ("Draw 6 cards. Costs (1) less for each Mole.", "draw 6 ~"),
        ("Choose One - Hum; or Draw 6 cards.", "draw 6 ~"),
        ("Deal 1 damage. Combo: Draw 6 cards.", None),
        ("Give a minion +1/+1. Draw 6 cards.", None),
        ("Draw 6 cards. Discard any Moles drawn.", None),
    ],
)
def test_hearthstone(text, steps):
    assert told(read_hearthstone(Face("Oddity", text, ["spell"]))) == steps


@pytest.mark.parametrize(
    ("text", "abilities", "steps"),
    [
        ("Discard your hand. Draw 6 cards.", [], "discard hand, draw 6"),
        ("Draw 6 cards.", ["For each Mole, you pay 1 ⬡ less to play this action."], "draw 6 ~"),
        ("Draw 6 cards.", ["You can't play this action in the rain."], None),
        (
            "",
            [
                "When you play this character and whenever he hums, look at the top 6 cards of your deck. You may "
                "reveal an item card and put it into your hand. Put the rest on the bottom of your deck in any order."
            ],
            "stay, look 6 take 1 #item",
        ),
        ("", ["When you play this character, if it rains, draw a card."], None),
        ("", ["Whenever this character quests, draw a card."], None),
    ],
)
def test_lorcana(text, abilities, steps):
    assert told(read_lorcana(Face("Oddity", text, ["action" if text else "character"]), abilities)) == steps
