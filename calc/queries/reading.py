"""Chooses the reading of a question, where that takes counting."""

from dataclasses import replace

from calc.binding.bind import bind
from calc.binding.reading import Note, Reading
from calc.binding.situation import AUTO, OFF, ON, Situation
from calc.budget import Budget
from calc.errors import QuestionError
from calc.model.terms import with_zones
from calc.model.zones import Point, seen_by
from calc.queries.counting import SIDE_WORK, side_chances
from calc.queries.playing import played, played_if_it_matters

__all__ = ["AUTO", "OFF", "ON", "Reading", "Situation", "read"]


def read(situation: Situation, *, every_point: bool = False, solving: bool = False) -> Reading:
    reading = _unplayed(situation, every_point, solving)
    if not (situation.effects or reading.has_in_play):
        return reading
    finds_cards_seen = solving and not reading.open_sets
    every_point = every_point or finds_cards_seen
    switch, problem = situation.effects_switch, reading.problem
    if reading.has_in_play:
        if switch == OFF:
            raise QuestionError("With effects off, no card gets into play. Leave out “in play”, or effects:off.")
        switch = ON
    if switch == ON:
        return played(reading, every_point)
    if finds_cards_seen and problem.game.play.costs:
        return reading
    return (switch == AUTO and played_if_it_matters(reading, every_point)) or reading


def _unplayed(situation: Situation, every_point: bool, solving: bool) -> Reading:
    """The known cards count towards a `next`, unless they settle the question: then only the new ones can be meant."""
    reading = bind(situation, every_point=every_point, solving=solving)
    if not reading.next_from:
        return reading
    new_only = bind(situation, every_point=every_point, solving=solving, new_cards_only=True)
    if new_only.problem.asked == reading.problem.asked:
        return reading
    if not reading.problem.is_open and _is_settled(reading):
        new_only.notes.append(Note("new cards only"))
        return new_only
    reading.notes.append(Note("known cards count"))
    reading.new_cards_only = new_only
    return reading


def _is_settled(reading: Reading) -> bool:
    problem, known = reading.problem, seen_by(Point(reading.next_from))
    so_far = replace(problem, asked=with_zones(problem.asked, lambda zone: known if zone.edges else zone))
    before, after = (
        side_chances(one, [reading.point], Budget(SIDE_WORK)).get(reading.point) for one in (so_far, problem)
    )
    return before == after and before in (0, 1)
