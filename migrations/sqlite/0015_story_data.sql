-- A game of Z-code was told apart by having 1000 added to its format. Its story version's `format` says that already.
UPDATE sessions SET format = format - 1000 WHERE game = 'fiction' AND format > 1000;

-- The data files that a story keeps for one of its readers.
CREATE TABLE story_data (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    story_id TEXT NOT NULL,
    format INTEGER NOT NULL,
    files BLOB NOT NULL,
    PRIMARY KEY (player_id, story_id)
) STRICT;
