"""Builds a reply's buttons and pick-lists. `presses` answers them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import discord

from bot.cogs.markdown import shorten
from bot.cogs.tickets import SHARE_ID, Pick, Ticket, issue
from bot.reply import Button, Choice, Menu, Reply
from bot.scope import Caller
from bot.store import Store

V = TypeVar("V", discord.ui.View, discord.ui.Modal)

ROWS = 5
BUTTONS_IN_A_ROW = 5
CHOICE_COUNT = 25
CHOICE_LIMIT = 100
LABEL_LIMIT = 80
PLACEHOLDER_LIMIT = 100


async def build_view(store: Store, caller: Caller, reply: Reply, *, private: bool) -> discord.ui.View:
    share = private and reply.shareable
    # A pick-list takes a whole row, and one row is kept for buttons.
    menus = [part for menu in reply.menus for part in _parts(menu)][: ROWS - 1]
    room = (ROWS - len(menus)) * BUTTONS_IN_A_ROW
    controls: list[Menu | Button] = [*menus, *reply.buttons[: room - 1 if share else room]]
    ids = await issue(store, caller, [_ticket(control, caller) for control in controls])
    view = discord.ui.View(timeout=None)
    for control, custom_id in zip(controls, ids, strict=True):
        if custom_id:
            view.add_item(_select(control, custom_id) if isinstance(control, Menu) else _button(control, custom_id))
    if share:
        view.add_item(discord.ui.Button(label="Share", style=discord.ButtonStyle.primary, custom_id=SHARE_ID))
    return untracked(view)


def _parts(menu: Menu) -> Iterator[Menu]:
    """A long pick-list becomes several."""
    for start in range(0, len(menu.choices), CHOICE_COUNT):
        part = menu.choices[start : start + CHOICE_COUNT]
        label = menu.label if len(part) == len(menu.choices) else f"{menu.label} ({part[0].label} to {part[-1].label})"
        yield replace(menu, label=label, choices=part)


def _ticket(control: Button | Menu, caller: Caller) -> Ticket:
    # A person's own decks mean nothing to anyone else who can see the message.
    asker = caller.user_id if control.asker_only or caller.scope.kind == "person" else 0
    if isinstance(control, Button):
        return Ticket(control.action, control.result, asker)
    return Ticket(
        Pick(control.call, control.option, [choice.value for choice in control.choices]), control.result, asker
    )


def _button(button: Button, custom_id: str) -> discord.ui.Button[Any]:
    style = discord.ButtonStyle.danger if button.danger else discord.ButtonStyle.secondary
    return discord.ui.Button(label=shorten(button.label, LABEL_LIMIT), style=style, custom_id=custom_id)


def _select(menu: Menu, custom_id: str) -> discord.ui.Select[Any]:
    choices = [replace(choice, value=str(position)) for position, choice in enumerate(menu.choices)]
    return discord.ui.Select(
        custom_id=custom_id,
        placeholder=shorten(menu.label, PLACEHOLDER_LIMIT),
        min_values=min(menu.least, len(choices)),
        max_values=min(max(menu.least, menu.most), len(choices)),
        options=select_options(choices),
    )


def select_options(choices: Sequence[Choice]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(label=shorten(choice.label, CHOICE_LIMIT), value=choice.value, default=choice.chosen)
        for choice in choices
    ]


def untracked(view: V) -> V:
    """discord.py keeps a live view in memory, and gives a private one a timeout. The ids hold all that we need."""
    view.stop()
    return view
