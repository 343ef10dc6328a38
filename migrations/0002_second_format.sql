-- The servers that the bot user is in, so that a removal while the bot is offline is seen at its next start.
CREATE TABLE memberships (
    scope TEXT PRIMARY KEY
) STRICT;

-- A server with data and without the bot user has a row in `departures`, which any use deletes. `removed` says that
-- it is known to have removed the bot; without that, it may have the commands alone.
ALTER TABLE departures ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
-- Format 1 marked both kinds alike and recorded no use, so disuse counts from now.
UPDATE departures SET left_at = CAST(strftime('%s') AS INTEGER);

-- Keys lose their invisible characters. Of names that differ in nothing else, all but one keep the key that they had.
UPDATE OR IGNORE decks SET key = name_key(name) WHERE name_key(name) != '';
UPDATE OR IGNORE turn_tables SET key = name_key(name) WHERE name_key(name) != '';

-- A deck from before members had quotas can always be restored, however many its owner has.
ALTER TABLE decks ADD COLUMN before_quotas INTEGER NOT NULL DEFAULT 0;
UPDATE decks SET before_quotas = 1;

-- A private pool is in its person's scope. `hidden` of its unseen pieces are out of reach, and `total` is the running
-- total that it keeps, as typed.
ALTER TABLE pools ADD COLUMN is_private INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pools ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pools ADD COLUMN total TEXT NOT NULL DEFAULT '';

-- The deck that a member used last, for a question that names none.
CREATE TABLE last_decks (
    scope TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    deck_id INTEGER NOT NULL REFERENCES decks ON DELETE CASCADE,
    PRIMARY KEY (scope, user_id)
) STRICT;
CREATE INDEX last_decks_by_deck ON last_decks (deck_id);

-- Whether questions play the cards' effects unasked.
ALTER TABLE settings ADD COLUMN plays_effects INTEGER NOT NULL DEFAULT 0;
