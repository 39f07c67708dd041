//! The two kinds of story.

use std::sync::Arc;

use parlour_fiction as fiction;
use parlour_zmachine as zcode;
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
}

impl Format {
    /// Its name in the database.
    pub fn id(self) -> &'static str {
        if self == Self::Zcode { "zcode" } else { "toml" }
    }

    /// The format that has this name in the database.
    pub fn of(id: &str) -> Self {
        if id == Self::Zcode.id() { Self::Zcode } else { Self::Toml }
    }
}

/// One version of a story, ready to play.
pub enum LoadedStory {
    Toml(Arc<fiction::Story>),
    Zcode(Arc<zcode::Story>),
}
