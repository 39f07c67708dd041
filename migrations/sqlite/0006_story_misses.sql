-- The commands that failed for an uploaded story's readers, counted for its author. Nothing says who typed them.
CREATE TABLE story_misses (
    story_id TEXT NOT NULL REFERENCES stories ON DELETE CASCADE,
    command TEXT NOT NULL,
    place TEXT NOT NULL,
    times INTEGER NOT NULL,
    seen_at INTEGER NOT NULL,
    PRIMARY KEY (story_id, command, place)
) STRICT;
