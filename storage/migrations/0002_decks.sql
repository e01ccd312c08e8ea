-- An id is never used again, so a button for a deleted deck cannot reach another.
CREATE TABLE decks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    cards TEXT NOT NULL
);
CREATE INDEX decks_by_user ON decks (user_id, game);

CREATE TABLE server_packs (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    pack TEXT NOT NULL,
    PRIMARY KEY (guild_id, game)
);
