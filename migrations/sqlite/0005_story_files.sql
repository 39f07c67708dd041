-- A story is 'toml' or 'zcode'. For Z-code, a version's source is JSON that says what is where in its file.
ALTER TABLE story_versions ADD COLUMN format TEXT NOT NULL DEFAULT 'toml';
ALTER TABLE stories ADD COLUMN format TEXT NOT NULL DEFAULT 'toml';
ALTER TABLE story_uploads ADD COLUMN format TEXT NOT NULL DEFAULT 'toml';

-- That file, in pieces of one length, so that the code can be read without the pictures and sounds around it.
CREATE TABLE story_pieces (
    version_id TEXT NOT NULL REFERENCES story_versions ON DELETE CASCADE,
    piece INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (version_id, piece)
) STRICT;
