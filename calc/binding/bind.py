"""From a situation to its reading."""

from collections.abc import Sequence
from typing import cast

from calc.binding.deadlines import Calendar
from calc.binding.index import DeckIndex, Index
from calc.binding.known_cards import place_known
from calc.binding.other_decks import their_question, without_their_groups
from calc.binding.parsing import indexed, parsed_questions, set_of_size
from calc.binding.reading import Note, Reading
from calc.binding.situation import Situation
from calc.binding.table_terms import TableBinder
from calc.errors import QuestionError, UnknownError
from calc.language.cardlist import read_items
from calc.language.syntax import OPEN_SIZE, Before, Question, nodes_of
from calc.lists import fixed_set
from calc.model import terms as tree
from calc.model.card_sets import Mask, size_of
from calc.model.deck import Deck
from calc.model.games import DEFAULT_GAME, GOINGS, Game, Going, get_game
from calc.model.problem import Problem
from calc.model.terms import Count, zones_of
from calc.model.zones import PRIZES, SEEN, Point, seen_by


def bind(
    situation: Situation,
    *,
    every_point: bool = False,
    solving: bool = False,
    as_set: bool = False,
    new_cards_only: bool = False,
    swaps_or_better: bool = False,
    parsed: Question | None = None,
) -> Reading:
    """A term with no deadline takes the latest on its side of `given`, or stays open to whichever point is asked about.

    `every_point` leaves such terms open in any case, and `solving` allows `?`. With `as_set`, the question is one set
    of cards. With `new_cards_only`, `next` leaves out the known cards. `swaps_or_better` reads a poker hand the other
    way. `parsed` stands in for the situation's text.
    """
    game, deck = game_and_deck(situation)
    if game.contents and isinstance(deck, int):
        game, deck = set_of_size(game, deck, situation.text)
    questions = [parsed] if parsed else parsed_questions(situation, game, deck)
    whole = questions[0]
    if whole.has_others and not game.is_shared:
        questions = [without_their_groups(whole), *questions[1:]]
    index, questions = indexed(situation, game, deck, questions)
    question = questions[0]
    if question.going and situation.going and question.going != situation.going:
        message = f"The question says going {question.going}, but the option says {situation.going}."
        raise QuestionError(message, text=question.text, span=(0, len(question.text)))
    going = question.going or situation.going or "first"
    open_sets = _check_declarations(questions, index, solving)
    every_point = every_point or (solving and not open_sets)

    hand = read_items(situation.hand, index.lexicon, game.letters) if situation.hand else ()
    gone = read_items(situation.gone, index.lexicon, game.letters) if situation.gone else ()
    hand_size = sum(item.number for item in hand) if hand else 0
    size = index.size - (sum(item.number for item in gone) if gone else 0)
    opener = game.last_card or game.seen(0, going)
    if situation.drawn is not None:
        # The hand has already left the deck, and the end of a game deals what is left.
        size += hand_size
        opener = opener if situation.replace else min(opener, size - situation.out_of_reach)
    point = _point(situation, game, going) or Point(max(hand_size, opener))

    calendar = Calendar(game, going, None if situation.replace else size, hand_size, question.text)
    calendar.out_of_reach = situation.out_of_reach
    binder = TableBinder(index, question.text, calendar, situation)
    kinds = {deadline.kind for deadline in question.deadlines[0]}
    counts_on = "next" in kinds
    asked_by = given_by = None
    if question.given:
        given_by = calendar.latest(question.deadlines[1])
        if not hand and not question.deadlines[1]:
            calendar.known = opener if every_point else point.seen
        elif not hand and (known_by := calendar.latest([one for one in question.deadlines[1] if one.kind != "next"])):
            calendar.known = known_by.edges[-1]
    calendar.new_cards_only = new_cards_only
    if question.deadlines[0]:
        asked_by = calendar.latest(question.deadlines[0])
    stays_open = every_point or situation.has_point or not (asked_by or given_by)
    undated = SEEN if stays_open else asked_by or seen_by(point)
    is_dated = every_point or situation.has_point
    binder.runs_to_the_end, binder.swaps_or_better = not (is_dated or asked_by), swaps_or_better
    asked = binder.one_set(question) if as_set else binder.bind(question.asked, undated)
    asks_one_hand, binder.swaps_or_better = binder.ranked_hands == 1, False
    problem = Problem(game, going, index.counts, index.size, asked, None, None, hand_size, (), None, calendar.apart)
    known, calendar.known, calendar.new_cards_only = calendar.known, hand_size, False
    if question.given:
        # What `next` counts on from cannot move with the point.
        is_counted_from = counts_on and not hand and not question.deadlines[1]
        fixed = given_by or seen_by(Point(known) if is_counted_from else point)
        binder.runs_to_the_end = not (is_dated or given_by or is_counted_from)
        problem.given = binder.bind(question.given, SEEN if stays_open and not is_counted_from else fixed)
    problem.replaces, problem.out_of_reach = situation.replace, situation.out_of_reach
    if problem.apart:
        _check_piles(problem, size)
    if binder.has_before:
        _end_races(problem, size)
    if not (is_dated or problem.is_open):
        point = Point(max([hand_size, *(edge for zone in problem.zones for edge in zone.edges)]))
    elif problem.out_of_reach and not (is_dated or point.seen):
        raise problem.too_many_seen(Point(1))

    notes = [Note("caution", (caution,)) for caution in question.cautions]
    next_from = known if counts_on or (hand and _may_mean_new_cards(question, binder)) else 0
    reading = Reading(situation, index, problem, point, binder.named, notes, (), (), open_sets, next_from)
    reading.asks_one_hand = asks_one_hand
    if kinds:
        reading.names_a_place = not kinds.isdisjoint(("place", "next place"))
        reading.has_deadline = asked_by is not None or reading.names_a_place
    # Fewer prizes, with cards gone, are the middle of a game.
    has_taken_prizes = bool(gone) and problem.apart.get(PRIZES, game.prizes) < game.prizes
    reading.is_under_way = situation.drawn is not None or has_taken_prizes or problem.replaces
    if binder.theirs:
        _bind_opponent(reading, whole, binder, is_dated=is_dated or bool(asked_by))
    if situation.keep:
        _bind_keep(problem, questions[1], binder)
    notes += binder.notes
    reading.has_in_play = binder.has_in_play
    if isinstance(index, DeckIndex):
        notes += binder.name_cautions(question)
    if not reading.is_under_way and (game.opener_needs or game.starts_in_opener):
        _find_opener_rule(reading)
    if hand or gone or situation.drawn is not None:
        place_known(reading, hand, gone)
    if not every_point:
        problem.check(point)
    elif hand and problem.most_seen() < hand_size:
        raise problem.too_many_seen(Point(hand_size))
    if problem.apart or problem.opener_rule or gone or problem.replaces or problem.out_of_reach or game.streets:
        _check_room(problem)
    return reading


def game_and_deck(situation: Situation) -> tuple[Game, Deck | int]:
    game, deck = situation.game, situation.deck
    if not isinstance(game, Game):
        game = get_game(game or (deck.game if isinstance(deck, Deck) else None) or DEFAULT_GAME)
    return game, fixed_set(game) or game.size if deck is None else deck


def _point(situation: Situation, game: Game, going: Going) -> Point | None:
    seen, turn = situation.seen, situation.turn
    if seen is not None and turn is not None:
        raise QuestionError("Give seen or turn, not both: the turn already says how many cards are seen.")
    if (seen or turn or 0) < 0:
        raise QuestionError("seen and turn cannot be negative.")
    if turn is not None:
        return Point(game.seen(turn, going), turn)
    return None if seen is None else Point(seen)


def _may_mean_new_cards(question: Question, binder: TableBinder) -> bool:
    """`Bolt before Finks` and `an ace on the flop` may leave out the hand. A poker hand never does."""
    nodes = list(nodes_of(question.asked))
    is_on_street = any(deadline.kind == "on street" for deadline in question.deadlines[0])
    return (is_on_street or any(isinstance(node, Before) for node in nodes)) and not any(map(binder.term_of, nodes))


def _end_races(problem: Problem, size: int) -> None:
    """A `before` that nothing limits stops short of the cards that are never drawn."""
    last = size - max(sum(problem.apart.values()), problem.out_of_reach)

    def ended(leaf: tree.Leaf) -> tree.Node:
        if not (isinstance(leaf, tree.Before) and leaf.to_the_end):
            return leaf
        zone = seen_by(Point(min(last, problem.game.last_card or last))).after(leaf.zone.stretches[0].start)
        return tree.with_zones(leaf, lambda _: zone)

    problem.has_before = True
    problem.asked = tree.with_leaves(problem.asked, ended)
    problem.given = problem.given and tree.with_leaves(problem.given, ended)


def _bind_opponent(reading: Reading, question: Question, binder: TableBinder, *, is_dated: bool) -> None:
    """Their deck is read like any other, with them going the other way."""
    problem, game = reading.problem, reading.problem.game
    asked = their_question(question, [one.term for one in binder.theirs])
    deck = game.size if reading.situation.opponent is None else reading.situation.opponent
    situation = Situation(asked.text, deck, game, GOINGS[problem.going == "first"])
    try:
        theirs = reading.opponent = bind(situation, parsed=asked)
    except UnknownError as error:
        error.message = f"In the opponent's deck: {error.message.replace('with deck:', 'with opponent:')}"
        raise
    if theirs.has_in_play:
        raise QuestionError("The opponent's cards are not played. Ask what they have seen.")
    problem.opponent = theirs.problem.asking(theirs.problem.asked, theirs.point)
    for one, part in zip(binder.theirs, cast(tree.Some, theirs.problem.asked).parts, strict=True):
        one.leaf.part = part
    if is_dated and seen_by(Point(theirs.problem.opener)) in theirs.problem.zones:
        reading.notes.append(Note("their opener"))


def _check_declarations(questions: Sequence[Question], index: Index, solving: bool) -> dict[str, Mask]:
    """Gives the sets whose size is `?`."""
    open_sets: dict[str, Mask] = {}
    for question in questions:
        for name in question.declared:
            if name.size == OPEN_SIZE and not solving:
                message, example = "“?” asks to solve for a number of copies.", "A=? target:50"
                raise QuestionError(message, text=question.text, span=name.span, example=example, remedy="solve")
            if isinstance(index, DeckIndex):
                index.resolve(name, question.text)
        for inner, outer in question.inclusions if isinstance(index, DeckIndex) else ():
            if index.resolve(inner, question.text)[0] & ~index.resolve(outer, question.text)[0]:
                message = f"In this deck, {inner.text} is not inside {outer.text}."
                raise QuestionError(message, text=question.text, span=inner.span)
        for name in sorted(question.declared, key=lambda name: name.span) if solving else ():
            if name.size == OPEN_SIZE and (mask := index.resolve(name, question.text)[0]) not in open_sets.values():
                open_sets[name.text] = mask
    return open_sets


def _find_opener_rule(reading: Reading) -> None:
    problem, game = reading.problem, reading.problem.game
    entry = reading.index.first_of(game.opener_needs or game.starts_in_opener)
    if not entry:
        return
    mask, opener = entry.card | entry.tag, seen_by(Point(problem.opener))
    if game.opener_needs:
        problem.opener_rule = Count(mask, 1, None, opener, "Basic")
        problem.about_first_deal = list(reading.named) == [entry.label] and not problem.opponent
    # A whole hand says what the opener is, and the player may have swapped these away.
    elif problem.hand_size < problem.opener and mask not in reading.open_sets.values():
        problem.opener_rule = Count(mask, min(size_of(mask, problem.counts), problem.opener), None, opener, entry.label)
        reading.notes.append(Note("starts in opener", (entry.label,)))


def _bind_keep(problem: Problem, keep: Question, binder: TableBinder) -> None:
    late = [deadline for deadline in keep.deadlines[0] if deadline.kind != "opener"]
    if keep.given or late:
        message = "keep is about the opener alone, so it takes no deadline and no “given”."
        raise QuestionError(message, text=keep.text, span=(keep.given or late[0]).span)
    if keep.has_others or any(isinstance(node, Before) for node in nodes_of(keep.asked)):
        raise QuestionError("keep is about the cards of your own opener.", text=keep.text, span=keep.asked.span)
    binder.text = binder.calendar.text = keep.text
    binder.calendar.known = 0
    problem.keep = binder.bind(keep.asked, seen_by(Point(problem.opener)))


def _check_piles(problem: Problem, size: int) -> None:
    game, apart = problem.game, sum(problem.apart.values())
    if problem.replaces:
        raise QuestionError(f"With replace, nothing stays out of the {game.pile}, so only your own draws can be asked.")
    if apart > size >= 0:
        raise QuestionError(f"That sets {apart:,} {game.piece}s apart, but the {game.pile} has only {size:,}.")


def _check_room(problem: Problem) -> None:
    """The piles that lie apart leave fewer cards to draw."""
    most = problem.most_seen()
    for zone in zones_of(problem.asked, problem.condition(Point(0))):
        if (last := max(zone.edges, default=0)) > most:
            raise problem.too_many_seen(Point(last, zone.turn))
