"""`deckodds run`, pointed at the stand-in: `python -m tests.standin.launcher PORT [MODULE]`.

MODULE's `COMMANDS` join the real ones. Workers import this file too, so it loads nothing at the top.
"""

import importlib
import sys


def main(port, extra=None):
    import discord
    import yarl

    from bot import cli
    from bot.commands.registry import COMMANDS

    discord.http.Route.BASE = f"http://127.0.0.1:{int(port)}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{int(port)}/gateway")
    if extra:
        COMMANDS.update(importlib.import_module(extra).COMMANDS)
    return cli.main(["run"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
