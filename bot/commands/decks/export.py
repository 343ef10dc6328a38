"""/deck export."""

import asyncio
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from bot.commands.context import Context
from bot.commands.deck_lookup import find_saved
from bot.commands.decks.options import NAME, VERSION
from bot.commands.options import PRIVATE
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.reply import Block, Button, Call, Code, File, Reply, Text
from bot.store import SavedDeck
from calc.lists import write_deck
from calc.model.deck import fold
from calc.wording.numbers import plural

# Of text in one zip. Discord takes files of 10 MB.
ZIP_BYTES = 6_000_000
_ENTRIES_AT_ONCE = 2_000
_LONGEST_SHOWN = 1_500
_READS_BACK = "/deck save reads this format back unchanged."


async def export(context: Context, options: Options) -> Reply:
    if "name" in options:
        return await _one(context, await find_saved(context, options["name"], options.get("version")))
    if "version" in options:
        raise UserError("Name the deck whose version you want.")
    return await _all(context, options.get("after", ""))


async def _one(context: Context, saved: SavedDeck) -> Reply:
    text = await context.offload(write_deck, saved.deck)
    blocks: list[Block] = [Code(text.rstrip())] if len(text) <= _LONGEST_SHOWN else []
    return Reply(
        f"{saved.name}, version {saved.version}",
        [*blocks, Text(_READS_BACK, "small")],
        {"name": saved.name, "version": saved.version, "text": text},
        files=[File(f"{_file_stem(saved.name)}.txt", text.encode())],
    )


async def _all(context: Context, after: str) -> Reply:
    """A few decks at a time, so that neither the memory nor a worker is ever asked for all of them."""
    decks, scope = context.store.decks, context.caller.scope
    waiting = [deck.name for deck in reversed(await decks.list(scope)) if fold(deck.name) > fold(after)]
    texts: dict[str, str] = {}
    while waiting and sum(len(text.encode()) for text in texts.values()) < ZIP_BYTES:
        batch: list[SavedDeck] = []
        while waiting and sum(len(saved.deck.cards) for saved in batch) < _ENTRIES_AT_ONCE:
            batch += filter(None, [await decks.get(scope, waiting.pop())])
        texts |= await context.offload(_texts, batch, slow=bool(texts or waiting))
    if not texts:
        raise UserError("There are no saved decks here to export.", "/deck save name:burn")
    blocks: list[Block] = [Text(f"One text file for each deck. {_READS_BACK}")]
    buttons = []
    if waiting:
        blocks.append(Text(f"{plural(len(waiting), 'more deck')} did not fit in this file.", "strong"))
        buttons.append(Button("Export the rest", Call(EXPORT.name, {"after": next(reversed(texts))})))
    data = {"decks": [{"name": name, "text": text} for name, text in texts.items()], "remaining": len(waiting)}
    archive = File("decks.zip", await asyncio.to_thread(_zip, texts))
    return Reply(plural(len(texts), "deck"), blocks, data, buttons=buttons, files=[archive])


def _texts(decks: Sequence[SavedDeck]) -> dict[str, str]:
    return {saved.name: write_deck(saved.deck) for saved in decks}


def _zip(texts: Mapping[str, str]) -> bytes:
    from zipfile import ZIP_DEFLATED, ZipFile

    content, taken = io.BytesIO(), set[str]()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, text in texts.items():
            stem = _file_stem(name)
            choices = (f"{stem} ({number})" if number > 1 else stem for number in count(1))
            free = next(choice for choice in choices if fold(choice) not in taken)
            taken.add(fold(free))
            archive.writestr(f"{free}.txt", text)
    return content.getvalue()


def _file_stem(name: str) -> str:
    """Safe on any system: no folders, no dots, and short enough in any script."""
    return re.sub(r"[^\w -]+", "_", name)[:50].strip("_ -") or "deck"


EXPORT = Command(
    "deck export",
    "Get a deck as a text file, or all the decks here as a zip",
    (
        replace(NAME, description="The deck's name (default: all of them)", required=False),
        VERSION,
        PRIVATE,
        Option("after", "Export the decks whose names come after this one", maximum=100, hidden=True),
    ),
    export,
    "/deck export name:burn",
)
