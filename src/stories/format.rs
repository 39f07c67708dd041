//! The three kinds of story.

use std::sync::Arc;

use parlour_reading::System;
use serde::Serialize;

/// What a story is written in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = StoryFormat)]
pub enum Format {
    /// Parlour's own text format.
    Toml,
    /// A file for the Z-machine.
    Zcode,
    /// A file for the Glulx machine.
    Glulx,
}

impl Format {
    /// Its name in the database.
    pub fn id(self) -> &'static str {
        match self {
            Self::Toml => "toml",
            Self::Zcode => "zcode",
            Self::Glulx => "glulx",
        }
    }

    /// The format that has this name in the database.
    pub fn of(id: &str) -> Self {
        [Self::Zcode, Self::Glulx].into_iter().find(|format| format.id() == id).unwrap_or(Self::Toml)
    }

    /// Whether its stories are programs, which Parlour runs but cannot look into.
    pub fn is_compiled(self) -> bool {
        self != Self::Toml
    }
}

impl From<System> for Format {
    fn from(system: System) -> Self {
        match system {
            System::Zcode => Self::Zcode,
            System::Glulx => Self::Glulx,
        }
    }
}

/// One version of a story, ready to play.
pub enum LoadedStory {
    Toml(Arc<parlour_fiction::Story>),
    Zcode(Arc<parlour_zmachine::Story>),
    Glulx(Arc<parlour_glulx::Story>),
}
