"""A sample hand in words, and the moves that it offers."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from string import digits

from bot.reply import Block, Button, Call, Choice, Code, Menu, Text, Value
from calc.lists.printings import counted
from calc.model.deck import Card
from calc.queries.deal import DRAW, MOST_MOVES, MULLIGAN, SampleHand
from calc.queries.mulligan import DEFAULT_FLOOR
from calc.wording.numbers import plural

_LETTERS_IN_A_LINE = 14
_TURNS_SHOWN = 10


def stage(hand: SampleHand) -> str:
    game = hand.game
    if game.is_shared:
        return f"a sample {game.held}"
    return f"turn {max(hand.draws)}" if hand.draws else "opening hand"


def blocks(hand: SampleHand, names: Sequence[str]) -> Iterator[Block]:
    def listed(cards: list[int]) -> list[str]:
        return [counted(name, number) for name, number in Counter(names[card] for card in cards).items()]

    def line(heading: str, cards: list[int]) -> str:
        return f"{heading}: {' · '.join(listed(cards))}"

    game, held = hand.game, sorted(hand.opener + hand.drawn)
    if game.letters and held:
        tiles = ["?" if names[card] == "blank" else names[card] for card in held]
        starts = range(0, len(tiles), _LETTERS_IN_A_LINE)
        yield Code("\n".join(" ".join(tiles[start : start + _LETTERS_IN_A_LINE]) for start in starts))
    elif held:
        yield Text("\n".join(listed(held)), "strong")
    story = [f"{plural(hand.mulligans, 'mulligan')} taken."] if hand.mulligans and not hand.replacements else []
    if hand.replacements:
        story += [line("Swapped", hand.put_back), line("Got", hand.replacements)]
    elif hand.put_back:
        story.append(line("To swap" if hand.swapping else "On the bottom", hand.put_back))
    if hand.prizes:
        story.append(line("Prizes", hand.prizes))
    turns = list(hand.draws.items())[-_TURNS_SHOWN:]
    story += [line(f"Draw {turn}" if game.is_shared else f"Turn {turn}", cards) for turn, cards in turns]
    yield from map(Text, filter(None, ["\n".join(story), _advice(hand)]))


def offers(hand: SampleHand, moves: str, *, may_draw: bool = True) -> Iterator[tuple[str, str]]:
    """Each button's label, and all the moves once it is pressed."""
    game = hand.game
    if len(moves) >= MOST_MOVES:
        return
    if may_draw and hand.may_draw():
        yield f"Draw a {game.piece}" if game.is_shared else f"Draw for turn {hand.next_turn}", moves + DRAW
    if hand.may_mulligan():
        yield _mulligan_label(hand), moves + MULLIGAN
    if moves[-1:].isdecimal():
        yield "Undo", moves.rstrip(digits)


def keep_buttons(hand: SampleHand, cards: Sequence[Card], deck: Mapping[str, Value]) -> list[Button]:
    """While there is a choice to make. `deck` has the options that name the saved deck."""
    rule = hand.game.mulligan
    is_open = (hand.may_mulligan() or hand.may_put_back()) and not (hand.put_back or hand.replacements)
    if rule.kind == "forced" or not is_open:
        return []
    names = Counter(card.name for card in cards)
    held = Counter(cards[card].code if names[cards[card].name] > 1 else cards[card].name for card in hand.opener)
    asked: dict[str, Value] = {"hand": ", ".join(f"{number} [[{name}]]" for name, number in held.items())}
    if rule.kind == "london":
        asked["taken"] = hand.mulligans
        asked |= {"floor": max(1, kept - 1)} if (kept := len(hand.opener) - hand.owed) <= DEFAULT_FLOOR else {}
    return [Button("Keep?", Call("mulligan", {**deck, **asked}))]


def put_back_menus(hand: SampleHand, names: Sequence[str], call: Call) -> list[Menu]:
    if not hand.may_put_back():
        return []
    choices = [Choice(names[card], str(place)) for place, card in enumerate(hand.opener, 1)]
    label = f"Keep, and put {plural(hand.owed, hand.game.piece)} on the bottom" if hand.owed else "Swap these cards"
    return [Menu(label, call, "back", choices, hand.owed or 1, hand.room_to_put_back, "replace", asker_only=True)]


def _mulligan_label(hand: SampleHand) -> str:
    rule = hand.game.mulligan
    if hand.swapping:
        return f"Replace {plural(len(hand.put_back), hand.game.piece)}"
    if rule.kind != "london":
        return "Mulligan"
    cost = hand.mulligans + 1 - rule.free
    return f"Mulligan to {len(hand.opener) - cost}" if cost > 0 else "Free mulligan"


def _advice(hand: SampleHand) -> str:
    game = hand.game
    if hand.owed:
        return f"To keep this hand, put {plural(hand.owed, game.piece)} on the bottom."
    if hand.lacks_basic:
        return "No Basic Pokémon: this hand must take a mulligan."
    if not hand.library:
        return f"Nothing is left to draw from the {game.pile}."
    if hand.may_put_back() and not hand.put_back:
        return f"You may swap {f'up to {game.mulligan.most}' if game.mulligan.most else 'any'} cards, once."
    if game.mulligan.kind == "forced" and hand.may_mulligan():
        return "No card here has the tag basics, so take the mulligan yourself if this hand has no Basic."
    return ""
