"""The counters of a `separate` or a payment whose slots overlap in many ways.

There is one counter for every set of slots, as Hall's condition asks. Left alone, they would tell apart hands that
fill the slots equally well. So each is raised to what its subsets still lack, and equal hands become one state.
"""


class Matching:
    """The counter of a set of slots is `field` bits wide, and its place is the set's bit mask."""

    def __init__(self, slots: int, offset: int, field: int) -> None:
        self.offset = offset
        self.top = field - 1
        self.mask = (1 << (field << slots)) - 1
        self.tops = self.mask // ((1 << field) - 1) << self.top
        # For each slot: the counters of the sets without it, and the distance to the same sets with it.
        self.lifts = [(self.mask // ((1 << (field << slot)) + 1), field << slot) for slot in range(slots)]
        # The atoms of single slots, all atoms, and the atom of all slots together: the only one that gates see.
        self.singles = [1 << offset + distance + self.top for _, distance in self.lifts]
        self.atoms = self.tops << offset
        self.filled = 1 << self.atoms.bit_length() - 1
        self.work = 8 + slots * (4 + (field << slots) // 300)

    def closed(self, closing: int) -> list[tuple[int, int]]:
        """The lifts of the slots that no later card can fill."""
        return [lift for lift, single in zip(self.lifts, self.singles, strict=True) if closing & single]

    def tidy(self, state: int, closed: list[tuple[int, int]]) -> int:
        """The counters in their shared form, or 0 if the slots can no longer be filled."""
        tops, top = self.tops, self.top
        counters = state >> self.offset & self.mask
        met = counters & tops
        lacking = tops - (counters & ~(met - (met >> top)))
        for without, distance in self.lifts:
            # Every counter at once: a top bit survives the subtraction where the subset lacks more.
            excess = ((lacking & without) << distance | tops) - lacking
            larger = excess & tops
            lacking += excess & larger - (larger >> top)
        for without, distance in closed:
            # What a closed slot lacked must now come from cards that the other slots give up.
            lacking = lacking >> distance & without
            lacking |= lacking << distance
        return 0 if lacking & (1 << top) - 1 else tops - lacking << self.offset
