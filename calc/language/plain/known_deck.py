"""A question on a saved deck or a game's own set. Any size that it states must be true."""

from dataclasses import replace
from itertools import pairwise

from calc.language.plain.card_counts import LARGEST_HAND
from calc.language.plain.deck_names import DeckNames
from calc.language.plain.mention import Mention
from calc.language.plain.nouns import Noun
from calc.language.plain.paraphrase import Contents, Forks, UnreadError
from calc.language.plain.roles import SURELY_SIZE, size_leaning
from calc.language.plain.scene import Scene
from calc.language.plain.subject import Cards, Subject
from calc.language.plain.vocabulary import vocabulary_of
from calc.language.printer import write, write_question
from calc.language.syntax import OPEN_SIZE, Name, Node


class KnownDeck(Subject):
    def __init__(self, text: str, mentions: list[Mention], scene: Scene, contents: Contents, forks: Forks) -> None:
        super().__init__(text, mentions, scene)
        game, size = scene.game, sum(contents.counts)
        if scene.size not in (None, size, size + bool(game.words.get("one_starts_outside"))):
            raise UnreadError(f"This {game.pile} has {size} {game.piece}s, not {scene.size}.")
        if scene.kinds & {"left", "deck_left"}:
            raise UnreadError(f"This is about the whole {game.pile}. Say which cards are out with hand: or gone:.")
        scene.midgame = scene.is_bag = False
        scene.size = None
        names = DeckNames(text, *contents, vocabulary_of(game), scene.notes)
        self._sets = {mention: names.of_noun(noun) for mention, noun in _nouns(mentions, forks).items()}
        self._open: list[Name] = []
        for mention in mentions:
            self._check_size(mention)
            is_rank = mention.is_bare and mention.marks & {"of", "the", "my"} == {"of"}
            if is_rank and contents.lexicon.begins_a_name(f"{mention.low} of"):
                raise UnreadError("This begins like a name, but is none. For an amount, leave out “of”.", mention.span)

    def sets_of(self, mention: Mention) -> list[Cards]:
        if mention in self._sets:
            return [self._sets[mention]]
        following = self.mentions[self.mentions.index(mention) + 1 :][:1]
        # `fewer than 2 or more than 5 lands`
        if mention.amount and following and following[0].amount and following[0].joins in (["or"], ["and"]):
            return self.sets_of(following[0])
        named = [other for other in self._sets if other in self.sizing]
        named = named or [other for other in self._sets if other.span < mention.span]
        return [self._sets[other] for other in self.referents(mention, named)]

    def set_aside(self, held: list[Mention], gone: list[Mention]) -> None:
        if gone:
            items = (f"{mention.low} {write(self.sets_of(mention)[0].node)}" for mention in gone)
            self.scene.options["gone"] = ", ".join(items)

    def write(self, asked: Node, given: Node | None) -> str:
        return write_question(asked, given, self._open)

    def _check_size(self, mention: Mention) -> None:
        earlier = [self._sets[other] for other in self._sets if other.span <= mention.span]
        is_size = bool(earlier and mention.number and self._is_size(mention, earlier[-1]))
        stated = mention.number if is_size else mention.size
        if stated is None and "in_deck" in mention.marks:
            raise UnreadError("Ask about the cards that you draw, as in “no Bolt by turn 3”.", mention.span)
        if stated is None:
            return
        if not earlier:
            raise UnreadError("Name the cards that you mean.", mention.span)
        cards = earlier[-1]
        if stated == OPEN_SIZE and isinstance(cards.node, Name):
            self._open.append(replace(cards.node, size=OPEN_SIZE))
        elif stated != cards.size:
            message = f"This {self.scene.game.pile} holds {cards.size} {write(cards.node)}, not {stated}."
            raise UnreadError(message, mention.span)
        if is_size or not mention.amount:
            self.sizing.append(mention)

    def _is_size(self, mention: Mention, cards: Cards) -> bool:
        leaning = size_leaning(mention, self.mentions)
        others = (other for other in self.mentions if other is not mention)
        is_asked_again = any(other not in self._sets or self._sets[other].mask == cards.mask for other in others)
        looks_right = mention.number == cards.size or (mention.number or 0) > LARGEST_HAND
        goes_on = not mention.noun and {"and", "or"} & set(mention.joins)
        return leaning >= SURELY_SIZE or (not goes_on and leaning >= 0 and looks_right and is_asked_again)


def _nouns(mentions: list[Mention], forks: Forks) -> dict[Mention, Noun]:
    """In `a creature or planeswalker that costs 4`, the cost is said of both."""
    nouns = {mention: mention.noun for mention in mentions if mention.noun}
    for earlier, later in reversed(list(pairwise(nouns))):
        (first, *more), (head, *tail) = nouns[earlier].parts, nouns[later].parts
        is_choice = later.joins == ["or"] and not later.has_amount and first.entry and first.entry.tag and not more
        if is_choice and head.entry and tail and tail[-1].test and not forks.other_way("The cost is of the last only"):
            nouns[earlier] = replace(nouns[earlier], parts=[first, tail[-1]])
    return nouns
