-- A remembered sign-in's cookie outlasts the browser's closing, and so is set again as its player visits.
ALTER TABLE tokens ADD COLUMN remembered INTEGER NOT NULL DEFAULT 0;

-- A story that is still played stays within the admins' reach when its author has gone.
CREATE TABLE kept_story_uploads (
    story_id TEXT NOT NULL,
    version_id TEXT NOT NULL REFERENCES story_versions ON DELETE CASCADE,
    owner_id INTEGER REFERENCES players ON DELETE SET NULL,
    bytes INTEGER NOT NULL,
    format TEXT NOT NULL DEFAULT 'toml',
    PRIMARY KEY (version_id, story_id)
) STRICT;
INSERT INTO kept_story_uploads SELECT story_id, version_id, owner_id, bytes, format FROM story_uploads;
DROP TABLE story_uploads;
ALTER TABLE kept_story_uploads RENAME TO story_uploads;
CREATE INDEX story_uploads_by_owner ON story_uploads (owner_id);

-- For authors who have gone already, the story's id is found in its games. Their state begins with its length, and it.
INSERT INTO story_uploads (story_id, version_id, bytes, format)
SELECT DISTINCT CAST(substr(state, 2, 36) AS TEXT), content_id, 0, story_versions.format
FROM sessions JOIN story_versions ON story_versions.id = content_id
WHERE game = 'fiction' AND finished = 0 AND substr(state, 1, 1) = x'24'
    AND CAST(substr(state, 2, 36) AS TEXT) NOT GLOB '*[^0-9a-f-]*'
    AND NOT EXISTS (SELECT 1 FROM story_uploads WHERE version_id = content_id)
    AND NOT EXISTS (SELECT 1 FROM stories WHERE version_id = content_id);
