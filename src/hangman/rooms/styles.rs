//! What a lesson's rounds are, and the one name that the database and the forms have for that with its style.

use parlour_hangman::lesson::{Lesson, Style};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::rooms::StyleInfo;

/// What is done with each phrase.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = RoomActivity)]
pub enum ActivityKind {
    /// It is guessed, letter by letter.
    #[default]
    Hangman,
    /// It is typed whole and once, for one mark or none.
    Spelling,
}

pub const STYLES: [StyleInfo; 5] = [
    StyleInfo { id: "race", name: "style-race" },
    StyleInfo { id: "together", name: "style-together" },
    StyleInfo { id: "homework", name: "style-homework" },
    StyleInfo { id: "spelling_race", name: "style-spelling-race" },
    StyleInfo { id: "spelling_homework", name: "style-spelling-homework" },
];

impl ActivityKind {
    pub fn of(lesson: &Lesson) -> Self {
        if lesson.is_test() { Self::Spelling } else { Self::Hangman }
    }

    /// Its name as a kind of assignment.
    pub fn id(self) -> &'static str {
        match self {
            Self::Hangman => "hangman",
            Self::Spelling => "spelling",
        }
    }

    /// The id of one of [`STYLES`].
    pub fn style_id(self, style: Style) -> &'static str {
        match (self, style) {
            (Self::Hangman, style) => style.id(),
            (Self::Spelling, Style::Homework) => "spelling_homework",
            (Self::Spelling, Style::Race | Style::Together) => "spelling_race",
        }
    }

    pub fn with_style(id: &str) -> Option<(Self, Style)> {
        match id.strip_prefix("spelling_") {
            Some(style) => Some((Self::Spelling, Style::from_id(style)?)),
            None => Some((Self::Hangman, Style::from_id(id)?)),
        }
    }
}
