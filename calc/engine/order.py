"""The order in which to walk the classes of cards. It decides the speed, never the answer."""

from collections.abc import Sequence

from calc.binding.tree import members
from calc.budget import Budget
from calc.engine.gates import Gate

_MOST_CLASSES_TO_ORDER = 400


def closing_order(class_atoms: Sequence[int], roots: Sequence[Gate], budget: Budget) -> list[int]:
    """Keeps few things half decided: states multiply with every atom or bracket that is open."""
    count = len(class_atoms)
    if count <= 3 or count > _MOST_CLASSES_TO_ORDER:
        return sorted(range(count), key=lambda index: class_atoms[index].bit_length())
    links = _links(class_atoms, roots, budget)
    links_of = [0] * count
    for index, link in enumerate(links):
        for member in members(link):
            links_of[member] |= 1 << index
    budget.spend(3 * count * count + 3 * count * len(links))
    order: list[int] = []
    left = list(range(count))
    waiting, opened, nearly_closed = (1 << count) - 1, 0, 0
    while left:
        best = min(
            left,
            key=lambda index: (
                8 * ((links_of[index] & ~opened).bit_count() - (links_of[index] & nearly_closed).bit_count())
                - (links_of[index] & opened).bit_count()
            ),
        )
        left.remove(best)
        order.append(best)
        waiting ^= 1 << best
        opened |= links_of[best]
        for index in members(links_of[best]):
            if (links[index] & waiting).bit_count() == 1:
                nearly_closed |= 1 << index
    return order


def _links(class_atoms: Sequence[int], roots: Sequence[Gate], budget: Budget) -> list[int]:
    """For each atom and each inner gate, the classes that it depends on."""
    classes_of: dict[int, int] = {}
    for index, atoms in enumerate(class_atoms):
        budget.spend(3 * atoms.bit_count())
        for atom in members(atoms):
            classes_of[atom] = classes_of.get(atom, 0) | 1 << index
    links = set(classes_of.values())
    inner = list(dict.fromkeys(part for root in roots for part in root.parts))
    known = set(inner)
    for gate in inner:
        link = 0
        for atom in members(gate.support):
            link |= classes_of[atom]
        links.add(link)
        inner += [part for part in gate.parts if part not in known]
        known.update(gate.parts)
    return sorted(link for link in links if link & (link - 1))
