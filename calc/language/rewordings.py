"""A question in the short form, changed in one way and written out again."""

from dataclasses import replace
from typing import Literal

from calc.language import syntax
from calc.language.lexicon import Entry, Lexicon
from calc.language.printer import write_name, write_question
from calc.language.scanner import Scanner
from calc.language.syntax import Node, Question


def with_only(text: str, entry: Entry, only: Literal["card", "tag"], lexicon: Lexicon, letters: bool) -> str:
    """A name that is both a card and a tag, made to mean one of them."""
    for token in reversed(Scanner(text, lexicon, letters).run()):
        if token.kind == "NAME" and token.value.key == entry.key and not token.value.only:
            start, end = token.value.span
            text = text[:start] + write_name(replace(token.value, text=entry.spelling, only=only)) + text[end:]
    return text


def as_separate(question: Question) -> str:
    """`A and B and no C` as `separate(A, B) and no C`. Empty unless it is such a list, with one deadline at most."""
    asked, deadlines = question.asked, question.deadlines[0]
    asked = asked.part if isinstance(asked, syntax.Timed) else asked
    if not isinstance(asked, syntax.And) or question.given or len(deadlines) > 1:
        return ""
    parts = [part.part if isinstance(part, syntax.Timed) else part for part in asked.parts]
    if not all(isinstance(part, syntax.Name | syntax.Counted) and _is_of_names(part) for part in parts):
        return ""
    limits: list[Node] = [part for part in parts if isinstance(part, syntax.Counted) and part.amount.high is not None]
    separate = syntax.Separate([part for part in parts if part not in limits], asked.span)
    whole: Node = syntax.And([separate, *limits], asked.span) if limits else separate
    whole = syntax.Timed(whole, deadlines[0], asked.span) if deadlines else whole
    text = write_question(whole, None, question.declared, question.inclusions)
    return f"{text} going {question.going}" if question.going else text


def _is_of_names(node: Node) -> bool:
    if isinstance(node, syntax.And | syntax.Or):
        return all(map(_is_of_names, node.parts))
    if isinstance(node, syntax.Counted | syntax.Not):
        return _is_of_names(node.cards if isinstance(node, syntax.Counted) else node.part)
    return isinstance(node, syntax.Name)
