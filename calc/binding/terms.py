"""Binds each kind of term in a question."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from calc.binding.deadlines import Calendar
from calc.binding.index import LANDS_FOR_MANA, DeckIndex, GroupIndex, Index
from calc.binding.reading import Note
from calc.binding.sets import SetReader
from calc.binding.situation import Situation
from calc.errors import QuestionError, Span, UnknownError
from calc.language import syntax
from calc.language.lexicon import Entry, key_of
from calc.language.syntax import OPEN_SIZE, Amount, Name
from calc.model import terms as tree
from calc.model.card_sets import members, size_of
from calc.model.costs import GENERIC, Cost, face_costs, lands_needed, read_cost
from calc.model.deck import COMMANDER, Card, fold
from calc.model.lands import land_masks, sources_of
from calc.model.terms import Count, Match, Slot, Some
from calc.model.zones import DRAWS, SEEN, Zone, place

_MOST_SLOTS = 40


def _bounds(comparison: str, number: int) -> tuple[int, int | None]:
    if comparison in ("==", "!="):
        return number, number
    return {">=": (number, None), ">": (number + 1, None), "<=": (0, number), "<": (0, number - 1)}[comparison]


def _conjuncts(node: syntax.Node, deadline: syntax.Deadline | None) -> list[tuple[syntax.Node, syntax.Deadline | None]]:
    if isinstance(node, syntax.Timed):
        return _conjuncts(node.part, node.deadline)
    if isinstance(node, syntax.And):
        return [conjunct for part in node.parts for conjunct in _conjuncts(part, deadline)]
    return [(node, deadline)]


class TermBinder(SetReader):
    # Of the term being bound: the innermost deadline that covers it, and whether it is another player's.
    deadline: syntax.Deadline | None = None
    is_about_others = False
    has_in_play = False

    def __init__(self, index: Index, text: str, calendar: Calendar, situation: Situation) -> None:
        super().__init__(index, text)
        self.game = calendar.game
        self.calendar = calendar
        self.situation = situation
        self.binders = BINDERS

    def bind(self, node: syntax.Node, zone: Zone) -> tree.Node:
        bound: tree.Node = self.binders[type(node)](self, node, zone)
        return bound

    def one_set(self, question: syntax.Question) -> Count:
        if question.given or isinstance(question.asked, syntax.Counted) or not self.is_set(question.asked):
            raise QuestionError("card takes one card or tag, with no amount.", remedy="chance")
        mask, label = self.set_of(question.asked)
        return Count(mask, 1, None, SEEN, label)

    def _name(self, name: Name, zone: Zone) -> tree.Node:
        if not name.test or self.is_attribute(name):
            cards, label = self.set_of(name)
            return Count(cards, 1, None, zone, label)
        comparison, number = name.test
        if isinstance(number, str):
            self.values(name)
        cards, label = self.resolve(name)
        count = Count(cards, *_bounds(comparison, int(number)), zone, label)
        return Some([count], 0, 0) if comparison == "!=" else count

    def _counted(self, node: syntax.Counted, zone: Zone) -> tree.Node:
        amount = node.amount
        if amount.more:
            zone = self._new_cards(zone, amount)
        if isinstance(name := node.cards, Name) and name.key in self.game.totals and not name.test:
            return self._total(syntax.Total(name, amount, node.span), zone)
        if amount.high == 0 and not self.is_set(node.cards):
            return Some([self.bind(node.cards, zone)], 0, 0)
        cards, label = self.set_of(node.cards)
        if amount.form == "all":
            return Count(cards, self._all(cards, label, amount), None, zone, label)
        return Count(cards, amount.low, amount.high, zone, label, amount.form == "bare")

    def _new_cards(self, zone: Zone, amount: Amount) -> Zone:
        if not self.calendar.known and not any(zone.edges):
            message = "“more” needs the cards that you hold, and the draws to come."
            raise self.error(message, amount.span, "2 more lands=24 in next 3 hand:1 lands, 6 other")
        return zone.after(self.calendar.known)

    def _all(self, cards: int, label: str, amount: Amount) -> int:
        if isinstance(self.index, GroupIndex) and any(name.size == OPEN_SIZE for name in self.index.names.values()):
            raise self.error("“all” needs fixed sizes, so it cannot go with “?”. Give a number.", amount.span)
        copies, opener = size_of(cards, self.index.counts), max(self.game.opener)
        if copies > opener:
            message = f"“all” could mean all {copies} or a whole {self.game.held}. Give a number: {opener} {label}."
            raise self.error(message, amount.span)
        return copies

    def _and(self, node: syntax.And, zone: Zone) -> tree.Node:
        if self.game.letters and isinstance(self.index, DeckIndex):
            parts = self._add_up_letters(node, zone)
        else:
            parts = [self.bind(part, zone) for part in node.parts]
        same = [part for part in parts if isinstance(part, tree.Same) and part.low > 1]
        alike = Counter(part.label for part in same) if same else {}
        self.notes += [Note("one set meets both", (label,)) for label, terms in alike.items() if terms > 1]
        return Some(parts, len(parts))

    def _add_up_letters(self, node: syntax.And, zone: Zone) -> list[tree.Node]:
        """`E E S` asks for two Es."""
        parts: list[tree.Node] = []
        letters: dict[tuple[int, Zone], Count] = {}
        for part, deadline in _conjuncts(node, None):
            bound = self.bind(syntax.Timed(part, deadline, part.span) if deadline else part, zone)
            own = self.calendar.zone(deadline) if deadline and isinstance(bound, Count) else zone
            name = part.cards if isinstance(part, syntax.Counted) and part.amount.form == "bare" else part
            is_letter = isinstance(name, Name) and not name.test and self.index.lexicon.entries[name.key].card
            if is_letter and isinstance(bound, Count) and letters.setdefault((bound.mask, own), bound) is not bound:
                letters[bound.mask, own].low += bound.low
                letters[bound.mask, own].bare = False
            else:
                parts.append(bound)
        return parts

    def _or(self, node: syntax.Or, zone: Zone) -> tree.Node:
        return Some([self.bind(part, zone) for part in node.parts], 1)

    def _not(self, node: syntax.Not, zone: Zone) -> tree.Node:
        return Some([self.bind(node.part, zone)], 0, 0)

    def _any_of(self, node: syntax.AnyOf, zone: Zone) -> tree.Node:
        low = len(node.parts) if node.amount.form == "all" else node.amount.low
        return Some([self.bind(part, zone) for part in node.parts], low, node.amount.high)

    def _timed(self, node: syntax.Timed, _: Zone) -> tree.Node:
        zone = self.calendar.zone(node.deadline)
        if node.deadline.kind == "on street" and node.deadline.number > 1 and self.is_set(node.part):
            # `an ace on the river` is that one card.
            zone = place(zone.edges[-1])
        outer, self.deadline = self.deadline, node.deadline
        bound, self.deadline = self.bind(node.part, zone), outer
        if isinstance(node.part, syntax.NamedGoal) and zone not in tree.zones_of(bound):
            name = node.part.goal.name
            message = f"{name} has its own deadlines, so it takes no other. Its question is: {node.part.goal.question}"
            raise self.error(message, node.deadline.span)
        return bound

    def _in_play(self, node: syntax.InPlay, zone: Zone) -> tree.Node:
        part = self.bind(node.part, zone)
        if any(stretch.pile != DRAWS for own in tree.zones_of(part) for stretch in own.stretches):
            raise self.error("Only cards that you draw get into play.", node.span)
        self.has_in_play = True
        return Some([part], 1, in_play=True)

    def _named_goal(self, node: syntax.NamedGoal, zone: Zone) -> tree.Node:
        with self.inside(node.goal):
            part = self.bind(node.part, zone)
        # What its numbers mean was settled when it was named.
        return Some([tree.with_leaves(part, tree.settled)], 1, goal=node.goal.name)

    def _different(self, node: syntax.Different, zone: Zone) -> tree.Node:
        name = node.cards
        if isinstance(name, Name) and not name.test and self.is_attribute(name):
            groups, label = self._grouped_by(name)
        elif isinstance(name, Name) and self._means_names(name):
            groups, label = self._every_name(), "names"
        else:
            cards, label = self.set_of(name)
            groups = self.by_name(cards)
            if isinstance(self.index, GroupIndex):
                self.notes.append(Note("groups are names"))
        low = len(groups) if node.amount.form == "all" else node.amount.low
        return tree.Different(groups, low, node.amount.high, zone, label)

    def _same(self, node: syntax.Same, zone: Zone) -> tree.Node:
        if node.amount.form == "all":
            raise self.error("Say how many must be the same, as in 4 same colour.", node.amount.span)
        if self._means_names(node.attribute):
            groups, label = self._every_name(), "name"
        else:
            groups, label = self._grouped_by(node.attribute)
        return tree.Same(groups, node.amount.low, node.amount.high, zone, label)

    def _means_names(self, word: Name) -> bool:
        is_plain = not word.test and word.key not in self.index.lexicon.entries
        return is_plain and word.key.removesuffix("s") in ("name", "card", "tile", "letter")

    def _every_name(self) -> tuple[int, ...]:
        """The filler of a declared deck has none."""
        groups = self.by_name((1 << len(self.index.counts) - isinstance(self.index, GroupIndex)) - 1)
        self.named["named cards"] = sum(groups)
        if isinstance(self.index, GroupIndex):
            self.notes.append(Note("only groups are names"))
        return groups

    def _grouped_by(self, attribute: Name) -> tuple[tuple[int, ...], str]:
        values, label = self.values(attribute)
        if attribute.test:
            raise self.error(f"Here {label} stands alone, with no comparison.", attribute.span)
        self.named[f"with {label}"] = sum(values.values())
        return tuple(values.values()), label

    def _total(self, node: syntax.Total, zone: Zone) -> tree.Node:
        values, label = self.values(node.attribute)
        weights = tuple((cards, value) for value, cards in values.items() if isinstance(value, int))
        if len(weights) < len(values):
            raise self.error(f"{label} cannot be added up: its values must be whole numbers.", node.span)
        weights = tuple(pair for pair in weights if pair[1])
        self.named[f"with {label}"] = sum(cards for cards, _ in weights)
        test = node.attribute.test
        if node.amount and not test:
            amount = node.amount
            total = tree.Total(weights, amount.low, amount.high, zone, label, amount.form == "bare")
            return self._summed(total, node.span, has_floor=amount.has_floor)
        if node.amount or not test or isinstance(test[1], str):
            raise self.error(f"Compare the total with one number, as in total {label}>=10.", node.span)
        total = tree.Total(weights, *_bounds(test[0], test[1]), zone, label)
        bound = self._summed(total, node.span, has_floor=test[0] not in ("<", "<="))
        return Some([bound], 0, 0) if test[0] == "!=" else bound

    def _summed(self, total: tree.Total, span: Span, *, has_floor: bool) -> tree.Node:
        """In a game under way, it may count on from the cards that are out."""
        drawn = self.situation.drawn
        out = sum(weight * size_of(cards, drawn) for cards, weight in total.weights) if drawn else 0
        if out and self.situation.running_totals and not self.is_about_others:
            if self.situation.hand:
                raise self.error("This pool's totals count all that is out already. Leave out hand.", span)
            total = replace(
                total, low=total.low - out, high=None if total.high is None else total.high - out, start=out
            )
            self.notes.append(Note("running total", (total.label, str(out))))
        elif out and not (self.situation.hand or self.is_about_others):
            self.notes.append(Note("new total", (total.label, str(out))))
        if has_floor or total.high is None or not total.has_losses:
            return total
        return Some([replace(total, low=total.high + 1, high=None)], 0, 0)

    def _separate(self, node: syntax.Separate, zone: Zone) -> tree.Node:
        slots = []
        for part in node.parts:
            own, number = zone, 1
            while isinstance(part, syntax.Timed):
                own, part = self.calendar.zone(part.deadline), part.part
            if isinstance(part, Name) and part.test and part.test[0] == ">=" and not self.is_attribute(part):
                if isinstance(part.test[1], int):
                    number, part = part.test[1], replace(part, test=None)
            elif isinstance(part, syntax.Counted):
                if part.amount.high is not None or part.amount.form == "all":
                    raise self.error("A slot of separate takes a number of cards, such as 2 starters.", part.span)
                number, part = part.amount.low, part.cards
            cards, label = self.set_of(part)
            slots.append(Slot(cards, number, own, label))
        return self._matches([Match(tuple(slots), zone)], "separate cards for", node.span)

    def _word(self, node: syntax.Word, zone: Zone) -> tree.Node:
        tiles = {key: entry.card for key, entry in self.index.lexicon.entries.items() if entry.card}
        if not any(len(key) == 1 and key.isalpha() for key in tiles):
            raise self.error("“word” needs letter tiles.", node.span, "word BOOT game:scrabble")
        spelling = list(fold(node.letters))
        if "qu" in tiles and "q" not in tiles:
            spelling = re.findall("qu|.", fold(node.letters))
        blank = self.index.lexicon.lookup("blank")
        blanks = blank.card | blank.tag if blank else 0
        slots = []
        for letter, number in Counter(spelling).items():
            cards = self.named[letter.upper()] = tiles.get(letter, 0)
            slots.append(Slot(cards | blanks, number, zone))
        if blanks:
            self.named["blank"] = blanks
        label = f"the word {node.letters.upper()}" + (" (blanks are wild)" if blanks else "")
        return self._matches([Match(tuple(slots), zone)], label, node.span)

    def _pay(self, node: syntax.Pay, zone: Zone) -> tree.Node:
        return self._payment(node.cost, (), zone, ("", f" to pay {node.cost.text}"), node.span)

    def _cast(self, node: syntax.Cast, zone: Zone) -> tree.Node:
        entry = self._commander(node.card) or self.index.lexicon.entries.get(node.card.key)
        needs: tuple[Slot, ...] = ()
        if entry and entry.aside and entry.aside.zone == COMMANDER:
            card = entry.aside.card
        else:
            cards, _ = self.resolve(replace(node.card, only="card") if entry and entry.card else node.card)
            if len(self.by_name(cards)) > 1:
                raise self.error(f"“cast” takes one card, and {node.card.text} covers several.", node.card.span)
            card, needs = self.index.cards[next(members(cards))], (Slot(cards, 1, zone),)
        cost = self._cost_of(card, node)
        label = (f"{card.name} and ", f" to pay {cost.text}") if needs else ("", f" to pay {cost.text} for {card.name}")
        return replace(self._payment(cost, needs, zone, label, node.span), spell=needs[0].mask if needs else card.name)

    def _commander(self, name: syntax.Name) -> Entry | None:
        """After `cast`, the word is never shorthand for Commander's Sphere."""
        if key_of(name.text).split() not in ([COMMANDER], ["my", COMMANDER], ["the", COMMANDER]):
            return None
        entries = self.index.lexicon.entries.values()
        found = {entry.label: entry for entry in entries if entry.aside and entry.aside.zone == COMMANDER}
        if len(found) > 1:
            raise self.error(f"This deck has {len(found)} commanders. Name the card.", name.span)
        return next(iter(found.values()), None)

    def _cost_of(self, card: Card, node: syntax.Cast) -> Cost:
        """A face is cast by its own name; the whole name of a split card means either half."""
        costs, typed = face_costs(card), key_of(node.card.text)
        faces = [face for face in costs if typed == key_of(face)] or [face for face in costs if typed in key_of(face)]
        name = faces[0] if len(faces) == 1 else card.name
        cost = costs[name] if len(faces) == 1 else card.attributes.get("mana_cost")
        if cost is None:
            message = f"I know no mana cost for {name}. Ask for the card and pay its cost; if that were 1WW: "
            raise UnknownError(f"{message}{node.card.text} and pay 1WW.", text=self.text, span=node.span)
        try:
            return read_cost(str(cost))
        except QuestionError as error:
            raise self.error(error.message, node.span) from None

    def _payment(self, cost: Cost, needs: tuple[Slot, ...], zone: Zone, label: tuple[str, str], span: Span) -> Some:
        """The `label` is the words before and after whatever pays."""
        lands = land_masks(self.index.cards)
        if not lands[GENERIC]:
            message = "I know of no lands in this deck. Basic lands go by name; mark others with #land #W #U."
            example = "pay 1WW by turn 3 with Plains=12 Island=12"
            raise UnknownError(message, text=self.text, span=span, example=example)
        if any(stretch.pile != DRAWS for stretch in zone.stretches):
            raise self.error("Only cards that you draw pay for anything.", span)
        self.named[LANDS_FOR_MANA] = lands[GENERIC]
        self.notes.append(Note("land model"))
        if guessed := [card.name for card in self.index.cards if "conditional" in card.tags]:
            self.notes.append(Note("colours depend on play", (", ".join(guessed[:4]),)))
        ways = []
        for payment in cost.payments:
            slots = tuple(Slot(sources_of(symbol, lands), number, zone) for symbol, number in payment)
            self.named.update({f"{'/'.join(s)} sources": sources_of(s, lands) for s, _ in payment if s != GENERIC})
            ways.append(Match(slots + needs, zone, lands_needed(payment)))
        return replace(self._matches(ways, "lands".join(label), span), cost=cost, played_label="mana".join(label))

    def _matches(self, ways: list[Match], label: str, span: Span) -> Some:
        if any(len(way.slots) > _MOST_SLOTS for way in ways):
            raise self.error(f"At most {_MOST_SLOTS} slots can be filled separately.", span)
        return Some(ways, 1, label=label)


BINDERS: dict[type, Callable[..., tree.Node]] = {
    Name: TermBinder._name,
    syntax.Counted: TermBinder._counted,
    syntax.And: TermBinder._and,
    syntax.Or: TermBinder._or,
    syntax.Not: TermBinder._not,
    syntax.AnyOf: TermBinder._any_of,
    syntax.Timed: TermBinder._timed,
    syntax.InPlay: TermBinder._in_play,
    syntax.NamedGoal: TermBinder._named_goal,
    syntax.Different: TermBinder._different,
    syntax.Same: TermBinder._same,
    syntax.Total: TermBinder._total,
    syntax.Separate: TermBinder._separate,
    syntax.Word: TermBinder._word,
    syntax.Pay: TermBinder._pay,
    syntax.Cast: TermBinder._cast,
}
