//! What the story has lately told, so that the player can ask to look at anything in it.

use std::collections::HashSet;

use unicode_segmentation::UnicodeSegmentation;

/// Enough for a long reply, and a look at each thing in it.
const MAX_BYTES: usize = 3000;

/// The latest sentences, newest first.
#[derive(Clone, Debug, Default)]
pub struct Recent(pub Vec<String>);

impl Recent {
    /// Adds what has just been told, and forgets the oldest to make room.
    pub fn note(&mut self, paragraphs: &[String]) {
        let told: Vec<&str> = paragraphs.iter().flat_map(|paragraph| sentences(paragraph)).collect();
        let (mut seen, mut bytes) = (HashSet::new(), 0);
        let newest_first = told.into_iter().rev().chain(self.sentences()).filter(|&sentence| seen.insert(sentence));
        let kept = newest_first.take_while(|sentence| {
            bytes += sentence.len();
            bytes <= MAX_BYTES
        });
        self.0 = kept.map(str::to_owned).collect();
    }

    /// What [`note`](Self::note) costs: it finds the new sentences, and copies the old.
    pub fn steps_to_note(paragraphs: &[String]) -> usize {
        MAX_BYTES + 20 * paragraphs.iter().map(String::len).sum::<usize>()
    }

    /// What has been told, newest first.
    pub fn sentences(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }
}

/// The sentences of a text.
pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.unicode_sentences().map(str::trim)
}
