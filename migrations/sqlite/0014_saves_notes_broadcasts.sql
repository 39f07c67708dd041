-- A save belongs to a reader and a story, and outlives both the game that it was made in and the story's page. So it
-- has the story's title, and keeps its version. `engine` is what that version is written in, and `format` is the
-- version of the state's layout.
CREATE TABLE story_saves (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    story_id TEXT NOT NULL,
    title TEXT NOT NULL,
    version_id TEXT NOT NULL REFERENCES story_versions ON DELETE CASCADE,
    session_id TEXT,
    playthrough INTEGER,
    name TEXT NOT NULL,
    place TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    has_file INTEGER NOT NULL,
    engine TEXT NOT NULL,
    format INTEGER NOT NULL,
    state BLOB NOT NULL
) STRICT;
CREATE INDEX story_saves_by_reader ON story_saves (player_id, story_id, number);
CREATE INDEX story_saves_by_version ON story_saves (version_id);

-- Until now a game of Z-code held its one save in its state, which SQL cannot read.
INSERT INTO chores (kind, subject, argument)
SELECT 'take_out_save', id, 0 FROM sessions WHERE game = 'fiction' AND format = 1001 AND discarded = 0;

CREATE TABLE story_notes (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    story_id TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (player_id, story_id)
) STRICT;

-- `id` is the secret in the link by which others follow a game.
CREATE TABLE story_broadcasts (
    session_id TEXT PRIMARY KEY REFERENCES sessions (id) ON DELETE CASCADE,
    id TEXT NOT NULL UNIQUE
) STRICT;
