CREATE TABLE classes (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    has_boards INTEGER NOT NULL,
    enrolment_code TEXT UNIQUE,
    created_at INTEGER NOT NULL,
    archived_at INTEGER
) STRICT;

-- A class with no teacher has been deleted. It counts against the quota of the teacher who made it.
CREATE TABLE class_teachers (
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    is_maker INTEGER NOT NULL,
    PRIMARY KEY (class_id, player_id)
) STRICT;
CREATE INDEX class_teachers_by_player ON class_teachers (player_id);

-- A pupil is a player who has a class, and no name_key or password. Their card signs them in, unless it is archived.
ALTER TABLE players ADD COLUMN class_id TEXT;
ALTER TABLE players ADD COLUMN card_hash TEXT;
ALTER TABLE players ADD COLUMN archived INTEGER NOT NULL DEFAULT 0;
CREATE INDEX players_by_class ON players (class_id) WHERE class_id IS NOT NULL;
CREATE UNIQUE INDEX players_by_card ON players (card_hash) WHERE card_hash IS NOT NULL;

-- A guest who has given a class's code, and waits to be let in under this name.
CREATE TABLE class_applicants (
    player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL
) STRICT;
CREATE INDEX class_applicants_by_class ON class_applicants (class_id);

-- Work that is set for the whole class is also set for whoever joins the class while it is open.
CREATE TABLE assignments (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    room TEXT,
    language TEXT,
    is_live INTEGER NOT NULL,
    has_begun INTEGER NOT NULL DEFAULT 0,
    is_for_all INTEGER NOT NULL,
    out_of INTEGER,
    created_at INTEGER NOT NULL,
    opens_at INTEGER NOT NULL,
    closes_at INTEGER NOT NULL
) STRICT;
CREATE INDEX assignments_by_class ON assignments (class_id, number);

CREATE TABLE assignment_words (
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    place INTEGER NOT NULL,
    word TEXT NOT NULL,
    hint TEXT,
    category TEXT,
    PRIMARY KEY (assignment, place)
) STRICT;

-- A row for each pupil whom an assignment is set for. The status is 0 before they start, then 1, and 2 when done.
CREATE TABLE marks (
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    status INTEGER NOT NULL DEFAULT 0,
    mark INTEGER,
    PRIMARY KEY (assignment, player_id)
) STRICT;
CREATE INDEX marks_by_player ON marks (player_id);

-- Each attempt at one of an assignment's words. Another try adds its rows, and keeps those of the first.
CREATE TABLE answers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    place INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    typed TEXT,
    correct INTEGER NOT NULL,
    answered_at INTEGER NOT NULL
) STRICT;
CREATE INDEX answers_by_assignment ON answers (assignment);
CREATE INDEX answers_by_player ON answers (player_id);

-- The hosts of an assignment's room are its class's teachers, and host_id says only whose quota it counts against.
ALTER TABLE rooms ADD COLUMN assignment INTEGER REFERENCES assignments ON DELETE CASCADE;
CREATE INDEX rooms_by_assignment ON rooms (assignment) WHERE assignment IS NOT NULL;
