-- A person's review of a finished game. `facts` is NULL until it has been worked out.
CREATE TABLE reviews (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    asked_at REAL NOT NULL,
    failed INTEGER NOT NULL DEFAULT 0,
    facts TEXT,
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;
CREATE INDEX reviews_by_user ON reviews (user_id, asked_at);
CREATE INDEX reviews_owed ON reviews (asked_at) WHERE facts IS NULL AND NOT failed;

-- The chances through a game, which all of its reviews share.
CREATE TABLE charts (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    facts TEXT NOT NULL
);
