//! What the story has lately told, so that the player can ask to look at anything in it.

use std::collections::HashSet;

use unicode_segmentation::UnicodeSegmentation;

/// This is enough for a long reply, and for a look at each thing in it.
const MAX_BYTES: usize = 3000;
/// What it costs to split new text into sentences.
const STEPS_PER_NEW_BYTE: usize = 20;

/// The latest sentences, newest first.
#[derive(Clone, Debug, Default)]
pub struct RecentText(pub Vec<String>);

impl RecentText {
    /// Adds what has just been told, and forgets the oldest to make room.
    pub fn note(&mut self, paragraphs: &[String]) {
        let told: Vec<&str> = paragraphs.iter().flat_map(|paragraph| sentences(paragraph)).collect();
        let mut seen = HashSet::new();
        let mut bytes = 0;
        let mut kept = Vec::new();
        for sentence in told.into_iter().rev().chain(self.sentences()) {
            if !seen.insert(sentence) {
                continue;
            }
            bytes += sentence.len();
            if bytes > MAX_BYTES {
                break;
            }
            kept.push(sentence.to_owned());
        }
        self.0 = kept;
    }

    /// What [`note`](Self::note) costs: it finds the new sentences, and copies the old.
    pub fn steps_to_note(paragraphs: &[String]) -> usize {
        MAX_BYTES + STEPS_PER_NEW_BYTE * paragraphs.iter().map(String::len).sum::<usize>()
    }

    /// What has been told, newest first.
    pub fn sentences(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }
}

pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.unicode_sentences().map(str::trim)
}
