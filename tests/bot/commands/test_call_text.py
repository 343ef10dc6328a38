"""Telling a command's options from the words of its question."""

import pytest

from bot.commands.call_text import read_call, with_inner_options
from bot.commands.registry import COMMANDS


def options(line):
    call = read_call(line, COMMANDS)
    return with_inner_options(COMMANDS[call.command], call.options)


@pytest.mark.parametrize("command", ["combo", "turns", "solve", "mulligan", "simulate"])
@pytest.mark.parametrize(
    "question",
    ["Sleight of Hand=4", "helping hand=4 by turn 2", "target=4", "A=4 and 2+ target=4", "Prime Target=4", "keep=3"],
)
def test_a_size_is_no_option(command, question):
    assert options(f"/{command} {question} deck:40") == {"query": question, "deck": "40"}


def test_an_equals_sign_still_gives_an_option():
    assert options("/combo A=4 seen=10 hand=2 A, 5 other") == {"query": "A=4", "seen": "10", "hand": "2 A, 5 other"}
    assert options("/solve A=? target=90") == {"query": "A=?", "target": "90"}


def test_a_group_stays_one_when_a_button_takes_it_to_another_command():
    question = options("/combo A=4 target=4")["query"]
    assert with_inner_options(COMMANDS["turns"], {"query": question}) == {"query": 'A=4 "target"=4'}


@pytest.mark.parametrize("name", ["opponent", "changes", "effects", "replace", "details", "roughly"])
def test_a_newer_option_takes_no_name_from_a_group(name):
    assert options(f"/combo A=4, {name}=3") == {"query": f"A=4, {name}=3"}
    assert options(f"/combo A=4 {name}:3") == {"query": "A=4", name: "3"}
