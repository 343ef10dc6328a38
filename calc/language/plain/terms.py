"""What is asked of one set of cards, or of several that one amount covers."""

from dataclasses import dataclass, replace

from calc.language import syntax
from calc.language.plain.mention import NEGATIONS, ONWARD, Mention
from calc.language.plain.paraphrase import Forks, UnreadError
from calc.language.plain.subject import NOWHERE, Cards, Subject, union
from calc.language.plain.times import Clock
from calc.language.printer import Excerpt, write
from calc.language.syntax import Amount, Deadline, Node

_ASK_WHAT_IS_THERE = "Ask about the cards that are there, as in “at most 1 prized”."


@dataclass(slots=True)
class Term:
    node: Node
    deadline: Deadline | None
    first: Mention
    cards: Cards


@dataclass
class Demand:
    """One term while it is worked out. `run` holds the mention with the amount, and those that it covers too."""

    run: list[Mention]
    deadline: Deadline | None
    subject: Subject
    clock: Clock
    forks: Forks
    # The cards in hand that count towards the question.
    held: list[tuple[Cards, int]]

    def __post_init__(self) -> None:
        self.mention = first = self.run[0]
        self.sets = [cards for mention in self.run for cards in self.subject.sets_of(mention)]
        self.marks = first.marks | (self.run[-1].marks & {"combined", "together", "outside", "on_curve"})
        self.low, self.high = first.low, first.high

    def leave_out(self, earlier: list[Cards]) -> None:
        """`Ash and another handtrap`"""
        (cards, *more), is_other = self.sets, self.marks & ONWARD
        inside = [one for one in earlier if one.mask != cards.mask and one.mask and not one.mask & ~cards.mask]
        overlaps = any(one.mask & cards.mask not in (0, one.mask) for one in earlier)
        if is_other and inside and not more:
            if self.high is None and len(inside) == 1 and self.forks.other_way("A second copy will do"):
                self.low += 1
            else:
                self.sets = [cards.without(union(inside))]
            self.marks -= ONWARD
        elif is_other and overlaps and not (more or self.clock.has_hand):
            # `a starter and a different extender`
            self.mention.marks.add("separate")
            self.marks -= ONWARD

    def term(self) -> Term:
        self._check_is_by_then()
        if "on_curve" in self.marks:
            self._follow_the_curve()
        elif "whiff" in self.marks and self.marks & {"all", "both", "each"} and not self._avoids_only_all():
            self.low = self.high = 0
            self.marks -= {"all", "both", "each"}
        if any(isinstance(cards.node, Excerpt) for cards in self.sets):
            node = self._of_excerpts()
        elif "cast" in self.marks:
            node = self._cast()
        elif self.marks & {"same", "different"}:
            node = self._alike_or_not()
        elif len(self.sets) > 1:
            node = self._of_several()
        else:
            node = self._of_one(self.sets[0])
        if place := self.run[-1].place:
            node = Excerpt.of(f"({write(node)}) {place}" if len(self.run) > 1 else f"{write(node)} {place}")
        # `whiff on both` is no double negative.
        if self.mention.is_negated != ("whiff" in self.marks and self.high == 0):
            node = _negated(node)
        return Term(node, self.deadline, self.mention, union(self.sets))

    def _refusal(self, message: str) -> UnreadError:
        return UnreadError(message, self.mention.span)

    def _avoids_only_all(self) -> bool:
        """To dodge both Garnets is to draw neither, but to avoid prizing both allows one."""
        if "avoid" not in self.marks:
            return False
        is_prized = bool(self.deadline and self.deadline.kind == "prized")
        return is_prized != self.forks.other_way("None of them" if is_prized else "Not all of them")

    def _check_is_by_then(self) -> None:
        """`on turn 3` is by turn 3, but not where the words ask for that turn's own draw."""
        time, is_first = self.mention.time, self.mention.amount_kind == "ordinal" and self.low == 1
        is_that_draw = "off the top" in self.marks or (is_first and self.mention.noun)
        if time and time.kind == "turn" and is_that_draw and not self.subject.text[: time.span[0]].endswith("by "):
            raise self._refusal(f"For any time up to then, write “by {time.typed}”. For one draw, “as card 9”.")

    @property
    def _seen(self) -> int:
        return self.clock.cards_by(self.deadline)

    def _follow_the_curve(self) -> None:
        """`my 4th land drop` gives the turn, and `every land drop to turn 4` the amount."""
        deadline = self.deadline
        if self.mention.amount:
            self.deadline = deadline or Deadline("turn", self.low, NOWHERE)
        elif deadline and deadline.kind == "turn" and self.marks & {"all", "each", "my", *NEGATIONS}:
            self.low = deadline.number
            self.marks -= {"all", "each"}
        else:
            raise self._refusal("Say how many you want, and by which turn.")

    def _of_excerpts(self) -> Node:
        if (self.low, self.high) not in ((1, None), (0, 0)):
            raise self._refusal("This takes no amount.")
        parts = [_counted(1, None, cards) for cards in self.sets]
        joined = syntax.And if self.marks & {"both", "all", "each"} else syntax.Or
        node = joined(parts, NOWHERE) if len(parts) > 1 else parts[0]
        return syntax.Not(node, NOWHERE) if self.high == 0 else node

    def _cast(self) -> Node:
        card = self.sets[0].node
        if len(self.sets) > 1 or self.mention.amount or not isinstance(card, syntax.Name) or card.size is not None:
            raise self._refusal("“cast” takes one card of a saved deck. To leave mana out, ask about drawing it.")
        return syntax.Cast(card, NOWHERE)

    def _of_one(self, cards: Cards) -> Node:
        mention, marks, low, high = self.mention, self.marks, self.low, self.high
        if mention.amount_kind == "ordinal" and (self.clock.scene.is_bag or (low == 1 and not mention.noun)):
            raise self._refusal("For one place in the order, write it as in “red as card 2”.")
        if "each" in marks and (mention.amount or "a" in marks) and mention.noun:
            raise self._refusal("I cannot tell what “each” is of. List them, as in “one each of Forest and Island”.")
        if "both" in marks:
            low = self._both(cards)
        elif marks & {"all", "each"} and not mention.amount:
            low = self._all(cards)
        elif self._may_want_every_copy() and self.forks.other_way(f"All {mention.size}"):
            low = mention.size or low
        if mention.amount_kind == "stuck_on" and self.forks.other_way(f"Exactly {high}"):
            low = high or 0
        if "outside" in marks:
            return self._outside(cards, low, high)
        if marks & {"further", "another"} and not (self.clock.has_hand or self.clock.scene.midgame):
            raise self._refusal("More than which? Say what you hold, or for two cards write separate(A, B).")
        if marks & ONWARD and self.clock.has_hand and not self.held:
            return syntax.Counted(Amount(low, high, NOWHERE, more=True), cards.node, NOWHERE)
        if held := self._held_to_add(cards, low, high):
            return _counted(low + held, None if high is None else high + held, cards)
        # A bare number stays bare, so that the answer gives the figure for exactly that many too.
        is_bare = mention.is_bare and not marks & {"all", "on_curve", *NEGATIONS} and low != cards.size
        return _counted(low, high, cards, is_bare and (low > 1 or self.clock.scene.is_bag))

    def _may_want_every_copy(self) -> bool:
        """`the odds of drawing my 2 Bolts`"""
        mention = self.mention
        is_lone_size = (mention.size or 0) > 1 and not mention.has_amount
        return is_lone_size and mention.mood == "ask" and not self.marks & {"size", "sizes", "them", *NEGATIONS}

    def _both(self, cards: Cards) -> int:
        mention = self.mention
        goes_on = any(other.span > mention.span and other.joins == ["and"] for other in self.subject.mentions)
        may_be_two_names = mention.noun and not mention.is_plural and goes_on and "copies" not in mention.marks
        if 2 not in (cards.size, self._seen) or may_be_two_names:
            raise self._refusal("I cannot tell which two “both” means.")
        return 2

    def _all(self, cards: Cards) -> int:
        """`all red` fills the draw, where `all my Bolts` empties the group."""
        marks = self.marks
        if cards.size is None or "throughout" in marks:
            return self._seen
        if "copies" in marks or (marks & {"my", "of", "the"} and "them" not in marks):
            return cards.size
        is_of_draw = self.mention.noun and ("them" in marks or self.clock.scene.is_bag)
        return self._seen if is_of_draw else min(self._seen, cards.size)

    def _outside(self, cards: Cards, low: int, high: int | None) -> Node:
        """`at least one is not prized` is about the copies that lie elsewhere."""
        if not self.mention.amount and high is None:
            return _counted(0, 0, cards)
        if cards.size is None:
            raise self._refusal(_ASK_WHAT_IS_THERE)
        return _counted(0 if high is None else max(cards.size - high, 0), max(cards.size - low, 0), cards)

    def _held_to_add(self, cards: Cards, low: int, high: int | None) -> int:
        """The cards in hand, if the amount counts only new ones."""
        mention = self.mention
        if any(one.mask & cards.mask and one.mask & ~cards.mask for one, number in self.held if number):
            raise self._refusal("The answer depends on which cards you hold. Name them.")
        held = sum(number for one, number in self.held if one.mask & cards.mask)
        is_total = mention.amount_kind in ("ordinal", "stuck_on") or mention.marks & {"combined", "both", "on_curve"}
        if not held or is_total or ("all" in mention.marks and "throughout" not in mention.marks):
            return 0
        number = low if high is None else high
        if mention.marks & {*ONWARD, "throughout"} or number < held or (number == held and high is None):
            return held
        is_next = bool(self.deadline and self.deadline.kind == "next")
        if is_next and number > self._seen:
            return 0
        is_new = "reach" not in mention.marks and (is_next or "draw" in mention.marks)
        other = "Counting the cards in hand" if is_new else "Not counting the cards in hand"
        return held if is_new != self.forks.other_way(other) else 0

    def _alike_or_not(self) -> Node:
        """`2 different starters`, `all the same colour`"""
        number = self.low if self.mention.amount or (len(self.sets) == 1 and "all" not in self.marks) else self._seen
        amount, only = Amount(number, self.high, NOWHERE), self.sets[0].node
        if len(self.sets) > 1 and "same" in self.marks:
            return syntax.Or([_counted(number, self.high, cards) for cards in self.sets], NOWHERE)
        if len(self.sets) > 1:
            return syntax.AnyOf(amount, [_counted(1, None, cards) for cards in self.sets], NOWHERE)
        if "different" in self.marks and not (isinstance(only, syntax.Name) and only.size is not None):
            return syntax.Different(amount, only, NOWHERE)
        raise self._refusal("Name each kind of card with its size, or on a saved deck write 2 same name.")

    def _of_several(self) -> Node:
        mention, marks, sets = self.mention, self.marks, self.sets
        if "outside" in marks:
            if mention.amount:
                raise self._refusal(_ASK_WHAT_IS_THERE)
            return _counted(0, 0, union(sets))
        if "whiff" in marks and (mention.amount_kind == "at_least" or "either" in marks):
            raise self._refusal("Write “not both”, “not all” or “neither”.")
        if "each" in marks:
            self.marks = marks - {"each", "all", "both"}
            return syntax.And([self._of_one(cards) for cards in sets], NOWHERE)
        ones = [_counted(1, None, cards) for cards in sets]
        if "throughout" in marks and not mention.amount and mention.noun:
            # `only lands and creatures`
            return self._of_one(union(sets))
        # `Bolt and Shock together`
        is_together = "together" in marks and not mention.amount and self.high is None and "any" not in marks
        if marks & {"all", "both"} or (is_together and "or" not in self.run[-1].joins):
            self.low = 2 if "both" in marks else self.low if mention.amount else len(sets)
            if self.low == len(sets):
                return syntax.And(ones, NOWHERE)
            if self.low != union(sets).size:
                raise self._refusal(f"I read {len(sets)} groups here, so I cannot tell which {self.low} you mean.")
        elif self._counts_names():
            return syntax.AnyOf(Amount(self.low, self.high, NOWHERE), ones, NOWHERE)
        self.marks = marks - {"all", "both"}
        return self._of_one(union(sets))

    def _counts_names(self) -> bool:
        """`2 of A, B, C` wants two of the names, and `2 of them` any two cards."""
        is_choice = "of" in self.marks and not self.marks & {"combined", "copies"}
        if not is_choice or (self.low, self.high) in ((1, None), (0, 0)) or self.low > len(self.sets):
            return False
        is_list = len(self.run) > 1 and self.run[-1].joins[-1:] != ["or"]
        by_name = is_list or (len(self.sets) > 2 and bool(self.mention.noun))
        return by_name != self.forks.other_way("Counting every copy" if by_name else "Counting each name once")


def _counted(low: int, high: int | None, cards: Cards, is_bare: bool = False) -> Node:
    if (low, high) == (1, None) and not is_bare and isinstance(cards.node, syntax.Name):
        return cards.node
    return syntax.Counted(Amount(low, high, NOWHERE, "bare" if is_bare else "plain"), cards.node, NOWHERE)


def _negated(node: Node) -> Node:
    if isinstance(node, syntax.Name) and not isinstance(node, Excerpt):
        return syntax.Counted(Amount(0, 0, NOWHERE), node, NOWHERE)
    if isinstance(node, syntax.Counted) and node.amount.high is None:
        return replace(node, amount=replace(node.amount, low=0, high=node.amount.low - 1, form="plain"))
    return syntax.Not(node, NOWHERE)
