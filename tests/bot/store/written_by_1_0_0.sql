-- A dump of the database that the deckodds 1.0.0 process wrote, run against tests/standin. Never edit it.
-- The bot was in servers 1 and 2, and 2 then removed it. Server 7 has the commands without the bot user.
-- Server, person and command:
--   1 1 /settings game:magic
--   1 1 /deck save name:Draft list:4 Lightning Bolt, 24 Mountain, 28 Goblin Guide, 4 Skewer the Critics
--   1 1 /deck tag name:Draft tag:removal cards:Lightning Bolt
--   1 1 /turns removal deck:Draft save:Bolts to:3
--   1 1 /deck edit name:Draft changes:+2 Shock, -2 Goblin Guide
--   1 1 /deck rename name:Draft to:Zoë's Burn
--   1 1 /combo Lightning Bolt and 2+ Mountain and (Goblin Guide or Shock) and no Skewer the Critics by turn 3 deck:Zoë's Burn
--   1 1 /deck save name:Gone list:3 Stone, 37 Pebble
--   1 1 /deck delete name:Gone
--   1 1 /deck save name:Twin list:40 Left
--   1 1 /deck save name:Tw<U+200B>in list:41 Right
--   1 1 /deck save name:Lo<U+00AD>ne list:42 Only
--   1 1 /turns A=4 save:Same to:1
--   1 1 /turns A=8 save:Sa<U+2060>me to:1
--   1 1 /pool start deck:Zoë's Burn
--   1 1 /pool draw cards:2 Mountain, Shock
--   1 1 /pool return cards:Mountain
--   1 2 /deck save name:Gone list:5 Stone, 35 Pebble
--   DM 2 /deck save name:Mine list:4 Opt, 56 Island
--   7 3 /deck save name:Daily list:4 Opt, 56 Island
--   2 4 /deck save name:Left list:4 Opt, 56 Island
PRAGMA application_id = 1868850291;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE buttons (
    scope TEXT NOT NULL,
    key TEXT NOT NULL,
    owner_id INTEGER NOT NULL,
    saved_at INTEGER NOT NULL,
    payload TEXT NOT NULL,
    PRIMARY KEY (scope, key)
) STRICT;
INSERT INTO "buttons" VALUES('server:1','BVRMpCUfygZWHYhCpvjR',1,1798313453,'["working",{"query":"Lightning Bolt and 2+ Mountain and (Goblin Guide or Shock) and no Skewer the Critics by turn 3","deck":"Zo\u00eb''s Burn"}]');
INSERT INTO "buttons" VALUES('server:1','8TZQ184aX9AMA5xJuHOy',1,1798313453,'["turns",{"query":"Lightning Bolt and 2+ Mountain and (Goblin Guide or Shock) and no Skewer the Critics by turn 3","deck":"Zo\u00eb''s Burn"}]');
INSERT INTO "buttons" VALUES('server:1','I4TwsLugc3sMgmr0vqRb',1,1798313453,'["simulate",{"query":"Lightning Bolt and 2+ Mountain and (Goblin Guide or Shock) and no Skewer the Critics by turn 3","deck":"Zo\u00eb''s Burn"}]');
INSERT INTO "buttons" VALUES('server:1','iEERzC0bjprHPYrXM-2T',1,1798313453,'["pool draw",{},"cards","Draw","What left the deck?",0,"Names with commas between them, each after its number"]');
INSERT INTO "buttons" VALUES('server:1','YZsk7kxNJDQCby9iO4g8',1,1798313453,'["pool return",{},"cards","Return","What goes back?",0,"Names with commas between them, each after its number"]');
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
INSERT INTO "deck_versions" VALUES(1,1,'Draft',60,'save','',1,1798313453,'{"game":"magic","cards":[{"name":"Lightning Bolt","count":4},{"name":"Mountain","count":24},{"name":"Goblin Guide","count":28},{"name":"Skewer the Critics","count":4}],"aside":[]}');
INSERT INTO "deck_versions" VALUES(1,2,'Draft',60,'save','Put removal on Lightning Bolt.',1,1798313453,'{"game":"magic","cards":[{"name":"Lightning Bolt","count":4,"tags":["removal"]},{"name":"Mountain","count":24},{"name":"Goblin Guide","count":28},{"name":"Skewer the Critics","count":4}],"aside":[]}');
INSERT INTO "deck_versions" VALUES(1,3,'Draft',60,'save','+2 Shock, -2 Goblin Guide',1,1798313453,'{"game":"magic","cards":[{"name":"Lightning Bolt","count":4,"tags":["removal"]},{"name":"Mountain","count":24},{"name":"Goblin Guide","count":26},{"name":"Skewer the Critics","count":4},{"name":"Shock","count":2}],"aside":[]}');
INSERT INTO "deck_versions" VALUES(1,4,'Zoë''s Burn',60,'rename','was Draft',1,1798313453,'{"game":"magic","cards":[{"name":"Lightning Bolt","count":4,"tags":["removal"]},{"name":"Mountain","count":24},{"name":"Goblin Guide","count":26},{"name":"Skewer the Critics","count":4},{"name":"Shock","count":2}],"aside":[]}');
INSERT INTO "deck_versions" VALUES(2,1,'Gone',40,'save','',1,1798313453,'{"game":null,"cards":[{"name":"Stone","count":3},{"name":"Pebble","count":37}],"aside":[]}');
INSERT INTO "deck_versions" VALUES(2,2,'Gone',40,'delete','',1,1798313453,'{"game":null,"cards":[{"name":"Stone","count":3},{"name":"Pebble","count":37}],"aside":[]}');
INSERT INTO "deck_versions" VALUES(3,1,'Twin',40,'save','',1,1798313453,'{"game":null,"cards":[{"name":"Left","count":40}],"aside":[]}');
INSERT INTO "deck_versions" VALUES(4,1,'Tw​in',41,'save','',1,1798313453,'{"game":null,"cards":[{"name":"Right","count":41}],"aside":[]}');
INSERT INTO "deck_versions" VALUES(5,1,'Lo­ne',42,'save','',1,1798313453,'{"game":null,"cards":[{"name":"Only","count":42}],"aside":[]}');
INSERT INTO "deck_versions" VALUES(2,3,'Gone (deleted)',40,'delete','another deck took the name Gone',2,1798313453,'{"game":null,"cards":[{"name":"Stone","count":3},{"name":"Pebble","count":37}],"aside":[]}');
INSERT INTO "deck_versions" VALUES(6,1,'Gone',40,'save','',2,1798313453,'{"game":null,"cards":[{"name":"Stone","count":5},{"name":"Pebble","count":35}],"aside":[]}');
INSERT INTO "deck_versions" VALUES(7,1,'Mine',60,'save','',2,1798313453,'{"game":"magic","cards":[{"name":"Opt","count":4},{"name":"Island","count":56}],"aside":[]}');
INSERT INTO "deck_versions" VALUES(8,1,'Daily',60,'save','',3,1798313453,'{"game":"magic","cards":[{"name":"Opt","count":4},{"name":"Island","count":56}],"aside":[]}');
INSERT INTO "deck_versions" VALUES(9,1,'Left',60,'save','',4,1798313453,'{"game":"magic","cards":[{"name":"Opt","count":4},{"name":"Island","count":56}],"aside":[]}');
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
INSERT INTO "decks" VALUES(1,'server:1','zoes burn',1,'Zoë''s Burn',4,60,'magic',0,916);
INSERT INTO "decks" VALUES(2,'server:1','gone (deleted)',1,'Gone (deleted)',3,40,NULL,1,323);
INSERT INTO "decks" VALUES(3,'server:1','twin',1,'Twin',1,40,NULL,0,65);
INSERT INTO "decks" VALUES(4,'server:1','tw​in',1,'Tw​in',1,41,NULL,0,67);
INSERT INTO "decks" VALUES(5,'server:1','lo­ne',1,'Lo­ne',1,42,NULL,0,66);
INSERT INTO "decks" VALUES(6,'server:1','gone',2,'Gone',1,40,NULL,0,94);
INSERT INTO "decks" VALUES(7,'person:2','mine',2,'Mine',1,60,'magic',0,95);
INSERT INTO "decks" VALUES(8,'server:7','daily',3,'Daily',1,60,'magic',0,96);
INSERT INTO "decks" VALUES(9,'server:2','left',4,'Left',1,60,'magic',0,95);
CREATE TABLE departures (
    scope TEXT PRIMARY KEY,
    left_at INTEGER NOT NULL
) STRICT;
INSERT INTO "departures" VALUES('server:2',1798313453);
INSERT INTO "departures" VALUES('server:7',1798313458);
CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
INSERT INTO "meta" VALUES('synced_commands','73d6844cb7ee8e75c1be62354915c310629d38eaf7fb00dcf604c21c09725f4a');
CREATE TABLE pool_moves (
    pool_id INTEGER NOT NULL REFERENCES pools ON DELETE CASCADE,
    number INTEGER NOT NULL,
    -- [[position of an entry in the pool's deck, signed count], ...]
    changes TEXT NOT NULL,
    PRIMARY KEY (pool_id, number)
) STRICT, WITHOUT ROWID;
INSERT INTO "pool_moves" VALUES(1,1,'[[1,-2],[4,-1]]');
INSERT INTO "pool_moves" VALUES(1,2,'[[1,1]]');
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
INSERT INTO "pools" VALUES(1,'server:1',1000000001,1,'magic','Zoë''s Burn','{"game":"magic","cards":[{"name":"Lightning Bolt","count":4,"tags":["removal"]},{"name":"Mountain","count":24},{"name":"Goblin Guide","count":26},{"name":"Skewer the Critics","count":4},{"name":"Shock","count":2}],"aside":[]}');
CREATE TABLE settings (
    scope TEXT PRIMARY KEY,
    default_game TEXT
) STRICT;
INSERT INTO "settings" VALUES('server:1','magic');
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
INSERT INTO "turn_tables" VALUES(1,'server:1','bolts',1,'Bolts',1,3,1798313453,'{"query":"removal","deck":"Draft","to":3}','["At least 1 removal","Magic. Draft: 60 cards (removal \u00d74)."]','[{"turn":0,"going":"first","seen":7,"probability":"38962/97527"},{"turn":0,"going":"second","seen":7,"probability":"38962/97527"},{"turn":1,"going":"first","seen":7,"probability":"38962/97527"},{"turn":1,"going":"second","seen":8,"probability":"43382/97527"},{"turn":2,"going":"first","seen":8,"probability":"43382/97527"},{"turn":2,"going":"second","seen":9,"probability":"15849/32509"},{"turn":3,"going":"first","seen":9,"probability":"15849/32509"},{"turn":3,"going":"second","seen":10,"probability":"51467/97527"}]',2);
INSERT INTO "turn_tables" VALUES(2,'server:1','same',1,'Same',NULL,NULL,1798313453,'{"query":"A=4","to":1,"game":"magic"}','["At least 1 A","Magic. Deck: 60 cards (A \u00d74)."]','[{"turn":0,"going":"first","seen":7,"probability":"38962/97527"},{"turn":0,"going":"second","seen":7,"probability":"38962/97527"},{"turn":1,"going":"first","seen":7,"probability":"38962/97527"},{"turn":1,"going":"second","seen":8,"probability":"43382/97527"}]',NULL);
INSERT INTO "turn_tables" VALUES(3,'server:1','sa⁠me',1,'Sa⁠me',NULL,NULL,1798313453,'{"query":"A=8","to":1,"game":"magic"}','["At least 1 A","Magic. Deck: 60 cards (A \u00d78)."]','[{"turn":0,"going":"first","seen":7,"probability":"6310559/9655173"},{"turn":0,"going":"second","seen":7,"probability":"6310559/9655173"},{"turn":1,"going":"first","seen":7,"probability":"6310559/9655173"},{"turn":1,"going":"second","seen":8,"probability":"40135171/56858241"}]',NULL);
CREATE INDEX decks_by_owner ON decks (owner_id, scope);
CREATE INDEX deck_versions_by_author ON deck_versions (author_id);
CREATE INDEX turn_tables_by_owner ON turn_tables (owner_id);
CREATE INDEX turn_tables_by_deck ON turn_tables (deck_id);
CREATE INDEX buttons_by_owner ON buttons (owner_id);
CREATE INDEX buttons_by_age ON buttons (saved_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('decks',9);
INSERT INTO "sqlite_sequence" VALUES('turn_tables',3);
INSERT INTO "sqlite_sequence" VALUES('pools',1);
COMMIT;
