-- A test's words are kept out of a pupil's practice while they take it, and may be practised beforehand.
ALTER TABLE assignments ADD COLUMN is_test BIGINT NOT NULL DEFAULT 0;
ALTER TABLE assignments ADD COLUMN has_practice_first BIGINT NOT NULL DEFAULT 0;
ALTER TABLE assignments ADD COLUMN capitals_count BIGINT NOT NULL DEFAULT 0;

-- The lists whose words a player has chosen to practise. A list that has been deleted is passed over.
CREATE TABLE practice_lists (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    list_id TEXT NOT NULL,
    added_at BIGINT NOT NULL,
    PRIMARY KEY (player_id, list_id)
);

-- A word has a row once it has been practised. It has no list_id if a teacher set it.
-- Days are counted from 1970 in the site's time zone. Stability and difficulty are in thousandths.
CREATE TABLE practice_words (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    id TEXT NOT NULL,
    word TEXT NOT NULL,
    hint TEXT,
    language TEXT NOT NULL,
    capitals_count BIGINT NOT NULL,
    list_id TEXT,
    stability BIGINT NOT NULL,
    difficulty BIGINT NOT NULL,
    reviewed_on BIGINT NOT NULL,
    started_on BIGINT NOT NULL,
    is_missed BIGINT NOT NULL,
    answered_at BIGINT NOT NULL,
    typed TEXT NOT NULL,
    PRIMARY KEY (player_id, id)
);

CREATE TABLE practice_days (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    day BIGINT NOT NULL,
    answers BIGINT NOT NULL,
    next_due_on BIGINT NOT NULL,
    PRIMARY KEY (player_id, day)
);
