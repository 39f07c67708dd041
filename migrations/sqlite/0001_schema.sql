-- Times are milliseconds since 1970 and flags are 0 or 1, so that one set of statements serves both databases.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- A guest has neither a name_key nor a password.
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT UNIQUE,
    password_hash TEXT,
    created_at INTEGER NOT NULL,
    seen_at INTEGER NOT NULL
) STRICT;

-- A token with a name is an API token; one without is a sign-in.
CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    id TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT,
    created_at INTEGER NOT NULL,
    visited_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX tokens_by_player ON tokens (player_id);

-- No index covers a column that a move changes. A slot is a game that a player may start only once.
CREATE TABLE sessions (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    content_id TEXT NOT NULL,
    slot TEXT,
    version INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    format INTEGER NOT NULL,
    state BLOB NOT NULL
) STRICT;
CREATE INDEX sessions_by_player ON sessions (player_id, game, number);
CREATE INDEX sessions_by_age ON sessions (player_id, created_at);
CREATE INDEX sessions_by_content ON sessions (content_id);
CREATE UNIQUE INDEX sessions_by_slot ON sessions (player_id, slot) WHERE slot IS NOT NULL;

CREATE TABLE session_log (
    session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    version INTEGER NOT NULL,
    entry TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (session_id, version)
) STRICT;

CREATE TABLE scores (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    board TEXT,
    session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    part INTEGER NOT NULL,
    score INTEGER NOT NULL,
    record INTEGER NOT NULL,
    finished_at INTEGER NOT NULL,
    UNIQUE (session_id, part)
) STRICT;
CREATE INDEX scores_by_player ON scores (player_id, id);
CREATE INDEX scores_by_game ON scores (player_id, game, id);
CREATE INDEX records_by_game ON scores (player_id, game, id) WHERE record = 1;

-- Each player's best on a board in a period ('all', a date or an ISO week). Derived from scores.
CREATE TABLE bests (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    board TEXT NOT NULL,
    period TEXT NOT NULL,
    listed INTEGER NOT NULL,
    score INTEGER NOT NULL,
    score_id INTEGER NOT NULL,
    PRIMARY KEY (player_id, board, period)
) STRICT;
CREATE INDEX bests_in_order ON bests (board, period, listed, score DESC, score_id, player_id);

-- An edition never changes, so editing a list does not disturb the games on it.
CREATE TABLE editions (
    id TEXT PRIMARY KEY,
    list_id TEXT NOT NULL,
    language TEXT NOT NULL,
    keyboard TEXT NOT NULL,
    count INTEGER NOT NULL,
    retired_at INTEGER
) STRICT;
CREATE INDEX editions_by_list ON editions (list_id);

CREATE TABLE phrase_pages (
    edition_id TEXT NOT NULL REFERENCES editions ON DELETE CASCADE,
    page INTEGER NOT NULL,
    phrases TEXT NOT NULL,
    PRIMARY KEY (edition_id, page)
) STRICT;

CREATE TABLE lists (
    id TEXT PRIMARY KEY,
    owner_id INTEGER REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    challenge INTEGER NOT NULL,
    figure TEXT,
    edition_id TEXT NOT NULL REFERENCES editions,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX lists_by_owner ON lists (owner_id);
CREATE INDEX lists_by_edition ON lists (edition_id);

-- A version's id is the hash of its source.
CREATE TABLE story_versions (
    id TEXT PRIMARY KEY,
    source TEXT NOT NULL,
    retired_at INTEGER
) STRICT;

CREATE TABLE stories (
    id TEXT PRIMARY KEY,
    owner_id INTEGER REFERENCES players ON DELETE CASCADE,
    title TEXT NOT NULL,
    version_id TEXT NOT NULL REFERENCES story_versions,
    report TEXT,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX stories_by_owner ON stories (owner_id);
CREATE INDEX stories_by_version ON stories (version_id);
