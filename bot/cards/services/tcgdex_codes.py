"""How lists and TCGdex name a Pokémon card's set and number."""

import re
from collections.abc import Mapping, Sequence

from calc.cardtext.facts import Facts

_GALLERY = re.compile(r"[:-]([TG]G)$", re.IGNORECASE)
# Lists give promos a code that TCGdex does not know.
_PROMO_SETS = {"pr-me": "mep", "pr-sv": "svp", "pr-sw": "swshp", "sp": "swshp", "pr-sm": "smp", "pr-xy": "xyp"}
_PROMO_SETS |= {"pr-blw": "bwp", "pr-hs": "hgssp", "pr-dpp": "dpp", "pr-np": "np"}

Found = Mapping[str, Sequence[Facts]]


def set_key(code: str) -> str:
    """A set's id or printed code. A gallery is filed with its main set."""
    return "set:" + _GALLERY.sub("", code).lower()


def set_ids(code: str, found: Found) -> list[str]:
    """The sets that a list's code may mean."""
    if promo_set := _PROMO_SETS.get(code.lower()):
        return [promo_set]
    return [facts.name for facts in found.get(set_key(code), ())]


def printing_key(set_id: str, number: str) -> str:
    return f"{set_id}/{re.sub(r'(?<![0-9])0+(?=[0-9])', '', number)}".lower()


def split_code(code: str) -> tuple[str, str]:
    """`DAA 136` is a set's code and a number; `CRZ-GG 25` is number GG25 of CRZ."""
    set_code, _, number = " ".join(code.split()).rpartition(" ")
    if gallery := _GALLERY.search(set_code):
        return set_code[: gallery.start()], gallery[1] + number.zfill(2) if number.isdecimal() else number
    return set_code, number
