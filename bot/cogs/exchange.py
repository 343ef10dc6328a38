"""One interaction from start to finish: run its command, answer in time, then add the chart and the sequel."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import discord

from bot.charts.alt_text import alt_text
from bot.charts.spec import Chart
from bot.cogs.attachments import check_size, download
from bot.cogs.callers import caller_of
from bot.cogs.components import build_view
from bot.cogs.forms import build_modal, form_id
from bot.cogs.render import Rendered, render
from bot.cogs.responder import REQUEST_FAILURES, Place, Responder
from bot.commands.dispatch import dispatch, failure, wants_privacy
from bot.errors import UserError
from bot.reply import Button, Call, Form, Reply, Result, Value

if TYPE_CHECKING:
    from bot.cogs.client import DeckOdds

log = logging.getLogger(__name__)

# Early enough that one retry of a failed deferral still lands within Discord's three seconds.
DEFER_AFTER = 1.0
PROGRESS_EVERY = 1.5
# A first response counts only once its files have arrived, and a host at home may upload slowly.
QUICK_UPLOAD_BYTES = 100_000

MAY_NOT_POST = "deckodds may not post in this channel, so only you can see this."
BLOCKED_IN_PUBLIC = "This server's AutoMod or Discord's link filter blocked this reply, so only you can see it."
BLOCKED = (
    "This server's AutoMod or Discord's link filter blocked the reply, perhaps for a word in a name. The command "
    "itself ran, so any change has been made. A moderator can check the server's AutoMod rules."
)
# AutoMod refused a message or its title; the filter of harmful links refused it.
_BLOCKED = {200000, 200001, 240000}
# Unknown interaction, unknown webhook, invalid webhook token, unknown message.
_GONE = {10062, 10015, 50027, 10008}
_TOO_LARGE = 413
_PRIVATE = Place(private=True)


@dataclass(frozen=True)
class _Outcome:
    reply: Reply
    place: Place
    turn: int = 0
    controls: discord.ui.View | discord.ui.Modal | None = None
    # Sent in place of the reply.
    copy: Rendered | None = None


Prepare = Callable[[], Awaitable[Call | Form | Rendered]]


class Exchange:
    def __init__(self, interaction: discord.Interaction[DeckOdds], result: Result | Literal["share"] = "new") -> None:
        self._interaction = interaction
        self._bot = interaction.client
        self._result = result
        self._responder = Responder(interaction)
        self.caller = caller_of(interaction)
        # Until the command is known, a deferral had better be private.
        self._private = True
        self._progress: tuple[Reply, float] | None = None
        # Posts the quick answer of a command that has a sequel.
        self._first: asyncio.Task[None] | None = None
        self._sending = asyncio.Lock()
        self._shown: tuple[Rendered, Place] | None = None
        self._uploads: dict[str, discord.Attachment] = {}

    def filled(self, call: Call, given: Mapping[str, Value | discord.Attachment]) -> Call:
        """The call with more options. Its files are fetched only when the command's turn has come."""
        for option, value in given.items():
            if isinstance(value, discord.Attachment):
                check_size(value)
                self._uploads[option] = value
            else:
                call = call.given({option: value})
        return call

    async def answer(self, prepare: Prepare) -> None:
        """`prepare` gives the call, or a box or message to show; like the command, it may be slow or may fail."""
        with self._bot.answering():
            work = asyncio.create_task(self._work(prepare))
            await self._keep_posted(work)
            if self._first:
                await self._first
            if self._is_wanted():
                await self._deliver(work.result())

    async def refuse(self, error: Exception) -> None:
        await self._deliver(_Outcome(failure(error), _PRIVATE))

    async def _work(self, prepare: Prepare) -> _Outcome:
        """All that may take time, the writing of buttons to the store included."""
        try:
            self._bot.count_command(self.caller)
            action = await prepare()
            if isinstance(action, Rendered):
                return _Outcome(Reply(""), self._place(private=False), copy=action)
            return await self._dress(await self._run(action) if isinstance(action, Call) else Reply("", form=action))
        except Exception as error:
            return _Outcome(failure(error), _PRIVATE)

    async def _run(self, call: Call) -> Reply:
        command = self._bot.specs.get(call.command)
        if command is None:
            raise UserError("That belongs to a command that deckodds no longer has.", "/help")
        waiting = self._bot.context(self.caller, self._note_progress)
        self._private = await wants_privacy(waiting, command, call)
        async with self._bot.in_turn(waiting) as context:
            call = call.given({name: await download(upload) for name, upload in self._uploads.items()})
            return await dispatch(replace(context, preview=self._note_first), command, call)

    async def _dress(self, reply: Reply) -> _Outcome:
        store, turn = self._bot.store, self._bot.live.next_turn()
        place = _PRIVATE if reply.failed else self._place(private=reply.private)
        if reply.form:
            result: Result = "replace" if self._result == "replace" else "private" if place.private else "new"
            controls = build_modal(reply.form, await form_id(store, self.caller, reply.form, result))
            return _Outcome(reply, place, turn, controls)
        return _Outcome(reply, place, turn, await build_view(store, self.caller, reply, private=place.private))

    async def _note_progress(self, reply: Reply, done: int, total: int) -> None:
        self._progress = reply, done / max(total, 1)

    async def _note_first(self, reply: Reply) -> None:
        async def send(outcome: _Outcome) -> None:
            async with self._sending:
                await self._deliver(outcome)

        if self._first is None:
            self._progress = None
            self._first = asyncio.create_task(send(await self._dress(reply)))

    async def _keep_posted(self, work: asyncio.Task[_Outcome]) -> None:
        """Returns when the work is done. A slow command defers, and then shows its latest progress at a set pace."""
        pause: float | None = DEFER_AFTER
        while not (await asyncio.wait([work], timeout=pause))[0]:
            try:
                async with self._sending:
                    await self._show_progress()
                pause = PROGRESS_EVERY
            except REQUEST_FAILURES as error:
                log.warning("Could not show that a command is under way: %s", error)
                pause = None
                if self._responder.fresh and isinstance(error, discord.HTTPException) and error.code in _BLOCKED:
                    with suppress(*REQUEST_FAILURES):
                        await self._responder.defer(self._place(private=self._private))

    async def _show_progress(self) -> None:
        progress, self._progress = self._progress, None
        place = self._place(private=self._private)
        if self._shown:
            if progress and self._is_wanted():
                first, place = self._shown
                await self._responder.show(first.noting(f"{progress[1]:.0%} done"), place)
        # A message that is to be replaced stays whole until its replacement is certain.
        elif progress and not place.over:
            await self._responder.show(replace(self._render(progress[0]), files=()), place)
        elif self._responder.fresh:
            await self._responder.defer(place)

    def _is_wanted(self) -> bool:
        """False once a press has put something else in our message."""
        return self._shown is None or self._bot.live.is_writer(self._responder)

    async def _deliver(self, outcome: _Outcome) -> None:
        """Never raises: an interaction that cannot be answered is logged."""
        try:
            if not isinstance(outcome.controls, discord.ui.Modal):
                await self._post(outcome, outcome.controls)
            elif self._responder.fresh and self._interaction.type is not discord.InteractionType.modal_submit:
                await self._interaction.response.send_modal(outcome.controls)
            elif form := outcome.reply.form:
                # Only a first response can open a box, and not the response to a box.
                button = Button("Open the box", form, asker_only=True)
                offer = replace(outcome.reply, title=form.title, buttons=[button], form=None, shareable=False)
                await self._deliver(await self._dress(offer))
        except Exception as error:
            if isinstance(error, discord.HTTPException) and error.code in _GONE:
                log.warning("An interaction expired before it could be answered (code %s).", error.code)
                return
            with suppress(*REQUEST_FAILURES):
                await self._responder.show(self._render(failure(error)), _PRIVATE)

    async def _post(self, outcome: _Outcome, view: discord.ui.View | None) -> None:
        reply, live = outcome.reply, self._bot.live
        if outcome.place.over and self._interaction.message:
            live.claim(self._interaction.message.id)
        message = outcome.copy or replace(self._render(reply), view=view)
        self._shown = message, place = await self._show(message, outcome.place), outcome.place
        live.claim(self._responder.message_id, self._responder)
        if "pool" in reply.data and not (place.private or self._responder.private_because):
            await live.keep_one_pool(self._interaction, self._responder, outcome.turn)
        if reply.chart and self._may_attach():
            await self._add_chart(reply.chart, message, place)

    async def _show(self, message: Rendered, place: Place) -> Rendered:
        """Where the channel refuses it, the message goes without its files, and then to the asker alone."""
        try:
            size = len(message.chart) + sum(len(file.content) for file in message.files)
            if self._responder.fresh and size > QUICK_UPLOAD_BYTES:
                await self._responder.defer(place)
            await self._responder.show(message, place)
        except discord.HTTPException as error:
            refused = isinstance(error, discord.Forbidden)
            if (message.files or message.chart) and (refused or error.status == _TOO_LARGE):
                return await self._show(message.without_files(), place)
            blocked = error.code in _BLOCKED
            if (refused or blocked) and not (place.private or self._responder.private_because):
                self._responder.private_because = BLOCKED_IN_PUBLIC if blocked else MAY_NOT_POST
                return await self._show(message, place)
            if blocked:
                raise UserError(BLOCKED) from error
            raise
        return message

    async def _add_chart(self, chart: Chart, message: Rendered, place: Place) -> None:
        """The answer has arrived by now, and nothing that happens to the chart may disturb it."""
        try:
            picture = await self._bot.scheduler.draw(self.caller, chart)
            if picture and self._is_wanted():
                message = replace(message, chart=picture, alt_text=alt_text(chart))
                await self._responder.show(message, place)
                self._shown = message, place
        except REQUEST_FAILURES as error:
            log.warning("A chart could not be attached: %s", error)
        except Exception:
            log.exception("A chart could not be drawn.")

    def _render(self, reply: Reply) -> Rendered:
        message = render(reply, self._interaction.filesize_limit)
        return message if self._may_attach() else message.without_files()

    def _place(self, *, private: bool) -> Place:
        if self._result == "share":
            return Place(private=False)
        pressed = self._interaction.message
        in_private = pressed is not None and pressed.flags.ephemeral
        if self._result == "replace" and pressed and (in_private or not private):
            return Place(in_private, over=True)
        return Place(private or in_private or self._result == "private")

    def _may_attach(self) -> bool:
        return self._interaction.guild_id is None or self._interaction.app_permissions.attach_files
