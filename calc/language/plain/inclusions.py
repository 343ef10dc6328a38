"""Which of a question's groups lie inside others."""

from itertools import pairwise, permutations

from calc.language.lexicon import singulars
from calc.language.plain.groups import Group, Groups, is_same_word


def find_inclusions(groups: Groups) -> None:
    _as_stated(groups)
    for group, other in permutations(groups.all, 2):
        fits = bool(group.size and other.size and group.size <= other.size)
        if fits and not group.inside and _lies_in(group, other, groups.nouns):
            group.inside = other


def _as_stated(groups: Groups) -> None:
    """`9 handtraps including 3 Ash and 2 Imperm`, `80 tickets, 5 are winners`"""
    outer = None
    for before, mention in pairwise(groups.mentions):
        if mention not in groups.sizing or not groups.of.get(mention):
            outer = None
            continue
        is_said_of = "predicate" in mention.marks - before.marks and "and" not in mention.joins
        if "including" in mention.marks or is_said_of or ({"of", "them"} <= mention.marks and not outer):
            outer = next(iter(groups.of.get(before, ())), None)
        elif mention.joins and not ("and" in mention.joins or mention.marks & {"predicate", "them"}):
            outer = None
        if outer and outer is not groups.of[mention][0]:
            groups.of[mention][0].inside = outer


def _lies_in(group: Group, other: Group, nouns: dict[str, set[str]]) -> bool:
    """`red lands` are lands by their name, and `Forests` by the game's words."""
    if not (group.words and other.words):
        return False
    if len(group.words) > len(other.words) and all(map(is_same_word, other.words[::-1], group.words[::-1])):
        return True
    last = group.words[-1]
    return not nouns.get(f"kinds_of_{other.stem}", set()).isdisjoint((last, *singulars(last)))
