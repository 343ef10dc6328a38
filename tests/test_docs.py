"""The manual against the product."""

import doctest
import re
from pathlib import Path

import pytest

from bot.commands.registry import COMMANDS
from bot.console.output import reply_text

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text(name):
    return (ROOT / name).read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(page)):
        headings = re.findall(r"^#+ (.+)", text(page.parent / path if path else page), re.MULTILINE)
        assert anchor in ["", *(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)]


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text("README.md")] == []


def test_every_command_and_option_is_documented():
    quoted = set(re.findall(r"\w+", " ".join(re.findall(r"`(.+?)`", text("docs/commands.md") + text("docs/decks.md")))))
    for command in filter(lambda command: not command.hidden, COMMANDS.values()):
        assert f"`/{command.name}`" in text("docs/commands.md")
        assert {option.name for option in command.options if not option.hidden} <= quoted


@pytest.mark.parametrize("page", ["commands", "mulligans"])
def test_examples_run(console, page):
    for lands in (20, 21, 22):
        console.answer(f"/deck save name:burn list:{lands} Mountain size:60")
    console.answer("/deck save name:control list:26 Island size:60")
    examples = re.findall(
        r"^(?:    |\| `(?=/(?:solve|turns) \S+=|/odds \w))(/[^`\n]+)", text(f"docs/{page}.md"), re.MULTILINE
    )
    assert len(examples) > 3
    assert [line for line in examples if console.answer(line).failed] == []


@pytest.mark.parametrize("page", ["README.md", "docs/report.md"])
def test_the_replies_shown_are_real(console, page):
    console.answer(f"/deck save name:Boros file:{ROOT / 'docs/boros.txt'}")
    examples = re.findall(r"```\n(/[^`]+?)\n(?:\n|→ )([^`]+?)\n```", text(page))
    assert len(examples) > 1
    for commands, shown in examples:
        *_, reply = map(console.answer, commands.splitlines())
        assert reply_text(reply).startswith(shown)


def test_the_library_page_runs():
    failed, tried = doctest.testfile(str(ROOT / "docs/library.md"), module_relative=False, encoding="utf-8")
    assert not failed
    assert tried > 10
