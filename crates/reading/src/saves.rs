//! Saved games. They are kept outside a reading, and outlive it.

use std::sync::Arc;

use parlour_core::Refusal;

use crate::engine::Engine;
use crate::snapshot::Snapshot;

pub enum SavedGame<E: Engine> {
    /// A Quetzal file, which the story itself has asked for, or which has come from elsewhere.
    Portable(Vec<u8>),
    /// A snapshot of a story that would not save itself. Quetzal cannot hold one, so it stays on the site.
    Private(Arc<Snapshot<E>>),
}

impl<E: Engine> Clone for SavedGame<E> {
    fn clone(&self) -> Self {
        match self {
            Self::Portable(file) => Self::Portable(file.clone()),
            Self::Private(snapshot) => Self::Private(snapshot.clone()),
        }
    }
}

/// A saved game, as one reading sees it.
pub struct Save<E: Engine> {
    pub game: SavedGame<E>,
    /// The playthrough that restoring it goes on with, if it was made in this reading.
    pub playthrough: Option<u32>,
}

impl<E: Engine> SavedGame<E> {
    /// Takes in a Quetzal file. A refusal says why that is no save of this story.
    pub fn of_file(story: &E, file: &[u8]) -> Result<Self, Refusal> {
        story.tidy_save(file).map(Self::Portable).map_err(|reason| Refusal::Invalid(reason.into()))
    }

    /// Its Quetzal file, if it has one.
    pub fn file(&self) -> Option<&[u8]> {
        match self {
            Self::Portable(file) => Some(file),
            Self::Private(_) => None,
        }
    }
}
