-- A person on one server. Results point here, so that a name is deleted in one place and other
-- people's ratings can still be worked out again afterwards.
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    user_id INTEGER,
    name TEXT NOT NULL,
    UNIQUE (user_id, guild_id)
);
CREATE INDEX players_by_guild ON players (guild_id);

-- Ids are in the order in which games ended, which is the order in which they are rated.
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL UNIQUE REFERENCES tables ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    kind TEXT NOT NULL,
    side_size INTEGER NOT NULL,
    started_at REAL NOT NULL,
    ended_at REAL NOT NULL,
    void INTEGER NOT NULL
);
CREATE INDEX results_by_guild ON results (guild_id);
CREATE INDEX results_by_game ON results (guild_id, game);

-- The engine's result as it was given, so that a record outlives a change of rules.
CREATE TABLE outcomes (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    facts TEXT NOT NULL
);

-- One person in one result. `game` and `void` repeat the result's, for the indexes.
CREATE TABLE placings (
    result_id INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    game TEXT NOT NULL,
    void INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    side INTEGER NOT NULL,
    part TEXT NOT NULL,
    place INTEGER NOT NULL,
    sharing INTEGER NOT NULL,
    out_of INTEGER NOT NULL,
    score INTEGER,
    won INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    -- If rated: the skill after this game, and the mean before it.
    mu REAL,
    sigma REAL,
    games INTEGER,
    mu_before REAL,
    PRIMARY KEY (result_id, player_id)
) WITHOUT ROWID;
CREATE INDEX placings_by_player ON placings (player_id, result_id);
CREATE INDEX placings_by_game
    ON placings (player_id, game, result_id, void, rated, won, part, side, place);

-- Each player's latest rated placing.
CREATE TABLE ratings (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    mu REAL NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game, player_id)
) WITHOUT ROWID;
CREATE INDEX ratings_by_player ON ratings (player_id);

-- Ratings that are being worked out again, and the first result that is still to do.
CREATE TABLE reworks (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    from_result INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game)
) WITHOUT ROWID;

CREATE TABLE leagues (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    -- When its post or its round's tables next need attention.
    due_at REAL,
    -- Counts changes, so that one which arrives while the post is being sent is not lost.
    stamp INTEGER NOT NULL DEFAULT 0,
    -- While the standings are being counted again, the first result that is still to do.
    recount_from INTEGER,
    facts TEXT NOT NULL,
    post TEXT NOT NULL
);
CREATE INDEX leagues_by_guild ON leagues (guild_id);
CREATE INDEX leagues_by_due ON leagues (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX leagues_by_recount ON leagues (recount_from) WHERE recount_from IS NOT NULL;

CREATE TABLE sign_ups (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (league_id, player_id)
) WITHOUT ROWID;
CREATE INDEX sign_ups_by_player ON sign_ups (player_id);

-- How often each player took each place, shared among how many. Place 0 is a game that they left.
CREATE TABLE tallies (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    place INTEGER NOT NULL,
    sharing INTEGER NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (league_id, player_id, place, sharing)
) WITHOUT ROWID;

-- A table of a round. It is drawn first; its thread and its table follow.
CREATE TABLE fixtures (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    round INTEGER NOT NULL,
    number INTEGER NOT NULL,
    table_id INTEGER UNIQUE,
    facts TEXT NOT NULL,
    PRIMARY KEY (league_id, round, number)
) WITHOUT ROWID;
