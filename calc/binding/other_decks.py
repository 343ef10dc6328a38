"""Questions that look beyond the player's deck: at an opponent's own, or at the two hidden hands of a split."""

from collections.abc import Sequence
from dataclasses import replace

from calc.binding.index import DeckIndex, GroupIndex
from calc.binding.situation import Situation
from calc.errors import QuestionError
from calc.language import syntax
from calc.language.declared_names import declared_lexicon
from calc.language.lexicon import Lexicon
from calc.language.syntax import OPEN_SIZE, Name, Question, nodes_of
from calc.model.deck import Card, Deck
from calc.model.games import Game

_MISSING = "missing"


def joint_lexicon(own: Deck | int, theirs: Deck, texts: Sequence[str], game: Game) -> Lexicon:
    """The names of both decks, to tell where a name ends. Each deck then looks up its own."""
    if isinstance(own, int):
        own = Deck(tuple(Card(entry.spelling) for entry in declared_lexicon(texts).entries.values()))
    return DeckIndex.of(replace(own, cards=(*own.cards, *theirs.cards)), game).lexicon


def without_their_groups(question: Question) -> Question:
    """A group that only terms about the opponent name is in their deck alone."""
    everything = [node for side in (question.asked, question.given) if side for node in nodes_of(side)]
    theirs = [name for other in everything if isinstance(other, syntax.Other) for name in _names(other)]
    spans = {name.span for name in theirs}
    own = [node for node in everything if isinstance(node, Name) and node.span not in spans]
    return _declaring(
        question, {name.key for name in question.declared} - (_family(theirs, question) - _family(own, question))
    )


def their_question(question: Question, terms: Sequence[syntax.Node]) -> Question:
    """It asks for any of the terms, each in their opener unless it has a deadline."""
    span = (0, len(question.text))
    asked = syntax.Or([syntax.Timed(term, syntax.Deadline("opener", 0, span), span) for term in terms], span)
    whole = Question(question.text, asked, None, None, question.declared, question.inclusions, keys=question.keys)
    theirs = _declaring(whole, _family(_names(asked), question))
    if unsolved := next((name for name in theirs.declared if name.size == OPEN_SIZE), None):
        message = "“?” is for your own deck. Say how many the opponent's holds."
        raise QuestionError(message, text=question.text, span=unsolved.span)
    return theirs


def hidden_hands(question: Question, situation: Situation, game: Game) -> GroupIndex:
    """A split is a deal of its own: two hands, with the missing cards among them."""
    nodes = [node for side in (question.asked, question.given) if side for node in nodes_of(side)]
    splits = [node for node in nodes if isinstance(node, syntax.Split)]
    missing, span, hand = sum(splits[0].lengths), splits[0].span, game.opener[0]
    is_alone = all(isinstance(node, syntax.Split | syntax.Or | syntax.And | syntax.Not) for node in nodes)
    if not is_alone or situation.hand or situation.gone or situation.has_point or situation.drawn is not None:
        message = f"A split is about two whole hands of {hand}, so it goes with no other term or known card."
        example = "opponent has 2-3 spades given exactly 5 spades and partner has exactly 3 spades game:bridge"
        raise QuestionError(message, text=question.text, span=span, example=example)
    if missing > hand or any(sum(split.lengths) != missing for split in splits):
        message = f"The splits of one question share out the same missing cards, {hand} at most."
        raise QuestionError(message, text=question.text, span=splits[-1].span)
    return GroupIndex(2 * hand, [replace(question, declared=[Name(_MISSING, _MISSING, span, size=missing)])])


def _names(node: syntax.Node) -> list[Name]:
    return [inner for inner in nodes_of(node) if isinstance(inner, Name)]


def _family(names: Sequence[Name], question: Question) -> set[str]:
    """Their keys, with those of every group that `including` ties to them."""
    keys = {name.key for name in names}
    pairs = [{inner.key, outer.key} for inner, outer in question.inclusions]
    while tied := next((pair for pair in pairs if pair & keys and pair - keys), None):
        keys |= tied
    return keys


def _declaring(question: Question, keys: set[str]) -> Question:
    declared = [name for name in question.declared if name.key in keys]
    return replace(
        question, declared=declared, inclusions=[pair for pair in question.inclusions if pair[0].key in keys]
    )
