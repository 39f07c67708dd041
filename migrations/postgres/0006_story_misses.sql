-- The changes of ../sqlite/0006_story_misses.sql, which explains them, in PostgreSQL types.

CREATE TABLE story_misses (
    story_id TEXT NOT NULL REFERENCES stories ON DELETE CASCADE,
    command TEXT NOT NULL,
    place TEXT NOT NULL,
    times BIGINT NOT NULL,
    seen_at BIGINT NOT NULL,
    PRIMARY KEY (story_id, command, place)
);
