from fractions import Fraction
from math import comb

import pytest

from bot.commands.call_text import read_call
from bot.commands.context import Context, InlineWorkers
from bot.commands.dispatch import dispatch
from bot.commands.registry import COMMANDS
from bot.layout import WIDTH
from bot.scope import Caller, Scope
from tests.bot.conftest import labels_of, text_of

AZORIUS = (
    "10 Plains, 8 Island, 4 Tundra #land #W #U, 2 Cave #mdfc #W #mana_cost=3W, "
    "4 Wrath #mana_cost=2WW, 4 Denial #mana_cost=UU, 28 Filler"
)


@pytest.fixture
def data_of(server):
    """The console's JSON for a command in this server."""
    caller = Caller(Scope("server", server.guild.id))

    async def data_of(line):
        call = read_call(line, COMMANDS)
        context = Context(caller, server.bot.store, server.bot.cards, InlineWorkers())
        return (await dispatch(context, COMMANDS[call.command], call)).data

    return data_of


async def save(server, cards, **options):
    result = await server.slash("deck save", name="mine", list=cards, **options)
    assert "did not work" not in text_of(result.response)


async def said(server, command, **options):
    return text_of((await server.slash(f"mana {command}", **options)).response)


async def test_sources_gives_the_count_its_neighbours_a_chart_and_the_credit(server):
    text = await said(server, "sources", cost="1WW")
    assert text.startswith("18 white sources for 1WW: 92.49%")
    assert all(part in text for part in ("17  89.65%", "19  94.82%", "25 lands", "target is 92%", "Frank Karsten"))
    [chart] = server.bot.scheduler.charts
    assert ([chart.labels[index] for index in chart.marked], chart.target) == (["18"], 0.92)


@pytest.mark.parametrize(
    ("options", "solution", "lands", "seen"),
    [
        ("cost:1WW deck:60 lands:25", {"W": 18}, 25, 9),
        ("cost:2BB game:commander lands:41", {"B": 26}, 41, 11),
        ("cost:2BB deck:99", {"B": 26}, 41, 11),
        ("cost:g game:limited", {"G": 9}, 17, 7),
        ("cost:{4}{R} deck:80", {"R": 13}, 35, 11),
        ("cost:UU lands:30", {"U": 23}, 30, 8),
        ("cost:C target:88.96", {"C": 13}, 25, 7),
        ("cost:C target:88.97", {"C": 14}, 25, 7),
        ("cost:W target:100", {"W": 25}, 25, 7),
        ("cost:1GWW", {"W": 16, "G": 10}, 25, 10),
        ("cost:1{U/W}{W/U}", {"W/U": 18}, 25, 9),
        ("cost:XRR", {"R": 21}, 25, 8),
        ("cost:{2/W}{2/W}", {"W": 21}, 25, 8),
        ("cost:1{B/P}", {}, 25, 7),
        ("cost:4", {}, 25, 10),
    ],
)
async def test_sources_json(data_of, options, solution, lands, seen):
    data = await data_of(f"/mana sources {options}")
    assert (data["solution"], data["lands"], data["seen"], data["exact"]) == (solution, lands, seen, True)
    assert Fraction(data["probability"]) >= Fraction(data["target"])


async def test_98_cards_take_the_99_card_rules_only_in_commander(server):
    assert "99-card rules" in await said(server, "sources", cost="W", deck="98", game="commander")
    assert "99-card rules" not in await said(server, "sources", cost="W", deck="98")


async def test_sources_says_what_it_assumed(server):
    assert "21 lands (in proportion to 25 in 60)" in await said(server, "sources", cost="W", deck="50")
    assert "per colour" in await said(server, "sources", cost="WU")
    assert "X counts as 0" in await said(server, "sources", cost="XW")
    assert "target is 99%" in await said(server, "sources", cost="12W")


async def test_too_few_lands_put_every_target_out_of_reach(server, data_of):
    assert "out of reach: the best possible is 0%" in await said(server, "sources", cost="4WW", lands=5)
    assert (await data_of("/mana sources 4WW lands:5"))["probability"] == "0"


async def test_sources_of_a_saved_deck(server, data_of):
    await save(server, AZORIUS)
    saved, plain = await data_of("/mana sources UU deck:mine"), await data_of("/mana sources UU deck:60 lands:24")
    assert (saved["solution"], saved["colours"]["U"]["has"]) == (plain["solution"], 12)
    text = await said(server, "sources", cost="UU", deck="mine")
    assert "Now in mine: 12 blue sources" in text
    assert f"{plain['solution']['U'] - 12} short" in text
    assert "12 blue sources, enough" in await said(server, "sources", cost="UU", deck="mine", lands=10)


async def test_a_default_game_without_mana_gives_way(server):
    await server.bot.store.settings.set_default_game(Scope("server", server.guild.id), "yugioh")
    assert (await said(server, "sources", cost="1WW")).startswith("18 white sources")


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("sources", {"cost": "Wrath"}, "is not a mana cost"),
        ("sources", {"cost": "1R // W"}, "one half"),
        ("sources", {"cost": "W", "lands": 61}, "cannot hold 61 lands"),
        ("sources", {"cost": "W", "target": "101"}, "target is a percentage"),
        ("sources", {"cost": "3W", "deck": "9"}, "has only 9"),
        ("sources", {"cost": "W", "game": "pokemon"}, "has no lands"),
        ("sources", {"cost": "W", "deck": "mine"}, "I know of no lands in this deck"),
        ("curve", {"deck": "mine"}, "no Magic card data"),
        ("curve", {"deck": "60"}, "needs a saved deck"),
        ("curve", {"deck": "yours"}, "No deck called"),
    ],
)
async def test_errors_are_private_and_name_the_cause(server, command, options, cause):
    await save(server, "60 Mystery")
    response = (await server.slash(f"mana {command}", **options)).response
    assert response.ephemeral
    assert cause in text_of(response)


@pytest.mark.parametrize("options", ["", "going:second", "game:commander"])
async def test_curve_agrees_with_combo(server, data_of, options):
    await save(server, AZORIUS)
    curve = await data_of(f"/mana curve mine {options}")
    assert {spell["name"] for spell in curve["spells"]} == {"Cave", "Wrath", "Denial"}
    for spell in curve["spells"]:
        by = f"by turn {spell['turn']}"
        question = f"/combo pay {spell['cost']} {by} given {spell['name']} {by}"
        assert spell["probability"] == (await data_of(f"{question} deck:mine {options}"))["probability"]
        with_lands = f"{question} and pay {spell['turn']} {by} deck:mine {options}"
        assert spell["given_lands"] == (await data_of(with_lands))["probability"]
    for drop in curve["land_drops"]:
        seen = drop["seen"]
        hands = sum(comb(24, lands) * comb(36, seen - lands) for lands in range(drop["turn"], seen + 1))
        assert (seen - drop["turn"], Fraction(drop["probability"])) == (
            7 if options else 6,
            Fraction(hands, comb(60, seen)),
        )


async def test_curve_names_the_short_colour_and_the_model(server):
    await save(server, AZORIUS)
    text = await said(server, "curve", deck="mine")
    assert text.startswith("Hardest on curve: Denial")
    assert "Shortest colour: blue (12 sources)" in text
    assert "One land a turn, all untapped, no ramp" in text
    assert "card data" not in text
    assert all(len(line) <= WIDTH for table in text.split("```")[1::2] for line in table.splitlines())
    chart = server.bot.scheduler.charts[-1]
    assert chart.horizontal
    assert (chart.labels[0], list(chart.chances)) == ("T2 Denial", sorted(chart.chances))


async def test_curve_without_card_data_says_what_is_missing(server):
    await save(server, "20 Plains, 4 Tundra, 4 Cavern #land, 32 Wrath")
    text = await said(server, "curve", deck="mine")
    assert "taken to be no lands: Tundra, Wrath." in text
    assert "pay only generic costs: Cavern." in text
    assert "No known cost, so left out: Tundra, Wrath." in text
    assert all(part in text for part in ("no Magic card data", "#land #W #U", "#mana_cost=2WW"))


async def test_a_long_curve_shows_the_rest_on_a_button(server):
    spells = ", ".join(f"2 Spell {letter} #mana_cost={number}G" for number, letter in enumerate("abcdefghijklmn"))
    await save(server, f"32 Forest, {spells}")
    response = (await server.slash("mana curve", deck="mine")).response
    assert "Spell a" not in text_of(response)
    assert "Spell a" in text_of((await server.other.click(response, label="All 14 spells")).response)


@pytest.mark.parametrize(("command", "options"), [("sources", {"cost": "1WW"}), ("curve", {})])
async def test_a_private_reply_can_be_shared(server, command, options):
    await save(server, AZORIUS)
    private = (await server.slash(f"mana {command}", deck="mine", private=True, **options)).response
    assert private.ephemeral
    assert "Share" in labels_of(private)
    shared = (await server.player.click(private, label="Share")).response
    assert not shared.ephemeral
    assert shared.embeds[0].title == private.embeds[0].title
