//! What an author is told about a line of their file.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A mistake or a warning.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Note {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong, and what to do about it.
    pub message: String,
}

impl Note {
    /// A note of one line and a bounded length, whatever of the author's it quotes.
    pub(crate) fn new(line: usize, message: &str) -> Self {
        Self { line, message: message.chars().take(400).map(|c| if c.is_control() { ' ' } else { c }).collect() }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}: {}", self.line, self.message)
    }
}

/// The one of `known` that `word` is a slip for, or the start or a part of.
pub fn likeliest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.chars().take(60).collect::<String>().to_lowercase().replace([' ', '-'], "_");
    let slips = (word.chars().count() / 4).clamp(1, 3);
    let distance = |name: &str| {
        let is_part = word.len() > 2 && (name.starts_with(&word) || name.split('_').any(|part| part == word));
        let typo = (name.len().abs_diff(word.len()) <= 2 * slips).then(|| strsim::osa_distance(&word, name));
        typo.filter(|&distance| distance <= slips && distance < word.chars().count()).or(is_part.then_some(slips + 1))
    };
    known.into_iter().filter_map(|name| Some((distance(name)?, name))).min().map(|(_, name)| name)
}

/// "Did you mean…?", if one of `known` is close to `word`.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    likeliest(word, known).map(|name| format!("Did you mean `{name}`?"))
}
