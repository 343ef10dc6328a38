"""From a question and what it is asked of, to a problem."""

from collections.abc import Sequence

from calc import limits
from calc.binding.known import place_known
from calc.binding.piles import DeclaredPile, KnownPile, Pile, basics_in
from calc.binding.terms import TermBinder
from calc.errors import QuestionError
from calc.language.cardlist import read_items
from calc.language.parser import parse_all
from calc.language.syntax import OPEN_SIZE, Deadline, Question
from calc.model.games import Game, Going
from calc.model.problem import Problem, Setup, too_many_seen
from calc.model.terms import NOW, PRIZES, When, whens_of


def bind(question: str | Question, setup: Setup, *, floating: bool, keep: str = "", solving: bool = False) -> Problem:
    """With `floating`, terms that have no deadline take whichever point is asked about later.

    Without it, they take the latest deadline on their side of `given`, else the opener.
    """
    game = setup.game
    pile, questions = _read(question, keep, setup)
    question = questions[0]
    if question.going and setup.going and question.going != setup.going:
        message = f"The question says going {question.going}, but the option says {setup.going}."
        raise QuestionError(message, text=question.text, span=(0, len(question.text)))
    going = question.going or setup.going or "first"
    _check_declarations(questions, pile, solving)
    hand = read_items(setup.hand, pile.lexicon, game.letters) if setup.hand else []
    gone = read_items(setup.gone, pile.lexicon, game.letters) if setup.gone else []
    hand_size = sum(item.number for item in hand) if hand else 0
    size = pile.size + (hand_size if setup.hand_has_left else 0) - (sum(item.number for item in gone) if gone else 0)
    calendar = _Calendar(game, going, hand_size, size, question.text, setup.hand_has_left)

    mentioned: dict[str, int] = {}
    notes = list(question.cautions)
    binder = TermBinder(pile, question.text, mentioned, game, calendar.place, notes)
    asked = binder.bind(question.asked, NOW if floating else calendar.latest(question.deadlines[0]))
    problem = Problem(game, going, pile, pile.counts, pile.size, asked, None, None, mentioned, notes, hand_size)
    if question.given:
        problem.given = binder.bind(question.given, NOW if floating else calendar.latest(question.deadlines[1]))
    if isinstance(pile, KnownPile):
        notes += pile.cautions(question, mentioned)
    if solving:
        problem.open_sets = _open_sets(questions, pile)
    # A pool is a game under way: its opener is long past.
    if game.prizes and not setup.hand_has_left:
        _find_basics(problem)
    if keep:
        binder.text = calendar.text = keep
        _bind_keep(problem, questions[1], binder)
    if hand or gone:
        place_known(problem, setup, hand, gone)
        if hand and any(deadline.kind == "next" for deadline in question.deadlines[0]):
            notes.append(f"The {game.piece}s in hand count too: “next” only says how many more are drawn.")
    if not floating or game.prizes or gone:
        for when in whens_of(problem.asked, problem.condition(When(0))):
            if when.cards > problem.most_seen() or problem.most_seen() < problem.hand_size:
                raise too_many_seen(when, max(problem.most_seen(), 0), game)
    return problem


def _read(question: str | Question, keep: str, setup: Setup) -> tuple[Pile, Sequence[Question]]:
    texts = [question if isinstance(question, str) else question.text, *([keep] if keep else [])]
    parsed = [question] if isinstance(question, Question) and not keep else None
    if isinstance(setup.deck, int):
        if not 1 <= setup.deck <= limits.DECK_SIZE:
            raise QuestionError(f"A deck has from 1 to {limits.DECK_SIZE:,} cards.")
        questions = parsed or parse_all(texts)
        return DeclaredPile(setup.deck, questions), questions
    pile = KnownPile.of(setup.deck, setup.game)
    if parsed and not setup.game.letters and pile.lexicon.agrees_with(parsed[0].keys, parsed[0].words):
        return pile, parsed
    return pile, parse_all(texts, pile.lexicon, setup.game.letters)


def _check_declarations(questions: Sequence[Question], pile: Pile, solving: bool) -> None:
    for question in questions:
        for name in question.declared:
            if name.size == OPEN_SIZE and not solving:
                message = "“?” asks for a number of copies, which is what /solve does."
                raise QuestionError(message, text=question.text, span=name.span, example="/solve A=? target:50")
            if isinstance(pile, KnownPile):
                pile.resolve(name, question.text)
        if isinstance(pile, KnownPile):
            for inner, outer in question.inclusions:
                if pile.resolve(inner, question.text)[0] & ~pile.resolve(outer, question.text)[0]:
                    message = f"In this deck, {inner.text} is not inside {outer.text}."
                    raise QuestionError(message, text=question.text, span=inner.span)


def _open_sets(questions: Sequence[Question], pile: Pile) -> list[tuple[str, int]]:
    sets: dict[int, str] = {}
    for question in questions:
        for name in sorted(question.declared, key=lambda name: name.span):
            if name.size == OPEN_SIZE:
                sets.setdefault(pile.resolve(name, question.text)[0], name.text)
    return [(text, cards) for cards, text in sets.items()]


def _find_basics(problem: Problem) -> None:
    if entry := basics_in(problem.pile):
        problem.basics = entry.card | entry.tag
        problem.only_basics = list(problem.mentioned) == [entry.label]


def _bind_keep(problem: Problem, keep: Question, binder: TermBinder) -> None:
    late = [deadline for deadline in keep.deadlines[0] if deadline.kind != "opener"]
    if keep.given or late:
        message = "keep is about the opener alone, so it takes no deadline and no “given”."
        raise QuestionError(message, text=keep.text, span=(keep.given or late[0]).span)
    problem.keep = binder.bind(keep.asked, When(problem.opener))


class _Calendar:
    """Turns deadlines into numbers of cards."""

    __slots__ = ("game", "going", "hand_size", "is_pool", "size", "text")

    def __init__(self, game: Game, going: Going, hand_size: int, size: int, text: str, is_pool: bool) -> None:
        self.game = game
        self.going: Going = going
        self.hand_size = hand_size
        self.size = size
        self.text = text
        self.is_pool = is_pool

    def place(self, deadline: Deadline) -> When:
        if deadline.kind == "prized":
            if not self.game.prizes:
                example = "/combo A prized with A=2 game:pokemon"
                message = f"{self.game.name} has no prize cards."
                raise QuestionError(message, text=self.text, span=deadline.span, example=example)
            return PRIZES
        if deadline.kind in ("turn", "opener"):
            seen = self.game.seen(deadline.number, self.going)
            when = When(seen, deadline.number if deadline.kind == "turn" else None)
        else:
            when = When(deadline.number + (self.hand_size if deadline.kind == "next" else 0))
        if when.cards > self.size >= 0:
            raise QuestionError(too_many_seen(when, self.size, self.game).message, text=self.text, span=deadline.span)
        return when

    def latest(self, deadlines: list[Deadline]) -> When:
        whens = [when for when in map(self.place, deadlines) if when != PRIZES]
        opener = self.game.seen(0, self.going)
        # The end of a pool deals what it has left.
        default = When(max(self.hand_size, min(opener, self.size) if self.is_pool else opener))
        return max(whens, key=lambda when: (when.cards, -1 if when.turn is None else when.turn), default=default)
