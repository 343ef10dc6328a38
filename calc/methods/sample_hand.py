"""One sample hand, played by its game's rules. A seed and the moves so far give it again."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from calc.binding.index import DeckIndex
from calc.errors import CalcError
from calc.model.card_sets import members
from calc.model.deck import Deck
from calc.model.games import Game, Going

# A move is one character. A digit puts back the card at that place in the opener, counting from 1.
DRAW, MULLIGAN = "d", "m"
MOST_MOVES = 200


@dataclass
class SampleHand:
    """A card is its entry's position in the deck. The top of `library` is its start."""

    game: Game
    going: Going
    cards: list[int]
    # Pokémon's Basics; empty when they are not known.
    basics: frozenset[int]
    always_dealt: frozenset[int]
    random: Random
    # The cards of a game under way that lie elsewhere, any prizes among them.
    out_of_reach: int = 0
    opener: list[int] = field(default_factory=list)
    library: list[int] = field(default_factory=list)
    prizes: list[int] = field(default_factory=list)
    # Taken out of the opener: for the bottom, or to be swapped.
    put_back: list[int] = field(default_factory=list)
    replacements: list[int] = field(default_factory=list)
    draws: dict[int, list[int]] = field(default_factory=dict)
    mulligans: int = 0

    @property
    def drawn(self) -> list[int]:
        return [card for cards in self.draws.values() for card in cards]

    @property
    def owed(self) -> int:
        """The cards that must still go to the bottom after London mulligans."""
        rule = self.game.mulligan
        return max(0, self.mulligans - rule.free) - len(self.put_back) if rule.kind == "london" else 0

    @property
    def swapping(self) -> bool:
        return self.game.mulligan.kind == "swap" and bool(self.put_back) and not self.mulligans

    @property
    def lacks_basic(self) -> bool:
        return bool(self.basics) and self.basics.isdisjoint(self.opener)

    @property
    def next_turn(self) -> int:
        """The next turn with a draw."""
        return self.game.turn_for(self.game.seen(max(self.draws, default=0), self.going) + 1, self.going)

    def may_draw(self) -> bool:
        return bool(self.library) and not (self.owed or self.swapping or self.lacks_basic)

    def may_mulligan(self) -> bool:
        rule = self.game.mulligan
        allowed = {
            "none": False,
            "london": not self.put_back and self.mulligans + 1 - rule.free < len(self.opener),
            "swap": self.swapping,
            "redraw": not self.mulligans,
            "forced": self.lacks_basic or not self.basics,
        }
        return allowed[rule.kind] and not self.draws

    @property
    def room_to_put_back(self) -> int:
        rule = self.game.mulligan
        if rule.kind != "swap":
            return self.owed
        room = min(len(self.library), rule.most or len(self.library))
        return 0 if self.mulligans or self.draws else room - len(self.put_back)

    def may_put_back(self) -> bool:
        return self.room_to_put_back > 0

    def deal(self) -> None:
        shuffled = self.random.sample(self.cards, len(self.cards))
        del shuffled[min(len(shuffled) - self.out_of_reach, self.game.last_card or len(shuffled)) :]
        shuffled.sort(key=lambda card: card not in self.always_dealt)
        size = self.game.seen(0, self.going)
        self.opener, rest = sorted(shuffled[:size]), shuffled[size:]
        prizes = 0 if self.lacks_basic or self.out_of_reach else self.game.prizes
        self.prizes, self.library = sorted(rest[:prizes]), rest[prizes:]

    def make(self, move: str) -> bool:
        """Whether the rules allow it."""
        if move == DRAW and self.may_draw():
            turn = self.next_turn
            self.draws[turn] = self._take(self.game.seen(turn, self.going) - self.game.seen(turn - 1, self.going))
        elif move == MULLIGAN and self.may_mulligan():
            if self.swapping:
                self._swap()
            else:
                self.deal()
            self.mulligans += 1
        elif move.isdecimal() and 1 <= int(move) <= len(self.opener) and self.may_put_back():
            self.put_back.append(self.opener.pop(int(move) - 1))
        else:
            return False
        return True

    def _swap(self) -> None:
        self.replacements = self._take(len(self.put_back))
        self.opener = sorted(self.opener + self.replacements)
        if self.game.mulligan.shuffled_back:
            self.library += self.put_back
            self.random.shuffle(self.library)

    def _take(self, number: int) -> list[int]:
        taken, self.library = self.library[:number], self.library[number:]
        return taken


def play(deck: Deck, game: Game, going: Going, seed: int, moves: str, out_of_reach: int = 0) -> SampleHand:
    cards = [at for at, card in enumerate(deck.cards) for _ in range(card.count)]
    basics, always = (_entries(deck, game, names) for names in (game.opener_needs, game.starts_in_opener))
    hand = SampleHand(game, going, cards, basics, always, Random(seed), out_of_reach)
    hand.deal()
    for number, move in enumerate(moves, 1):
        if not hand.make(move):
            raise CalcError(f"Move {number} (“{move}”) is not possible with this hand. Deal again.")
    return hand


def _entries(deck: Deck, game: Game, names: Sequence[str]) -> frozenset[int]:
    entry = DeckIndex.of(deck, game).first_of(names) if names else None
    return frozenset(at for at in members(entry.card | entry.tag if entry else 0) if deck.cards[at].count)
