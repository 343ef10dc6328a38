"""Binds the effects of a deck's cards, and those that the player states, to a question that has been read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from calc import limits
from calc.binding.bind import game_and_deck
from calc.binding.index import FILLER, DeckIndex
from calc.binding.reading import Note, Reading
from calc.binding.sets import SetReader
from calc.errors import QuestionError, UnknownError
from calc.language import syntax
from calc.language.lexicon import key_of, singulars
from calc.language.parser import parse_all
from calc.language.steps import read_effect, read_statements
from calc.model.card_sets import Mask, members, size_of, union
from calc.model.deck import COMMANDER, Aside, Card, Deck
from calc.model.deck_effects import CardCount
from calc.model.effects import EFFECT, LAND_TYPES, Effect, Phrase
from calc.model.games import Game, Going
from calc.model.lands import BASIC_TYPES, basic_colour, land_masks
from calc.model.played import PlayedProblem
from calc.model.problem import Problem
from calc.model.terms import Count, Match, Slot, Total, leaves, with_zones
from calc.model.zones import DRAWS, Point, seen_by

_EXAMPLE = "search 2 (Forest or Island)"
_QUOTES = '"“['


class BoundEffects(NamedTuple):
    played: PlayedProblem
    notes: list[Note]


def bind_effects(reading: Reading, stated: str = "") -> BoundEffects:
    """`stated` is `NAME: steps; NAME: steps`, and beats a card's own effect."""
    game, deck = game_and_deck(reading.situation)
    _refuse_too_many(reading.index.cards)
    binder = EffectBinder(reading.index.cards, deck.aside if isinstance(deck, Deck) else (), game.mana, stated)
    problem, point = reading.problem, reading.point
    _refuse_unplayable(reading)
    if not (reading.has_deadline or reading.situation.has_point):
        point = problem.at_turn(1)
        if not problem.is_open:
            moved = with_zones(problem.asked, lambda z: seen_by(point) if z.stretches[0].pile == DRAWS else z)
            problem = replace(problem, asked=moved)
    _refuse_unclear_gone(reading, binder)
    notes = binder.notes
    if reading.hand:
        zone, plain = seen_by(Point(problem.hand_size)), ~binder.with_effects()
        slots = [Slot(item.mask, item.number, zone, item.label) for item in reading.hand]
        for at, slot in enumerate(slots):
            # A player who held a card with an effect would have named it.
            if (
                slot.label == FILLER
                and slot.mask & ~plain
                and size_of(slot.mask & plain, problem.counts) >= slot.number
            ):
                slots[at] = slot._replace(mask=slot.mask & plain)
                notes.append(Note("other has no effect"))
        problem = replace(problem, hand=(), hand_condition=Match(tuple(slots), zone))
    if game.play.assumed:
        notes.append(Note("resources assumed", (game.play.assumed,)))
    return BoundEffects(binder.played(problem, point), notes)


def bind_free_play(deck: Deck, game: Game, going: Going, stated: str = "") -> PlayedProblem:
    """For a dealt hand. It asks nothing, and its game goes on for as long as any may."""
    _refuse_too_many(deck.cards)
    binder = EffectBinder(deck.cards, deck.aside, game.mana, stated)
    end = Point(game.seen(limits.TURNS, going), limits.TURNS)
    problem = Problem(game, going, [card.count for card in deck.cards], deck.size, Count(0, 1, None, seen_by(end), ""))
    return binder.played(problem, end)


def check_effect(text: str, deck: Deck, mana: bool) -> Effect:
    """Reads steps that the player wants to save. Unlike a saved effect, they may name only what the deck holds."""
    binder = EffectBinder([replace(card, attributes=_without_effect(card)) for card in deck.cards], (), mana)
    effect = read_effect(text, binder.names.index.lexicon)
    binder.bind_phrases(effect, text, is_strict=True)
    return effect


class EffectBinder:
    def __init__(self, cards: Sequence[Card], aside: Sequence[Aside], mana: bool, stated: str = "") -> None:
        self.names = _StepNames(DeckIndex(Deck(tuple(cards), tuple(aside)), mana), mana)
        self.phrases: dict[str, CardCount] = {}
        self.notes: list[Note] = []
        commanders = [entry.card for entry in aside if entry.zone == COMMANDER]
        everyone = [*cards, *commanders]
        chosen: dict[int, Effect] = {}
        for subject, effect in read_statements(stated, self.names.index.lexicon):
            self.bind_phrases(effect, stated, is_strict=True)
            entry = self.names.index.lexicon.lookup(key_of(subject.text))
            if entry and entry.aside and entry.aside.card in commanders and not entry.card:
                chosen[len(cards) + commanders.index(entry.aside.card)] = effect
            else:
                chosen |= dict.fromkeys(members(self.names.subject(subject, stated)), effect)
        effects = [chosen.get(at) or self._own_effect(card) for at, card in enumerate(everyone)]
        self.effects = effects[: len(cards)]
        self.commanders = list(zip(commanders, effects[len(cards) :], strict=True))

    def played(self, problem: Problem, point: Point) -> PlayedProblem:
        roles = {name: self.names.role(name) for name in problem.game.play.names}
        return PlayedProblem(self.names.index.cards, self.effects, self.commanders, self.phrases, roles, problem, point)

    def with_effects(self) -> Mask:
        return sum(1 << at for at, effect in enumerate(self.effects) if effect and effect != Effect())

    def bind_phrases(self, effect: Effect, text: str, is_strict: bool) -> None:
        for phrase, is_test in _phrases_of(effect):
            if is_strict or phrase.text not in self.phrases:
                self.phrases[phrase.text] = self.names.count(phrase, text, is_strict)
            if not is_test and self.phrases[phrase.text][1:] != (1, None):
                message = "The number goes straight after the step's word, and the cards after that."
                raise QuestionError(message, text=text, span=phrase.span, example=_EXAMPLE, remedy="steps")

    def _own_effect(self, card: Card) -> Effect | None:
        if EFFECT not in card.attributes:
            return None
        text = str(card.attributes[EFFECT])
        try:
            effect = read_effect(text, self.names.index.lexicon)
            self.bind_phrases(effect, text, is_strict=False)
        except QuestionError as error:
            error.message = f"The effect of {card.name}: {error.message}"
            raise
        for phrase, is_test in _phrases_of(effect):
            # Card text writes its sets as #tags, "quoted names" and tests, and may well name what a deck lacks.
            if not (is_test or self.phrases[phrase.text].mask or set(phrase.text) & set('#"<=>')):
                self.notes.append(Note("step finds nothing", (card.name, phrase.text)))
        return effect


class _StepNames(SetReader):
    """Steps know basic lands and land types. A card's own effect may name what this deck lacks, which is no cards."""

    def __init__(self, index: DeckIndex, mana: bool) -> None:
        super().__init__(index, "")
        self._is_strict = True
        self._lands = _land_names(index.cards) if mana else {}

    def role(self, name: str) -> Mask:
        entry = self.index.lexicon.lookup(name)
        return entry.card | entry.tag if entry else 0

    def subject(self, phrase: Phrase, text: str) -> Mask:
        """`Opt and Consider` is both cards; `blue and instant`, which some cards are at once, is those."""
        node = self._parsed(phrase, text, is_strict=True)
        parts = node.parts if isinstance(node, syntax.And) else []
        return self._mask(node, phrase, text) or union(self._mask(part, phrase, text) for part in parts)

    def count(self, phrase: Phrase, text: str, is_strict: bool) -> CardCount:
        node = self._parsed(phrase, text, is_strict)
        if isinstance(node, syntax.Counted):
            return CardCount(self._mask(node.cards, phrase, text), node.amount.low, node.amount.high)
        return CardCount(self._mask(node, phrase, text))

    def resolve(self, name: syntax.Name) -> tuple[Mask, str]:
        typed, written = key_of(name.text), self.text[name.span[0]]
        entry = self.index.lexicon.lookup(typed)
        if written not in _QUOTES and (word := next((w for w in (typed, *singulars(typed)) if w in self._lands), None)):
            return self._lands[word] | (entry.card | entry.tag if entry else 0), name.text
        # Card text spells names in full, and “Dark Magician” is no shorthand for Dark Magician Girl.
        if (
            not self._is_strict
            and not entry
            and (written in f"#{_QUOTES}" or name.key not in self.index.lexicon.entries)
        ):
            return 0, name.text
        if not self._is_strict and entry and not entry.card | entry.tag:
            return 0, name.text
        return super().resolve(name)

    def set_of(self, node: syntax.Node) -> tuple[Mask, str]:
        if isinstance(node, syntax.Name) and node.test and not (self._is_strict or self.is_attribute(node)):
            return 0, node.text
        return super().set_of(node)

    def _parsed(self, phrase: Phrase, text: str, is_strict: bool) -> syntax.Node:
        self.text, self._is_strict = phrase.text, is_strict
        try:
            return parse_all([phrase.text], self.index.lexicon)[0].asked
        except QuestionError as error:
            raise _placed(error, phrase, text) from None

    def _mask(self, node: syntax.Node, phrase: Phrase, text: str) -> Mask:
        try:
            return self.set_of(node)[0]
        except QuestionError as error:
            raise _placed(error, phrase, text) from None


def _placed(error: QuestionError, phrase: Phrase, text: str) -> QuestionError:
    """The same error, marked in the whole text."""
    start, (low, high) = phrase.span[0], error.span or (0, len(phrase.text))
    kind = UnknownError if isinstance(error, UnknownError) else QuestionError
    return kind(error.message, text=text, span=(start + low, start + high), example=_EXAMPLE, remedy="steps")


def _phrases_of(effect: Effect) -> Iterator[tuple[Phrase, bool]]:
    """Each with whether it is a test, which may hold an amount."""
    for step in effect.all_steps:
        if phrase := getattr(step, "cards", None):
            yield phrase, False
    if effect.tapped and effect.tapped.unless:
        yield effect.tapped.unless, True
    if effect.needs:
        yield effect.needs, True


def _land_names(cards: Sequence[Card]) -> dict[str, Mask]:
    names = dict.fromkeys(["basic", "basic land", "land", *BASIC_TYPES], 0)
    for at, card in enumerate(cards):
        words = [word for word in key_of(str(card.attributes.get(LAND_TYPES, ""))).split() if word in BASIC_TYPES]
        if colour := basic_colour(card.name):
            words += ["basic", "basic land", "land", *(word for word, made in BASIC_TYPES.items() if made == colour)]
        for word in words:
            names[word] |= 1 << at
    return names


def _without_effect(card: Card) -> dict[str, int | str]:
    return {name: value for name, value in card.attributes.items() if name != EFFECT}


def _refuse_too_many(cards: Sequence[Card]) -> None:
    """Setting up a game takes work for each entry, which no budget counts."""
    if len(cards) > limits.PLAYED_ENTRIES:
        raise QuestionError(
            f"Effects are played with up to {limits.PLAYED_ENTRIES:,} different cards, and this has {len(cards):,}."
        )


def _refuse_unplayable(reading: Reading) -> None:
    problem = reading.problem
    problem.check_one_shuffle("Effects")
    if reading.names_a_place:
        raise QuestionError("Effects change the order of the cards, so they cannot go with a place in that order.")
    terms = (leaf for node in (problem.asked, problem.given, problem.keep) if node for leaf in leaves(node))
    if any(isinstance(leaf, Total) and leaf.has_losses for leaf in terms):
        raise QuestionError("Effects cannot go with a total of values below zero.")


def _refuse_unclear_gone(reading: Reading, binder: EffectBinder) -> None:
    cards = reading.index.cards
    sets = [count.mask for count in binder.phrases.values()]
    if binder.with_effects() and reading.problem.game.mana:
        sets += land_masks(cards).values()
    for item in reading.gone:
        effects = {binder.effects[at] for at in members(item.mask)}
        if len(effects) > 1 or any(item.mask & mask not in (0, item.mask) for mask in sets):
            examples = ", ".join(reading.index.names_in(item.mask)[:3])
            message = f"With effects, the answer depends on which {item.label} you mean ({examples}…). Name them."
            raise QuestionError(message, text=reading.situation.gone, span=item.span)
