"""The groups of a question that states its own sizes: which numbers are sizes, and which cards each mention means."""

from dataclasses import dataclass, field
from itertools import pairwise
from string import ascii_uppercase

from calc.language import syntax
from calc.language.lexicon import key_of, singulars
from calc.language.plain.chunks import is_slip
from calc.language.plain.mention import VERBS, Mention
from calc.language.plain.nouns import Noun, Test
from calc.language.plain.paraphrase import UnreadError
from calc.language.plain.roles import LIKELY_SIZE, size_leaning

_LARGEST_COMBO = 8


@dataclass(slots=True, eq=False)
class Group:
    name: str
    words: tuple[str, ...] = ()
    size: int | None = None
    test: Test | None = None
    inside: "Group | None" = None
    mentions: list[Mention] = field(default_factory=list)
    _node: syntax.Name | None = None

    @property
    def stem(self) -> str:
        """How the vocabulary's lists of nouns spell it."""
        return "".join(self.words).removesuffix("s")

    def as_name(self) -> syntax.Name:
        """Always the same node, so that a later change to it reaches every term."""
        self._node = self._node or syntax.Name(key_of(self.name), self.name, (0, 0))
        self._node.size = self.size
        return self._node


class Groups:
    def __init__(self, mentions: list[Mention], nouns: dict[str, set[str]], text: str) -> None:
        self.mentions = mentions
        self.nouns = nouns
        self.text = text
        self.all: list[Group] = []
        # The groups that each mention is about. One with no noun may have none yet.
        self.of: dict[Mention, list[Group]] = {}
        # The mentions that only say a size.
        self.sizing: list[Mention] = []

    def read(self) -> "Groups":
        for mention in self.mentions:
            self._drop_empty_noun(mention)
        self._join_names()
        self._share_sizes()
        named = {mention: mention.noun for mention in self.mentions if mention.noun and not self._is_relative(mention)}
        # Full names come with the sizes, and shorter ones refer to them.
        for mention in sorted(named, key=lambda m: (m.size is None and m.number is None, -(m.size or m.number or 0))):
            self._name(mention, named[mention])
        self.all.sort(key=lambda group: min(mention.span for mention in group.mentions))
        for group in self.all:
            self._find_size(group)
        self._size_the_unnamed()
        self._merge_stand_ins()
        self._find_inclusions()
        return self

    def _drop_empty_noun(self, mention: Mention) -> None:
        """`the same colour` and `both pieces` are about the groups, and name none."""
        is_sized = mention.number and size_leaning(mention, self.mentions) >= LIKELY_SIZE and "all" not in mention.marks
        is_sort = mention.stem in self.nouns["sorts"]
        are_named = mention.size is None or sum(bool(other.noun) for other in self.mentions) > mention.size
        if is_sort and are_named and not is_sized:
            mention.noun = None
            mention.marks.add("parts")

    def _join_names(self) -> None:
        """`30 instants and sorceries` are one group, and `2 cantrips from those` names none."""
        for first, second in list(pairwise(self.mentions)):
            is_sole = all(sum(other.stem == one.stem for other in self.mentions) == 1 for one in (first, second))
            if not first.noun or second.has_amount or second.size is not None or first not in self.mentions:
                continue
            if {"them", "from"} <= second.marks and not second.joins and first.mood == "ask":
                first.noun, first.time = None, second.time
                first.marks |= {"them", "combined"}
                self.mentions.remove(second)
                continue
            is_alike = (first.is_plural and second.is_plural) or "combined" in second.marks
            is_pair = is_alike and second.joins in (["and"], ["or"]) and not second.time
            if second.noun and is_sole and is_pair and size_leaning(first, self.mentions) >= LIKELY_SIZE:
                first.noun.span = first.noun.span[0], second.noun.span[1]
                first.noun.parts += second.noun.parts
                self.mentions.remove(second)

    def _share_sizes(self) -> None:
        """`3 each of Ash, Imperm and Veiler`"""
        for first, second in pairwise(self.mentions):
            is_listed = second.noun and not (second.has_amount or second.time or second.mood == "ask")
            if first.noun and first.number and "each" in first.marks and is_listed and "stop" not in second.joins:
                second.amount, second.low = first.amount, first.low
                second.marks |= first.marks

    def words_of(self, noun: Noun) -> tuple[str, ...]:
        words = [word for part in noun.parts if part.kind != "thing" for word in key_of(part.typed).split()]
        return tuple(word for word in words if word not in self.nouns["plain"]) or tuple(words)

    def find(self, noun: Noun) -> list[Group]:
        """The groups that a noun could be short for, or the one that it names in full."""
        words = self.words_of(noun)
        fits = [group for group in self.all if words and all(_is_among(word, group.words) for word in words)]
        same = [group for group in fits if len(group.words) == len(words)]
        if len(words) == 1 and words[0].removesuffix("s") in self.nouns["spells_are_not"]:
            # `tapped lands` are not all the lands.
            return same[:1]
        fits = fits or [group for group in self.all if words and self._only_adds_a_kind(words, group)]
        initials = [g for g in self.all if len(g.words) > 1 and words == ("".join(word[0] for word in g.words),)]
        return same[:1] or fits or initials

    def _only_adds_a_kind(self, words: tuple[str, ...], group: Group) -> bool:
        """`14 red`, then `a red source`, or `12 rocks`, then `a mana rock`."""
        is_source = group.stem in self.nouns["colours"] and words[:-1] == group.words and words[-1].startswith("source")
        return is_source or (words[0] == "mana" and len(words) == 2 and _is_among(words[1], group.words))

    def _is_relative(self, mention: Mention) -> bool:
        """`nonland` and `spell` are no groups of their own, unless they are given a size."""
        parts = mention.noun.parts if mention.noun else []
        has_lands = any(other.stem in self.nouns["spells_are_not"] for other in self.mentions)
        is_relative = any(part.negated for part in parts) or (mention.stem == "spell" and has_lands)
        is_excerpt = bool(mention.noun and mention.noun.is_excerpt)
        alike = (other for other in self.mentions if other.noun and other.stem == mention.stem)
        sizes = (other for other in alike if other.noun and other.noun.parts[0].negated == parts[0].negated)
        return is_excerpt or (is_relative and all(size_leaning(other, self.mentions) <= 0 for other in sizes))

    def _name(self, mention: Mention, noun: Noun) -> None:
        words, fits = self.words_of(noun), self.find(noun)
        if noun.parts[0].negated:
            words = (f"non{''.join(words)}",)
            fits = [group for group in self.all if _is_among(words[0], group.words)]
        states_size = mention.size is not None or (
            mention.number and size_leaning(mention, self.mentions) >= LIKELY_SIZE
        )
        if states_size or len(fits) > 1:
            fits = [group for group in fits if len(group.words) == len(words)]
        if not fits:
            has_test = any(part.test for part in noun.parts)
            name = noun.typed if has_test or len(noun.parts) == 1 else self.text[slice(*noun.span)]
            if noun.parts[0].negated:
                name = f"non-{noun.typed}"
            fits = [Group(name, words, test=noun.parts[0].test if len(noun.parts) == 1 else None)]
            self.all += fits
        fits[0].mentions.append(mention)
        self.of[mention] = fits

    def _find_size(self, group: Group) -> None:
        stated = [mention for mention in group.mentions if mention.size is not None and "combo" not in mention.marks]
        numbered = [mention for mention in group.mentions if mention.number]
        # `my 3 lands by turn 3, with 24 lands`
        for mention in stated[:]:
            if (
                "my" in mention.marks
                and not mention.has_amount
                and any((m.number or 0) > (mention.size or 0) for m in numbered)
            ):
                mention.low, mention.size = mention.size or 0, None
                mention.marks.add("any")
                stated.remove(mention)
        if not stated and numbered:
            largest = max(numbered, key=lambda mention: (mention.number, size_leaning(mention, self.mentions)))
            is_alone = len(group.mentions) == 1 and len(self.all) > 1 and any(self._may_size(m) for m in self.mentions)
            leaning = size_leaning(largest, self.mentions)
            bigger = any(self._may_size(m) and (m.size or m.number or 0) > (largest.number or 0) for m in self.mentions)
            if leaning >= LIKELY_SIZE or (leaning >= 0 and not (bigger and (is_alone or len(self.all) == 1))):
                stated = [largest]
        for mention in stated:
            self._give_size(group, mention)
        # `successes in the population: 13`
        self.sizing += [m for m in group.mentions if "in_deck" in m.marks and not m.has_amount and m not in self.sizing]

    def _may_size(self, mention: Mention) -> bool:
        """Whether a mention with no noun says a size."""
        if mention.noun or mention in self.sizing:
            return False
        return mention.size is not None or bool(mention.number and size_leaning(mention, self.mentions) >= 0)

    def _give_size(self, group: Group, mention: Mention) -> None:
        size = mention.number if mention.size is None else mention.size
        if group.size not in (None, size):
            raise UnreadError(f"I read two sizes for {group.name}: {group.size} and {size}.", mention.span)
        group.size = size
        if group not in self.of.setdefault(mention, []):
            self.of[mention].append(group)
        if mention not in self.sizing and (mention.size is None or not mention.amount or "sizes" in mention.marks):
            self.sizing.append(mention)

    def _size_the_unnamed(self) -> None:
        """`2 lands (24 in deck)`, `1 copy each`, `a 4-of`, `two specific cards`."""
        for mention in self.mentions:
            if "combo" in mention.marks or (
                mention.is_bare and mention.marks & {"specific", "sizes"} and mention.low > 1
            ):
                self._add_several(mention)
        candidates = [mention for mention in self.mentions if self._may_size(mention) and mention not in self.of]
        largest = max(candidates, key=lambda mention: mention.size or mention.number or 0, default=None)
        for mention in candidates:
            # What follows `it` is a word that was not understood, and no name.
            unsized = [group for group in self.all if group.size is None and "them" not in group.mentions[0].marks]
            is_firm = mention.size is not None or size_leaning(mention, self.mentions) >= LIKELY_SIZE
            if not is_firm and not (mention is largest and (unsized or not self.all)):
                continue
            if mention.size == len(self.all) > 1 and mention.has_amount and not unsized and "size" not in mention.marks:
                # `2 of the 3`
                mention.size = None
                mention.marks |= {"different"} if mention.amount else set()
                continue
            if not (is_firm or mention.joins or mention.marks & {"copies", "deck"} or mention is self.mentions[0]):
                continue
            is_new = bool({"and", "or"} & set(mention.joins)) and mention.size is not None
            if "each" in mention.marks or (unsized and all(not group.words for group in unsized) and not is_new):
                owners = unsized
            elif unsized and not is_new:
                before = [group for group in unsized if group.mentions and group.mentions[0].span < mention.span]
                # A later word that is not asked for may be anything: `3 copies, with Prosperity`.
                owners = before[-1:] or [group for group in unsized if _is_asked_for(group)][:1]
            elif len(self.all) == 1 and not is_new and self.all[0].size == (mention.size or mention.number):
                owners = self.all[:]
            elif (
                mention.size is None
                and (mention.mood == "has" or size_leaning(mention, self.mentions) < 4)
                and self.all
            ):
                continue
            else:
                owners = [self._add_unnamed(mention)]
            for group in owners:
                self._give_size(group, mention)
        for mention in self.mentions:
            self._imply_size(mention)
        for group in self.all:
            if group.size is None and self._is_singleton(group):
                group.size = 1

    def _is_singleton(self, group: Group) -> bool:
        """In a game with one of each card, a card's own name says its size."""
        known, mention = self.nouns["singletons"], group.mentions[0]
        is_kind = any(word.removesuffix("s") in self.nouns["kinds"] for word in group.words)
        is_title = all(word[0].isupper() or word in self.nouns["links"] for word in group.name.split())
        is_name = is_title and len(group.words) > 1 and not is_kind and not mention.amount and "a" not in mention.marks
        return bool(known) and (group.stem in known or is_name)

    def _add_several(self, mention: Mention) -> None:
        number = mention.size if "combo" in mention.marks else mention.low
        is_named_again = any(len(group.mentions) > 1 for group in self.of.get(mention, ()))
        if not number or number > _LARGEST_COMBO or is_named_again:
            raise UnreadError("Name the cards, each with its number of copies.", mention.span)
        self.all = [group for group in self.all if group not in self.of.get(mention, ())]
        is_listed = "sizes" in mention.marks and not {"and", "or"} & set(mention.joins)
        if ("combo" in mention.marks or is_listed) and len(self.all) == number:
            # `two playsets, Bolt and Shock`
            self.of[mention] = self.all[:]
        else:
            self.of[mention] = [self._add_unnamed(mention) for _ in range(number)]
        for group in self.of[mention]:
            group.size = group.size or (mention.size if "sizes" in mention.marks else None)
        if not mention.marks & {"either", "neither", "any", "none"} and (
            "combo" not in mention.marks or not mention.amount
        ):
            mention.marks.add("all")
        if "combo" not in mention.marks:
            mention.amount, mention.low, mention.high = None, int(mention.high != 0), mention.high and None
        mention.size, mention.noun = None, None
        if mention not in self.sizing and not mention.marks & {"parts", "both"}:
            self.sizing.append(mention)

    def _add_unnamed(self, mention: Mention) -> Group:
        taken = {group.name.upper() for group in self.all}
        letter = next((letter for letter in ascii_uppercase if letter not in taken), None)
        if not letter:
            raise UnreadError("That is too many groups to leave unnamed.", mention.span)
        self.all.append(Group(letter, mentions=[mention]))
        return self.all[-1]

    def _imply_size(self, mention: Mention) -> None:
        """`a specific card` is one, `both copies` are two, and `all 3` are three."""
        marks, size = mention.marks, None
        if "specific" in marks:
            size = 1
        elif "all" in marks and mention.is_bare:
            size = mention.low
        elif "both" in marks and marks & {"copies", "my"}:
            size = 2
        if size and not self.all:
            self.of[mention] = [self._add_unnamed(mention)]
        for group in self.of.get(mention, self.all if len(self.all) == 1 else []):
            group.size = size if group.size is None else group.size

    def _merge_stand_ins(self) -> None:
        """`an out` is whatever was given a size, and so is the only name where the size has none."""
        sized = [group for group in self.all if group.size is not None]
        for group in [group for group in self.all if group.size is None and sized]:
            if all(word in self.nouns["hits"] for word in group.words) and group.words:
                self.all.remove(group)
                for mention in group.mentions:
                    del self.of[mention]
                    mention.noun = None
                    mention.marks.add("them")

    def _find_inclusions(self) -> None:
        """`9 handtraps including 3 Ash and 2 Imperm`, `80 tickets, 5 are winners`, `24 lands and 8 Forests`."""
        outer = None
        for before, mention in pairwise(self.mentions):
            if mention not in self.sizing or not self.of[mention]:
                outer = None
                continue
            is_said_of = "predicate" in mention.marks - before.marks and "and" not in mention.joins
            if "including" in mention.marks or is_said_of or ({"of", "them"} <= mention.marks and not outer):
                outer = next(iter(self.of.get(before, ())), None)
            elif mention.joins and not ("and" in mention.joins or mention.marks & {"predicate", "them"}):
                outer = None
            if outer and outer is not self.of[mention][0]:
                self.of[mention][0].inside = outer
        for group in self.all:
            for other in self.all:
                if (
                    not group.inside
                    and group.size
                    and other.size
                    and group.size <= other.size
                    and self._lies_in(group, other)
                ):
                    group.inside = other

    def _lies_in(self, group: Group, other: Group) -> bool:
        """`red lands` are lands by their name, and `Forests` by the game's words."""
        if group is other or not other.words:
            return False
        if len(group.words) > len(other.words) and all(
            _is_same(word, own) for word, own in zip(other.words[::-1], group.words[::-1], strict=False)
        ):
            return True
        return len(other.words) == 1 and self.is_kind_of(group, other.words[0])

    def is_kind_of(self, group: Group, word: str) -> bool:
        members = self.nouns.get(f"kinds_of_{word.removesuffix('s')}", ())
        return bool(group.words) and any(form in members for form in (group.words[-1], *singulars(group.words[-1])))


def _is_asked_for(group: Group) -> bool:
    return any(one.has_amount or one.marks & {*VERBS, "ask"} for one in group.mentions)


def _is_same(word: str, other: str) -> bool:
    return word == other or not {word, *singulars(word)}.isdisjoint({other, *singulars(other)})


def _is_among(word: str, words: tuple[str, ...]) -> bool:
    return any(
        _is_same(word, other)
        or (len(other) > len(word) + 2 > 5 and other.startswith(word.removesuffix("s")))
        or (len(word) > 4 and len(other) > 4 and is_slip(word.removesuffix("s"), other.removesuffix("s")))
        for other in words
    )
