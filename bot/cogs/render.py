"""A reply as the parts of a Discord message, always within Discord's limits."""

import io
import re
from dataclasses import dataclass, replace

import discord

from bot.cogs.markdown import describe, escape, length, shorten, whole_text
from bot.reply import File, Reply

TITLE_LIMIT = 256
FOOTER_LIMIT = 1000
ALT_TEXT_LIMIT = 1024
# One place of Discord's ten is kept for the chart.
FILE_COUNT = 9

NO_FILES = "deckodds may not attach files here, so some of this reply is missing. Ask in another channel."
TOO_LARGE = "A file was left out: it is more than Discord lets deckodds attach here."
_WHOLE = "reply.txt"
CHART = "chart.png"
_ANSWER_COLOUR, _FAILURE_COLOUR = 0x3B82F6, 0xDC2626


@dataclass(frozen=True)
class Rendered:
    title: str
    description: str
    failed: bool = False
    files: tuple[File, ...] = ()
    # The footer's lines. Discord shows them as they are, with no Markdown.
    notes: tuple[str, ...] = ()
    view: discord.ui.View | None = None
    chart: bytes = b""
    alt_text: str = ""

    def noting(self, note: str) -> "Rendered":
        return replace(self, notes=(*self.notes, note))

    def without_files(self, note: str = NO_FILES) -> "Rendered":
        return replace(self, files=(), chart=b"").noting(note) if self.files or self.chart else self

    def embed(self) -> discord.Embed:
        colour = _FAILURE_COLOUR if self.failed else _ANSWER_COLOUR
        embed = discord.Embed(title=self.title, description=self.description, colour=colour)
        notes = list(self.notes)
        if any(file.name == _WHOLE for file in self.files):
            notes.append(f"The whole reply is in {_WHOLE}.")
        if notes:
            embed.set_footer(text=shorten("\n".join(dict.fromkeys(notes)), FOOTER_LIMIT))
        if self.chart:
            embed.set_image(url=f"attachment://{CHART}")
        return embed

    def uploads(self) -> list[discord.File]:
        """New each time, since sending uses them up."""
        uploads = [discord.File(io.BytesIO(file.content), _safe_name(file.name)) for file in self.files]
        if self.chart:
            alt_text = shorten(self.alt_text, ALT_TEXT_LIMIT)
            uploads.append(discord.File(io.BytesIO(self.chart), CHART, description=alt_text))
        return uploads


def render(reply: Reply, size_limit: int) -> Rendered:
    """What does not fit is cut visibly, and attached whole."""
    title = escape(" ".join(reply.title.split())) or "deckodds"
    description, cut = describe(reply.blocks)
    files = list(reply.files)
    if cut or length(title) > TITLE_LIMIT:
        files.append(File(_WHOLE, whole_text(reply).encode(errors="replace")))
    fitting = tuple(file for file in files if len(file.content) <= size_limit)[:FILE_COUNT]
    notes = (TOO_LARGE,) if len(fitting) < len(files) else ()
    return Rendered(shorten(title, TITLE_LIMIT), description, reply.failed, fitting, notes)


def _safe_name(name: str) -> str:
    """A deck's name may hold quotes or line breaks, which would end the upload's header."""
    return re.sub(r"[^\w.-]+", "_", name)[-100:] or "file"
