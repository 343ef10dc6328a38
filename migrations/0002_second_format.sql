-- The servers that the bot user is in, so that a removal while the bot is offline is seen at its next start.
CREATE TABLE memberships (
    scope TEXT PRIMARY KEY
) STRICT;

-- A server with data and without the bot user has a row in `departures`, which any use deletes. `removed` says that
-- it is known to have removed the bot; without that, it may have the commands alone.
ALTER TABLE departures ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
-- Format 1 marked both kinds alike and recorded no use, so disuse counts from now.
UPDATE departures SET left_at = CAST(strftime('%s') AS INTEGER);
