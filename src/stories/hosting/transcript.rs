//! A story's transcript, which is its session's log.

use parlour_fiction::Exchange;
use parlour_reading::{Paragraph, ParagraphKind, plain_text};
use serde::{Deserialize, Serialize};

use super::StoryGame;
use crate::base::failure::Result;
use crate::sessions::GameSessions;
use crate::sessions::store::log::{LogRange, LogRow};

/// A command and its reply, as they are stored.
#[derive(Serialize, Deserialize)]
pub struct TranscriptEntry {
    /// There is none for the opening.
    pub command: Option<String>,
    /// Whether the story cleared all earlier text off its screen.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub clears: bool,
    #[serde(flatten)]
    reply: Reply,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reply {
    /// From Parlour's own engine. Headings, endings and asides are marked in the text.
    Text(String),
    /// From a compiled story, whose text is never looked into.
    Paragraphs(Vec<Paragraph>),
}

impl From<Exchange> for TranscriptEntry {
    fn from(Exchange { command, text }: Exchange) -> Self {
        Self { command, clears: false, reply: Reply::Text(text) }
    }
}

impl TranscriptEntry {
    /// A turn of a compiled story.
    pub(super) fn of(command: Option<String>, paragraphs: &[Paragraph]) -> Self {
        Self { command, clears: false, reply: Reply::Paragraphs(paragraphs.to_vec()) }
    }

    pub(super) fn clearing(self, clears: bool) -> Self {
        Self { clears, ..self }
    }

    /// An entry of a log. A damaged one spoils only itself.
    pub fn read(row: &LogRow) -> Self {
        let damaged = |_| Self::of(None, &[Paragraph::plain(ParagraphKind::Aside, "This turn cannot be read.")]);
        serde_json::from_str(&row.entry).unwrap_or_else(damaged)
    }

    /// The entry with its reply as plain text.
    pub fn into_exchange(self) -> Exchange {
        let text = match self.reply {
            Reply::Text(text) => text,
            Reply::Paragraphs(paragraphs) => plain_text(&paragraphs),
        };
        Exchange { command: self.command, text }
    }

    /// Its reply, as a page shows it.
    pub fn paragraphs(&self) -> Vec<Paragraph> {
        match &self.reply {
            Reply::Text(text) => text.split("\n\n").map(marked_paragraph).collect(),
            Reply::Paragraphs(paragraphs) => paragraphs.clone(),
        }
    }
}

fn marked_paragraph(text: &str) -> Paragraph {
    let markers = [
        ("== ", " ==", ParagraphKind::Place),
        ("*** ", " ***", ParagraphKind::Ending),
        ("[", "]", ParagraphKind::Aside),
    ];
    for (open, close, kind) in markers {
        if let Some(inner) = text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close)) {
            return Paragraph::plain(kind, inner);
        }
    }
    let is_aside = text.starts_with('(') && text.ends_with(')');
    Paragraph::plain(if is_aside { ParagraphKind::Aside } else { ParagraphKind::Prose }, text)
}

impl GameSessions<StoryGame> {
    /// Part of a transcript, oldest first, each entry with the version that it made. The caller checks who is asking.
    pub async fn transcript(&self, session: &str, range: LogRange) -> Result<Vec<(i64, TranscriptEntry)>> {
        let rows = self.store.log(session, range).await?;
        Ok(rows.iter().map(|row| (row.version, TranscriptEntry::read(row))).collect())
    }
}
