"""From the bytes of a file, or a paste, to clean text with the same line numbers."""

import re

from calc import limits
from calc.errors import DeckError

# A deck of the largest size with one card a line, and as much again for headings and cards set aside.
MOST_LINES = 2 * limits.DECK_SIZE + 1_000

# With cp1250 or Big5 among them, short Western lists are taken for Hungarian or Chinese.
_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 cp1251 cp932 gb18030 cp949"
# Normalising takes quadratic time on a long run of accents.
_LONGEST_MENDED = 4_000
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_ODD_SPACE = re.compile(r"[^\S\n\t ]")
_FENCE = re.compile(r"```+(?:[a-z]{1,12} *+$|(?:te?xt|csv|json|xml) )?|^~~~+[a-z]*$", re.MULTILINE)
_BLOCK_QUOTE = re.compile(r"^>{1,3}(?: |$)", re.MULTILINE)


def decode(source: str | bytes) -> str:
    data = source.encode(errors="replace") if isinstance(source, str) else source
    if len(data) > limits.LIST_BYTES:
        raise DeckError(f"That list is larger than {limits.LIST_BYTES >> 20} MB, which is the most I can read.")
    if isinstance(source, bytes):
        import chardet

        encoding = chardet.detect(data, max_bytes=limits.LIST_BYTES, include_encodings=_ENCODINGS.split())["encoding"]
        if encoding is None or data.startswith(rb"{\rtf"):
            raise DeckError("That file is a picture or a document. Export the deck as text or CSV, or paste its list.")
        source = data.decode(encoding, errors="replace")
    text = "\n".join(source.lstrip("\ufeff").replace("\r\r\n", "\n").splitlines())
    if text.strip().count("\n") >= MOST_LINES:
        raise DeckError(f"That list has more than {MOST_LINES:,} lines, which is the most I can read.")
    return text


def unfence(text: str) -> str:
    """Without the Markdown that a chat puts round a list."""
    text = _BLOCK_QUOTE.sub("", _FENCE.sub("", text)).rstrip()
    for mark in ("`", "||"):
        if text.lstrip().startswith(mark) and text.endswith(mark):
            text = text.replace(mark, "")
    return text


def clean(text: str) -> str:
    return straight_quotes(mend(text))


def straight_quotes(text: str) -> str:
    from ftfy.fixes import uncurl_quotes

    return uncurl_quotes(text)


def mend(text: str) -> str:
    """Without garbled accents, HTML entities and the like. Never for JSON or XML, whose syntax it would change."""
    import ftfy

    # Entities go in one pass: `fix_text` would make a pass for each level of `&amp;amp;…`.
    text = ftfy.fixes.unescape_html(text)
    text = ftfy.fix_text(text, unescape_html=False, uncurl_quotes=False, max_decode_length=_LONGEST_MENDED)
    return plain_spaces(text).replace("–", "-").replace("‑", "-")


def plain_spaces(text: str) -> str:
    return _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text))
