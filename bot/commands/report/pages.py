"""A report as replies: its front, its further pages, and the commands behind a table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.commands.call_text import write_call
from bot.commands.deck_lookup import DeckSource
from bot.commands.questions.replies import figure_data
from bot.commands.report.picture import poster
from bot.commands.spec import Options
from bot.commands.tag_menus import tag_menus
from bot.errors import UserError
from bot.reply import Block, Button, Call, Choice, Code, Menu, Reply, Table, Text, Value, small
from calc.model.games import Game
from calc.model.reports import FRONT, plan_of
from calc.queries.report import Measure, Probe, ReportResult, Row, Sheet, loss
from calc.wording.numbers import decimal, plural
from calc.wording.report import (
    PLAYED_MARK,
    doubt_lines,
    figure_label,
    finding_words,
    is_played,
    method_lines,
    rounded,
)

_FRONT_ROWS = 7
# So many columns leave no room for decimals.
_CROWDED = 3
# A weakness is orange, as in the picture.
_BULLETS = {False: "🔹", True: "🔸"}


def pages_of(game: Game) -> list[str]:
    return _pages([table.page for table in plan_of(game).tables])


def front_title(game: Game) -> str:
    return next(table.title for table in plan_of(game).tables if table.page == FRONT)


def _pages(names: Sequence[str]) -> list[str]:
    """The page that every game has comes last."""
    return list(dict.fromkeys(name for name in reversed(names) if name != FRONT))[::-1]


@dataclass(frozen=True)
class ReportView:
    source: DeckSource
    options: Options
    interactive: bool
    plays_by_default: bool

    def reply(self, result: ReportResult, page: str | None) -> Reply:
        if "table" in self.options:
            reply = self._commands(result)
        else:
            reply = self._page(result, page) if page else self._front(result)
        return replace(reply, data={**reply.data, "figures": list(self._figures(result))})

    def _front(self, result: ReportResult) -> Reply:
        source = self.source
        if not result.sheets:
            raise UserError(f"A report needs named {source.game.piece}s, and enough for an opening {source.game.held}.")
        shown = next((sheet for sheet in result.sheets if sheet.plan.page == FRONT), result.sheets[0])
        shown = replace(shown, rows=shown.rows[:_FRONT_ROWS])
        findings = [finding_words(finding, advises=not result.may_lack_lands) for finding in result.findings]
        blocks: list[Block] = [
            Text(f"{_BULLETS[finding.is_weak]} {words}", "plain" if place else "strong")
            for place, (finding, words) in enumerate(zip(result.findings, findings, strict=True))
        ]
        heading = [] if shown.plan.page == FRONT else [Text(shown.title)]
        blocks += [*_doubts(result), *heading, _table(shown, places=0)]
        advice, menus = self._asking(result)
        cited = [shown, *(replace(finding.sheet, rows=[finding.row]) for finding in result.findings)]
        notes = [*self._goal_lines(result), *method_lines(result, cited), shown.plan.note]
        blocks += [*advice, *small([" ".join(filter(None, notes)), source.missing, source.credit])]
        blocks = [block for block in blocks if not isinstance(block, Text) or block.text]
        buttons = [self._page_button(page) for page in _pages([sheet.plan.page for sheet in result.sheets])]
        if result.goals:
            # On the report's own terms, so that it starts from the same figure.
            terms = _options(shown.rows[0].first, ("keep", "floor", "effects"))
            buttons.append(Button("Best change", self._call("tune", **terms)))
        game = f"{source.game.name} (assumed)" if source.game_assumed else source.game.name
        facts = f"{game}, {plural(source.size, source.game.piece)}"
        data = {"findings": findings, "missing_tags": [missing.wanted.tag for missing in result.missing]}
        picture = poster(source.label, facts, result, shown)
        return Reply(f"{source.label} · {facts}", blocks, data, picture, buttons, menus=menus)

    def _goal_lines(self, result: ReportResult) -> list[str]:
        if result.goals and not result.goals[0].purpose:
            return []
        usual = f"The goal is {result.game.name}'s usual one; " if result.goals else ""
        return [f"{usual}/deck goal sets your own."]

    def _asking(self, result: ReportResult) -> tuple[list[Block], list[Menu]]:
        """One tag at a time, the most useful first."""
        if not result.missing:
            return [], []
        missing, name = result.missing[0], self.source.label
        wanted = missing.wanted
        menus = tag_menus(name, wanted.tag, wanted.question, missing.candidates) if self.interactive else []
        typed = write_call(Call("deck tag", {"name": name, "tag": wanted.tag, "cards": "…"}))
        return [Text(f"{wanted.question} {'Pick them below' if menus else f'Use {typed}'} to {wanted.gain}.")], menus

    def _page(self, result: ReportResult, page: str) -> Reply:
        blocks: list[Block] = []
        for sheet in result.sheets:
            blocks += [Text(sheet.title, "strong"), *small([sheet.plan.note] if sheet.plan.note else [])]
            blocks.append(_table(sheet, places=1 if len(sheet.plan.columns) < _CROWDED else 0))
        if not blocks:
            blocks.append(Text("This deck has nothing to show here yet."))
        blocks += _doubts(result)
        blocks += small([notes] if (notes := " ".join(method_lines(result, result.sheets))) else [])
        choices = [Choice(title, title) for title in (front_title(result.game), *(s.title for s in result.sheets))]
        menu = Menu("Show the commands behind…", self._call("report", page=page), "table", choices, result="private")
        return Reply(f"{self.source.label} · {page}", blocks, menus=[menu])

    def _commands(self, result: ReportResult) -> Reply:
        sheet = next((sheet for sheet in result.sheets if sheet.title == self.options["table"]), None)
        if not sheet:
            raise UserError("This deck's report has no figures in that table.")
        commands = [self._command(cell) for row in sheet.rows for cell in row.cells if cell]
        lead = Text("Each gives one figure of the table. Change it, and ask your own.")
        return Reply(f"{self.source.label} · {sheet.title}", [lead, Code("\n".join(commands))])

    def _figures(self, result: ReportResult) -> Iterator[dict[str, Any]]:
        for sheet in result.sheets:
            for row in sheet.rows:
                for column, cell in zip(sheet.plan.columns, row.cells, strict=True):
                    if cell:
                        data = {key: value for key, value in figure_data(cell.figure, 0).items() if key != "seen"}
                        yield {"label": figure_label(sheet, row, column), **data, "command": self._command(cell)}

    def _command(self, cell: Measure) -> str:
        stated = _options(cell, Probe._fields)
        if self.plays_by_default:
            stated.setdefault("effects", "off")
        if cell.figure.estimate:
            stated["roughly"] = "true"
        command = "mulligan" if cell.probe.keep or cell.probe.floor else "combo"
        return write_call(self._call(command, query=stated.pop("question"), **stated))

    def _call(self, command: str, **more: Value) -> Call:
        game = {"game": self.source.game.id} if "game" in self.options else {}
        return Call(command, {"deck": self.source.label, **game, **more})

    def _page_button(self, page: str) -> Button:
        return Button(page, self._call("report", page=page), "private")


def _options(cell: Measure, names: Sequence[str]) -> dict[str, Value]:
    return {name: value for name in names if (value := getattr(cell.probe, name))}


def _doubts(result: ReportResult) -> list[Block]:
    return [Text(f"⚠ {line}") for line in doubt_lines(result)]


def _table(sheet: Sheet, places: int) -> Table:
    """Columns that are all alike are shown as one."""
    header = list(sheet.plan.columns)
    rows = [[rounded(cell.figure, places) if cell else "–" for cell in row.cells] for row in sheet.rows]
    if all(len(set(row)) == 1 for row in rows) and sheet.plan.has_sides:
        header, rows = [""], [row[:1] for row in rows]
    if sheet.plan.shows_loss:
        header = [*header, "Worth"]
        rows = [[*cells, _worth(sheet, row)] for cells, row in zip(rows, sheet.rows, strict=True)]
    labels = [f"{PLAYED_MARK}{row.label}" if is_played(row) else row.label for row in sheet.rows]
    return Table(["", *header], [[label, *cells] for label, cells in zip(labels, rows, strict=True)], left=1)


def _worth(sheet: Sheet, row: Row) -> str:
    if row is sheet.rows[0]:
        return ""
    is_rough = row.first.figure.estimate or sheet.rows[0].first.figure.estimate
    return f"~{decimal(100 * loss(sheet, row), 0)}" if is_rough else decimal(100 * loss(sheet, row), 1)
