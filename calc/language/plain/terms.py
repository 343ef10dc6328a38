"""Mentions and the words between them, as a syntax tree."""

from dataclasses import dataclass, replace

from calc.language import syntax
from calc.language.lexicon import key_of
from calc.language.plain.mentions import VERBS, Mention
from calc.language.plain.paraphrase import Forks, UnreadError
from calc.language.plain.subject import NOWHERE, Cards, Subject, union
from calc.language.plain.times import Clock
from calc.language.syntax import Amount, Deadline, Node

_NEGATIONS = {"not", "whiff", "without"}
_OWN_VERB = {*VERBS, *_NEGATIONS, "ask"}


@dataclass(slots=True)
class _Term:
    node: Node
    deadline: Deadline | None
    first: Mention
    cards: Cards


@dataclass
class TermBuilder:
    subject: Subject
    clock: Clock
    forks: Forks
    held: list[tuple[Cards, int]]

    def build(self, mentions: list[Mention], deadlines: dict[Mention, Deadline]) -> Node:
        terms, place = [], 0
        while place < len(mentions):
            run = self._run_from(mentions[place:], deadlines)
            deadline = deadlines.get(run[0])
            terms.append(self._term(run, deadline))
            place += len(run)
        self._check(terms)
        if len({(term.deadline.kind, term.deadline.number) if term.deadline else None for term in terms}) == 1:
            return _timed(self._joined(terms), terms[0].deadline)
        return self._joined([replace(term, node=_timed(term.node, term.deadline)) for term in terms])

    def _check(self, terms: list[_Term]) -> None:
        """A term that repeats another, or that cannot be met, is a sign of words misread."""
        floors = set()
        for place, term in enumerate(terms):
            node, first = term.node, term.first
            if first.marks & {"another", "further"} and any(
                other.cards.mask & term.cards.mask for other in terms[:place]
            ):
                raise UnreadError("For a card of its own for each, write separate(A, B).", first.span)
            if not isinstance(node, syntax.Name | syntax.Counted):
                continue
            low, high = (1, None) if isinstance(node, syntax.Name) else (node.amount.low, node.amount.high)
            when = term.deadline and (term.deadline.kind, term.deadline.number)
            if high is None and (term.cards.mask, when) in floors:
                raise UnreadError("I read two amounts for the same cards. Give one, or say “exactly”.", first.span)
            floors |= {(term.cards.mask, when)} if high is None else set()
            if term.cards.size is not None and 0 <= term.cards.size < low and low > 1:
                raise UnreadError(f"I read this as asking for {low} of only {term.cards.size}.", first.span)

    def _run_from(self, mentions: list[Mention], deadlines: dict[Mention, Deadline]) -> list[Mention]:
        """The first mention, and those after it that its amount covers too."""
        first, run = mentions[0], mentions[:1]
        is_negated = bool(first.marks & _NEGATIONS) or first.high == 0
        for mention in mentions[1:]:
            has_own = mention.has_amount and not (
                is_negated and not mention.amount and mention.marks & {"a", "any"} and "or" in mention.joins
            )
            if (
                has_own
                or mention.marks & _OWN_VERB
                or not mention.noun
                or run[-1].time
                or {"stop", "with"} & set(mention.joins)
            ):
                break
            run.append(mention)
        while len(run) > 1 and not self._covers(run, is_negated):
            run.pop()
        return run

    def _covers(self, run: list[Mention], is_negated: bool) -> bool:
        first, last = run[0], run[-1]
        joins = [mention.joins[-1] if mention.joins else "pause" for mention in run[1:]]
        if ("and" in joins[:-1] and set(joins) != {"and"}) or ("or" in joins and joins[-1] != "or"):
            return False
        if not first.noun:
            return False
        if "combined" in first.marks | last.marks or first.marks & {"each", "neither"}:
            return True
        if "both" in first.marks:
            is_two_copies = _is_plural(first) and self.subject.sets_of(first)[0].size == 2
            return joins == ["and"] and not first.marks & {"copies", "my"} and not is_two_copies
        if ("of" in first.marks and "copies" not in first.marks and first.size is None) or (
            "all" in first.marks and first.amount and len(run) == first.low
        ):
            return joins[-1] != "and" or "my" not in first.marks
        if joins[-1] != "or":
            return False
        if is_negated or (first.low, first.high) == (1, None):
            return True
        return (_is_plural(last) or not _is_plural(first)) != self.forks.other_way(
            "The amount covers only the first"
            if _is_plural(last) or not _is_plural(first)
            else "The amount covers both"
        )

    def _term(self, run: list[Mention], deadline: Deadline | None) -> _Term:
        first = run[0]
        sets = [cards for mention in run for cards in self.subject.sets_of(mention)]
        marks = first.marks | (run[-1].marks & {"combined", "outside", "on_curve"})
        low, high = first.low, first.high
        if "on_curve" in marks:
            if not first.amount and deadline and deadline.kind == "turn" and marks & {"all", "each", *_NEGATIONS}:
                low, marks = deadline.number, marks - {"all", "each"}
            elif first.amount and not deadline:
                deadline = Deadline("turn", low, NOWHERE)
            elif not first.amount:
                raise UnreadError("Say how many you want, and by which turn.", first.span)
        if "cast" in marks:
            node = self._cast(first, sets)
        elif len(sets) > 1 or marks & {"same", "different"}:
            node = self._of_several(first, sets, marks, deadline, len(run) > 1 and run[-1].joins[-1:] != ["or"])
        else:
            node = self._of_one(first, sets[0], marks, (low, high), deadline)
        # `without` before `no` or `neither` is no double negative, but `not` is.
        if marks & _NEGATIONS and not (marks & {"whiff"} and high == 0):
            node = _negated(node)
        return _Term(node, deadline, first, union(sets))

    def _cast(self, mention: Mention, sets: list[Cards]) -> Node:
        if len(sets) > 1 or mention.amount or not isinstance(sets[0].node, syntax.Name):
            raise UnreadError(
                "“cast” takes one card of a saved deck. To leave mana out, ask about drawing it.", mention.span
            )
        return syntax.Cast(sets[0].node, NOWHERE)

    def _of_one(
        self, mention: Mention, cards: Cards, marks: set[str], bounds: tuple[int, int | None], deadline: Deadline | None
    ) -> Node:
        low, high = bounds
        is_bare = mention.is_bare and not marks & {"all", "on_curve"}
        if "both" in marks:
            is_two = cards.size == 2 or self.clock.cards_by(deadline) == 2
            if not is_two or (mention.noun and not _is_plural(mention) and self._is_followed(mention)):
                raise UnreadError("I cannot tell which two “both” means.", mention.span)
            low = 2
        elif marks & {"all", "each"} and not mention.amount:
            low = self._all(cards, mention, deadline)
        elif (
            mention.size
            and mention.size > 1
            and not mention.has_amount
            and not marks & {"size", "sizes", *_NEGATIONS}
            and mention.mood == "ask"
            and "them" not in marks
            and self.forks.other_way(f"All {mention.size}")
        ):
            low = mention.size
        if mention.amount and mention.amount.kind == "stuck_on" and self.forks.other_way(f"Exactly {high}"):
            low = high or 0
        if "outside" in marks:
            if not mention.amount and high is None:
                return _counted(0, 0, cards)
            if cards.size is None:
                raise UnreadError("Ask about the cards that are there, as in “at most 1 prized”.", mention.span)
            return _counted(0 if high is None else max(cards.size - high, 0), max(cards.size - low, 0), cards)
        if marks & {"further", "another"} and self.clock.has_hand and not self.held:
            return syntax.Counted(Amount(low, high, NOWHERE, more=True), cards.node, NOWHERE)
        if held := self._held_before(mention, cards, (low, high), deadline):
            return _counted(low + held, None if high is None else high + held, cards)
        return _counted(
            low,
            high,
            cards,
            is_bare and not marks & _NEGATIONS and low != cards.size and (low > 1 or self.clock.scene.is_bag),
        )

    def _is_followed(self, mention: Mention) -> bool:
        return (
            any(other.span > mention.span and other.joins == ["and"] for other in self.subject.mentions)
            and "copies" not in mention.marks
        )

    def _all(self, cards: Cards, mention: Mention, deadline: Deadline | None) -> int:
        """`all red` fills the draw, where `all my Bolts` empties the group."""
        seen = self.clock.cards_by(deadline)
        if cards.size is not None and (
            (mention.marks & {"my", "of", "copies", "the"} and "them" not in mention.marks) or not mention.noun
        ):
            return cards.size
        return (
            seen if cards.size is None or "them" in mention.marks or self.clock.scene.is_bag else min(seen, cards.size)
        )

    def _held_before(
        self, mention: Mention, cards: Cards, bounds: tuple[int, int | None], deadline: Deadline | None
    ) -> int:
        """The cards in hand to add to an amount that counts only new ones."""
        if any(one.mask & cards.mask and one.mask & ~cards.mask for one, number in self.held if number):
            raise UnreadError("The answer depends on which cards you hold. Name them.", mention.span)
        held = sum(number for one, number in self.held if one.mask & cards.mask)
        low, high = bounds
        if (
            not held
            or (mention.amount and mention.amount.kind in ("ordinal", "stuck_on"))
            or mention.marks & {"combined", "all", "both", "on_curve"}
        ):
            return 0
        number = low if high is None else high
        if mention.marks & {"further", "another"} or number < held or (number == held and high is None):
            return held
        is_next = bool(deadline and deadline.kind == "next")
        if is_next and number > self.clock.cards_by(deadline):
            return 0
        is_new = "reach" not in mention.marks and (is_next or "draw" in mention.marks)
        other = "Counting the cards in hand" if is_new else "Not counting the cards in hand"
        return held if is_new != self.forks.other_way(other) else 0

    def _of_several(
        self, mention: Mention, sets: list[Cards], marks: set[str], deadline: Deadline | None, is_list: bool
    ) -> Node:
        low, high = mention.low, mention.high
        amount = Amount(low, high, NOWHERE)
        if marks & {"same", "different"} and len(sets) == 1:
            if "all" in marks and not mention.amount:
                amount = Amount(self.clock.cards_by(deadline), None, NOWHERE)
            if "different" in marks:
                return syntax.Different(amount, sets[0].node, NOWHERE)
            if isinstance(sets[0].node, syntax.Name):
                return syntax.Same(amount, sets[0].node, NOWHERE)
            raise UnreadError("Say what is the same, as in 3 same rank.", mention.span)
        if "same" in marks:
            number = low if mention.amount else self.clock.cards_by(deadline)
            return syntax.Or([_counted(number, high, cards) for cards in sets], NOWHERE)
        if "different" in marks:
            number = low if mention.amount else self.clock.cards_by(deadline)
            return syntax.AnyOf(Amount(number, high, NOWHERE), [_counted(1, None, cards) for cards in sets], NOWHERE)
        if "outside" in marks:
            if mention.amount:
                raise UnreadError("Ask about the cards that are there, as in “at most 1 prized”.", mention.span)
            return _counted(0, 0, union(sets))
        if "each" in marks:
            return syntax.And([self._of_one(mention, cards, set(), (low, high), deadline) for cards in sets], NOWHERE)
        if marks & {"all", "both"}:
            number = 2 if "both" in marks else low if mention.amount else len(sets)
            if number == len(sets):
                return syntax.And([_counted(1, None, cards) for cards in sets], NOWHERE)
            if number != union(sets).size:
                raise UnreadError(
                    f"I read {len(sets)} groups here, so I cannot tell which {number} you mean.", mention.span
                )
        if (low, high) not in ((1, None), (0, 0)) and not marks & {"combined", "all", "copies"} and "of" in marks:
            by_name = (is_list or (len(sets) > 2 and bool(mention.noun))) and low <= len(sets)
            other = "Counting every copy" if by_name else "Counting each name once"
            if by_name != (low <= len(sets) and self.forks.other_way(other)):
                return syntax.AnyOf(amount, [_counted(1, None, cards) for cards in sets], NOWHERE)
        return self._of_one(mention, union(sets), marks - {"all", "both"}, (low, high), deadline)

    def _joined(self, terms: list[_Term]) -> Node:
        """Commas divide more weakly than words. Within a stretch, `A or B and C` is a choice and a demand."""
        if len(terms) == 1:
            return terms[0].node
        links = [term.first.joins for term in terms[1:]]
        words = ["or" if "or" in link[-1:] else "and" if {"and", "with"} & set(link) else "" for link in links]
        for place in reversed(range(len(words))):
            is_alike = bool(terms[place].first.amount) == bool(terms[place + 1].first.amount)
            goes_on = (
                words[place + 1 : place + 2] == ["or"] and is_alike and "either" not in terms[place + 1].first.marks
            )
            words[place] = words[place] or ("or" if goes_on else "and")
            links[place] = [] if goes_on and links[place] == ["pause"] else links[place]
        for earlier, term, word in zip(terms, terms[1:], words, strict=False):
            if (
                word == "and"
                and "not" in earlier.first.marks
                and not term.first.marks & _OWN_VERB
                and term.first.high != 0
            ):
                raise UnreadError(
                    "I cannot tell how far “not” reaches. Write “neither”, “not both” or “no”.", term.first.span
                )
        word = words[0]
        if len(set(words)) > 1:
            loose = {word for word, link in zip(words, links, strict=True) if {"pause", "stop", "with"} & set(link)}
            opens_choice = any("either" in term.first.marks for term in terms[1:])
            is_pairs = (words[0] == words[-1] == "and" and not opens_choice) or any(
                "both" in term.first.marks for term in terms[1:]
            )
            word = "or" if is_pairs else "and"
            if len(loose) == 1:
                word = loose.pop()
            elif not opens_choice and self.forks.other_way(
                "“and” before “or”" if word == "and" else "“or” before “and”"
            ):
                word = "and" if is_pairs else "or"
        groups: list[list[Node]] = [[terms[0].node]]
        for between, term in zip(words, terms[1:], strict=True):
            groups.append([term.node]) if between == word else groups[-1].append(term.node)
        outer, inner = (syntax.And, syntax.Or) if word == "and" else (syntax.Or, syntax.And)
        return outer([inner(group, NOWHERE) if len(group) > 1 else group[0] for group in groups], NOWHERE)


def _is_plural(mention: Mention) -> bool:
    return (
        bool(mention.noun)
        and key_of(mention.noun.typed).endswith("s")
        and not any(
            part.entry and part.entry.card and part.entry.key == key_of(part.typed) for part in mention.noun.parts
        )
        if mention.noun
        else False
    )


def _counted(low: int, high: int | None, cards: Cards, is_bare: bool = False) -> Node:
    if (low, high) == (1, None) and not is_bare and isinstance(cards.node, syntax.Name):
        return cards.node
    return syntax.Counted(Amount(low, high, NOWHERE, "bare" if is_bare else "plain"), cards.node, NOWHERE)


def _negated(node: Node) -> Node:
    if isinstance(node, syntax.Name):
        return syntax.Counted(Amount(0, 0, NOWHERE), node, NOWHERE)
    if isinstance(node, syntax.Counted) and node.amount.high is None:
        return replace(node, amount=Amount(0, node.amount.low - 1, NOWHERE))
    return syntax.Not(node, NOWHERE)


def _timed(node: Node, deadline: Deadline | None) -> Node:
    return syntax.Timed(node, deadline, NOWHERE) if deadline else node
