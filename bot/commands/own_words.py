"""Lets every command that takes a question take it in the player's own words.

The command runs as it is. Only if it cannot read the question does it run again, on the short form of those words.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from bot.commands.call_text import write_call
from bot.commands.context import Context
from bot.commands.deck_lookup import DeckSource, find_source
from bot.commands.questions.asking import Ask
from bot.commands.remedies import RefusalError
from bot.commands.spec import Command, Options, in_public
from bot.errors import UserError
from bot.reply import Block, Button, Call, Code, Reply, Sequel, Text
from calc.errors import CalcError, QuestionError, UnknownError
from calc.model.games import get_game
from calc.queries.paraphrase import Offer, OffTopicError, Paraphrase, UnreadError, paraphrases

_COMMAND_FOR = {"mean": "odds"}
# What a question keeps of its options when it goes to another command.
_CARRIED = ("deck", "game", "going", "hand", "gone")


async def run_in_any_words(context: Context, command: Command, options: Options) -> Reply:
    try:
        return await _run(context, command, options)
    except QuestionError as error:
        cause = error.cause if isinstance(error, RefusalError) else error
        is_about_names = isinstance(cause, UnknownError) and error.text == options.get("query")
        if is_about_names and command.option("deck") and "deck" not in options:
            with suppress(CalcError, UserError):
                if reply := await _on_last_deck(context, command, options):
                    return reply
        raise


async def _on_last_deck(context: Context, command: Command, options: Options) -> Reply | None:
    name = await context.store.last_decks.name(context.caller)
    if not name:
        return None
    if "game" in options and not (await find_source(context, name, None)).game.is_like(get_game(options["game"])):
        return None
    reply = await _run(context, command, {**options, "deck": name})
    return _Remarks([Text(f"This is for {name}, the deck that you used last.")]).added_to(reply)


async def _run(context: Context, command: Command, options: Options) -> Reply:
    try:
        return await command.run(context, options)
    except QuestionError as error:
        if error.text != options.get("query"):
            raise
        asking = _Asking(command, options, await _source(context, command, options, error))
        first, *others = await asking.paraphrases(context, error)
    reply = await command.run(context, asking.with_words(first))
    remarks = _Remarks([Text(note) for note in first.notes], write_call(asking.call(first)))
    for other in others:
        with suppress(CalcError, UserError):
            await asking.add_other_reading(context, other, reply, remarks)
    return remarks.added_to(reply)


async def _source(context: Context, command: Command, options: Options, error: QuestionError) -> DeckSource:
    deck = options.get("deck" if command.option("deck") else "name")
    try:
        return await find_source(context, deck, options.get("game"))
    except UserError:
        raise error from None


@dataclass
class _Remarks:
    """What a reply says of how its question was taken."""

    under_question: list[Block]
    short_form: str = ""
    buttons: list[Button] = field(default_factory=list)

    def added_to(self, reply: Reply) -> Reply:
        async def continued(sequel: Sequel) -> Reply:
            return self.added_to(await sequel.run())

        sequel = reply.sequel
        at_end: list[Block] = [Text("In short:", "small"), Code(self.short_form)] if self.short_form else []
        return replace(
            reply,
            blocks=[*reply.blocks[:1], *self.under_question, *reply.blocks[1:], *at_end],
            data={**reply.data, "short_form": self.short_form} if self.short_form else reply.data,
            buttons=[*self.buttons, *reply.buttons],
            sequel=sequel and Sequel(sequel.doing, lambda: continued(sequel)),
        )


@dataclass(frozen=True)
class _Asking:
    command: Command
    options: Options
    source: DeckSource

    async def paraphrases(self, context: Context, short_form_error: QuestionError) -> list[Paraphrase]:
        situation = Ask(self.source, self.options).situation
        if not self.source.label and "deck" not in self.options:
            situation = situation._replace(deck=None)
        try:
            return await context.offload(paraphrases, situation, self.source.game_assumed, self.command.name)
        except UnreadError as error:
            if error.is_short_form and not isinstance(error, OffTopicError):
                raise short_form_error from None
            if self.source.missing and isinstance(error, UnknownError):
                error.message += f"\n{self.source.missing}"
            error.example = short_form_error.example
            raise RefusalError(error, [self._button(offer) for offer in error.offers]) from None

    def with_words(self, paraphrase: Paraphrase) -> Options:
        """The options that were given, and those that the words give. They must agree."""
        options = {**self.options, "query": paraphrase.question}
        for name, value in paraphrase.options.items():
            if name == "game" and (self.source.label or name in options) and not self.source.game_assumed:
                if value == self.source.game.id:
                    continue
                other = get_game(str(value))
                fits = other.is_usual_size(self.source.size) or not self.source.label
                if not (fits and other.is_like(self.source.game)):
                    raise UserError(f"The question is about {other.name}, but this is {self.source.game.name}.")
            elif name in options and str(options[name]) != str(value):
                raise UserError(f"The question gives {name}:{value}, but the option says {options[name]}. Keep one.")
            if name == "going" and not self.command.option(name):
                options["query"] += f" going {value}"
                continue
            if not self.command.option(name):
                raise UserError(f"The question gives {name}:{value}, which /{self.command.name} does not take.")
            options[name] = str(value)
        return {name: value for name, value in options.items() if value != ""}

    def call(self, paraphrase: Paraphrase) -> Call:
        options = in_public(self.with_words(paraphrase))
        defaults = {option.name: option.default for option in self.command.options}
        return Call(self.command.name, {name: value for name, value in options.items() if value != defaults[name]})

    async def add_other_reading(self, context: Context, other: Paraphrase, first: Reply, remarks: _Remarks) -> None:
        """Only /combo's answer is one figure, which is quick to get and fits on a line."""
        line = f"It could also be read another way: {other.label}."
        if self.command.name == "combo":
            reply = await self.command.run(context, self.with_words(other))
            if not reply.sequel:
                if reply.data["probability"] == first.data["probability"]:
                    return
                line = f"{other.label}: {reply.title}"
        remarks.under_question.append(Text(line))
        remarks.buttons.append(Button(other.label, self.call(other)))

    def _button(self, offer: Offer) -> Button:
        if not offer.query:
            return Button(offer.label, self.call(offer.paraphrase))
        command, paraphrase = _COMMAND_FOR.get(offer.query, offer.query), offer.paraphrase
        if command in ("report", "tune") and self.source.saved and "deck" in self.options:
            return Button(offer.label, Call(command, {"deck": self.options["deck"]}))
        if not (paraphrase.question or "card" in paraphrase.options or (paraphrase.options and self.source.saved)):
            return Button(f"How to use /{command}", Call("help", {"topic": command}), "private")
        options = {name: self.options[name] for name in _CARRIED if name in self.options}
        question = {"query": paraphrase.question} if paraphrase.question else {}
        return Button(offer.label, Call(command, question | options | dict(paraphrase.options)))
