//! Tidying the text that people type, and keeping it text in a spreadsheet.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_security::GeneralSecurityProfile;
use unicode_security::general_security_profile::IdentifierType;

use crate::base::failure::{Failure, Result};

/// Composes accents, makes each run of white space one space, and drops marks that only steer layout.
pub fn tidy(text: &str) -> String {
    if text.is_ascii() && !text.contains(|it: char| it.is_control()) && !text.contains("  ") {
        return text.trim().to_owned();
    }
    let steers_layout = |c| matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}');
    let steers_direction = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let visible: String = text.chars().filter(|&c| !steers_layout(c) && !steers_direction(c)).nfc().collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A tidy, one-line name of at most `limit` characters. `what` names it in the refusal.
pub fn label(text: &str, what: &str, limit: usize) -> Result<String> {
    let label = tidy(text);
    if !label.chars().any(has_ink) || label.chars().count() > limit {
        return Err(Failure::invalid(format!("{what} needs 1 to {limit} characters.")));
    }
    if label.contains(char::is_control) {
        return Err(Failure::invalid(format!("{what} cannot hold control characters.")));
    }
    Ok(label)
}

/// Whether a character is drawn as nothing, or as a blank that is not white space. Some of these pass for letters.
pub fn is_invisible(sign: char) -> bool {
    const BLANK_BRAILLE: char = '\u{2800}';
    const NULL_NOTEHEAD: char = '\u{1d159}';
    is_joiner(sign)
        || matches!(sign, BLANK_BRAILLE | NULL_NOTEHEAD)
        || sign.identifier_type() == Some(IdentifierType::Default_Ignorable)
}

/// Whether a character only says how the letters beside it are joined, as Persian and Sinhala need.
pub fn is_joiner(sign: char) -> bool {
    matches!(sign, '\u{200c}' | '\u{200d}')
}

fn has_ink(sign: char) -> bool {
    !sign.is_whitespace() && !is_invisible(sign)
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

/// Whether a spreadsheet would run a cell that begins so, or would once the apostrophes before it were taken away.
fn is_formula(start: &str) -> bool {
    start.trim_start_matches(['\'', '"', ' ']).starts_with(['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'])
}

/// Writes rows of a CSV file, of which no spreadsheet will run any part as a formula.
pub fn csv_rows<Row: IntoIterator<Item = String>>(
    out: &mut Vec<u8>,
    rows: impl IntoIterator<Item = Row>,
) -> Result<()> {
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
    // A score below zero stays a number. In the first column it would begin the line, which may be taken as one cell.
    let guard = |(column, cell): (usize, String)| {
        if column > 0 && cell.parse::<i64>().is_ok() { cell } else { guard_cell(&cell) }
    };
    rows.into_iter()
        .try_for_each(|row| writer.write_record(row.into_iter().enumerate().map(guard)))
        .map_err(Failure::fault)?;
    writer.flush().map_err(Failure::fault)
}

/// Many spreadsheets split a line at semicolons, whatever quotes it has, so each part between them is guarded.
fn guard_cell(cell: &str) -> String {
    let guard = |part: &str| if is_formula(part) { format!("'{part}") } else { part.to_owned() };
    cell.split(';').map(guard).collect::<Vec<_>>().join(";")
}

/// A cell as it was before [`csv_rows`] guarded it.
pub fn unguard_cell(cell: &str) -> Cow<'_, str> {
    if !cell.contains('\'') {
        return cell.into();
    }
    let parts = cell.split(';').map(|part| part.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(part));
    parts.collect::<Vec<_>>().join(";").into()
}
