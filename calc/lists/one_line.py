"""Lists that share a line: typed with commas, or pasted into a field that loses line breaks."""

import re
from itertools import pairwise

from calc.errors import DeckError
from calc.lists.decoding import MOST_LINES
from calc.lists.draft import SIDEBOARD, Draft, excerpt
from calc.lists.headings import SMALL_ZONES, Heading, may_open_heading, read_heading
from calc.lists.marks import QUOTED

_PROTECTED = rf"(?<!\S){QUOTED}|\[[^\[\]]{{0,200}}+\]|\^[^^]{{0,80}}+\^"
_NEXT_COUNT = r"(?=[xX]?\d{1,9}(?:[xX×]| \S))"
_SEPARATOR = re.compile(
    rf"{_PROTECTED}|(?P<cut>(?:,(?: and)? |(?<!\d),| \+ | • |(?<=\D);){_NEXT_COUNT}|(?<=\D); |(?<=[ =:xX]\d)[,;] ?(?!\d)"
    r"|(?<=[ =:xX]\d\d)[,;] ?(?!\d))"
)
_WORD = re.compile(rf"(?P<gap> *+)(?P<word>(?:{_PROTECTED}|\S)++)")
_COUNT = re.compile(r"\d{1,5}")
_TIMES_FIRST = re.compile(r"\d{1,5}[xX×](?:[A-Za-z]{1,3}\d*[-_]\d+\S*)?")
_TIMES_LAST = re.compile(r"[xX×]\d{1,5}[,;]?")
_SET = re.compile(r"\(\w{2,6}\)|(?:#code:)?[A-Z][A-Z0-9-]{1,6}|(?i:energy)")
_CONTINUES = re.compile(r"PH$|\*|#|\^|\(\w+-\d+\)|of$|//")
_CLOSES = re.compile(r"\d[a-z★]?$|[)\]*^,;]$|^PH$")
_GLUED = re.compile(r"(?<=[a-z]{2})(?=\d{1,2} [A-Z][a-z])")
_BANNER = re.compile(r"\*{4,}+[^*]{1,200}+\*{4,}+")
_BULLETS = ("*", "-", "•", "+", "and", "&")
_LONGEST_HEADING = 6
_FEWEST_AFTER_A_TITLE = 5
_AMBIGUOUS = "Without its line breaks, I cannot tell this list's counts from its collector numbers."


def split_at_separators(line: str) -> list[str]:
    """`3 Nibiru, the Primal Being, 2 Ash` is two entries: a comma divides only next to a count."""
    counts_lead = line[:1].isdigit()
    pieces, start = [], 0
    for found in _SEPARATOR.finditer(line):
        if found["cut"] and (";" in found["cut"] or not counts_lead or re.match(r"[xX]?\d", line[found.end() :][:2])):
            pieces.append(line[start : found.start()])
            start = found.end()
    rest = re.split(rf" (?:and|&) {_NEXT_COUNT}", line[start:], maxsplit=1) if pieces else [line]
    return [stripped for piece in (*pieces, *rest) if (stripped := piece.strip(" ,;"))]


def unwrap(line: str, draft: Draft) -> list[str]:
    """The lines that a pasted list had. A wide gap is what is left of a blank line."""
    found = list(_WORD.finditer(_BANNER.sub("", line).replace("\t", " ").strip()))
    if len(found) > 3 * MOST_LINES:
        raise DeckError("That line is too long to read. Put each card on a line of its own.")
    words = [word["word"] for word in found]
    gaps = {index for index, word in enumerate(found) if len(word["gap"]) > 1}
    lines: list[str] = []
    start = index = 0
    previous: Heading | None = None
    while index <= len(words):
        end, heading = _heading_at(words, index, start, previous) if index < len(words) else (index, None)
        if heading or index == len(words):
            run = words[start:index]
            cuts = _cuts(run, draft, titled=previous is not None) if run else []
            for left, right in pairwise([*cuts, len(run)]):
                lines += [""] * (start + left in gaps) + [_joined(run[left:right])]
            lines += [" ".join(words[index:end])] * bool(heading)
            start, previous = end, heading
        index = max(end, index + 1)
    return _unglued(lines[0], draft) if len(lines) == 1 else lines


def _joined(words: list[str]) -> str:
    return " ".join(words[:-1] if words[-1] in _BULLETS else words)


def _heading_at(words: list[str], index: int, start: int, previous: Heading | None) -> tuple[int, Heading | None]:
    """Where a heading that starts here ends. Names end in heading words too: `Water Energy`, `Siege-Gang Commander`."""
    marked = words[index] in ("//", "#", "##") and index + 1 < len(words)
    if words[index : index + 2] == ["//", "aside:"] and index + 2 < len(words):
        return index + 3, Heading("zone", words[index + 2])
    # In brackets, it is one of Forge's sections or else one of Archidekt's categories.
    if not may_open_heading(words[index + marked]) or (words[index][0] == "[" and words[0][0] != "["):
        return index, None
    for end in range(min(len(words), index + _LONGEST_HEADING), index, -1):
        text = " ".join(words[index:end])
        heading = read_heading(text)
        if not heading or heading.kind == "custom" or re.search(r"\d \D|[:-] \d+x", text) or text[-1] in "*#/":
            continue
        following = words[end] if end < len(words) else ""
        counts_a_card = text[-1].isdigit() and following and not (following[0].isdigit() or following in _BULLETS)
        if counts_a_card and heading.kind != "total":
            continue
        if heading.kind != "zone" and text[-1].isdigit() and not re.search("[:-]", text):
            continue
        if index > start and _COUNT.fullmatch(words[index - 1]) and index - 1 == start:
            break
        decorated = bool(re.search(r"^(?://|##|\[)|:|\)$", text))
        opens_cards = following[:1].isdigit() or heading.kind == "details"
        finished = index == start or bool(_CLOSES.search(words[index - 1]))
        unmistakable = heading.kind == "zone" and heading.name in (SIDEBOARD, "maybeboard", "extra deck", "side deck")
        after_preamble = previous and (previous.kind == "details" or previous.name in SMALL_ZONES)
        if decorated or (unmistakable and len(text) > len("extra")):
            return end, heading
        if opens_cards and heading.kind != "type" and (finished or (after_preamble and heading.kind == "zone")):
            return end, heading
    return index, None


def _cuts(words: list[str], draft: Draft, *, titled: bool) -> list[int]:
    """The index of the first word of each line in a run of cards."""
    if len(pieces := split_at_separators(" ".join(words))) > 1:
        for piece in pieces:
            if re.search(r"^\d+x? [^\d#]+ \d\d?x? (?!of )[^\W\d]", piece[:200]):
                draft.warnings.append(f"{excerpt(piece)} was read as one card. If it is two, put a comma between them.")
        return [0]
    if codes := _coded_cuts(words):
        return codes
    after_count = [index + 1 for index, word in enumerate(words) if _TIMES_LAST.fullmatch(word)]
    if after_count and after_count[0] == 1:
        return [index - 1 for index in after_count]
    if after_count:
        return _closing_cuts(words, after_count)
    cuts = [index for index, word in enumerate(words) if _TIMES_FIRST.fullmatch(word)]
    if not cuts or _COUNT.fullmatch(words[0]):
        numbers = [index for index, word in enumerate(words) if _COUNT.fullmatch(word)]
        is_worded = words[0][0].isalpha() and all(right - left > 1 for left, right in pairwise(numbers))
        if is_worded and numbers[-1:] == [len(words) - 1]:
            return _closing_cuts(words, [index + 1 for index in numbers])
        cuts = sorted(cuts + _bare_counts(words, numbers, draft))
    if not cuts or cuts[0] == 0:
        return cuts or [0]
    lead = words[: cuts[0]]
    if lead[0] in _BULLETS and len(lead) == 1:
        return cuts
    is_title = titled or lead[-1].endswith(":") or lead[0].startswith(("/", "#")) or len(cuts) >= _FEWEST_AFTER_A_TITLE
    return [0, *cuts] if is_title else [0]


def _coded_cuts(words: list[str]) -> list[int]:
    """Our own export of cards that are named by their passcodes: `3 14558127 2 8240199`."""
    start = 3 * (words[:2] == ["//", "game:"])
    pairs = words[start:]
    if pairs and len(pairs) % 2 == 0 and all(map(str.isdigit, pairs)) and max(map(len, pairs[::2])) <= 2:
        return sorted({0, *range(start, len(words), 2)}) if min(map(len, pairs[1::2])) > 1 and pairs[2:] else []
    return []


def _closing_cuts(words: list[str], ends: list[int]) -> list[int]:
    cuts = [0]
    for end in ends:
        while end < len(words) and words[end].startswith("#"):
            end += 1
        cuts += [end] * (cuts[-1] < end < len(words))
    return cuts


def _bare_counts(words: list[str], numbers: list[int], draft: Draft) -> list[int]:
    """Which numbers are counts. Of two in a row, the first ends the card before: `Opt (ELD) 59 4 Shock`."""
    cuts: list[int] = []
    numbered = len(words) > 1 and words[-2].startswith("(") and words[-1].isdigit()
    for index in numbers:
        before, after = words[index - 1] if index else "", words[index + 1 : index + 3]
        if not after or (cuts and cuts[-1] == index - 1):
            continue
        after_set = bool(_SET.fullmatch(before))
        if cuts and after[1:] != ["of"] and (_COUNT.fullmatch(after[0]) or _TIMES_FIRST.fullmatch(after[0])):
            if not after_set:
                _warn_of_number(words, index, draft)
        elif not cuts or not (_CONTINUES.match(after[0]) or after[0] in _BULLETS or (after_set and after[0][0] == "[")):
            if cuts and before.startswith("(") and after_set and numbered:
                raise DeckError(f"{_AMBIGUOUS} Attach it as a file, or use the paste box.")
            if cuts and len(words[index]) > len(words[cuts[0]]) + 1:
                _warn_of_number(words, index, draft)
            cuts.append(index)
    return cuts


def _warn_of_number(words: list[str], index: int, draft: Draft) -> None:
    place = excerpt(" ".join(words[max(0, index - 2) : index + 4]))
    draft.warnings.append(f"A number in {place} could be a count or part of a name. Commas between cards settle it.")


def _unglued(line: str, draft: Draft) -> list[str]:
    """`4 Opt4 Shock`: the line breaks went and left no space."""
    lines = _GLUED.split(line) if line[:1].isdigit() and len(split_at_separators(line)) == 1 else [line]
    if lines[1:]:
        draft.warnings.append("The list had lost its line breaks, so check that each card has the right count.")
    return lines
