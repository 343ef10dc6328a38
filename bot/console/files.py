"""Files that the console reads for `file:`, and those that it saves."""

import re
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from bot.errors import UserError
from bot.reply import File
from calc.limits import LIST_BYTES

KEPT = 100
_QUOTES = ('""', "''", "“”", "‘’")
_SAVED = re.compile(r"\d{8}-\d{6}-")


def read_file(typed: str) -> File:
    name = typed[1:-1] if typed[:1] + typed[-1:] in _QUOTES else typed
    if not name:
        raise UserError("file needs a path, such as file:~/burn.txt.")
    try:
        path = _find(name)
        if path.is_dir():
            raise UserError(f"{name} is a folder. Name a file in it.")
        # A pipe has no size, so the reading is bounded too.
        if path.stat().st_size <= LIST_BYTES:
            with path.open("rb") as file:
                content = file.read(LIST_BYTES + 1)
            if len(content) <= LIST_BYTES:
                return File(path.name, content)
    except FileNotFoundError:
        raise UserError(f"There is no file {name[:300]}.") from None
    except (OSError, ValueError, RuntimeError) as error:
        raise UserError(f"Cannot read {name[:300]}: {getattr(error, 'strerror', None) or error}") from None
    raise UserError(f"{name} is too large: the limit is {LIST_BYTES // 2**20} MB.")


def save_file(folder: Path, file: File) -> Path:
    """Never over another file. Only the newest `KEPT` that were saved here stay."""
    folder.mkdir(parents=True, exist_ok=True)
    name = re.sub(r"[^\w.-]+", "-", file.name)[-50:]
    stamp = time.strftime("%Y%m%d-%H%M%S")
    for attempt in count(1):
        path = folder / (f"{stamp}-{name}" if attempt == 1 else f"{stamp}-{attempt}-{name}")
        with suppress(FileExistsError), path.open("xb") as saved:
            saved.write(file.content)
            break
    # Another console may be tidying at the same moment.
    with suppress(FileNotFoundError):
        older = [other for other in folder.iterdir() if _SAVED.match(other.name) and other != path]
        for old in sorted(older, key=lambda other: other.stat().st_mtime_ns, reverse=True)[KEPT - 1 :]:
            old.unlink()
    return path.absolute()


def _find(name: str) -> Path:
    path = Path(name).expanduser()
    # A file dropped on a terminal arrives with its spaces escaped.
    dropped = Path(re.sub(r"\\(\W)", r"\1", name)).expanduser()
    return dropped if dropped.exists() and not path.exists() else path
