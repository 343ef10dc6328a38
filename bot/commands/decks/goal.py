"""/deck goal."""

from dataclasses import replace

from bot.commands import suggest
from bot.commands.context import Context
from bot.commands.deck_lookup import find_saved
from bot.commands.decks.describe import deck_data, goal_blocks
from bot.commands.decks.options import NAME
from bot.commands.decks.revise import Revision, report, revise_saved, with_example
from bot.commands.decks.view import DeckView, view_of
from bot.commands.options import QUERY
from bot.commands.questions.asking import Ask
from bot.commands.questions.replies import framed
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.large import off_loop
from bot.reply import Block, Button, Call, Code, Reply, Text
from calc.lists.goals import checked_goal
from calc.queries.chance import Chance, ChanceResult
from calc.queries.goals import find_goal, goals_of, with_goal, without_goal
from calc.queries.ignored import ignored_effects
from calc.wording.figures import figure_percent
from calc.wording.goals import default_goal_words, no_goal_words
from calc.wording.played import ignored_words

_FOLLOW_UPS = {"Tune for it": "tune", "By turn": "turns"}


async def _goal(context: Context, options: Options) -> Reply:
    if not ("query" in options or options.get("main") or options.get("remove")):
        view = await view_of(context, await find_saved(context, options["name"]))
        if "goal" in options:
            find_goal(view.stored, options["goal"])
        return await off_loop(view.stored, lambda: _listing(view))
    if "goal" not in options:
        raise UserError("Give the goal a name with the goal option, such as goal:playable.")
    if not options.get("remove"):
        return await _set(context, options)
    if "query" in options or options.get("main"):
        raise UserError("remove takes only the goal's name: leave out query and main.")

    async def plan(view: DeckView) -> Revision:
        goal = find_goal(view.stored, options["goal"])
        goals = await context.offload(without_goal, view.shown, view.source.game, goal)
        note = f"Removed the goal {goal.name}."
        return Revision(replace(view.stored, goals=goals), note, [note])

    outcome = await revise_saved(context, options["name"], plan)
    return await report(context, "Removed a goal of", outcome, goal_blocks(outcome.after))


async def _set(context: Context, options: Options) -> Reply:
    tried: list[Block] = []

    async def plan(view: DeckView) -> Revision:
        name, game = options["goal"], view.source.game
        goal = checked_goal(name, options["query"]) if "query" in options else find_goal(view.stored, name)
        with with_example(view, GOAL.name, lambda card: {"goal": "playable", "query": f'1+ "{card}"'}):
            goals = await context.offload(with_goal, view.shown, game, goal, bool(options.get("main")))
        if "query" in options:
            ask = Ask(replace(view.source, deck=replace(view.shown, goals=goals)), {"query": goal.question})
            tried[:] = await ask.answer(context, Chance(ask.situation), _as_read)
        note = f"{'Main goal' if goal == goals[0] else 'Goal'} {goal.name}: {goal.question}"
        return Revision(replace(view.stored, goals=goals), note)

    outcome = await revise_saved(context, options["name"], plan)
    blocks = [*goal_blocks(outcome.after), *tried]
    return await report(context, "Set a goal for", outcome, blocks, _buttons(outcome.after, options["goal"]))


def _as_read(ask: Ask, result: ChanceResult) -> list[Block]:
    """The one time that a goal is spelt out, so that a misreading is seen at once."""
    lines = [f"Its chance: {figure_percent(result.figure)}"]
    if ignored := ignored_effects(result.reading, result.figure):
        lines.append(ignored_words(ignored))
    blocks = framed(ask.source, result.reading, [*map(Text, lines)], result.figure)
    return [block for block in blocks if isinstance(block, Code) or not block.is_detail]


def _listing(view: DeckView) -> Reply:
    game, blocks = view.source.game, goal_blocks(view)
    goals = goals_of(view.shown, game)
    if not blocks:
        blocks = [Text(default_goal_words(goals[0], game) if goals else no_goal_words(game))]
        blocks += [Code(goal.question) for goal in goals]
    blocks.append(Text("To set one, give goal a name and query a question. Its name then works in any question."))
    buttons = _buttons(view, goals[0].name) if goals else []
    return Reply(f"Goals of {view.saved.name}", blocks, deck_data(view), buttons=buttons)


def _buttons(view: DeckView, goal: str) -> list[Button]:
    options = {"query": goal, "deck": view.saved.name}
    return [Button(label, Call(command, options), follows=True) for label, command in _FOLLOW_UPS.items()]


GOAL = Command(
    "deck goal",
    "Name a question that the deck should meet, or list its goals",
    (
        NAME,
        Option("goal", "The goal's name, such as playable", maximum=100, suggest=suggest.goal_names),
        replace(
            QUERY,
            description="What it asks, such as: starter and no brick",
            required=False,
            suggest=suggest.named_deck_cards,
        ),
        Option("main", "Make it the main goal, which the deck is tuned and its hands are judged by", "flag"),
        Option("remove", "Remove this goal", "flag"),
    ),
    _goal,
    "/deck goal name:mine goal:playable query:starter and no brick",
)
