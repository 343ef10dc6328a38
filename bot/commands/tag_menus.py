"""Pick-lists that put a tag on a saved deck's cards."""

from collections.abc import Collection

from bot.reply import Call, Choice, Menu
from calc.model.deck import fold

# What four pick-lists hold, which leaves a message one row of buttons.
_MOST_CHOICES = 100


def tag_menus(deck: str, tag: str, label: str, names: Collection[str]) -> list[Menu]:
    """None for a deck with too many names."""
    if not 0 < len(names) <= _MOST_CHOICES:
        return []
    choices = [Choice(name, f"[[{name}]]") for name in sorted(names, key=fold)]
    return [Menu(label, Call("deck tag", {"name": deck, "tag": tag}), "cards", choices, most=len(names), follows=True)]
