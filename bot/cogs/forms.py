"""A form as Discord's box, and what was entered in it."""

from typing import Any

import discord

from bot.cogs.components import CHOICE_COUNT, PLACEHOLDER_LIMIT, select_options, untracked
from bot.cogs.markdown import shorten
from bot.cogs.tickets import Ticket, issue
from bot.errors import UserError
from bot.reply import Field, Form, Result
from bot.scope import Caller
from bot.store import Store

LABEL_LIMIT = 45
TYPED_LIMIT = 4000
# The id of a box's first field, as in the first release. The others go by their options.
_FIRST = "typed"


async def form_id(store: Store, caller: Caller, form: Form, result: Result) -> str:
    """An open box needs only its first option in its id, which therefore fits more often."""
    bare = Form("", form.call, [Field(form.fields[0].option, "")])
    (custom_id,) = await issue(store, caller, [Ticket(bare, result)])
    if custom_id is None:
        raise UserError("deckodds cannot write to its database just now. Try again, and tell the host if it lasts.")
    return custom_id


def build_modal(form: Form, custom_id: str) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=shorten(form.title, LABEL_LIMIT), custom_id=custom_id)
    for place, field in enumerate(form.fields):
        component = _component(field, field.option if place else _FIRST)
        modal.add_item(discord.ui.Label(text=shorten(field.label, LABEL_LIMIT), component=component))
    return untracked(modal)


def entered(interaction: discord.Interaction[Any], form: Form) -> dict[str, str | discord.Attachment]:
    """By option, without the fields that were left empty."""
    data: Any = interaction.data
    given: dict[str, str | discord.Attachment] = {}
    for part in (label["component"] for label in data["components"]):
        option = form.fields[0].option if part["custom_id"] == _FIRST else part["custom_id"]
        values = part.get("values") or []
        if values and part["type"] == discord.ComponentType.file_upload.value:
            given[option] = discord.Attachment(
                data=data["resolved"]["attachments"][values[0]], state=interaction._state
            )
        elif (text := part.get("value") or ", ".join(values)).strip():
            given[option] = text
    return given


def _component(field: Field, custom_id: str) -> discord.ui.Item[Any]:
    hint = shorten(field.hint, PLACEHOLDER_LIMIT) or None
    if field.kind == "file":
        return discord.ui.FileUpload(custom_id=custom_id, required=field.required)
    if options := select_options(field.choices[:CHOICE_COUNT]):
        return discord.ui.Select(
            custom_id=custom_id,
            placeholder=hint,
            required=field.required,
            min_values=1 if field.required else 0,
            max_values=min(field.most, len(options)),
            options=options,
        )
    style = discord.TextStyle.paragraph if field.kind == "lines" else discord.TextStyle.short
    return discord.ui.TextInput(
        custom_id=custom_id,
        placeholder=hint,
        required=field.required,
        style=style,
        max_length=TYPED_LIMIT,
        default=field.text or None,
    )
