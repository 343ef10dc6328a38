"""What a plain question says of the order of the draws."""

from calc.language import syntax
from calc.language.plain.chunks import Chunk
from calc.language.plain.mention import Mention
from calc.language.plain.paraphrase import UnreadError
from calc.language.plain.subject import NOWHERE
from calc.language.plain.terms import Term
from calc.language.printer import Excerpt, write
from calc.language.syntax import Deadline, Node

ORDERS = ("before", "then")


def in_order(terms: list[Term]) -> Node | None:
    """`A before B`, or `A, then B`. None if no such word joins the terms."""
    words = [next((word for word in term.first.joins if word in ORDERS), None) for term in terms[1:]]
    if not any(words):
        return None
    is_one_point = all(term.deadline == terms[0].deadline for term in terms)
    if set(words) == {"before"} and is_one_point:
        return syntax.Before([term.node for term in terms], NOWHERE)
    is_single = all(isinstance(term.node, syntax.Name) and not isinstance(term.node, Excerpt) for term in terms)
    last = terms[0].deadline
    if set(words) == {"then"} and is_single and is_one_point and (not last or last.number == len(terms)):
        return Excerpt.of(f"first {' then '.join(write(term.node) for term in terms)}")
    raise UnreadError("Say the order as “A before B” or “first A then B”, and nothing more.", terms[-1].first.span)


def settle_order_words(
    chunks: list[Chunk], asked: list[Mention], deadlines: dict[Mention, Deadline], *, is_drawn_singly: bool
) -> None:
    """Each has to stand between two things that are asked for. In a deck game, `then` may mean any later turn."""
    words = [chunk for chunk in chunks if chunk.kind in ORDERS]
    joined = [mention for mention in asked[1:] if mention.noun and not set(mention.joins).isdisjoint(ORDERS)]
    if len(words) == len(joined) and _is_turn_by_turn(asked, deadlines):
        for mention in joined:
            mention.joins = ["and" if join == "then" else join for join in mention.joins]
        return
    for word in words:
        if len(words) != len(joined) or (word.kind == "then" and not is_drawn_singly):
            advice = "For an order, write “A before B” or “first A then B”; for a time, “by turn 3”."
            raise UnreadError(f"I cannot read “{word.typed}” here. {advice}", word.span)


def _is_turn_by_turn(asked: list[Mention], deadlines: dict[Mention, Deadline]) -> bool:
    """In `t1 Elf into t2 Bear` the turns say the order, so `into` is only `and`."""
    turns = [deadline.number for deadline in deadlines.values() if deadline.kind in ("turn", "opener")]
    return turns == sorted(set(turns)) and len(turns) == len({mention.stem for mention in asked}) == len(asked)
