//! What an author is told about a line of their file.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const MAX_MESSAGE_CHARS: usize = 400;

/// A mistake or a warning.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Note {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong, and what to do about it.
    pub message: String,
}

impl Note {
    /// A note of one line and a bounded length, whatever of the author's it quotes.
    pub(crate) fn new(line: usize, message: &str) -> Self {
        let letters = message.chars().take(MAX_MESSAGE_CHARS);
        let message = letters.map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
        Self { line, message }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}: {}", self.line, self.message)
    }
}

/// The one of `known` that `word` is a slip for, or the start or a part of.
pub fn closest_name<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.chars().take(60).collect::<String>().to_lowercase().replace([' ', '-'], "_");
    let slips = (word.chars().count() / 4).clamp(1, 3);
    let distance = |name: &str| {
        if name.len().abs_diff(word.len()) <= 2 * slips {
            let distance = strsim::osa_distance(&word, name);
            if distance <= slips && distance < word.chars().count() {
                return Some(distance);
            }
        }
        // A part of a name ranks below every typo.
        let is_part = word.len() > 2 && (name.starts_with(&word) || name.split('_').any(|part| part == word));
        is_part.then_some(slips + 1)
    };
    known.into_iter().filter_map(|name| Some((distance(name)?, name))).min().map(|(_, name)| name)
}

/// "Did you mean…?", if one of `known` is close to `word`.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    closest_name(word, known).map(|name| format!("Did you mean `{name}`?"))
}
