"""Turns a question's deadlines into zones."""

from collections.abc import Sequence

from calc.errors import QuestionError
from calc.language.syntax import Deadline
from calc.model.games import Game, Going
from calc.model.problem import too_many_seen
from calc.model.zones import PRIZES, Point, Zone, pile_of, seen_by


class Calendar:
    __slots__ = ("apart", "game", "going", "known", "new_cards_only", "size", "text")

    def __init__(self, game: Game, going: Going, size: int, known: int, text: str) -> None:
        self.game = game
        self.going: Going = going
        self.size = size
        # The cards that `next` and `more` count on from.
        self.known = known
        self.new_cards_only = False
        self.text = text
        self.apart: dict[str, int] = {}

    def zone(self, deadline: Deadline) -> Zone:
        if deadline.kind == "prized":
            if not self.game.prizes:
                message, example = f"{self.game.name} has no prize cards.", "A prized with A=2 game:pokemon"
                raise QuestionError(message, text=self.text, span=deadline.span, example=example)
            return self._pile(PRIZES, self.game.prizes)
        if deadline.kind in ("turn", "opener"):
            turn = deadline.number if deadline.kind == "turn" else None
            point = Point(self.game.seen(deadline.number, self.going), turn)
        else:
            point = Point(deadline.number + (self.known if deadline.kind == "next" else 0))
        if point.seen > self.size >= 0:
            raise QuestionError(too_many_seen(point, self.size, self.game).message, text=self.text, span=deadline.span)
        return seen_by(point).after(self.known if deadline.kind == "next" and self.new_cards_only else 0)

    def latest(self, deadlines: Sequence[Deadline]) -> Zone | None:
        """The last of those that fall on the player's own draws."""
        zones = [zone for zone in map(self.zone, deadlines) if zone.edges]
        return max(
            zones, key=lambda one: (one.edges[-1], -1 if one.turn is None else one.turn, len(one.edges)), default=None
        )

    def _pile(self, name: str, size: int) -> Zone:
        self.apart[name] = max(size, self.apart.get(name, 0))
        return pile_of(name, size)
