"""What is known of a deck, as far as a report may rely on it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from calc import limits
from calc.binding.index import DeckIndex
from calc.errors import QuestionError
from calc.language.lexicon import WORD, key_of
from calc.methods.mana.base import ManaBase
from calc.model.card_sets import Mask, members, size_of, union
from calc.model.costs import mana_value
from calc.model.deck import COMMANDER, PADDING, Card, Deck, Goal, fold
from calc.model.games import Game, Going
from calc.model.reports import Wanted, plan_of
from calc.queries.playing import names_with_effects
from calc.queries.reading import Reading, Situation, read

Fields = Mapping[str, str | int]

COST, LANDS = "cost", "lands"
# Card data that misses more of a deck than this would give figures for another deck.
_MOST_UNKNOWN = Fraction(3, 20)
# With a smaller share of lands than this, the cards that nothing marks must hold more.
_FEWEST_LANDS = Fraction(3, 10)
_PLAYSET = 4
_EARLY_TURNS = range(1, 5)
_EPITHET = re.compile(r",| // | the ")
_ONE_WORD = re.compile(WORD)


@dataclass(frozen=True)
class Missing:
    wanted: Wanted
    # The names of the cards that might have the tag.
    candidates: Sequence[str]


class Facts:
    """`deck` is `listed` with card data, which does not know the cards named in `unknown`."""

    def __init__(self, deck: Deck, game: Game, listed: Deck, unknown: tuple[str, ...]) -> None:
        self.deck, self.game, self.plan = deck, game, plan_of(game)
        self.index = DeckIndex.of(deck, game)
        self.cards = self.index.cards
        self.own_tags = {key_of(tag) for card in listed.cards for tag in card.tags}
        names = set(unknown)
        self.unknown = sum(card.count for card in self.cards if card.name in names and not card.tags)
        self.trusts_data = self.unknown <= _MOST_UNKNOWN * deck.size

    def size_of(self, mask: Mask) -> int:
        return size_of(mask, self.index.counts)

    @cached_property
    def by_name(self) -> dict[str, Mask]:
        """The most copies first. Padding is no card."""
        masks: dict[str, Mask] = {}
        for at, card in enumerate(self.cards):
            if card.count and fold(card.name) != fold(PADDING):
                masks[card.name] = masks.get(card.name, 0) | 1 << at
        return dict(sorted(masks.items(), key=lambda named: -self.size_of(named[1])))

    @cached_property
    def commanders(self) -> list[Card]:
        return [aside.card for aside in self.deck.aside if aside.zone == COMMANDER]

    @cached_property
    def has_effects(self) -> bool:
        """That can be played."""
        return len(self.cards) <= limits.PLAYED_ENTRIES and bool(names_with_effects(self.deck))

    @property
    def can_be_played(self) -> bool:
        """Whether enough is known of the deck's cards, and in Magic of its lands, to say how it plays."""
        return self.trusts_data and (LANDS in self.sets or not self.game.mana)

    @cached_property
    def goals(self) -> list[Goal]:
        return [goal for goal in self.index.goals if (self.can_be_played or not goal.purpose) and self.reading_of(goal)]

    @property
    def broken_goals(self) -> list[str]:
        """Those that cannot be asked, or that name a card which has since been cut."""
        return [
            goal.name
            for goal in self.deck.goals
            if not (reading := self.reading_of(goal))
            or any(note.kind == "goal names nothing" for note in reading.notes)
        ]

    def reading_of(self, goal: Goal) -> Reading | None:
        with suppress(QuestionError):
            return read(Situation(asked(goal), self.deck, self.game))
        return None

    def named(self, word: str) -> tuple[Mask, str]:
        """The cards with this tag or name, and how a question writes them."""
        entry = self.index.lexicon.lookup(key_of(word))
        if not entry or not (self.trusts_data or entry.card or entry.key in self.own_tags):
            return 0, ""
        if entry.tag and entry.card:
            return entry.tag | entry.card, entry.spelling
        if entry.tag:
            return entry.tag, f"#{entry.spelling}" if _ONE_WORD.fullmatch(entry.spelling) else quoted(entry.spelling)
        return entry.card, quoted(entry.spelling)

    def written(self, mask: Mask) -> str:
        """By name, or by printing where the name covers other cards too."""
        cards = [self.cards[at] for at in members(mask)]
        names = [card.code if self.by_name.get(card.name, 0) & ~mask else card.name for card in cards]
        return _either([quoted(name) for name in dict.fromkeys(names)])

    @cached_property
    def sets(self) -> dict[str, tuple[Mask, str]]:
        """Those of the plan's sets that the deck has."""
        sets = {}
        for name, tags in self.plan.sets.items():
            if found := {text: mask for mask, text in map(self.named, tags) if mask}:
                sets[name] = union(found.values()), _either(list(found))
        if LANDS in sets and self.unmarked and self.size_of(sets[LANDS][0]) < _FEWEST_LANDS * self.deck.size:
            del sets[LANDS]
        return sets

    @cached_property
    def unmarked(self) -> list[str]:
        """In Magic, the cards that may be lands for all that is known."""
        return ManaBase(self.deck, self.game).unmarked() if self.game.mana else []

    @property
    def may_lack_lands(self) -> bool:
        return bool(self.unmarked) and self.index.lands_by_name_only

    @property
    def colourless_lands(self) -> int:
        """Lands that nothing gives a colour, in a deck whose costs ask for one."""
        return len(ManaBase(self.deck, self.game).lands_without_colour()) if self.game.mana and self.costs else 0

    @cached_property
    def costs(self) -> dict[int, int]:
        """How many cards have each cost; nothing unless nearly all are known."""
        lands = self.named("land")[0] if self.game.mana else 0
        spells = [card for at, card in enumerate(self.cards) if not lands >> at & 1]
        costs: Counter[int] = Counter()
        for card in spells:
            if isinstance(cost := mana_value(card) if self.game.mana else card.attributes.get(COST), int):
                costs[cost] += card.count
        is_whole = costs.total() >= (1 - _MOST_UNKNOWN) * sum(card.count for card in spells)
        return dict(sorted(costs.items())) if is_whole else {}

    def fields(self, going: Going) -> Fields:
        """What any of a plan's text may name. A row that names what this deck lacks is left out."""
        fields: dict[str, str | int] = {f"mana_{turn}": self.mana_on(turn, going) for turn in _EARLY_TURNS}
        fields["piece"] = self.game.piece
        for name, (mask, text) in self.sets.items():
            fields |= {name: text, f"{name}_count": self.size_of(mask)}
        if self.game.flood and "lands" in self.sets:
            fields["flood"] = self.game.flood
        if self.costs:
            fields[COST] = COST
        if self.goals:
            fields["main_goal"] = asked(self.goals[0])
        if usual := self.usual_copies:
            fields |= {"usual": usual, "usual_card": quoted(self.copies[usual][0])}
            if others := self.copies[usual][1:]:
                fields["other_usual_card"] = quoted(others[0])
        return fields

    def mana_on(self, turn: int, going: Going) -> int:
        return self.game.play.mana_on(turn, going == "second")

    @cached_property
    def copies(self) -> dict[int, list[str]]:
        """The names with each number of copies, the most first. Nobody counts copies of a land or an Energy."""
        bulk = union(self.named(word)[0] for word in ("land", "energy"))
        # The first name stands for them all, so it should be one that the opener does not favour.
        favoured = union(self.named(word)[0] for word in (*self.game.opener_needs, *self.game.starts_in_opener))
        copies: dict[int, list[str]] = {}
        for name, mask in sorted(self.by_name.items(), key=lambda named: bool(named[1] & favoured)):
            if not mask & bulk:
                copies.setdefault(self.size_of(mask), []).append(name)
        return dict(sorted(copies.items(), reverse=True))

    @property
    def usual_copies(self) -> int:
        """The number that most of the deck's cards come in. A larger group than a playset is seldom one card."""
        return max(self.copies, key=lambda count: (count <= _PLAYSET, count * len(self.copies[count])), default=0)

    def missing(self) -> Iterator[Missing]:
        has_tags = bool(self.own_tags or self.goals or self.sets or self.costs)
        for wanted in self.plan.wanted:
            owner = next((name for name, tags in self.plan.sets.items() if wanted.tag in tags), "")
            if owner == LANDS:
                names = self.unmarked if LANDS not in self.sets or self.may_lack_lands or self.unknown else []
            elif owner in self.sets or (wanted.last_resort and has_tags):
                names = []
            else:
                never = union(self.named(tag)[0] for tag in wanted.never)
                names = [name for name, mask in self.by_name.items() if not mask & never]
            if names:
                yield Missing(wanted, names)


def asked(goal: Goal) -> str:
    """A player knows their own goal by its name, and would want to see what the game's is made of."""
    return goal.question if goal.purpose else goal.name


def short_name(commander: Card) -> str:
    """As players call it."""
    return _EPITHET.split(commander.name)[0]


def quoted(name: str) -> str:
    return f"[[{name}]]" if '"' in name else f'"{name}"'


def _either(parts: list[str]) -> str:
    return parts[0] if len(parts) == 1 else f"({' or '.join(parts)})"
