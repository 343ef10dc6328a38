"""/deal: a sample hand. Nothing is stored: each button holds the seed and the moves, and plays them again."""

import secrets
from dataclasses import replace

from bot.commands import suggest
from bot.commands.context import Context
from bot.commands.deal.playing import LONGEST_PLAYS, START, game_reply, read_plays
from bot.commands.deal.view import blocks, keep_buttons, offers, put_back_menus, stage
from bot.commands.deck_lookup import POOL, find_cards
from bot.commands.options import DECK, EFFECTS, GAME, GOING, MARK, PRIVATE, SEED
from bot.commands.pins import checksum
from bot.commands.questions.asking import with_setting
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.large import off_loop
from bot.reply import Button, Call, Reply, Text, Value
from calc.queries.deal import MOST_MOVES, Deal, putting_back
from calc.queries.free_play import FreePlay
from calc.queries.goals import goals_of
from calc.wording.numbers import plural
from calc.wording.reading import rules_words

_SEEDS = 1_000_000_000


async def _deal(context: Context, options: Options) -> Reply:
    source, deck = await find_cards(context, options, "deal")
    # A hand keeps the rules that it was dealt under, though the server's setting may change.
    effects = (options if "moves" in options else await with_setting(context, source, options)).get("effects", "")
    game, going, moves = source.game, options.get("going", "first"), options.get("moves", "")
    moves += putting_back(options["back"], game) if "back" in options else ""
    if deck.size == source.out_of_reach:
        raise UserError(f"The {game.pile} is empty, so there is nothing to deal.")
    # Tags count only where they decide the mulligan; once cards are played, all that is known of them does.
    named = [(card.name, card.count, card.tags if game.prizes else ()) for card in deck.cards]
    mark = checksum(deck.cards if effects else named)
    if options.get("mark", mark) != mark:
        raise UserError(f"The {game.pile} has changed since this hand was dealt. Press Deal again.")
    seed = options["seed"] if "seed" in options else secrets.randbelow(_SEEDS)
    deal = Deal(deck, game, going, seed, moves, source.out_of_reach)

    fresh: dict[str, Value] = {"deck": POOL if source.is_pool else source.label} if source.label else {}
    fresh |= {"game": game.id} | ({"going": going} if "going" in options else {})
    fresh |= {"effects": effects} if effects else {}

    def after(moves: str) -> Call:
        state: dict[str, Value] = {"seed": seed, "moves": moves, "mark": mark if context.interactive else ""}
        return Call("deal", fresh | {name: value for name, value in state.items() if value != ""})

    title = "The pool" if source.is_pool else source.label or game.name
    again = Button("Deal again", Call("deal", fresh), "replace", asker_only=True, follows=True)
    free_play = FreePlay(deal, effects, read_plays(options.get("plays", START)))
    if "plays" in options:
        reply = game_reply(title, await context.compute(free_play.answer), after(moves), options["plays"])
        return replace(reply, data={"game": game.id, "seed": seed, **reply.data}, buttons=[*reply.buttons, again])

    hand, names = await context.compute(deal.answer), [card.name for card in deck.cards]
    is_played = bool(effects) and await context.compute(free_play.is_wanted)
    calls = [(label, after(then)) for label, then in offers(hand, moves, may_draw=not is_played)]
    if is_played and hand.may_draw():
        calls.insert(0, ("Keep and play", after(moves).given({"plays": START})))
    buttons = [Button(label, call, "replace", asker_only=True) for label, call in calls]
    goals = await off_loop(deck, lambda: goals_of(deck, game))
    if source.saved and goals:
        buttons += keep_buttons(hand, deck.cards, fresh)
    buttons.append(again)
    rules = rules_words(game, going if game.going_matters or is_played else None, assumed=source.game_assumed)
    facts = f"{rules}. {plural(len(hand.library), game.piece)} left to draw. Seed {seed}."
    piles = {"hand": sorted(hand.opener + hand.drawn), "put_back": hand.put_back, "prizes": hand.prizes}
    return Reply(
        f"{title}: {stage(hand)}",
        [*blocks(hand, names), Text(facts, "small")],
        {"game": game.id, "seed": seed, "turn": max(hand.draws, default=0), "mulligans": hand.mulligans}
        | {pile: [names[card] for card in cards] for pile, cards in piles.items()},
        buttons=buttons,
        menus=put_back_menus(hand, names, after(moves)),
    )


COMMANDS: tuple[Command, ...] = (
    Command(
        "deal",
        "Deal a sample hand, with buttons to draw and to mulligan",
        (
            replace(DECK, description="A saved deck's name, or pool", suggest=suggest.deck_or_pool),
            SEED,
            GAME,
            GOING,
            replace(EFFECTS, description="on lets you play the cards. Or state some, such as: Opt: scry 1, draw 1"),
            PRIVATE,
            Option("moves", "The draws and mulligans so far", maximum=MOST_MOVES, hidden=True),
            Option("back", "The places in the hand of the cards to put back", maximum=30, hidden=True),
            Option("plays", "The plays since the hand was kept", maximum=LONGEST_PLAYS, hidden=True),
            MARK,
        ),
        _deal,
        "/deal game:scrabble",
    ),
)
