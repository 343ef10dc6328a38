"""The names of what is drawn from: a known deck, or a number of cards with declared groups among them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from calc import limits
from calc.binding.game_terms import add_terms
from calc.binding.goals import add_goals
from calc.errors import QuestionError
from calc.language.lexicon import Entry, Lexicon
from calc.language.names import unknown_name
from calc.language.syntax import OPEN_SIZE, Name, Question
from calc.lists.editing.trying import group_changes
from calc.model.card_sets import Mask, members, size_of
from calc.model.deck import Card, Deck, Goal
from calc.model.games import Game
from calc.model.lands import marks_lands, with_basic_lands

FILLER = "other"
LANDS_FOR_MANA = "lands for mana"
_RUNS_ON = re.compile(r"(?!.{0,40}\b(?:with|given)\b)[^=()<>\d\"]{2,40}?(?=\s*=(?!=))", re.IGNORECASE)
# By a word of an unknown name.
_HINTS = {
    "land": "No card here is tagged land.",
    "basic": "No card here is tagged basics.",
    "drop": "Test the cost instead, as in mv==2 or cost==2.",
    "cmc": "Mana value is mv.",
    "mv": "This deck has no mana values: they come from card data, or from #mv=2 in its list.",
}


class _Names:
    cards: Sequence[Card]
    lexicon: Lexicon

    def first_of(self, names: Sequence[str]) -> Entry | None:
        """The first of these names that some card answers to."""
        entries = map(self.lexicon.lookup, names)
        return next((entry for entry in entries if entry and entry.card | entry.tag), None)

    def names_in(self, mask: Mask) -> list[str]:
        return list(dict.fromkeys(self.cards[index].name for index in members(mask)))


class GroupIndex(_Names):
    """One entry for each group, less the groups inside it, and a last one for the filler."""

    def __init__(self, size: int, questions: Sequence[Question], changes: str = "") -> None:
        self.size = size
        self.names: dict[str, Name] = {}
        self.sets: dict[str, int] = {}
        self.nested = False
        for question in questions:
            for name in question.declared:
                known = self.names.setdefault(name.key, name)
                if known is name:
                    self.sets[name.key] = 1 << len(self.sets)
                elif known.size != name.size:
                    message = f"{name.text} is given two sizes. Give it once; after that, the name alone will do."
                    example = f"{name.text}=4 and at most 2 {name.text}"
                    raise QuestionError(message, text=question.text, span=name.span, example=example)
        for question in questions:
            for inner, outer in question.inclusions:
                self._include(inner, outer, question.text)
        if changes:
            self._change(changes)
        sizes = [name.size or 0 for name in self.names.values()]
        if OPEN_SIZE in sizes:
            # /solve puts in real counts later; until then nothing must run short.
            self.counts = [self.size] * (len(sizes) + 1)
        else:
            self.counts = self.counts_for(sizes)
            if min(self.counts) < 0:
                raise self.overfull(self.counts, questions)

    def groups(self) -> dict[str, Mask]:
        return {self.names[key].text: mask for key, mask in self.sets.items()}

    def counts_for(self, sizes: list[int]) -> list[int]:
        """Each entry's cards when the groups have these sizes; negative where they do not fit."""
        counts = list(sizes)
        if self.nested:
            for index, mask in sorted(enumerate(self.sets.values()), key=lambda group: group[1].bit_count()):
                counts[index] -= size_of(mask ^ 1 << index, counts)
        counts.append(self.size - sum(counts))
        return counts

    def overfull(self, counts: list[int], questions: Sequence[Question]) -> QuestionError:
        names = list(self.names.values())
        name = next((name for name, count in zip(names, counts, strict=False) if count < 0), None)
        if name:
            message = f"The groups inside {name.text} hold more cards than {name.text} itself."
        else:
            name = names[-1]
            message = f"The groups hold {self.size - counts[-1]:,} cards, but the deck has only {self.size:,}."
        text = next(one.text for one in questions if any(name.key == other.key for other in one.declared))
        return QuestionError(message, text=text, span=name.span)

    def resolve(self, name: Name, text: str) -> tuple[Mask, str]:
        """The cards that a name stands for, and its own spelling."""
        if name.key in self.sets:
            return self.sets[name.key], self.names[name.key].text
        typed = name.text[:40]
        hint = f"Say how many the deck holds, as in {typed}=4, or name a saved deck with deck:."
        if rest := _RUNS_ON.match(text, name.span[1]):
            hint += f' If it begins a longer name, use quotes: "{typed}{rest[0]}".'
        raise unknown_name(name, text, self.lexicon, hint)

    @cached_property
    def cards(self) -> Sequence[Card]:  # type: ignore[override]
        groups = self.groups().items()
        entries = [
            Card(name, self.counts[index], tuple(outer for outer, mask in groups if mask >> index & 1))
            for index, (name, _) in enumerate(groups)
        ]
        return [*entries, Card(FILLER, self.counts[-1])]

    @cached_property
    def lexicon(self) -> Lexicon:  # type: ignore[override]
        lexicon = Lexicon()
        for key, name in self.names.items():
            lexicon.add(name.text).card = self.sets[key]
        return lexicon

    def _change(self, changes: str) -> None:
        """A card that joins or leaves a group does so for the groups around it, and for the deck."""
        gains = group_changes(changes, [*self.groups(), FILLER])
        self.size += sum(gains)
        for key, name in self.names.items():
            if not (gain := size_of(self.sets[key], gains)):
                continue
            if name.size == OPEN_SIZE or (name.size or 0) + gain < 0:
                has = "no size yet" if name.size == OPEN_SIZE else f"only {name.size:,}"
                raise QuestionError(f"{name.text} has {has}, so it cannot change by {gain:+,}.")
            self.names[key] = replace(name, size=(name.size or 0) + gain)
        if not 1 <= self.size <= limits.DECK_SIZE:
            raise QuestionError(f"A deck has from 1 to {limits.DECK_SIZE:,} cards, and that makes {self.size:,}.")

    def _include(self, inner: Name, outer: Name, text: str) -> None:
        own = 1 << list(self.sets).index(outer.key)
        if self.sets[inner.key] & own:
            raise QuestionError(f"{inner.text} cannot be inside itself.", text=text, span=inner.span)
        self.nested = True
        for key, mask in self.sets.items():
            if mask & own:
                self.sets[key] |= self.sets[inner.key]


class DeckIndex(_Names):
    """A saved deck or a tile set, indexed by name."""

    def __init__(self, deck: Deck, mana: bool = False) -> None:
        listed, deck = deck, with_basic_lands(deck) if mana else deck
        self.cards: Sequence[Card] = deck.cards
        self.counts = [card.count for card in deck.cards]
        self.size = deck.size
        self.lexicon = Lexicon.of_deck(deck)
        self.lands_by_name_only = deck is not listed and not marks_lands(listed)
        # The game's goals that fit the deck, and those that it is judged by.
        self.defaults: list[Goal] = []
        self.goals: list[Goal] = []

    @classmethod
    def of(cls, deck: Deck, game: Game) -> "DeckIndex":
        """Indexing costs more than most questions, so the deck keeps its index."""
        key = cls, game.id
        if key not in deck.indexes:
            new = cls(deck, game.mana)
            new.defaults = add_goals(new.lexicon, deck, game)
            new.goals = list(deck.goals) or new.defaults[:1]
            add_terms(new.lexicon, game)
            deck.indexes[key] = new
        index: DeckIndex = deck.indexes[key]
        return index

    def resolve(self, name: Name, text: str) -> tuple[Mask, str]:
        """The cards that a name stands for, and its own spelling."""
        entry = self.lexicon.entries.get(name.key)
        if entry is None:
            words = [word.removesuffix("s") for word in name.key.split() if not self.lexicon.lookup(word)]
            hint = next(filter(None, map(_HINTS.get, words)), "")
            if name.size is not None and not hint:
                hint = "On a known deck a name is a card or a tag; to declare groups, give deck a size."
            error = unknown_name(name, text, self.lexicon, hint)
            error.remedy = "tag" if hint in (_HINTS["land"], _HINTS["basic"]) else None
            raise error
        mask = {"card": entry.card, "tag": entry.tag, None: entry.card | entry.tag}[name.only]
        label = entry.label
        if not mask and entry.aside:
            message = f"{label} is set aside ({entry.aside.zone}), so it is never drawn."
        elif not mask and entry.term:
            message = f"{label} is about a whole hand, which has it or not. Here I need a card or a tag."
        elif not mask and entry.goal:
            message = f"{label} is a goal, which is met or not. Here I need a card or a tag."
        elif not mask:
            message = f"{label} is an attribute. Test a card with {label}==2, or add it up with total {label}>=10."
        elif name.size not in (None, OPEN_SIZE) and name.size != (size := size_of(mask, self.counts)):
            message = (
                f"“=” states how many the deck holds, and this one holds {size} {label}. "
                f"To ask about the draw, write {name.size}+ {name.text} or exactly {name.size} {name.text}."
            )
        else:
            return mask, label
        raise QuestionError(message, text=text, span=name.span)


Index = GroupIndex | DeckIndex
