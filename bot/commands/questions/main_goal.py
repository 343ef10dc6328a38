"""For the commands whose question may be left out, and is then the deck's main goal."""

from bot.commands.call_text import write_call
from bot.commands.context import Context
from bot.commands.questions.asking import Ask, read_ask
from bot.commands.spec import Options
from bot.errors import UserError
from bot.large import off_loop
from bot.reply import Block, Call, Text
from calc.queries.goals import games_goal, goals_of
from calc.queries.reading import Reading
from calc.wording.goals import default_goal_words, no_goal_words


async def read_goal_ask(context: Context, options: Options, command: str) -> Ask:
    """With neither a question nor a deck, the deck is the one that the player used last."""
    if options.keys().isdisjoint({"query", "deck"}) and (last := await context.store.last_decks.name(context.caller)):
        options = {**options, "deck": last}
    ask = await read_ask(context, options)
    source, deck = ask.source, ask.source.deck
    if "query" in options:
        return ask
    if not source.saved or isinstance(deck, int):
        raise UserError(f"/{command} needs query, or a saved deck, whose main goal is then the question.")
    if not (goals := await off_loop(deck, lambda: goals_of(deck, source.game))):
        example = Call("deck goal", {"name": source.saved.name, "goal": "playable", "query": f'"{deck.cards[0].name}"'})
        advice = f"{'Mark those with /deck tag, set' if source.game.goals else 'Set'} a goal, or give a query."
        raise UserError(f"{no_goal_words(source.game)} {advice} {source.missing}".rstrip(), write_call(example))
    return ask.changed(query=goals[0].name)


def goal_blocks(reading: Reading) -> list[Block]:
    """Says so where the question is the game's goal."""
    goal = games_goal(reading)
    return [Text(default_goal_words(goal, reading.problem.game))] if goal else []
