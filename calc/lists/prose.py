"""Telling a card's name from a sentence, so that chat is not saved as a deck."""

import re

from calc.lists.hashtags import QUOTED

_CHAT = re.compile(
    r"(?<![\w'-])(?:i|i'm|i'll|i've|we|us|you|u|me|my|he|she|they|it|it's|is|are|was|were|be|will|would|should|have|"
    r"has|had|can|can't|don't|not|but|if|so|this|that|these|those|there|here|what|who|when|how|why|please|pls|thanks|"
    r"lol|ok|okay|maybe|anyone|tonight|today|tomorrow|ago|pm|am|o'clock|mins?|minutes|hours|days|weeks|people|guys)"
    r"(?![\w'-])|^(?:or|to|and|in|at) |\?$|https?://",
    re.IGNORECASE,
)
_MOST_WORDS = 9


def is_sentence(text: str) -> bool:
    """Card names use such words too, but in title case: `An Offer You Can't Refuse`."""
    if re.fullmatch(QUOTED, text):
        return False
    text = re.split(r" [(\[]", text[:200])[0]
    words = text.split()
    long_words = [word for word in words if len(word) > 3 and word[0].isalpha()] or words
    if 2 * sum(word[0].islower() for word in long_words) < len(long_words):
        return False
    return len(words) > _MOST_WORDS or bool(_CHAT.search(text))


def is_name(line: str) -> bool:
    """Whether a line with no count could be a card."""
    return len(line) <= 100 and line[0].isalpha() and not line.endswith(":") and not is_sentence(line)
