"""Pick-lists that put a tag on a saved deck's cards."""

from collections.abc import Mapping

from bot.reply import Call, Choice, Menu

# What three pick-lists hold, which leaves a message room for its buttons.
_MOST_CHOICES = 75


def tag_menus(deck: str, tag: str, label: str, cards: Mapping[str, str]) -> list[Menu]:
    """`cards` gives each name as a question writes it. There is none for a deck with too many."""
    choices = [Choice(name, written) for name, written in cards.items()]
    call = Call("deck tag", {"name": deck, "tag": tag})
    menu = Menu(label, call, "cards", choices, most=len(choices), follows=True)
    return [menu] if 0 < len(choices) <= _MOST_CHOICES else []
