"""A sentence for each kind of note. `{0}` and on are the note's values."""

from calc.binding.reading import Note, NoteKind
from calc.model.games import Game
from calc.wording.numbers import many

_SENTENCES: dict[NoteKind, str] = {
    "caution": "{0}",
    "basic lands only": "Only basic lands count here: no other card is tagged land.",
    "two things": "“{0}” is read as two things: {1}.",
    "two things or one card": "“{0}” is read as two things: {1}. For one card that is both, write 1+ ({1}).",
    "no card is all": "No card is {0} at once. For any of them, write ({1}).",
    "no such value": "No card's {0} is “{1}”. Its values include {2}.",
    "no card passes": "No card has {0}.",
    "no card passes the sum": "No card has {0}. For the sum, write total {1}.",
    "groups are names": "For “different”, each declared group counts as one name.",
    "only groups are names": "Each declared group counts as one name, and the other cards as none.",
    "one set meets both": "One {0} can meet both “same” terms, so this does not ask for two different sets.",
    "land model": "Mana: one land a turn, all untapped, no ramp; each cost is paid on its own.",
    "colours depend on play": "The colours of {0} depend on play; the deck's listing tells what I took.",
    "opener is open": "The rest of the opener may be anything. To rule that out, add “{0} other”.",
    "hand is averaged": "The hand does not name every card, so this averages over the hands that fit it.",
    "known cards count": "The {pieces} that you have count too, and not only the new ones.",
    "new cards only": "The {pieces} that you have would settle this, so it is asked of the new ones alone.",
    "starts in opener": "Each {0} starts in the opener.",
    "game's goal": "“{0}” stands for: {1}.",
    "goal names nothing": "The goal {0} names “{1}”, and no card in the deck is that now.",
    "step finds nothing": "{0} looks for {1}, and no card here is that.",
    "other misses the goal": "I took “other” as cards that the goal does not ask for ({0}). If you hold one, name it.",
    "other has no effect": "“other” is taken to be cards with no effect. Name any that have one.",
    "their opener": "The opponent's cards are their opener. For more, write opponent has X by turn 3.",
    "split": "The {0} missing cards lie in two hands of {1}, of which nothing else is known. Either may be the longer.",
    "running total": "The total counts the {1} {0} already out.",
    "new total": "The total leaves out the {1} {0} already out.",
    "resources assumed": "This assumes {0}.",
}


def note_words(note: Note, game: Game) -> str:
    return _SENTENCES[note.kind].format(*note.values, pieces=many(game.piece))


def is_background(note: Note) -> bool:
    """Whether it only restates a rule, where other notes warn of a reading that the player may not have meant."""
    return note.kind in ("land model", "colours depend on play", "starts in opener", "known cards count", "game's goal")
