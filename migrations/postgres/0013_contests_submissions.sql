-- A session's label is its player's own name for it. A session with an assignment is one of a contest's games.
ALTER TABLE sessions ADD COLUMN label TEXT;
ALTER TABLE sessions ADD COLUMN assignment_id TEXT;
ALTER TABLE scores ADD COLUMN seed BIGINT;
ALTER TABLE scores ADD COLUMN wave BIGINT;
ALTER TABLE marks ADD COLUMN comment TEXT;

-- Each entry plays one deal. If the deals are shared, everyone's first entry has the first, and so on. If not, each
-- entry takes the next, and `dealt` counts them.
CREATE TABLE contests (
    assignment BIGINT PRIMARY KEY REFERENCES assignments ON DELETE CASCADE,
    game TEXT NOT NULL,
    games BIGINT NOT NULL,
    entries BIGINT NOT NULL,
    shares_deals BIGINT NOT NULL,
    deals BIGINT NOT NULL,
    dealt BIGINT NOT NULL DEFAULT 0
);

-- What a deal holds is its game's own affair: seeds, or words.
CREATE TABLE contest_deals (
    assignment BIGINT NOT NULL REFERENCES contests ON DELETE CASCADE,
    place BIGINT NOT NULL,
    deal TEXT NOT NULL,
    PRIMARY KEY (assignment, place)
);

-- A game's result outlives its session, which its player may discard. `moves` is a digest of what they sent.
CREATE TABLE contest_games (
    session_id TEXT PRIMARY KEY,
    assignment BIGINT NOT NULL REFERENCES contests ON DELETE CASCADE,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    entry BIGINT NOT NULL,
    place BIGINT NOT NULL,
    score BIGINT NOT NULL DEFAULT 0,
    finished BIGINT NOT NULL DEFAULT 0,
    summary TEXT NOT NULL DEFAULT '',
    moves BIGINT,
    UNIQUE (assignment, player_id, entry, place)
);
CREATE INDEX contest_games_by_player ON contest_games (player_id);

CREATE TABLE story_briefs (
    assignment BIGINT PRIMARY KEY REFERENCES assignments ON DELETE CASCADE,
    brief TEXT NOT NULL,
    places BIGINT NOT NULL,
    obstacles BIGINT NOT NULL,
    items BIGINT NOT NULL
);

-- A story with an assignment is the copy that was kept when its author handed it in.
ALTER TABLE stories ADD COLUMN assignment BIGINT REFERENCES assignments ON DELETE CASCADE;
ALTER TABLE stories ADD COLUMN walkthrough TEXT NOT NULL DEFAULT '';
CREATE INDEX stories_by_assignment ON stories (assignment) WHERE assignment IS NOT NULL;

-- `assessment` is what the checker and the walkthrough showed, in JSON.
CREATE TABLE submissions (
    story_id TEXT PRIMARY KEY REFERENCES stories ON DELETE CASCADE,
    assessment TEXT NOT NULL,
    is_marked BIGINT NOT NULL DEFAULT 0,
    is_shelved BIGINT NOT NULL DEFAULT 0
);
