"""Which cards each term looks at."""

from dataclasses import dataclass

from calc.language.plain.chunks import Chunk
from calc.language.plain.mention import ONWARD, VERBS, Mention
from calc.language.plain.paraphrase import Forks, UnreadError
from calc.language.plain.scene import Scene
from calc.language.syntax import Deadline, DeadlineKind
from calc.model.games import all_games

OPENERS = ("opener", "hand_of")
_SAY_EACH_TURN = "Say each turn, as in “a 1 drop by turn 1 and a 2 drop by turn 2”."
_FURTHER = ("next", "next_turns", "draws", "after_draws")


@dataclass
class Clock:
    scene: Scene
    forks: Forks
    # Some cards are in hand or given, so draws count on from them.
    has_hand: bool

    @property
    def opener(self) -> int:
        return self.scene.game.seen(0, self.scene.going)

    def cards_by(self, deadline: Deadline | None) -> int:
        """Not counting a hand before `next`."""
        if not deadline or deadline.kind in ("opener", "turn"):
            return self.scene.game.seen(deadline.number if deadline else 0, self.scene.going)
        return self.scene.game.prizes if deadline.kind == "prized" else deadline.number

    def deadlines(self, mentions: list[Mention], times: list[Chunk]) -> dict[Mention, Deadline]:
        deadlines = self._as_stated(mentions, times)
        for mention in _in_opener(deadlines):
            deadlines[mention] = Deadline("opener", 0, mention.span)
        return deadlines

    def _as_stated(self, mentions: list[Mention], times: list[Chunk]) -> dict[Mention, Deadline]:
        """A time covers the mentions before it, back to the time before; in `turn 1 A, turn 2 B`, those after it."""
        if not times:
            return self._by_cost(mentions)
        if "curve" in self.scene.kinds and len(times) < len(mentions):
            raise UnreadError(_SAY_EACH_TURN)
        slots: dict[int, list[Chunk]] = {}
        for time in times:
            slots.setdefault(
                sum(mention.span[0] < time.span[0] or mention.time is time for mention in mentions), []
            ).append(time)
        is_around = slots.keys() == {0, len(mentions)} and not self._leads(slots[0], mentions)
        are_two_points = len(mentions) > 1 and {"turn", "opener"} <= {time.kind for time in times}
        if len(slots) == 1 or (is_around and not are_two_points):
            return dict.fromkeys(mentions, self.merged(times))
        places = sorted(slots)
        if places[0] == 0 and places[-1] < len(mentions):
            owners = [max(place for place in places if place <= index) for index in range(len(mentions))]
        else:
            # `my opener has A, and B by turn 3`
            ends = [place for place in places if place]
            owners = [next((place for place in ends if place > index), ends[-1]) for index in range(len(mentions))]
            if places[0] == 0 and self._leads(slots[0], mentions):
                owners[: ends[0] - 1] = [0] * (ends[0] - 1)
            elif places[0] == 0 and (
                len(slots[0]) > 1 or slots[0][0].kind != "hand_of" or slots[0][0].number != self.opener
            ):
                raise UnreadError("I cannot tell which cards this is about.", slots[0][0].span)
        return {mention: self.merged(slots[owner]) for mention, owner in zip(mentions, owners, strict=True)}

    def _by_cost(self, mentions: list[Mention]) -> dict[Mention, Deadline]:
        """On curve, and in `a 1 drop into a 2 drop`, each cost is the turn."""
        is_curve = "curve" in self.scene.kinds
        costs = {mention: mention.noun.cost for mention in mentions if mention.noun and mention.noun.cost}
        is_said = is_curve or any("on_curve" in one.marks or "then" in one.joins for one in mentions)
        if is_said and len(costs) == len(mentions) and not self.scene.game.is_shared:
            for mention in mentions:
                mention.marks.discard("on_curve")
            return {mention: Deadline("turn", cost, mention.span) for mention, cost in costs.items()}
        if is_curve:
            raise UnreadError(_SAY_EACH_TURN)
        return {}

    def checked(
        self, asked: list[Mention], deadlines: dict[Mention, Deadline], has_point: bool
    ) -> dict[Mention, Deadline]:
        """Where no game's opener applies, the question has to say both the deck and the draw."""
        scene, pieces = self.scene, f"{self.scene.game.piece}s"
        if scene.midgame and (placed := next((mention for mention in asked if mention.place), None)):
            raise UnreadError(f"I cannot tell whether the {pieces} left include those “{placed.place}”.", placed.span)
        by_rules = any(deadline.kind in ("turn", "opener") for deadline in deadlines.values())
        is_sized = scene.size or scene.has_deck or self.has_hand
        if not is_sized and ("left" in scene.kinds or (scene.has_outs and not by_rules)):
            whole = {f"The whole deck of {scene.game.size}": f", deck of {scene.game.size}"}
            message = f"How many {pieces} are left? Add it, as in “41 {pieces} left”."
            raise UnreadError(message, None, {} if "left" in scene.kinds else whole)
        has_rules = not (scene.midgame or scene.is_bag or "other_game" in scene.kinds)
        if not has_rules and (by_rules or not (is_sized or scene.game.contents)):
            raise UnreadError(f"Say how many {pieces} there are and how many you draw, as in “41 {pieces}, 2 draws”.")
        if by_rules:
            self._check_game()
        points = {(deadline.kind, deadline.number) for deadline in deadlines.values()}
        if scene.kinds & {"next", "next_turns"} and len(points) > 1 and not self.has_hand:
            raise UnreadError(f"For the next {pieces}, say what is left, as in “41 {pieces} left, 9 lands, next 2”.")
        if deadlines or has_point or any("on_curve" in mention.marks for mention in asked):
            return deadlines
        if any(set(mention.joins) & {"before", "then"} for mention in asked) or all(map(self._has_own_cards, asked)):
            return deadlines
        if scene.game.streets and not scene.has_outs:
            repairs = {words.capitalize(): f", {words}" for words in ("in 2 cards", "in 5 cards", "in 7 cards")}
            raise UnreadError("By when? Add it, as in “preflop” or “by the river”.", None, repairs)
        opens = any(mention.marks & {"open", "hand", "in_hand"} for mention in asked) or "hand" in scene.kinds
        # `an ace from a standard deck` is about no game's hand.
        is_bare_set = scene.is_hinted and bool(scene.game.contents)
        is_of_opener = scene.is_whole_deck and not (scene.has_outs or is_bare_set or "open-ended" in scene.kinds)
        # `if I have an Elf, how often do I have a Forest`
        is_later = "hand" in scene.options or any(one.marks & {*ONWARD, "draw", "get", "look"} for one in asked)
        is_later |= any(one.amount_kind == "ordinal" for one in asked) or "kept" in scene.kinds
        if has_rules and not (self.has_hand and is_later) and (opens or is_of_opener):
            self._check_game()
            return deadlines
        only = asked[0]
        is_next = scene.midgame or scene.has_outs or ((scene.is_bag or is_bare_set) and "a" in only.marks)
        if len(asked) > 1 or only.low > 1 or only.high or not is_next or self.has_hand:
            repairs = {f"Draw {number}": f", in the next {number}" for number in (1, 2, 3)}
            if has_rules and scene.is_whole_deck and not (self.has_hand or scene.game.contents):
                repairs = {when.capitalize(): f", {when}" for when in ("in my opener", "by turn 3", "by turn 6")}
            raise UnreadError(f"How many {pieces} do you draw? Add it, as in “draw 3” or “by turn 3”.", None, repairs)
        scene.notes.append("No number of draws is given, so this is for one.")
        return {only: Deadline("cards", 1, only.span)}

    def _has_own_cards(self, mention: Mention) -> bool:
        """A poker hand, a street or another player's rack says itself how many cards there are."""
        is_term = bool(mention.noun and mention.noun.is_excerpt)
        return bool(self.scene.game.contents and (is_term or mention.player or mention.place))

    def _check_game(self) -> None:
        """An opener and turns need a game, and the one that was assumed has no such deck."""
        scene = self.scene
        if not (scene.is_assumed and scene.size):
            return
        games = [game for game in all_games() if game.size == scene.size and not game.contents]
        if games and not any(game.is_like(scene.game) for game in games):
            message = f"Which game has this {scene.game.pile} of {scene.size}? Name it, or say how many cards you see."
            raise UnreadError(message, None, {game.name: f", {game.id}" for game in games})

    @staticmethod
    def _leads(times: list[Chunk], mentions: list[Mention]) -> bool:
        is_near = (not {"pause", "stop"} & set(mentions[0].joins[-1:]) and "ask" not in mentions[0].marks) or times[
            -1
        ].kind == "opener"
        return len(mentions) > 1 and not mentions[0].time and times[-1].kind in ("turn", "opener") and is_near

    def merged(self, times: list[Chunk]) -> Deadline:
        """Several times may say one thing: `by turn 3 (10 cards)`, `opener plus 2 draws`."""
        if len({(time.kind.replace("prizing", "prized"), time.numbers) for time in times}) == 1:
            return self._single(times[0])
        by_kind = {time.kind: time for time in times}
        if len({(time.kind, time.numbers) for time in times}) == len(by_kind) and (merged := self._merge(by_kind)):
            return Deadline(*merged, times[0].span)
        raise UnreadError("I read more than one point in the game here. Ask about one at a time.", times[-1].span)

    def _merge(self, times: dict[str, Chunk]) -> tuple[DeadlineKind, int] | None:
        hand = times["hand_of"].number if "hand_of" in times else self.opener
        rest = {kind: time for kind, time in times.items() if kind not in ("opener", "hand_of")}
        if not rest:
            return "cards", hand
        if len(rest) == 1:
            ((kind, time),) = rest.items()
            if kind in (*_FURTHER, "nth_draw") and not self.has_hand:
                return "cards", hand + self._draws(time)
            if kind == "seen":
                return ("cards", time.number) if time.number == hand or "hand_of" not in times else None
            single = self._single(time)
            if single.kind == "turn" and hand not in (self.opener, self.cards_by(single)):
                return None
            return single.kind, single.number
        if len(rest) == 2 and "turn" in rest:
            (other,) = (time for kind, time in rest.items() if kind != "turn")
            if self.scene.midgame:
                return "cards", self._single(other).number
            turn = self._single(rest["turn"])
            cards = other.number + (hand if other.kind in _FURTHER else 0) if other.numbers else -1
            if other.value == "extra" and not self.has_hand:
                # As many as the turns bring may be those very draws.
                return None if cards == self.cards_by(turn) else ("cards", self.cards_by(turn) + other.number)
            if cards == self.cards_by(turn):
                return "turn", turn.number
            if abs(cards - self.cards_by(turn)) == 1 and other.kind == "seen" and "going" not in self.scene.options:
                return "cards", cards
        return None

    def _draws(self, time: Chunk) -> int:
        return time.number * (self.scene.game.draw if time.kind == "next_turns" else 1)

    def _single(self, time: Chunk) -> Deadline:
        return Deadline(*self._place(time), time.span)

    def _place(self, time: Chunk) -> tuple[DeadlineKind, int]:
        kind, scene = time.kind, self.scene
        if kind in ("opener", "prized", "prizing"):
            return "opener" if kind == "opener" else "prized", 0
        if kind == "turn":
            return "turn", time.number
        if kind == "before_turn":
            return "turn", max(time.number - 1, 0)
        if kind in ("seen", "hand_of"):
            return "cards", time.number
        draws = self._draws(time)
        if self.has_hand:
            return "next", draws
        has_opener = scene.is_whole_deck and not scene.game.contents
        if has_opener and kind in ("after_draws", "nth_draw"):
            if not self.forks.other_way(f"Only {draws} seen, with no opener"):
                return "cards", self.opener + draws
        elif has_opener and kind == "draws" and draws < self.opener and self.forks.other_way("After the opener"):
            return "cards", self.opener + draws
        return "cards", draws


def _in_opener(deadlines: dict[Mention, Deadline]) -> list[Mention]:
    """Another clause's time does not cover the Elf in `open an Elf and draw a Bear by turn 3`, or `in hand`, prizes."""
    opened, is_opening = [], False
    for mention, deadline in deadlines.items():
        is_opening = "open" in mention.marks or (is_opening and not mention.marks & {*VERBS, "has"})
        if is_opening or (deadline.kind == "prized" and "in_hand" in mention.marks):
            opened.append(mention)
    later = [one for one in opened if not one.time and deadlines[one].kind in ("turn", "prized")]
    is_one_clause = len(opened) == len(deadlines)
    return [] if is_one_clause or any(one.time for one in opened) else later
