"""What a card decides, remembered so that each case is worked out once."""

from collections.abc import Sequence
from weakref import ref

from calc.methods.engine.cost import bytes_of
from calc.methods.engine.gates import Gate, Gates
from calc.methods.engine.matching import Matching

_MOST_CACHE_BYTES = 20_000_000


class Layout:
    """Where things lie in a machine's states, and what its tables of decisions share."""

    def __init__(self, gates: Gates, matchings: Sequence[Matching], field: int, shift: int) -> None:
        self.gates = gates
        self.matchings = matchings
        self.top = field - 1
        self.shift = shift
        self.outcomes: dict[Gate, tuple[int, int]] = {}
        # Weak, so that a machine's memory goes back as soon as it is dropped.
        self.tables: list[ref[Decisions]] = []
        self.cached_bytes = 0
        self.entry_bytes = 110 + (1 + bool(matchings)) * bytes_of(shift)
        self.entry_work = 9 + shift // 300 + sum([matching.work for matching in matchings])

    def counters(self, atoms: int) -> int:
        """The bits under these atoms' top bits."""
        return atoms - (atoms >> self.top)

    def live_atoms(self, support: int) -> int:
        """The atoms whose counters matter to a gate with this support."""
        for matching in self.matchings:
            if support & matching.filled:
                support |= matching.atoms
        return support

    def forget(self) -> None:
        for reference in self.tables:
            if table := reference():
                table.clear()
                table.memos.clear()
        self.outcomes.clear()
        self.cached_bytes = 0


class Decisions(dict[int, tuple[int, int]]):
    """After adding to a state, `keep, formula = self[state & machine.select]`; then `state & keep | formula`."""

    __slots__ = ("__weakref__", "closing", "layout", "matchings", "memos")

    def __init__(self, layout: Layout, closing: int) -> None:
        self.layout = layout
        self.memos: dict[int, dict[Gate, Gate]] = {}
        self.matchings = []
        for matching in layout.matchings:
            self.matchings.append((matching, matching.closed(closing)))
            closing &= ~matching.atoms
        # Atoms that no later card can help.
        self.closing = closing
        layout.tables.append(ref(self))

    def __missing__(self, key: int) -> tuple[int, int]:
        layout = self.layout
        gates = layout.gates
        gates.budget.spend(layout.entry_work)
        if layout.cached_bytes > _MOST_CACHE_BYTES:
            layout.forget()
        layout.cached_bytes += layout.entry_bytes
        gate = gates.by_index[key >> layout.shift]
        outcome = self[key] = self._with_matchings(gate, key) if self.matchings else self._outcome(gate, key, 0)
        return outcome

    def _outcome(self, gate: Gate, reached: int, failed: int) -> tuple[int, int]:
        layout = self.layout
        true = reached & gate.support
        decided = true | failed | self.closing
        if decided & gate.support:
            # Only decisions on the same atoms can share the remainders of inner gates.
            memo = self.memos.setdefault(true, {}) if gate.parts and not failed else {}
            known = len(memo)
            gate = layout.gates.decide(gate, true, decided, memo)
            if gate.parts or memo:
                layout.cached_bytes += 50 * (len(memo) - known) + (0 if known else 200 + layout.entry_bytes)
        outcome = layout.outcomes.get(gate)
        if outcome is None:
            layout.cached_bytes += 2 * layout.entry_bytes
            outcome = layout.outcomes[gate] = layout.counters(gate.support), gate.index << layout.shift
        return outcome

    def _with_matchings(self, gate: Gate, key: int) -> tuple[int, int]:
        """A matching's counters are all in the key, so the outcome puts them back whole."""
        reached, failed = key, 0
        undecided = []
        for matching, closed in self.matchings:
            if gate.support & matching.filled:
                counters = matching.tidy(key, closed)
                reached = reached & ~matching.filled | counters & matching.filled
                if counters:
                    undecided.append((matching.filled, counters))
                else:
                    failed |= matching.filled
        keep, formula = self._outcome(gate, reached, failed)
        support = keep << 1
        for filled, counters in undecided:
            if support & filled:
                keep ^= self.layout.counters(filled)
                formula |= counters
        return keep, formula
