-- A scope is 'server:ID', 'person:ID' or 'console:0'. A key is a folded name. Times are Unix seconds.

CREATE TABLE decks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    scope TEXT NOT NULL,
    key TEXT NOT NULL,
    owner_id INTEGER NOT NULL,
    -- Of the newest version, so that a list reads no history.
    name TEXT NOT NULL,
    version INTEGER NOT NULL,
    size INTEGER NOT NULL,
    game TEXT,
    deleted INTEGER NOT NULL,
    -- Of all its versions together.
    bytes INTEGER NOT NULL,
    UNIQUE (scope, key)
) STRICT;
CREATE INDEX decks_by_owner ON decks (owner_id, scope);

CREATE TABLE deck_versions (
    deck_id INTEGER NOT NULL REFERENCES decks ON DELETE CASCADE,
    version INTEGER NOT NULL,
    name TEXT NOT NULL,
    size INTEGER NOT NULL,
    action TEXT NOT NULL,
    note TEXT NOT NULL,
    author_id INTEGER,
    saved_at INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (deck_id, version)
) STRICT;
CREATE INDEX deck_versions_by_author ON deck_versions (author_id);

CREATE TABLE turn_tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    scope TEXT NOT NULL,
    key TEXT NOT NULL,
    owner_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    deck_id INTEGER REFERENCES decks ON DELETE SET NULL,
    deck_version INTEGER,
    saved_at INTEGER NOT NULL,
    options TEXT NOT NULL,
    reading TEXT NOT NULL,
    turn_rows TEXT NOT NULL,
    -- The version that the question was first asked of.
    first_version INTEGER,
    UNIQUE (scope, key)
) STRICT;
CREATE INDEX turn_tables_by_owner ON turn_tables (owner_id);
CREATE INDEX turn_tables_by_deck ON turn_tables (deck_id);

CREATE TABLE pools (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    scope TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    starter_id INTEGER,
    game TEXT,
    label TEXT NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (scope, channel_id)
) STRICT;

CREATE TABLE pool_moves (
    pool_id INTEGER NOT NULL REFERENCES pools ON DELETE CASCADE,
    number INTEGER NOT NULL,
    -- [[position of an entry in the pool's deck, signed count], ...]
    changes TEXT NOT NULL,
    PRIMARY KEY (pool_id, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE settings (
    scope TEXT PRIMARY KEY,
    default_game TEXT
) STRICT;

CREATE TABLE buttons (
    scope TEXT NOT NULL,
    key TEXT NOT NULL,
    owner_id INTEGER NOT NULL,
    saved_at INTEGER NOT NULL,
    payload TEXT NOT NULL,
    PRIMARY KEY (scope, key)
) STRICT;
CREATE INDEX buttons_by_owner ON buttons (owner_id);
CREATE INDEX buttons_by_age ON buttons (saved_at);

CREATE TABLE departures (
    scope TEXT PRIMARY KEY,
    left_at INTEGER NOT NULL
) STRICT;

-- Only what the bot can work out again: a restore empties it.
CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
