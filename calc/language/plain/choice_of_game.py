"""Which game a question is about: the one that it names, else the one that its jargon gives away."""

from calc.language.plain.chunks import Chunk
from calc.language.plain.paraphrase import Contents, Setting, UnreadError
from calc.language.plain.vocabulary import signs, vocabulary_of
from calc.model.games import Game, get_game


def games_to_try(text: str, chunks: list[Chunk], setting: Setting) -> list[tuple[Game, Contents | None]]:
    """In order, each with its cards, or with none for the question to state its own sizes."""
    named = _narrowest([get_game(chunk.value) for chunk in chunks if chunk.kind == "game"])
    if len(named) > 1:
        raise UnreadError(f"I read two games here: {named[0].name} and {named[1].name}.")
    game = _narrowest([*named, setting.game])[0]
    if isinstance(setting.deck, Contents):
        return [(game, setting.deck)]
    sets = []
    if not named and setting.game_assumed and not any(chunk.kind == "other_game" for chunk in chunks):
        hinted = _hinted(text)
        deck_games = [one for one in hinted if not one.contents]
        sets = [] if deck_games else hinted
        game = deck_games[0] if len(deck_games) == 1 else game
    own_sets = [(one, setting.set_of(one)) for one in (*sets, game) if one.contents and setting.deck is None]
    # `9 outs by the river` states a size, and takes the rest from the game.
    with_outs = [(one, None) for one in sets if any(p.kind == "street" for p in vocabulary_of(one).phrases_in(text))]
    return [*own_sets, *with_outs, (game, None)]


def _narrowest(games: list[Game]) -> list[Game]:
    """Of Magic and Commander, Commander."""
    broader = {game.words.get("like") for game in games}
    return [game for game in dict.fromkeys(games) if game.id not in broader]


def _hinted(text: str) -> list[Game]:
    return _narrowest([get_game(phrase.value) for phrase in signs().phrases_in(text)])
