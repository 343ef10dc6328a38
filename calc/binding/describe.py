"""A bound question in plain words, so that the player sees how it was read."""

from calc.binding.tree import NOW, PRIZES, Count, Different, Match, Node, Same, Some, Total, When, leaves, whens_of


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
            Count: f"{amount} {node.label}",
            Different: f"{amount} different {node.label}",
            Same: f"{amount} of the same {node.label}",
            Total: f"total {node.label} of {'0' if amount == 'no' else amount}",
        }[type(node)]
    return f"{words} {_suffix(when, dated)}".rstrip()


def _joined(node: Some, dated: bool, nested: bool) -> str:
    if len(node.parts) == 1 and node.high == 0:
        return f"not ({_words(node.parts[0], dated)})"
    parts = [_words(part, dated, nested=True) for part in node.parts]
    if node.high is None and node.low in (1, len(parts)):
        joined = (" or " if node.low == 1 else " and ").join(parts)
        return f"({joined})" if nested and len(parts) > 1 else joined
    return f"{describe_amount(node.low, node.high).replace('no', 'none')} of ({'; '.join(parts)})"
