"""Builds a reply's buttons and paste boxes. `presses` answers them."""

from dataclasses import replace
from typing import Any, TypeVar

import discord

from bot.cogs.markdown import shorten
from bot.cogs.tickets import Draft, Result, issue
from bot.errors import UserError
from bot.reply import Form, Reply
from bot.scope import Caller
from bot.store import Store

V = TypeVar("V", discord.ui.View, discord.ui.Modal)

BUTTON_COUNT = 25
LABEL_LIMIT = 80
MODAL_LABEL_LIMIT = 45
PLACEHOLDER_LIMIT = 100
TYPED_LIMIT = 4000
TYPED = "typed"


async def build_view(store: Store, caller: Caller, reply: Reply, *, private: bool) -> discord.ui.View:
    # A person's own decks mean nothing to anyone else who can see the message.
    alone = caller.scope.kind == "person"
    buttons = [
        (
            Draft(button.action, button.result, caller.user_id if alone or button.asker_only else 0),
            shorten(button.label, LABEL_LIMIT),
            discord.ButtonStyle.danger if button.danger else discord.ButtonStyle.secondary,
        )
        for button in reply.buttons[:BUTTON_COUNT]
    ]
    if private and reply.share:
        buttons[BUTTON_COUNT - 1 :] = [(Draft(reply.share, "share"), "Share", discord.ButtonStyle.primary)]
    ids = await issue(store, caller, [draft for draft, _, _ in buttons])
    view = discord.ui.View(timeout=None)
    for custom_id, (_, label, style) in zip(ids, buttons, strict=True):
        if custom_id:
            view.add_item(discord.ui.Button(label=label, style=style, custom_id=custom_id))
    return _untracked(view)


async def form_id(store: Store, caller: Caller, form: Form, result: Result) -> str:
    """An open box needs no wording in its id, which therefore fits more often."""
    (custom_id,) = await issue(store, caller, [Draft(replace(form, title="", label="", placeholder=""), result)])
    if custom_id is None:
        raise UserError("deckodds cannot write to its database just now. Try again, and tell the host if it lasts.")
    return custom_id


def build_modal(form: Form, custom_id: str) -> discord.ui.Modal:
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id=TYPED,
        style=discord.TextStyle.paragraph if form.long else discord.TextStyle.short,
        placeholder=shorten(form.placeholder, PLACEHOLDER_LIMIT) or None,
        max_length=TYPED_LIMIT,
    )
    modal = discord.ui.Modal(title=shorten(form.title, MODAL_LABEL_LIMIT), custom_id=custom_id)
    modal.add_item(discord.ui.Label(text=shorten(form.label, MODAL_LABEL_LIMIT), component=box))
    return _untracked(modal)


def typed_text(interaction: discord.Interaction[Any]) -> str:
    """What was typed in a submitted box."""
    data: Any = interaction.data
    return str(data["components"][0]["component"]["value"])


def _untracked(view: V) -> V:
    """discord.py keeps a live view in memory, and gives a private one a timeout. The ids hold all that we need."""
    view.stop()
    return view
