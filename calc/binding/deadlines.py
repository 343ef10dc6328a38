"""Turns a question's deadlines into zones."""

from collections.abc import Sequence

from calc.errors import QuestionError
from calc.language.syntax import UNDATING, Deadline
from calc.model.games import Game, Going
from calc.model.problem import too_many_seen
from calc.model.zones import DRAWS, LIFE, PRIZES, Point, Zone, pile_of, place, seen_by


class Calendar:
    __slots__ = ("apart", "game", "going", "held", "known", "new_cards_only", "out_of_reach", "size", "text")

    def __init__(self, game: Game, going: Going, size: int | None, known: int, text: str) -> None:
        self.game = game
        self.going: Going = going
        # None where the cards never run out.
        self.size = size
        # The cards in hand, and those that `next` and `more` count on from, which `given` can add to.
        self.held = self.known = known
        self.new_cards_only = False
        self.text = text
        # In a game under way, these are the prizes or the life that is left.
        self.out_of_reach = 0
        self.apart: dict[str, int] = {}

    def zone(self, deadline: Deadline) -> Zone:
        kind, number = deadline.kind, deadline.number
        if kind in ("prized", "life"):
            return self._pile(deadline)
        if kind in ("turn", "opener", "street", "on street"):
            point = Point(self.game.seen(number, self.going), number if kind == "turn" else None)
        else:
            point = Point(number + {"next": self.known, "next place": self.held}.get(kind, 0))
        if self.size is not None and point.seen > self.size >= 0:
            raise QuestionError(too_many_seen(point, self.size, self.game).message, text=self.text, span=deadline.span)
        if kind in UNDATING:
            return place(point.seen)
        return seen_by(point).after(self.known if kind in ("next", "on street") and self.new_cards_only else 0)

    def latest(self, deadlines: Sequence[Deadline]) -> Zone | None:
        """The last of those that say by when the player's own cards are seen."""
        own = (one for one in deadlines if one.kind not in UNDATING and (self.game.streets or not one.is_theirs))
        zones = [zone for zone in map(self.zone, own) if zone.edges]
        return max(
            zones, key=lambda one: (one.edges[-1], -1 if one.turn is None else one.turn, len(one.edges)), default=None
        )

    def set_apart(self, zone: Zone) -> Zone:
        """Notes the cards that it keeps out of the draws."""
        for pile, _, stop in zone.stretches:
            if pile != DRAWS:
                self.apart[pile] = max(stop or 0, self.apart.get(pile, 0))
        return zone

    def _pile(self, deadline: Deadline) -> Zone:
        pile, usual = (LIFE, self.game.life) if deadline.kind == "life" else (PRIZES, self.game.prizes)
        usual = min(usual, self.out_of_reach or usual)
        if not usual:
            example = "trigger=12 in life game:onepiece" if pile == LIFE else "A prized with A=2 game:pokemon"
            message = f"{self.game.name} has no {pile.removesuffix('s')} cards."
            raise QuestionError(message, text=self.text, span=deadline.span, example=example)
        if pile == PRIZES and deadline.number > usual:
            raise QuestionError(f"There are only {usual} prizes.", text=self.text, span=deadline.span)
        return self.set_apart(pile_of(pile, deadline.number or usual))
