"""Games that were played out, in words."""

from collections import Counter
from collections.abc import Sequence

from calc.lists.printings import counted
from calc.methods.play.stories import Story, Use
from calc.methods.play.tabletop import Event
from calc.model.effects import Place
from calc.queries.free_play import Offer
from calc.wording.numbers import plural
from calc.wording.sentences import listed, sentence

_MOST_NAMES = 12
_MOVED: dict[Place, str] = {
    "hand": "take {}",
    "play": "put {} into play",
    "tapped": "put {} into play tapped",
    "top": "put {} on top",
    "bottom": "put {} on the bottom",
    "deck": "shuffle {} back",
    "discard": "discard {}",
}


def story_lines(story: Story) -> list[str]:
    """The opener, each turn until the question is decided, and how that went."""
    after = f" after {plural(len(story.mulligans), 'mulligan')}" if story.mulligans else ""
    before, *turns = story.turns
    return [
        f"Opener{after}: {names_words(story.opener)}." + (f" {sentence(events_words(before))}." if before else ""),
        *turn_lines(turns),
        "✓ Hit." if story.won else "✗ Miss.",
    ]


def turn_lines(turns: Sequence[Sequence[Event]]) -> list[str]:
    return [f"Turn {number}: {events_words(events) or 'no play'}." for number, events in enumerate(turns, 1)]


def events_words(events: Sequence[Event]) -> str:
    return "; ".join(filter(None, map(_event_words, events)))


def offer_labels(offers: Sequence[Offer]) -> list[str]:
    """Ways to pay for one card are told apart by the mana that they leave."""
    labels = [sentence(events_words(offer.events)) or "Leave it as it is" for offer in offers]
    times = Counter(labels)
    return [
        f"{label}, leaving {mana_words(offer.mana_left)}" if times[label] > 1 else label
        for label, offer in zip(labels, offers, strict=True)
    ]


def mana_words(units: Sequence[str]) -> str:
    colours = " ".join("/".join(unit) or "1" for unit in sorted(units))
    return f"{len(units)} mana ({colours})" if any(units) else f"{len(units)} mana"


def use_words(use: Use) -> str:
    takes = f", and most often gets {use.takes}" if use.takes else ""
    share = max(1, round(100 * use.share))
    return f"{use.card}: played in about {share}% of the hits, mostly on turn {use.turn}{takes}."


def names_words(names: Sequence[str], most: int = _MOST_NAMES) -> str:
    return listed([counted(name, number) for name, number in Counter(names).items()], most) or "nothing"


def _event_words(event: Event) -> str:
    names = names_words(event.cards)
    match event.verb:
        case "play" | "use" | "draw" | "see":
            return f"{event.verb} {names}"
        case "miss":
            return f"learn that the deck lacks {names}" if event.cards else ""
        case "find":
            where = "" if event.to == "hand" or not event.cards else f" and {_MOVED[event.to or 'hand'].format('that')}"
            return f"find {names}{where}"
        case "put":
            # The order on top is the choice that was made.
            return _MOVED[event.to or "hand"].format(" over ".join(event.cards) if event.to == "top" else names)
        case "banish":
            return f"banish {plural(event.number, 'card')}"
        case "add":
            return f"add {event.number} mana"
        case "shuffle":
            return "shuffle"
        case "end":
            return "end the turn"
