//! How long a reply may be.

/// A chain of commands is cut short once its reply is this long.
pub const ENOUGH_BYTES: usize = 30_000;
/// No reply is longer, however much one command sets off.
pub const MAX_REPLY_BYTES: usize = 64_000;
/// The part of a reply that is kept for its last paragraphs, which tell of points, an ending and the place.
const CLOSING_BYTES: usize = 2000;
const CUT: &str = "…\n\n[The rest of this is too long to show.]";

/// The paragraphs as one text, with the middle left out if there is too much.
pub fn abridged(paragraphs: &[String]) -> String {
    let mut text = paragraphs.join("\n\n");
    if text.len() > MAX_REPLY_BYTES {
        let tail = &text[text.ceil_char_boundary(text.len() - CLOSING_BYTES)..];
        let closing = tail.find("\n\n").map_or("", |start| &tail[start..]);
        let opening = &text[..text.floor_char_boundary(MAX_REPLY_BYTES - CLOSING_BYTES - CUT.len())];
        text = format!("{opening}{CUT}{closing}");
    }
    text
}
