import sqlite3
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from bot.scope import Caller, Scope
from bot.store import Store
from bot.store.files import DATABASE
from calc.model.deck import Aside, Card, Deck
from calc.model.figures import Figure, TurnRow

SERVER = Scope("server", 11)
OWNER = Caller(SERVER, user_id=710000000000000001, channel_id=5, manager=False)
MEMBER = replace(OWNER, user_id=710000000000000002)
MANAGER = replace(OWNER, user_id=710000000000000003, manager=True)
ELSEWHERE = replace(OWNER, scope=Scope("server", 12), manager=True)
ALONE = replace(OWNER, scope=Scope("person", OWNER.user_id), manager=True)

WHOLE = Deck(
    cards=(
        Card("Æther Fox 🦊", 4, ("ramp", "two drop"), {"mv": 2, "colour": "G"}, "AB-1", ("fox",), ("creature",)),
        Card("Æther Fox 🦊", 1, code="AB-2"),
        Card("'); DROP TABLE decks; --", 55, attributes={"points": 0, "rank": "10"}),
    ),
    aside=(Aside("commander", Card("Old Badger", tags=("legend",))),),
    game="commander",
)
ROWS = (TurnRow(0, "first", 7, Figure(Fraction(38962, 97527))), TurnRow(1, "second", 8, Figure(Fraction(1))))


def deck_of(size, name="Stone"):
    return Deck((Card(name, size),), game="magic")


def add_one(deck):
    return deck_of(deck.size + 1 if deck else 1)


async def save(store, caller, name, deck):
    return (await store.decks.save(caller, name, lambda _: deck))[1]


async def deck_names(store, scope=SERVER, **options):
    return [deck.name for deck in await store.decks.list(scope, **options)]


@asynccontextmanager
async def opened(folder):
    store = await Store.open(folder)
    try:
        yield store
    finally:
        await store.close()


def another_program(folder):
    return closing(sqlite3.connect(folder / DATABASE, isolation_level=None))


def write_released_database(folder):
    """The database that 1.0.0 wrote. The head of the dump lists the commands that made it."""
    folder.mkdir(parents=True, exist_ok=True)
    with another_program(folder) as connection:
        connection.executescript(Path(__file__).with_name("written_by_1_0_0.sql").read_text(encoding="utf-8"))
