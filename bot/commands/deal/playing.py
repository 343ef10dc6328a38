"""A sample hand with its cards played: what is where, and a button or a pick for each move."""

import re
from collections.abc import Sequence

from bot.errors import UserError
from bot.layout import cut
from bot.reply import Block, Button, Call, Choice, Menu, Reply, Text
from calc.queries.free_play import GameSoFar
from calc.wording.stories import mana_words, names_words, offer_labels, turn_lines

# The `plays` option is this, and then a dot and a number for each choice.
START = "p"
LONGEST_PLAYS = 1_000
_PLAYS = re.compile(rf"{START}(\.[0-9]{{1,3}})*")
_MOST_BUTTONS = 12
_MENU_LENGTH, _MOST_MENUS, _LABEL_LENGTH = 25, 3, 80
_TURNS_SHOWN = 3
_HAND_NAMED = 40


def read_plays(plays: str) -> list[int]:
    if not _PLAYS.fullmatch(plays):
        raise UserError("Those plays cannot be read. Deal again.")
    return [int(choice) for choice in plays.split(".")[1:]]


def game_reply(title: str, game: GameSoFar, deal: Call, plays: str) -> Reply:
    """`deal` gives the hand that was kept."""
    blocks: list[Block] = [Text(f"Hand: {names_words(game.hand, _HAND_NAMED)}", "strong")]
    if game.in_play or game.mana:
        mana = f" · {mana_words(game.mana)} left" if game.mana else ""
        blocks.append(Text(f"In play: {names_words(game.in_play, _HAND_NAMED)}{mana}"))
    blocks.append(Text("\n".join(turn_lines(game.turns)[-_TURNS_SHOWN:])))
    labels = offer_labels(game.offers) if len(plays) < LONGEST_PLAYS - len(".999") else []
    choices = [Choice(cut(label, _LABEL_LENGTH), f"{plays}.{place}") for place, label in enumerate(labels)]
    as_buttons = choices if len(choices) <= _MOST_BUTTONS and not game.is_choosing else []
    buttons = [_button(choice.label, deal.given({"plays": choice.value})) for choice in as_buttons]
    buttons.append(_button("Undo", deal if plays == START else deal.given({"plays": plays.rpartition(".")[0]})))
    data = {"turn": len(game.turns), "hand": list(game.hand), "in_play": list(game.in_play), "mana": len(game.mana)}
    data["offers"] = {choice.value: choice.label for choice in choices}
    menus = [] if as_buttons else _menus(choices, deal)
    if len(choices) > _MENU_LENGTH * _MOST_MENUS:
        blocks.append(Text(f"These are the first {_MENU_LENGTH * _MOST_MENUS} ways to choose.", "small"))
    return Reply(f"{title}: turn {len(game.turns)}", blocks, data, buttons=buttons, menus=menus)


def _button(label: str, call: Call) -> Button:
    return Button(label, call, "replace", asker_only=True)


def _menus(choices: Sequence[Choice], deal: Call) -> list[Menu]:
    starts = range(0, min(len(choices), _MENU_LENGTH * _MOST_MENUS), _MENU_LENGTH)
    return [
        Menu(
            "More" if at else "Choose",
            deal,
            "plays",
            choices[at : at + _MENU_LENGTH],
            result="replace",
            asker_only=True,
        )
        for at in starts
    ]
