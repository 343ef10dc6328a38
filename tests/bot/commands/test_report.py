from fractions import Fraction
from math import comb

import pytest

from bot.charts.alt_text import alt_text
from bot.commands.dispatch import dispatch
from bot.commands.registry import COMMANDS
from bot.console.session import wait
from bot.reply import Call
from calc import read_deck
from calc.budget import Budget, PausedError
from calc.model.games import all_games, get_game
from calc.model.reports import plan_of
from calc.queries import counting, report
from calc.queries.report import Finding, Report
from calc.wording.report import finding_words
from tests.bot.commands.deck_helpers import MAGIC_CARDS, install, refusal, run, said
from tests.bot.commands.report_decks import COMMANDER, DECKS, POKEMON, YUGIOH
from tests.bot.conftest import labels_of, menus_of, pick, text_of


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(counting, "_ROUGH_SHARE", 400)
    monkeypatch.setattr(counting, "_ROUGH_WORK", 300_000)


def reported(console, deck, *first):
    saving = dispatch(console.context, COMMANDS["deck save"], Call("deck save", {"name": "my deck", "list": deck}))
    assert not wait(console.loop, saving).failed
    assert not any(console.answer(line).failed for line in first)
    reply = console.answer("/report deck:my deck")
    assert not reply.failed, reply.data
    return reply


def figures_of(reply):
    return {figure["label"]: Fraction(figure["probability"]) for figure in reply.data["figures"]}


def assert_repeatable(console, reply):
    for figure in {figure["command"]: figure for figure in reply.data["figures"]}.values():
        again = console.answer(figure["command"]).data
        assert (again.get("probability"), again.get("exact")) == (figure["probability"], figure["exact"]), figure


@pytest.mark.parametrize("game", DECKS)
def test_each_command_gives_the_very_same_number(console, game):
    reply = reported(console, DECKS[game], "/settings effects:on")
    assert len(reply.data["figures"]) > 40
    assert any(not figure["exact"] for figure in reply.data["figures"]) or game != "commander"
    assert_repeatable(console, reply)


def test_awkward_names_are_asked_about_as_themselves(console):
    names = ['Big "Al"', "Fire and Ice", "Last turn: Go", "{count}", "2 Bad", "灰流うらら", "Draw", "no"]
    deck = "// game: pokemon\n" + "".join(f"{n} {name} #basics #two words\n" for n, name in enumerate(names, 1))
    reply = reported(console, deck + "24 Filler")
    some = [chance for label, chance in figures_of(reply).items() if label.endswith(", Some")]
    assert len(set(some)) == len(names)
    assert some == sorted(some, reverse=True)
    assert_repeatable(console, reply)


@pytest.mark.parametrize("game", DECKS)
def test_every_row_of_the_plan_is_filled_and_can_be_said(game):
    deck = read_deck(DECKS[game])
    result = Report(deck, get_game(game), plays=True).answer(Budget())
    shown = {(sheet.plan.title, row.plan.label) for sheet in result.sheets for row in sheet.rows}
    planned = {(table.title, row.label) for table in plan_of(result.game).tables for row in table.rows}
    # What these decks have no cards for, and the goal, where a row of the game's own says the same.
    assert {title for title, label in planned - shown if label != "{name}"} <= {
        "Two cards together",
        *(["Mana by turn", "Tapped lands"] if game == "magic" else []),
    }
    for sheet in result.sheets:
        for row in filter(lambda row: row.finding, sheet.rows):
            assert "{" not in finding_words(Finding(row.finding, sheet, row))


def test_pokemon_figures_are_for_an_opener_with_a_basic(console):
    reply = reported(console, POKEMON)
    figures, hands = figures_of(reply), comb(60, 7) - comb(50, 7)
    assert figures["At a glance: Mulligan, 1st"] == Fraction(comb(50, 7), comb(60, 7))
    assert figures["At a glance: Two Basics to start, 1st"] == 1 - Fraction(10 * comb(50, 6), hands)
    assert figures["In your opener: 4 Pup, Held"] == Fraction(comb(60, 7) - comb(56, 7), hands)
    assert figures["In your opener: 4 Pup, Forced"] == Fraction(comb(54, 7) - comb(50, 7), hands)
    assert figures["Prized: 1 Wolf, All"] == Fraction(comb(59, 7) - comb(49, 7), hands) * Fraction(6, 53)
    assert "At a glance: Supporter on T1, 1st" not in figures
    assert "You mulligan 26% of your hands. 10 Basics is few." in reply.data["findings"]


def test_a_goal_leads_and_a_pot_has_a_worth(console):
    reply = reported(console, YUGIOH, "/deck goal name:my deck goal:playable query:starter")
    figures = figures_of(reply)
    five, six = (1 - Fraction(comb(34, seen), comb(40, seen)) for seen in (5, 6))
    assert (figures["Goals, as drawn: Playable, 1st"], figures["Goals, as drawn: Playable, 2nd"]) == (five, six)
    assert figures["What each effect is worth: Pot"] == five
    pot_and_no_starter = Fraction(comb(34, 5) - comb(32, 5), comb(40, 5))
    played = five + pot_and_no_starter * (1 - Fraction(comb(29, 2), comb(35, 2)))
    assert figures["At a glance: Playable, 1st"] == figures["What each effect is worth: With them all"] == played
    assert "playable" in reply.data["findings"][0]
    assert "Starters in hand: 0: 42%" in alt_text(reply.chart)


def test_a_goal_for_one_side_and_a_goal_that_no_longer_fits(console):
    goals = [f"/deck goal name:my deck goal:{goal}" for goal in ("late query:starter going second", "old query:Alder")]
    deck = "// game: yugioh\n6 Scout #starter\n3 Alder\n31 Filler"
    reply = reported(console, deck, *goals, "/deck edit name:my deck changes:-3 Alder, +3 Oak")
    assert reply.data["findings"][0] == "In 65% of games going second, you meet your goal “late”."
    assert reply.chart.warnings == ["No longer fits the deck: the goal old."]


def test_nothing_is_said_of_a_turn_that_the_deck_cannot_reach(console):
    reply = reported(console, "// game: yugioh\n3 Scout #starter\n3 Anvil")
    assert "turn 6" not in " ".join(reply.data["findings"])


def test_one_piece_searchers_and_triggers(console):
    figures = figures_of(reported(console, DECKS["onepiece"]))
    assert figures["Searchers that hit: Lookout"] == 1 - Fraction(comb(35, 5), comb(49, 5))
    assert figures["Triggers in 4 life: 0"] == Fraction(comb(38, 4), comb(50, 4))


@pytest.mark.parametrize(("lands", "weakness"), [(14, "14 lands is few"), (34, "34 lands is a lot")])
def test_the_findings_name_what_is_wrong_with_the_mana(console, lands, weakness):
    reply = reported(console, f"// game: magic\n{lands} Forest\n{60 - lands} Bear #mana_cost=1G")
    assert weakness in " ".join(reply.data["findings"])


def test_no_land_figure_rests_on_the_basics_of_a_deck_that_must_have_more(console):
    reply = reported(console, "// game: magic\n8 Island\n4 Vents\n4 Tarn\n4 Opt\n40 Filler")
    assert not [label for label in figures_of(reply) if "land" in label.lower() or "At a glance" in label]
    assert figures_of(reply)["Any one card: 4-of, Open"] == 1 - Fraction(comb(56, 7), comb(60, 7))
    assert reply.data["missing_tags"][0] == "land"
    assert len(reply.data["findings"]) == 2


def test_no_commander_is_cast_from_lands_that_are_not_known(console):
    deck = "// game: commander\n12 Island\n25 Grotto\n62 Filler\nCommander:\n1 Baron #mana_cost=2UU"
    assert not [label for label in figures_of(reported(console, deck)) if "Baron" in label]
    reply = reported(console, deck.replace("Grotto", "Grotto #land").replace("Filler", "Bear #mana_cost=2"))
    assert "At a glance: Baron by T4" in figures_of(reply)
    assert reply.chart.warnings == ["No colour is known for 1 kind of land."]


def test_lands_by_name_and_by_tag_count_together(console):
    figures = figures_of(reported(console, "// game: magic\n14 lands\n10 Island\n36 Filler"))
    assert figures["Lands in your seven: 3"] == Fraction(comb(24, 3) * comb(36, 4), comb(60, 7))


def test_card_data_that_misses_much_of_the_deck_is_not_used(console, tmp_path):
    install(tmp_path, "magic", MAGIC_CARDS)
    reply = reported(console, "// game: magic\n24 Hot Spring\n4 Spark Storm\n32 Unheard Of")
    assert not [label for label in figures_of(reply) if "Tags" in label or "At a glance" in label]
    assert any("lacks 32 cards" in getattr(block, "text", "") for block in reply.blocks)


def test_past_its_allowance_a_report_says_so(console, monkeypatch):
    monkeypatch.setattr(report, "_PLAYED_WORK", 150_000)
    reply = reported(console, COMMANDER, "/settings effects:on")
    assert any("Too much work" in getattr(block, "text", "") for block in reply.blocks)
    assert "Every land drop: T4" in figures_of(reply)


def test_the_commander_on_time_is_worked_out_once():
    known = Report(read_deck(COMMANDER), get_game("commander")).answer(Budget()).known
    assert len([probe for probe in known if probe.keep and probe.question.startswith("cast")]) == 1


def test_a_heavy_report_leaves_the_quick_lane():
    with pytest.raises(PausedError):
        Report(read_deck(COMMANDER), get_game("commander")).answer(Budget(pause_at=20_000))


@pytest.mark.parametrize("game", [game.id for game in all_games()])
def test_a_bare_list_of_any_game_gets_a_report(console, game):
    reply = reported(console, f"// game: {game}\n4 Alder\n4 Birch\n2 Cedar\n50 Filler")
    # These findings look at turn 6, and hold'em is over by then.
    assert reply.data["findings"] or game == "holdem"
    assert reply.data["missing_tags"]
    assert reply.chart.panels


async def test_from_a_save_to_a_report_that_asks_for_its_tags(server):
    deck = "3 Scout\n3 Ranger, the Bold\n34 Filler"
    saved = (await server.slash("deck save", name="knights", game="yugioh", list=deck)).response
    front = (await server.player.click(saved, label=labels_of(saved)[0])).response
    assert "Which cards are your starters?" in text_of(front)
    assert "Best change" not in labels_of(front)
    tagged = (await pick(server.player, front, "Scout", "Ranger, the Bold")).response
    front = (await server.player.click(tagged, label="Report")).response
    assert "42% of your five-card hands are dealt no starter" in text_of(front)
    assert "Which cards are hand traps?" in text_of(front)
    assert labels_of(front) == ["Hands", "Draws", "Best change"]

    hands = await server.other.click(front, label="Hands")
    assert hands.ephemeral
    commands = await pick(server.other, hands.response, "Starters in hand")
    assert "/combo exactly 1 #starter deck:knights going:second turn:1" in text_of(commands.response)
    commands = await pick(server.other, hands.response, "At a glance")
    assert "/combo 1+ #starter deck:knights going:first turn:1" in text_of(commands.response)


async def test_the_played_figures_take_the_place_of_the_plain_ones(server):
    await said(server, "deck save", name="fen", list=COMMANDER)
    await server.slash("report", deck="fen")
    plain, played = server.bot.scheduler.charts
    assert [mark.label for mark in plain.rings][:2] == ["Baron by T4", "Keepable seven"]
    assert [mark.label for mark in played.rings][:2] == ["Baron by T4", "Baron by T3"]
    assert "Effects played" in text_of(server.channel.history()[-1])


async def test_a_tag_with_no_cards_is_picked_from_lists(server):
    names = [f"Spell {first}{second}" for first in "BCD" for second in "abcdefghij"]
    await said(server, "deck save", name="wide", list="1 Opt #key\n" + "\n".join(f"2 {name}" for name in names))
    lists = (await server.slash("deck tag", name="wide", tag="key")).response
    assert [len(menu["options"]) for menu in menus_of(lists)] == [25, 5]
    await pick(server.player, lists, names[0])
    assert "key: 5 cards in all" in text_of((await pick(server.player, lists, names[-1])).response)
    assert "Only" in refusal(await server.other.slash(server.channel, "deck tag", name="wide", tag="key"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"deck": "tiny"}, "enough for an opening hand"),
        ({"deck": "60"}, "No deck called"),
        ({"deck": "tiny", "page": "x"}, "mana, draws"),
    ],
)
async def test_refusals(server, options, cause):
    await said(server, "deck save", name="tiny", list="2 Opt")
    assert cause in (await run(server, "report", **options)).data["error"]
