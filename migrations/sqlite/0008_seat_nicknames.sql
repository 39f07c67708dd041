-- It repeats what the seat's state says, for admins to search. An older seat gets it when it next changes.
ALTER TABLE room_seats ADD COLUMN nickname TEXT NOT NULL DEFAULT '';
