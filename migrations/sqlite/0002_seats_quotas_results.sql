-- A session's player_id is its host, whose quota it counts against. Its other players have rows in seats.
ALTER TABLE sessions ADD COLUMN seat INTEGER NOT NULL DEFAULT 0;

CREATE TABLE seats (
    session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (session_id, seat)
) STRICT;
CREATE INDEX seats_by_player ON seats (player_id);

-- A discarded session has no state. Its row stays for its scores and its slot.
ALTER TABLE sessions ADD COLUMN discarded INTEGER NOT NULL DEFAULT 0;
CREATE INDEX kept_sessions ON sessions (player_id, number) WHERE discarded = 0;
CREATE INDEX discarded_sessions ON sessions (updated_at) WHERE discarded = 1;

ALTER TABLE sessions ADD COLUMN log_bytes INTEGER NOT NULL DEFAULT 0;
UPDATE sessions SET log_bytes = logs.bytes
FROM (SELECT session_id, SUM(octet_length(entry)) AS bytes FROM session_log GROUP BY session_id) logs
WHERE id = logs.session_id;

-- A score belongs to a seat. SQLite can change a table's keys only by making it afresh.
CREATE TABLE seated_scores (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    board TEXT,
    session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    part INTEGER NOT NULL,
    score INTEGER NOT NULL,
    record INTEGER NOT NULL,
    finished_at INTEGER NOT NULL,
    seat INTEGER NOT NULL DEFAULT 0,
    UNIQUE (session_id, part, seat)
) STRICT;
INSERT INTO sqlite_sequence (name, seq) SELECT 'seated_scores', seq FROM sqlite_sequence WHERE name = 'scores';
INSERT INTO seated_scores SELECT *, 0 FROM scores;
DROP TABLE scores;
ALTER TABLE seated_scores RENAME TO scores;
CREATE INDEX scores_by_player ON scores (player_id, id);
CREATE INDEX scores_by_game ON scores (player_id, game, id);
CREATE INDEX records_by_game ON scores (player_id, game, id) WHERE record = 1;

ALTER TABLE players ADD COLUMN score_count INTEGER NOT NULL DEFAULT 0;
UPDATE players SET score_count = (SELECT COUNT(*) FROM scores WHERE player_id = players.id);

-- An edition counts against its owner's quota for as long as it is needed, even once its list has gone.
ALTER TABLE editions ADD COLUMN owner_id INTEGER;
ALTER TABLE editions ADD COLUMN is_challenge INTEGER NOT NULL DEFAULT 0;
UPDATE editions SET owner_id = lists.owner_id, is_challenge = lists.challenge FROM lists WHERE lists.id = list_id;
CREATE INDEX editions_by_owner ON editions (owner_id);

-- Likewise a story's versions. Two authors may upload the same file, so this is a table of its own.
CREATE TABLE story_uploads (
    story_id TEXT NOT NULL,
    version_id TEXT NOT NULL REFERENCES story_versions ON DELETE CASCADE,
    owner_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    bytes INTEGER NOT NULL,
    PRIMARY KEY (version_id, story_id)
) STRICT;
CREATE INDEX story_uploads_by_owner ON story_uploads (owner_id);
INSERT INTO story_uploads
SELECT stories.id, version_id, owner_id, octet_length(source)
FROM stories JOIN story_versions ON story_versions.id = version_id WHERE owner_id IS NOT NULL;

-- A round played on somebody's list. It is the list's, and outlives its session and its player.
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    list_id TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    player_name TEXT NOT NULL,
    nickname TEXT,
    phrase TEXT NOT NULL,
    won INTEGER NOT NULL,
    score INTEGER NOT NULL,
    misses INTEGER NOT NULL,
    finished_at INTEGER NOT NULL
) STRICT;
INSERT INTO results (list_id, player_id, player_name, nickname, phrase, won, score, misses, finished_at)
SELECT lists.id, players.id, players.name, entry ->> 'nickname', entry ->> 'phrase', entry ->> 'outcome' IS 'won',
    CAST(COALESCE(entry ->> 'score', 0) AS INTEGER), CAST(COALESCE(entry ->> 'misses', 0) AS INTEGER),
    session_log.created_at
FROM lists
JOIN editions ON editions.list_id = lists.id
JOIN sessions ON content_id = editions.id
JOIN session_log ON session_id = sessions.id
JOIN players ON players.id = sessions.player_id
WHERE lists.owner_id IS NOT NULL AND CASE WHEN json_valid(entry) THEN json_type(entry, '$.phrase') = 'text' END
ORDER BY session_log.created_at, session_log.version;
CREATE INDEX results_by_list ON results (list_id, id);
CREATE INDEX results_by_list_and_player ON results (list_id, player_id, id);
CREATE INDEX named_results_by_player ON results (player_id) WHERE player_name <> '';

ALTER TABLE lists ADD COLUMN result_count INTEGER NOT NULL DEFAULT 0;
UPDATE lists SET result_count = (SELECT COUNT(*) FROM results WHERE list_id = lists.id);

-- Long work on the database that has been promised, and is done a slice at a time. Any server may carry it on.
CREATE TABLE chores (
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    argument INTEGER NOT NULL,
    PRIMARY KEY (kind, subject)
) STRICT;
