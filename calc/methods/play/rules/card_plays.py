"""Turns each card's effect and the game's rules into the plays that the card offers."""

from collections.abc import Iterator, Sequence

from calc.errors import QuestionError
from calc.methods.play.rules.kinds import ANY, SHUFFLE, Play, Sets, Source, Step, Test, Verb
from calc.methods.play.rules.mana import FREE, Bank, Price
from calc.methods.play.rules.question import Question, SetBits
from calc.model import effects as model
from calc.model.costs import GENERIC, SNOW, Cost, face_costs, read_cost
from calc.model.deck import Card, fold
from calc.model.effects import Effect, Phrase
from calc.model.lands import land_masks
from calc.model.played import PlayedProblem

_PLAYED, _DREW, _NO_DRAWS = 1, 2, 4
_FIRST_ONCE = 8
_NEVER_STAYS = {"instant", "sorcery"}


class PlayMaker:
    def __init__(self, played: PlayedProblem, question: Question, bits: SetBits, thrifty: bool) -> None:
        self._played, self._question, self._bits = played, question, bits
        self._rules = played.problem.game.play
        self._lands = land_masks(played.cards) if self._rules.land_drops else {GENERIC: 0}
        self._once: dict[str, int] = {}
        everyone = [*zip(played.cards, played.effects, strict=True), *played.commanders]
        effects = [effect for _, effect in everyone if effect]
        # Marks that nothing heeds would only tell positions apart.
        self._heeded = (_PLAYED if any(effect.first for effect in effects) else 0) | (
            _DREW | _NO_DRAWS if any(effect.no_draws for effect in effects) else 0
        )
        prices = [self._price(card, effect) for card, effect in everyone if effect]
        prices += [self._written(effect.later.cost) for effect in effects if effect.later]
        prices += [self._price(card, None) for card, _ in everyone]
        self.bank = Bank([*question.prices, *filter(None, prices)], thrifty)

    def once_mark(self, word: str) -> int:
        return self._once.setdefault(fold(word), _FIRST_ONCE << len(self._once))

    def of_entry(self, entry: int) -> tuple[tuple[Play, ...], Source]:
        card, effect = self._played.cards[entry], self._played.effects[entry]
        roles = {name for name, mask in self._played.roles.items() if mask >> entry & 1}
        tags = set(map(fold, card.tags))
        spell = next(
            (p for cards, p in self._question.spells.items() if isinstance(cards, int) and cards >> entry & 1), None
        )
        if self._is_other_face(card, effect, spell) and not self._lands[GENERIC] >> entry & 1:
            effect = None
        is_land = self._lands[GENERIC] >> entry & 1 or (self._rules.land_drops and "manaless" in tags)
        written, plays = effect or Effect(), []
        units = written.tap_for
        if is_land:
            letters = "".join(letter for letter, mask in self._lands.items() if mask >> entry & 1)
            units = tuple(unit + SNOW if SNOW in letters else unit for unit in units)
            units = units or (() if "manaless" in tags else (letters,))
        source = self._source(units, written, "tapped" in tags)
        if is_land:
            plays.append(
                self._play(card, written, self._written(written.cost), True, source, set())._replace(is_land=True)
            )
            # The effect of a spell with a land on its back is the land's.
            written, effect = Effect(), None
        if (not is_land or "mdfc" in tags) and roles.isdisjoint(self._rules.unplayed):
            does = written != Effect(tapped=written.tapped)
            is_wanted_in_play = self._question.in_play >> entry & 1 and not does and tags.isdisjoint(_NEVER_STAYS)
            is_permanent = not roles.isdisjoint(self._rules.permanents) or bool(is_wanted_in_play and self._rules.costs)
            price = self._price(card, effect)
            if does or (is_permanent and price) or spell:
                price = (None if does else spell) or price or FREE
                made = self._source(written.tap_for, written, "tapped" in tags)
                plays.append(self._play(card, written, price, is_permanent or written.stays, made, roles))
        # Off the battlefield, a spell with a land on its back is no land.
        return tuple(plays), Source() if "mdfc" in tags else source

    def of_commander(self, card: Card, effect: Effect | None, even_idle: bool) -> Play | None:
        spell = self._question.spells.get(card.name)
        if self._is_other_face(card, effect, spell):
            effect, price = None, spell
        else:
            price = self._price(card, effect) or spell
        written = effect or Effect()
        if price is None or (written == Effect() and card.name not in self._question.spells and not even_idle):
            return None
        return self._play(card, written, price, True, self._source(written.tap_for, written, False), set())

    def coin(self) -> Play:
        return Play(steps=(Step(Verb.ADD, self.bank.mana([model.ANY_COLOUR])),), marks=self._heeded & _PLAYED)

    def _play(self, card: Card, effect: Effect, price: Price, stays: bool, source: Source, roles: set[str]) -> Play:
        words = [word for word in self._rules.once if word in roles]
        if effect.once is not None:
            words.append(effect.once or f"card {card.name}")
        once = sum({self.once_mark(word) for word in words})
        play = self._limited(price, effect.steps, effect.no_draws and not (effect.later and not effect.steps))
        waiting = effect.later
        later = self._limited(self._written(waiting.cost), waiting.steps, effect.no_draws) if waiting else None
        return play._replace(
            stays=stays,
            source=source if stays else Source(),
            marks=play.marks | once,
            blocked_by=play.blocked_by | once | (_PLAYED if effect.first else 0),
            needs=self._test(effect.needs),
            later=later,
        )

    def _limited(self, price: Price, steps: Sequence[model.Step], no_draws: bool) -> Play:
        marks, blocked_by = _PLAYED, 0
        if any(isinstance(step, model.Draw) for step in steps):
            marks, blocked_by = marks | _DREW, blocked_by | _NO_DRAWS
        if no_draws:
            marks, blocked_by = marks | _NO_DRAWS, blocked_by | _DREW
        compiled = tuple(part for step in steps for part in self._steps(step))
        return Play(
            FREE if price == FREE else price, compiled, marks=marks & self._heeded, blocked_by=blocked_by & self._heeded
        )

    def _is_other_face(self, card: Card, effect: Effect | None, spell: Price | None) -> bool:
        """The question casts a face that is not the first, so playing the first, with its effect, would not do."""
        if spell is None or not (front := next(iter(face_costs(card).values()), None)):
            return False
        prices = (read_cost(front).payments, self._price(card, effect) or ())
        return not any(set(price) <= set(spell) for price in prices)

    def _price(self, card: Card, effect: Effect | None) -> Price | None:
        """None where no cost is known."""
        if not self._rules.costs or (effect and effect.cost):
            return self._written(effect.cost if effect else None)
        cost = card.attributes.get("mana_cost", card.attributes.get("cost"))
        try:
            return None if cost is None else read_cost(str(cost)).payments
        except QuestionError as error:
            if effect:
                raise QuestionError(f"The cost of {card.name}: {error.message}") from None
            return None

    def _written(self, cost: Cost | None) -> Price:
        return cost.payments if cost and self._rules.costs else FREE

    def _source(self, units: Sequence[str], effect: Effect, is_tagged_tapped: bool) -> Source:
        if not units:
            return Source()
        unless = self._test(effect.tapped.unless, effect.tapped.in_hand) if effect.tapped else None
        return Source(self.bank.mana(units), bool(effect.tapped) or is_tagged_tapped, unless)

    def _test(self, phrase: Phrase | None, in_hand: bool = False) -> Test | None:
        if not phrase:
            return None
        mask, low, high = self._played.phrases[phrase.text]
        return Test(self._bits(mask), low, high, in_hand)

    def _set(self, phrase: Phrase | None) -> Sets:
        return self._bits(self._played.phrases[phrase.text].mask) if phrase else ANY

    def _steps(self, step: model.Step) -> Iterator[Step]:
        match step:
            case model.Draw(number, fills_hand):
                yield Step(Verb.DRAW_TO if fills_hand else Verb.DRAW, number)
            case model.Look(number, take, cards, to, rest):
                yield Step(Verb.LIFT, number)
                yield Step(Verb.TAKE, take, self._set(cards), to, "bottom" if rest == "deck" else rest)
                yield from SHUFFLE if rest == "deck" else ()
            case model.Arrange(number, away):
                yield from (Step(Verb.LIFT, number), Step(Verb.ARRANGE, to=away))
            case model.Search(number, cards, to):
                yield from (*SHUFFLE, Step(Verb.FIND, number, self._set(cards), to))
            case model.Discard(number, cards, to):
                yield Step(Verb.DISCARD, number, self._set(cards), to)
            case model.EmptyHand(to):
                yield Step(Verb.EMPTY_HAND, to="bottom" if to == "deck" else to)
                yield from SHUFFLE if to == "deck" else ()
            case model.Banish(number):
                yield Step(Verb.BANISH, number)
            case model.Shuffle(is_optional):
                yield from (Step(Verb.MAY_SHUFFLE),) if is_optional else SHUFFLE
            case model.AddMana(mana):
                yield Step(Verb.ADD, self.bank.mana(mana))
            case model.ExtraLand():
                yield Step(Verb.EXTRA_LAND)
