"""From a situation's text to its questions, and the names that they are about."""

import re
from collections.abc import Sequence

from calc import limits
from calc.binding.goals import with_goals
from calc.binding.index import DeckIndex, GroupIndex, Index
from calc.binding.other_decks import hidden_hands, joint_lexicon
from calc.binding.situation import Situation
from calc.errors import QuestionError
from calc.language.parser import parse_all
from calc.language.syntax import Question
from calc.lists import fixed_set
from calc.model.deck import Deck
from calc.model.games import Game, get_game

_DECLARES = re.compile(r"(?<![=<>!])=(?!=)")


def set_of_size(game: Game, size: int, text: str) -> tuple[Game, Deck | int]:
    """With no groups declared, `deck:136` can only mean the game's own set of that size."""
    if _DECLARES.search(text):
        return game, size
    sets = [game, *([get_game(game.based_on)] if game.based_on else [])]
    return next(((one, fixed_set(one) or size) for one in sets if one.size == size), (game, size))


def parsed_questions(situation: Situation, game: Game, deck: Deck | int) -> Sequence[Question]:
    """The question, and after it any keep rule."""
    question, keep = situation.question, situation.keep
    texts = [situation.text, *([keep] if keep else [])]
    parsed = [question] if isinstance(question, Question) and not keep else None
    if situation.opponent is not None and game.is_shared:
        raise QuestionError(f"In {game.name} everyone draws from one {game.pile}, so leave out opponent.")
    if isinstance(situation.opponent, Deck):
        return parse_all(texts, joint_lexicon(deck, situation.opponent, texts, game))
    if isinstance(deck, int):
        return parsed or parse_all(texts)
    lexicon = DeckIndex.of(deck, game).lexicon
    if parsed and not (game.letters or game.terms) and lexicon.agrees_with(parsed[0].keys, parsed[0].words):
        return parsed
    return parse_all(texts, lexicon, game.letters)


def indexed(
    situation: Situation, game: Game, deck: Deck | int, questions: Sequence[Question]
) -> tuple[Index, Sequence[Question]]:
    if questions[0].has_split:
        return hidden_hands(questions[0], situation, game), questions
    if isinstance(deck, Deck):
        index = DeckIndex.of(deck, game)
        return index, [with_goals(question, index.lexicon, game.letters) for question in questions]
    if not deck and not game.size:
        message = f"Say how many {game.piece}s the {game.pile} holds, or name a saved one, with deck."
        raise QuestionError(message, example=game.examples[0])
    if not 1 <= deck <= limits.DECK_SIZE:
        raise QuestionError(f"A deck has from 1 to {limits.DECK_SIZE:,} cards.")
    return GroupIndex(deck, questions, situation.group_changes), questions
