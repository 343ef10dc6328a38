import sqlite3
from contextlib import closing

import pytest
from aiohttp import web

from bot.errors import UserError
from calc.model.deck import Card, Deck
from tests.bot.cards.samples import pokemon, pokemon_set
from tests.bot.cards.test_background import settle

SETS = [pokemon_set("one", "ONE"), pokemon_set("two", "TWO"), pokemon_set("twogg", "TWO:GG")]
CARDS = [
    pokemon("one-001", "Mole", stage="Basic"),
    pokemon("one-002", "Drake", stage="Basic"),
    pokemon("two-2", "Drake", stage="Stage2"),
    pokemon("twogg-GG02", "Newt", stage="Stage1"),
    pokemon("two-3", "Relic"),
    pokemon("two-4", "Fizzy Energy", "Energy", stage="Basic"),
    pokemon("two-5", "Net", "Trainer", trainerType="Item"),
    pokemon("two-6", "Mole EX", stage="Basic"),
    pokemon("A1-7", "Mole", stage="Stage1", image="https://example.invalid/en/tcgp/A1/7"),
]


@pytest.mark.parametrize(
    ("name", "code", "tags"),
    [
        ("Drake", "ONE 2", ("pokemon", "basics")),
        ("Drake", "TWO 002", ("pokemon", "stage2")),
        ("Taupe", "ONE 1", ("pokemon", "basics")),
        ("Triton", "TWO-GG 2", ("pokemon", "stage1")),
        ("Mole", "", ("pokemon", "basics")),
        ("Mole", "TWO 2", ("pokemon", "basics")),
        ("Mole-EX", "", ("pokemon", "basics", "rulebox")),
        ("Fizzy Energy", "TWO 4", ("energy",)),
        ("Basic {D} Energy", "ALT 20", ("energy", "basicenergy")),
        ("Net", "ALT 1", ("trainer", "item")),
    ],
)
async def test_a_card_is_matched_by_printing_or_by_a_name_that_is_clear(enrich, name, code, tags):
    result = await enrich("pokemon", SETS + CARDS, Card(name, code=code))
    assert [(card.name, card.code, card.tags) for card in result.deck.cards] == [(name, code, tags)]
    assert not result.missing


@pytest.mark.parametrize("doubtful", [Card("Drake"), Card("Relic", code="TWO 3"), Card("Who"), Card("Mole ex")])
async def test_one_unknown_stage_holds_back_every_basic(enrich, doubtful):
    result = await enrich("pokemon", SETS + CARDS, "Mole", doubtful)
    assert not any("basics" in card.tags for card in result.deck.cards)
    assert doubtful.name in result.missing


@pytest.mark.parametrize("settled", [Card("Who", tags=("Trainers",)), Card("Relic", tags=("stage1",))])
async def test_the_player_can_settle_a_stage(enrich, settled):
    result = await enrich("pokemon", SETS + CARDS, "Mole", settled)
    assert ["basics" in card.tags for card in result.deck.cards] == [True, False]
    assert not result.missing


async def test_tagging_the_basics_ends_the_doubt(enrich):
    result = await enrich("pokemon", SETS + CARDS, "Mole", Card("Who", tags=("Basics",)), "Drake", "What")
    assert ["basics" in map(str.lower, card.tags) for card in result.deck.cards] == [True, True, False, False]
    assert not result.missing


@pytest.mark.parametrize(("code", "card_id"), [("PR-SV 27", "svp-027"), ("PR-SW 188", "swshp-SWSH188")])
async def test_a_promo_is_found_under_its_sets_id(enrich, code, card_id):
    result = await enrich(
        "pokemon", [*CARDS, pokemon(card_id, "Drake", stage="Basic")], "Mole", Card("Drake", code=code)
    )
    assert all("basics" in card.tags for card in result.deck.cards)


async def filtered(request):
    kept = [card for card in CARDS if all(f"eq:{card.get(key)}" == value for key, value in request.query.items())]
    return web.json_response([{key: card[key] for key in ("id", "localId", "name")} for card in kept])


async def tags(cards, *entries):
    return [card.tags for card in (await cards.enrich(Deck(entries), "pokemon")).deck.cards]


@pytest.mark.usefixtures("in_thread")
async def test_an_update_with_no_decks_gathers_every_card(cards, services):
    services.routes = {"/cards": filtered, "/sets": SETS} | {f"/sets/{each['id']}": each for each in SETS}
    assert "8 cards" in await cards.update("pokemon")
    found = await tags(cards, Card("Drake", code="ONE 2"), Card("Drake", code="TWO 2"), Card("Net"))
    assert found == [("pokemon", "basics"), ("pokemon", "stage2"), ("trainer", "item")]
    services.requests.clear()
    await cards.update("pokemon")
    assert "/sets/one" not in services.requests


@pytest.fixture
def no_filters(services, in_thread):
    services.routes = {
        "/cards": [{"id": "two-2", "localId": "2", "name": "Drake"}],
        "/sets?abbreviation.official=eq:TWO": [{"id": "two", "name": "Two", "cardCount": {}}],
        "/sets/two/2": CARDS[2],
        "/sets/two/5": CARDS[6],
    }


@pytest.mark.usefixtures("no_filters")
async def test_where_filters_are_ignored_the_decks_cards_are_looked_up(cards):
    with pytest.raises(UserError, match="no usable card"):
        await cards.update("pokemon")
    drake = Card("Drake", code="TWO 2")
    await cards.update("pokemon", decks=[Deck((drake, Card("Odd", code="../x 1")), game="pokemon")])
    assert await tags(cards, drake) == [("pokemon", "stage2")]


@pytest.mark.usefixtures("no_filters")
async def test_the_bot_asks_once_about_each_new_printing(running, services):
    deck = (Card("Drake", code="TWO 2"), Card("Net", code="TWO 5"), Card("Gone", code="TWO 9"))
    for size in (1, 3, 3, 3):
        found = await tags(running, *deck[:size])
        await settle()
    assert found == [("pokemon", "stage2"), ("trainer", "item"), ()]
    assert [path for path in services.requests if path.startswith("/sets/")] == [f"/sets/two/{n}" for n in (2, 5, 9)]


@pytest.mark.usefixtures("in_thread")
async def test_a_trainers_text_is_fetched_for_a_deck_and_outlasts_all_but_a_new_format(cards, services, settings):
    services.routes = {"/cards": filtered, "/sets": SETS, "/sets/two/5": CARDS[6] | {"effect": "Draw 9 cards."}}
    deck = Deck((Card("Net"),), game="pokemon")
    found = []
    for decks in ([], [deck], []):
        await cards.update("pokemon", decks=decks)
        found.append((await cards.enrich(deck, "pokemon")).deck.cards[0].attributes)
    assert found == [{"unmodelled": "its text has not been fetched yet"}, {"effect": "draw 9"}, {"effect": "draw 9"}]
    with closing(sqlite3.connect(settings.data / "cards" / "pokemon.sqlite3")) as cache:
        cache.execute("PRAGMA user_version = 1")
    services.requests.clear()
    await cards.update("pokemon", decks=[deck])
    assert "/sets/two/5" in services.requests
