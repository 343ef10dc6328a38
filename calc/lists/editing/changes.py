"""Reading and applying changes such as `+2 Opt, -2 Shock`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from calc import limits
from calc.errors import DeckError, QuestionError, Span
from calc.language.lexicon import Entry, Found, Lexicon, key_of
from calc.language.names import unknown_name
from calc.language.syntax import Name
from calc.lists.bags import BAG, with_values
from calc.lists.editing.naming import known_tag, lexicon_of, not_drawn
from calc.lists.hashtags import marked_card
from calc.lists.merging import merge_copies
from calc.lists.parsed import SIDEBOARD
from calc.lists.printings import with_printing
from calc.lists.reading import read_list
from calc.model.card_sets import members
from calc.model.deck import Card, Deck, fold
from calc.model.lands import basic_colour

# Phones turn a hyphen into a dash.
_DASHES = "−–—"
_SIGNS = f"-+{_DASHES}"
_SIGN = re.compile(rf"([{_SIGNS}])\s*")
_COUNT = re.compile(r"([0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\s*[xX×]\s+|[x×](?=[A-Z])|\s+|(?=[^\W\d]))")
_ANOTHER_CARD = re.compile(r"\s*(?:[,;/&\n]|and\b)")
_FORCED = re.compile(r'["“„]([^"“”]+)["”“]|\[\[(.+?)\]\]')
# A comma, a dash or `and` may be part of a name, so a change ends only where a sign or a count follows.
_END = re.compile(
    rf"""[\s,;]{{0,20}}$
    | [,;\n]\s{{0,20}}(?:and\s)?(?=[{_SIGNS}]|(?<=\s)\d+x?\s)
    | \s(?:and\s)?(?=[{_SIGNS}][\w"“\[])""",
    re.VERBOSE | re.IGNORECASE,
)
# A longer number may be a passcode.
_NO_NAME = re.compile(r"\s*[0-9]{0,2}\s*")
_MOST_DIGITS = 20
_MOST_CHOICES = 20
_GAP = re.compile(r"[\s,;]*")


@dataclass(frozen=True)
class Change:
    # As typed, with a negative count for copies that go.
    card: Card
    span: Span
    # The entries of the deck that it names; none for a new card.
    places: tuple[int, ...] = ()
    # The card of the deck or its sideboard, if it was named by a word that could be another card's whole name.
    short_for: str = ""
    # Set where a tag was named in place of a card; `places` are then all of its cards.
    tag: str = ""

    def as_new_card(self) -> "Change":
        return Change(self.card, self.span)


def read_changes(text: str, deck: Deck, game: str) -> list[Change]:
    """Those that name a tag cannot be applied as they are."""
    lexicon = lexicon_of(deck, tags=False)
    text = re.sub(rf"[{_DASHES}](?=\d)", "-", text)
    changes: list[Change] = []
    position = _skip(text, 0)
    while position < len(text):
        sign = _SIGN.match(text, position)
        if not sign:
            raise _error("Begin each change with + or -.", text, (position, position + 1))
        count, start = _count(text, sign.end(), lexicon)
        forced = _FORCED.match(text, start)
        known = _known(lexicon, text, start)
        end = _END.search(text, max(start, forced.end() if forced else 0, known.end if known else 0))
        span = start, end.start() if end else len(text)
        if not count or (not known and _NO_NAME.fullmatch(text, *span)):
            raise _error("Each change needs a number above 0 and a card.", text, (position, max(span[1], start)))
        changes.append(_change(text, span, count if sign[1] == "+" else -count, deck, lexicon, game))
        position = _skip(text, end.end()) if end else len(text)
    if not changes:
        raise _error("There is no change in that.", text, (0, len(text)))
    return changes


def apply_changes(text: str, stored: Deck, seen: Deck, changes: Sequence[Change]) -> Deck:
    """Copies are added first, so the order of the changes does not matter."""
    cards = list(stored.cards)
    for change in sorted(changes, key=lambda change: change.card.count < 0):
        card, places = change.card, change.places
        if change.tag:
            raise _error(f"{change.tag} is a tag. Name a card, or put a new card's name in quotes.", text, change.span)
        if len({(frozenset(seen.cards[place].tags), str(seen.cards[place].attributes)) for place in places}) > 1:
            choices = " or ".join(with_printing(seen.cards[place]) for place in places[:_MOST_CHOICES])
            raise _error(f"Cards of that name differ in their tags. Say which: {choices}.", text, change.span)
        if not places:
            cards.append(_with_tags_from_aside(replace(card, name=change.short_for or card.name), stored, seen))
            continue
        if card.count > 0:
            first = cards[places[0]]
            (cards[places[0]],) = merge_copies([first, replace(card, name=first.name, code=first.code)])
            continue
        wanted, held = -card.count, sum(cards[place].count for place in places)
        if wanted > held:
            raise _error(f"The deck has only {held:,} {seen.cards[places[0]].name}.", text, change.span)
        for place in reversed(places):
            taken = min(wanted, cards[place].count)
            cards[place] = replace(cards[place], count=cards[place].count - taken)
            wanted -= taken
    changed = replace(stored, cards=merge_copies(cards))
    return with_values(changed) if changed.game == BAG else changed


def _with_tags_from_aside(card: Card, stored: Deck, seen: Deck) -> Card:
    """A card that comes in from the sideboard brings its tags, though the list knew it only by a number."""
    known = [aside.card for aside in seen.aside if fold(aside.card.name) == fold(card.name)]
    names = {fold(name) for one in (card, *known) for name in (one.name, *one.aliases)}
    for aside in stored.aside:
        if fold(aside.card.name) in names and card.code in ("", aside.card.code):
            (both,) = merge_copies(
                [replace(aside.card, count=1), replace(card, name=aside.card.name, code=aside.card.code)]
            )
            return replace(both, count=card.count)
    return card


def _change(text: str, span: Span, count: int, deck: Deck, lexicon: Lexicon, game: str) -> Change:
    typed = text[slice(*span)].strip()
    if not _entry(typed, lexicon) and _entry(typed.removesuffix("."), lexicon):
        typed = typed.removesuffix(".")
    forced = None if _entry(typed, lexicon) else _FORCED.match(typed)
    card = replace(_card(typed, forced, lexicon, game, text, span), count=count)
    entry = _entry(with_printing(card), lexicon) or (None if card.code else _entry(card.name, lexicon))
    name = Name(key_of(card.name), card.name, span)
    short_for = ""
    if entry is None and not (count > 0 and (forced or card.code)):
        if tag := known_tag(deck, card.name):
            places = (place for place, held in enumerate(deck.cards) if fold(tag) in map(fold, held.tags))
            return Change(card, span, tuple(places), tag=tag)
        fits = lexicon.abbreviated(name.key)
        if count > 0 and not fits and not basic_colour(card.name):
            waiting = lexicon_of(Deck(_waiting(deck)), tags=False).abbreviated(name.key)
            if len(waiting) == 1:
                return Change(card, span, short_for=waiting[0].label)
        # `+1 Island` adds an Island, although the word fits the deck's Tropical Island.
        if len(fits) == 1 and not (count > 0 and basic_colour(card.name)):
            entry, short_for = fits[0], fits[0].label
        elif count < 0:
            raise unknown_name(name, text, lexicon)
    if entry and entry.card:
        return Change(card, span, tuple(members(entry.card)), short_for)
    if entry and count < 0:
        raise not_drawn(entry, name, text)
    if entry and entry.aside and not short_for:
        card = replace(card, name=entry.aside.card.name)
    return Change(card, span)


def _waiting(deck: Deck) -> tuple[Card, ...]:
    return tuple(aside.card for aside in deck.aside if aside.zone in (SIDEBOARD, "side deck", "maybeboard"))


def _card(typed: str, forced: re.Match[str] | None, lexicon: Lexicon, game: str, text: str, span: Span) -> Card:
    """A name that the deck lacks is read like a line of a list, with any printing and tags."""
    if len(typed.partition("#")[0]) > limits.CARD_NAME_LENGTH and not forced:
        raise _error(f"That is too long: a name has at most {limits.CARD_NAME_LENGTH} characters.", text, span)
    if forced:
        marks = typed[forced.end() :].strip()
        if not marks or marks.startswith("#"):
            return marked_card((forced[1] or forced[2]).strip(), 1, marks)
    elif _entry(typed, lexicon) or typed.isdecimal():
        return Card(typed)
    elif not ((known := _known(lexicon, typed, 0)) and _ANOTHER_CARD.match(typed, known.end)):
        with suppress(DeckError):
            line = read_list(f"1 {typed}", game)
            # The reader forgives what may be a second count, which must not be lost here.
            if line.size == 1 and not line.aside and fold(line.cards[0].name)[:1] == fold(typed)[:1]:
                return line.cards[0]
    message = "I cannot read that as one card. Give each card its own + or -, or put a new card's name in quotes."
    raise _error(message, text, span)


def _count(text: str, start: int, lexicon: Lexicon) -> tuple[int, int]:
    """The number after a sign, and where the card's name starts. In `-7 Colored Fish`, 7 is part of the name."""
    counted = _COUNT.match(text, start)
    if not counted:
        return 1, start
    if _known_end(text, start, lexicon):
        if text.startswith(("+", "-"), counted.end()) and _known_end(text, counted.end(), lexicon):
            message = "That could be one change or two. Put a comma between two changes, or the card's name in quotes."
            raise _error(message, text, (start, counted.end() + 1))
        return 1, start
    return int(counted[1].replace(",", "")[:_MOST_DIGITS]), counted.end()


def _known(lexicon: Lexicon, text: str, start: int) -> Found | None:
    """Among changes, a name such as `+1` has to be written with its sign."""
    found = lexicon.longest(text, start)
    lacks_sign = found and found.entry.spelling[0] in "+-" and found.entry.spelling[0] != text[start]
    return None if lacks_sign else found


def _entry(name: str, lexicon: Lexicon) -> Entry | None:
    found = _known(lexicon, name, 0)
    return found.entry if found and found.end == len(name) else None


def _known_end(text: str, start: int, lexicon: Lexicon) -> bool:
    """Whether a known name is all that is left of this change."""
    found = _known(lexicon, text, start)
    return bool(found and _END.match(text, found.end))


def _skip(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _error(message: str, text: str, span: Span) -> QuestionError:
    return QuestionError(message, text=text, span=span)
