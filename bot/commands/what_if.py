"""Gives a question the `changes` option: it is answered for the deck as it is and as it would be. Nothing is saved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import permutations
from typing import Any, cast

from bot.commands import suggest
from bot.commands.call_text import write_call
from bot.commands.context import Context
from bot.commands.deck_lookup import DeckSource, changes_between, find_source, saved_source
from bot.commands.decks.edit import changes_in
from bot.commands.decks.view import view_of
from bot.commands.questions.replies import figure_in, figure_json
from bot.commands.spec import Command, Option, Options, in_public
from bot.errors import UserError
from bot.reply import Button, Call, Form, Reply, Sequel, Text
from bot.store import SavedDeck
from calc.errors import QuestionError, UnknownError
from calc.lists.editing.trying import try_changes
from calc.model.deck import Deck
from calc.model.figures import Shift
from calc.queries.what_if import PlayedGain
from calc.wording.decks import change_remarks
from calc.wording.figures import shift_words
from calc.wording.numbers import plural
from calc.wording.sentences import listed

CHANGES = Option(
    "changes",
    "What if: cards in and out, such as +3 Droll, -3 Veiler. Nothing is saved",
    maximum=1_000,
    suggest=suggest.card_names,
)
_UNKNOWN_LISTED = 5
Row = Mapping[str, Any]


def with_changes(command: Command) -> Command:
    shown = [option for option in command.options if not option.hidden]
    hidden = [option for option in command.options if option.hidden]
    return replace(command, options=(*shown, CHANGES, *hidden), run=partial(_run, command))


@dataclass(frozen=True)
class _Trial:
    words: str
    # Both know the other's cards by name. Declared groups have neither: the question itself changes their sizes.
    before: Deck | None = None
    after: Deck | None = None
    remarks: Sequence[str] = ()
    buttons: Sequence[Button] = ()


async def _run(command: Command, context: Context, options: Options) -> Reply:
    if "changes" not in options:
        return await command.run(context, options)
    if "save" in options:
        raise UserError("A what-if is never saved. Apply the changes first, or leave out save.")
    source = await find_source(context, options.get("deck"), options.get("game"))
    if source.saved:
        try:
            trial = await _on_deck(context, source.saved, source, options["changes"])
        except QuestionError as error:
            if isinstance(error, UnknownError):
                error.message += " To cut cards, name them, or a tag that they have."
            card = cast(Deck, source.deck).cards[0].name
            error.example = write_call(Call(command.name, {**in_public(options), "changes": f"+1 Filler, -1 {card}"}))
            raise
    elif isinstance(source.deck, int):
        trial = _Trial(options["changes"])
    else:
        raise UserError("changes is for a saved deck, or for groups that the question declares, as in lands=24.")
    after = await command.run(replace(context, stand_in=trial.after), options)
    if options.get("csv"):
        return after
    if "played" not in after.data and (shift := await _paired(context, trial, after)):
        return _shown(trial, after, [shift_words(shift)], _with_before(after.data, shift))
    unchanged = {name: value for name, value in options.items() if name != "changes"}
    before = await command.run(replace(context, stand_in=trial.before), unchanged)
    return _compared(context, trial, before, after)


async def _on_deck(context: Context, saved: SavedDeck, source: DeckSource, text: str) -> _Trial:
    """The deck is changed just as /deck edit would change it, so that Apply gives the figure that was shown."""
    view = await view_of(context, saved)
    changes = await changes_in(context, view, text)
    deck, by_card = await context.offload(try_changes, text, view.stored, view.aligned, changes, source.game)
    if not deck.cards:
        raise UserError("That would leave no cards to draw.")
    changed = await saved_source(context, replace(saved, deck=deck), source.game.id)
    before, after = [cast(Deck, (await one.knowing(other)).deck) for one, other in permutations([source, changed])]
    remarks = change_remarks(changes)
    if unknown := [name for name in changed.unknown if name not in source.unknown]:
        remarks.append(f"Not in the card data: {listed(unknown, _UNKNOWN_LISTED)}. Tag one as in +1 New Card #ramp.")
    if changed.size != source.size:
        remarks.append(f"The size would go from {source.size:,} to {changed.size:,}.")
    if any(change.tag for change in changes):
        remarks.append("For a tag I chose the cards. Name others if you would rather.")
    # Anyone may try an idea on a friend's deck. The edit refuses those who may not make it.
    edit = Call("deck edit", {"name": saved.name, "changes": by_card})
    buttons = [Button("Apply", edit)] if 0 < len(by_card) <= CHANGES.maximum else []
    words = await changes_between(cast(Deck, source.deck), cast(Deck, changed.deck))
    return _Trial(words or "the same cards", before, after, remarks, buttons)


async def _paired(context: Context, trial: _Trial, after: Reply) -> Shift | None:
    """Where the figure with effects is an estimate. The deck as it is then needs no estimate of its own."""
    if not (after.played and (estimate := figure_in(after.data.get("played", after.data)).estimate)):
        return None
    return await context.compute(PlayedGain(after.played, estimate, trial.before).answer, slow=True)


def _compared(context: Context, trial: _Trial, before: Reply, after: Reply, paired: Shift | None = None) -> Reply:
    data = dict(after.data)
    if "rows" in data:
        lines, data["rows"] = _by_turn(before.data["rows"], data["rows"])
    else:
        shift = Shift.between(figure_in(before.data), figure_in(data))
        lines, data = [shift_words(shift)], _with_before(data, shift)
    if any(data.get(key) != before.data.get(key) for key in ("solution", "verdict")):
        lines = [f"Without the changes: {before.title}"]
    elif played := paired or _played(before.data, after.data):
        now = data["played"] = _with_before(data["played"], played)
        when = "" if now["seen"] == data.get("seen") else f" ({plural(now['seen'], 'card')})"
        lines = [f"Plain draws: {line[0].lower()}{line[1:]}" for line in lines]
        lines.append(f"With effects{when}: {shift_words(played)}")

    async def continued() -> Reply:
        changed = await _finished(after)
        if shift := await _paired(context, trial, changed):
            return _compared(context, trial, replace(before, sequel=None), changed, shift)
        return _compared(context, trial, await _finished(before), changed)

    sequel = after.sequel or before.sequel
    return replace(_shown(trial, after, lines, data), sequel=sequel and Sequel(sequel.doing, continued))


async def _finished(reply: Reply) -> Reply:
    return await reply.sequel.run() if reply.sequel else reply


def _with_before(figure: Row, shift: Shift) -> dict[str, Any]:
    return {**figure, "before": figure_json(shift.before)} | ({"margin": shift.margin} if shift.margin else {})


def _shown(trial: _Trial, after: Reply, lines: Sequence[str], data: Row) -> Reply:
    question, *rest = after.blocks
    blocks = [question, Text(f"With {trial.words}:"), *(Text(line, "strong") for line in lines)]
    return replace(
        after,
        title=f"What if: {after.title}",
        blocks=[*blocks, *map(Text, trial.remarks), *rest],
        data=data,
        buttons=[*trial.buttons, *(button for button in after.buttons if not isinstance(button.action, Form))],
    )


def _played(*both: Row) -> Shift | None:
    """Between the figures with effects, once both are known, if effects change either."""
    is_known = all("played" in data for data in both) and any("ignored_effects" in data for data in both)
    return Shift.between(*(figure_in(data["played"]) for data in both)) if is_known else None


def _by_turn(before: Sequence[Row], after: Sequence[Row]) -> tuple[list[str], list[Row]]:
    """For each side, the turn that moves most; and the rows, each with what it was."""
    earlier = {(row["going"], row["turn"]): row for row in before}
    shifts: dict[str, dict[int, Shift]] = {}
    rows: list[Row] = []
    for row in after:
        if was := earlier.get((row["going"], row["turn"])):
            shifts.setdefault(row["going"], {})[row["turn"]] = Shift.between(figure_in(was), figure_in(row))
        rows.append({**row, "before": was and was["probability"]})
    lines = {}
    for going, side in shifts.items():
        turn = max(side, key=lambda turn: abs(side[turn].gain))
        lines[going] = f"most {f'on turn {turn}' if turn else 'in the opener'}: {shift_words(side[turn])}"
    if len(set(lines.values())) == 1:
        return [f"It moves {next(iter(lines.values()))}"], rows
    return [f"Going {going}, it moves {words}" for going, words in lines.items()], rows
