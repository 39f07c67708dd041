//! Finding part of a name in either letter case. A database's own `lower` may know only ASCII.

use super::address::Dialect;

/// No name is longer, and both databases refuse a pattern that is very long.
const MAX_CHARS: usize = 100;

/// The operator and the pattern that are true of a column with this text in it.
pub fn containing(dialect: Dialect, text: &str) -> (&'static str, String) {
    let pattern: String = text.chars().take(MAX_CHARS).map(|character| pattern_for(dialect, character)).collect();
    match dialect {
        Dialect::Sqlite => ("GLOB", format!("*{pattern}*")),
        Dialect::Postgres => ("~", pattern),
    }
}

/// The pattern that matches one character, in either case if it is a letter.
fn pattern_for(dialect: Dialect, character: char) -> String {
    if character.is_alphabetic() {
        let lower = single_letter(character.to_lowercase());
        let upper = single_letter(character.to_uppercase());
        return format!("[{character}{lower}{upper}]");
    }
    match dialect {
        Dialect::Sqlite if "*?[".contains(character) => format!("[{character}]"),
        Dialect::Postgres if character.is_ascii_punctuation() => format!("\\{character}"),
        _ => character.to_string(),
    }
}

/// A letter's other case, unless that is several letters, as with `ß`.
fn single_letter(letters: impl ExactSizeIterator<Item = char>) -> String {
    if letters.len() == 1 { letters.collect() } else { String::new() }
}
