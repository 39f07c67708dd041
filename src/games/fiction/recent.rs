//! What the story has lately told, so that the player can ask to look at anything in it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

/// Enough for a long reply, and a look at each thing in it.
const MAX_BYTES: usize = 3000;

/// The latest sentences, newest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Recent(VecDeque<String>);

impl Recent {
    /// Adds what has just been told, and forgets the oldest to make room.
    pub fn note(&mut self, paragraphs: &[String]) {
        for sentence in paragraphs.iter().flat_map(|paragraph| sentences(paragraph)) {
            self.0.retain(|earlier| earlier != sentence);
            self.0.push_front(sentence.to_owned());
            let mut bytes = 0;
            self.0.retain(|kept| {
                bytes += kept.len();
                bytes <= MAX_BYTES
            });
        }
    }

    pub fn sentences(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }
}

/// The sentences of a text.
pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.unicode_sentences().map(str::trim)
}
