"""A bound question in plain words, so that the player sees how it was read."""

from dataclasses import replace

from calc.model.terms import NOW, PRIZES, Count, Different, Match, Node, Same, Some, Total, When, leaves, whens_of

# Begins the label of an attribute test.
TESTED = "card with "


def describe_amount(low: int, high: int | None) -> str:
    if high is None:
        return f"at least {low}"
    if high < max(low, 0):
        return f"fewer than {high + 1}"
    if low == high:
        return f"exactly {low}" if low else "no"
    return f"{low} to {high}" if low else f"at most {high}"


def describe_when(when: When) -> str:
    if when == PRIZES:
        return "among the prizes"
    cards = f"{when.cards:,} card{'s' * (when.cards != 1)}"
    return f"in the first {cards}" if when.turn is None else f"by turn {when.turn} ({cards})"


def describe(node: Node) -> str:
    """A deadline that all terms share is said once, at the end."""
    whens = whens_of(node)
    if len(whens) > 1:
        return _words(node, dated=True)
    return f"{_words(node, dated=False)} {_suffix(whens.pop(), True)}".rstrip()


def _suffix(when: When, dated: bool) -> str:
    return describe_when(when) if dated and when != NOW else ""


def _words(node: Node, dated: bool, nested: bool = False) -> str:
    if isinstance(node, Some) and not node.label:
        return _joined(node, dated, nested)
    if isinstance(node, Some | Match):
        words, when = getattr(node, "label", "the hand"), next(leaves(node)).when
    else:
        amount, when = describe_amount(node.low, node.high), node.when
        words = {
            Count: f"{amount} {_counted(node.label, node.low if node.high is None else node.high)}",
            Different: f"{amount} different {_counted(node.label, 0)}",
            Same: f"{amount} of the same {node.label}",
            Total: f"total {node.label} of {'0' if amount == 'no' else amount}",
        }[type(node)]
    return f"{words} {_suffix(when, dated)}".rstrip()


def _counted(label: str, number: int) -> str:
    if label.startswith(TESTED) and number != 1:
        return label.replace("card", "cards", 1)
    # Keeps the two numbers of `at least 2 3 of dots` apart.
    return f"“{label}”" if label[:1].isdigit() else label


def _joined(node: Some, dated: bool, nested: bool) -> str:
    if len(node.parts) == 1 and node.high == 0:
        part = node.parts[0]
        if isinstance(part, Count) and part.high is None and part.low > 0:
            return _words(replace(part, low=0, high=part.low - 1), dated)
        return f"not ({_words(part, dated)})"
    parts = [_words(part, dated, nested=True) for part in node.parts]
    if node.high is None and node.low in (1, len(parts)):
        joined = (" or " if node.low == 1 else " and ").join(parts)
        return f"({joined})" if nested and len(parts) > 1 else joined
    return f"{describe_amount(node.low, node.high).replace('no', 'none')} of ({'; '.join(parts)})"
