"""One reading of a question's chunks."""

from dataclasses import replace

from calc.language.plain.chunks import Chunk
from calc.language.plain.gathering import gather
from calc.language.plain.known_deck import KnownDeck
from calc.language.plain.logic import TreeBuilder
from calc.language.plain.mention import Mention
from calc.language.plain.order import settle_order_words
from calc.language.plain.paraphrase import Contents, Forks, Paraphrase, Setting, UnreadError
from calc.language.plain.roles import NOTHING_ASKED, assign_roles, check_all_are_asked
from calc.language.plain.scene import read_scene
from calc.language.plain.stated_groups import StatedGroups
from calc.language.plain.subject import NOWHERE, Cards, Subject
from calc.language.plain.times import OPENERS, Clock
from calc.language.printer import write
from calc.language.syntax import Deadline, Name, Node, Not
from calc.model.games import Game


class Interpreter:
    def __init__(
        self, text: str, chunks: list[Chunk], setting: Setting, game: Game, contents: Contents | None, forks: Forks
    ) -> None:
        """Without `contents`, the question has to state its own sizes."""
        self.setting = setting
        self.forks = forks
        self.scene, chunks = read_scene(chunks, game, has_deck=bool(setting.deck or contents))
        self.scene.is_hinted = game is not setting.game and "game" not in self.scene.kinds
        if game is not setting.game or "game" in self.scene.kinds:
            self.scene.options = {"game": game.id, **self.scene.options}
        else:
            self.scene.is_assumed = setting.game_assumed
        self.chunks = chunks
        found, self.times = gather(chunks)
        if not found:
            raise UnreadError(NOTHING_ASKED)
        self.subject: Subject = (
            KnownDeck(text, found, self.scene, contents, forks)
            if contents
            else StatedGroups(text, found, self.scene, forks)
        )
        self.roles = assign_roles(found, self.subject.sizing, self._masks_of, self.scene)
        asking = [one for one in self.roles.asked if one.mood == "ask"] or self.roles.asked[-1:]
        if placed := next((one for one in found if one.place and one not in asking), None):
            raise UnreadError(f"“{placed.place}” can only be asked for. Say how many cards are left.", placed.span)
        has_hand = (
            bool("hand" in self.scene.options or self.roles.held or self.roles.given or setting.has_hand)
            and not self.scene.midgame
        )
        self.clock = Clock(self.scene, forks, has_hand)
        if opponent := next((chunk for chunk in chunks if chunk.kind == "opponent"), None):
            self._check_other_hand(opponent, found, bool(contents))

    def _check_other_hand(self, opponent: Chunk, mentions: list[Mention], has_contents: bool) -> None:
        """A shared set has a zone for it. Else their draw alone, with its own sizes, is asked like yours."""
        roles = self.roles
        theirs = [mention for mention in mentions if mention.player]
        if has_contents and self.scene.game.is_shared and theirs and {*theirs} <= {*roles.asked, *roles.given}:
            return
        for mention in theirs:
            mention.player = ""
        if has_contents or len(roles.asked) > 1 or roles.held or roles.given or "going" in self.scene.options:
            advice = "Write A and opponent has B"
            if not self.scene.game.is_shared:
                advice += "=3, with how many their deck holds, or name that deck with opponent:"
            raise UnreadError(f"I cannot tell whose cards are which. {advice}.", opponent.span)

    def read(self) -> Paraphrase:
        roles, scene = self.roles, self.scene
        self.subject.set_aside(roles.held, roles.gone)
        known_times = self._times_of_known_cards()
        held = self._held(known_times)
        question = ""
        if roles.asked:
            is_about_lands = roles.asked[0].stem in self.subject.nouns["spells_are_not"] and not scene.midgame
            if is_about_lands and "implied" in roles.asked[0].marks and not self.clock.has_hand:
                raise UnreadError(NOTHING_ASKED)
            if "or" in roles.asked[0].joins:
                raise UnreadError("I cannot tell what comes before “or”.", roles.asked[0].span)
            deadlines = self.clock.deadlines(roles.asked, [time for time in self.times if time not in known_times])
            settle_order_words(
                self.chunks, roles.asked, deadlines, is_drawn_singly=scene.is_bag or scene.game.is_shared
            )
            deadlines = self.clock.checked(roles.asked, deadlines, self.setting.has_point)
            asked = TreeBuilder(self.subject, self.clock, self.forks, held).build(roles.asked, deadlines)
            given = self._given(known_times, deadlines.get(roles.asked[-1])) or self._kept_hand(deadlines)
            question = self.subject.write(asked, given)
            check_all_are_asked(roles.asked)
        elif "mulligan" not in scene.kinds:
            raise UnreadError(NOTHING_ASKED)
        if scene.game.mana and any("played" in mention.marks for mention in roles.asked):
            scene.notes.append("This is the chance of drawing the cards: the mana to play them is not counted.")
        return Paraphrase(question, scene.options, notes=tuple(dict.fromkeys(scene.notes)))

    def _kept_hand(self, deadlines: dict[Mention, Deadline]) -> Node | None:
        """A question about Basics alone is about the first deal. But a game starts only from a hand that has one."""
        only, *others = self.roles.asked
        is_of_basics = any(name.removesuffix("s") == only.stem for name in self.scene.game.opener_needs)
        is_of_opener = all(deadline.kind == "opener" for deadline in deadlines.values())
        is_start = any(chunk.value == "start" for chunk in self.chunks)
        is_count = only.low > 1 or (only.low == 1 and only.high is not None)
        if others or not (is_of_basics and is_of_opener and is_count and is_start) or only.is_negated:
            return None
        if self.forks.other_way("Counting mulligans too"):
            return None
        return self.subject.sets_of(only)[0].node

    def _masks_of(self, mention: Mention) -> list[int]:
        return [cards.mask for cards in self.subject.sets_of(mention)]

    def _times_of_known_cards(self) -> list[Chunk]:
        known = self.roles.held + self.roles.given
        times = [mention.time for mention in known if mention.time]
        openers = [time for time in self.times if time.kind in OPENERS and time not in times]
        # `I have drawn 10 cards, and 6 were lands`
        seen = [time for time in self.times if time.kind == "seen" and time not in times]
        if known and (len(times) + len(openers + seen) < len(self.times) or not self.roles.asked or (openers and seen)):
            first = min((mention.span for mention in self.roles.asked), default=known[-1].span)
            times += [time for time in openers if time.span < max(first, known[-1].span) or time.value == "kept"]
            times += [time for time in seen if time.span < known[-1].span]
        return times

    def _held(self, times: list[Chunk]) -> list[tuple[Cards, int]]:
        """The cards in hand that count towards the question."""
        mentions = self.roles.held
        # In `2 lands and 5 spells`, the spells are the other cards.
        mentions = [one for one in mentions if not isinstance(self.subject.sets_of(one)[0].node, Not)] or mentions
        sets = [self.subject.sets_of(mention) for mention in mentions]
        if any(len(own) > 1 or not isinstance(own[0].node, Name) or own[0].node.test for own in sets):
            raise UnreadError("Name the cards that you hold, as in “kept 2 lands and a Bolt”.", mentions[0].span)
        held = [(own[0], mention.low) for own, mention in zip(sets, mentions, strict=True)]
        if self.scene.midgame:
            self._ask_for_the_rest(held)
            return []
        if held and (self.scene.game.streets or "hand" in self.scene.options):
            raise UnreadError("List your cards, as in “I have Ah Kh, the flop is 7h 2h 9c”.", mentions[0].span)
        if held:
            size = self.clock.cards_by(self.clock.merged(times) if times else None)
            if size < self.clock.opener and any(time.kind == "turn" for time in self.times):
                raise UnreadError("After a mulligan, count the draws, as in “in my next 3 draws”.", mentions[0].span)
            items = [(number, write(cards.node)) for cards, number in held]
            items.append((size - sum(number for number, _ in items), "other"))
            if items[-1][0] < 0:
                raise UnreadError(f"That is more than a hand of {size}.", mentions[-1].span)
            self.scene.options["hand"] = ", ".join(f"{number} {name}" for number, name in items if number)
        return held

    def _ask_for_the_rest(self, held: list[tuple[Cards, int]]) -> None:
        """Mid-game the hand is no part of the deck, so a total is asked as the cards still needed."""
        if self.roles.given:
            raise UnreadError("Say how many of each are left, and ask about those.", self.roles.given[0].span)
        for mention in self.roles.asked:
            masks = self._masks_of(mention)
            have = sum(number for cards, number in held if any(cards.mask & mask for mask in masks))
            is_ordinal = bool(mention.amount and mention.amount.kind == "ordinal" and mention.low > 1)
            if is_ordinal and 0 < have < mention.low:
                mention.low -= have
                mention.marks.discard("on_curve")
            elif is_ordinal or (0 < have < mention.low and not (mention.marks & {"further", "draw"} or mention.time)):
                raise UnreadError("Say how many more you need, as in “2 more lands”.", mention.span)

    def _given(self, times: list[Chunk], latest: Deadline | None) -> Node | None:
        given, deadlines = self.roles.given, {}
        for place, mention in enumerate(given):
            if time := next((later.time for later in given[place:] if later.time), None):
                deadlines[mention] = self.clock.merged([time])
            elif times or mention.mood == "kept" or mention.marks & {"open", "in_hand", "hand"}:
                deadlines[mention] = Deadline("opener", 0, NOWHERE)
            elif latest and latest.kind not in ("cards", "opener"):
                raise UnreadError("Say when you have that, as in “in my opener”.", mention.span)
            elif latest:
                deadlines[mention] = latest
        builder = TreeBuilder(self.subject, replace(self.clock, has_hand=False), self.forks, [])
        return builder.build(given, deadlines) if given else None
