"""Finds what the `deck` and `game` options mean: a size, a saved deck, the channel's pool or a game's own set."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from bot.commands.context import Context
from bot.commands.pins import POOL as POOL
from bot.commands.pool_lookup import find_pool
from bot.commands.spec import Options
from bot.errors import UserError
from bot.large import off_loop
from bot.store.names import is_size
from calc import limits
from calc.lists import fixed_set
from calc.lists.editing.commanders import commanders_of
from calc.model.deck import Deck, fold
from calc.model.games import DEFAULT_GAME, Game, game_ids, get_game
from calc.wording.decks import difference_words

if TYPE_CHECKING:
    from bot.cards.lookup import Enriched
    from bot.store import SavedDeck


@dataclass(frozen=True)
class DeckSource:
    """The deck that a command is about, with its game and where it came from."""

    game: Game
    # With card data laid over it.
    deck: Deck | int
    # What a reply calls it; empty for a plain size or a game's own set.
    label: str = ""
    # Nobody chose the game: it is only the default.
    game_assumed: bool = False
    saved: SavedDeck | None = None
    is_pool: bool = False
    # How many of each of a pool's entries have been drawn.
    drawn: tuple[int, ...] = ()
    # What card data is missing, the cards that it does not know, and whom to credit.
    missing: str = ""
    unknown: tuple[str, ...] = ()
    credit: str = ""
    # How many of a pool's cards are never drawn, and whether it keeps a running total.
    out_of_reach: int = 0
    has_total: bool = False
    # That the card data is too old to give effects.
    outdated: str = ""

    @property
    def size(self) -> int:
        return self.deck if isinstance(self.deck, int) else self.deck.size

    async def knowing(self, other: DeckSource) -> DeckSource:
        """With no copies of each card that only the other deck has, so that both understand the same names."""
        ours, theirs = self.deck, other.deck
        if isinstance(ours, int) or isinstance(theirs, int):
            return self

        def joined() -> Deck:
            names = {fold(card.name) for card in (*ours.cards, *commanders_of(ours))}
            absent = [replace(card, count=0) for card in theirs.cards if fold(card.name) not in names]
            return replace(ours, cards=(*ours.cards, *absent))

        return replace(self, deck=await off_loop(_larger(ours, theirs), joined))


def _larger(*decks: Deck) -> Deck:
    return max(decks, key=lambda deck: len(deck.cards))


async def find_source(context: Context, deck: str | None, game: str | None) -> DeckSource:
    """The game is the one given, else the saved deck's, else the server's, else the default."""
    if deck and fold(deck) == POOL:
        pool = await find_pool(context)
        if not pool:
            raise UserError("There is no pool here yet.", "/pool start game:scrabble")
        pool = context.pins.pool(pool)
        rules, _ = await _game(context, game or pool.game)
        source = await _with_card_data(context, pool.left, rules, "the pool")
        drawn = tuple(start.count - left.count for start, left in zip(pool.start.cards, pool.left.cards, strict=True))
        return replace(source, is_pool=True, drawn=drawn, out_of_reach=pool.out_of_reach, has_total=bool(pool.total))
    if deck and not is_size(deck):
        source = await saved_source(context, await find_saved(context, deck), game)
        return replace(source, deck=context.stand_in) if context.stand_in else source
    rules, assumed = await _game(context, game)
    if not deck:
        return DeckSource(rules, fixed_set(rules) or rules.size, game_assumed=assumed)
    digits = deck.strip().replace(",", "").replace("_", "")
    if not (digits.isdecimal() and len(digits) < 10 and 1 <= int(digits) <= limits.DECK_SIZE):
        raise UserError(f"A deck has from 1 to {limits.DECK_SIZE:,} cards, not {deck[:30]}.")
    return DeckSource(rules, int(digits), game_assumed=assumed)


async def find_cards(context: Context, options: Options, command: str) -> tuple[DeckSource, Deck]:
    """For the commands that need real cards or tiles, not just a number of them."""
    deck, game = options.get("deck"), options.get("game")
    # In `/deal scrabble`, the game lands in the first option.
    if deck and not game and fold(deck) in game_ids() and not await context.store.decks.get(context.caller.scope, deck):
        game, deck = fold(deck), None
    source = await find_source(context, deck, game)
    if isinstance(source.deck, int):
        cause = "A size does not say which cards there are" if deck else f"{source.game.name} has no fixed set of cards"
        raise UserError(
            f"{cause}. Give deck the name of a saved deck, or choose a game that has its own set. "
            "A rough deck is quick to save: /deck save name:test list:24 lands, 4 combo size:60",
            f"/{command} game:scrabble",
        )
    return source, source.deck


async def find_saved(context: Context, name: str, version: int | None = None) -> SavedDeck:
    """A saved deck, or an error that suggests the nearest names."""
    decks, scope = context.store.decks, context.caller.scope
    if saved := await decks.get(scope, name, context.pins.version_to_read(name) if version is None else version):
        context.pins.note_deck(saved)
        return saved
    if version is not None and await decks.get(scope, name):
        raise UserError(f"{name} has no version {version}.", f"/deck history name:{name}")
    if await decks.history(scope, name):
        raise UserError(f"{name} has been deleted. It can be brought back.", f"/deck restore name:{name}")
    from rapidfuzz import process

    names = await decks.names(scope, "", 2_000)
    nearest = [match for match, _, _ in process.extract(name, names, processor=fold, limit=3, score_cutoff=75)]
    advice = f"Did you mean {' or '.join(nearest)}?" if nearest else "/deck list shows those that are."
    raise UserError(f"No deck called “{name[:60]}” is saved here. {advice}")


async def saved_source(context: Context, saved: SavedDeck, game: str | None = None) -> DeckSource:
    context.pins.note_deck(saved)
    rules, assumed = await _game(context, game or saved.deck.game)
    return await _with_card_data(context, saved.deck, rules, saved.name, assumed=assumed, saved=saved)


async def changes_between(before: Deck, after: Deck) -> str:
    return await off_loop(_larger(before, after), lambda: difference_words(before, after))


async def card_data(context: Context, deck: Deck, game: Game) -> Enriched:
    """A bag of the player's own, which nothing ties to the game, is not told that it lacks the game's data."""
    known = await context.cards.enrich(deck, game.id)
    if deck.game is None and not known.credit and not game.is_usual_size(deck.size):
        return replace(known, missing="", unknown=())
    return known


async def _game(context: Context, name: str | None) -> tuple[Game, bool]:
    name = name or context.pins.default_game(await context.store.settings.default_game(context.caller.scope))
    return get_game(name or DEFAULT_GAME), not name


async def _with_card_data(
    context: Context,
    deck: Deck,
    game: Game,
    label: str,
    *,
    assumed: bool = False,
    saved: SavedDeck | None = None,
) -> DeckSource:
    known = await card_data(context, deck, game)
    return DeckSource(
        game,
        known.deck,
        label,
        assumed,
        saved,
        missing=known.missing,
        unknown=known.unknown,
        credit=known.credit,
        outdated=known.outdated,
    )
