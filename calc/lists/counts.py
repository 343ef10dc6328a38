"""Finding the count on a line. A list settles on one way of writing it, since names hold digits too."""

import re
from dataclasses import dataclass

from calc.lists.hashtags import QUOTED
from calc.lists.headings import read_heading

_NUMBER = r"\d{1,3}(?:,\d{3})+(?= )|\d{1,30}"
_FIRST = re.compile(
    rf"(?:[x×](?=\d))?(?P<count>{_NUMBER})(?:(?P<times>[x×]) ?| ?[|,;](?!\d+\b) ?|:? )(?:[-—*×] |copies of )?(?=\S)",
    re.IGNORECASE,
)
# Wagic writes the set with the count: `Shock (RV) *4`.
_LAST = re.compile(r"(?:[ ,(\[](?:[xX]|x )|× ?|(?:\([\w*]{1,6}\) ?)?\* ?)(\d{1,9})[)\]]?$| (\d{1,9})[xX×]$")
_LAST_BARE = re.compile(r"(?: ?[:=,;] ?| - | )(\d{1,4})$| \((\d{1,4})\)$")
_BULLET = re.compile(r"[-*+] |[•·▪◦‣●] ?|\d{1,3}[.)] (?=\d+x? )")
_LONE_X = re.compile(r"[xX] (?=[^#])")
# `Jinzo #7` is a name, and the `#` in Archidekt's `^Label,#colour^` or Deckstats' `[DKM#4]` is no tag.
_BEFORE_MARKS = re.compile(
    rf"(?:{QUOTED}|\^[^^]{{0,80}}+\^|\[[^\[\]]{{0,200}}+\]|#\d++(?![^ :,])|(?<! )#(?![^\W\d])|[^#]){{0,600}}+"
)
_TAIL = 16


@dataclass(frozen=True)
class Counted:
    count: int
    text: str
    marks: str = ""
    # Written `4x`.
    times: bool = False


@dataclass(frozen=True)
class CountStyle:
    last: bool = False
    # `Opt 4` or `Opt: 4`, with no x.
    bare: bool = False
    # `4 X Opt`, as against `1 X Marks the Spot`.
    spaced_x: bool = False

    def read(self, line: str) -> Counted | None:
        text, marks = split_marks(line)
        first, last = _FIRST.match(text), _trailing(text, _LAST)
        if self.last:
            last = last or (_trailing(text, _LAST_BARE) if self.bare else None)
            first = first if first and first["times"] and not last else None
        if first:
            name = text[first.end() :]
            if not first["times"] and _LONE_X.match(name) and (self.spaced_x or (name[0] == "x" and name[2].isupper())):
                name = name[2:]
            return Counted(int(first["count"].replace(",", "")), name, marks, bool(first["times"]))
        return Counted(*last, marks) if last else None


def settle(lines: list[str]) -> CountStyle:
    first = last = bare = bare_headings = spaced = 0
    for line in lines:
        text, _ = split_marks(line)
        if _trailing(text, _LAST):
            last += 1
        elif count := _FIRST.match(text):
            first += 1
            spaced += bool(_LONE_X.match(text, count.end()))
        elif _trailing(text, _LAST_BARE):
            heading = read_heading(text)
            bare_headings += bool(heading and heading.kind != "custom")
            bare += not heading or heading.kind == "custom"
    if not first and not last:
        bare += bare_headings
    if bare > max(1, first + last):
        return CountStyle(last=True, bare=True)
    return CountStyle(last=last > first, spaced_x=spaced > max(1, first // 2))


def without_bullets(lines: list[str]) -> list[str]:
    # `-4 Opt` is a bullet only when it is the list's habit.
    dashed = sum(bool(re.match(r"-\d", line)) for line in lines)
    dash = "-" if dashed > max(1, sum(map(bool, lines)) // 2) else ""
    return [line[bullet.end() :] if (bullet := _BULLET.match(line)) else line.removeprefix(dash) for line in lines]


def split_marks(line: str) -> tuple[str, str]:
    before = _BEFORE_MARKS.match(line) if "#" in line else None
    if before and line.startswith("#", before.end()):
        return before[0].rstrip(), line[before.end() :]
    return line, ""


def _trailing(text: str, pattern: re.Pattern[str]) -> tuple[int, str] | None:
    found = pattern.search(text, max(1, len(text) - _TAIL))
    return (int(found[1] or found[2]), text[: found.start()].rstrip(" ,:-")) if found else None
