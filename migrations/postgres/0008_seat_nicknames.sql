-- The change of ../sqlite/0008_seat_nicknames.sql, which explains it.

ALTER TABLE room_seats ADD COLUMN nickname TEXT NOT NULL DEFAULT '';
