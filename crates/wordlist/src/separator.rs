//! What divides the parts of a line, or one row from the next.

use std::ops::Range;

use serde::{Deserialize, Serialize};

const NAMES: [(&str, &str); 7] = [
    ("none", "\n"),
    ("comma", ","),
    ("semicolon", ";"),
    ("tab", "\t"),
    ("pipe", "|"),
    ("space", " "),
    ("spaces", "  "),
];
const MAX_CHARS: usize = 20;

/// One character or several. It is never empty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Separator(String);

impl Separator {
    /// The names that separators go by.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.iter().map(|&(name, _)| name)
    }

    /// What to call it in a sentence, such as `comma` or `“->”`.
    pub fn in_words(&self) -> String {
        match self.name() {
            Some("spaces") => "run of spaces".into(),
            Some(name) => name.into(),
            None => format!("“{}”", self.0),
        }
    }

    /// The separator that leaves a line whole.
    pub(super) fn none() -> Self {
        Self("\n".into())
    }

    /// A separator that the code names, or has found in a file.
    pub(super) fn of(mark: &str) -> Self {
        if mark.is_empty() { Self::none() } else { Self(mark.chars().take(MAX_CHARS).collect()) }
    }

    pub(super) fn is_none(&self) -> bool {
        self.0 == "\n"
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    /// Where it first stands in a line. A doubled mark, such as `...` or two spaces, takes in the rest of its run.
    pub(super) fn find(&self, line: &str) -> Option<Range<usize>> {
        let first = self.0.chars().next()?;
        if self.0.len() == first.len_utf8() {
            return line.find(first).map(|start| start..start + self.0.len());
        }
        let start = line.find(&self.0)?;
        let rest = &line[start + self.0.len()..];
        let is_doubled = self.0.chars().all(|mark| mark == first);
        let rest = if is_doubled { rest.trim_start_matches(first) } else { rest };
        Some(start..line.len() - rest.len())
    }

    fn name(&self) -> Option<&'static str> {
        NAMES.iter().find(|&&(_, mark)| mark == self.0).map(|&(name, _)| name)
    }
}

impl TryFrom<String> for Separator {
    type Error = &'static str;

    fn try_from(typed: String) -> Result<Self, Self::Error> {
        if let Some((_, mark)) = NAMES.iter().find(|(name, _)| typed.eq_ignore_ascii_case(name)) {
            return Ok(Self::of(mark));
        }
        // Letters alone are more likely a misspelt name than a separator.
        let has_mark = typed.contains(|c: char| !c.is_alphanumeric());
        let is_in_one_line = typed == "\n" || !typed.contains(['"', '\n']);
        if has_mark && is_in_one_line && typed.chars().count() <= MAX_CHARS {
            return Ok(Self::of(if typed == "\\t" { "\t" } else { &typed }));
        }
        Err("use none, comma, semicolon, tab, pipe, space, spaces, or up to 20 characters with a mark among them")
    }
}

impl From<Separator> for String {
    fn from(separator: Separator) -> Self {
        separator.name().map_or(separator.0, String::from)
    }
}
