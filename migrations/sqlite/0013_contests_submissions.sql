-- A session's label is its player's own name for it. A session with an assignment is one of a contest's games.
ALTER TABLE sessions ADD COLUMN label TEXT;
ALTER TABLE sessions ADD COLUMN assignment_id TEXT;
ALTER TABLE scores ADD COLUMN seed INTEGER;
ALTER TABLE scores ADD COLUMN wave INTEGER;
ALTER TABLE marks ADD COLUMN comment TEXT;

-- Each entry plays one deal. If the deals are shared, everyone's first entry has the first, and so on. If not, each
-- entry takes the next, and `dealt` counts them.
CREATE TABLE contests (
    assignment INTEGER PRIMARY KEY REFERENCES assignments ON DELETE CASCADE,
    game TEXT NOT NULL,
    games INTEGER NOT NULL,
    entries INTEGER NOT NULL,
    shares_deals INTEGER NOT NULL,
    deals INTEGER NOT NULL,
    dealt INTEGER NOT NULL DEFAULT 0
) STRICT;

-- What a deal holds is its game's own affair: seeds, or words.
CREATE TABLE contest_deals (
    assignment INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    place INTEGER NOT NULL,
    deal TEXT NOT NULL,
    PRIMARY KEY (assignment, place)
) STRICT;

-- A game's result outlives its session, which its player may discard. `moves` is a digest of what they sent.
CREATE TABLE contest_games (
    session_id TEXT PRIMARY KEY,
    assignment INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    entry INTEGER NOT NULL,
    place INTEGER NOT NULL,
    score INTEGER NOT NULL DEFAULT 0,
    finished INTEGER NOT NULL DEFAULT 0,
    summary TEXT NOT NULL DEFAULT '',
    moves INTEGER,
    UNIQUE (assignment, player_id, entry, place)
) STRICT;
CREATE INDEX contest_games_by_player ON contest_games (player_id);

CREATE TABLE story_briefs (
    assignment INTEGER PRIMARY KEY REFERENCES assignments ON DELETE CASCADE,
    brief TEXT NOT NULL,
    places INTEGER NOT NULL,
    obstacles INTEGER NOT NULL,
    items INTEGER NOT NULL
) STRICT;

-- A story with an assignment is the copy that was kept when its author handed it in.
ALTER TABLE stories ADD COLUMN assignment INTEGER REFERENCES assignments ON DELETE CASCADE;
ALTER TABLE stories ADD COLUMN walkthrough TEXT NOT NULL DEFAULT '';
CREATE INDEX stories_by_assignment ON stories (assignment) WHERE assignment IS NOT NULL;

-- `assessment` is what the checker and the walkthrough showed, in JSON.
CREATE TABLE submissions (
    story_id TEXT PRIMARY KEY REFERENCES stories ON DELETE CASCADE,
    assessment TEXT NOT NULL,
    is_marked INTEGER NOT NULL DEFAULT 0,
    is_shelved INTEGER NOT NULL DEFAULT 0
) STRICT;
