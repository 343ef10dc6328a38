"""The rules of a turn: which plays are legal, what a play does at once, and how the turn ends."""

from collections.abc import Sequence
from typing import NamedTuple

from calc.methods.play.rules.goal import Pay, Term
from calc.methods.play.rules.kinds import Kind, Kinds, Play, Source, Step, Test, Verb
from calc.methods.play.rules.mana import FREE, Bank, Mana
from calc.methods.play.rules.position import Position, Ready

# A card, the way to play it, and where it waits if that is not in the hand.
Legal = tuple[Kind, Play, Ready | None]


class Turn(NamedTuple):
    """What the game gives at the start of a turn."""

    draw: int = 0
    mana: Mana = 0
    land_drops: int = 0
    marks: int = 0


class Turns:
    def __init__(self, kinds: Kinds, bank: Bank, turns: Sequence[Turn]) -> None:
        self.kinds = kinds
        self.bank = bank
        self.turns = turns

    def legal(self, position: Position) -> list[Legal]:
        if not position.turn:
            return []
        plays: list[Legal] = [
            (kind, play, None)
            for kind, _ in self.kinds.listed(position.hand)
            for play in kind.plays
            if self._allows(position, play, kind)
        ]
        if position.ready:
            waiting = dict.fromkeys(position.ready)
            plays += [(ready.kind, ready.play, ready) for ready in waiting if self._allows(position, ready.play, None)]
        return plays

    def played(self, position: Position, kind: Kind, play: Play, ready: Ready | None) -> list[Position]:
        """One position for each way to pay."""
        found = []
        for left in (position.mana,) if play.price is FREE else self.bank.leftovers(position.mana, play.price):
            after = position.copy()
            after.mana, after.steps = left, play.steps
            after.marks |= play.marks
            after.land_drops -= play.is_land
            if ready:
                at = position.ready.index(ready)
                after.ready = position.ready[:at] + position.ready[at + 1 :]
            else:
                after.hand -= kind.one
            if kind.sets & position.goal.sets_cast and not play.is_land and not (ready and ready.is_in_play):
                cast = [term for term in position.goal.payments if term.sets & kind.sets]
                after.goal = position.goal.after(tuple((term, True) for term in cast))
            if play.stays:
                after.mana += self.mana_on_entering(after, play.source)
                if play.later:
                    waiting = *after.ready, Ready(kind, play.later, True, play.source.makes)
                    after.ready = tuple(sorted(waiting, key=lambda ready: ready.kind.one))
                else:
                    after.in_play += kind.one
                    after.sources += play.source.makes
            found.append(after)
        return found

    def mana_on_entering(self, position: Position, source: Source) -> Mana:
        if source.unless:
            return source.makes if self._holds(position, source.unless) else 0
        return 0 if source.is_tapped else source.makes

    def ended(self, position: Position) -> Position:
        """Judges the terms that are due, and begins the next turn."""
        goal, number = position.goal, position.turn
        in_play = position.all_in_play()
        verdicts: list[tuple[Term, bool]] = [
            (term, term.holds(in_play if term.place == "play" else in_play + position.hand))
            for term in goal.amounts
            if term.turn == number
        ]
        verdicts += [
            (term, self.can_pay(position, position.mana, term)) for term in goal.payments if term.turn == number
        ]
        after = position.copy()
        if verdicts:
            after.goal = goal = goal.after(tuple(verdicts))
        if goal.last_turn > number:
            turn = self.turns[number + 1]
            after.turn, after.land_drops, after.marks = number + 1, turn.land_drops, turn.marks
            after.mana = position.all_sources() + turn.mana
            after.steps = (Step(Verb.DRAW, turn.draw),) if turn.draw else ()
        elif goal.on_prizes:
            after.steps = (Step(Verb.REVEAL),)
        return after

    def wins_by_passing(self, position: Position) -> bool:
        """Whether the question is met if nothing more is played, whatever is drawn."""
        goal, steps = position.goal, position.steps
        if steps and (len(steps) > 1 or steps[0].verb is not Verb.DRAW):
            return False
        verdicts: list[tuple[Term, bool | None]] = []
        for term in goal.amounts:
            cards = position.all_in_play() + (position.hand if term.place == "held" else 0)
            verdicts.append((term, term.verdict(cards)))
        for payment in goal.payments:
            mana = position.mana if payment.turn == position.turn else position.all_sources()
            verdicts.append((payment, self.can_pay(position, mana, payment) or None))
        return goal.after(tuple(verdicts)).outcome is True

    def can_pay(self, position: Position, mana: Mana, term: Pay) -> bool:
        if not self.bank.pays(mana, term.price):
            return False
        return not term.needs_card or bool(self.kinds.among(position.hand, term.sets))

    def _holds(self, position: Position, test: Test) -> bool:
        count = self.kinds.count(position.hand if test.in_hand else position.all_in_play(), test.cards)
        return count >= test.low and (test.high is None or count <= test.high)

    def _allows(self, position: Position, play: Play, from_hand: Kind | None) -> bool:
        if position.marks & play.blocked_by or (play.is_land and not position.land_drops):
            return False
        if play.needs and not self._holds(position, play.needs):
            return False
        if play.price is not FREE and not self.bank.pays(position.mana, play.price):
            return False
        if play.steps and (first := play.steps[0]).verb is Verb.DISCARD and first.to == "discard":
            return self.kinds.count(position.hand - (from_hand.one if from_hand else 0), first.cards) >= first.number
        return True
