//! Where an answer differs from its word.

use similar::{Algorithm, DiffTag, capture_diff_slices};
use unicode_segmentation::UnicodeSegmentation;

use super::Marking;

/// An answer and its word, each cut into the runs that they share and those that they do not.
#[derive(Debug, Default, PartialEq)]
pub struct Difference {
    pub typed: Vec<Run>,
    pub word: Vec<Run>,
}

#[derive(Debug, PartialEq)]
pub struct Run {
    pub text: String,
    pub differs: bool,
}

impl Difference {
    pub fn between(typed: &str, word: &str, marking: Marking) -> Self {
        let typed: Vec<&str> = typed.graphemes(true).collect();
        let word: Vec<&str> = word.graphemes(true).collect();
        let plain = |graphemes: &[&str]| Vec::from_iter(graphemes.iter().map(|grapheme| marking.plain(grapheme)));
        let mut difference = Self::default();
        for step in capture_diff_slices(Algorithm::Myers, &plain(&typed), &plain(&word)) {
            let differs = step.tag() != DiffTag::Equal;
            add_run(&mut difference.typed, &typed[step.old_range()], differs);
            add_run(&mut difference.word, &word[step.new_range()], differs);
        }
        difference
    }

    /// Whether the answer is a try at this word, and not some other word that was typed to be seen on the big screen.
    pub fn is_near(&self) -> bool {
        let length = |runs: &[Run], differs| -> usize {
            runs.iter().filter(|run| run.differs == differs).map(|run| run.text.graphemes(true).count()).sum()
        };
        let shared = length(&self.word, false);
        shared >= length(&self.word, true) && shared > length(&self.typed, true)
    }
}

fn add_run(runs: &mut Vec<Run>, graphemes: &[&str], differs: bool) {
    if !graphemes.is_empty() {
        runs.push(Run { text: graphemes.concat(), differs });
    }
}
