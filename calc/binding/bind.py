"""From a situation to its reading."""

from collections.abc import Sequence

from calc import limits
from calc.binding.deadlines import Calendar
from calc.binding.goals import with_goals
from calc.binding.index import DeckIndex, GroupIndex, Index
from calc.binding.known_cards import place_known
from calc.binding.reading import Note, Reading
from calc.binding.situation import Situation
from calc.binding.terms import TermBinder
from calc.errors import QuestionError
from calc.language.cardlist import read_items
from calc.language.parser import parse_all
from calc.language.syntax import OPEN_SIZE, Question
from calc.lists import fixed_set
from calc.model.card_sets import Mask, size_of
from calc.model.deck import Deck
from calc.model.games import DEFAULT_GAME, Game, Going, get_game
from calc.model.problem import Problem, too_many_seen
from calc.model.terms import Count, zones_of
from calc.model.zones import SEEN, Point, seen_by


def bind(
    situation: Situation,
    *,
    every_point: bool = False,
    solving: bool = False,
    as_set: bool = False,
    new_cards_only: bool = False,
) -> Reading:
    """A term with no deadline takes the latest on its side of `given`, or stays open to whichever point is asked about.

    `every_point` leaves such terms open in any case, and `solving` allows `?`. With `as_set`, the question is one set
    of cards. With `new_cards_only`, `next` leaves out the known cards.
    """
    game, deck = game_and_deck(situation)
    index, questions = _parsed(situation, game, deck)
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
    opener = game.seen(0, going)
    if situation.drawn is not None:
        # The hand has already left the deck, and the end of a game deals what is left.
        size += hand_size
        opener = min(opener, size)
    point = _point(situation, game, going) or Point(max(hand_size, opener))

    calendar = Calendar(game, going, size, hand_size, question.text)
    binder = TermBinder(index, question.text, game, calendar)
    counts_on = any(deadline.kind == "next" for deadline in question.deadlines[0])
    asked_by = given_by = None
    if question.given:
        given_by = calendar.latest(question.deadlines[1])
        if not hand and not question.deadlines[1]:
            calendar.known = opener if every_point else point.seen
        elif not hand and (known_by := calendar.latest([one for one in question.deadlines[1] if one.kind != "next"])):
            calendar.known = known_by.edges[-1]
    if question.deadlines[0]:
        calendar.new_cards_only = new_cards_only
        asked_by = calendar.latest(question.deadlines[0])
    stays_open = every_point or situation.has_point or not (asked_by or given_by)
    undated = SEEN if stays_open else asked_by or seen_by(point)
    asked = binder.one_set(question) if as_set else binder.bind(question.asked, undated)
    problem = Problem(game, going, index.counts, index.size, asked, None, None, hand_size, (), None, calendar.apart)
    known, calendar.known, calendar.new_cards_only = calendar.known, hand_size, False
    if question.given:
        # What `next` counts on from cannot move with the point.
        is_counted_from = counts_on and not hand and not question.deadlines[1]
        fixed = given_by or seen_by(Point(known) if is_counted_from else point)
        problem.given = binder.bind(question.given, SEEN if stays_open and not is_counted_from else fixed)
    if not (every_point or situation.has_point or problem.is_open):
        point = Point(max([hand_size, *(edge for zone in problem.zones for edge in zone.edges)]))

    notes = [Note("caution", (caution,)) for caution in question.cautions]
    reading = Reading(
        situation, index, problem, point, binder.named, notes, (), (), open_sets, known if counts_on else 0
    )
    reading.has_deadline = asked_by is not None
    if situation.keep:
        _bind_keep(problem, questions[1], binder)
    notes += binder.notes
    if isinstance(index, DeckIndex):
        notes += binder.name_cautions(question)
    if situation.drawn is None and (game.opener_needs or game.starts_in_opener):
        _find_opener_rule(reading)
    if hand or gone or situation.drawn is not None:
        place_known(reading, hand, gone)
    if not every_point:
        problem.check(point)
    elif hand and problem.most_seen() < hand_size:
        raise too_many_seen(Point(hand_size), problem.most_seen(), game)
    if problem.apart or problem.opener_rule or gone:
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


def _parsed(situation: Situation, game: Game, deck: Deck | int) -> tuple[Index, Sequence[Question]]:
    """The question, and after it any keep rule."""
    question, keep = situation.question, situation.keep
    texts = [question if isinstance(question, str) else question.text, *([keep] if keep else [])]
    parsed = [question] if isinstance(question, Question) and not keep else None
    if isinstance(deck, int):
        if not 1 <= deck <= limits.DECK_SIZE:
            raise QuestionError(f"A deck has from 1 to {limits.DECK_SIZE:,} cards.")
        questions = parsed or parse_all(texts)
        return GroupIndex(deck, questions), questions
    index = DeckIndex.of(deck, game)
    if not (parsed and not game.letters and index.lexicon.agrees_with(parsed[0].keys, parsed[0].words)):
        parsed = parse_all(texts, index.lexicon, game.letters)
    return index, [with_goals(question, index.lexicon, game.letters) for question in parsed]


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
        problem.about_first_deal = list(reading.named) == [entry.label]
    # A whole hand says what the opener is, and the player may have swapped these away.
    elif problem.hand_size < problem.opener and mask not in reading.open_sets.values():
        problem.opener_rule = Count(mask, min(size_of(mask, problem.counts), problem.opener), None, opener, entry.label)
        reading.notes.append(Note("starts in opener", (entry.label,)))


def _bind_keep(problem: Problem, keep: Question, binder: TermBinder) -> None:
    late = [deadline for deadline in keep.deadlines[0] if deadline.kind != "opener"]
    if keep.given or late:
        message = "keep is about the opener alone, so it takes no deadline and no “given”."
        raise QuestionError(message, text=keep.text, span=(keep.given or late[0]).span)
    binder.text = binder.calendar.text = keep.text
    binder.calendar.known = 0
    problem.keep = binder.bind(keep.asked, seen_by(Point(problem.opener)))


def _check_room(problem: Problem) -> None:
    """The piles that lie apart leave fewer cards to draw."""
    most = problem.most_seen()
    for zone in zones_of(problem.asked, problem.condition(Point(0))):
        if (last := max(zone.edges, default=0)) > most:
            raise too_many_seen(Point(last, zone.turn), most, problem.game)
