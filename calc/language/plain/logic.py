"""Mentions and the words between them, as a syntax tree: how far each amount, `and` and `or` reaches."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, pairwise, takewhile

from calc.language import syntax
from calc.language.plain.mention import NEGATIONS, VERBS, Mention
from calc.language.plain.order import ORDERS, in_order
from calc.language.plain.paraphrase import Forks, UnreadError
from calc.language.plain.subject import NOWHERE, Cards, Subject
from calc.language.plain.terms import Demand, Term
from calc.language.plain.times import Clock
from calc.language.printer import Excerpt
from calc.language.syntax import Deadline, Node

_OWN_VERB = {*VERBS, *NEGATIONS, "ask"}


@dataclass
class TreeBuilder:
    subject: Subject
    clock: Clock
    forks: Forks
    held: list[tuple[Cards, int]]

    def build(self, mentions: list[Mention], deadlines: dict[Mention, Deadline]) -> Node:
        terms: list[Term] = []
        place = 0
        while place < len(mentions):
            run = self._run_from(list(takewhile(partial(_same_time, deadlines, mentions[place]), mentions[place:])))
            demand = Demand(run, deadlines.get(run[0]), self.subject, self.clock, self.forks, self.held)
            demand.leave_out([term.cards for term in terms])
            terms.append(demand.term())
            place += len(run)
        terms = [term for place, term in enumerate(terms) if not _restates(term, terms[:place])]
        for term in terms:
            _check_can_be_met(term)
        if any("separate" in term.first.marks for term in terms):
            return _separately(terms)
        if ordered := in_order(terms):
            return _timed(ordered, terms[0].deadline if isinstance(ordered, syntax.Before) else None)
        players = {term.first.player for term in terms}
        if len(players) > 1:
            if any(term.deadline for term in terms):
                raise UnreadError("I cannot tell whose draws these are. Write opponent has (A in 9 cards).")
            return self._joined([replace(term, node=_held_by(term.first.player, term.node)) for term in terms])
        return _held_by(players.pop(), self._dated(terms))

    def _dated(self, terms: list[Term]) -> Node:
        if len({_point(term) for term in terms}) == 1:
            return _timed(self._joined(terms), terms[0].deadline)
        return self._joined(terms, each_timed=True)

    def _run_from(self, mentions: list[Mention]) -> list[Mention]:
        """The first mention, and those after it that its amount covers too."""
        first, run = mentions[0], mentions[:1]
        is_negated = first.is_negated or first.high == 0
        for mention in mentions[1:]:
            # `without a Bolt or a Shock`
            only_an_article = not mention.amount and mention.marks & {"a", "any"} and "or" in mention.joins
            has_own_amount = mention.has_amount and not (first.is_negated and first.low == 1 and only_an_article)
            is_apart = run[-1].time or run[-1].place or {"stop", "with", *ORDERS} & set(mention.joins)
            if has_own_amount or is_apart or mention.marks & {*_OWN_VERB, "unjoined"} or not mention.noun:
                break
            if mention.player != first.player:
                break
            run.append(mention)
        while len(run) > 1 and not self._covers(run, is_negated):
            run.pop()
        return run

    def _covers(self, run: list[Mention], is_negated: bool) -> bool:
        first, last = run[0], run[-1]
        joins = [mention.joins[-1] if mention.joins else "pause" for mention in run[1:]]
        is_mixed = ("and" in joins[:-1] and set(joins) != {"and"}) or ("or" in joins and joins[-1] != "or")
        if is_mixed or not first.noun:
            return False
        if "combined" in first.marks | last.marks or first.marks & {"each", "neither"}:
            return True
        if "throughout" in first.marks and joins[-1] != "pause":
            return True
        if "both" in first.marks:
            is_two_copies = first.is_plural and self.subject.sets_of(first)[0].size == 2
            return joins == ["and"] and not first.marks & {"copies", "my"} and not is_two_copies
        is_choice = "of" in first.marks and "copies" not in first.marks and first.size is None
        if is_choice or ("all" in first.marks and first.amount and len(run) == first.low):
            return joins[-1] != "and" or "my" not in first.marks
        if joins[-1] != "or":
            return False
        if is_negated or (first.low, first.high) == (1, None):
            return True
        # `2 lands or rocks`, against `2 starters or Aluber`
        covers = last.is_plural or not first.is_plural
        return covers != self.forks.other_way(f"The amount covers {'only the first' if covers else 'both'}")

    def _joined(self, terms: list[Term], each_timed: bool = False) -> Node:
        words = _conjunctions(terms)
        outer_word = self._loosest(terms, words)
        groups = [[terms[0]]]
        for word, term in zip(words, terms[1:], strict=True):
            if word == outer_word:
                groups.append([])
            groups[-1].append(term)
        for together in groups if outer_word == "or" else [[group[0] for group in groups if len(group) == 1]]:
            _check_distinct(together)
        outer, inner = (syntax.And, syntax.Or) if outer_word == "and" else (syntax.Or, syntax.And)
        nodes = [[_timed(term.node, term.deadline) if each_timed else term.node for term in group] for group in groups]
        parts = [inner(group, NOWHERE) if len(group) > 1 else group[0] for group in nodes]
        return outer(parts, NOWHERE) if len(parts) > 1 else parts[0]

    def _loosest(self, terms: list[Term], words: list[str]) -> str:
        """A comma binds more weakly than a word alone. Without one, `A or B and C` is a choice and a demand."""
        if len(set(words)) < 2:
            return next(iter(words), "and")
        pairs = zip(words, terms[1:], strict=True)
        loose = {word for word, term in pairs if {"stop", "with"} & {*term.first.joins} or _pauses_before(term, word)}
        if len(loose) == 1:
            return loose.pop()
        if any("either" in term.first.marks for term in terms[1:]):
            return "and"
        # `3 lands, or 2 lands and a rock` names the same cards in each choice.
        repeats = any(one.cards.mask == other.cards.mask for one, other in combinations(terms, 2))
        is_pairs = words[0] == words[-1] == "and" or repeats or any("both" in term.first.marks for term in terms[1:])
        other = "Grouped as (A or B) and C" if is_pairs else "Grouped as A or (B and C)"
        return "or" if is_pairs != self.forks.other_way(other) else "and"


def _conjunctions(terms: list[Term]) -> list[str]:
    """The word between each two terms. A comma is `and`, except in a list that ends with `or`."""
    words: list[str] = []
    for earlier, term in reversed(list(pairwise(terms))):
        mention, before = term.first, earlier.first
        is_listed = words[:1] == ["or"] and bool(before.amount) == bool(mention.amount)
        goes_on = is_listed and "either" not in mention.marks and not {"and", "with"} & set(mention.joins)
        words.insert(0, "or" if mention.joins[-1:] == ["or"] or goes_on else "and")
        _check_joined(before, mention, words[0])
    return words


def _same_time(deadlines: dict[Mention, Deadline], one: Mention, other: Mention) -> bool:
    return deadlines.get(one) == deadlines.get(other)


def _check_joined(before: Mention, mention: Mention, word: str) -> None:
    stands_apart = mention.joins or mention.has_amount or mention.size or mention.time or before.time
    if not stands_apart or "unjoined" in mention.marks:
        raise UnreadError("Put “and” or “or” between the things that you want.", mention.span)
    if mention.marks & _OWN_VERB or mention.high == 0:
        return
    # `no Bolt, Shock`, `missing Bolt and Shock`
    is_listed = before.is_negated or (before.high == 0 and mention.joins == ["pause"] and not before.time)
    if (is_listed and not mention.has_amount) or "not" in before.marks or (before.is_negated and word == "or"):
        raise UnreadError("I cannot tell how far “not” reaches. Write “neither”, “not both” or “no”.", mention.span)


def _separately(terms: list[Term]) -> Node:
    is_one_list = set(_conjunctions(terms)) == {"and"} and len({_point(term) for term in terms}) == 1
    if not (is_one_list and all(map(_floor, terms))):
        raise UnreadError("For a card of its own for each, write separate(A, B).", terms[-1].first.span)
    return _timed(syntax.Separate([term.node for term in terms], NOWHERE), terms[0].deadline)


def _pauses_before(term: Term, word: str) -> bool:
    """The commas inside `A, B or C` divide nothing."""
    return "pause" in term.first.joins and (word == "and" or "or" in term.first.joins)


def _point(term: Term) -> tuple[str, int] | None:
    return (term.deadline.kind, term.deadline.number) if term.deadline else None


def _floor(term: Term) -> int | None:
    """The amount of a term that asks for that many or more."""
    if isinstance(term.node, syntax.Counted):
        return term.node.amount.low if term.node.amount.high is None else None
    return 1 if isinstance(term.node, syntax.Name) and not isinstance(term.node, Excerpt) else None


def _restates(term: Term, earlier: list[Term]) -> bool:
    """`my first 5 land drops, so 5 lands by turn 5`"""
    if len(earlier) != 1 or not _floor(term) or {"and", "or", "unjoined"} & {*term.first.joins, *term.first.marks}:
        return False
    return len({(one.cards.mask, _floor(one), _point(one)) for one in (*earlier, term)}) == 1


def _check_can_be_met(term: Term) -> None:
    low, size = _floor(term) or 0, term.cards.size
    if size is not None and 0 <= size < low and low > 1:
        raise UnreadError(f"I read this as asking for {low} of only {size}.", term.first.span)
    mention = term.first
    is_unmarked = mention.is_bare and not (mention.mood or mention.time or mention.marks)
    is_declared = isinstance(term.cards.node, syntax.Name) and term.cards.node.size
    if is_unmarked and is_declared and low == size and low > 2:
        raise UnreadError(f"Is {low} how many there are, or how many you want? Write “all {low}”.", mention.span)


def _check_distinct(terms: list[Term]) -> None:
    """Among terms that must all hold, one that repeats another is a sign of words misread."""
    for earlier, term in combinations(terms, 2):
        if earlier.first.player != term.first.player:
            continue
        is_other = "other" in term.first.marks and term.first.noun and term.first.high is None
        if is_other and term.first.low == _floor(term) and earlier.cards.mask & term.cards.mask:
            raise UnreadError("For a card of its own for each, write separate(A, B).", term.first.span)
        is_alike = earlier.cards.mask == term.cards.mask and _point(earlier) == _point(term)
        if is_alike and _floor(earlier) and _floor(term):
            raise UnreadError("I read two amounts for the same cards. Give one, or say “exactly”.", term.first.span)
        if earlier.cards.mask == term.cards.mask != 0 and not (earlier.first.has_amount or earlier.first.time):
            raise UnreadError("I cannot tell how many of these you want.", earlier.first.span)


def _held_by(player: str, node: Node) -> Node:
    return syntax.Other(player, node, NOWHERE) if player else node


def _timed(node: Node, deadline: Deadline | None) -> Node:
    return syntax.Timed(node, deadline, NOWHERE) if deadline else node
