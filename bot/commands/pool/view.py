"""The pool's message: a few lines after a move, or all that is left with its chance on the next draw."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from bot.commands.context import Context
from bot.commands.deck_lookup import card_data
from bot.commands.decks.describe import card_json
from bot.commands.pins import checksum
from bot.large import off_loop
from bot.layout import text_width
from bot.reply import Block, Button, Call, Field, Form, Reply, Table, Text
from calc.lists.printings import counted
from calc.lists.running_total import RunningTotal
from calc.model.deck import Attribute, Card, Deck, fold
from calc.model.games import DEFAULT_GAME, Game, get_game
from calc.model.lands import with_basic_lands
from calc.wording.numbers import cell, percent, plural

if TYPE_CHECKING:
    from bot.store import Move, Pool

# What a phone shows well.
_TABLE_NAMES, _TABLE_NAME_WIDTH, _LETTER_WIDTH = 30, 20, 5
_LISTED_NAMES = 120
_GROUP_ROWS = 20
_ATTRIBUTES = 2
_GROUPS_IN_BRIEF = 5
_WHOLE_LIST = "/pool show has the whole list."

# Positions in the pool's deck.
_Group = tuple[int, ...]


def game_of(pool: Pool) -> Game:
    return get_game(pool.game or DEFAULT_GAME)


def name_of(pool: Pool) -> str:
    game = game_of(pool)
    return pool.label or f"the {game.name} {game.pile}"


def mark(pool: Pool) -> int:
    return checksum(pool.label, pool.game, pool.moves)


def told(pool: Pool, move: Move) -> str:
    cards = pool.start.cards
    printings = Counter(card.name for card in cards)

    def name(card: Card) -> str:
        return f"{card.name} ({card.code})" if card.code and printings[card.name] > 1 else card.name

    names = ", ".join(counted(name(cards[at]), abs(change)) for at, change in move.items())
    return f"{'Drew' if min(move.values()) < 0 else 'Returned'} {names}."


@dataclass(frozen=True)
class PoolView:
    """What the message needs besides the moves. Get it first: a wait after a move could put replies out of order."""

    # The pool's starting deck with today's card data, entry for entry.
    deck: Deck
    data_notes: tuple[str, ...]
    interactive: bool

    @classmethod
    async def of(cls, context: Context, pool: Pool) -> PoolView:
        game = game_of(pool)
        known = await card_data(context, pool.start, game)
        # Card data can merge entries, and the moves go by position.
        deck = known.deck if len(known.deck.cards) == len(pool.start.cards) else pool.start
        unknown = len(known.unknown)
        gaps = f"Not in the card data, so counted by your own tags alone: {plural(unknown, 'name')}." if unknown else ""
        missing = known.missing and f"The tags may be incomplete. {known.missing}"
        notes = tuple(filter(None, (missing, gaps, known.credit)))
        return cls(
            await off_loop(deck, lambda: with_basic_lands(deck)) if game.mana else deck, notes, context.interactive
        )

    async def reply(self, pool: Pool, news: str, *, whole: bool = False) -> Reply:
        return await off_loop(self.deck, lambda: self._reply(pool, news, whole))

    def _reply(self, pool: Pool, news: str, whole: bool) -> Reply:
        pool = replace(pool, start=self.deck)
        game, left = game_of(pool), pool.left.size
        title = f"{pool.label or game.name}: {left:,} of {plural(pool.start.size, game.piece)} {_left_word(pool)}"
        blocks: list[Block] = [Text(news), *map(Text, _state_lines(pool))]
        if left and whole:
            groups = list(_groups(pool))
            notes = ["Ask anything else with /combo and deck:pool.", *(self.data_notes if groups else ())]
            where = "Unseen" if _left_word(pool) == "unseen" else f"Left in the {game.pile}"
            blocks += [Text(f"{where}, with the chance on the next draw:"), *_names(pool), *groups]
            blocks.append(Text("\n".join(notes), "small"))
        elif left:
            blocks += _in_brief(pool)
            notes = [*(self.data_notes if _tags(pool.start) else ()), *([] if self.interactive else [_WHOLE_LIST])]
            blocks += [Text("\n".join(notes), "small")] if notes else []
        buttons = list(_buttons(pool, offers_list=bool(left) and not whole)) if self.interactive else ()
        return Reply(title, blocks, _data(pool, "live"), buttons=buttons, shareable=not pool.is_private)


def _left_word(pool: Pool) -> str:
    """Where other players hold some, what has not been seen is not all in the bag."""
    return "unseen" if pool.hidden or game_of(pool).out_of_reach else "left"


def _state_lines(pool: Pool) -> Iterator[str]:
    game, drawable = game_of(pool), pool.left.size - pool.out_of_reach
    if not drawable:
        yield f"The {game.pile} is empty." + (" The unseen ones are out of reach." if pool.left.size else "")
    elif pool.hidden:
        yield f"{drawable:,} can be drawn, with {pool.out_of_reach:,} out of reach."
    if pool.total:
        running = RunningTotal.read(pool.total)
        total = running.so_far(pool.start, pool.left)
        words = f"Total {running.attribute} so far: {total:,}."
        if running.has_bust(total):
            words += " Bust!"
        elif running.bust is not None and drawable:
            words += f" The next draw busts {percent(running.bust_chance(pool.start, pool.left))} of the time."
        yield words


def _in_brief(pool: Pool) -> list[Block]:
    """The largest tags, or in a small set without any, every name. Letters are short enough to list too."""
    left = pool.left
    counts = {tag: sum(left.cards[at].count for at in group) for group, tag in _tags(pool.start).items()}
    shown = list(counts.items())[:_GROUPS_IN_BRIEF]
    names = [card for card in left.by_name() if card.count]
    if not counts and len(names) <= 2 * _GROUPS_IN_BRIEF:
        shown = [(card.name, card.count) for card in names]
    words = " · ".join(f"{name} ×{count:,} ({cell(Fraction(count, left.size))})" for name, count in shown)
    has_letters = game_of(pool).letters and len(names) <= _TABLE_NAMES
    letters = " ".join(f"{card.name}×{card.count}" for card in names) if has_letters else ""
    return [Text(line) for line in (letters, words) if line]


def ended(pool: Pool) -> Reply:
    state = f"{plural(pool.left.size, game_of(pool).piece)} {_left_word(pool)} after {plural(len(pool.moves), 'move')}"
    news = Text(f"No longer tracking {name_of(pool)}. It had {state}.")
    return Reply("Pool ended", [news], _data(pool, "ended"), shareable=not pool.is_private)


def _data(pool: Pool, state: str) -> dict[str, Any]:
    left = [card_json(card) for card in pool.left.by_name() if card.count]
    data = {"pool": state, "size": pool.left.size, "hidden": pool.out_of_reach, "game": game_of(pool).id, "cards": left}
    return data | ({"total": RunningTotal.read(pool.total).so_far(pool.start, pool.left)} if pool.total else {})


def _buttons(pool: Pool, *, offers_list: bool) -> Iterator[Button]:
    """Each posts a new message: by the time a box is sent, another member's move may have removed this one."""
    game = game_of(pool)
    hint = "QUEEE, or Q, U, 3 E" if game.letters else "Names with commas between them, each after its number"
    if pool.left.size:
        yield Button(
            "Draw…",
            Form(
                "Draw",
                Call("pool draw"),
                [Field("cards", "What have you seen?" if pool.hidden else f"What left the {game.pile}?", hint)],
            ),
        )
    if pool.left.size < pool.start.size:
        yield Button("Return…", Form("Return", Call("pool return"), [Field("cards", "What goes back?", hint)]))
    if pool.moves:
        yield Button("Undo", Call("pool undo", {"mark": mark(pool)}))
    if offers_list:
        yield Button("Whole list", Call("pool show", {"private": True}), "private")


def _names(pool: Pool) -> list[Block]:
    """The form depends on the whole set, so that it stays the same as the pool runs down."""
    game, size, cards = game_of(pool), pool.left.size, pool.left.by_name()
    widest = max(text_width(card.name) for card in cards)
    if len(cards) > _TABLE_NAMES or widest > _TABLE_NAME_WIDTH or len(cards) == pool.start.size:
        return _listed([card for card in cards if card.count], size)
    rows = [_row(card.name, card.count, size) for card in cards]
    if not game.letters or widest > _LETTER_WIDTH:
        return [Table((game.piece.capitalize(), "Left", "Next"), rows, left=1)]
    half = (len(rows) + 1) // 2
    pairs = zip_longest(rows[:half], rows[half:], fillvalue=())
    return [Table((), [(*first, *second) for first, second in pairs], left=1)]


def _listed(cards: Sequence[Card], size: int) -> list[Block]:
    """Names with as many copies have the same chance, so they share a line."""
    alike: dict[int, list[str]] = defaultdict(list)
    for card in sorted(cards, key=lambda card: -card.count):
        alike[card.count].append(card.name)
    blocks: list[Block] = []
    for count, names in alike.items():
        each = " each" if len(names) > 1 else ""
        blocks.append(Text(f"{count:,} left, {percent(Fraction(count, size))}{each}", "strong"))
        crowded = len(cards) > _LISTED_NAMES and len(names) > _GROUP_ROWS
        blocks.append(Text(f"{len(names):,} different names" if crowded else " · ".join(names)))
    return blocks


def _tags(deck: Deck) -> dict[_Group, str]:
    """The largest, without those that only repeat another or a name."""
    cards = deck.cards
    tags: dict[str, list[int]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for at, card in enumerate(cards):
        for key, tag in {fold(tag): tag for tag in card.tags}.items():
            tags[spellings.setdefault(key, tag)].append(at)
    shown: dict[_Group, str] = {}
    for tag, group in sorted(tags.items(), key=lambda item: -sum(cards[at].count for at in item[1])):
        if len(shown) < _GROUP_ROWS and (len(group) > 1 or fold(tag) not in fold(cards[group[0]].name)):
            shown.setdefault(tuple(group), tag)
    return shown


def _groups(pool: Pool) -> Iterator[Table]:
    """The largest tags, then attributes. Whatever only repeats the rows above it is left out."""
    cards = pool.start.cards
    attributes: dict[str, dict[Attribute, list[int]]] = defaultdict(lambda: defaultdict(list))
    for at, card in enumerate(cards):
        for attribute, value in card.attributes.items():
            attributes[attribute][value].append(at)

    def table(heading: str, groups: dict[_Group, str]) -> Table:
        left = pool.left
        rows = [_row(name, sum(left.cards[at].count for at in group), left.size) for group, name in groups.items()]
        return Table((heading, "Left", "Next"), rows, left=1)

    if shown := _tags(pool.start):
        yield table("Tag", shown)
    telling = [
        (attribute, values)
        for attribute, values in attributes.items()
        if len(values) <= _GROUP_ROWS and any(len(group) > 1 and tuple(group) not in shown for group in values.values())
    ]
    for attribute, values in telling[:_ATTRIBUTES]:
        in_order = sorted(values, key=lambda value: (isinstance(value, str), value))
        yield table(attribute, {tuple(values[value]): str(value) for value in in_order})


def _row(name: str, count: int, size: int) -> tuple[str, ...]:
    return name, str(count), cell(Fraction(count, size))
