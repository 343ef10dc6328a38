"""The cards that a hold'em player lists in a sentence."""

from calc.language.plain.chunks import Chunk, kind_at
from calc.language.plain.paraphrase import UnreadError


def take_dealt_cards(chunks: list[Chunk]) -> tuple[str, list[Chunk]]:
    """`I have Ah Kh and the flop is 7h 2h 9c`, as a hand in the order dealt; and the other chunks."""
    dealt: dict[str, list[Chunk]] = {"hole": [], "board": []}
    rest: list[Chunk] = []
    for chunk in chunks:
        cue = len(rest) - 1
        while kind_at(rest, cue) in ("filler", "colon", "of", "a", "the"):
            cue -= 1
        subject = next((one.kind for one in reversed(rest[: max(cue, 0)]) if one.kind != "filler"), "")
        is_mine = kind_at(rest, cue) in ("has", "kept", "with", "hand") and subject not in ("ask", "opponent", "not")
        if chunk.kind != "cards" or not (is_mine or kind_at(rest, cue) == "board"):
            rest.append(chunk)
            continue
        dealt["hole" if is_mine else "board"].append(chunk)
        del rest[cue - (kind_at(rest, cue - 1) == "and") :]
    hole = sum(chunk.number for chunk in dealt["hole"])
    if (dealt["hole"] or dealt["board"]) and hole != 2:
        span = (dealt["hole"] or dealt["board"])[0].span
        raise UnreadError("Say your own two cards too, as in “I have Ah Kh, the flop is 7h 2h 9c”.", span)
    return " ".join(chunk.typed for chunk in (*dealt["hole"], *dealt["board"])), rest
