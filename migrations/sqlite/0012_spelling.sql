-- A test's words are kept out of a pupil's practice while they take it, and may be practised beforehand.
ALTER TABLE assignments ADD COLUMN is_test INTEGER NOT NULL DEFAULT 0;
ALTER TABLE assignments ADD COLUMN has_practice_first INTEGER NOT NULL DEFAULT 0;
ALTER TABLE assignments ADD COLUMN capitals_count INTEGER NOT NULL DEFAULT 0;

-- The lists whose words a player has chosen to practise. A list that has been deleted is passed over.
CREATE TABLE practice_lists (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    list_id TEXT NOT NULL,
    added_at INTEGER NOT NULL,
    PRIMARY KEY (player_id, list_id)
) STRICT;

-- A word has a row once it has been practised. It has no list_id if a teacher set it.
-- Days are counted from 1970 in the site's time zone. Stability and difficulty are in thousandths.
CREATE TABLE practice_words (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    id TEXT NOT NULL,
    word TEXT NOT NULL,
    hint TEXT,
    language TEXT NOT NULL,
    capitals_count INTEGER NOT NULL,
    list_id TEXT,
    stability INTEGER NOT NULL,
    difficulty INTEGER NOT NULL,
    reviewed_on INTEGER NOT NULL,
    started_on INTEGER NOT NULL,
    is_missed INTEGER NOT NULL,
    answered_at INTEGER NOT NULL,
    typed TEXT NOT NULL,
    PRIMARY KEY (player_id, id)
) STRICT;

CREATE TABLE practice_days (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day INTEGER NOT NULL,
    answers INTEGER NOT NULL,
    next_due_on INTEGER NOT NULL,
    PRIMARY KEY (player_id, day)
) STRICT;
