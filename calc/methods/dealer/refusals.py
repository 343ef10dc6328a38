"""Why the dealer will not deal."""

from calc.errors import QuestionError, TooWideError


def too_wide_to_deal() -> TooWideError:
    return TooWideError("This question is too wide even to simulate. Ask about fewer groups, cards or turns.")


def too_rare(accepted: int, shuffles: int) -> QuestionError:
    return QuestionError(
        f"The condition is too rare to simulate: {accepted:,} of {shuffles:,} shuffles met it. "
        "Loosen it, or state the cards that you hold with hand: and put no deadline inside them."
    )


def too_many_deals(wanted: int, fitting: int) -> QuestionError:
    # A round number with room to spare, since another seed foretells a slightly different cost.
    safe = max(1, fitting * 3 // 4)
    safe -= safe % 10 ** (len(str(safe)) - 1)
    return QuestionError(f"{wanted:,} deals of this question would take too long. Ask for deals:{safe} or fewer.")
