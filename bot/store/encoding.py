"""The stored form of each value. Every later release must read these, so keys are only ever added."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeVar, cast

from bot.errors import UserError
from bot.large import make_room, off_loop
from bot.scope import Scope
from bot.store import limits
from calc.model.deck import Aside, Card, Deck, Goal
from calc.model.figures import Estimate, Figure, TurnRow
from calc.wording.numbers import read_exact

_Record = TypeVar("_Record")


async def decode_all(decode: Callable[[sqlite3.Row], _Record], rows: Sequence[sqlite3.Row]) -> list[_Record]:
    """For reads: large rows wait until there is room for them."""
    await make_room(size := _size_of(*rows))
    return await off_loop(size, lambda: list(map(decode, rows)))


async def decode_one(decode: Callable[[sqlite3.Row], _Record], row: sqlite3.Row) -> _Record:
    """For writes, which must not wait or be refused halfway."""
    return await off_loop(_size_of(row), lambda: decode(row))


def _size_of(*rows: sqlite3.Row) -> int:
    return sum(len(value) for row in rows for value in row if isinstance(value, str))


def now() -> int:
    return int(time.time())


def decode_time(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def encode_scope(scope: Scope) -> str:
    return f"{scope.kind}:{scope.id}"


def decode_scope(text: str) -> Scope:
    kind, number = text.split(":")
    return Scope(cast(Any, kind), int(number))


def to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def encode_deck(deck: Deck) -> str:
    body = to_json(
        {
            "game": deck.game,
            "cards": [_encode_card(card) for card in deck.cards],
            "aside": [{"zone": aside.zone, "card": _encode_card(aside.card)} for aside in deck.aside],
        }
        | ({"goals": [{"name": goal.name, "question": goal.question} for goal in deck.goals]} if deck.goals else {})
    )
    if len(body) > limits.MAX_DECK_BYTES:
        raise UserError(f"That deck is too large to keep: with its tags, it is over {limits.MAX_DECK_BYTES:,} bytes.")
    return body


def decode_deck(body: str) -> Deck:
    stored = json.loads(body)
    return Deck(
        cards=tuple(map(_decode_card, stored["cards"])),
        aside=tuple(Aside(aside["zone"], _decode_card(aside["card"])) for aside in stored["aside"]),
        game=stored["game"],
        goals=tuple(Goal(goal["name"], goal["question"]) for goal in stored.get("goals", ())),
    )


def _encode_card(card: Card) -> dict[str, object]:
    optional = {
        "tags": card.tags,
        "attributes": dict(card.attributes),
        "code": card.code,
        "aliases": card.aliases,
        "refused_tags": card.refused_tags,
    }
    return {"name": card.name, "count": card.count} | {key: value for key, value in optional.items() if value}


def _decode_card(stored: dict[str, Any]) -> Card:
    return Card(
        name=stored["name"],
        count=stored["count"],
        tags=tuple(stored.get("tags", ())),
        attributes=stored.get("attributes", {}),
        code=stored.get("code", ""),
        aliases=tuple(stored.get("aliases", ())),
        refused_tags=tuple(stored.get("refused_tags", ())),
    )


def encode_rows(rows: Iterable[TurnRow]) -> str:
    return to_json(
        [
            {"turn": row.turn, "going": row.going, "seen": row.seen, "probability": _encode_fraction(row.figure.value)}
            | ({"estimate": asdict(row.figure.estimate)} if row.figure.estimate else {})
            for row in rows
        ]
    )


def decode_rows(text: str) -> tuple[TurnRow, ...]:
    def figure(row: dict[str, Any]) -> Figure:
        return Figure(read_exact(row["probability"]), Estimate(**row["estimate"]) if "estimate" in row else None)

    return tuple(TurnRow(row["turn"], row["going"], row["seen"], figure(row)) for row in json.loads(text))


# Python refuses str() and int() beyond 4,300 digits. Decimal converts exactly, at any length.
def _encode_fraction(value: Fraction) -> str:
    return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}"
