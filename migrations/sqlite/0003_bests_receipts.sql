-- A player has one best in each contest: a board, or else a list or story, or else '' for the rest of a game.
-- The title is the list's or story's, for when that has been deleted.
ALTER TABLE scores ADD COLUMN contest TEXT NOT NULL DEFAULT '';
ALTER TABLE scores ADD COLUMN title TEXT;
ALTER TABLE scores ADD COLUMN is_best INTEGER NOT NULL DEFAULT 0;
UPDATE scores SET contest = board WHERE board IS NOT NULL;
UPDATE scores SET contest = list_id, title = lists.name
FROM sessions JOIN editions ON editions.id = content_id LEFT JOIN lists ON lists.id = list_id
WHERE board IS NULL AND scores.game = 'hangman' AND sessions.id = session_id
    AND (lists.id IS NULL OR lists.owner_id IS NOT NULL);
-- Format 1 of a story's state begins with the length of the story's id, and the id.
UPDATE scores SET contest = CAST(substr(state, 2, 36) AS TEXT)
FROM sessions
WHERE board IS NULL AND scores.game = 'fiction' AND sessions.id = session_id AND substr(state, 1, 1) = x'24'
    AND CAST(substr(state, 2, 36) AS TEXT) NOT GLOB '*[^0-9a-f-]*';
UPDATE scores SET title = stories.title FROM stories WHERE board IS NULL AND stories.id = contest;
UPDATE scores SET is_best = 1 WHERE id IN (
    SELECT id FROM (
        SELECT id, score, MAX(score) OVER (
            PARTITION BY player_id, game, contest ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
        ) AS earlier FROM scores
    ) compared WHERE earlier IS NULL OR score > earlier
);
CREATE INDEX scores_by_contest ON scores (player_id, game, contest, id);
CREATE INDEX bests_by_contest ON scores (player_id, game, contest, id) WHERE is_best = 1;

-- A round that was stopped or discarded after a guess.
ALTER TABLE results ADD COLUMN given_up INTEGER NOT NULL DEFAULT 0;

-- The nickname that a player last gave, by which a shared browser says who is at it.
ALTER TABLE players ADD COLUMN nickname TEXT;
UPDATE players SET nickname = results.nickname FROM results
WHERE players.id = player_id AND results.id IN (SELECT MAX(id) FROM results WHERE nickname IS NOT NULL GROUP BY player_id);

-- What a form did, for when it is sent again. It is empty while the first sending is being answered.
CREATE TABLE receipts (
    id TEXT PRIMARY KEY,
    sealed BLOB NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;
