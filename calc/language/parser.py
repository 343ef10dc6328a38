"""Text to syntax tree."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib import resources
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from calc import limits
from calc.errors import QuestionError, Span
from calc.language import syntax
from calc.language.cautions import cautions, side_by_side
from calc.language.declared_names import declared_lexicon
from calc.language.lexicon import Lexicon, key_of
from calc.language.names import check_length, unknown_name
from calc.language.phrases import Token
from calc.language.rewrites import rewrite
from calc.language.scanner import Scanner
from calc.language.syntax import Name, Node, Question

if TYPE_CHECKING:
    from lark import Lark

_KEPT = {
    "KIND",
    "NAME",
    "SIZED",
    "AMOUNT",
    "DEADLINE",
    "IN_PLAY",
    "WHOLE_TERM",
    "OTHER",
    "FIRST",
    "NOT",
    "CAST",
    "TOTAL",
    "SEPARATE",
    "CLOSE",
}
# A bracket adds up to four levels to the tree.
_DEEPEST_TREE = 4 * limits.NESTING + 10
# Between two terms, these show where the first one ends.
_CLEAR_BREAK = re.compile(r"[()]|\bi\s+h", re.IGNORECASE)


def parse_all(texts: Sequence[str], lexicon: Lexicon | None = None, letters: bool = False) -> list[Question]:
    """Parse questions that share their names: a deck's, or else those that they declare."""
    for text in texts:
        check_length(text, "question")
    names = lexicon or declared_lexicon(texts)
    return [_parse(text, Scanner(text, names, letters), lexicon) for text in texts]


@cache
def _grammar() -> "Lark":
    from lark import Lark

    return Lark(resources.files(__package__).joinpath("grammar.lark").read_text("utf-8"), parser="lalr", lexer=_lexer())


def _lexer() -> Any:  # noqa: ANN401
    import lark

    class ReadyTokens(lark.lexer.Lexer):
        def __init__(self, _: object) -> None:
            """The scanner has done the work."""

        def lex(self, tokens: list[Token]) -> Iterator[lark.Token]:  # type: ignore[override]
            for index, token in enumerate(tokens):
                yield lark.Token(token.kind if token.kind in _KEPT else f"_{token.kind}", "", start_pos=index)

    return ReadyTokens


def _parse(text: str, scanner: Scanner, deck_names: Lexicon | None) -> Question:
    from lark import UnexpectedToken

    tokens = scanner.run()
    goings = [token for token in tokens if token.kind == "GOING"]
    if len({token.value for token in goings}) > 1:
        raise QuestionError("You go either first or second.", text=text, span=(goings[-1].start, goings[-1].end))
    tokens = rewrite(tokens, text)
    try:
        tree = _grammar().parse(tokens)
    except UnexpectedToken as error:
        index = len(tokens) if error.token.type == "$END" else error.token.start_pos
        # An unknown word is the likelier cause, as in `start with Pikachu`.
        for token in tokens[:index]:
            if deck_names and token.kind == "NAME" and token.value.key not in deck_names.entries:
                raise unknown_name(token.value, text, deck_names) from None
        raise _unexpected(text, tokens, index) from None
    builder = _Builder(text, tokens)
    asked, *given = builder.build(tree, 0)
    split = next((token.start for token in tokens if token.kind == "GIVEN"), len(text))
    deadlines = [token.value for token in tokens if token.kind == "DEADLINE"]
    return Question(
        text,
        asked,
        given[0] if given else None,
        goings[0].value if goings else None,
        [token.value for token in tokens if token.kind == "SIZED"],
        builder.inclusions,
        ([d for d in deadlines if d.span[0] < split], [d for d in deadlines if d.span[0] > split]),
        frozenset(token.value.key for token in tokens if token.kind in ("NAME", "SIZED")),
        frozenset(key_of(text).split()),
        scanner.cautions + cautions(tokens, text) + builder.cautions,
        side_by_side(tokens),
        any(token.kind == "OTHER" for token in tokens),
        any(isinstance(token.value, syntax.Split) for token in tokens),
    )


def _unexpected(text: str, tokens: list[Token], index: int) -> QuestionError:
    if not tokens:
        return QuestionError("Say what you want to draw.", text=text, span=(0, len(text)))
    previous = tokens[index - 1] if index else None
    after = f"“{text[previous.start : previous.end].strip()[:40]}”" if previous else ""
    token = tokens[index] if index < len(tokens) else None
    span = (token.start, token.end) if token else (len(text), len(text) + 1)
    kinds = [earlier.kind for earlier in tokens[:index]]
    if previous and previous.kind in ("WITH", "INCLUDING"):
        message = f"After {after} come groups with their sizes, such as lands=24. To ask for more, write “and”."
    elif token and token.kind == "INCLUDING":
        message = "“including” follows a group with its size, such as handtraps=9 including Ash=3."
    elif token and token.kind == "GIVEN" and index:
        message = "“given” stands once, outside all brackets, after a whole question."
    elif token and token.kind == "DEADLINE":
        message = "A deadline follows the cards that it is for, as in A by turn 1 and B by turn 3."
    elif token and token.kind == "THEN":
        message = "For the first cards in order, write first A then B. For whichever comes sooner, write A before B."
    elif token and token.kind == "BEFORE" and previous and previous.kind == "DEADLINE":
        message = "A deadline comes after both sides, as in A before B by turn 3."
    elif token and token.kind == "CLOSE" and kinds.count("OPEN") == kinds.count("CLOSE"):
        message = "This bracket was never opened."
    elif not token and kinds.count("OPEN") > kinds.count("CLOSE"):
        message = "A bracket is still open at the end."
    elif not token:
        message = f"The question stops after {after}: say what you want to draw."
    else:
        found = f"“{text[token.start : token.end].strip()[:40]}”"
        message = f"{found} cannot follow {after}." if previous else f"A question cannot begin with {found}."
    return QuestionError(message, text=text, span=span)


def _span(first: Any, last: Any) -> Span:  # noqa: ANN401
    """Rewriting may have changed their order in the text."""
    ends = [end for part in (first, last) for end in (part[2:] if isinstance(part, Token) else part.span)]
    return min(ends), max(ends)


def _closes_more(text: str) -> bool:
    return text.count(")") > text.count("(")


class _Builder:
    """Turns lark's tree into ours: one method for each rule of the grammar."""

    def __init__(self, text: str, tokens: list[Token]) -> None:
        self.text = text
        self.tokens = tokens
        self.inclusions: list[tuple[Name, Name]] = []
        self.cautions: list[str] = []

    def build(self, tree: Any, depth: int) -> Any:  # noqa: ANN401
        if isinstance(tree, str):
            token = self.tokens[tree.start_pos]  # type: ignore[attr-defined]
            return token if token.value is None or token.kind == "OTHER" else token.value
        if depth > _DEEPEST_TREE:
            raise QuestionError(f"A question nests at most {limits.NESTING} deep.", text=self.text, span=(0, 1))
        return getattr(self, tree.data)(*[self.build(child, depth + 1) for child in tree.children])

    def start(self, *parts: Node | None) -> list[Node]:
        return [part for part in parts if part]

    def declarations(self, *_: Name) -> None:
        """They ask nothing; the question lists every size anyway."""

    def first(self, node: Node, _: object) -> Node:
        return node

    def group(self, outer: Name, *inner: Name | Token) -> Name:
        self.inclusions += [(name, outer) for name in inner if isinstance(name, Name)]
        return outer

    def either(self, *parts: Node) -> Node:
        *others, last = parts
        span = _span(parts[0], last)
        self._caution_reach(parts)
        # Prizes date no other term, so in `A or B prized` they have to cover the whole choice.
        if isinstance(last, syntax.Timed) and self._covers_choice(last, others):
            return syntax.Timed(syntax.Or([*others, last.part], span), last.deadline, span)
        return syntax.Or(list(parts), span)

    def _covers_choice(self, last: syntax.Timed, others: Sequence[Node]) -> bool:
        if any(isinstance(part, syntax.Other | syntax.Before) for part in others):
            return False
        kind, number = last.deadline.kind, last.deadline.number
        is_bracketed = "(" in self.text[others[-1].span[1] : last.span[0]]
        stands_apart = is_bracketed or any(isinstance(part, syntax.Timed) for part in others)
        return (kind, number) == ("prized", 0) or (kind in syntax.UNDATING and not stands_apart)

    def _caution_reach(self, parts: Sequence[Node]) -> None:
        for left, right in pairwise(parts):
            if _CLEAR_BREAK.search(self.text, left.span[1], right.span[0]) or type(left) is type(right):
                continue
            if isinstance(left, syntax.Other):
                words, covered = f"{left.player} has", self.text[slice(*left.part.span)][:60]
                self.cautions.append(f"“{words}” covers only {covered}. To cover more, write {words} (A and B).")
            elif isinstance(left, syntax.Before) or isinstance(right, syntax.Before):
                self.cautions.append("“before” covers only the terms beside it. For more, write (A and B) before C.")

    def other(self, words: Token, part: Node) -> Node:
        player, is_denied = words.value
        for inner in syntax.nodes_of(part):
            if isinstance(inner, syntax.Timed):
                inner.deadline.is_theirs = True
        span = _span(words, part)
        return syntax.Other(player, syntax.Not(part, part.span) if is_denied else part, span)

    def before(self, first: Node, *later: Node) -> Node:
        """`no A before B` and `exactly 2 A before B` are about how many come sooner, unless brackets say otherwise."""
        span = _span(first, later[-1])
        is_bracketed = _closes_more(self.text[first.span[0] : later[0].span[0]].rstrip("( "))
        if not isinstance(first, syntax.Counted) or first.amount.high is None or is_bracketed:
            return syntax.Before([first, *later], span)

        def reaching(low: int) -> Node:
            return syntax.Before([replace(first, amount=replace(first.amount, low=low, high=None)), *later], span)

        too_many = syntax.Not(reaching(first.amount.high + 1), span)
        return syntax.And([reaching(first.amount.low), too_many], span) if first.amount.low else too_many

    def in_order(self, word: Token, *parts: Node) -> Node:
        places: list[Node] = [
            syntax.Timed(self.one_of_kind(part), syntax.Deadline("next place", number, part.span), part.span)
            for number, part in enumerate(parts, 1)
        ]
        return syntax.And(places, _span(word, parts[-1]))

    def all(self, *parts: Node) -> Node:
        joined = [parts[0]]
        for part in parts[1:]:
            last = joined[-1]
            # `opponent has Q U` is one rack.
            if (
                isinstance(last, syntax.Other)
                and isinstance(part, Name)
                and self.text[last.span[1] : part.span[0]].isspace()
            ):
                joined[-1] = syntax.Other(last.player, self.all(last.part, part), _span(last, part))
            else:
                joined.append(part)
        self._caution_reach(joined)
        return syntax.And(joined, _span(parts[0], parts[-1])) if joined[1:] else joined[0]

    def neither(self, *parts: Node) -> Node:
        return syntax.Not(self.either(*parts), _span(parts[0], parts[-1]))

    def negation(self, word: Token, part: Node) -> Node:
        return syntax.Not(part, _span(word, part))

    def deadline(self, part: Node, deadline: syntax.Deadline) -> Node:
        return syntax.Timed(part, deadline, _span(part, deadline))

    def in_play(self, part: Node, words: Token) -> Node:
        return syntax.InPlay(part, _span(part, words))

    def one_of_kind(self, kind: Node) -> Node:
        return syntax.Counted(syntax.Amount(1, None, kind.span), kind, kind.span)

    def counted(self, amount: syntax.Amount, cards: Node) -> Node:
        return syntax.Counted(amount, cards, _span(amount, cards))

    def different(self, amount: syntax.Amount, cards: Node) -> Node:
        return syntax.Different(amount, cards, _span(amount, cards))

    def same(self, amount: syntax.Amount, attribute: Name) -> Node:
        return syntax.Same(amount, attribute, _span(amount, attribute))

    def any_of(self, amount: syntax.Amount, *rest: Any) -> Node:  # noqa: ANN401
        *parts, close = rest
        if len(parts) == 1 and amount.form not in ("any", "all"):
            return syntax.Counted(amount, parts[0], _span(amount, close))
        # Two of one thing is never meant: `any 2 of (A B C)` lists three.
        if len(parts) == 1 and amount.low > 1 and isinstance(parts[0], syntax.And | syntax.Or):
            parts = parts[0].parts
        return syntax.AnyOf(amount, parts, _span(amount, close))

    def separate(self, word: Token, *rest: Any) -> Node:  # noqa: ANN401
        *slots, close = rest
        if len(slots) == 1 and isinstance(slots[0], syntax.And):
            message = "Put commas between the slots: separate(starter, extender)."
            raise QuestionError(message, text=self.text, span=slots[0].span)
        return syntax.Separate(slots, _span(word, close))

    def total(self, word: Token, attribute: Name) -> Node:
        return syntax.Total(attribute, None, _span(word, attribute))

    def amount_total(self, amount: syntax.Amount, _: Token, attribute: Name) -> Node:
        return syntax.Total(attribute, amount, _span(amount, attribute))

    def cast(self, word: Token, card: Name) -> Node:
        return syntax.Cast(card, _span(word, card))
