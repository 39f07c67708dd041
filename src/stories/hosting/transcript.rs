//! A story's transcript, which is its session's log.

use parlour_fiction::Exchange;
use parlour_zmachine::{Paragraph, ParagraphKind, plain_text};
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
    #[serde(flatten)]
    reply: Reply,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reply {
    /// From Parlour's own engine, whose released interface is text, with headings, endings and asides marked in it.
    Text(String),
    /// From the Z-machine, whose text is never looked into.
    Paragraphs(Vec<Paragraph>),
}

impl From<Exchange> for TranscriptEntry {
    fn from(Exchange { command, text }: Exchange) -> Self {
        Self { command, reply: Reply::Text(text) }
    }
}

impl TranscriptEntry {
    /// A turn of Z-code.
    pub(super) fn of(command: Option<String>, paragraphs: &[Paragraph]) -> Self {
        Self { command, reply: Reply::Paragraphs(paragraphs.to_vec()) }
    }

    /// An entry of a log. A damaged one spoils only itself.
    pub fn read(row: &LogRow) -> Self {
        let damaged = |_| Self::of(None, &[Paragraph::plain(ParagraphKind::Aside, "This turn cannot be read.")]);
        serde_json::from_str(&row.entry).unwrap_or_else(damaged)
    }

    /// With its reply as plain text.
    pub fn into_exchange(self) -> Exchange {
        let text = match self.reply {
            Reply::Text(text) => text,
            Reply::Paragraphs(paragraphs) => plain_text(&paragraphs),
        };
        Exchange { command: self.command, text }
    }

    /// Its reply, as a page sets it.
    pub fn paragraphs(&self) -> Vec<Paragraph> {
        match &self.reply {
            Reply::Text(text) => text.split("\n\n").map(marked_paragraph).collect(),
            Reply::Paragraphs(paragraphs) => paragraphs.clone(),
        }
    }
}

fn marked_paragraph(text: &str) -> Paragraph {
    let marks = [
        ("== ", " ==", ParagraphKind::Place),
        ("*** ", " ***", ParagraphKind::Ending),
        ("[", "]", ParagraphKind::Aside),
    ];
    let within = |(open, close, kind)| Some(Paragraph::plain(kind, text.strip_prefix(open)?.strip_suffix(close)?));
    let kind = if text.starts_with('(') && text.ends_with(')') { ParagraphKind::Aside } else { ParagraphKind::Prose };
    marks.into_iter().find_map(within).unwrap_or_else(|| Paragraph::plain(kind, text))
}

impl GameSessions<StoryGame> {
    /// Part of a session's transcript, oldest first, each with the version that it made. The caller may read it.
    pub async fn transcript(&self, session: &str, range: LogRange) -> Result<Vec<(i64, TranscriptEntry)>> {
        Ok(self.store.log(session, range).await?.iter().map(|row| (row.version, TranscriptEntry::read(row))).collect())
    }
}
