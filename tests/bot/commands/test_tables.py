import csv
from fractions import Fraction
from math import comb

import pytest

from bot.cogs.markdown import whole_text
from bot.commands.spreadsheet import csv_file
from bot.commands.tables import retest
from calc.wording.numbers import percent
from tests.bot.conftest import Server, text_of

BURN = "4 Lightning Bolt, 4 Shock, 20 Mountain, 32 Goblin"


def at_least_one(copies, seen, deck=60):
    return 1 - Fraction(comb(deck - copies, seen), comb(deck, seen))


def figures(reply):
    return [(row["turn"], row["going"], row["seen"], Fraction(row["probability"])) for row in reply.data["rows"]]


async def said(server, command, **options):
    return text_of((await server.slash(command, **options)).response)


def test_both_sides_unless_one_is_chosen(console):
    places = [(0, "first", 7), (0, "second", 7), (1, "first", 7), (1, "second", 8)]
    assert figures(console.answer("/turns A=4 to:1")) == [(*place, at_least_one(4, place[2])) for place in places]
    for choice, going in (("going:draw", "second"), ("on the draw", "second"), ("on the play", "first")):
        assert {row[1] for row in figures(console.answer(f"/turns A=4 {choice}"))} == {going}


@pytest.mark.parametrize(
    "question",
    [
        "A=4 by turn 2 and B=4",
        "A=2 B=2 game:hearthstone",
        "pay 1W with Plains=9 Island=9",
        "3+ lands=24 given 2 lands in opener",
        "A=4 and no B prized with B=2 basics=9 game:pokemon",
        "A=4 B=4 floor:6",
        "A=4 B=4 keep:A game:lorcana",
        "A=4 B=4 floor:5 hand:A, 6 other",
    ],
)
def test_each_row_is_the_answer_for_its_turn(console, question):
    rows = figures(console.answer(f"/turns {question} to:3"))
    command = "mulligan" if "floor" in question or "keep" in question else "combo"
    assert len(rows) == 8
    for turn, going, _, chance in rows:
        assert chance == Fraction(
            console.answer(f"/{command} {question} turn:{turn} going:{going}").data["probability"]
        )


def test_rows_stay_between_the_hand_and_the_end_of_the_deck(console):
    rows = figures(console.answer("/turns A=1 deck:11 going:first hand:9 other"))
    assert [row[2:] for row in rows] == [(9, 0), (10, Fraction(1, 2)), (11, 1)]
    assert "only 5 to draw" in console.answer("/turns A=1 deck:5").data["error"]


async def test_a_target_and_the_csv(server):
    table = (await server.slash("turns", query='"=1+1"=4', target="50", to=5)).response
    assert "50% is reached on turn 4 going first, and reached on turn 3 going second" in text_of(table)
    assert [len(series.x) for series in server.bot.scheduler.charts[0].series] == [6, 6]
    (attachment,) = (await server.other.click(table, label="CSV")).response.attachments
    assert attachment.filename == "turns.csv"


def test_the_csv_holds_exact_rows_and_no_formula(console):
    rows = list(csv.DictReader(console.answer("/turns A=4 to:1 going:first csv:true").data["csv"].splitlines()))
    assert (rows[0]["fraction"], float(rows[0]["chance"])) == ("38962 of 97527", 38962 / 97527)
    assert csv_file("a", ["=1+1"], [["@x", -1]]).content.decode("utf-8-sig").split() == ["'=1+1", "'@x,-1"]


async def test_a_table_is_kept_for_its_server_and_changed_by_its_owner(server):
    table = (await server.slash("turns", query="A=4")).response
    await server.player.submit_modal(await server.player.click(table, label="Save"), {"typed": "Aces"})
    await server.restart()
    assert "39.95%" in await said(server, "table show", name="aces")
    assert "Aces" in await said(server, "table list")
    assert "No table called" in await said(Server.create(server.env), "table show", name="aces")
    assert (await server.other.slash(server.channel, "table delete", name="aces")).ephemeral
    assert (await server.other.slash(server.channel, "turns", query="A=1", save="aces")).ephemeral
    assert "/turns A=4 game:magic save:Aces" in await said(server, "table delete", name="aces")
    assert "No tables yet" in await said(server, "table list")


async def test_a_change_to_the_deck_retests_its_tables(server):
    await said(server, "deck save", name="burn", list=BURN)
    await said(server, "turns", query="bolt", deck="burn", to=3, going="first", target="45", save="bolts")
    text = await said(server, "deck edit", name="burn", changes="-1 bolt, +1 Goblin")
    assert "bolts: turn 3, 48.75% → 39.14% (-9.61). No longer meets its target" in text
    assert "39.14%" in await said(server, "table show", name="bolts")
    assert "Now meets its target" in await said(server, "deck restore", name="burn", version=1)


def test_a_card_that_is_cut_counts_as_none_from_then_on(console):
    console.answer(f"/deck save name:burn list:{BURN}")
    console.answer("/turns bolt or shock deck:burn to:0 going:first save:spells")
    console.answer("/deck edit name:burn changes:-4 Shock, +4 Goblin")
    console.answer("/deck edit name:burn changes:-1 bolt, +1 Goblin")
    console.answer("/deck rename burn to:red")
    assert figures(console.answer("/table show spells")) == [(0, "first", 7, at_least_one(3, 7))]


def test_a_table_that_missed_a_change_catches_up_when_shown(console, monkeypatch):
    monkeypatch.setattr(retest, "TABLES_AT_ONCE", 0)
    console.answer(f"/deck save name:burn list:{BURN}")
    console.answer("/turns bolt deck:burn to:0 going:first save:bolts")
    console.answer("/deck edit name:burn changes:-2 bolt, +2 Goblin")
    assert figures(console.answer("/table show bolts"))[0][3] == at_least_one(2, 7)


async def test_rows_that_cannot_follow_the_deck_say_so(server):
    await said(server, "deck save", name="burn", list=BURN)
    await said(server, "turns", query="bolt=4", deck="burn", save="bolts")
    assert "keeps the rows of version 1" in await said(server, "deck edit", name="burn", changes="-1 bolt")
    assert "for version 1 of burn" in await said(server, "table show", name="bolts")
    await said(server, "deck delete", name="burn")
    assert "Its deck has been deleted" in await said(server, "table show", name="bolts")


@pytest.mark.parametrize(
    "decks", ["name:burn", "name:burn v1 other:burn", "name:burn@1 other:2", "name:old other:burn"]
)
def test_compare_on_a_question(console, decks):
    for line in (f"save name:old list:{BURN}", f"save name:burn list:{BURN}", "edit burn changes:-4 Shock, +4 Opt"):
        console.answer(f"/deck {line}")
    compared = console.answer(f"/deck compare {decks} query:Opt or Shock or bolt and no Shock turn:2").data["decks"]
    assert [Fraction(deck["probability"]) for deck in compared] == [at_least_one(8, 8)] * 2
    compared = console.answer(f"/deck compare {decks} query:Opt turn:2").data["decks"]
    assert [Fraction(deck["probability"]) for deck in compared] == [0, at_least_one(4, 8)]


async def test_compare_on_saved_tables(server):
    await said(server, "deck save", name="burn", list=BURN)
    await said(server, "deck save", name="light", list="2 Lightning Bolt", size=60)
    await said(server, "turns", query="bolt", deck="burn", to=0, save="bolts")
    assert "bolts: opener, 39.95% → 22.15%" in await said(server, "deck compare", name="burn", other="light")


def test_a_trivial_table_is_counted_after_others_have_used_a_whole_budget(console, monkeypatch):
    count = retest._count
    monkeypatch.setattr(retest, "_count", lambda *arguments: (count(*arguments)[0], retest.FULL_WORK))
    console.answer(f"/deck save name:burn list:{BURN}")
    for name in ("first", "second"):
        console.answer(f"/turns Shock deck:burn to:0 going:first save:{name}")
    reply = console.answer("/deck edit name:burn changes:-1 Shock, +1 Goblin")
    assert whole_text(reply).count(percent(at_least_one(3, 7))) == 2
