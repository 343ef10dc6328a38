import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cogs.markdown import CUT, describe, escape, length
from bot.cogs.render import TOO_LARGE, render
from bot.reply import Code, File, Reply, Table, Text
from tests.standin.limits import FILE_BYTES, message_faults


@pytest.mark.parametrize(
    "text",
    [
        "38962/97527",
        "39.95% (about 1 in 2.5)",
        "2+ mv<=2, 2-4 lands",
        "Nibiru, the Primal Being",
    ],
)
def test_ordinary_text_is_left_as_typed(text):
    assert escape(text) == text


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("**a** _b_ ~~c~~ ||d|| `e` \\", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \\"),
        ("[free](https://a.example)", "\\[free\\](https:\u200b//a.example)"),
        ("HTTP://a.example/__b__", "HTTP:\u200b//a.example/\\_\\_b\\_\\_"),
        ("discord.gg/abc <me@a.example>", "discord\u200b.gg/abc \\<me@a.example>"),
        ("@everyone @here", "@\u200beveryone @\u200bhere"),
        ("<@12> <@&12> <#12> <t:12> </odds:12>", "\\<@\u200b12> \\<@\u200b&12> \\<#12> \\<t:12> \\</odds:12>"),
        ("# a\n-# b\n > c\n1. d", "\\# a\n\\-# b\n \\> c\n1\\. d"),
    ],
)
def test_markup_is_escaped(text, escaped):
    assert escape(text) == escaped


def test_blocks_keep_their_order_and_style():
    blocks = [Text("a ", "strong"), Code("b``` @here"), Table(["n"], [["1"]]), Text("c\nd", "small")]
    assert describe(blocks) == ("**a**\n```\nbˋˋˋ @here\n```\n```\nn\n1\n```\n-# c\n-# d", False)


def test_a_long_table_is_cut_between_rows_and_attached_whole():
    table = Table(["Copies", "Chance"], [[str(number), "12.34%"] for number in range(2000)])
    message = render(Reply("Odds", [Text("39.95%"), table, Text("Read as 60 cards")]), FILE_BYTES)
    assert message.description.endswith(f"12.34%\n{CUT}\n```\nRead as 60 cards")
    assert re.search(r"1999 +12.34%\n\nRead as 60 cards", message.files[0].content.decode())
    assert message.files[0].name in message.embed().footer.text


def test_a_file_that_is_too_large_is_left_out_with_a_note():
    message = render(Reply("Export", files=[File('a"\r\nb.txt', b"1"), File("big.txt", b"123")]), 2)
    assert [file.filename for file in message.uploads()] == ["a_b.txt"]
    assert message.embed().footer.text == TOO_LARGE


TEXTS = st.builds(str.__mul__, st.text("a*`\n 😀@1", max_size=8), st.sampled_from([1, 30, 900]))
BLOCKS = st.builds(Text, TEXTS, st.sampled_from(["plain", "strong", "small"])) | st.builds(Code, TEXTS)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(TEXTS, st.lists(BLOCKS, max_size=4), st.sampled_from([1, 12]))
def test_any_reply_fits_and_a_cut_is_never_silent(title, blocks, repeats):
    message = render(Reply(title, blocks * repeats), FILE_BYTES)
    payload = {"embeds": [message.embed().to_dict()], "allowed_mentions": {"parse": []}}
    assert list(message_faults(payload, {})) == []
    assert length(message.description) <= 4096
    assert len(re.findall(r"(?<!\\)```", message.description)) % 2 == 0
    if message.description.count("a") < sum(block.text.count("a") for block in blocks) * repeats:
        assert CUT in message.description
        assert message.files
