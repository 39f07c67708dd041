-- A lesson or a homework. Its version goes up with any change to it or to its seats, and due_at is its next deadline.
-- The style, the title and closes_at repeat what the plan and the state say, for listings.
CREATE TABLE rooms (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    code TEXT NOT NULL UNIQUE,
    host_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    style TEXT NOT NULL,
    title TEXT NOT NULL,
    version INTEGER NOT NULL,
    due_at INTEGER,
    closes_at INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    format INTEGER NOT NULL,
    state BLOB NOT NULL
) STRICT;
CREATE INDEX rooms_by_host ON rooms (host_id, number);

-- Its settings and phrases, which never change, and so are kept out of the row that every move rewrites.
CREATE TABLE room_plans (
    code TEXT PRIMARY KEY REFERENCES rooms (code) ON DELETE CASCADE,
    format INTEGER NOT NULL,
    state BLOB NOT NULL
) STRICT;

-- A seat is part of the host's results, so it outlives its player.
CREATE TABLE room_seats (
    code TEXT NOT NULL REFERENCES rooms (code) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    format INTEGER NOT NULL,
    state BLOB NOT NULL,
    PRIMARY KEY (code, seat)
) STRICT;
CREATE INDEX room_seats_by_player ON room_seats (player_id);
