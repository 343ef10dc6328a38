"""Which of a question's numbers are sizes, and of which groups."""

from string import ascii_uppercase

from calc.language.plain.groups import Group, Groups
from calc.language.plain.mention import VERBS, Mention
from calc.language.plain.paraphrase import UnreadError
from calc.language.plain.roles import LIKELY_SIZE, size_leaning

_LARGEST_COMBO = 8


class Sizer:
    def __init__(self, groups: Groups) -> None:
        self.groups = groups
        self.mentions = groups.mentions

    def run(self) -> None:
        """From the surest way of saying a size to the least sure. Each step fills only what is still unknown."""
        for group in self.groups.all:
            self._find_size(group)
        for mention in filter(_stands_for_several, self.mentions):
            self._add_several(mention)
        self._size_the_unnamed()
        for mention in self.mentions:
            self._imply_size(mention)
        for group in self.groups.all:
            if group.size is None and self._is_singleton(group):
                group.size = 1
        self._merge_stand_ins()

    def _find_size(self, group: Group) -> None:
        """From the mentions that name the group: `a 4-of Bolt` outright, else the likeliest plain number."""
        numbered = [mention for mention in group.mentions if mention.number]
        for mention in group.mentions:
            _take_back_size(mention, numbered)
        stated = [mention for mention in group.mentions if mention.size is not None and "combo" not in mention.marks]
        for mention in stated or self._likely_size(group, numbered):
            self._give_size(group, mention)
        # `successes in the population: 13`
        labels = [mention for mention in group.mentions if "in_deck" in mention.marks and not mention.has_amount]
        self.groups.sizing += [mention for mention in labels if mention not in self.groups.sizing]

    def _likely_size(self, group: Group, numbered: list[Mention]) -> list[Mention]:
        """The largest number, unless a larger one with no noun may be the size: `3 lands by turn 3, I run 24`."""
        if not numbered:
            return []
        largest = max(numbered, key=lambda mention: (mention.number, size_leaning(mention, self.mentions)))
        leaning = size_leaning(largest, self.mentions)
        is_alone = len(group.mentions) == 1 or len(self.groups.all) == 1
        rivals = (one.size or one.number or 0 for one in self.mentions if self._may_size(one))
        is_outdone = is_alone and any(rival > (largest.number or 0) for rival in rivals)
        return [largest] if leaning >= LIKELY_SIZE or (leaning >= 0 and not is_outdone) else []

    def _may_size(self, mention: Mention) -> bool:
        """Whether a mention with no noun says a size."""
        if mention.noun or mention in self.groups.sizing:
            return False
        return mention.size is not None or bool(mention.number and size_leaning(mention, self.mentions) >= 0)

    def _give_size(self, group: Group, mention: Mention) -> None:
        size = mention.number if mention.size is None else mention.size
        if group.size not in (None, size):
            raise UnreadError(f"I read two sizes for {group.name}: {group.size} and {size}.", mention.span)
        group.size = size
        if group not in self.groups.of.setdefault(mention, []):
            self.groups.of[mention].append(group)
        says_no_more = mention.size is None or not mention.amount or "sizes" in mention.marks
        if says_no_more and mention not in self.groups.sizing:
            self.groups.sizing.append(mention)

    def _size_the_unnamed(self) -> None:
        """`2 lands (24 in deck)`, `1 copy each`, `a 4-of`"""
        groups = self.groups
        candidates = [mention for mention in self.mentions if self._may_size(mention) and mention not in groups.of]
        largest = max(candidates, key=lambda mention: mention.size or mention.number or 0, default=None)
        for mention in candidates:
            # What follows `it` is a word that was not understood, and no name.
            unsized = [group for group in groups.all if group.size is None and "them" not in group.mentions[0].marks]
            is_firm = mention.size is not None or size_leaning(mention, self.mentions) >= LIKELY_SIZE
            stands_apart = mention.joins or mention.marks & {"copies", "deck"} or mention is self.mentions[0]
            is_needed = mention is largest and (unsized or not groups.all)
            counts_groups = mention.size == len(groups.all) > 1 and mention.has_amount and "size" not in mention.marks
            if counts_groups and not unsized:
                # `2 of the 3`
                mention.size = None
                mention.marks |= {"different"} if mention.amount else set()
            elif is_firm or (is_needed and stands_apart):
                for group in self._owners_of(mention, unsized):
                    self._give_size(group, mention)

    def _owners_of(self, mention: Mention, unsized: list[Group]) -> list[Group]:
        """The groups whose size a number with no noun is. None, if it is likelier an amount."""
        groups = self.groups.all
        # `a 4-of and a 2-of`
        is_new = bool({"and", "or"} & set(mention.joins)) and mention.size is not None
        if "each" in mention.marks or (unsized and not is_new and not any(group.words for group in unsized)):
            return unsized
        if unsized and not is_new:
            before = [group for group in unsized if group.mentions[0].span < mention.span]
            # A later word that is not asked for may be anything: `3 copies, with Prosperity`.
            return before[-1:] or [group for group in unsized if _is_asked_for(group)][:1]
        if not is_new and [group.size for group in groups] == [mention.size or mention.number]:
            # It only says the size again.
            return groups[:]
        is_unsure = mention.mood == "has" or size_leaning(mention, self.mentions) <= LIKELY_SIZE
        return [] if groups and mention.size is None and is_unsure else [self._add_unnamed(mention)]

    def _is_singleton(self, group: Group) -> bool:
        """In a game with one of each card, a card's own name says its size."""
        known, mention = self.groups.nouns["singletons"], group.mentions[0]
        is_kind = any(word.removesuffix("s") in self.groups.nouns["kinds"] for word in group.words)
        is_title = all(word[0].isupper() or word in self.groups.nouns["links"] for word in group.name.split())
        is_name = is_title and len(group.words) > 1 and not is_kind and not mention.amount and "a" not in mention.marks
        return bool(known) and (group.stem in known or is_name)

    def _add_several(self, mention: Mention) -> None:
        """Makes a group for each card, and leaves the mention to ask for all of them."""
        number = mention.size if "combo" in mention.marks else mention.low
        is_named_again = any(len(group.mentions) > 1 for group in self.groups.of.get(mention, ()))
        if not number or number > _LARGEST_COMBO or is_named_again:
            raise UnreadError("Name the cards, each with its number of copies.", mention.span)
        self.groups.all = [group for group in self.groups.all if group not in self.groups.of.get(mention, ())]
        is_listed = "sizes" in mention.marks and not {"and", "or"} & set(mention.joins)
        if ("combo" in mention.marks or is_listed) and len(self.groups.all) == number:
            # `two playsets, Bolt and Shock`
            self.groups.of[mention] = self.groups.all[:]
        else:
            self.groups.of[mention] = [self._add_unnamed(mention) for _ in range(number)]
        for group in self.groups.of[mention]:
            group.size = group.size or (mention.size if "sizes" in mention.marks else None)
        says_how_many = "combo" in mention.marks and mention.amount
        if not (says_how_many or mention.marks & {"either", "neither", "any", "none"}):
            mention.marks.add("all")
        if "combo" not in mention.marks:
            mention.amount, mention.low, mention.high = None, int(mention.high != 0), mention.high and None
        mention.size, mention.noun = None, None
        if mention not in self.groups.sizing and not mention.marks & {"parts", "both"}:
            self.groups.sizing.append(mention)

    def _add_unnamed(self, mention: Mention) -> Group:
        taken = {group.name.upper() for group in self.groups.all}
        letter = next((letter for letter in ascii_uppercase if letter not in taken), None)
        if not letter:
            raise UnreadError("That is too many groups to leave unnamed.", mention.span)
        self.groups.all.append(Group(letter, mentions=[mention]))
        return self.groups.all[-1]

    def _imply_size(self, mention: Mention) -> None:
        """`a specific card` is one, `both copies` are two, and `all 3` are three."""
        marks, size = mention.marks, None
        if "specific" in marks:
            size = 1
        elif "all" in marks and mention.is_bare:
            size = mention.low
        elif "both" in marks and marks & {"copies", "my"}:
            size = 2
        if size and not self.groups.all:
            self.groups.of[mention] = [self._add_unnamed(mention)]
        for group in self.groups.of.get(mention, self.groups.all if len(self.groups.all) == 1 else []):
            group.size = size if group.size is None else group.size

    def _merge_stand_ins(self) -> None:
        """`an out` is whatever was given a size, and so is the only name where the size has none."""
        sized = [group for group in self.groups.all if group.size is not None]
        for group in [group for group in self.groups.all if group.size is None and sized]:
            if all(word in self.groups.nouns["hits"] for word in group.words) and group.words:
                self.groups.all.remove(group)
                for mention in group.mentions:
                    del self.groups.of[mention]
                    mention.noun = None
                    mention.marks.add("them")


def _take_back_size(mention: Mention, numbered: list[Mention]) -> None:
    """`my 3 lands` is no size beside `with 24 lands`, but an amount."""
    if mention.size is None or mention.has_amount or "my" not in mention.marks or "combo" in mention.marks:
        return
    if any((other.number or 0) > mention.size for other in numbered):
        mention.low, mention.size = mention.size, None
        mention.marks.add("any")


def _stands_for_several(mention: Mention) -> bool:
    """`a 2 card combo`, `3 specific cards`, `two 4-ofs`"""
    is_counted = mention.is_bare and mention.low > 1 and mention.marks & {"of", "piece"} != {"of"}
    return "combo" in mention.marks or (is_counted and bool(mention.marks & {"specific", "sizes"}))


def _is_asked_for(group: Group) -> bool:
    return any(one.has_amount or one.marks & {*VERBS, "ask"} for one in group.mentions)
