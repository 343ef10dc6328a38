"""Effects in every command that takes them, and the played figure beside a plain one."""

import pickle
import re
from fractions import Fraction
from math import comb

import pytest

from bot.commands import context
from calc.budget import Budget
from calc.methods.play import estimates
from calc.methods.solve import by_games
from calc.model.deck import Card, Deck
from calc.model.figures import Estimate, Figure
from calc.queries import ignored
from calc.queries.reading import Situation, read
from calc.wording.figures import headline
from calc.wording.numbers import percent
from tests.bot.commands.deck_helpers import manager_of, refusal, run, said, stored
from tests.bot.conftest import labels_of, menus_of, pick, text_of

POTS = "// game: yugioh\n9 Scout #starter\n3 Pot #effect=once, look 6 take 1\n28 Filler"
ELVES = "// game: magic\n22 Forest\n8 Elf #effect=cost G, tap for G, tapped\n30 Filler"
SHORT_OF_LANDS = "2 Forest, 2 Elf, 3 Filler"


def with_pots(starters=9, pots=3):
    """A miss is five cards with no starter, and then, if one is a Pot, six more with none."""
    no_starter, neither = (Fraction(comb(40 - out, 5), comb(40, 5)) for out in (starters, starters + pots))
    return 1 - neither - (no_starter - neither) * Fraction(comb(35 - starters, 6), comb(35, 6))


PLAIN, PLAYED = with_pots(pots=0), with_pots()


@pytest.fixture(autouse=True)
def jobs_cross_processes(monkeypatch):
    """A slow played figure sends a whole reading out of one worker and into another."""

    def sent(value):
        return pickle.loads(pickle.dumps(value))

    async def run_job(self, caller, job, *, slow=False):
        return sent(sent(job)(context.Budget()))

    monkeypatch.setattr(context.InlineWorkers, "run", run_job)


@pytest.fixture
async def server(server):
    await said(server, "deck save", name="pots", list=POTS)
    await said(server, "deck save", name="elves", list=ELVES)
    return server


async def chance(server, command="combo", **options):
    return Fraction((await run(server, command, **options)).data["probability"])


async def test_stated_effects_need_no_deck(server):
    text = await said(server, "combo", query="starter=9 with Pot=3 game:yugioh effects:Pot: once, look 6 take 1")
    assert all(words in text for words in (percent(PLAYED), "by turn 1", "Played at their best: Pot."))


async def test_stated_effects_beat_the_decks_own(server):
    assert await chance(server, query="starter", deck="pots", effects="on") == PLAYED
    assert await chance(server, query="starter", deck="pots", effects="Pot: none") == PLAIN


@pytest.mark.parametrize(("command", "asked"), [("combo", {"query": "starter"}), ("odds", {"card": "starter"})])
async def test_the_played_figure_stands_beside_the_plain_one(server, command, asked):
    assert await chance(server, command, deck="pots", **asked) == PLAIN
    answer = (await server.slash(command, deck="pots", **asked)).response
    assert text_of(answer).startswith(percent(PLAIN))
    assert f"With effects, by turn 1 going first (5 cards): {percent(PLAYED)}" in text_of(answer)
    played = (await server.player.click(answer, label="With effects")).response
    assert text_of(played).startswith(percent(PLAYED))


async def test_a_slow_played_figure_follows_as_an_edit(server, monkeypatch):
    monkeypatch.setattr(ignored, "SIDE_WORK", 0)
    result = await server.slash("combo", query="pay 4 by turn 3", deck="elves")
    first = [request.json for request in server.env.http_requests if request.method == "POST"][-1]["data"]["embeds"][0]
    assert first["title"] == "0% · impossible without effects"
    assert "leaves out the effects of Elf" in first["description"]
    assert "With effects: 56.07%" in text_of(result.response)
    assert "leaves out" not in text_of(result.response)


@pytest.mark.parametrize(
    ("options", "line"),
    [
        ({"query": "pay 4 by turn 3"}, "With effects: 56.07%"),
        ({"query": "what are the odds that I can pay 4 by turn three?"}, "With effects: 56.07%"),
        ({"query": "pay 4 by turn 3", "effects": "off"}, "leaves out the effects of Elf"),
        ({"query": "pay 4 by turn 3 given Elf by turn 2"}, "“given” can only be about the opener"),
    ],
)
async def test_impossible_never_stands_alone(server, options, line):
    text = await said(server, "combo", deck="elves", **options)
    assert "impossible without effects" in text
    assert line in text


async def test_a_verdict_never_stands_alone(server):
    text = await said(server, "mulligan", query="pay 3 by turn 2", deck="elves", hand=SHORT_OF_LANDS)
    assert "without effects" in text
    assert "With effects: keep, 100%" in text


async def test_a_hand_too_vague_to_play_still_gets_a_verdict(server):
    await said(server, "deck effect", name="elves", cards="Filler", does="cost 1, draw 1")
    await said(server, "deck tag", name="elves", tag="spell", cards="Filler, Elf")
    text = await said(
        server, "mulligan", query="pay 3 by turn 3", deck="elves", hand="3 Forest, 4 spell", effects="auto"
    )
    assert all(words in text for words in ("Keep · 100% without effects", "Name each one"))


@pytest.mark.parametrize(("query", "deck"), [("2-4 Forest", "elves"), ("Filler by turn 3", "elves"), ("A=4", "60")])
async def test_effects_that_do_not_bear_are_not_mentioned(server, query, deck):
    assert "effects" not in await said(server, "combo", query=query, deck=deck)


@pytest.mark.parametrize(
    ("command", "options", "line"),
    [
        (
            "solve",
            {"query": "starter=?", "target": "80"},
            f"With effects and starter ×11, by turn 1 going first (5 cards): {percent(with_pots(11))}",
        ),
        ("solve", {"query": "starter with Pot=?", "target": "80"}, "leaves out the effects of Pot"),
        ("simulate", {"deals": 100}, f"(5 cards): {percent(PLAYED)}"),
    ],
)
async def test_other_commands_tell_of_the_cards_left_out(server, command, options, line):
    answer = (await server.slash(command, **{"query": "starter", "deck": "pots", **options})).response
    assert line in text_of(answer)
    assert "Played at their best: Pot" in text_of((await server.player.click(answer, label="With effects")).response)


@pytest.mark.parametrize("quick_work", [ignored.SIDE_WORK, 0])
async def test_a_comparison_plays_both_decks_though_one_has_no_effects(server, monkeypatch, quick_work):
    monkeypatch.setattr(ignored, "SIDE_WORK", quick_work)
    await said(server, "deck edit", name="pots", changes="-3 Pot, +3 Filler")
    text = await said(server, "deck compare", name="pots", query="starter")
    assert f"(5 cards): {percent(PLAYED)} → {percent(PLAIN)}" in text


async def test_a_table_has_a_played_figure_beside_one_row(server):
    text = await said(server, "turns", query="starter", deck="pots", to=1, going="first")
    assert f"With effects, by turn 1 going first (5 cards): {percent(PLAYED)}" in text


async def test_a_what_if_moves_the_played_figure_too(server):
    text = await said(server, "combo", query="starter", deck="pots", changes="-1 Pot, +1 Filler")
    assert f"With effects: {percent(PLAYED)} → {percent(with_pots(pots=2))}" in text


@pytest.mark.parametrize("effects", [{}, {"effects": "auto"}])
async def test_a_what_if_that_cuts_every_effect_compares_like_with_like(server, effects):
    options = {"query": "starter", "going": "second", "changes": "-3 Pot, +3 Scout", **effects}
    six_cards = 1 - Fraction(comb(28, 6), comb(40, 6))
    assert f"88.95% → {percent(six_cards)}" in await said(server, "combo", deck="pots", **options)


async def test_a_what_if_on_a_table_moves_the_played_figure(server):
    options = {"query": "starter", "to": 1, "going": "first", "changes": "-1 Pot, +1 Filler"}
    assert f"{percent(PLAYED)} → {percent(with_pots(pots=2))}" in await said(server, "turns", deck="pots", **options)


async def test_a_turn_with_the_openers_cards_is_not_called_the_opener(server):
    text = await said(server, "combo", query="starter", deck="pots", seen=5, effects="on")
    assert all(words in text for words in (percent(PLAYED), "in 5 cards", "one turn that starts with 5 cards"))


@pytest.mark.parametrize(
    ("command", "options"),
    [("combo", {"query": "pay 4", "seen": 10}), ("solve", {"query": "pay 4", "target": "50"})],
)
async def test_cards_seen_are_not_taken_for_one_turn_of_mana_unasked(server, command, options):
    plain, by_setting = [await chance(server, command, deck="elves", effects=how, **options) for how in ("off", "auto")]
    assert by_setting == plain > 0


async def test_a_new_goal_says_that_its_chance_leaves_effects_out(server):
    text = await said(server, "deck goal", name="elves", goal="fast", query="pay 4 by turn 3")
    assert "Its chance: 0%\nThis leaves out the effects of Elf" in text


async def test_costs_on_two_turns_are_said_to_leave_mana_unspent(server):
    text = await said(server, "combo", query="pay 3 by turn 2 and pay 5 by turn 3", deck="elves", effects="on")
    assert all(words in text for words in ("impossible", "left unspent"))


async def test_the_details_of_a_simulation_are_of_the_same_deals(server):
    answer = (await server.slash("simulate", query="starter given Pot", deck="pots", deals=1_000)).response
    more = text_of((await server.player.click(answer, label="Details")).response)
    assert re.findall(r"seed:\d+", more) == re.findall(r"seed:\d+", text_of(answer)) != []


async def test_only_cards_that_can_be_played_in_time_are_named(server):
    cards = "4 Pup #basics\n4 Research #supporter #effect=discard hand, draw 7\n52 Filler"
    await said(server, "deck save", name="pups", game="pokemon", list=cards)
    assert "No card here has an effect" in await said(server, "combo", query="2+ Pup", deck="pups", effects="on")
    text = await said(server, "combo", query="2+ Pup", deck="pups", effects="on", going="second")
    assert all(words in text for words in ("Played at their best: Research", "going second"))


async def test_a_first_draw_is_not_credited_to_effects(server):
    assert "effects" not in await said(server, "combo", query="Pot", deck="pots", going="second")


async def test_a_card_that_cannot_get_into_play_is_refused(server):
    assert "effects:Scout: stay" in refusal(await server.slash("combo", query="Scout in play", deck="pots"))
    assert await chance(server, query="Scout in play", deck="pots", effects="Scout: stay") == PLAYED


async def test_in_play_switches_effects_on(server):
    assert "Played at their best: Elf" in await said(server, "combo", query="Elf in play by turn 1", deck="elves")
    assert "effects off" in refusal(await server.slash("combo", query="Elf in play", deck="elves", effects="off"))


async def test_given_is_said_to_be_about_the_opener(server):
    text = await said(server, "combo", query="pay 4 given Elf", turn=3, deck="elves", effects="on")
    assert "Mana to pay 4, given at least 1 Elf in the first 7 cards" in text


async def test_past_the_budget_the_pilot_gives_a_labelled_estimate(server, monkeypatch):
    monkeypatch.setattr(context, "Budget", lambda: Budget(10))
    monkeypatch.setattr(estimates, "PILOT_WORK", 500_000)
    data = (await run(server, "combo", query="starter", deck="pots", effects="on")).data
    assert not data["exact"]
    assert data["interval"][0] - 0.01 < PLAYED < data["interval"][1] + 0.01
    text = await said(server, "combo", query="starter", deck="pots", effects="on")
    assert all(words in text for words in ("an estimate", "Played well, if not perfectly"))


async def test_a_saved_table_keeps_playing_them(server):
    await said(server, "turns", query="starter", deck="pots", effects="on", to=1, going="first", save="starts")
    await said(server, "deck edit", name="pots", changes="-1 Pot, +1 Filler")
    rows = (await run(server, "table show", name="starts")).data["rows"]
    assert [Fraction(row["probability"]) for row in rows] == [PLAIN, with_pots(pots=2)]
    compared = (await run(server, "deck compare", name="pots", query="starter", effects="on")).data["decks"]
    assert [Fraction(deck["probability"]) for deck in compared] == [PLAYED, with_pots(pots=2)]


@pytest.mark.parametrize(("unknown", "chance_at"), [("starter", with_pots), ("Pot", lambda pots: with_pots(9, pots))])
async def test_solve_trades_cards_that_do_nothing(server, unknown, chance_at):
    fewest = next(number for number in range(20) if chance_at(number) >= Fraction(88, 100))
    data = (await run(server, "solve", query=f"starter with {unknown}=?", deck="pots", target="88", effects="on")).data
    assert (data["solution"], Fraction(data["probability"])) == ({unknown: fewest}, chance_at(fewest))


async def test_solve_skips_counts_that_could_not_deal_the_hand(server):
    options = {"deck": "pots", "hand": "2 Scout", "effects": "on", "target": "1"}
    assert (await run(server, "solve", query="2+ starter=?", **options)).data["solution"] == {"starter": 2}


async def test_solve_by_the_pilot_owns_up_to_its_noise(server, monkeypatch):
    monkeypatch.setattr(context, "Budget", lambda: Budget(2_000))
    monkeypatch.setattr(by_games, "_SCOUTING_WORK", 50_000)
    monkeypatch.setattr(by_games, "_SETTLING_WORK", (150_000,))
    options = {"query": "starter=?", "deck": "pots", "effects": "on"}
    text = await said(server, "solve", **options, target=percent(with_pots(11)))
    best, rivals = re.search(r"starter ×(\d+) .*too close to tell from ([\d, ]+)", text, re.S).groups()
    assert all(abs(int(count) - 11) <= 3 for count in (best, *rivals.split(", ")))


def test_only_unmodelled_cards_that_come_in_time_are_named():
    def unmodelled(turn):
        deck = Deck(
            (
                Card("Forest", 30),
                Card("Elf", 4, attributes={"effect": "cost G, tap for G"}),
                Card("Oak", 1, attributes={"mana_cost": "4G", "unmodelled": "why"}),
                Card("Seed", 1, attributes={"mana_cost": "G", "unmodelled": "why"}),
            )
        )
        return read(Situation("pay 3", deck, "magic", turn=turn, effects="on")).cards_unmodelled

    assert [unmodelled(turn) for turn in (0, 2, 5)] == [[], ["Seed"], ["Seed", "Oak"]]


def test_no_hit_in_an_estimate_is_said_to_be_just_that():
    assert headline(Figure.estimated(Estimate(0, 2_000))) == "~0.00% · in none of 2,000 games"


async def test_simulate_follows_the_best_choices_and_tells_a_game(server):
    options = {"query": "starter", "deck": "pots", "effects": "on", "deals": 1_000, "seed": 5}
    data = (await run(server, "simulate", **options)).data
    assert Fraction(data["probability"]) == PLAYED
    assert abs(data["hits"] / 1_000 - PLAYED) < 0.04
    assert "Turn 1: play Pot; see " in await said(server, "simulate", **options)


async def test_working_says_how_the_line_plays(server):
    answer = (await server.slash("combo", query="starter", deck="pots", effects="on")).response
    text = text_of((await server.player.click(answer, label="Working")).response)
    lines = [f"With no effects it is {percent(PLAIN)}", "Look at the top 6 cards", "most often gets Scout"]
    assert [line for line in lines if line not in text] == []


async def test_a_server_can_play_them_unasked(server):
    assert "Manage Server" in refusal(await server.slash("settings", effects="on"))
    await manager_of(server).slash(server.channel, "settings", effects="on")
    await server.restart()
    assert await chance(server, query="starter", deck="pots") == PLAYED
    assert await chance(server, query="starter", deck="pots", effects="off") == PLAIN
    assert await chance(server, "odds", card="starter", deck="pots") == PLAIN
    # No effect bears on this, so it is still about the opener.
    assert (await run(server, "combo", query="Forest", deck="elves", going="second")).data["seen"] == 7


async def test_deck_effect_sets_clears_and_removes(server):
    assert "Pot: Draw 2 cards." in await said(server, "deck effect", name="pots", cards="Pot", does="draw 2")
    assert PLAIN < await chance(server, query="starter", deck="pots", effects="on") < PLAYED
    assert "draw 2" in await said(server, "deck effect", name="pots", cards="Pot")
    await said(server, "deck effect", name="pots", cards="Pot", does="none")
    assert await chance(server, query="starter", deck="pots", effects="on") == PLAIN
    await said(server, "deck effect", name="pots", cards="Pot", remove=True)
    assert not any(card.attributes for card in (await stored(server, "pots")).cards)


@pytest.mark.parametrize("name", ["commander", "my commander"])
async def test_the_commander_is_no_shorthand_for_a_card_of_the_deck(server, name):
    cards = "98 Forest\n1 Commander's Sphere #mana_cost=3\n\nCommander:\n1 Druid #mana_cost=G"
    await said(server, "deck save", name="edh", game="commander", list=cards)
    assert await chance(server, query=f"cast {name} by turn 3", deck="edh") == 1


async def test_a_commander_has_an_effect_too(server):
    await said(
        server, "deck save", name="edh", list="// game: commander\n99 Forest\n\nCommander:\n1 Druid #mana_cost=G"
    )
    await said(server, "deck effect", name="edh", cards="Druid", does="tap for G, tapped")
    assert await chance(server, query="pay 3 by turn 2", deck="edh", effects="on") == 1


@pytest.mark.parametrize(
    ("does", "lines"),
    [
        ("once, drw 2", ["Did you mean draw?", "once, drw 2\n      ^^^^^", "draw 2"]),
        ("search wizard", ["I do not know “wizard”", "search wizard\n       ^^^^^^"]),
    ],
)
async def test_steps_that_cannot_be_read_change_nothing(server, does, lines):
    before = await stored(server, "pots")
    text = refusal(await server.slash("deck effect", name="pots", cards="Pot", does=does))
    assert [line for line in lines if line not in text] == []
    assert await stored(server, "pots") == before


async def test_only_who_may_edit_a_deck_sets_its_effects(server):
    result = await server.other.slash(server.channel, "deck effect", name="pots", cards="Pot", does="draw 9")
    assert refusal(result)
    assert await chance(server, query="starter", deck="pots", effects="on") == PLAYED


async def test_effects_survive_export_and_a_new_list(server):
    await said(server, "deck effect", name="pots", cards="Filler", does='discard 1, search #starter or "Pot" to top')
    before = await stored(server, "pots")
    (file,) = (await run(server, "deck export", name="pots")).files
    await run(server, "deck save", name="copy", file=file)
    await said(server, "deck save", name="pots", list="9 Scout, 3 Pot, 28 Filler")
    assert await stored(server, "copy") == await stored(server, "pots") == before


async def test_saving_warns_of_an_effect_that_cannot_be_read(server):
    assert "The effect of Pot" in await said(server, "deck save", name="bad", list="3 Pot #effect=look 6\n37 Filler")


async def test_a_dealt_hand_is_played_by_the_same_rules(server):
    await said(server, "deck save", name="dig", list="// game: yugioh\n6 Pot #effect=once, look 2 take 1\n2 Ace")
    message = (await server.slash("deal", deck="dig", effects="on", seed=3)).response
    for label in ("Keep and play", "Play Pot"):
        message = (await server.player.click(message, label=label)).response
    choice = next(option["label"] for option in menus_of(message)[0]["options"] if option["label"].startswith("Take"))
    message = (await pick(server.player, message, choice)).response
    assert f"{choice[0].lower()}{choice[1:]}." in text_of(message)
    assert "Play Pot" not in labels_of(message)
    message = (await server.player.click(message, label="End the turn")).response
    assert "dig: turn 2" in text_of(message)
    assert "Play Pot" in labels_of(message)
