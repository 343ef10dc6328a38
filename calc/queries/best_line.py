"""How the best line plays: the working of an answer with effects."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from calc.budget import Budget
from calc.methods.play.stories import Story, Use, sample_games, uses
from calc.model.effects import Effect
from calc.model.figures import Figure
from calc.model.played import PlayedProblem
from calc.queries.counting import SIDE_WORK, best_or_piloted, figures, side_chances
from calc.queries.reading import Reading

_GAMES = 300


@dataclass(frozen=True)
class BestLine:
    reading: Reading
    figure: Figure
    # At the same point with no card played; None if that is too wide, or means nothing.
    unplayed: Figure | None
    effects: dict[str, Effect]
    games: int
    uses: Sequence[Use]
    story: Story


def best_line(reading: Reading, played: PlayedProblem, budget: Budget) -> BestLine:
    problem, point = reading.problem, reading.point
    figure = figures(problem, [point], None, budget)[point]
    stories = told_games(played, None, 0, _GAMES, budget, is_solved=not figure.estimate)
    plain = {} if reading.has_in_play else side_chances(replace(problem, played=None), [point], Budget(SIDE_WORK))
    cards = [*zip(played.cards, played.effects, strict=True), *played.commanders]
    known = {card.name: effect for card, effect in cards if effect}
    # A land that merely enters tapped is no part of the plan.
    used = uses(stories, [name for name, does in known.items() if does != Effect(tapped=does.tapped)])
    used = [use for use in used if use.card in reading.cards_played]
    names = dict.fromkeys([*(use.card for use in used), *reading.cards_played])
    effects = {name: known[name] for name in names if name in known}
    unplayed = Figure(plain[point]) if plain else None
    story = most_telling(stories, reading.cards_played)
    return BestLine(reading, figure, unplayed, effects, len(stories), used, story)


def told_games(
    played: PlayedProblem, floor: int | None, seed: int, number: int, budget: Budget, *, is_solved: bool
) -> list[Story]:
    """By the best choices where those are known."""

    def games(solving: Budget | None) -> list[Story]:
        return sample_games(played, played.point, floor, seed, number, solving)

    return best_or_piloted(lambda: games(budget if is_solved else Budget(0)), lambda: games(None), budget)


def most_telling(stories: Sequence[Story], cards: Sequence[str]) -> Story:
    """The first in which one of the cards was played, a hit if there is one."""

    def shows_a_card(story: Story) -> bool:
        return any(event.verb == "play" and event.cards[0] in cards for turn in story.turns for event in turn)

    return max(stories, key=lambda story: (shows_a_card(story), story.won))
