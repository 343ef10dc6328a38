"""What a report shows. Each TOML file here is a plan, and a game lists its plans. docs/report.md gives the format."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any, Literal

from calc.model.games import GOINGS, Game, Going

FRONT = ""
_FIRST_PLAN, _LAST_PLAN = "goals", "any"
_SIDES = ("1st", "2nd")
_NO_OPTIONS = ("label", "each", "finding")


@dataclass(frozen=True)
class CellPlan:
    """A question and its options. Text holds {fields}, which the deck fills."""

    ask: str
    going: Going | None = None
    turn: int | str | None = None
    seen: int | str | None = None
    gone: str = ""
    mulligans: bool = False
    # `auto` plays those that bear on the question. With any other value, the cell exists only when they are played.
    effects: str = ""


@dataclass(frozen=True)
class FindingPlan:
    """What may be said of a row. A chance under `least` or over `most` is a weakness, and gets the advice."""

    says: str
    least: float | None = None
    most: float | None = None
    advice: str = ""
    # Said only for lack of anything better.
    is_filler: bool = False


@dataclass(frozen=True)
class RowPlan:
    label: str
    # One for each column; None where the row is about the other side.
    cells: Sequence[CellPlan | None]
    # The row is repeated for each of these numbers, or for each of the deck's subjects of this kind.
    each: str | Sequence[int] = ""
    finding: FindingPlan | None = None


@dataclass(frozen=True)
class TablePlan:
    title: str
    page: str
    columns: Sequence[str]
    rows: Sequence[RowPlan]
    note: str = ""
    # How its first column is drawn, and under what title if not its own.
    picture: Literal["", "columns", "bars"] = ""
    caption: str = ""
    # Each row is set against the first.
    shows_loss: bool = False

    @property
    def has_sides(self) -> bool:
        return tuple(self.columns) == _SIDES


@dataclass(frozen=True)
class Wanted:
    """A tag that the report asks for, where no card has it."""

    tag: str
    question: str
    gain: str
    # Cards with any of these tags are not offered.
    never: Sequence[str] = ()
    # Asked only of a deck with no tags at all.
    last_resort: bool = False


@dataclass(frozen=True)
class Plan:
    # Fields for sets of cards, each with the tags that make it up.
    sets: Mapping[str, Sequence[str]]
    # The rule for keeping an opener. Without one, each figure gets the mulligans that are best for it.
    keep: str
    keep_words: str
    wanted: Sequence[Wanted]
    tables: Sequence[TablePlan]


@cache
def plan_of(game: Game) -> Plan:
    """Tables of one title are joined."""
    names = (_FIRST_PLAN, *(() if game.contents else game.report), _LAST_PLAN)
    files = [tomllib.loads(resources.files(__name__).joinpath(f"{name}.toml").read_text("utf-8")) for name in names]
    tables: dict[str, dict[str, Any]] = {}
    for table in (table for file in files for table in file.get("tables", ())):
        known = tables.get(table["title"], {"rows": []})
        tables[table["title"]] = known | table | {"rows": known["rows"] + table["rows"]}
    keep = next((file["keep"] for file in files if "keep" in file), {"ask": "", "words": ""})
    return Plan(
        {name: tags for file in files for name, tags in file.get("sets", {}).items()},
        keep["ask"],
        keep["words"],
        [Wanted(**wanted) for file in files for wanted in file.get("wanted", ())],
        [_table(game, table) for table in tables.values()],
    )


def _table(game: Game, table: dict[str, Any]) -> TablePlan:
    """Its `columns` are a list of labels with the options that each adds, or `sides`."""
    columns = table.get("columns")
    if not isinstance(columns, list):
        has_sides = columns and (game.going_matters or game.play.not_on_first_turn)
        sides = [{"label": label, "going": going} for label, going in zip(_SIDES, GOINGS, strict=True)]
        columns = sides if has_sides else [{"label": ""}]
    rows = [_row(row, columns) for row in table["rows"]]
    table = table | {"columns": [column["label"] for column in columns], "rows": rows}
    return TablePlan(**table)


def _row(row: dict[str, Any], columns: list[dict[str, Any]]) -> RowPlan:
    """A row that contradicts a column has no cell in it."""
    own, *added = ({key: value for key, value in part.items() if key not in _NO_OPTIONS} for part in (row, *columns))
    cells = [CellPlan(**own | more) if own | more == more | own else None for more in added]
    finding = FindingPlan(**row["finding"]) if "finding" in row else None
    return RowPlan(row["label"], cells, row.get("each", ""), finding)
