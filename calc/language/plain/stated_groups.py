"""A question on groups that it gives the sizes of."""

from functools import reduce
from operator import or_

from calc.language.lexicon import key_of, singulars
from calc.language.plain.card_counts import TIMES
from calc.language.plain.group_sizes import Sizer
from calc.language.plain.groups import Group, Groups
from calc.language.plain.inclusions import find_inclusions
from calc.language.plain.mention import VERBS, Mention
from calc.language.plain.name_lists import settle_name_lists
from calc.language.plain.nouns import Noun
from calc.language.plain.paraphrase import Forks, UnknownNameError, UnreadError
from calc.language.plain.roles import LIKELY_SIZE, size_leaning
from calc.language.plain.scene import Scene
from calc.language.plain.subject import Cards, Subject, union
from calc.language.plain.vocabulary import game_words
from calc.language.printer import Excerpt, write_question
from calc.language.syntax import Node
from calc.model.games import DEFAULT_GAME

# Only a question about cards has these.
_CARD_WORDS = {"game", "pile", "in_deck", "turn", "opener", "hand", "hand_of", "open", "size", "copies", "kept"}


class StatedGroups(Subject):
    def __init__(self, text: str, mentions: list[Mention], scene: Scene, forks: Forks) -> None:
        super().__init__(text, mentions, scene)
        self._drop_title()
        settle_name_lists(mentions, self.nouns)
        self.groups = Groups(mentions, self.nouns, text).read()
        Sizer(self.groups).run()
        find_inclusions(self.groups)
        self.sizing = self.groups.sizing
        self._check_names()
        self._leanings = {mention: size_leaning(mention, mentions) for mention in self.sizing if mention.number}
        self._used: set[Group] = set()
        self._forks = forks
        self._size_the_deck(forks)

    def sets_of(self, mention: Mention) -> list[Cards]:
        groups = self.groups
        if mention.noun and mention.noun.is_excerpt:
            self._used.update(groups.all)
            return [Cards(Excerpt.of(mention.noun.typed), 0)]
        if mention.noun:
            return [self._of_noun(mention.noun, groups.of.get(mention, []))]
        own = groups.of.get(mention)
        if not own:
            firsts = {group.mentions[0]: None for group in groups.all if group.size or len(groups.all) == 1}
            chosen = self.referents(mention, sorted(firsts, key=lambda first: first.span))
            own = [group for group in groups.all if group.mentions[0] in chosen]
        return [self._of_group(group) for group in own]

    def set_aside(self, held: list[Mention], gone: list[Mention]) -> None:
        """A size is of the whole deck unless it is said to be left. It has to match the deck's own."""
        midgame = self.scene.midgame
        if gone and not midgame:
            raise UnreadError("Say how many cards are left in all, as in “41 cards left”.", gone[0].span)
        for mention in gone + held:
            own = self.groups.of.get(mention) or self.groups.all
            if len(own) != 1 or own[0].size is None:
                continue
            stated = [other for other in self.sizing if own[0] in self.groups.of[other]]
            of_the_rest = {"left", "deck_left", "deck"} if midgame else {"left"}
            is_left = any(other.marks & of_the_rest for other in stated)
            if not (is_left or midgame) and any("in_deck" in other.marks for other in stated):
                # `2 lands in hand, 22 in the deck`
                is_left = "in_hand" in mention.marks and all(other.span > mention.span for other in stated)
                other_way = "in the whole deck" if is_left else "besides those in hand"
                is_left ^= self._forks.other_way(f"{own[0].size} {other_way}")
            if midgame and not is_left:
                if not any(other.mood == "runs" or other.size for other in stated):
                    raise UnreadError(f"Say how many {own[0].name} are left, as in “3 left”.", mention.span)
                own[0].size -= mention.low
            elif is_left and not midgame:
                own[0].size += mention.low
        self._used.clear()

    def write(self, asked: Node, given: Node | None) -> str:
        for group in self.groups.all:
            if (group.size is None and group in self._used) or self._size_may_be_an_amount(group):
                raise self._missing_size(group)
        self._keep_first_deal()
        sized = [group for group in self.groups.all if group.size is not None]
        inclusions = [(group.as_name(), group.inside.as_name()) for group in sized if group.inside]
        return write_question(asked, given, [group.as_name() for group in sized], inclusions)

    def _size_may_be_an_amount(self, group: Group) -> bool:
        """As the 2 may be in `3 lands with 2 Bolts`, where nothing else asks for Bolts, or in a lone `2 lands`."""
        only, *others = group.mentions
        if others or self.scene.is_bag:
            return False
        leaning = self._leanings.get(only, LIKELY_SIZE)
        if group not in self._used:
            return leaning < LIKELY_SIZE and not self._is_needed_in_opener(group)
        return self.mentions == [only] and leaning <= 0 and self._is_kind(group)

    def _is_kind(self, group: Group) -> bool:
        return any(form in self.nouns["kinds"] for word in group.words for form in (word, *singulars(word)))

    def _of_group(self, group: Group) -> Cards:
        self._used.add(group)
        members = [other for other in self.groups.all if group in (other, other.inside)]
        return Cards(group.as_name(), reduce(or_, (1 << self.groups.all.index(one) for one in members)), group.size)

    def _of_noun(self, noun: Noun, own: list[Group]) -> Cards:
        cards = None if own and own[0].size is not None else self._derived(noun)
        cards = cards or (self._of_group(own[0]) if own else self._sized(noun))
        return cards.without(union([self._sized(other) for other in noun.exceptions])) if noun.exceptions else cards

    def _sized(self, noun: Noun) -> Cards:
        fits = [group for group in self.groups.find(noun) if group.size is not None]
        if len(fits) != 1:
            raise UnknownNameError(f"Say how many {noun.typed} the deck holds.", noun.span)
        return self._of_group(fits[0])

    def _derived(self, noun: Noun) -> Cards | None:
        """A noun with no size of its own may be all but one group, or several groups together."""
        first, key = noun.parts[0], key_of(noun.typed).removesuffix("s")
        if first.negated:
            return self._sized(noun).outside()
        sized = [group for group in self.groups.all if group.size is not None]
        opposites = self.nouns["spells_are_not"] if key == "spell" else {key[3:]} if key.startswith("non") else set()
        if opposite := next((group for group in sized if group.stem in opposites), None):
            return self._of_group(opposite).outside()
        if first.test and first.test.high and len(noun.parts) == 1:
            costs = {group.test.low: group for group in sized if group.test and group.test.low == group.test.high}
            wanted = range(max(first.test.low, 1), first.test.high + 1)
            if wanted and all(cost in costs for cost in wanted):
                return union([self._of_group(costs[cost]) for cost in wanted])
        return None

    def _keep_first_deal(self) -> None:
        """A kept hand always has a Basic, so to ask for one is to ask about the first deal."""
        if len(self._used) < 2 or self.scene.kinds & {"turn", "prized", "prizing"}:
            return
        for group in filter(self._is_needed_in_opener, self._used):
            if not self._forks.other_way("Only hands that are kept"):
                group.as_name().text = f"first-deal {group.name}"

    def _is_needed_in_opener(self, group: Group) -> bool:
        return any(name.removesuffix("s") == group.stem for name in self.scene.game.opener_needs)

    def _check_names(self) -> None:
        """In `24 lands brawl`, the last word is no part of a name."""
        named = [group for group in self.groups.all if group.words]
        for group in self.groups.all:
            first = group.mentions[0]
            is_joined = any({"and", "or"} & set(one.joins) for one in self.mentions[self.mentions.index(first) :][:2])
            if named and not group.words and not is_joined:
                raise UnreadError("I cannot tell which cards this number is of.", first.span)
            head, *rest = group.words or ("",)
            is_whole_kind = head.endswith("s") and head[:-1] in self.nouns["kinds"] and not group.name.istitle()
            if rest and is_whole_kind and not {"and", "or"} & set(group.name.split()):
                raise UnreadError(f"I do not know “{rest[0]}”.", group.mentions[0].span)

    def _drop_title(self) -> None:
        """`my Branded deck` says nothing about the draw."""
        for mention in self.mentions[:]:
            if not mention.noun or mention.size is not None or len(self.mentions) < 2:
                continue
            if "title" not in mention.marks and not self._is_heading(mention):
                continue
            words = set(key_of(mention.noun.typed).split())
            others = (other.noun for other in self.mentions if other is not mention and other.noun)
            if all(words.isdisjoint(key_of(other.typed).split()) for other in others):
                self.mentions.remove(mention)
                self.scene.notes.append(f"“{mention.noun.typed}” is taken as the deck's name, and plays no part.")

    def _is_heading(self, mention: Mention) -> bool:
        """An unknown name can be passed over where the rest states the deck, the draw and an amount to draw."""
        _, *later = self.mentions[self.mentions.index(mention) :]
        is_joined = any({"and", "or"} & set(one.joins) for one in (mention, *later[:1]))
        if mention.has_amount or mention.time or mention.mood == "ask" or mention.marks & VERBS or is_joined:
            return False
        is_known = any(key_of(mention.stem).replace(" ", "") in self.nouns[key] for key in ("kinds", "singletons"))
        is_sized = bool(later) and not later[0].noun and not later[0].is_asking
        is_complete = (self.scene.size or not self.scene.is_assumed) and self.scene.kinds & {*TIMES, "open"}
        is_asked = any(one.has_amount and (one.mood == "ask" or not one.number) for one in later)
        return bool(is_complete and is_asked) and not (is_known or is_sized)

    def _size_the_deck(self, forks: Forks) -> None:
        scene, game = self.scene, self.scene.game
        outer = [group for group in self.groups.all if group.size is not None and not group.inside]
        total = sum(group.size or 0 for group in outer)
        for mention in self.mentions:
            if "rest" in mention.marks and mention.noun and scene.size:
                self.groups.of[mention][0].size = scene.size - total
                self.sizing.append(mention)
        if scene.size is None and not scene.has_deck and self._is_whole_bag(outer):
            scene.size, scene.is_bag = total, True
        scene.is_bag &= not scene.kinds & {"game", "turn", "opener"}
        if scene.size == game.size + 1 and game.words.get("one_starts_outside") and not scene.midgame:
            scene.size -= not forks.other_way(f"All {scene.size} in the {game.pile}")
        if scene.size is not None or (game.contents and not scene.has_deck):
            scene.options["deck"] = scene.size or game.size
        if game.prizes and (scene.size or game.size) < game.size and not scene.kinds & {"prized", "prizing"}:
            # The opener and the prizes are long dealt, so the game's rules for them must not apply.
            scene.options["game"], scene.midgame = DEFAULT_GAME, True

    def _is_whole_bag(self, groups: list[Group]) -> bool:
        scene = self.scene
        if scene.kinds & _CARD_WORDS or scene.game.contents or any(map(self._is_kind, groups)):
            return False
        if len(self.groups.all) < 2 or not groups:
            if scene.is_bag:
                raise UnreadError("Say how many there are in all, as in “bag of 20”.")
            return False
        first, total = groups[0].size or 0, sum(group.size or 0 for group in groups)
        if all(group.stem in self.nouns["colours"] for group in groups):
            return True
        if scene.is_bag or scene.kinds & {"choose", "out_of"}:
            # In `25 widgets, 4 defective`, the 4 may be among the 25.
            are_alike = len({group.name.endswith("s") for group in groups}) == 1 and 3 * first <= 2 * total
            if first == total or 2 * first <= total or are_alike or "and" in groups[-1].mentions[0].joins:
                return True
            message = f"Are there {total} in all? If there are {first}, write “bag of {first}” in their place."
            raise UnreadError(message, None, {f"{total} in all": f", bag of {total}"})
        if "count" not in scene.kinds or "piece" in scene.kinds:
            return False
        size = scene.game.size
        repairs = {f"Only these {total}": f", bag of {total}", f"A deck of {size}": f", deck of {size}"}
        raise UnreadError("How many are there in all? Add it, as in “bag of 20” or “60 card deck”.", None, repairs)

    def _missing_size(self, group: Group) -> UnreadError:
        game, name = self.scene.game, group.name[:60]
        usual = game_words(game).get("usual_sizes", {})
        sizes = usual.get(group.stem) or usual.get("other") or [1, 2, 3, 4]
        known = ", ".join(
            f"{other.size} {other.name}" for other in self.groups.all if other.size and other is not group
        )
        message = f"I do not know how many of “{name}” the {game.pile} holds. Add it, as in “I run {sizes[-1]} {name}”"
        message = f"{f'I read {known}. ' if known else ''}{message}, or name a saved deck."
        (only, *others), is_kind = group.mentions, self._is_kind(group)
        if known and not (others or is_kind or only.has_amount or only.time or only.is_asking):
            message = f"I read {known}, but I do not know “{name}”. If it is a card, say how many there are."
            # A word that may be what says how many are drawn cannot be done without.
            is_spare = self.scene.kinds & TIMES and not {"and", "or"} & set(only.joins)
            return UnknownNameError(message, only.span, {f"Leave out “{name}”": ""} if is_spare else {})
        named = [other.name for other in self.groups.all if other.size and other.words and len(other.mentions) == 1]
        if len(named) > 1 and only.noun and only.is_asking and len(named) + 1 == len(self.groups.all):
            message = f"I read {known}. Does “{name}” mean any of those? If not, say how many there are."
            return UnknownNameError(message, only.noun.span, {"Yes, any of those": "of them combined"})
        repairs = {f"{size} {name}": f", {size} {name} in deck" for size in sizes}
        return UnknownNameError(message, group.mentions[0].span, repairs)
