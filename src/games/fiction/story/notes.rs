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
    pub(in crate::games::fiction) fn new(line: usize, message: &str) -> Self {
        Self { line, message: message.chars().take(400).map(|c| if c.is_control() { ' ' } else { c }).collect() }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}: {}", self.line, self.message)
    }
}

/// "Did you mean…?", if one of `known` is close to `word`.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let word: String = word.chars().take(40).collect();
    let likeness = |name: &str| if name.len() > 80 { 0.0 } else { strsim::jaro_winkler(&word, name) };
    let scored = known.into_iter().map(|name| (likeness(name), name)).filter(|&(score, _)| score > 0.8);
    scored.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1))).map(|(_, name)| format!("Did you mean `{name}`?"))
}

/// The parser's own message, with the likeliest of the names that it expected.
pub fn explain_syntax(message: &str) -> String {
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    let hint = quoted.split_first().filter(|_| message.starts_with("unknown"));
    let hint = hint.and_then(|(word, known)| suggestion(word, known.iter().copied()));
    format!("{}. {}", message.trim().replace('\n', "; "), hint.unwrap_or_default()).trim_end().to_owned()
}
