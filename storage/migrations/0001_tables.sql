-- `facts` columns hold a dataclass of storage/models.py as JSON. The columns beside them repeat
-- what queries search by.

CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    owner_id INTEGER,
    open INTEGER NOT NULL,
    wake_at REAL,
    facts TEXT NOT NULL
);
CREATE UNIQUE INDEX one_open_table_to_a_channel ON tables (channel_id) WHERE open;
CREATE INDEX tables_by_guild ON tables (guild_id, open, owner_id);
CREATE INDEX tables_by_wake ON tables (wake_at) WHERE wake_at IS NOT NULL;

-- Everyone who sits or has sat at a table.
CREATE TABLE sitters (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    playing INTEGER NOT NULL,
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;
CREATE INDEX sitters_by_user ON sitters (user_id, playing);

CREATE TABLE vaults (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    facts TEXT NOT NULL,
    snapshot TEXT NOT NULL
);

-- Apart from the vault, so that a move does not write it again.
CREATE TABLE table_packs (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    pack TEXT NOT NULL
);

CREATE TABLE moves (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    seat INTEGER,
    notation TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

CREATE TABLE log (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    audience INTEGER NOT NULL,
    kind TEXT NOT NULL,
    facts TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

CREATE TABLE errands (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    key TEXT NOT NULL,
    kind TEXT NOT NULL,
    user_id INTEGER,
    facts TEXT NOT NULL,
    priority INTEGER NOT NULL,
    not_before REAL NOT NULL,
    expires_at REAL NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    stamp INTEGER NOT NULL DEFAULT 0,
    nonce TEXT NOT NULL DEFAULT (hex(randomblob(10))),
    UNIQUE (table_id, key)
);
CREATE INDEX errands_by_time ON errands (priority, not_before);

CREATE TABLE posts (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    key TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    posted_at REAL NOT NULL,
    showing TEXT NOT NULL,
    token TEXT,
    PRIMARY KEY (table_id, key)
) WITHOUT ROWID;

CREATE TABLE people (user_id INTEGER PRIMARY KEY, facts TEXT NOT NULL);
CREATE TABLE servers (guild_id INTEGER PRIMARY KEY, facts TEXT NOT NULL);
CREATE TABLE outages (began_at REAL NOT NULL, ended_at REAL NOT NULL);
CREATE TABLE marks (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
