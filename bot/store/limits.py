"""How much is stored, and for how long."""

from datetime import timedelta

# Discord's autocomplete takes 100 characters, and a deleted deck's name may gain " (deleted 12)".
MAX_NAME_LENGTH = 80
MAX_NOTE_LENGTH = 200

# Of decks, of tables and of pools.
MAX_PER_SCOPE = 2_000
MAX_PER_MEMBER = 500

# For each owner in a scope, so that nobody can use up another member's room for good.
MAX_DELETED_DECKS = 10_000
MAX_HISTORY_BYTES = 250_000_000
# Restoring adds a version too, and must still work when the history is full.
MAX_HISTORY_BYTES_TO_RESTORE = 3 * MAX_HISTORY_BYTES

MAX_DECK_BYTES = 4_000_000
MAX_TABLE_BYTES = 6_000_000
MAX_BUTTON_BYTES = 100_000
MAX_POOL_MOVES = 20_000
# Every command on a pool reads all its moves.
MAX_POOL_NAMES_MOVED = 100_000

BUTTON_LIFE = timedelta(days=90)
DEPARTED_SERVER_LIFE = timedelta(days=30)
# For a server without the bot user, whose leaving Discord never reports.
UNUSED_SERVER_LIFE = timedelta(days=365)
DAILY_BACKUPS = 7
AUTOMATIC_COPY_LIFE = timedelta(days=30)
# Rebuilding the file takes its size in memory, and saves wait for it.
MAX_REBUILD_BYTES = 32_000_000

# How long to wait for another program's lock, and for our own earlier writes.
LOCK_SECONDS = 5.0
QUEUE_SECONDS = 10.0
