"""Made-up cards in Magic's wording."""

import pytest

from calc.cardtext.facts import Face
from calc.cardtext.magic import read_magic
from calc.cardtext.roles import magic_roles
from calc.language.steps import read_effect

FIND = "Search your library for"
SHUFFLE = "then shuffle."


def face(type_line, text, cost="{2}"):
    types, _, subtypes = type_line.partition("—")
    return Face("Oddity", text, types.split(), subtypes.split(), "" if "Land" in types else cost)


@pytest.mark.parametrize(
    ("type_line", "text", "steps"),
    [
        ("Artifact", "{T}: Add {C}{C}{C}{C}.", "tap for CCCC"),
        ("Artifact", "{T}: Add {C}.\n{T}: Add {B} or {G}. Oddity deals 2 damage to you.", "tap for C/B/G"),
        ("Artifact", "This artifact enters tapped.\n{T}: Add {U}{R}.", "tap for UR, tapped"),
        ("Creature", "Reach\n{T}: Add one mana of any color.", "tap for any, tapped"),
        ("Creature", "Haste\n{T}: Add {R}.", "tap for R"),
        ("Creature", "When this creature enters, you gain 5 life and draw two cards.", "draw 2"),
        ("Instant", "Scry 4, then draw a card. (A reminder: discard nothing.)", "scry 4, draw 1"),
        (
            "Instant",
            "As an additional cost to cast this spell, discard a land card.\nDraw five cards.",
            "discard 1 land, draw 5",
        ),
        ("Instant", "Draw four cards, then put a card from your hand on top of your library.", "draw 4, put back 1"),
        ("Sorcery", "Add {G}{G}{W}.", "add GGW"),
        (
            "Sorcery",
            f"{FIND} up to three basic Swamp or Forest cards, put them onto the battlefield tapped, {SHUFFLE}",
            "search 3 basic and (Swamp or Forest) to play tapped",
        ),
        (
            "Sorcery",
            f"{FIND} up to two Gate cards, put one onto the battlefield and the other into your hand, {SHUFFLE}",
            "search 1 #gate to play, search 1 #gate",
        ),
        (
            "Sorcery",
            f"{FIND} an artifact card with mana value 4 or less, reveal it, then shuffle and put that card on top.",
            "search 1 #artifact and (mv<=4 or land) to top",
        ),
        (
            "Sorcery",
            "Look at the top nine cards of your library. You may reveal a nonland, non-Ogre card from among them and "
            "put it into your hand. Put the rest into your graveyard.",
            "look 9 take 1 #nonland and not #ogre rest discarded",
        ),
        (
            "Artifact",
            f"{{3}}{{G}}, {{T}}, Sacrifice this artifact: {FIND} a card, put it into your hand, {SHUFFLE}",
            "later cost 3G, search 1 any",
        ),
        ("Land", "This land enters tapped.\nWhen this land enters, scry 3.\n{T}: Add {U}.", "tapped, scry 3"),
        ("Land", "This land enters tapped unless you control four or more Elves.", "tapped unless 4+ #elf"),
        (
            "Land",
            "This land enters tapped unless you control a Plains or an Ogre.",
            "tapped unless 1+ (Plains or #ogre)",
        ),
        ("Land", "Oddity enters tapped unless you control one or fewer other lands.", "tapped unless at most 1 land"),
        (
            "Land",
            "As this land enters, you may reveal an Ogre card from your hand. If you don't, this land enters tapped.",
            "tapped unless 1+ #ogre in hand",
        ),
        (
            "Land",
            f"{{T}}, Sacrifice Oddity: {FIND} a Gate card, put it onto the battlefield tapped, {SHUFFLE}",
            "tapped",
        ),
        ("Instant", f"{FIND} a card named Oddity, put it into your hand, {SHUFFLE}", 'search 1 "Oddity"'),
        ("Instant", "Draw two cards. If you control an Ogre, you gain 5 life.", "draw 2"),
        ("Land", "Oddity enters tapped.\nWhen Oddity enters, sacrifice it unless you pay {2}.", "tapped, cost 2"),
        ("Land", "{T}: Add {G}{G}. Oddity deals 3 damage to you.", "tap for GG"),
    ],
)
def test_a_regular_wording_becomes_steps(type_line, text, steps):
    assert read_magic([face(type_line, text)]) == {"effect": steps}
    read_effect(steps)


@pytest.mark.parametrize(
    ("type_line", "text", "steps", "why"),
    [
        ("Artifact", "{1}, {T}: Add {W}{G}.", "tap for W/G", "either colour"),
        ("Artifact", "{T}: Add {W}.\n{5}, {T}, Sacrifice this artifact: Draw a card.", "tap for W", "part of"),
        ("Creature — Ogre", "{T}: Add {R} for each Ogre you control.", "tap for R, tapped", "one mana"),
        ("Instant", "Choose one —\n• Destroy target Wall.\n• Draw six cards.", "draw 6", "modes"),
        ("Sorcery", "Add four mana of any one color.", "add 4 any", "one colour"),
        ("Land", "{1}, {T}: Add {W}{G}.", "needs 1+ land", "first land"),
        ("Land", "{3}, {T}: Add {R} for each Mountain you control.", "needs 4+ Mountain", "one mana"),
        ("Land", "This land enters tapped unless it is raining.", "tapped", "always"),
        ("Land", "{T}: Add {C}{C}. Activate only if it is raining.", "tapped", "one mana"),
        ("Land", "When this land enters, sacrifice a Gate.\n{T}: Add {B}{B}.", "tapped", "one mana"),
    ],
)
def test_an_approximation_says_what_it_is(type_line, text, steps, why):
    read = read_magic([face(type_line, text)])
    assert read["effect"] == steps
    assert why in read["approximation"]


@pytest.mark.parametrize(
    ("type_line", "text"),
    [
        ("Instant", "Destroy target Wall. Draw a card."),
        ("Instant", "As an additional cost to cast this spell, sacrifice an Ogre.\nDraw two cards."),
        ("Instant", "Draw two cards, then discard a card at random."),
        ("Instant", "If it is raining, you gain 2 life, then draw two cards."),
        ("Instant", "Discard a card, then draw two cards."),
        ("Instant", "Cast this spell only during combat.\nDraw a card."),
        ("Sorcery", f"{FIND} an Ogre card and/or an Elf card, put them into your hand, {SHUFFLE}"),
        ("Creature", "When this creature dies, draw a card."),
        ("Creature", "When this creature enters, if you control an Ogre, draw a card."),
        ("Creature", "As an additional cost to cast this spell, hum.\n{T}: Add {G}."),
        ("Land", "{T}: Add {C}. If it is raining, add {C}{C} instead."),
        ("Creature", "Echo {5}\n{T}: Add {G}."),
        ("Creature", f"{{T}}, Sacrifice this creature: {FIND} a land card, put it into your hand, {SHUFFLE}"),
        ("Creature", "{1}: Level 2\n{T}: Add {G}."),
        ("Artifact", "{T}: Add {C}{C}. Spend this mana only on Ogres."),
        ("Artifact", "{T}: Add {C}{C}. Activate only if it is raining."),
        ("Artifact", "{T}: Add {C}{C}.\nAt the beginning of your upkeep, discard a card."),
        ("Artifact", "Max speed — {T}: Add {C}."),
        ("Enchantment — Aura", "Enchant creature\nWhen this Aura enters, draw a card."),
    ],
)
def test_what_the_steps_cannot_say_is_no_effect(type_line, text):
    assert list(read_magic([face(type_line, text)])) == ["unmodelled"]


@pytest.mark.parametrize(
    ("type_line", "text"),
    [
        ("Creature", "Flying"),
        ("Creature", "This spell costs {1} less to cast for each Ogre."),
        ("Land", "You may have this land enter tapped as a copy of an Ogre.\n{T}: Add {C}."),
        ("Land", "As this land enters, you may pay 4 life. If you don't, it enters tapped.\n{T}: Add {U}."),
        ("Land", "You may have this land enter tapped. If you do, you gain 9 life."),
        ("Land", "Each land is a Gate in addition to its other land types."),
    ],
)
def test_a_card_that_does_nothing_of_the_kind_is_not_marked(type_line, text):
    assert read_magic([face(type_line, text)]) == {}


def test_half_of_a_split_card_has_its_own_cost():
    halves = [face("Instant", "Draw two cards.", "{3}{U}"), face("Instant", "You gain 1 life.", "{W}")]
    assert read_magic(halves) == {"effect": "cost {3}{U}, draw 2"}


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("Whenever an Ogre attacks, create a Treasure token.", "ramp"),
        (f"{FIND} a Swamp card, put it into your hand, {SHUFFLE}", "ramp"),
        (f"{FIND} a nonland card, put it into your hand, {SHUFFLE}", "tutor"),
        ("At the beginning of your upkeep, you may draw two cards.", "draw"),
        ("Whenever you draw a card, you gain 3 life.", ""),
        ("Exile target tapped creature. Its controller may search their library for a land card.", "removal"),
        ("Exile target creature you control, then return it to the battlefield.", ""),
        ("Exile target creature card from a graveyard.", ""),
        ("Exile target creature. Return it to the battlefield at the next end step.", ""),
        ("Put target tapped creature on top of its owner's library.", "removal"),
        ("Look at the top nine cards of your library. Put a land card from among them onto the battlefield.", "ramp"),
        ("Destroy all green creatures.", "wipe"),
        ("Each player chooses an Ogre they control, then sacrifices the rest.", "wipe"),
        ("Return up to two target creatures to their owners' hands.", "removal"),
        ("Gain control of target Ogre creature.", "removal"),
        ("Gain control of target creature until end of turn.", ""),
        ("Counter target Ogre spell. Draw a card.", "draw counterspell"),
    ],
)
def test_roles(text, roles):
    assert magic_roles([face("Sorcery", text)]) == roles.split()
    assert not magic_roles([face("Land", text)])
