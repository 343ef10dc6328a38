"""/report: what a player wants to know about a deck, with nothing to ask."""

from dataclasses import replace
from functools import partial
from typing import cast

from bot.commands import suggest
from bot.commands.context import Context
from bot.commands.deck_lookup import DeckSource, find_saved, saved_source
from bot.commands.options import GAME, PRIVATE
from bot.commands.report.pages import ReportView, front_title, pages_of
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.reply import Reply, Sequel
from calc.budget import Budget
from calc.model.deck import Deck
from calc.model.reports import FRONT
from calc.queries.report import Report, ReportResult


async def _report(context: Context, options: Options) -> Reply:
    saved = await find_saved(context, options["deck"])
    source = await saved_source(context, saved, options.get("game"))
    page = _page(source, options["page"]) if "page" in options else None
    if options.get("table") == front_title(source.game):
        page = FRONT
    query = Report(cast(Deck, source.deck), source.game, saved.deck, source.unknown, page)
    plays_by_default = await context.store.settings.plays_effects(context.caller.scope)
    view = ReportView(source, options, context.interactive, plays_by_default)
    reply, result = await context.compute(partial(_shown, view, query))
    if not result.can_play:
        return reply

    async def played() -> Reply:
        job = partial(_shown, view, replace(query, plays=True, known=result.known))
        return (await context.compute(job, slow=True))[0]

    return replace(reply, sequel=Sequel("Playing the effects", played))


def _page(source: DeckSource, typed: str) -> str:
    pages = pages_of(source.game)
    if (page := typed.capitalize()) not in pages:
        raise UserError(f"A {source.game.name} report has these pages: {', '.join(pages).lower()}.")
    return page


def _shown(view: ReportView, query: Report, budget: Budget) -> tuple[Reply, ReportResult]:
    result = query.answer(budget)
    return view.reply(result, query.page), result


COMMANDS = (
    Command(
        "report",
        "A saved deck's report: what works, what does not, and what to change",
        (
            Option("deck", "A saved deck's name", required=True, maximum=100, suggest=suggest.deck_names),
            GAME,
            PRIVATE,
            Option("page", "One of the further pages", maximum=20, hidden=True),
            Option("table", "The table whose commands are shown", maximum=100, hidden=True),
        ),
        _report,
        "/report deck:burn",
    ),
)
