-- Rows in the form that format 1 stores. Every later release must read them, so never edit this file.
PRAGMA application_id = 1868850291;
PRAGMA user_version = 1;

INSERT INTO decks VALUES
    (1, 'server:11', 'zoes foxes', 710000000000000001, 'Zoë''s Foxes', 2, 60, 'commander', 0, 500),
    (2, 'server:11', 'gone', 710000000000000001, 'Gone', 2, 3, NULL, 1, 130);
INSERT INTO deck_versions VALUES
    (1, 1, 'Draft', 3, 'save', '', NULL, 1767225600, '{"game":null,"cards":[{"name":"Stone","count":3}],"aside":[]}'),
    (1, 2, 'Zoë''s Foxes', 60, 'save', 'new list', 710000000000000003, 1767225600, '{"game":"commander","cards":[
        {"name":"\u00c6ther Fox \ud83e\udd8a","count":4,"tags":["ramp","two drop"],"attributes":{"mv":2,"colour":"G"},
            "code":"AB-1","aliases":["fox"],"refused_tags":["creature"]},
        {"name":"\u00c6ther Fox \ud83e\udd8a","count":1,"code":"AB-2"},
        {"name":"''); DROP TABLE decks; --","count":55,"attributes":{"points":0,"rank":"10"}}],
        "aside":[{"zone":"commander","card":{"name":"Old Badger","count":1,"tags":["legend"]}}]}'),
    (2, 1, 'Gone', 3, 'save', '', 710000000000000001, 1767225600,
        '{"game":null,"cards":[{"name":"Stone","count":3}],"aside":[]}'),
    (2, 2, 'Gone', 3, 'delete', '', 710000000000000001, 1767225600,
        '{"game":null,"cards":[{"name":"Stone","count":3}],"aside":[]}');
INSERT INTO turn_tables VALUES
    (1, 'server:11', 'ramp', 710000000000000001, 'Ramp', 1, 2, 1767225600, '{"query":"ramp","deck":"Draft","to":1}',
        '["60 cards"]', '[{"turn":0,"going":"first","seen":7,"probability":"38962/97527"},
        {"turn":1,"going":"second","seen":8,"probability":"1/1"}]', 1);
INSERT INTO pools SELECT 1, 'server:11', 5, NULL, 'commander', 'Foxes', body FROM deck_versions WHERE size = 60;
INSERT INTO pool_moves VALUES (1, 1, '[[0,-2],[2,-1]]'), (1, 2, '[[0,1]]');
INSERT INTO settings VALUES ('server:11', 'commander');
INSERT INTO buttons VALUES ('server:11', 'kkkkkkkkkkkkkkkkkkkk', 710000000000000001, 1767225600, '/combo ramp');
INSERT INTO departures VALUES ('server:11', 1767225600);
INSERT INTO meta VALUES ('commands', 'abc');
