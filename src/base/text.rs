//! Checking the labels and ids that people type.

use parlour_core::text::tidy;
use unicode_security::GeneralSecurityProfile;
use unicode_security::general_security_profile::IdentifierType;

use super::failure::{Failure, Result};
use super::locale::Message;

/// A tidy, one-line name of at most `limit` characters. `what` names it in the refusal.
pub fn label(text: &str, what: &str, limit: usize) -> Result<String> {
    let label = tidy(text);
    if !label.chars().any(is_visible) || label.chars().count() > limit {
        return Err(Failure::invalid(format!("{what} needs 1 to {limit} characters.")));
    }
    if label.contains(char::is_control) {
        return Err(Failure::invalid(format!("{what} cannot hold control characters.")));
    }
    Ok(label)
}

/// Whether a character is drawn as nothing, or as a blank that is not white space. Some of these pass for letters.
pub fn is_invisible(character: char) -> bool {
    const BLANK_BRAILLE: char = '\u{2800}';
    const NULL_NOTEHEAD: char = '\u{1d159}';
    is_joiner(character)
        || matches!(character, BLANK_BRAILLE | NULL_NOTEHEAD)
        || character.identifier_type() == Some(IdentifierType::Default_Ignorable)
}

/// Whether a character only says how the letters beside it are joined, as Persian and Sinhala need.
pub fn is_joiner(character: char) -> bool {
    matches!(character, '\u{200c}' | '\u{200d}')
}

fn is_visible(character: char) -> bool {
    !character.is_whitespace() && !is_invisible(character)
}

/// Whether this could be an id that Parlour made. Anything else need not be looked up.
pub fn is_id(text: &str) -> bool {
    const MAX_ID_BYTES: usize = 64;
    text.len() <= MAX_ID_BYTES && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// A new id that cannot be guessed.
pub fn new_id() -> String {
    uuid::Uuid::new_v4().to_string()
}

/// SHA-256, in hex.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(<sha2::Sha256 as sha2::Digest>::digest(bytes))
}

pub const MAX_NICKNAME_CHARS: usize = 40;

/// A nickname as it will be stored.
pub fn nickname(typed: &str) -> Result<String> {
    let message = Message::new("error-nickname").with("most", MAX_NICKNAME_CHARS);
    label(typed, "A nickname", MAX_NICKNAME_CHARS).map_err(|failure| failure.with_message(message).about("nickname"))
}
