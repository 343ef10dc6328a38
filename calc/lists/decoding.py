"""From the bytes of a file, or a paste, to clean text with the same line numbers."""

import codecs
import re
import unicodedata

from calc import limits
from calc.errors import DeckError

# A deck of the largest size with one card a line, and as much again for headings and cards set aside.
MOST_LINES = 2 * limits.DECK_SIZE + 1_000

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_DOCUMENTS = (b"PK\x03\x04", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_OTHER_SCRIPTS = ["cp1251", "cp932", "gb18030", "cp949", "big5"]
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]"
)
_ODD_SPACE = re.compile(r"[^\S\n\t ]")
_FENCE = re.compile(r"```+(?:[a-z]{1,12} *+$|(?:te?xt|csv|json|xml) )?|^~~~+[a-z]*$", re.MULTILINE)
_BLOCK_QUOTE = re.compile(r"^>{1,3}(?: |$)", re.MULTILINE)
_PLAIN_FORMS = str.maketrans("’‘“”–‑０１２３４５６７８９：", "''\"\"--0123456789:")


def decode(source: str | bytes) -> str:
    data = source.encode(errors="replace") if isinstance(source, str) else source
    if len(data) > limits.LIST_BYTES:
        raise DeckError(f"That list is larger than {limits.LIST_BYTES >> 20} MB, which is the most I can read.")
    text = source if isinstance(source, str) else source.decode(_encoding(source), errors="replace")
    text = _LINE_END.sub("\n", text).lstrip("\ufeff")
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
    """Without what editors and web pages add: odd spaces, curly quotes and invisible characters."""
    text = _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)).translate(_PLAIN_FORMS)
    # Normalising takes quadratic time on a long run of accents, so it goes word by word.
    return text if text.isascii() else re.sub(r"\S{2,100}", lambda word: unicodedata.normalize("NFC", word[0]), text)


def _encoding(data: bytes) -> str:
    if data.startswith(_DOCUMENTS):
        raise DeckError("That file is a picture or a document. Export the deck as text or CSV, or paste its list.")
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode()
    except UnicodeDecodeError:
        return _legacy_encoding(data)
    return "utf-8"


def _legacy_encoding(data: bytes) -> str:
    # A few lone accents are too little for a detector to go on, and nearly always mean Western Windows.
    if not re.search(rb"[\x80-\x9f\xa1-\xff]{4}", data):
        return "cp1252"
    from charset_normalizer import from_bytes

    best = from_bytes(data[:20_000].rpartition(b"\n")[0] or data[:20_000], cp_isolation=_OTHER_SCRIPTS).best()
    return best.encoding if best else "cp1252"
