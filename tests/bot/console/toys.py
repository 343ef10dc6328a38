"""Small commands that use each feature of a reply. Run as a module, this is `deckodds` with them added."""

import sys
import time
from fractions import Fraction

from bot.charts.spec import Bars
from bot.cli import main
from bot.commands.registry import COMMANDS
from bot.commands.spec import Command, Option
from bot.reply import Button, Call, Field, File, Form, Reply, Table, Text


async def echo(context, options):
    text = options["text"]
    return Reply("Echo", [Text(text), Table(["Card", "N"], [[text, "4"]], left=1)], {"text": text})


async def store(context, options):
    if "file" not in options and "list" not in options:
        return Reply(
            "", form=Form("Store a deck", Call("toy store", options), [Field("list", "Deck list", kind="lines")])
        )
    text = options["file"].content.decode() if "file" in options else options["list"]
    return Reply("Stored", [Text(repr(text))], {"text": text})


async def picture(context, options):
    return Reply(
        "Picture",
        chart=Bars("Picture", "Copies", ["0"], [0.5]),
        files=[File("../burn.txt", b"4 Opt")],
        buttons=[Button("Again", Call("toy echo", {"text": "again"}))],
    )


async def slow(context, options):
    await context.progress(Reply("Dealing [/x]"), 1, 2)
    print("counting", file=sys.stderr, flush=True)
    time.sleep(30)


async def fraction(context, options):
    return Reply("Not JSON", data={"probability": Fraction(1, 2)})


async def names(context, typed, options):
    return [name for name in ("mono red", "mill") if name.startswith(typed)]


STORE_OPTIONS = (
    Option("name", "Its name", suggest=names),
    Option("list", "Its cards"),
    Option("file", "A file of them", kind="file"),
    Option("mode", "How", choices=("at least", "at most", "exactly")),
    Option("secret", "For buttons", hidden=True),
)
TOYS = {
    command.name: command
    for command in (
        Command("toy echo", "Says it back", (Option("text", "What to say", required=True),), echo),
        Command("toy store", "Takes a list", STORE_OPTIONS, store),
        Command("toy picture", "Draws", (), picture),
        Command("toy slow", "Counts for long", (), slow),
        Command("toy fraction", "Has a bug", (), fraction, hidden=True),
    )
}

if __name__ == "__main__":
    COMMANDS.update(TOYS)
    sys.exit(main())
