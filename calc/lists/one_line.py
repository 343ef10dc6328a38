"""Lists that share a line: typed with commas, or pasted into a field that loses line breaks."""

import re
from itertools import islice, pairwise

from calc.errors import DeckError
from calc.lists.hashtags import QUOTED
from calc.lists.headings import SMALL_ZONES, Heading, is_never_a_card, may_open_heading, read_heading
from calc.lists.parsed import SIDEBOARD, ParsedList, excerpt

_PROTECTED = rf"(?<!\S){QUOTED}|\[[^\[\]]{{0,200}}+\]|\^[^^]{{0,80}}+\^"
# The hour in `Big Apple, 3 a.m.` is no count.
_NEXT_COUNT = r"(?=[xX]?\d{1,9}(?:[xX×]| (?!(?i:[ap]\.m\.))\S))"
_SEPARATOR = re.compile(
    rf"{_PROTECTED}|(?P<cut>(?:,(?: and)? |(?<!\d),|,(?!\d{{3}})| \+ | • |; ?){_NEXT_COUNT}|(?<=\D); "
    r"|(?:(?<=[ =:xX]\d)|(?<=[ =:xX]\d\d))[,;] ?(?!\d))"
)
_WORD = re.compile(rf"(?P<gap> *+)(?P<word>(?:{_PROTECTED}|\S)++)")
_COUNT = re.compile(r"\d{1,5}")
_TIMES_FIRST = re.compile(r"\d{1,5}[xX×](?:[A-Za-z]{1,3}\d*[-_]\d+\S*)?")
_TIMES_LAST = re.compile(r"[xX×]\d{1,5}[,;]?")
_SET = re.compile(r"\(\w{2,6}\)|(?:#code:)?[A-Z][A-Z0-9-]{1,6}|(?i:\w{0,4}energy)")
_CONTINUES = re.compile(r"PH$|\*|#|\^|\(\w+-\d+\)|of$|//")
_CLOSES = re.compile(r"[)\]*^,;]$|^PH$|^[xX]\d+$|-\d{3}$")
_GLUED = re.compile(r"(?<=[a-z]{2})(?=\d{1,2} [A-Z][a-z])")
_FURNITURE = re.compile(r"(?<!\*)\*{4,}+[^*]{1,200}+\*{4,}+|LAYOUT MAIN:.*")
_BULLETS = ("*", "-", "•", "+", "and", "&")
_MOST_WORDS = 10_000
_LONGEST_HEADING = 6
_FEWEST_AFTER_A_TITLE = 5
_AMBIGUOUS = "Without its line breaks, I cannot tell this list's counts from its collector numbers."


def split_at_separators(line: str) -> list[str]:
    """`3 Nibiru, the Primal Being, 2 Ash` is two entries: a comma divides only next to a count."""
    counts_lead = line[:1].isdigit()
    pieces, start = [], 0
    for found in _SEPARATOR.finditer(line):
        # In `4;7 Colored Fish`, the mark only ends the count.
        if not found["cut"] or _COUNT.fullmatch(line, start, found.start()):
            continue
        if ";" in found["cut"] or not counts_lead or re.match(r"[xX]?\d", line[found.end() : found.end() + 2]):
            pieces.append(line[start : found.start()])
            start = found.end()
    rest = re.split(rf" (?:and|&) {_NEXT_COUNT}", line[start:], maxsplit=1) if pieces else [line]
    return [stripped for piece in (*pieces, *rest) if (stripped := piece.strip(" ,;"))]


def unwrap(line: str, parsed: ParsedList) -> list[str]:
    """The lines that a pasted list had. A wide gap is what is left of a blank line."""
    found = list(
        islice(_WORD.finditer(_FURNITURE.sub("", line).replace("\t", " ").replace("\\n", " ").strip()), _MOST_WORDS + 1)
    )
    if len(found) > _MOST_WORDS:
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
            cuts = _cuts(run, parsed, titled=previous is not None) if run else []
            for left, right in pairwise([*cuts, len(run)]):
                if start + left in gaps:
                    lines.append("")
                lines.append(_joined(run[left:right]))
            if heading:
                lines.append(" ".join(words[index:end]))
            start, previous = end, heading
        index = end if heading else index + 1
    return _unglued(lines[0], parsed) if len(lines) == 1 else lines


def _joined(words: list[str]) -> str:
    return " ".join(words[:-1] if words[-1] in (*_BULLETS, "|", "/") else words)


def _heading_at(words: list[str], index: int, start: int, previous: Heading | None) -> tuple[int, Heading | None]:
    """The heading that starts at this word, and where it ends. `start` is where the last one ended."""
    word = words[index]
    if words[index : index + 2] == ["//", "aside:"] and index + 2 < len(words):
        return index + 3, Heading("zone", words[index + 2])
    if word[0] == "[":
        # One of Forge's sections, or else one of Archidekt's categories.
        return index + 1, read_heading(word) if words[0][0] == "[" and word[1:-1].isalpha() else None
    marked = word in ("//", "#", "##") and index + 1 < len(words)
    is_first_name = index == start + 1 and _COUNT.fullmatch(words[start])
    if is_first_name or not may_open_heading(words[index + marked]):
        return index, None
    for end in range(min(len(words), index + _LONGEST_HEADING), index, -1):
        text, following = " ".join(words[index:end]), words[end] if end < len(words) else ""
        heading = read_heading(text)
        if not heading or heading.kind == "custom" or not _ends_here(heading, text, following):
            continue
        if _is_unmistakable(heading, text):
            return end, heading
        opens_cards = following[:1].isdigit() or heading.kind == "details"
        if opens_cards and _may_stand_bare(heading, words, index, start, previous):
            return end, heading
    return index, None


def _ends_here(heading: Heading, text: str, following: str) -> bool:
    """A number after a heading is its own in `Trainer: 9 4 Iono`, and the first card's in `Sideboard: 2 Negate`."""
    if re.search(r"\d \D|[:-] \d+x", text) or text[-1] in "*#/":
        return False
    if not text[-1].isdigit():
        return True
    if heading.kind != "zone" and not re.search("[:-]", text):
        return False
    return heading.kind == "total" or not following or following[0].isdigit() or following in _BULLETS


def _is_unmistakable(heading: Heading, text: str) -> bool:
    is_total = heading.kind == "total" and heading.counted
    return is_total or is_never_a_card(heading, text) or bool(re.search(r"^(?://|##)|:|\)$", text))


def _may_stand_bare(heading: Heading, words: list[str], index: int, start: int, previous: Heading | None) -> bool:
    """Names end in heading words too: `Water Energy`, `Siege-Gang Commander`."""
    if index == start:
        return heading.kind != "type" or not words[-1].isdigit() or bool(_SET.fullmatch(words[-2]))
    if _CLOSES.search(words[index - 1]) or (
        index > 1 and _SET.fullmatch(words[index - 2]) and words[index - 1][0].isdigit()
    ):
        return True
    if previous is None or words[index - 1].isdigit():
        return False
    if previous.kind == "type":
        return words[start - 1].isalpha() and heading.name != "energy" and heading.name not in SMALL_ZONES
    if previous.name == "extra deck":
        return heading.name == SIDEBOARD
    return heading.kind == "zone" and (previous.kind == "details" or previous.name in SMALL_ZONES)


def _cuts(words: list[str], parsed: ParsedList, *, titled: bool) -> list[int]:
    """The index of the first word of each line in a run of cards."""
    if len(pieces := split_at_separators(" ".join(words))) > 1:
        for piece in pieces:
            if re.search(r"^\d+x? [^\d#]+ \d\d?x? (?!of )[^\W\d]", piece[:200]):
                parsed.warnings.append(
                    f"{excerpt(piece)} was read as one card. If it is two, put a comma between them."
                )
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
        cuts = sorted(cuts + _bare_counts(words, numbers, parsed))
    if not cuts or cuts[0] == 0:
        return cuts or [0]
    lead = words[: cuts[0]]
    if lead[0] in _BULLETS and len(lead) == 1:
        return cuts
    # In `# My set 1 deck 4 Lantern`, the first number is still the title's.
    names = [words[cut + 1] for cut in cuts[:2] if cut + 1 < len(words)]
    cuts = cuts[1:] if names[1:] and names[0].islower() and names[1].istitle() else cuts
    is_title = (
        titled or ":" in lead[0] + lead[-1][-1] or lead[0].startswith(("/", "#")) or len(cuts) >= _FEWEST_AFTER_A_TITLE
    )
    return [0, *cuts] if is_title else [0]


def _coded_cuts(words: list[str]) -> list[int]:
    """Our own export of cards that are named by their passcodes: `3 14558127 2 8240199`."""
    start = 3 if words[:2] == ["//", "game:"] else 0
    pairs = words[start:]
    if pairs and len(pairs) % 2 == 0 and all(map(str.isdigit, pairs)) and max(map(len, pairs[::2])) <= 2:
        return sorted({0, *range(start, len(words), 2)}) if min(map(len, pairs[1::2])) > 1 and pairs[2:] else []
    return []


def _closing_cuts(words: list[str], ends: list[int]) -> list[int]:
    cuts = [0]
    for end in ends:
        while end < len(words) and words[end].startswith("#"):
            end += 1
        if cuts[-1] < end < len(words):
            cuts.append(end)
    return cuts


def _bare_counts(words: list[str], numbers: list[int], parsed: ParsedList) -> list[int]:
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
                _warn_of_number(words, index, parsed)
        elif not cuts or not (_CONTINUES.match(after[0]) or after[0] in _BULLETS or (after_set and after[0][0] == "[")):
            if cuts and before.startswith("(") and after_set and numbered:
                raise DeckError(f"{_AMBIGUOUS} Attach it as a file, or use the paste box.")
            if cuts and len(words[index]) > len(words[cuts[0]]) + 1:
                _warn_of_number(words, index, parsed)
            cuts.append(index)
    return cuts


def _warn_of_number(words: list[str], index: int, parsed: ParsedList) -> None:
    place = excerpt(" ".join(words[max(0, index - 2) : index + 4]))
    parsed.warnings.append(f"A number in {place} could be a count or part of a name. Commas between cards settle it.")


def _unglued(line: str, parsed: ParsedList) -> list[str]:
    """`4 Opt4 Shock`: the line breaks went and left no space."""
    lines = _GLUED.split(line) if line[:1].isdigit() and len(split_at_separators(line)) == 1 else [line]
    if lines[1:]:
        parsed.warnings.append("The list had lost its line breaks, so check that each card has the right count.")
    return lines
