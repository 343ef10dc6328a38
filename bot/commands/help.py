"""/help: what can be asked, with examples that run on a click."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from bot.commands import suggest
from bot.commands.call_text import read_call
from bot.commands.context import Context
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.reply import Block, Button, Call, Code, Reply, Text
from calc.errors import CalcError
from calc.lists import fixed_set
from calc.model.deck import Deck
from calc.model.games import DEFAULT_GAME, Game, all_games, get_game
from calc.wording.mulligans import mulligan_words
from calc.wording.numbers import many, plural
from calc.wording.sentences import listed

_Commands = Mapping[str, Command]

_EFFECTS = (
    "effects:on plays a saved deck's draws, searches and ramp at their best. "
    "With no deck, state them: effects:Opt: scry 1, draw 1"
)
_OWN_WORDS = "Ask /combo in your own words. Say how many of each card the deck holds, or name a saved deck."
_FIRST_EXAMPLES = ("/combo I run 24 lands, what's the chance of 3 by turn 3?", "/odds deck:60 copies:4 seen:7")
_PLAIN_EXAMPLES = (
    "/combo 4 Bolts and 4 Shocks, odds of either in my opener?",
    "/combo 6 outs, 41 cards left, 2 draws",
    "/combo 5 red and 7 blue balls, draw 3, at least 2 red",
)
_LANGUAGE = (
    ("A=4", "the deck has 4 of A; I want one"),
    ("2+ lands=24, 2-4 lands, no brick", "amounts"),
    ("A and (B or C) with A=3 B=3 C=2", "and, or, not and brackets; with gives sizes"),
    ("2+ (ramp or draw)", "cards from a set"),
    ("any 2 of (A, B, C)", "two of these hold"),
    ("separate(starter, extender)", "a card of its own for each"),
    ("2+ different starters", "names, not copies"),
    ("4 same colour, total hcp>=15, mv<=2", "attributes"),
    ("word BOOT, pay 1WW, cast Opt", "spelling and mana"),
    ("A by turn 1 and B by turn 3", "deadlines; also in opener, in next 3, prized"),
    ("3+ lands in play by turn 2", "cards that you have played"),
    ("opponent has A, A in life, A in 3 prizes", "cards that you do not draw"),
    ("A before B, first A then B, A as card 2", "the order of the draws; replace:true puts each back"),
    ("full house, 4-4-3-2, 3-2 split", "a game's own terms"),
    ("A given exactly 2 lands in opener", "a conditional chance"),
    ("hand:2 lands, 5 other", "cards you hold; gone: takes cards out"),
    ("changes:+3 lands, -3 ramp", "what if: both figures, and nothing saved"),
    ("playable by turn 2", "a question that you named with /deck goal"),
)
_LANGUAGE_EXAMPLES = (
    "/combo starter=9 and no brick=2 game:yugioh",
    "/combo X=8 by turn 1 and Y=8 by turn 2",
    "/combo 3+ lands=24 turn:3 hand:2 lands, 5 other",
)
_PAGES = ("questions", "games")
_NAMES_LISTED = 30


def help_command(commands: _Commands) -> Command:
    """`commands` may still be filled in afterwards."""
    topic = Option("topic", "A command, a game, or: questions, games", maximum=100, suggest=partial(_topics, commands))
    game = Option("game", "Show what can be asked in this game", maximum=100, suggest=suggest.games)
    description = "What you can ask, with examples to click"
    return Command("help", description, (topic, game), partial(_help, commands), "/help", private=True)


async def _help(commands: _Commands, context: Context, given: Options) -> Reply:
    topic = " ".join(given.get("topic", "").lower().removeprefix("/").split())
    default = await context.store.settings.default_game(context.caller.scope)
    chosen = get_game(default) if default else None
    if "game" in given:
        reply = _game_page(commands, get_game(given["game"]))
    elif not topic:
        reply = _front_page(commands, chosen, context.privacy_url)
    else:
        reply = _topic_page(commands, topic, chosen)
    text = "\n".join(block.text for block in reply.blocks if isinstance(block, Text | Code))
    return Reply(reply.title, reply.blocks, {"help": text}, buttons=reply.buttons)


async def _topics(commands: _Commands, context: Context, typed: str, given: Options) -> list[str]:
    topics = [*_PAGES, *_listed(commands), *(game.id for game in all_games())]
    return [topic for topic in topics if typed.strip().lower().removeprefix("/") in topic][: suggest.MOST]


def _listed(commands: _Commands) -> _Commands:
    return {name: command for name, command in commands.items() if not command.hidden}


def _examples(commands: _Commands, lines: Sequence[str]) -> list[Button]:
    return [Button(line, read_call(line, commands), "private") for line in dict.fromkeys(lines)]


def _page_button(label: str, topic: str) -> Button:
    return Button(label, Call("help", {"topic": topic}), "private")


def _front_page(commands: _Commands, game: Game | None, privacy_url: str) -> Reply:
    """With the server's own game, if it has chosen one."""
    groups: dict[str, list[Command]] = {}
    for name, command in _listed(commands).items():
        groups.setdefault(name.split()[0], []).append(command)
    lines = [
        f"/{name} {', '.join(one.name.split()[1] for one in group)}" if " " in group[0].name else _summary(group[0])
        for name, group in groups.items()
    ]
    blocks: list[Block] = [Text(_OWN_WORDS), Text("\n".join(lines)), Text(_EFFECTS)]
    if game:
        blocks.insert(0, Text(f"This server plays {game.name}. {_start_line(game)}", "strong"))
    blocks += [Text("/help topic: takes any command or game.", "small")]
    if privacy_url:
        blocks.append(Text(f"Privacy: {privacy_url}", "link"))
    pages = [_page_button("How to ask", "questions"), _page_button("Games", "games")]
    pages += [_page_button(game.name, game.id)] if game else []
    examples = game.examples if game else [*_FIRST_EXAMPLES, *get_game(DEFAULT_GAME).examples[:2]]
    return Reply("deckodds: the exact odds of any draw", blocks, buttons=_examples(commands, examples) + pages)


def _start_line(game: Game) -> str:
    if game.contents:
        return f"Ask about its {many(game.piece)} by name, as the buttons below do."
    if game.guide:
        return game.guide[0]
    return "Paste a list into /deck save, and press Report."


def _summary(command: Command) -> str:
    return f"/{command.name}: {command.description}"


def _topic_page(commands: _Commands, topic: str, game: Game | None) -> Reply:
    if topic in ("questions", "language"):
        blocks = [block for form, meaning in _LANGUAGE for block in (Text(form, "strong"), Text(meaning))]
        lead = f"{_OWN_WORDS} The answer gives your question in this short form, which can also say more:"
        blocks.insert(0, Text(lead))
        examples = _examples(commands, game.examples if game else [*_PLAIN_EXAMPLES, *_LANGUAGE_EXAMPLES])
        return Reply("How to ask", [*blocks, Text(_EFFECTS)], buttons=examples)
    if topic == "games":
        decks, sets = ([game.id for game in all_games() if bool(game.contents) == fixed] for fixed in (False, True))
        lines = [f"With your own deck: {', '.join(decks)}.", f"With a fixed set: {', '.join(sets)}."]
        lines.append(
            "Choose one with game:, or for the whole server with /settings. For more on one, try /help topic:scrabble."
        )
        return Reply("Games", [Text(line) for line in lines])
    if command := _listed(commands).get(topic):
        lines = [f"{option.name}: {option.description}" for option in command.options if not option.hidden]
        fitting = [line for line in game.examples if line.startswith(f"/{topic} ")] if game else []
        example = [Code(line) for line in [*fitting, command.example][:1] if line]
        return Reply(f"/{command.name}", [Text(command.description, "strong"), *map(Text, lines), *example])
    if group := [command for name, command in _listed(commands).items() if name.startswith(f"{topic} ")]:
        return Reply(f"/{topic}", [Text(_summary(command)) for command in group])
    try:
        return _game_page(commands, get_game(topic))
    except CalcError:
        raise UserError(f"There is no help on “{topic}”. Name a command, a game, questions or games.") from None


def _game_page(commands: _Commands, game: Game) -> Reply:
    if game.guide:
        blocks: list[Block] = [Code(line) if line.startswith("/") else Text(line) for line in game.guide]
        return Reply(game.name, blocks, buttons=_examples(commands, game.examples))
    first, second = game.opener
    opener = f"{first} (going second, {second})" if first != second else str(first)
    lines = [f"A {game.pile} of {plural(game.size, game.piece)}, and a first {game.held} of {opener}."]
    if pieces := fixed_set(game):
        lines += [game.remark] if game.remark else []
        lines += _contents(game, pieces)
    else:
        seen = [", ".join(str(game.seen(turn, going)) for turn in (1, 2, 3)) for going in ("first", "second")]
        second_side = f" going first, and {seen[1]} going second" if seen[0] != seen[1] else ""
        lines.append(f"Cards seen by turns 1 to 3: {seen[0]}{second_side}.")
        lines.append(f"Mulligan: {mulligan_words(game.mulligan)}.")
        lines.append("Give sizes in the question, as in A=4, or save your list with /deck save and use its names.")
    return Reply(game.name, [Text(line) for line in lines], buttons=_examples(commands, game.examples))


def _contents(game: Game, deck: Deck) -> list[str]:
    tags: Counter[str] = Counter()
    for card in deck.cards:
        tags.update(dict.fromkeys(card.tags, card.count))
    cards = deck.by_name()
    has_copies = any(card.count > 1 for card in cards)
    kinds = {
        many(game.piece).capitalize(): [f"{card.name} ×{card.count}" if has_copies else card.name for card in cards],
        "Groups": [f"{tag} ×{count}" for tag, count in tags.items()],
        "Attributes": list(dict.fromkeys(name for card in deck.cards for name in card.attributes)),
        "Its own terms": [term.names[0] for term in game.terms],
    }
    return [f"{kind}: {listed(names, _NAMES_LISTED)}." for kind, names in kinds.items() if names]
