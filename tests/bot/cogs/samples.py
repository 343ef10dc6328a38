"""Small commands that each show one thing the Discord side must do."""

import asyncio
from functools import partial
from pathlib import Path

from bot.charts.spec import Bars
from bot.commands.spec import Command, Option, in_public
from bot.errors import UserError
from bot.reply import Button, Call, Choice, Field, File, Form, Menu, Reply, Sequel, Text
from tests.bot.workers import jobs

CHART = Bars("Copies seen", "copies", ["0", "1"], [0.6, 0.4])
LONG_NAME = "n" * 150


async def say(context, options):
    for step in range(options.get("steps", 0)):
        await context.progress(Reply(f"Step {step}"), step, options["steps"])
        await asyncio.sleep(0.01)
    text = options["text"]
    if text == "refuse":
        raise UserError("Not that.")
    if text == "crash":
        raise RuntimeError("secret detail")
    return Reply(
        "Said",
        [Text(text)],
        data={"pool": True} if text.startswith("pool") else {},
        chart=CHART if options.get("chart") else None,
        files=[File("said.txt", text.encode())] if options.get("attach") else [],
        private=text == "whisper",
    )


async def offer(context, options):
    call = Call("say", in_public(options))
    buttons = [
        *(Button(result, call, result) for result in ("new", "private", "replace")),
        Button("mine", call, asker_only=True),
        Button("box", Form("Say it", Call("say"), [Field("text", "What to say")]), "replace"),
        Button("gone", Call("retired")),
    ]
    return Reply("Offer", buttons=buttons)


async def choose(context, options):
    choices = [Choice(f"Card {number}", f"{LONG_NAME} {number}") for number in range(options["steps"])]
    buttons = [Button(str(number), Call("who")) for number in range(10)]
    return Reply("Choose", buttons=buttons, menus=[Menu("Which?", Call("say"), "text", choices, most=30)])


async def improve(context, options):
    buttons = [Button("Other page", Call("say", {"text": "other page"}), "replace")]
    return Reply("Quick", chart=CHART, buttons=buttons, sequel=Sequel("Thinking", partial(say, context, options)))


async def save(context, options):
    if "file" in options:
        return Reply(options["name"], [Text(f"{options['file'].name}: {options['file'].content.decode()}")])
    if "list" in options:
        return Reply(options["name"], [Text(options["list"])])
    await asyncio.sleep(0.01 * options.get("steps", 0))
    call = Call("deck save", {"name": options["name"]})
    return Reply("Paste", form=Form("Paste", call, [Field("list", "The list", kind="lines")]))


async def who(context, options):
    caller = context.caller
    return Reply(f"{caller.scope.kind} {caller.scope.id} {'manager' if caller.manager else 'member'}")


async def work(context, options):
    job = partial(jobs.wait_for, Path(options["gate"])) if "gate" in options else getattr(jobs, options["job"])
    return Reply("Worked", [Text(str(await context.compute(job, slow="gate" in options)))])


async def leak(context, options):
    raise OSError(options["text"])


async def suggest(context, typed, options):
    if typed == "crash":
        raise RuntimeError("no ideas")
    await asyncio.sleep(0.3 if typed == "slow" else 0)
    return ["x" * 101, "", *(f"{typed} {options.get('steps')} {number}" for number in range(40))]


STEPS = Option("steps", "How long to take", "integer", minimum=1, maximum=500)
SAYING = (
    STEPS,
    Option("text", "What to say", required=True, suggest=suggest),
    Option("chart", "With a chart", "flag"),
    Option("attach", "With a file", "flag"),
    Option("private", "Only for you", "flag"),
    Option("tone", "d" * 150, choices=("kind", "curt")),
    Option("game", "One of many", choices=tuple(f"game {number}" for number in range(30))),
    Option("inner", "For buttons", hidden=True),
)
SAVING = (
    Option("name", "Its name", required=True, maximum=80),
    Option("list", "Its cards", maximum=2**20),
    Option("file", "Its cards", "file"),
    STEPS,
)
COMMANDS = {
    command.name: command
    for command in (
        Command("say", "Says it", SAYING, say),
        Command("offer", "Offers to say it", SAYING, offer),
        Command("choose", "Offers a pick-list", (STEPS, Option("private", "Only for you", "flag")), choose),
        Command("improve", "Answers, and then says it", SAYING, improve),
        Command("deck save", "Shows what arrived", SAVING, save),
        Command("who", "Names the scope", (), who),
        Command("work", "Runs a job", (Option("job", "Which"), Option("gate", "A file to wait for")), work),
        Command("leak", "Fails with this text", (Option("text", "The error"),), leak),
        Command("unlisted", "For buttons", (), who, hidden=True),
    )
}
