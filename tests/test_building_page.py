"""docs/building.md against the product: its commands run in order, and the replies that it shows are real."""

import re
from pathlib import Path

from bot.console.output import reply_text
from calc.model.games import all_games

PAGE = (Path(__file__).parent.parent / "docs/building.md").read_text("utf-8")


def test_examples(console):
    examples = re.findall(r"^```\n(/[^`]+?)(?:\n\n([^`]+?))?\n```|^\| `(/[^`]+:[^`]+)` \|", PAGE, re.MULTILINE)
    assert len(examples) > 15
    for commands, shown, in_table in examples:
        replies = [console.answer(line) for line in (commands or in_table).splitlines()]
        assert [reply_text(reply) for reply in replies if reply.failed] == []
        assert reply_text(replies[-1]).startswith(shown)


def test_every_games_goal_is_listed():
    for game in all_games():
        if game.goals:
            assert re.search(rf"^\| [^|]*{game.name.split()[-1]}[^|]* \| `{game.goals[0].name}`", PAGE, re.MULTILINE)
