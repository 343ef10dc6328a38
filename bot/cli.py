"""The `deckodds` program. Every spawned worker imports this again, so all else is imported where it is used."""

import os
import sys
from collections.abc import Sequence

from bot.console.terminal import prepare_streams, say
from bot.errors import StartError, UserError

FAILED, CANNOT_START, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


def main(arguments: Sequence[str] | None = None, *, checkout: str | None = None) -> int:
    """scripts/run passes `checkout`: its `.env` is read, and with a token but no arguments the bot starts."""
    prepare_streams()
    try:
        return _run(sys.argv[1:] if arguments is None else arguments, checkout)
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


def _run(arguments: Sequence[str], checkout: str | None) -> int:
    from bot.console.arguments import help_text, parse
    from bot.settings import load_settings

    asked = parse(arguments)
    if not asked.task and (asked.version or asked.help):
        from importlib.metadata import version

        say(f"deckodds {version('deckodds')}" if asked.version else help_text(asked.command or ""))
        return 0
    settings = load_settings(checkout)
    if checkout and settings.token and not arguments:
        asked = parse(["run"])

    from bot.console import hosting, run

    if asked.task:
        return hosting.perform(asked, settings)
    return 0 if run.run_console(settings, asked.command, as_json=asked.json) else FAILED
