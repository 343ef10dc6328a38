"""Runs any command: checks its options, and turns every failure into a private reply."""

import logging
import re
import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.commands.call_text import with_inner_options
from bot.commands.context import Context
from bot.commands.own_words import run_in_any_words
from bot.commands.pins import POOL, Pins
from bot.commands.pool_lookup import locate_pool
from bot.commands.remedies import RefusalError, example_of, message_of
from bot.commands.short_replies import shortened
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.reply import Call, Code, File, Reply, Sequel, Text, Value
from calc.errors import CalcError
from calc.model.deck import fold

log = logging.getLogger(__name__)

_FLAGS = dict.fromkeys(("true", "yes", "on", "1", ""), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_INTEGER = re.compile(r"[+-]?(\d{1,18}|\d{1,3}([,_ ]\d{3}){1,5})")


async def dispatch(context: Context, command: Command, call: Call) -> Reply:
    """The final reply. Never raises."""
    context = replace(context, pins=Pins(call.pin))
    try:
        options = check_options(command, await context.pins.resolve(context.store, context.caller.scope, call))
        reply = await run_in_any_words(context, command, options)
    except Exception as error:
        return context.pins.applied_to(failure(error, command.example))
    await _note_last_deck(context)
    if command.private or options.get("private") or context.pins.has_secret:
        reply = replace(reply, private=True, shareable=command.shareable and reply.shareable)

    def dressed(reply: Reply) -> Reply:
        return context.pins.applied_to(shortened(reply, command, options) if context.interactive else reply)

    while sequel := reply.sequel:
        reply = await _continued(context, replace(reply, sequel=None), sequel, dressed)
    return dressed(reply)


async def _note_last_deck(context: Context) -> None:
    """The answer stands even if this fails."""
    try:
        if deck_id := context.pins.deck_read:
            await context.store.last_decks.note(context.caller, deck_id)
    except Exception as error:
        log.warning("The last deck was not noted. %s", error, exc_info=not isinstance(error, UserError))


async def _continued(context: Context, first: Reply, sequel: Sequel, dressed: Callable[[Reply], Reply]) -> Reply:
    try:
        # A copy that was shared now would promise more for ever.
        meanwhile = replace(first, blocks=[*first.blocks, Text(f"{sequel.doing}…")], shareable=False)
        await context.preview(dressed(meanwhile))
        return replace(await sequel.run(), private=first.private, shareable=first.shareable)
    except Exception as error:
        return replace(first, blocks=[*first.blocks, Text(f"⚠ {sequel.doing} did not finish. {_cause(error)}")])


async def wants_privacy(context: Context, command: Command, call: Call) -> bool:
    """Whether the reply will be private, for deferring before it is ready."""
    try:
        options = check_options(command, call)
    except UserError:
        return True
    if command.private or options.get("private"):
        return True
    is_about_pool = command.reads_pool or fold(options.get("deck", "")) == POOL
    pool = await locate_pool(replace(context, pins=Pins(call.pin))) if is_about_pool else None
    return bool(pool and pool.is_private)


def check_options(command: Command, call: Call) -> Options:
    given = with_inner_options(command, call.options)
    checked: dict[str, Any] = {}
    for option in command.options:
        if option.name in given:
            checked[option.name] = _check(option, given[option.name])
        elif option.required:
            raise UserError(f"/{command.name} needs {option.name}. {option.description}.")
        elif option.default is not None:
            checked[option.name] = option.default
    return checked


def failure(error: Exception, example: str = "") -> Reply:
    blocks: list[Text | Code] = [Text(_cause(error))]
    if isinstance(error, CalcError) and (pointer := error.pointer()):
        blocks.append(Code(pointer))
    buttons = error.buttons if isinstance(error, RefusalError) else ()
    if isinstance(error, UserError | CalcError) and not buttons and (example := example_of(error) or example):
        blocks += [Text("For example:"), Code(example)]
    whole = "\n".join(block.text for block in blocks)
    return Reply("That did not work", blocks, {"error": whole}, buttons=buttons, private=True, shareable=False)


def _cause(error: Exception) -> str:
    """An unexpected error is logged under a short id that the player sees too."""
    if isinstance(error, UserError | CalcError):
        return message_of(error)
    incident = secrets.token_hex(4)
    log.error("Unexpected error %s", incident, exc_info=error)
    return f"Something went wrong inside deckodds. The host can look it up in the log as {incident}."


def _check(option: Option, value: Value) -> Value:
    if option.kind == "file":
        if not isinstance(value, File):
            raise UserError(f"Attach the file with the {option.name} option.")
        return value
    text = str(value).strip()
    if option.kind == "flag":
        if text.lower() not in _FLAGS:
            raise UserError(f"{option.name} is true or false, not “{text[:40]}”.")
        return _FLAGS[text.lower()]
    if option.kind == "integer":
        return _check_integer(option, text)
    if not text:
        raise UserError(f"{option.name} is empty. {option.description}.")
    if len(text) > option.maximum:
        raise UserError(f"{option.name} has {len(text):,} characters; the limit is {option.maximum:,}.")
    return _check_choice(option, text) if option.choices else text


def _check_integer(option: Option, text: str) -> int:
    number = int(re.sub("[,_ ]", "", text)) if _INTEGER.fullmatch(text) else None
    if number is None or not option.minimum <= number <= option.maximum:
        raise UserError(
            f"{option.name} is a whole number from {option.minimum:,} to {option.maximum:,}, not “{text[:40]}”."
        )
    return number


def _check_choice(option: Option, text: str) -> str:
    choice = " ".join(text.lower().replace("_", " ").replace("-", " ").split())
    choice = option.synonyms.get(choice, choice)
    if choice not in option.choices:
        raise UserError(f"{option.name} is one of: {', '.join(option.choices)}; not “{text[:40]}”.")
    return choice
