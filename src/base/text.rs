//! Tidying the text that people type, and keeping it text in a spreadsheet.

use unicode_normalization::UnicodeNormalization;

use crate::base::failure::{Failure, Result};

/// Composes accents, makes each run of white space one space, and drops marks that only steer layout.
pub fn tidy(text: &str) -> String {
    let is_invisible = |c| matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}');
    let steers_direction = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let visible: String = text.chars().filter(|&c| !is_invisible(c) && !steers_direction(c)).nfc().collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A tidy, one-line name of at most `limit` characters. `what` names it in the refusal.
pub fn label(text: &str, what: &str, limit: usize) -> Result<String> {
    let label = tidy(text);
    if label.is_empty() || label.chars().count() > limit {
        return Err(Failure::invalid(format!("{what} needs 1 to {limit} characters.")));
    }
    if label.contains(char::is_control) {
        return Err(Failure::invalid(format!("{what} cannot hold control characters.")));
    }
    Ok(label)
}

/// Whether this could be an id that Parlour made. Anything else need not be looked up.
pub fn is_id(text: &str) -> bool {
    text.len() <= 64 && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// A new id that cannot be guessed.
pub fn new_id() -> String {
    uuid::Uuid::new_v4().to_string()
}

/// SHA-256, in hex.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(<sha2::Sha256 as sha2::Digest>::digest(bytes))
}

/// Whether a spreadsheet would run this cell as a formula.
pub fn looks_like_formula(cell: &str) -> bool {
    cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && cell.parse::<i64>().is_err()
}

/// A cell for a CSV file, which no spreadsheet will run as a formula.
pub fn guard_cell(cell: String) -> String {
    if looks_like_formula(&cell) { format!("'{cell}") } else { cell }
}
