"""A question in a player's own words, put into the short form."""

from contextlib import suppress

from calc.binding.bind import bind, game_and_deck
from calc.binding.index import DeckIndex
from calc.binding.situation import Situation
from calc.budget import Budget
from calc.errors import CalcError
from calc.language.plain.paraphrase import Contents, Offer, OffTopicError, Paraphrase, Setting, UnreadError
from calc.language.plain.reader import read_plain
from calc.lists import fixed_set
from calc.model.card_sets import size_of
from calc.model.deck import Deck
from calc.model.figures import Figure
from calc.model.games import Game
from calc.queries.counting import side_chances
from calc.queries.ignored import ignored_effects
from calc.queries.reading import read

__all__ = ["OffTopicError", "Offer", "Paraphrase", "UnreadError", "paraphrases", "restated"]
_CHECK_WORK = 50_000


def paraphrases(situation: Situation, game_assumed: bool = True, query: str = "") -> list[Paraphrase]:
    """The fair readings, the likeliest first. `query` is `solve`, `turns` or `mulligan` where one of those asks.

    Raises UnreadError, whose offers can all be answered.
    """
    game, deck = game_and_deck(situation)
    text = situation.question if isinstance(situation.question, str) else situation.question.text
    known = None if situation.deck is None else deck if isinstance(deck, int) else _contents(deck, game)
    has_point = situation.has_point or query == "turns"
    setting = Setting(game, _own_set, game_assumed, known, has_point, bool(situation.hand), query)
    try:
        first, *others = read_plain(text, setting)
    except UnreadError as error:
        offers, error.offers = error.offers, []
        for offer in offers:
            with suppress(CalcError):
                error.offers.append(_checked(offer, situation, query))
        raise
    if query not in ("solve", "turns", "mulligan"):
        _refuse_if_certain(text, restated(situation, first), first)
    return [first, *(other for other in others if other != first)]


def restated(situation: Situation, paraphrase: Paraphrase) -> Situation:
    """The situation, with the question and the options that the words gave."""
    options = {name: value for name, value in paraphrase.options.items() if name in Situation._fields}
    return situation._replace(question=paraphrase.question, **options)  # type: ignore[arg-type]


def _refuse_if_certain(text: str, situation: Situation, paraphrase: Paraphrase) -> None:
    """Hardly anyone asks about what must happen, or cannot. So such an answer is a sign of words misread."""
    try:
        reading = read(situation._replace(effects="off"))
    except CalcError:
        return
    chance = side_chances(reading.problem, [reading.point], Budget(_CHECK_WORK)).get(reading.point)
    # What cannot happen by draws alone is just what players ask of their ramp.
    if chance in (0, 1) and not (situation.stated_effects or ignored_effects(reading, Figure(chance))):
        message = f"I read this as “{paraphrase.question}”, which {'always' if chance else 'never'} happens."
        refusal = UnreadError(f"{message} If that is not what you meant, say it another way.")
        refusal.text, refusal.offers = text, [Offer("That is what I meant", paraphrase)]
        raise refusal


def _contents(deck: Deck, game: Game) -> Contents:
    index = DeckIndex.of(deck, game)
    return Contents(index.lexicon, index.counts)


def _own_set(game: Game) -> Contents | None:
    pieces = fixed_set(game)
    return _contents(pieces, game) if pieces else None


def _checked(offer: Offer, situation: Situation, query: str) -> Offer:
    if not offer.paraphrase.question:
        return offer
    reading = bind(restated(situation, offer.paraphrase), solving="solve" in (offer.query, query))
    if offer.query != "mean":
        return offer
    # An average is asked of one group, and takes no question.
    if len(reading.named) != 1:
        return offer._replace(paraphrase=Paraphrase(""))
    ((name, cards),) = reading.named.items()
    copies, seen = size_of(cards, reading.problem.counts), reading.point.seen
    options = {**offer.paraphrase.options, "card": name, "copies": copies, "seen": seen}
    return offer._replace(paraphrase=Paraphrase("", options))
