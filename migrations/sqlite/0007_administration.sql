ALTER TABLE players ADD COLUMN admin INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN suspended INTEGER NOT NULL DEFAULT 0;

-- What an account's name looks like, as it was typed and with its case folded. Parlour fills these in when it starts.
ALTER TABLE players ADD COLUMN look TEXT;
ALTER TABLE players ADD COLUMN folded_look TEXT;
CREATE UNIQUE INDEX players_by_look ON players (look) WHERE look IS NOT NULL;
CREATE UNIQUE INDEX players_by_folded_look ON players (folded_look) WHERE folded_look IS NOT NULL;

CREATE TABLE invitations (
    code TEXT PRIMARY KEY,
    uses_left INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;

-- Nothing says who made a report. Its subject is a player's key, or a list's or story's id.
CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    title TEXT NOT NULL,
    reason TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    UNIQUE (subject, kind, reason)
) STRICT;

-- It holds names rather than keys, so that an entry outlives both who did it and what it was done to.
CREATE TABLE admin_log (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    admin TEXT NOT NULL,
    action TEXT NOT NULL,
    subject TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
