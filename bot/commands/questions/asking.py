"""From a command's options to a situation, and from a query to its reply."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from bot.commands.call_text import write_call
from bot.commands.context import Context
from bot.commands.deck_lookup import POOL, DeckSource, find_source
from bot.commands.spec import Options, in_public
from bot.errors import UserError
from bot.reply import Call
from calc.budget import Budget
from calc.errors import QuestionError, UnknownError
from calc.model.deck import PADDING, Deck, fold
from calc.queries import Query
from calc.queries.reading import AUTO, Situation

Result = TypeVar("Result")
Shown = TypeVar("Shown")
# The options that change an answer, as against how it is shown or kept.
_SITUATION_OPTIONS = ("seen", "turn", "going", "hand", "gone", "keep", "floor", "effects", "replace")
_QUESTION_OPTIONS = ("query", "deck", "game", "changes", "opponent", *_SITUATION_OPTIONS)


@dataclass(frozen=True)
class Ask:
    """A question as a command received it."""

    source: DeckSource
    options: Options
    opponent: Deck | int | None = None

    @property
    def situation(self) -> Situation:
        source, stated = self.source, {name: self.options[name] for name in _SITUATION_OPTIONS if name in self.options}
        drawn = source.drawn if source.is_pool else None
        stated["group_changes"] = "" if source.saved else self.options.get("changes", "")
        stated |= {"opponent": self.opponent, "out_of_reach": source.out_of_reach, "running_totals": source.has_total}
        return Situation(self.options.get("query", ""), source.deck, source.game, drawn=drawn, **stated)

    async def answer(
        self, context: Context, query: Query[Result], show: Callable[["Ask", Result], Shown], *, slow: bool = False
    ) -> Shown:
        """`show` runs in the worker too, since a large result takes long to put in words."""
        return await context.compute(partial(_answered, self, query, show), slow=slow)

    def changed(self, **changes: str | int) -> "Ask":
        return Ask(self.source, {**self.options, **changes}, self.opponent)

    def call(self, command: str, without: Collection[str] = (), **changes: str | int) -> Call:
        """The same question for another command. A game that the server chose is named, since that can change."""
        options = {name: self.options[name] for name in _QUESTION_OPTIONS if name in self.options}
        if not self.source.game_assumed and not self.source.label:
            options["game"] = self.source.game.id
        return Call(command, {name: value for name, value in options.items() if name not in without} | changes)

    def again(self, command: str, without: Collection[str] = ()) -> Call:
        """The whole command once more, in public."""
        return Call(command, {name: value for name, value in in_public(self.options).items() if name not in without})


async def read_ask(context: Context, options: Options, *, by_setting: bool = True) -> Ask:
    source = await find_source(context, options.get("deck"), options.get("game"))
    if source.is_pool and not source.size and "hand" not in options:
        raise UserError(f"The {source.game.pile} is empty.", "/pool undo")
    opponent = await opponent_deck(context, source, options)
    return Ask(source, await with_setting(context, source, options) if by_setting else options, opponent)


async def opponent_deck(context: Context, source: DeckSource, options: Options) -> Deck | int | None:
    """Their deck is never the asker's last one: it has pins of its own."""
    if "opponent" not in options:
        return None
    if fold(options["opponent"]) == POOL:
        raise UserError("opponent is a size or a saved deck, not the pool.")
    theirs = replace(context, pins=context.pins.of_option("opponent"), stand_in=None)
    return (await find_source(theirs, options["opponent"], source.game.id)).deck


async def with_setting(context: Context, source: DeckSource, options: Options) -> Options:
    """A server that plays effects adds the option, so that buttons and saved tables keep to it."""
    if source.saved and "effects" not in options and await context.store.settings.plays_effects(context.caller.scope):
        return {**options, "effects": AUTO}
    return options


def _answered(ask: Ask, query: Query[Result], show: Callable[[Ask, Result], Shown], budget: Budget) -> Shown:
    try:
        return show(ask, query.answer(budget))
    except QuestionError as error:
        if ask.source.missing and isinstance(error, UnknownError):
            error.message += f"\n{ask.source.missing}"
        if "query" in ask.options and error.span:
            error.example = error.example or _example(ask.source)
        raise


def _example(source: DeckSource) -> str:
    """A question that works on the deck at hand. Where no game was chosen, the command's own example will do."""
    if isinstance(source.deck, int) or not source.label:
        return "" if source.game_assumed else source.game.examples[0]
    name = max(source.deck.cards, key=lambda card: (card.name != PADDING, card.count)).name
    deck = source.saved.name if source.saved else POOL
    return write_call(Call("combo", {"query": f'1+ "{name}"', "deck": deck}))
