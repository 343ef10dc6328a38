"""Rewrites tokens so that the grammar has one reading: what each comma means, `without`, `both`, word order."""

from calc import limits
from calc.errors import QuestionError
from calc.language.commas import settle_pauses
from calc.language.phrases import NAMES, Token, kind_at
from calc.language.syntax import UNDATING, Amount, Deadline

_NEEDS_NO_COMMA = ("NOR", "WITH", "GIVEN", "DEADLINE", "IN_PLAY", "INCLUDING", "")


def rewrite(tokens: list[Token], text: str) -> list[Token]:
    tokens = _without_goings(_without_filler(_pause_before_either(tokens, text)))
    _refuse_open_lists(tokens, text)
    tokens = _punctuate([token for token in tokens if token.kind != "OF_NAME"], text)
    tokens = _deadline_last(tokens)
    if any(token.kind == "PAUSE" for token in tokens):
        tokens = settle_pauses(tokens)
    _reword(tokens)
    return _bracket_choices(tokens, text)


def _bracket_choices(tokens: list[Token], text: str) -> list[Token]:
    """`opponent has A or B` is one choice, and so is either side of `A or B before C or D`."""
    out: list[Token] = []
    first = 0
    while first < len(tokens):
        last = first
        while (
            tokens[last].kind in NAMES
            and kind_at(tokens, last + 1) == "OR"
            and kind_at(tokens, last + 2) in NAMES
            # Not across `I have`.
            and not text[tokens[last + 1].end : tokens[last + 2].start].lstrip().casefold().startswith("i ")
        ):
            last += 2
        run, previous, following = tokens[first : last + 1], kind_at(tokens, first - 1), kind_at(tokens, last + 1)
        is_subject = previous in ("", "OPEN", "GIVEN", "COMMA", "AND", "OTHER")
        if last > first and (is_subject if following == "BEFORE" else previous in ("OTHER", "BEFORE")):
            run = [run[0]._replace(kind="OPEN", value=None), *run, run[-1]._replace(kind="CLOSE", value=None)]
        out += run
        first = last + 1
    return out


def _pause_before_either(tokens: list[Token], text: str) -> list[Token]:
    """`A and either B or C` is `A, and B or C`."""
    out: list[Token] = []
    for token in tokens:
        is_either = token.kind == "SKIP" and text[token.start : token.end].casefold() == "either"
        if is_either and kind_at(out, len(out) - 1) == "AND" and kind_at(out, len(out) - 2) != "COMMA":
            out.insert(-1, out[-1]._replace(kind="COMMA"))
        out.append(token)
    return out


def _without_filler(tokens: list[Token]) -> list[Token]:
    """`in my hand` says nothing, except where it alone dates what is given: then it is the opener."""
    kinds = [token.kind for token in tokens]
    given = kinds.index("GIVEN") if "GIVEN" in kinds else len(kinds)
    if "IN_HAND" in kinds[given:] and "DEADLINE" not in kinds[given:]:
        tokens = tokens[:given] + [
            token._replace(kind="DEADLINE", value=Deadline("opener", 0, token[2:])) if kind == "IN_HAND" else token
            for kind, token in zip(kinds[given:], tokens[given:], strict=True)
        ]
    return [token for token in tokens if token.kind not in ("SKIP", "IN_HAND")]


def _without_goings(tokens: list[Token]) -> list[Token]:
    """`on the draw` may stand anywhere, and takes its comma with it."""
    kept: list[Token] = []
    for index, token in enumerate(tokens):
        leads = not kept and index > 0
        joins_going = token.kind in ("COMMA", "AND") and (leads or kind_at(tokens, index + 1) == "GOING")
        if token.kind != "GOING" and not joins_going:
            kept.append(token)
    return kept


def _refuse_open_lists(tokens: list[Token], text: str) -> None:
    """In `any of A, B`, nothing says where the list ends."""
    for index, token in enumerate(tokens):
        if token.kind != "OF_NAME" or kind_at(tokens, index + 1) not in NAMES:
            continue
        amount = tokens[index - 1]
        is_choice = amount.value.form in ("any", "all") or amount.value.high == 0
        joins = ("COMMA", "OR", "AND") if is_choice else ("COMMA", "OR")
        names = []
        for later in tokens[index + 1 :]:
            if later.kind in NAMES:
                names.append(later)
            elif later.kind not in joins:
                break
        if len(names) > 1:
            listed = ", ".join(text[name.start : name.end] for name in names)[:200]
            message = f"Put the list in brackets: {text[amount.start : amount.end]} of ({listed})."
            raise QuestionError(message, text=text, span=(names[0].start, names[-1].end))


def _punctuate(tokens: list[Token], text: str) -> list[Token]:
    out: list[Token] = []
    lists: list[bool] = []
    declaring_at: int | None = None
    for index, token in enumerate(tokens):
        kind, previous, following = token.kind, out[-1].kind if out else "", kind_at(tokens, index + 1)
        if kind == "OPEN":
            lists.append(previous in ("OF", "SEPARATE", "INCLUDING"))
            if len(lists) > limits.NESTING:
                message = f"Brackets go at most {limits.NESTING} deep."
                raise QuestionError(message, text=text, span=(token.start, token.end))
        elif kind == "CLOSE" and lists:
            lists.pop()
        in_list = bool(lists and lists[-1])
        if kind == "WITH":
            declaring_at = len(lists)
        elif declaring_at == len(lists) and kind in ("COMMA", "AND") and following in ("SIZED", "AND"):
            continue
        elif declaring_at is not None and len(lists) <= declaring_at and kind not in ("SIZED", "INCLUDING", "CLOSE"):
            declaring_at = None
        if kind in ("AND", "OR") and previous == "PAUSE":
            out[-1] = token._replace(kind="PAUSE", value=kind)
            continue
        if (kind in ("AND", "OR") and previous == "COMMA") or (kind == "BOTH" and following == "OPEN"):
            continue
        if kind == "COMMA" and not in_list:
            if following in _NEEDS_NO_COMMA:
                continue
            token = token._replace(kind="PAUSE")
        elif kind == "WITHOUT":
            negates = following in ("AMOUNT", "BOTH")
            none = Amount(0, 0, (token.start, token.end))
            token = token._replace(kind="NOT") if negates else token._replace(kind="AMOUNT", value=none)
        out.append(token)
    return out


def _reword(tokens: list[Token]) -> None:
    """`both jokers` is `2 jokers`, and `total hcp 15-17` is `15-17 total hcp`."""
    for index, token in enumerate(tokens):
        if token.kind not in ("BOTH", "TOTAL") or kind_at(tokens, index + 1) not in NAMES:
            continue
        if token.kind == "BOTH":
            if kind_at(tokens, index + 2 + (kind_at(tokens, index + 2) == "DEADLINE")) != "AND":
                tokens[index] = token._replace(kind="AMOUNT", value=Amount(2, None, (token.start, token.end)))
        elif kind_at(tokens, index + 2) == "AMOUNT" and kind_at(tokens, index - 1) != "AMOUNT":
            name, amount = tokens[index + 1 : index + 3]
            if not name.value.test:
                tokens[index : index + 3] = amount, token, name


def _deadline_last(tokens: list[Token]) -> list[Token]:
    """`By turn 3, A and B`. With a second deadline it is unclear which terms each one covers."""
    if len(tokens) < 2 or tokens[0].kind != "DEADLINE" or tokens[0].value.kind in UNDATING:
        return tokens
    deadline, *rest = tokens
    kinds = [token.kind for token in rest]
    if "DEADLINE" in kinds or "GIVEN" in kinds or kinds.count("OPEN") != kinds.count("CLOSE"):
        return tokens
    close = Token("CLOSE", None, rest[-1].start, rest[-1].end)
    return [deadline._replace(kind="OPEN", value=None), *rest[kinds[0] in ("AND", "PAUSE") :], close, deadline]
