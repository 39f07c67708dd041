-- The changes of ../sqlite/0005_story_files.sql, which explains them, in PostgreSQL types.

ALTER TABLE story_versions ADD COLUMN format TEXT NOT NULL DEFAULT 'toml';
ALTER TABLE stories ADD COLUMN format TEXT NOT NULL DEFAULT 'toml';
ALTER TABLE story_uploads ADD COLUMN format TEXT NOT NULL DEFAULT 'toml';

CREATE TABLE story_pieces (
    version_id TEXT NOT NULL REFERENCES story_versions ON DELETE CASCADE,
    piece BIGINT NOT NULL,
    bytes BYTEA NOT NULL,
    PRIMARY KEY (version_id, piece)
);
