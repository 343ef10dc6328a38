"""Binds the terms of the table: other players' hands, `before`, and a game's own words."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

from calc.binding.deadlines import Calendar
from calc.binding.game_terms import RANK, SUIT, Pack
from calc.binding.index import Index
from calc.binding.reading import Note
from calc.binding.situation import Situation
from calc.binding.terms import BINDERS, TermBinder
from calc.errors import Span
from calc.language import syntax
from calc.language.parser import parse_all
from calc.language.syntax import Name
from calc.model import terms as tree
from calc.model.card_sets import size_of
from calc.model.games import GameTerm
from calc.model.terms import Before, Count, Some, Theirs, leaves, with_zones, zones_of
from calc.model.zones import DRAWS, OPPONENT, Point, Zone, seen_by


@dataclass(slots=True)
class TheirTerm:
    """It is bound once their deck is known."""

    term: syntax.Node
    leaf: Theirs


class TableBinder(TermBinder):
    has_before = False
    # Whether a `before` with no deadline goes on until the cards run out.
    runs_to_the_end = False
    # The poker hands so far, and whether to take each the other way: with or without "or better".
    ranked_hands = 0
    swaps_or_better = False

    def __init__(self, index: Index, text: str, calendar: Calendar, situation: Situation) -> None:
        super().__init__(index, text, calendar, situation)
        self.theirs: list[TheirTerm] = []
        self.binders = _WITH_GAME_TERMS if calendar.game.terms else _BINDERS

    def _name_or_term(self, node: Name | syntax.Counted, zone: Zone) -> tree.Node:
        name, amount = (node.cards, node.amount) if isinstance(node, syntax.Counted) else (node, None)
        if isinstance(name, Name) and (term := self.term_of(name)):
            return self._game_term(name, term, amount, zone)
        return BINDERS[type(node)](self, node, zone)

    def _other(self, node: syntax.Other, zone: Zone) -> tree.Node:
        game, calendar = self.game, self.calendar
        if any(isinstance(inner, syntax.Other) for inner in syntax.nodes_of(node.part)):
            raise self.error(f"“{node.player} has” cannot hold another player's term.", node.span)
        if not game.is_shared:
            if node.player != OPPONENT:
                raise self.error(f"In {game.name}, ask about another player's deck with “opponent has”.", node.span)
            term = syntax.Timed(node.part, self.deadline, node.span) if self.deadline else node.part
            self.theirs.append(TheirTerm(term, Theirs(Some([], 0))))
            return self.theirs[-1].leaf
        opener = game.seen(0, calendar.going)
        if not (self.deadline or game.streets):
            # At the end of a game there may be less than a whole hand left for them.
            zone = seen_by(Point(min(opener, self.situation.out_of_reach or opener)))
        known, calendar.held, calendar.known, self.is_about_others = (calendar.held, calendar.known), 0, opener, True
        part = self.bind(node.part, zone)
        (calendar.held, calendar.known), self.is_about_others = known, False
        if any(isinstance(leaf, Before) for leaf in leaves(part)):
            raise self.error("“before” is about your own draws.", node.span)
        own = opener if game.streets else None
        return with_zones(part, lambda looked: calendar.set_apart(looked.held_by(node.player, own)))

    def _before(self, node: syntax.Before, zone: Zone) -> tree.Node:
        calendar = self.calendar
        to_the_end = self.runs_to_the_end and not self.deadline
        if to_the_end:
            if calendar.size is None:
                message = "With replace, the draws never run out. Say how many there are, with seen."
                raise self.error(message, node.span)
            zone = seen_by(Point(calendar.size))
        zone = zone.after(calendar.held) if calendar.new_cards_only else zone
        (pile, start, stop), *_ = zone.stretches
        inner = [inner for part in node.parts for inner in syntax.nodes_of(part)]
        if pile != DRAWS or any(isinstance(one, syntax.Before | syntax.Other | syntax.Timed) for one in inner):
            message = "Both sides of “before” are about your own draws, card by card, so neither takes a deadline."
            raise self.error(message, node.span, "A before B by turn 3 with A=4 B=6")
        sides = [self.bind(part, zone) for part in node.parts]
        if zones_of(*sides) != {zone}:
            raise self.error("Both sides of “before” must count the same cards.", node.span)
        self.has_before = True
        first_look = max(start + 1, calendar.held if stop is None else min(calendar.held, stop))
        return tree.all_of([Before(*pair, zone, first_look, to_the_end) for pair in pairwise(sides)])

    def _game_term(self, name: Name, term: GameTerm, amount: syntax.Amount | None, zone: Zone) -> tree.Node:
        if name.test or name.size is not None:
            raise self.error(f"{name.text} stands alone, with no number after it.", name.span)
        if amount and amount.high == 0:
            return Some([self._game_term(name, term, None, zone)], 0, 0)
        if term.suit_length is not None:
            low, high = (amount.low, amount.high) if amount else (1, None)
            label = f"{self.text[slice(*amount.span)]} {name.text}" if amount else term.says
            return replace(self._pack(name.span, zone).suits_of(term.suit_length, low, high), label=label)
        if amount and (amount.form, amount.low) not in (("bare", 1), ("any", 1)):
            raise self.error(f"A hand is {term.says} or it is not, so that takes no amount.", amount.span)
        if term.level:
            self.ranked_hands += 1
            or_better = self.index.lexicon.entries[name.key].or_better != self.swaps_or_better
            return self._pack(name.span, zone).hand(term, or_better=or_better)
        (meaning,) = parse_all([term.means], self.index.lexicon)
        text, self.text = self.text, term.means
        part, self.text = self.bind(meaning.asked, zone), text
        return Some([tree.with_leaves(part, tree.settled)], 1, label=term.says)

    def _shape(self, node: syntax.Shape, zone: Zone) -> tree.Node:
        hand = self.game.opener[0]
        if sum(node.lengths) != hand:
            raise self.error(f"The four suits of a shape add up to {hand}, not {sum(node.lengths)}.", node.span)
        return self._pack(node.span, zone).shape(node.lengths)

    def _split(self, node: syntax.Split, _: Zone) -> tree.Node:
        """The missing cards are the deck's one group."""
        hand = seen_by(Point(self.game.opener[0]))
        self.notes.append(Note("split", (str(sum(node.lengths)), str(hand.size_at(0)))))
        ways = [Count(1, length, length, hand, "") for length in set(node.lengths)]
        return Some(ways, 1, label="a {}-{} split".format(*node.lengths))

    def _pack(self, span: Span, zone: Zone) -> Pack:
        (ranks, _), (suits, _) = (self.values(Name(word, word, span)) for word in (RANK, SUIT))
        self.named[f"with {SUIT}"] = sum(suits.values())
        copies = (size_of(rank & suit, self.index.counts) for rank in ranks.values() for suit in suits.values())
        is_single = max(copies) <= 1 and sum(ranks.values()) == sum(suits.values()) and not self.situation.replace
        return Pack(self.game, ranks, list(suits.values()), zone, is_single)


_BINDERS: dict[type, Callable[..., tree.Node]] = {
    **BINDERS,
    syntax.Other: TableBinder._other,
    syntax.Before: TableBinder._before,
    syntax.Shape: TableBinder._shape,
    syntax.Split: TableBinder._split,
}
_WITH_GAME_TERMS = _BINDERS | dict.fromkeys((Name, syntax.Counted), TableBinder._name_or_term)
