//! Saved games. They are kept outside a reading, and outlive it.

use parlour_core::Refusal;

use crate::quetzal;
use crate::snapshot::Snapshot;
use crate::story::Story;

#[derive(Clone, Debug)]
pub enum SavedGame {
    /// A Quetzal file, which the story itself has asked for, or which has come from elsewhere.
    Portable(Vec<u8>),
    /// A snapshot of a story that would not save itself. Quetzal cannot hold one, so it stays on the site.
    Private(Box<Snapshot>),
}

/// A saved game, as one reading sees it.
#[derive(Clone, Debug)]
pub struct Save {
    pub game: SavedGame,
    /// The playthrough that restoring it goes on with, if it was made in this reading.
    pub playthrough: Option<u32>,
}

impl SavedGame {
    /// Takes in a Quetzal file. A refusal says why that is no save of this story.
    pub fn of_file(story: &Story, file: &[u8]) -> Result<Self, Refusal> {
        let state = quetzal::read(story, file).map_err(|reason| Refusal::Invalid(reason.into()))?;
        // Writing the file again drops whatever another interpreter has added to it.
        Ok(Self::Portable(quetzal::write(story, &state)))
    }

    /// Its Quetzal file, if it has one.
    pub fn file(&self) -> Option<&[u8]> {
        match self {
            Self::Portable(file) => Some(file),
            Self::Private(_) => None,
        }
    }
}
