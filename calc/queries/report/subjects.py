"""The things in a deck that a row of a report can be repeated for. Each gives that row its own fields."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from calc.binding.effects import EffectBinder
from calc.errors import QuestionError
from calc.language.lexicon import key_of
from calc.methods.mana.base import ManaBase
from calc.model.card_sets import members
from calc.model.costs import COLOURS, lands_needed, mana_value
from calc.model.effects import Draw, Effect, Look, Search
from calc.queries.report.facts import LANDS, Facts, Fields, asked, quoted, short_name

# The deck's own tags are all shown; those from card data, only if they cover neither few cards nor most.
_FEWEST_TAGGED, _MOST_TAGGED = 4, 0.4
_LATEST_NEED = 6


def _goals(facts: Facts) -> Iterator[Fields]:
    for goal in facts.goals:
        has_deadline = (reading := facts.reading_of(goal)) and reading.has_deadline
        yield {
            "name": goal.name[:1].upper() + goal.name[1:],
            "goal": asked(goal),
            "aim": goal.purpose or f"meet your goal “{goal.name}”",
            # Going second shows only once the first turn has begun.
            "turn": 1 if facts.game.going_matters and not has_deadline else "",
            "is_default": bool(goal.purpose),
        }


def _commanders(facts: Facts) -> Iterator[Fields]:
    for card in sorted(facts.commanders, key=lambda card: -(mana_value(card) or 0)):
        if LANDS in facts.sets and (cost := mana_value(card)) is not None:
            fields: Fields = {"name": short_name(card), "commander": card.name, "n": max(cost, 1)}
            yield {**fields, "sooner": cost - 1} if cost > 2 else fields


def _colour_needs(facts: Facts) -> Iterator[Fields]:
    """For each number of symbols of each colour, the spell that wants them soonest."""
    base = ManaBase(facts.deck, facts.game)
    soonest: dict[tuple[str, int], Fields] = {}
    for spell in sorted(base.spells()[0], key=lambda spell: (spell.turn, -facts.size_of(spell.mask))):
        payment = min(spell.cost.payments, key=lands_needed)
        # Nobody casts an X spell for 0.
        has_a_turn = spell.turn <= _LATEST_NEED and len(spell.cost.payments) == 1 and "X" not in spell.cost.text
        for symbol, pips in payment if has_a_turn else ():
            if symbol in COLOURS and base.sources(symbol):
                need: Fields = {"name": spell.name, "pips": symbol * pips, "n": spell.turn}
                soonest.setdefault((symbol, pips), {**need, **_colour(base, symbol)})
    for symbol, pips in sorted(soonest, key=lambda need: (list(COLOURS).index(need[0]), need[1])):
        yield soonest[symbol, pips]


def _colours(facts: Facts) -> Iterator[Fields]:
    base, needed = ManaBase(facts.deck, facts.game), {need["symbol"] for need in _colour_needs(facts)}
    return (_colour(base, symbol) for symbol in COLOURS if symbol in needed)


def _colour(base: ManaBase, symbol: str) -> Fields:
    return {"symbol": symbol, "colour": COLOURS[symbol].capitalize(), "count": base.sources(symbol)}


def _cards(facts: Facts, among: int = -1) -> Iterator[Fields]:
    for name, mask in facts.by_name.items():
        if mask & among:
            yield {"name": name, "cards": facts.written(mask & among), "count": facts.size_of(mask & among)}


def _basics(facts: Facts) -> Iterator[Fields]:
    return _cards(facts, next(filter(None, (facts.named(tag)[0] for tag in facts.game.opener_needs)), 0))


def _copies(facts: Facts) -> Iterator[Fields]:
    for count, (name, *_) in facts.copies.items():
        yield {"name": name, "cards": quoted(name), "count": count, "is_notable": count == facts.usual_copies}


def _one_ofs(facts: Facts) -> Iterator[Fields]:
    if len(names := facts.copies.get(1, [])) > 1:
        yield {"cards": facts.written(sum(facts.by_name[name] for name in names)), "count": len(names)}


def _tags(facts: Facts) -> Iterator[Fields]:
    """The player's own first, then those that the game's report is about, then the commonest."""
    planned = {key_of(tag) for tags in facts.plan.sets.values() for tag in tags}
    found = []
    for key, entry in facts.index.lexicon.entries.items():
        mask, text = facts.named(entry.spelling) if entry.tag else (0, "")
        count, is_own = facts.size_of(mask), key in facts.own_tags or bool(facts.game.contents)
        is_few = count <= _MOST_TAGGED * facts.deck.size
        is_telling = key in planned or (is_few and count >= _FEWEST_TAGGED)
        # A land's colours have tables of their own.
        is_land_mark = facts.game.mana and (key.upper() in COLOURS or (key == "land" and LANDS not in facts.sets))
        if count and (is_own or is_telling) and not is_land_mark:
            is_notable = is_own and is_few and key not in planned
            fields: Fields = {"name": entry.label, "cards": text, "count": count, "is_notable": is_notable}
            found.append(((not is_own, key not in planned, -count), fields))
    return (fields for _, fields in sorted(found, key=lambda tag: tag[0]))


def _effects(facts: Facts) -> Iterator[tuple[int, Effect, EffectBinder]]:
    with suppress(QuestionError):
        binder = EffectBinder(facts.cards, facts.deck.aside, facts.game.mana)
        for mask in facts.by_name.values():
            for effect in dict.fromkeys(binder.effects[at] for at in members(mask)):
                if effect:
                    yield sum(1 << at for at in members(mask) if binder.effects[at] == effect), effect, binder


def _lookers(facts: Facts) -> Iterator[Fields]:
    """Cards that look among the top few for something in particular."""
    for mask, effect, binder in _effects(facts) if facts.trusts_data else ():
        look = next((step for step in effect.all_steps if isinstance(step, Look)), None)
        if look and look.cards and (targets := binder.phrases[look.cards.text].mask):
            count = facts.size_of(targets) - bool(targets & mask)
            one = facts.cards[next(members(mask))]
            fields: Fields = {"name": one.name, "cards": facts.written(mask), "n": look.number}
            yield {**fields, "targets": facts.written(targets), "count": count}


def _diggers(facts: Facts) -> Iterator[Fields]:
    """Cards that draw, look or search."""
    for mask, effect, _ in _effects(facts):
        if any(isinstance(step, Draw | Look | Search) for step in effect.all_steps):
            yield from _cards(facts, mask)


SUBJECTS: dict[str, Callable[[Facts], Iterator[Fields]]] = {
    "goals": _goals,
    "commanders": _commanders,
    "colours": _colours,
    "colour needs": _colour_needs,
    "cards": _cards,
    "basics": _basics,
    "copies": _copies,
    "one-ofs": _one_ofs,
    "tags": _tags,
    "lookers": _lookers,
    "diggers": _diggers,
}
