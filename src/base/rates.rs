//! Every rate that is limited. `docs/limits.md` has the same table for operators.

use super::clock::{MINUTE, SECOND};
use super::limits::Rate;

/// For an address, unless the guests are made for seats.
pub const NEW_GUESTS: Rate = Rate::new(2000, SECOND, "Too many guests have come from your address");
/// For a room. It can be filled and cleared ten times over.
pub const NEW_PUPILS: Rate = Rate::new(3000, 10 * SECOND, "A great many pupils have joined this room");
/// For an address.
pub const SIGN_UPS: Rate = Rate::new(600, SECOND, "Too many sign-ups have come from your address");

const WRONG_PASSWORDS: &str = "There have been too many wrong passwords";
/// For one name, from one address or one known browser. The first rate makes guessing slow, and the second is a
/// pause that forgives a slip soon.
pub const WRONG_PASSWORDS_FOR_A_NAME: [Rate; 2] =
    [Rate::new(9, MINUTE, WRONG_PASSWORDS), Rate::new(5, 2 * SECOND, WRONG_PASSWORDS)];
/// For all names together, from the browsers at an address that are not known.
pub const WRONG_PASSWORDS_AT_AN_ADDRESS: Rate = Rate::new(600, SECOND, WRONG_PASSWORDS);

const WRONG_CODES: &str = "There have been too many wrong codes. A room's link or QR code works meanwhile";
/// One pupil runs out long before their school does.
pub const WRONG_CODES_OF_A_PLAYER: Rate = Rate::new(10, 5 * SECOND, WRONG_CODES);
/// Members count too, since anyone can sign up.
pub const WRONG_CODES_AT_AN_ADDRESS: Rate = Rate::new(60, 2 * SECOND, WRONG_CODES);

/// For one seat, so that a guesser holds up nobody else.
pub const WRONG_SEAT_CODES: Rate = Rate::new(10, MINUTE, "There have been too many wrong codes for this seat");

/// For a teacher. A whole school can be entered in a day.
pub const CARDS: Rate = Rate::new(3000, 10 * SECOND, "You have made a great many cards");
/// For a teacher.
pub const CLASS_CHANGES: Rate = Rate::new(1000, SECOND, "You have changed your classes a great many times");

/// For a player: lists that are previewed, uploaded or changed. Stories have as many again.
pub const FILES: Rate = Rate::new(100, 10 * SECOND, "You have sent a great many files");
/// For a share. What is deleted is cleared only later, so a quota alone would not bound the disk.
pub const LIST_KILOBYTES: Rate = Rate::new(250_000, 10, "A great many large lists have been saved");
/// For a player.
pub const CHALLENGES: Rate = Rate::new(400, 10 * SECOND, "You have set a great many challenges");
/// For an author, whose editor sends one at each pause.
pub const DRAFTS: Rate = Rate::new(300, SECOND / 2, "You have sent a great many drafts");
/// For a reader, whose page sends their notes at each pause.
pub const SAVES: Rate = Rate::new(600, SECOND, "You have saved a great many times");
/// For a player.
pub const ROOMS: Rate = Rate::new(100, 10 * SECOND, "You have opened a great many rooms");
/// For a player. Each answer may store a word.
pub const PRACTICE_ANSWERS: Rate = Rate::new(1000, SECOND, "You have practised a great many words");
/// For a share.
pub const REPORTS: Rate = Rate::new(60, MINUTE, "A great many reports have been sent");
/// For a player or a room. Past this rate a form is still answered, and only its receipt is not kept.
pub const RECEIPTS: Rate = Rate::new(2000, SECOND, "You have sent a great many forms");
