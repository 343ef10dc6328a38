"""Slash commands, generated from the definitions that the console uses too."""

from __future__ import annotations

import asyncio
import inspect
import logging
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.callers import caller_of
from bot.cogs.exchange import Exchange
from bot.cogs.markdown import length, shorten
from bot.commands.registry import GROUPS
from bot.commands.spec import Command, Option, Suggester
from bot.errors import UserError
from bot.reply import Call, Value
from calc.errors import CalcError

if TYPE_CHECKING:
    from bot.cogs.client import DeckOdds

log = logging.getLogger(__name__)

DESCRIPTION_LIMIT = 100
TEXT_LIMIT = 6000
INTEGER_LIMIT = 2**53 - 1
CHOICE_COUNT = 25
CHOICE_LIMIT = 100
# Suggestions cannot defer.
SUGGEST_SECONDS = 1.5

Choices = list[app_commands.Choice[str]]


class SlashCommands(commands.Cog):
    def __init__(self, bot: DeckOdds) -> None:
        self._bot = bot

    async def cog_load(self) -> None:
        groups: dict[str, app_commands.Group] = {}
        for spec in self._bot.specs.values():
            if spec.hidden:
                continue
            group, _, name = spec.name.rpartition(" ")
            if not group:
                self._bot.tree.add_command(_build(name, spec))
                continue
            if group not in groups:
                groups[group] = app_commands.Group(name=group, description=GROUPS[group])
                self._bot.tree.add_command(groups[group])
            groups[group].add_command(_build(name, spec))


def _build(name: str, spec: Command) -> app_commands.Command[Any, ..., None]:
    options = [option for option in spec.options if not option.hidden]
    callback = _callback(spec)
    # discord.py reads a command's form from its callback's signature.
    interaction = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    vars(callback)["__signature__"] = inspect.Signature([interaction, *map(_parameter, options)])
    description = shorten(spec.description, DESCRIPTION_LIMIT)
    command: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=name, description=description, callback=callback
    )
    app_commands.describe(**{o.name: shorten(o.description, DESCRIPTION_LIMIT) for o in options})(command)
    for option in options:
        if _has_menu(option):
            choices = [app_commands.Choice(name=choice, value=choice) for choice in option.choices]
            app_commands.choices(**{option.name: choices})(command)
        elif option.suggest or option.choices:
            command.autocomplete(option.name)(_autocomplete(option.suggest or _matching(option.choices)))
    return command


def _callback(spec: Command) -> Callable[..., Coroutine[Any, Any, None]]:
    async def callback(interaction: discord.Interaction[DeckOdds], **given: Value | discord.Attachment | None) -> None:
        exchange = Exchange(interaction)

        async def prepare() -> Call:
            return exchange.filled(Call(spec.name), {name: value for name, value in given.items() if value is not None})

        await exchange.answer(prepare)

    return callback


def _parameter(option: Option) -> inspect.Parameter:
    ranged: Any = app_commands.Range
    if option.kind == "integer":
        annotation = ranged[int, option.minimum, min(option.maximum, INTEGER_LIMIT)]
    elif option.kind == "text" and not _has_menu(option):
        annotation = ranged[str, None, min(option.maximum, TEXT_LIMIT)]
    else:
        annotation = {"text": str, "flag": bool, "file": discord.Attachment}[option.kind]
    default = inspect.Parameter.empty if option.required else None
    return inspect.Parameter(option.name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def _has_menu(option: Option) -> bool:
    """Discord's menus hold 25 choices; a longer list is offered as suggestions."""
    return 0 < len(option.choices) <= CHOICE_COUNT


def _matching(choices: tuple[str, ...]) -> Suggester:
    async def suggest(context: object, typed: str, options: object) -> list[str]:
        return [choice for choice in choices if typed.strip().lower() in choice]

    return suggest


def _autocomplete(suggest: Suggester) -> Callable[[discord.Interaction[DeckOdds], Any], Coroutine[Any, Any, Choices]]:
    async def autocomplete(interaction: discord.Interaction[DeckOdds], typed: object) -> Choices:
        bot = interaction.client
        # The namespace answers to any attribute, so `dict` would take it for a mapping.
        options = dict(iter(interaction.namespace))

        async def think() -> list[str]:
            async with bot.in_turn(bot.context(caller_of(interaction))) as context:
                return await suggest(context, str(typed), options)

        values: list[str] = []
        try:
            # Not `wait_for`, which would go on waiting while a cancelled query winds down.
            thinking = asyncio.ensure_future(think())
            await asyncio.wait([thinking], timeout=SUGGEST_SECONDS)
            values = [] if thinking.cancel() else thinking.result()
        except (UserError, CalcError):
            pass
        except Exception:
            log.exception("Suggestions failed.")
        # Cutting a long one short would change the question.
        fitting = [value for value in dict.fromkeys(values) if value.strip() and length(value) <= CHOICE_LIMIT]
        return [app_commands.Choice(name=value, value=value) for value in fitting[:CHOICE_COUNT]]

    return autocomplete
