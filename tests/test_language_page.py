"""Every command on the pages that teach by example gives the answer printed under it."""

import io
import json
import re
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from bot.cli import main
from calc.wording.numbers import percent

DOCS = Path(__file__).parents[1] / "docs"


@pytest.mark.parametrize("page", ["language.md", "effects.md", "table-games.md"])
def test_every_example(page, tmp_path, monkeypatch, capsys):
    examples = re.findall(r"^(/.+)(?:\n→ (.+))?", (DOCS / page).read_text("utf-8"), re.MULTILINE)
    monkeypatch.setenv("DECKODDS_DATA", str(tmp_path))
    monkeypatch.setenv("DECKODDS_CARD_DOWNLOADS", "off")
    typed = "".join(f"{command}\n" for command, _ in examples)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(typed.encode()))))
    main(["--json"])
    replies = map(json.loads, capsys.readouterr().out.splitlines())

    assert len(examples) > 20
    for (command, answer), reply in zip(examples, replies, strict=True):
        if answer.endswith("%"):
            assert reply.get("exact"), (command, reply)
            assert percent(Fraction(reply["probability"])) == answer, command
        elif answer:
            assert answer in reply["error"], command
        else:
            assert command.startswith(("/deck save", "/deck effect"))
            assert "error" not in reply
