"""The syntax tree of a plain question, written in the short form."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from calc.language import syntax
from calc.language.lexicon import ARTICLES
from calc.language.phrases import phrase_at
from calc.language.syntax import OPEN_SIZE, Amount, Deadline, Name, Node

_PLAIN_NAME = re.compile(r"[^\W_][\w'’-]*(?: [^\W_][\w'’-]*)*")
_WORD_START = re.compile(r"(?<!\S)\S")
_DEADLINES = {"opener": "in opener", "turn": "by turn {}", "cards": "in {} cards", "next": "in next {}"}


class Excerpt(Name):
    """A term that was typed in the short form. It is written as it came."""

    @classmethod
    def of(cls, text: str) -> "Excerpt":
        return cls(text, text, (0, 0))


def write_question(
    asked: Node, given: Node | None = None, sizes: Iterable[Name] = (), inclusions: Iterable[tuple[Name, Name]] = ()
) -> str:
    """Sizes are written once, after `with`. `inclusions` holds (inner, outer) pairs."""
    inside: dict[str, list[Name]] = {}
    for inner, outer in inclusions:
        inside.setdefault(outer.key, []).append(inner)
    inner_keys = {name.key for names in inside.values() for name in names}

    def declared(name: Name) -> str:
        text = f"{write_name(name)}={'?' if name.size == OPEN_SIZE else name.size}"
        return f"{text} including ({', '.join(map(declared, inside[name.key]))})" if name.key in inside else text

    groups = " ".join(declared(name) for name in sizes if name.key not in inner_keys)
    return " ".join(filter(None, [write(asked), f"given {write(given)}" if given else "", groups and f"with {groups}"]))


def write(node: Node) -> str:
    return _WRITERS[type(node)](node)


def write_name(name: Name) -> str:
    text = name.text
    if name.only == "tag":
        return "#" + "-".join(text.split())
    holds_keyword = any(phrase_at(text, word.start()) for word in _WORD_START.finditer(text))
    has_article = " " in text and text.split()[0].lower() in ARTICLES
    if name.only or holds_keyword or has_article or not _PLAIN_NAME.fullmatch(text):
        return f"[[{text}]]" if '"' in text else f'"{text}"'
    return text


def _name(name: Name) -> str:
    return f"{name.text}{name.test[0]}{name.test[1]}" if name.test else write_name(name)


def _amount(amount: Amount) -> str:
    low, high = amount.low, amount.high
    if amount.form != "plain":
        words = {"bare": str(low), "any": f"any {low}", "all": "all"}[amount.form]
    elif high is None:
        words = f"{low}+"
    elif low == high:
        words = f"exactly {low}" if low else "no"
    else:
        words = f"{low}-{high}" if low else f"at most {high}"
    return f"{words} more" if amount.more else words


def _deadline(deadline: Deadline) -> str:
    words = _DEADLINES.get(deadline.kind, deadline.kind).format(deadline.number)
    return words.removesuffix("s") if deadline.kind == "cards" and deadline.number == 1 else words


def _bracketed(node: Node, *loose: type) -> str:
    return f"({write(node)})" if isinstance(node, loose) else write(node)


def _set(node: Node) -> str:
    return write(node) if isinstance(node, Name) else f"({write(node)})"


def _joined(word: str, parts: list[Node]) -> str:
    return f" {word} ".join(_bracketed(part, syntax.And, syntax.Or, syntax.Other) for part in parts)


def _listed(parts: list[Node]) -> str:
    return f"({', '.join(map(write, parts))})"


_WRITERS: dict[type, Callable[[Any], str]] = {
    Name: _name,
    Excerpt: lambda node: node.text,
    syntax.Counted: lambda node: f"{_amount(node.amount)} {_set(node.cards)}",
    syntax.Different: lambda node: f"{_amount(node.amount)} different {_set(node.cards)}",
    syntax.Cast: lambda node: f"cast {write(node.card)}",
    syntax.Separate: lambda node: f"separate{_listed(node.parts)}",
    syntax.AnyOf: lambda node: f"{_amount(node.amount)} of {_listed(node.parts)}",
    syntax.And: lambda node: _joined("and", node.parts),
    syntax.Or: lambda node: _joined("or", node.parts),
    syntax.Other: lambda node: f"{node.player} has {_bracketed(node.part, syntax.And, syntax.Or)}",
    syntax.Before: lambda node: " before ".join(
        _bracketed(part, syntax.And, syntax.Or, syntax.Not) for part in node.parts
    ),
    syntax.Not: lambda node: f"not {_bracketed(node.part, syntax.And, syntax.Or)}",
    syntax.Timed: lambda node: f"{_bracketed(node.part, syntax.And, syntax.Or, syntax.Not)} {_deadline(node.deadline)}",
}
