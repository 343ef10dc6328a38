"""Formulas as text for a narrow screen."""

from sympy import Add, Expr, Mul, Pow, Sum, binomial
from sympy.printing.str import StrPrinter

WIDTH = 32
_INDENT = "  "
# Marks where a line may break.
_BREAK = "\0"


class _Printer(StrPrinter):  # type: ignore[misc]
    """Keeps the order in which a formula was built. A Σ reaches to the end of its term."""

    def _print_binomial(self, choice: binomial) -> str:
        return f"C({self._arguments(choice)})"

    def _print_Max(self, largest: Expr) -> str:  # noqa: N802
        return f"max({self._arguments(largest)})"

    def _print_Min(self, smallest: Expr) -> str:  # noqa: N802
        return f"min({self._arguments(smallest)})"

    def _print_Add(self, total: Add) -> str:  # noqa: N802
        """Only the small sums inside brackets come here, such as 7-x-y."""
        number, letters = total.as_coeff_add()
        parts = [str(number)] * bool(number) + sorted(map(str, letters), key=lambda text: (text[-1] < "x", text[-1]))
        return "+".join(parts).replace("+-", "-")

    def _print_Sum(self, total: Sum) -> str:  # noqa: N802
        heads = [f"Σ({letter}={self._print(low)}..{self._print(high)}) " for letter, low, high in total.limits]
        return _BREAK.join([*reversed(heads), self._print(total.function)])

    def _print_Mul(self, product: Mul) -> str:  # noqa: N802
        first, *rest = product.args
        if first == -1:
            return f"-{self._print(Mul(*rest, evaluate=False))}"
        parts = [self._print(first)]
        for factor in rest:
            if isinstance(factor, Pow):
                below = self._print(factor.base)
                below = f"/({below})" if factor.base.is_Mul else f"/{below}"
                unbroken = below.replace(_BREAK, "")
                parts.append(unbroken if len(_INDENT + unbroken) <= WIDTH else below)
            else:
                parts.append(f"·{self._print(factor)}")
        return _BREAK.join(parts)

    def _arguments(self, function: Expr) -> str:
        return ",".join(self._print(argument) for argument in function.args)


def lines_of(chance: Expr) -> list[str]:
    """One line if it fits; else each term starts a line."""
    first, *later = [_Printer().doprint(term) for term in Add.make_args(chance)]
    terms = [first, *(f"- {text[1:]}" if text.startswith("-") else f"+ {text}" for text in later)]
    if len(whole := " ".join(terms).replace(_BREAK, "")) <= WIDTH:
        return [whole]
    return [line for term in terms for line in _wrapped(term)]


def _wrapped(term: str) -> list[str]:
    first, *pieces = term.split(_BREAK)
    lines = [first]
    for piece in pieces:
        # The product under a Σ stays in one piece more often if it starts its own line.
        starts_product = lines[-1].endswith(" ") and not piece.startswith("Σ")
        if starts_product or len(lines[-1] + piece.rstrip()) > WIDTH:
            lines.append(_INDENT)
        lines[-1] += piece
    return [line.rstrip() for line in lines]
