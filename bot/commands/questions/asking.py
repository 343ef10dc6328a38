"""A question as a command received it, with all that a worker needs to answer it."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.commands.call_text import write_call
from bot.commands.context import Context
from bot.commands.deck_lookup import POOL, Source, find_source
from bot.commands.spec import Options, in_public
from bot.errors import UserError
from bot.reply import Call
from calc.binding.bind import bind
from calc.errors import QuestionError, UnknownError
from calc.methods.mulligan import DEFAULT_FLOOR
from calc.model.card_sets import size_of
from calc.model.deck import PADDING
from calc.model.problem import Problem, Setup
from calc.model.terms import NOW, PRIZES, When, whens_of

# The options that change an answer, as against how it is shown or kept.
QUESTION_OPTIONS = ("query", "deck", "game", "seen", "turn", "going", "hand", "gone", "keep", "floor")


@dataclass(frozen=True)
class Ask:
    source: Source
    options: Options

    @property
    def has_point(self) -> bool:
        return "seen" in self.options or "turn" in self.options

    @property
    def has_mulligans(self) -> bool:
        return "keep" in self.options or "floor" in self.options

    @property
    def floor(self) -> int | None:
        """None without mulligans."""
        return self.options.get("floor", DEFAULT_FLOOR) if self.has_mulligans else None

    def bind(self, *, floating: bool = False, solving: bool = False) -> Problem:
        """With `floating`, terms that have no deadline wait for a point even if no option names one."""
        options, source = self.options, self.source
        hand, gone = options.get("hand", ""), options.get("gone", "")
        setup = Setup(source.game, source.deck, options.get("going"), hand, gone, source.is_pool)
        keep = options.get("keep", "")
        try:
            problem = bind(options["query"], setup, floating=floating or self.has_point, keep=keep, solving=solving)
        except QuestionError as error:
            if source.missing and isinstance(error, UnknownError):
                error.message += f"\n{source.missing}"
            error.example = error.example or _example(source)
            raise
        if source.is_pool:
            _check_pool(source, problem)
        return problem

    def bind_open(self, *, solving: bool = False) -> tuple[Problem, When]:
        """The problem and its point. A question with no deadline stays open, so other points can be asked too."""
        problem = self.bind(solving=solving)
        if self.has_point:
            return problem, self.now(problem)
        floating = self.bind(floating=True, solving=solving)
        if whens_of(floating.asked, floating.given) - {PRIZES} == {NOW}:
            return floating, When(problem.seen(NOW))
        return problem, NOW

    def now(self, problem: Problem) -> When:
        """The point that `seen` or `turn` names; NOW if neither does."""
        if "turn" in self.options:
            return problem.at_turn(self.options["turn"])
        return When(self.options["seen"]) if "seen" in self.options else NOW

    def changed(self, **changes: str | int) -> "Ask":
        return Ask(self.source, {**self.options, **changes})

    def call(self, command: str, without: Collection[str] = (), **changes: str | int) -> Call:
        """The same question for another command. A game that the server chose is named, since that can change."""
        options = {name: self.options[name] for name in QUESTION_OPTIONS if name in self.options}
        if not self.source.game_assumed and not self.source.label:
            options["game"] = self.source.game.id
        return Call(command, {name: value for name, value in options.items() if name not in without} | changes)

    def again(self, command: str, without: Collection[str] = ()) -> Call:
        """The whole command once more, in public."""
        return Call(command, {name: value for name, value in in_public(self.options).items() if name not in without})


def _example(source: Source) -> str:
    """A question that works on a known deck; for a plain size, the command's own example will do."""
    if isinstance(source.deck, int):
        return ""
    if not source.label:
        return source.game.examples[0]
    name = max(source.deck.cards, key=lambda card: (card.name != PADDING, card.count)).name
    deck = source.saved.name if source.saved else POOL
    return write_call(Call("combo", {"query": f'1+ "{name}"', "deck": deck}))


def _check_pool(source: Source, problem: Problem) -> None:
    if not problem.size:
        raise UserError(f"The {source.game.pile} is empty.", "/pool undo")
    # Card data that came after the pool began may have merged some of its entries.
    for label, cards, number in problem.hand_items if len(source.drawn) == len(problem.counts) else ():
        if number > (drawn := size_of(cards, source.drawn)):
            raise UserError(
                f"With deck:pool, the hand has already left the pool. It lists {number} {label}, "
                f"but {drawn} have been drawn. Record them with /pool draw first."
            )


async def read_ask(context: Context, options: Options) -> Ask:
    check_point(options)
    return Ask(await find_source(context, options.get("deck"), options.get("game")), options)


def check_point(options: Options) -> None:
    if "seen" in options and "turn" in options:
        raise UserError("Give seen or turn, not both: the turn already says how many cards are seen.")
