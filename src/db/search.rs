//! Finding part of a name in either letter case. A database's own `lower` may know only ASCII.

use super::address::Dialect;

/// No name is longer, and both databases refuse a pattern that is very long.
const MAX_CHARS: usize = 100;

/// The operator and the pattern that are true of a column with this text in it.
pub fn containing(dialect: Dialect, text: &str) -> (&'static str, String) {
    let piece = |sign: char| match dialect {
        _ if sign.is_alphabetic() => format!("[{sign}{}{}]", only(sign.to_lowercase()), only(sign.to_uppercase())),
        Dialect::Sqlite if "*?[".contains(sign) => format!("[{sign}]"),
        Dialect::Postgres if sign.is_ascii_punctuation() => format!("\\{sign}"),
        _ => sign.to_string(),
    };
    let pattern: String = text.chars().take(MAX_CHARS).map(piece).collect();
    match dialect {
        Dialect::Sqlite => ("GLOB", format!("*{pattern}*")),
        Dialect::Postgres => ("~", pattern),
    }
}

/// A letter's other case, unless that is several letters, as with `ß`.
fn only(letters: impl ExactSizeIterator<Item = char>) -> String {
    if letters.len() == 1 { letters.collect() } else { String::new() }
}
