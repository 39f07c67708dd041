//! The numbers and bullets that people put before the items of a list.

use super::Entry;

/// Removes numbers and bullets, if at least half of the entries have them.
pub fn strip_markers(entries: &mut [Entry]) {
    let texts = || entries.iter().filter_map(|entry| Some(entry.phrase.as_ref().ok()?.text.as_str()));
    let marked = texts().filter(|text| after_marker(text).is_some()).count();
    // A bare number is a marker only in a list that counts up: "7 dwarfs" is a phrase.
    let counts_up = entries.len() > 2 && texts().zip(1..).all(|(text, n)| text.starts_with(&format!("{n} ")));
    let is_marked = marked * 2 >= entries.len();
    for phrase in entries.iter_mut().filter_map(|entry| entry.phrase.as_mut().ok()) {
        let rest = match after_marker(&phrase.text) {
            Some(rest) if is_marked || phrase.text.trim_start().starts_with('•') => rest,
            _ if counts_up => phrase.text.trim_start_matches(|c: char| c.is_ascii_digit()),
            _ => continue,
        };
        phrase.text = rest.to_owned();
    }
}

fn after_marker(text: &str) -> Option<&str> {
    let text = text.trim_start();
    if let Some(rest) =
        text.strip_prefix(['•', '◦', '▪', '‣', '·', '●', '○', '■', '☐', '✓', '➢', '\u{f0b7}', '\u{f0a7}'])
    {
        return Some(rest);
    }
    if let Some(rest) =
        text.strip_prefix(['-', '*', '+', '–', '—']).filter(|rest| rest.starts_with(char::is_whitespace))
    {
        return Some(rest.trim_start().strip_prefix("[ ]").unwrap_or(rest));
    }
    let label = text.strip_prefix(['(', '#']).unwrap_or(text);
    let rest = label.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() == label.len() {
        let rest = label.strip_prefix(|c: char| c.is_ascii_lowercase())?;
        return rest.strip_prefix(") ").or(rest.strip_prefix(". "));
    }
    let after = rest.strip_prefix(".)").or(rest.strip_prefix(['.', ')', ':'])).or(rest.strip_prefix(" - "))?;
    (!after.starts_with(|c: char| c.is_ascii_digit())).then_some(after)
}
