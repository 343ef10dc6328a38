"""The groups of a question that states its own sizes: their names, and which one each mention means."""

from dataclasses import dataclass, field

from calc.language import syntax
from calc.language.lexicon import key_of, singulars
from calc.language.plain.chunks import is_slip
from calc.language.plain.mention import Mention
from calc.language.plain.nouns import Noun, Test
from calc.language.plain.roles import LIKELY_SIZE, size_leaning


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
        named = {mention: mention.noun for mention in self.mentions if mention.noun and not self._is_relative(mention)}
        # Full names come with the sizes, and shorter ones refer to them.
        for mention in sorted(named, key=lambda m: (m.size is None and m.number is None, -(m.size or m.number or 0))):
            self._name(mention, named[mention])
        self.all.sort(key=lambda group: min(mention.span for mention in group.mentions))
        return self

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
        looks_like_size = mention.number and size_leaning(mention, self.mentions) >= LIKELY_SIZE
        if mention.size is not None or looks_like_size or len(fits) > 1:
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


def is_same_word(word: str, other: str) -> bool:
    return word == other or not {word, *singulars(word)}.isdisjoint({other, *singulars(other)})


def _is_among(word: str, words: tuple[str, ...]) -> bool:
    return any(
        is_same_word(word, other)
        or (len(other) > len(word) + 2 > 5 and other.startswith(word.removesuffix("s")))
        or (len(word) > 4 and len(other) > 4 and is_slip(word.removesuffix("s"), other.removesuffix("s")))
        for other in words
    )
