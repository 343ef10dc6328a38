"""Which cards make the played answer differ from the plain one."""

from calc.budget import Budget
from calc.methods.play.rules.kinds import Play
from calc.methods.play.rules.packed import size
from calc.methods.play.rules.playfield import Playfield
from calc.methods.play.solver.merging import Merger
from calc.model.card_sets import Mask, union
from calc.model.effects import Look, Search
from calc.model.played import PlayedProblem
from calc.model.zones import Point


def cards_that_bear(played: PlayedProblem, point: Point) -> list[str]:
    """The names of those whose effects can matter. A card that is only put into play, or is a plain land, has none."""
    field = Playfield(played, point)
    if not field.goal.last_turn:
        return []
    twin = Merger(field, Budget()).at_start
    problem = played.problem
    is_first_turn = problem.going == "first" and field.goal.last_turn == 1
    barred = union(played.roles[name] for name in problem.game.play.not_on_first_turn if is_first_turn)
    named = [
        (card.name, kind)
        for entry, (card, kind) in enumerate(zip(played.cards, field.entries, strict=True))
        if problem.counts[entry] and not barred >> entry & 1
    ]
    named += [(card.name, field.aside[card.name]) for card, _ in played.commanders if card.name in field.aside]
    return list(dict.fromkeys(name for name, kind in named if any(map(_does_something, twin(kind).plays))))


def alike_entries(played: PlayedProblem, point: Point) -> list[Mask]:
    """The deck's entries, in sets whose cards play alike for this question."""
    field, alike = Playfield(played, point), dict[object, Mask]()
    twin = Merger(field, Budget()).at_start
    for entry, kind in enumerate(field.entries):
        alike[twin(kind)] = alike.get(twin(kind), 0) | 1 << entry
    return list(alike.values())


def entries_that_stay(played: PlayedProblem, point: Point) -> Mask:
    """Those that can ever be in play: by being played, or by another card's step."""
    kinds = Playfield(played, point).entries
    found = sum(1 << entry for entry, kind in enumerate(kinds) if any(play.stays for play in kind.plays))
    for effect in filter(None, [*played.effects, *(effect for _, effect in played.commanders)]):
        for step in effect.all_steps:
            if isinstance(step, Look | Search) and step.to in ("play", "tapped"):
                found |= played.phrases[step.cards.text].mask if step.cards else (1 << len(kinds)) - 1
    return found


def _does_something(play: Play) -> bool:
    if play.all_steps or play.needs or play.source.is_tapped:
        return True
    return size(play.source.makes) > play.is_land
