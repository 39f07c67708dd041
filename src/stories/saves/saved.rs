//! A saved game of any engine, as it is stored and as a file.

use parlour_core::encoding::{self, DecodeHints};
use parlour_core::stored::{Damaged, Stored};
use parlour_fiction::{Position, PositionFile};
use parlour_reading::SavedGame;
use serde::{Deserialize, Serialize};

use crate::base::failure::{Failure, Kind, Result};
use crate::stories::store::saves::SaveState;
use crate::stories::{Format, LoadedStory};

const FILE_FORMAT: u32 = 1;

#[derive(Clone)]
pub enum Saved {
    Toml(Position),
    Zcode(SavedGame<parlour_zmachine::Story>),
    Glulx(SavedGame<parlour_glulx::Story>),
}

/// A save of a story in TOML, as a file.
#[derive(Serialize, Deserialize)]
struct TomlSaveFile {
    parlour_save: u32,
    /// The digest of the story's text.
    story: String,
    position: PositionFile,
}

/// A save, ready to download.
pub struct SaveFile {
    pub name: &'static str,
    pub bytes: Vec<u8>,
}

impl Saved {
    pub fn encode(&self) -> SaveState {
        fn state_of<S: Stored>(engine: Format, saved: &S) -> SaveState {
            SaveState { engine: engine.id().into(), format: S::LATEST_FORMAT, state: saved.encode() }
        }
        match self {
            Self::Toml(position) => state_of(Format::Toml, position),
            Self::Zcode(game) => state_of(Format::Zcode, game),
            Self::Glulx(game) => state_of(Format::Glulx, game),
        }
    }

    pub fn decode(SaveState { engine, format, state }: &SaveState) -> Result<Self, Damaged> {
        match Format::of(engine) {
            Format::Toml => Position::decode(*format, state).map(Self::Toml),
            Format::Zcode => SavedGame::decode(*format, state).map(Self::Zcode),
            Format::Glulx => SavedGame::decode(*format, state).map(Self::Glulx),
        }
    }

    pub fn has_file(&self) -> bool {
        !matches!(self, Self::Zcode(SavedGame::Private(_)) | Self::Glulx(SavedGame::Private(_)))
    }

    /// `version` is the id of the story's version.
    pub fn to_file(&self, version: &str) -> Result<SaveFile> {
        const NOT_PORTABLE: &str = "This game was saved where the story itself would not save, which Quetzal cannot \
            hold. It can be restored here. For a file, SAVE at the story's usual prompt, if it has one.";
        let (name, file) = match self {
            Self::Toml(position) => {
                let file =
                    TomlSaveFile { parlour_save: FILE_FORMAT, story: version.into(), position: position.to_file() };
                return Ok(SaveFile { name: "save.json", bytes: serde_json::to_vec(&file)? });
            }
            Self::Zcode(game) => ("save.qzl", game.file()),
            Self::Glulx(game) => ("save.glksave", game.file()),
        };
        let file = file.ok_or_else(|| Failure::new(Kind::Conflict, "not_portable", NOT_PORTABLE))?;
        Ok(SaveFile { name, bytes: file.to_vec() })
    }

    /// Reads a file, which must be a save of this version of a story.
    pub fn of_file(story: &LoadedStory, version: &str, file: &[u8]) -> Result<Self> {
        const NOT_OURS: &str = "This is not a save of this story, as Parlour writes them, or it is cut off or damaged.";
        const ANOTHER_STORY: &str = "This game was saved in another story, or in another version of this one.";

        let story = match story {
            LoadedStory::Zcode(story) => return Ok(Self::Zcode(SavedGame::of_file(&**story, file)?)),
            LoadedStory::Glulx(story) => return Ok(Self::Glulx(SavedGame::of_file(&**story, file)?)),
            LoadedStory::Toml(story) => story,
        };
        let text = encoding::decode(file, DecodeHints::default()).map_err(Failure::fault)?.text.unwrap_or_default();
        let file: TomlSaveFile = serde_json::from_str(&text).map_err(|_| Failure::invalid(NOT_OURS))?;
        if file.parlour_save != FILE_FORMAT {
            return Err(Failure::invalid("This game was saved by a later version of Parlour."));
        }
        if file.story != version {
            return Err(Failure::invalid(ANOTHER_STORY));
        }
        Position::of_file(story, file.position).map(Self::Toml).ok_or_else(|| Failure::invalid(NOT_OURS))
    }
}
