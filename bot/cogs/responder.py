"""The one place that knows how far an interaction has got, and so which request shows a message."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Literal

import aiohttp
import discord
from discord.utils import MISSING

from bot.cogs.render import Rendered

REQUEST_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
FORCED_PRIVATE = "This server does not let you use apps in public here, so only you can see this."
_ALREADY_ACKNOWLEDGED = 40060


@dataclass(frozen=True)
class Place:
    """Where a message goes: a new one, or `over` the one whose button was pressed."""

    private: bool
    over: bool = False


class Responder:
    def __init__(self, interaction: discord.Interaction[discord.Client]) -> None:
        self._interaction = interaction
        # Where the interaction's current message is, once there is one.
        self._place: Place | None = None
        self._target: int | Literal["original"] = "original"
        self.message_id: int | None = None
        # Once the server has kept a message from the channel, every later one is private too, and says this.
        self.private_because = ""

    @property
    def fresh(self) -> bool:
        return self._place is None

    async def defer(self, place: Place) -> None:
        if self.private_because and not place.private:
            place = Place(private=True)
        with self._first_response(place):
            deferred = await self._interaction.response.defer(ephemeral=place.private, thinking=not place.over)
            self._record(place, is_private=bool(deferred and deferred.is_ephemeral()))

    async def show(self, message: Rendered, place: Place) -> None:
        if not self.private_because:
            await self._send(message, place)
            if not self.private_because:
                return
        if not place.private:
            message, place = message.noting(self.private_because), Place(private=True)
        await self._send(message, place)

    async def delete(self) -> None:
        if self._target == "original":
            await self._interaction.delete_original_response()
        else:
            await self._interaction.followup.delete_message(self._target)

    async def _send(self, message: Rendered, place: Place) -> None:
        if self._place is None:
            with self._first_response(place):
                await self._respond(message, place)
                return
        if place == self._place:
            await self._edit(message)
        else:
            await self._move(message, place)

    async def _respond(self, message: Rendered, place: Place) -> None:
        response, pressed = self._interaction.response, self._interaction.message
        if place.over and pressed:
            await response.edit_message(embed=message.embed(), attachments=message.uploads(), view=message.view)
            self.message_id = pressed.id
        else:
            sent = await response.send_message(
                embed=message.embed(),
                files=message.uploads() or MISSING,
                view=message.view or MISSING,
                ephemeral=place.private,
            )
            self.message_id = sent.message_id
            self._record(place, is_private=sent.is_ephemeral())

    async def _edit(self, message: Rendered) -> None:
        embed, files, view = message.embed(), message.uploads(), message.view
        if self._target == "original":
            edited = await self._interaction.edit_original_response(embed=embed, attachments=files, view=view)
            self.message_id = edited.id
        else:
            await self._interaction.followup.edit_message(self._target, embed=embed, attachments=files, view=view)

    async def _move(self, message: Rendered, place: Place) -> None:
        """A message's privacy is fixed when it is made, so ours has to go. One that held the button stays."""
        if self._place and not self._place.over:
            with suppress(discord.NotFound):
                await self.delete()
        sent = await self._interaction.followup.send(
            embed=message.embed(),
            files=message.uploads() or MISSING,
            view=message.view or MISSING,
            ephemeral=place.private,
            wait=True,
        )
        self._target = self.message_id = sent.id
        self._record(place, is_private=sent.flags.ephemeral)

    def _record(self, asked: Place, *, is_private: bool) -> None:
        """Discord can make a public message private, and raises no error when it does."""
        self._place = asked
        if is_private and not asked.private and not asked.over:
            self._place, self.private_because = Place(private=True), FORCED_PRIVATE

    @contextmanager
    def _first_response(self, place: Place) -> Iterator[None]:
        try:
            yield
        except discord.HTTPException as error:
            # Discord took an attempt that it had reported as failed, so this retry was one too many.
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
        self._place = self._place or place
