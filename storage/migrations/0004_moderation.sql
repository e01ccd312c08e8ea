CREATE INDEX tables_by_age ON tables (guild_id, open);

-- What moderators did. People are kept by id alone, and an id is removed with the person's data.
CREATE TABLE acts (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    at REAL NOT NULL,
    deed TEXT NOT NULL,
    moderator_id INTEGER,
    table_id INTEGER,
    player_id INTEGER,
    newcomer_id INTEGER,
    detail TEXT NOT NULL
);
CREATE INDEX acts_by_guild ON acts (guild_id);
CREATE INDEX acts_by_moderator ON acts (moderator_id);
CREATE INDEX acts_by_player ON acts (player_id) WHERE player_id IS NOT NULL;
CREATE INDEX acts_by_newcomer ON acts (newcomer_id) WHERE newcomer_id IS NOT NULL;

-- People whom a table names although they may have no seat there, so that a deletion finds them.
CREATE TABLE traces (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    gave_its_name INTEGER NOT NULL,
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;
CREATE INDEX traces_by_user ON traces (user_id);

-- Every server that the bot is in, or was in and still has data of.
CREATE TABLE memberships (
    guild_id INTEGER PRIMARY KEY,
    removed_at REAL,
    -- Whether its games have been paused for the removal.
    halted INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX memberships_in_flux ON memberships (removed_at) WHERE removed_at IS NOT NULL OR halted;
INSERT INTO memberships (guild_id) SELECT guild_id FROM tables UNION SELECT guild_id FROM servers;
