"""Before groups are made: which neighbouring names are one group, share one size, or name no group at all."""

from itertools import pairwise

from calc.language.plain.mention import Mention
from calc.language.plain.roles import LIKELY_SIZE, size_leaning


def settle_name_lists(mentions: list[Mention], nouns: dict[str, set[str]]) -> None:
    for mention in mentions:
        _drop_empty_noun(mentions, nouns, mention)
    _join_names(mentions)
    _share_sizes(mentions)


def _drop_empty_noun(mentions: list[Mention], nouns: dict[str, set[str]], mention: Mention) -> None:
    """`the same colour` and `both pieces` are about the groups, and name none."""
    is_sized = mention.number and size_leaning(mention, mentions) >= LIKELY_SIZE and "all" not in mention.marks
    is_sort = mention.stem in nouns["sorts"]
    are_named = mention.size is None or sum(bool(other.noun) for other in mentions) > mention.size
    if is_sort and are_named and not is_sized:
        mention.noun = None
        mention.marks.add("parts")


def _join_names(mentions: list[Mention]) -> None:
    """`30 instants and sorceries` are one group, and `2 cantrips from those` names none."""
    for first, second in list(pairwise(mentions)):
        is_sole = all(sum(other.stem == one.stem for other in mentions) == 1 for one in (first, second))
        if not first.noun or second.has_amount or second.size is not None or first not in mentions:
            continue
        if {"them", "from"} <= second.marks and not second.joins and first.mood == "ask":
            first.noun, first.time = None, second.time
            first.marks |= {"them", "combined"}
            mentions.remove(second)
            continue
        is_alike = (first.is_plural and second.is_plural) or "combined" in second.marks
        is_pair = is_alike and second.joins in (["and"], ["or"]) and not second.time
        if second.noun and is_sole and is_pair and size_leaning(first, mentions) >= LIKELY_SIZE:
            first.noun.span = first.noun.span[0], second.noun.span[1]
            first.noun.parts += second.noun.parts
            mentions.remove(second)


def _share_sizes(mentions: list[Mention]) -> None:
    """`3 each of Ash, Imperm and Veiler`"""
    for first, second in pairwise(mentions):
        is_listed = second.noun and not (second.has_amount or second.time or second.mood == "ask")
        if first.noun and first.number and "each" in first.marks and is_listed and "stop" not in second.joins:
            second.amount, second.low = first.amount, first.low
            second.marks |= first.marks
