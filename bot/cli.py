"""The `deckodds` program. Every spawned worker imports this again, so all else is imported where it is used."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path
from typing import TYPE_CHECKING

from bot.console.terminal import prepare_streams, say
from bot.errors import StartError, UserError

if TYPE_CHECKING:
    from bot.settings import Settings

FAILED, CANNOT_START, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


def main(arguments: Sequence[str] | None = None, *, checkout: str | None = None) -> int:
    """scripts/run passes `checkout`: its `.env` is read, and with a token but no arguments the bot starts."""
    prepare_streams()
    try:
        return _run(list(sys.argv[1:] if arguments is None else arguments), checkout)
    except StartError as error:
        say(str(error), sys.stderr)
        return CANNOT_START
    except UserError as error:
        say(error.message, sys.stderr)
        return FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more on the way out, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED


def _run(arguments: list[str], checkout: str | None) -> int:
    from bot.console import hosting

    words = [word for word in arguments if word != "--json"]
    if words and words[0] in hosting.TASKS:
        task = hosting.parse(arguments)
        return hosting.perform(task, _settings(checkout))
    if "--version" in words:
        from importlib.metadata import version

        say(f"deckodds {version('deckodds')}")
        return 0
    if "--help" in words or words[:1] == ["-h"]:
        from bot.console.usage import usage

        say(usage([word for word in words if not word.startswith("-")]))
        return 0
    if words and words[0].startswith("-"):
        raise StartError(f"There is no option {words[0][:40]}. See deckodds --help.")
    settings = _settings(checkout)
    if checkout and settings.token and not arguments:
        return hosting.perform(hosting.parse(["run"]), settings)

    from bot.console.modes import run_console

    succeeded = run_console(settings, " ".join(words) if words else None, as_json="--json" in arguments)
    return 0 if succeeded else FAILED


def _settings(checkout: str | None) -> Settings:
    from dataclasses import replace

    from bot.settings import load_settings

    if checkout is None or not Path(checkout, ".env").exists():
        return load_settings()
    with chdir(checkout):
        settings = load_settings()
    # A relative folder in that file must be the same one from wherever the script is started.
    return settings if "DECKODDS_DATA" in os.environ else replace(settings, data=checkout / settings.data)
