"""The reading of a question when the cards are played."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from calc.binding.bind import game_and_deck
from calc.binding.effects import bind_effects
from calc.binding.reading import Reading
from calc.errors import QuestionError, UnknownError
from calc.methods.play.bearing import cards_that_bear, entries_that_stay
from calc.model.card_sets import union
from calc.model.costs import mana_value
from calc.model.deck import COMMANDER, Card, Deck
from calc.model.effects import EFFECT, NO_EFFECT, UNMODELLED
from calc.model.played import PlayedProblem, as_played
from calc.model.problem import Problem
from calc.model.terms import Count, Leaf, Node, Some, leaves, with_zones, zones_of
from calc.model.zones import Point, seen_by

# Where every turn is asked about, an effect bears if it does by this one.
_LATE_TURN = 6


def played(plain: Reading, every_point: bool) -> Reading:
    if plain.situation.drawn is not None:
        raise QuestionError("Effects are played from the start of a game, so they need a deck and not a pool.")
    try:
        bound, notes = bind_effects(plain, plain.situation.stated_effects)
    except UnknownError as error:
        if plain.has_groups:
            error.message += " The question must say how many the deck holds."
            error.example, error.remedy = "A=4 with Opt=4 Island=20 turn:2 effects:Opt: cost U, draw 1", None
        raise
    problem, opener = bound.problem, seen_by(Point(bound.problem.opener))
    given = problem.given and with_zones(problem.given, lambda zone: opener if zone.is_open else zone)
    problem = replace(problem, asked=_as_played(problem.asked), given=given, played=bound)
    point = (every_point and _latest(problem)) or bound.point
    if not every_point:
        problem.check(point)
    notes = [note for note in plain.notes if note.kind != "land model"] + notes
    bound = replace(bound, problem=problem)
    _refuse_if_never_in_play(bound, point)
    lands = {card.name for card in bound.cards if "land" in card.tags}
    # A reply has room for the first few, and lands that merely enter tapped say the least.
    names = sorted(cards_that_bear(bound, point), key=lands.__contains__)
    reading = replace(plain, problem=problem, point=bound.point, notes=notes, new_cards_only=None)
    return replace(reading, cards_played=names, cards_unmodelled=_unmodelled(bound, point))


def _unmodelled(played: PlayedProblem, point: Point) -> list[str]:
    """The cheapest first, with lands after the spells. One that costs more than the last turn's mana comes too late."""
    problem, rules = played.problem, played.problem.game.play
    turns = [zone.at(point).turn or 0 for zone in zones_of(problem.asked)]
    if not (turn := 1 if counts_cards(problem, point) else max(turns, default=0)):
        return []
    mana = rules.land_drops * turn + rules.mana_on(turn, problem.going == "second") + rules.coin
    too_soon = rules.not_on_first_turn if turn == 1 and problem.going == "first" else ()
    barred = union(played.roles[name] for name in (*rules.unplayed, *too_soon))
    entries = enumerate(zip(played.cards, played.effects, strict=True))
    cards = [*(pair for at, pair in entries if problem.counts[at] and not barred >> at & 1), *played.commanders]
    costs = {
        card.name: _cost(card, mana) if rules.costs else 0
        for card, effect in cards
        if effect is None and UNMODELLED in card.attributes
    }
    return sorted((name for name, cost in costs.items() if cost <= mana), key=costs.__getitem__)


def counts_cards(problem: Problem, point: Point) -> bool:
    """Whether a number of cards stands in place of a turn. It is then one turn that starts with them."""
    undated = (zone for zone in zones_of(problem.asked) if zone.edges or zone.is_open)
    return any(zone.at(point).turn is None and (zone.is_open or zone.edges[-1] != problem.opener) for zone in undated)


def _cost(card: Card, unknown: int) -> int:
    costs = mana_value(card), card.attributes.get("cost")
    return next((cost for cost in costs if isinstance(cost, int)), unknown)


def _as_played(node: Node) -> Node:
    if not isinstance(node, Some):
        return node
    return replace(node, parts=list(map(_as_played, node.parts)), label=node.played_label or node.label)


def _refuse_if_never_in_play(played: PlayedProblem, point: Point) -> None:
    """The answer would be “impossible”, for want of steps and not by the game's rules."""
    for term in _terms_in_play(played.problem.asked):
        if isinstance(term, Count) and term.mask and not term.mask & entries_that_stay(played, point):
            message = f"I know of no way for {term.label} to get into play. Give it an effect that says “stay”."
            steps = "cost 2, stay" if played.problem.game.play.costs else "stay"
            raise QuestionError(message, example=f"effects:{term.label}: {steps}", remedy="steps")


def _terms_in_play(node: Node) -> Iterator[Leaf]:
    if isinstance(node, Some):
        for part in node.parts:
            yield from leaves(part) if node.in_play else _terms_in_play(part)


def played_alike(plain: Reading, every_point: bool) -> Reading:
    """For a player who did not ask for effects, so their question must keep its meaning."""
    is_past_opener = every_point or plain.point.seen != plain.problem.opener
    if is_past_opener and any(zone.is_open for zone in zones_of(plain.problem.given)):
        raise QuestionError("With effects, “given” can only be about the opener.")
    reading = played(plain, every_point)
    problem = reading.problem
    # Where cards cost mana, one turn that starts with so many cards is no game that was meant.
    if problem.game.play.costs and counts_cards(problem, (every_point and _latest(problem)) or reading.point):
        raise QuestionError("To play them, ask by turn and not by cards seen.")
    return reading


def played_if_it_matters(plain: Reading, every_point: bool) -> Reading | None:
    if cards_with_effects(plain) and not is_mulligan_rate(plain, every_point):
        with suppress(QuestionError):
            reading = played_alike(plain, every_point)
            return reading if has_bearing(reading, every_point) else None
    return None


def has_bearing(reading: Reading, every_point: bool) -> bool:
    """Cards with no copies count too, so that a deck is read alike before and after they are cut."""
    problem = reading.problem
    if reading.cards_played or all(problem.counts):
        return bool(reading.cards_played)
    stocked, point = [count or 1 for count in problem.counts], (every_point and _latest(problem)) or reading.point
    deck = as_played(replace(problem, counts=stocked, size=sum(stocked)), point)
    return bool(deck and cards_that_bear(deck, point))


def _latest(problem: Problem) -> Point | None:
    return max(problem.reachable([problem.at_turn(turn) for turn in range(1, _LATE_TURN + 1)]), default=None)


def is_mulligan_rate(plain: Reading, every_point: bool) -> bool:
    return plain.problem.about_first_deal and not (every_point or plain.problem.rule_at(plain.point))


def cards_with_effects(plain: Reading) -> list[str]:
    """None in a game that is under way."""
    _, deck = game_and_deck(plain.situation)
    return names_with_effects(deck) if isinstance(deck, Deck) and plain.situation.drawn is None else []


def names_with_effects(deck: Deck) -> list[str]:
    cards = [*deck.cards, *(aside.card for aside in deck.aside if aside.zone == COMMANDER)]
    acting = (card for card in cards if card.attributes.get(EFFECT, NO_EFFECT) != NO_EFFECT or "tapped" in card.tags)
    return list(dict.fromkeys(card.name for card in acting))
