"""Ties a reply's buttons to the deck, version, game and pool state that it was about.

The look-ups note here what a command has read, and `dispatch` pins the reply's calls to it. When one is pressed, the
same look-ups give what was pinned. So a command does nothing to take part.
"""

from __future__ import annotations

import zlib
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.errors import UserError
from bot.reply import Button, Call, Form, Menu, Pin, Reply, Text
from calc.model.deck import fold

if TYPE_CHECKING:
    from bot.scope import Scope
    from bot.store import DeckSummary, Pool, SavedDeck, Store

POOL = "pool"


def checksum(*state: object) -> int:
    """A number that changes when the state does, and is the same in every process."""
    return zlib.crc32(ascii(state).encode())


class Pins:
    """One command's: the pin that it was called with, and what it has read."""

    def __init__(self, held: Pin | None = None) -> None:
        self.held = held or Pin()
        # The held deck as it is now.
        self._deck: DeckSummary | None = None
        self._decks_read: dict[str, Pin] = {}
        self._pool_read = Pin()
        self._game_read: str | None = None
        self._notice = ""
        self._by_option = {option: Pins(Pin(deck, version)) for option, deck, version in self.held.others}
        # Whether it has read a private pool, so that its reply is for the asker alone.
        self.has_secret = False

    def of_option(self, option: str) -> Pins:
        """For a command that reads several decks: pins of its own for the deck that this option names."""
        return self._by_option.setdefault(option, Pins())

    async def resolve(self, store: Store, scope: Scope, call: Call, option: str = "") -> Call:
        """The call, with its decks' present names."""
        for other, pins in self._by_option.items():
            call = await pins.resolve(store, scope, call, other)
        if not self.held.deck:
            return call
        self._deck = await store.decks.summary(scope, self.held.deck)
        if self._deck is None:
            raise UserError("The deck that this was about has been deleted for good.")
        return call.given({option or _deck_option(call): self._deck.name})

    def version_to_read(self, name: str) -> int | None:
        """None for the newest."""
        deck, version = self._deck, self.held.version
        if deck is None or version is None or not self._is_outdated(name):
            return None
        since = "has been deleted" if deck.deleted else f"is now at version {deck.version}"
        self._notice = f"This is for version {version} of {deck.name}, like the earlier message. The deck {since}."
        return version

    def check_unchanged(self, name: str) -> None:
        """A change that was offered for one version is not made to another."""
        if self._is_outdated(name):
            raise UserError(
                f"{name} has changed since that message, so nothing was done.", f"/deck history name:{name}"
            )

    def note_deck(self, saved: SavedDeck) -> None:
        """Older versions are read too, to compare with."""
        known = self._decks_read.get(fold(saved.name), Pin())
        self._decks_read[fold(saved.name)] = Pin(saved.id, max(saved.version, known.version or 0))

    @property
    def deck_read(self) -> int | None:
        """The id of the deck that the command was about, if there was just one."""
        return next(iter(self._decks_read.values())).deck if len(self._decks_read) == 1 else None

    def default_game(self, present: str | None) -> str | None:
        self._game_read = (present or "") if self.held.game is None else self.held.game
        return self._game_read or None

    def pool(self, present: Pool) -> Pool:
        """The pool as the pressed message saw it."""
        held, pool = self.held, present
        self.has_secret |= present.is_private
        if held.pool not in (0, present.id):
            raise UserError("That message is about an earlier pool. A new one has been started since.", "/pool show")
        if held.moves is not None:
            pool = replace(present, moves=present.moves[: held.moves])
            if checksum(pool.moves) != held.checksum:
                raise UserError("A move that the pool had then has been undone since. Ask again.", "/pool show")
            if len(pool.moves) < len(present.moves):
                self._notice = "This is for the pool as it was at the earlier message. It has changed since."
        self._pool_read = Pin(pool=pool.id, moves=len(pool.moves), checksum=checksum(pool.moves))
        return pool

    def applied_to(self, reply: Reply) -> Reply:
        notices = [Text(pins._notice) for pins in (self, *self._by_option.values()) if pins._notice]
        return replace(
            reply,
            blocks=[*notices, *reply.blocks],
            buttons=[replace(button, action=self._action(button)) for button in reply.buttons],
            menus=[replace(menu, call=self._pinned(menu.call, menu)) for menu in reply.menus],
        )

    def _is_outdated(self, name: str) -> bool:
        deck = self._deck
        return deck is not None and fold(deck.name) == fold(name) and self.held.version not in (None, deck.version)

    def _action(self, button: Button) -> Call | Form:
        action = button.action
        if isinstance(action, Form):
            return replace(action, call=self._pinned(action.call, button))
        return self._pinned(action, button)

    def _pinned(self, call: Call, control: Button | Menu) -> Call:
        name = fold(str(call.options.get(_deck_option(call), "")))
        pin = self._pool_read if name == POOL else self._decks_read.get(name, Pin())
        if call.command.startswith("pool ") and not name:
            # A move is always made on the pool as it stands.
            return replace(call, pin=Pin(pool=self._pool_read.pool))
        if control.follows:
            return replace(call, pin=Pin(pin.deck))
        named = ((option, pins) for option, pins in self._by_option.items() if option in call.options)
        others = [(option, read.deck, read.version) for option, pins in named for read in pins._decks_read.values()]
        pin = replace(pin, others=tuple(others))
        uses_default_game = "game" not in call.options and not call.command.startswith("deck ")
        return replace(call, pin=replace(pin, game=self._game_read) if uses_default_game else pin)


def _deck_option(call: Call) -> str:
    return "name" if call.command.startswith("deck ") else "deck"
