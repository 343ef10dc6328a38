"""What autocomplete offers. It is asked at every keystroke."""

import re
from collections.abc import Iterable

from bot.commands.context import Context
from bot.commands.deck_lookup import POOL, find_source
from bot.commands.pool_lookup import locate_pool
from bot.commands.spec import Options
from bot.errors import UserError
from bot.large import off_loop
from bot.store.names import is_size
from calc.errors import CalcError
from calc.model.deck import Deck, fold
from calc.model.games import all_games
from calc.model.lands import with_basic_lands
from calc.queries.reading import OFF, ON

MOST = 25
LONGEST = 100
_USUAL_SIZES = ("60", "40", "99", "30", "50")
_INNER_OPTION = re.compile(r"(?<![^\s,])([a-z]+) ?:", re.IGNORECASE)
_WORD_START = re.compile(r"(?<![\w'’])\w")
_BEFORE_A_NAME = "and|or|not|no|an?|of|cast|given|with|without|draw|open|have|see"
_NAME_EXPECTED = re.compile(rf"(^|[,(+-]|\d|\b({_BEFORE_A_NAME}))\s*$", re.IGNORECASE)
_NAME_WORDS = 8
_PLAIN_QUESTIONS = (
    "I run 24 lands, what's the chance of at least 3 in my opener?",
    "4 copies, odds of seeing one by turn 4 on the draw?",
    "40 card deck, 12 starters, 3 bricks: a starter and no brick?",
    "6 outs, 41 cards left, 2 draws",
    "5 red and 7 blue balls, draw 3, at least 2 red",
)
_ABOUT_A_NAME = ("How often do I open with {}?", "What are the odds of no {} in my first 10?")


async def deck_names(context: Context, typed: str, options: Options) -> list[str]:
    return list(await context.store.decks.names(context.caller.scope, typed, MOST))


async def past_deck_names(context: Context, typed: str, options: Options) -> list[str]:
    """Deleted decks too."""
    return list(await context.store.decks.names(context.caller.scope, typed, MOST, deleted=True))


async def table_names(context: Context, typed: str, options: Options) -> list[str]:
    return list(await context.store.tables.names(context.caller.scope, typed, MOST))


async def deck_or_pool(context: Context, typed: str, options: Options) -> list[str]:
    live = POOL.startswith(fold(typed)) and await locate_pool(context)
    return [*([POOL] if live else []), *await deck_names(context, typed, options)][:MOST]


async def deck_or_size(context: Context, typed: str, options: Options) -> list[str]:
    typed = typed.strip()
    as_typed = [typed] if is_size(typed) else []
    sizes = [size for size in _USUAL_SIZES if size.startswith(typed)]
    return _offer([*as_typed, *await deck_or_pool(context, typed, options), *sizes])


async def games(context: Context, typed: str, options: Options) -> list[str]:
    key = fold(typed)
    fits = [game.id for game in all_games() if key in game.id or key in fold(game.name)]
    return sorted(fits, key=lambda game: not game.startswith(key))[:MOST]


async def card_names(context: Context, typed: str, options: Options) -> list[str]:
    """A question or a list of cards, with its last words completed. What was typed comes first, so it is not lost."""
    if len(typed) > LONGEST:
        return []
    chosen = {**options, **_inner_options(str(options.get("query") or "")), **_inner_options(typed)}
    deck, game = (str(chosen.get(name) or "").strip() or None for name in ("deck", "game"))
    found = await _deck(context, deck, game)
    return _offer([typed, *(await off_loop(found, lambda: _completions(typed, _names(found))) if found else [])])


async def questions(context: Context, typed: str, options: Options) -> list[str]:
    """An empty box shows how to ask."""
    if typed.strip():
        return await card_names(context, typed, options)
    deck = await _deck(context, *(str(options.get(name) or "").strip() or None for name in ("deck", "game")))
    if not deck:
        return list(_PLAIN_QUESTIONS)
    names = (await off_loop(deck, lambda: _names(deck)))[:MOST]
    return _offer([*(question.format(names[0]) for question in _ABOUT_A_NAME), *names])


async def effects(context: Context, typed: str, options: Options) -> list[str]:
    switches = [switch for switch in (ON, OFF) if switch.startswith(fold(typed))]
    return _offer([*switches, *await card_names(context, typed, options)])


async def named_deck_cards(context: Context, typed: str, options: Options) -> list[str]:
    """For the commands that call their deck `name`."""
    return await card_names(context, typed, {"deck": options["name"]}) if options.get("name") else _offer([typed])


async def deck_tags(context: Context, typed: str, options: Options) -> list[str]:
    """The tags of the deck called `name`. What was typed comes first, as it may be a new one."""
    deck = await _deck(context, str(options["name"]), None) if options.get("name") else None
    sign, begun = "-" if typed.startswith("-") else "", fold(typed.lstrip("-#"))
    tags = await off_loop(deck, lambda: [tag for tag in _tags(deck) if begun in fold(tag)]) if deck else []
    return _offer([typed if begun else "", *(sign + tag for tag in tags[:MOST])])


async def goal_names(context: Context, typed: str, options: Options) -> list[str]:
    """Of the deck called `name`. What was typed comes first, as it may be a new one."""
    deck = await _deck(context, str(options["name"]), None) if options.get("name") else None
    return _offer([typed, *(goal.name for goal in (deck.goals if deck else ()) if fold(typed) in fold(goal.name))])


async def pool_cards(context: Context, typed: str, options: Options) -> list[str]:
    return await card_names(context, typed, {"deck": POOL})


async def _deck(context: Context, deck: str | None, game: str | None) -> Deck | None:
    """The deck as a question sees it, if the options typed so far name one."""
    try:
        source = await find_source(context, deck, game)
    except (UserError, CalcError):
        return None
    if isinstance(cards := source.deck, int):
        return None
    return await off_loop(cards, lambda: with_basic_lands(cards)) if source.game.mana else cards


def _inner_options(text: str) -> dict[str, str]:
    _, *pieces = _INNER_OPTION.split(text)
    return {name.lower(): value.strip(" ,") for name, value in zip(pieces[::2], pieces[1::2], strict=True)}


def _tags(deck: Deck) -> list[str]:
    return list(dict.fromkeys(tag for card in deck.cards for tag in card.tags))


def _names(deck: Deck) -> list[str]:
    return list(dict.fromkeys([*(goal.name for goal in deck.goals), *_tags(deck), *(card.name for card in deck.cards)]))


def _completions(typed: str, names: list[str]) -> list[str]:
    """The longest run of last words that begins a name, or a word of one, is replaced by that name."""
    keys = [(fold(name), name) for name in names]
    for start in [word.start() for word in _WORD_START.finditer(typed)][-_NAME_WORDS:]:
        begun = fold(typed[start:]) + (" " if typed[-1].isspace() else "")
        if begun.strip().isdigit():
            continue
        fits = [name for key, name in keys if key.startswith(begun)]
        fits += [name for key, name in keys if f" {begun}" in key]
        if fits:
            return [typed[:start] + name for name in fits[: 2 * MOST]]
    if not _NAME_EXPECTED.search(typed):
        return []
    lead = typed if not typed or typed[-1] in " (" else f"{typed} "
    return [lead + name for name in names[: 2 * MOST]]


def _offer(values: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(value.strip() for value in values if 0 < len(value.strip()) <= LONGEST))[:MOST]
