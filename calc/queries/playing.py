"""The reading of a question when the cards are played."""

from contextlib import suppress
from dataclasses import replace

from calc.binding.bind import game_and_deck
from calc.binding.effects import bind_effects
from calc.binding.reading import Reading
from calc.errors import QuestionError
from calc.methods.play.bearing import cards_that_bear
from calc.model.deck import COMMANDER, Deck
from calc.model.effects import EFFECT
from calc.model.terms import with_zones, zones_of
from calc.model.zones import Point, seen_by

# Where every turn is asked about, an effect bears if it does by this one.
_LATE_TURN = 6


def played(plain: Reading, every_point: bool) -> Reading:
    if plain.situation.drawn is not None:
        raise QuestionError("Effects are played from the start of a game, so they need a deck and not a pool.")
    bound, notes = bind_effects(plain, plain.situation.stated_effects)
    problem, opener = bound.problem, seen_by(Point(bound.problem.opener))
    given = problem.given and with_zones(problem.given, lambda zone: opener if zone.is_open else zone)
    problem = replace(problem, given=given, played=bound)
    latest = problem.reachable([problem.at_turn(turn) for turn in range(1, _LATE_TURN + 1)]) if every_point else []
    point = max(latest, default=bound.point)
    if not every_point:
        problem.check(point)
    notes = [note for note in plain.notes if note.kind != "land model"] + notes
    names = cards_that_bear(replace(bound, problem=problem), point)
    return replace(plain, problem=problem, point=bound.point, notes=notes, new_cards_only=None, cards_played=names)


def played_if_it_matters(plain: Reading, every_point: bool) -> Reading | None:
    """None where no effect bears on the question, or playing would make it another question."""
    problem, (_, deck) = plain.problem, game_and_deck(plain.situation)
    is_mulligan_rate = problem.about_first_deal and not (every_point or problem.rule_at(plain.point))
    moves_given = any(zone.is_open for zone in zones_of(problem.given))
    if isinstance(deck, Deck) and has_effects(deck) and not (is_mulligan_rate or moves_given):
        with suppress(QuestionError):
            reading = played(plain, every_point)
            return reading if reading.cards_played else None
    return None


def has_effects(deck: Deck) -> bool:
    cards = [*deck.cards, *(aside.card for aside in deck.aside if aside.zone == COMMANDER)]
    return any(EFFECT in card.attributes or "tapped" in card.tags for card in cards)
