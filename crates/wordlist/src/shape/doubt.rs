//! The guesses about a table that its owner should be able to reverse in one click.

use crate::options::Options;

/// A guess that could well have gone the other way.
#[derive(Clone, Copy)]
pub enum Doubt {
    /// The first row was taken for a header, or was not.
    Header { was_taken: bool },
    /// Lines were taken for headings or titles by their look alone.
    Headings,
    /// This column, counting from 0, might be the phrases.
    PhraseColumn(usize),
}

impl Doubt {
    /// The label and the options of the reading in which the guess goes the other way.
    pub fn otherwise(self, options: &Options) -> (String, Options) {
        let options = options.clone();
        match self {
            Self::Header { was_taken } => {
                let label = if was_taken { "The first row is not a header" } else { "The first row is a header" };
                (label.into(), Options { header: Some(!was_taken), ..options })
            }
            Self::Headings => ("No line is a heading or a title".into(), Options { headings: Some(false), ..options }),
            Self::PhraseColumn(column) => (
                format!("The phrases are in column {}", column + 1),
                Options { phrase_column: Some(column + 1), ..options },
            ),
        }
    }
}
