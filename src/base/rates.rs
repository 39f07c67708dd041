//! Every rate that is limited. `docs/limits.md` has the same table for operators.

use super::clock::{MINUTE, SECOND};
use super::limits::{Rate, SharedRate};

/// For an address, unless the guests are made for seats.
pub const NEW_GUESTS: Rate = Rate::new(2000, SECOND, "Too many guests have come from your address");
/// For a room. It can be filled and cleared ten times over.
pub const NEW_PUPILS: Rate = Rate::new(3000, 10 * SECOND, "A great many pupils have joined this room");
/// For an address.
pub const SIGN_UPS: Rate = Rate::new(600, SECOND, "Too many sign-ups have come from your address");

const WRONG_PASSWORDS: &str = "There have been too many wrong passwords";
/// For one name, from one address or one known browser. The first rate forgives a slip soon, and the
/// second makes guessing slow.
pub const WRONG_PASSWORDS_FOR_A_NAME: [Rate; 2] =
    [Rate::new(5, 2 * SECOND, WRONG_PASSWORDS), Rate::new(9, MINUTE, WRONG_PASSWORDS)];
/// For all names together, from the browsers at an address that are not known.
pub const WRONG_PASSWORDS_AT_AN_ADDRESS: Rate = Rate::new(600, SECOND, WRONG_PASSWORDS);

const WRONG_CODES: &str = "There have been too many wrong codes. A room's link or QR code works meanwhile";
/// One pupil runs out long before their school does.
pub const WRONG_CODES_OF_A_PLAYER: Rate = Rate::new(10, 5 * SECOND, WRONG_CODES);
/// Members count too, since anyone can sign up.
pub const WRONG_CODES_AT_AN_ADDRESS: Rate = Rate::new(60, 2 * SECOND, WRONG_CODES);

/// Lists that are previewed, uploaded or changed. Stories have as many again.
pub const FILES: SharedRate = SharedRate {
    each: Rate::new(100, 10 * SECOND, "You have sent a great many files"),
    guests: Rate::new(500, 2 * SECOND, "Guests at your address have sent a great many files. Members are not held up"),
};
/// For a share. What is deleted is cleared only later, so a quota alone would not bound the disk.
pub const LIST_KILOBYTES: Rate = Rate::new(250_000, 10, "A great many large lists have been saved");
pub const CHALLENGES: SharedRate = SharedRate {
    each: Rate::new(400, 10 * SECOND, "You have set a great many challenges"),
    guests: Rate::new(2000, 2 * SECOND, "Guests at your address have set a great many challenges"),
};
/// For an author, whose editor sends one at each pause.
pub const DRAFTS: Rate = Rate::new(300, SECOND / 2, "You have sent a great many drafts");
pub const ROOMS: SharedRate = SharedRate {
    each: Rate::new(100, 10 * SECOND, "You have opened a great many rooms"),
    guests: Rate::new(
        200,
        10 * SECOND,
        "Guests at your address have opened a great many rooms. Members are not held up",
    ),
};
/// For a share.
pub const REPORTS: Rate = Rate::new(60, MINUTE, "A great many reports have been sent");
/// Past this rate a form is still answered, and only its receipt is not kept.
pub const RECEIPTS: SharedRate = SharedRate {
    each: Rate::new(2000, SECOND, "You have sent a great many forms"),
    guests: Rate::new(20_000, SECOND / 10, "Guests at your address have sent a great many forms"),
};
