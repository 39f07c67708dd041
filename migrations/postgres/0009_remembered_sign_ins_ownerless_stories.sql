-- A remembered sign-in's cookie outlasts the browser's closing, and so is set again as its player visits.
ALTER TABLE tokens ADD COLUMN remembered BIGINT NOT NULL DEFAULT 0;

-- A story that is still played stays within the admins' reach when its author has gone.
ALTER TABLE story_uploads
    ALTER COLUMN owner_id DROP NOT NULL,
    DROP CONSTRAINT story_uploads_owner_id_fkey,
    ADD FOREIGN KEY (owner_id) REFERENCES players ON DELETE SET NULL;

-- For authors who have gone already, the story's id is found in its games. Their state begins with its length, and it.
INSERT INTO story_uploads (story_id, version_id, bytes, format)
SELECT DISTINCT encode(substr(state, 2, 36), 'escape'), content_id, 0, story_versions.format
FROM sessions JOIN story_versions ON story_versions.id = content_id
WHERE game = 'fiction' AND finished = 0 AND substr(state, 1, 1) = '\x24'
    AND encode(substr(state, 2, 36), 'escape') ~ '^[0-9a-f-]*$'
    AND NOT EXISTS (SELECT 1 FROM story_uploads WHERE version_id = content_id)
    AND NOT EXISTS (SELECT 1 FROM stories WHERE version_id = content_id);
