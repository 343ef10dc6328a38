"""What a reader hands back: the lines it understood, and what it noticed."""

from dataclasses import dataclass, field

from calc import limits
from calc.errors import DeckError
from calc.lists.decoding import clean
from calc.lists.merging import TOO_MANY_CARDS, checked
from calc.model.deck import Card, Goal

MAIN = ""
SIDEBOARD = "sideboard"


@dataclass
class ListedCard:
    card: Card
    zone: str = MAIN
    # Blank lines divide a text into blocks.
    block: int = 0


@dataclass
class ParsedList:
    format: str
    game: str | None = None
    title: str = ""
    entries: list[ListedCard] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    goals: list[Goal] = field(default_factory=list)

    def add(self, card: Card, zone: str = MAIN, block: int = 0) -> None:
        if len(self.entries) > 2 * limits.DECK_SIZE:
            raise DeckError(TOO_MANY_CARDS)
        if card.count:
            self.entries.append(ListedCard(checked(card), zone, block))

    def add_fields(self, number: int, name: object, count: object, zone: str) -> None:
        """Entry `number` of a JSON or XML file, whose fields may hold anything."""
        text = " ".join(clean(str(name)).split()) if isinstance(name, str | int) else ""
        copies = whole_number(count) if isinstance(count, str | int | float) else None
        if text and copies is not None:
            self.add(Card(text, copies), zone)
        else:
            self.skip(number, f"{text}, with no count" if text else "a card with no name", unit="Entry")

    def skip(self, number: int, text: str, unit: str = "Line") -> None:
        self.warnings.append(f"{unit} {number} was not read: {excerpt(text)}")

    def zone(self, zone: str) -> list[ListedCard]:
        return [entry for entry in self.entries if entry.zone == zone]


def size_of(entries: list[ListedCard]) -> int:
    return sum(entry.card.count for entry in entries)


def move(entries: list[ListedCard], zone: str) -> None:
    for entry in entries:
        entry.zone = zone


def excerpt(text: str) -> str:
    text = " ".join(text[:200].split())
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"


def whole_number(value: object) -> int | None:
    """A count from a cell or a field, however a spreadsheet spells it: `4`, `4x`, `4.0`, `4.00E+00`."""
    try:
        number = float(str(value)[:40].strip().strip("xX×"))
    except ValueError:
        return None
    return int(number) if number >= 0 and number.is_integer() else None
