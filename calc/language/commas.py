"""What a comma means beside `or`: `A, B or C` is one choice, and `A or B, and C` is two demands."""

from calc.language.phrases import Token

# One token, or a whole bracket.
_Unit = list[Token]


def settle_pauses(tokens: list[Token]) -> list[Token]:
    """A PAUSE is a comma between terms; its value is the AND or OR that followed it. It becomes one of those."""
    levels: list[list[_Unit]] = [[]]
    for token in tokens:
        if token.kind == "OPEN":
            levels.append([[token]])
        elif token.kind == "CLOSE" and len(levels) > 1:
            opening, *inside = levels.pop()
            levels[-1].append([*opening, *_settle_level(inside), token])
        else:
            levels[-1].append([token])
    return [token for level in levels for token in _settle_level(level)]


def _settle_level(units: list[_Unit]) -> list[Token]:
    out: list[Token] = []
    items: list[list[_Unit]] = [[]]
    pauses: list[Token] = []
    for unit in units:
        if unit[0].kind in ("GIVEN", "COMMA"):
            out += _join(items, pauses) + unit
            items, pauses = [[]], []
        elif unit[0].kind == "PAUSE":
            items.append([])
            pauses += unit
        else:
            items[-1].append(unit)
    return out + _join(items, pauses)


def _join(items: list[list[_Unit]], pauses: list[Token]) -> list[Token]:
    joins = [pause.value for pause in pauses]
    for index in reversed(range(len(joins))):
        if not joins[index]:
            before, after = _kinds(items[index]), _kinds(items[index + 1])
            goes_on = "OR" in after or joins[index + 1 : index + 2] == ["OR"]
            # `2 lands, ramp or draw` is no list: its first item is not like the next.
            is_alike = ("AMOUNT" in before[:1]) == ("AMOUNT" in after[:1]) and "DEADLINE" not in before
            joins[index] = "OR" if goes_on and is_alike and not {"AND", "OR", "WITH"} & {*before} else "AND"
    choices = [items[0]]
    demands = []
    for pause, join, item in zip(pauses, joins, items[1:], strict=True):
        link = [pause._replace(kind=join, value=None)]
        if join == "OR":
            choices[-1] = [*choices[-1], link, *item]
        else:
            demands.append(link)
            choices.append(item)
    if not demands:
        return [token for unit in choices[0] for token in unit]
    return [token for link, item in zip([[], *demands], choices, strict=True) for token in link + _bracketed(item)]


def _bracketed(item: list[_Unit]) -> list[Token]:
    """A choice in brackets. Its only deadline, and any sizes, stay behind them."""
    kinds = _kinds(item)
    end = kinds.index("WITH") if "WITH" in kinds else len(kinds)
    if end and kinds[end - 1] == "DEADLINE" and kinds.count("DEADLINE") == 1:
        end -= 1
    inside, rest = ([token for unit in units for token in unit] for units in (item[:end], item[end:]))
    if "OR" not in kinds[:end]:
        return inside + rest
    opening, close = inside[0]._replace(kind="OPEN", value=None), inside[-1]._replace(kind="CLOSE", value=None)
    return [opening, *inside, close, *rest]


def _kinds(item: list[_Unit]) -> list[str]:
    return [unit[0].kind for unit in item]
