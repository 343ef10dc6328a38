"""What is still undecided of a question: shared, simplified formulas over atoms.

An atom is one bit. Equal formulas are one object, so states that have the same remainder merge.
"""

from collections.abc import Iterable, Sequence

from calc.budget import Budget
from calc.methods.engine.cost import bytes_of, check_memory


class Gate:
    """Holds when at least `need` of its inputs do: the atoms in `yes`, those not in `no`, and `parts`."""

    __slots__ = ("if_nothing", "index", "is_all", "need", "no", "parts", "support", "yes")

    def __init__(self, index: int, need: int, yes: int, no: int, parts: Sequence["Gate"]) -> None:
        self.index = index
        self.need = need
        self.yes = yes
        self.no = no
        self.parts = parts
        self.is_all = need == yes.bit_count() + no.bit_count() + len(parts)
        support, holding = yes | no, no.bit_count()
        for part in parts:
            support |= part.support
            holding += part.if_nothing
        # Every atom that it depends on, and its value if none of them comes true.
        self.support: int = support
        self.if_nothing: bool = holding >= need


FALSE = Gate(0, 1, 0, 0, ())
TRUE = Gate(1, 0, 0, 0, ())


class Gates:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.by_index = [FALSE, TRUE]
        # The memory that the gates take, and that of the walk that is making them.
        self.bytes = 0
        self.bytes_beside = 0
        self._shared: dict[object, Gate] = {}
        self._negations = {FALSE: TRUE, TRUE: FALSE}

    def atom(self, bit: int) -> Gate:
        return self._make(1, bit, 0, [])

    def at_least(self, need: int, inputs: Iterable[Gate]) -> Gate:
        yes, parts = 0, []
        for gate in inputs:
            self.budget.spend(3 + yes.bit_length() // 2_000)
            if gate is TRUE:
                need -= 1
            elif gate.support == gate.yes and gate.need == 1 and gate.is_all and not yes & gate.yes:
                yes |= gate.yes
            elif gate is not FALSE:
                parts.append(gate)
        return self._make(need, yes, 0, parts)

    def negate(self, gate: Gate) -> Gate:
        if gate not in self._negations:
            size = gate.yes.bit_count() + gate.no.bit_count() + len(gate.parts)
            parts = [self.negate(part) for part in gate.parts]
            self._negations[gate] = self._make(size - gate.need + 1, gate.no, gate.yes, parts)
        return self._negations[gate]

    def decide(self, gate: Gate, true: int, decided: int, memo: dict[Gate, Gate]) -> Gate:
        """The remainder once the atoms in `decided` are known: those in `true` hold and the others never will."""
        need = gate.need - (gate.yes & true).bit_count()
        if gate.no:
            need -= (gate.no & decided & ~true).bit_count()
        self.budget.spend(10 + (1 + len(gate.parts)) * (1_000 + decided.bit_length()) // 1_000)
        parts = []
        for part in gate.parts:
            if part.support & decided:
                rest = memo.get(part)
                if rest is None:
                    rest = memo[part] = self.decide(part, true, decided, memo)
                if rest is TRUE:
                    need -= 1
                elif rest is not FALSE:
                    parts.append(rest)
            else:
                parts.append(part)
        return self._make(need, gate.yes & ~decided, gate.no & ~decided, parts)

    def _make(self, need: int, yes: int, no: int, parts: list[Gate]) -> Gate:
        if need <= 0:
            return TRUE
        size = yes.bit_count() + no.bit_count() + len(parts)
        if need > size:
            return FALSE
        if size == 1 and parts:
            return parts[0]
        if parts and need in (1, size):
            is_all = need == size
            kept = {}
            for part in parts:
                if part.is_all if is_all else part.need == 1:
                    yes |= part.yes
                    no |= part.no
                    for inner in part.parts:
                        kept[inner.index] = inner
                else:
                    kept[part.index] = part
            if yes & no:
                return FALSE if is_all else TRUE
            # "A or (A and B)" is A, and so is "A and (A or B)".
            parts = [
                part
                for part in kept.values()
                if not ((part.yes & yes or part.no & no) and (part.need == 1 if is_all else part.is_all))
            ]
            if len(parts) == 1 and not yes | no:
                return parts[0]
            need = yes.bit_count() + no.bit_count() + len(parts) if is_all else 1
        key = (need, yes, no, *sorted([part.index for part in parts])) if parts else (need, yes, no)
        gate = self._shared.get(key)
        if gate is None:
            gate = self._shared[key] = Gate(len(self.by_index), need, yes, no, tuple(parts))
            self.by_index.append(gate)
            bits = gate.support.bit_length()
            self.budget.spend(35 + (2 + len(parts)) * (500 + bits) // 500)
            self.bytes += 330 + 16 * len(parts) + (3 if no else 2) * bytes_of(bits)
            check_memory(self.bytes + self.bytes_beside)
        self.budget.spend(3 + 2 * len(parts) + yes.bit_length() // 300)
        return gate
