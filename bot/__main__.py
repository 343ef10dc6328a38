"""`python -m bot` is `deckodds`."""

import sys

from bot.cli import main

sys.exit(main())
