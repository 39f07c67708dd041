//! What a reader sees, whichever engine tells the story.

use std::fmt;

use parlour_fiction::{Fiction, Location, Map, Outcome, Story, Surroundings};
use parlour_zmachine::{Awaits, Reading, Run, SavedGame, plain_text};
use serde::Serialize;
use utoipa::ToSchema;

use crate::stories::Format;
use crate::stories::schemas;

/// A story in progress, as its player sees it. What a Z-code story does not tell is empty, or 0.
#[derive(Serialize, ToSchema)]
#[schema(as = FictionView)]
pub struct FictionView {
    /// The story's id.
    pub story: String,
    /// The story's title.
    pub title: String,
    /// The latest reply.
    pub text: String,
    /// Where the player is.
    #[schema(value_type = schemas::Location)]
    pub location: Location,
    /// The names of what they carry.
    pub inventory: Vec<String>,
    /// The points so far.
    pub score: i64,
    /// The points that the story has to give.
    pub possible_score: i64,
    /// How many turns this playthrough has taken.
    pub turns: u32,
    /// How it ended. A Z-code story can only be known to have quit.
    #[schema(required, value_type = Option<schemas::Outcome>)]
    pub outcome: Option<Outcome>,
    /// The name of that ending, if it has one.
    #[schema(required)]
    pub ending: Option<String>,
    /// Whether its score counts on a leaderboard.
    pub ranked: bool,
    /// The places seen so far.
    #[schema(value_type = schemas::Map)]
    pub map: Map,
    /// What it is written in.
    pub format: Format,
    /// What it takes next.
    #[schema(value_type = schemas::Awaits)]
    pub awaits: Awaits,
    /// The lines of a Z-code story's upper window, which is 80 characters wide.
    pub upper: Vec<String>,
    /// The status line of a Z-code story that does not draw its own, which is one of version 3.
    #[schema(required)]
    pub status_line: Option<String>,
    /// The upper window with its styles, for a page.
    #[serde(skip)]
    pub window: UpperWindow,
    /// Whether it has a saved game that can be downloaded.
    #[serde(skip)]
    pub has_save_file: bool,
}

/// The upper window, with its styles.
#[derive(Default)]
pub struct UpperWindow {
    pub rows: Vec<Vec<Run>>,
    /// Whether the story has cleared all that is beneath it.
    pub stands_alone: bool,
}

impl FictionView {
    pub(super) fn of_toml(game: &Fiction, story: &Story) -> Self {
        let Surroundings { location, inventory, map } = game.surroundings(story);
        Self {
            story: game.story_id().to_owned(),
            title: story.title.clone(),
            text: game.reply().to_owned(),
            location,
            inventory,
            score: game.score(story),
            possible_score: story.max_score(),
            turns: game.turns(),
            outcome: game.outcome(),
            ending: game.ending_name(story).map(str::to_owned),
            ranked: game.is_ranked(),
            map,
            format: Format::Toml,
            awaits: Awaits::Line,
            upper: Vec::new(),
            status_line: None,
            window: UpperWindow::default(),
            has_save_file: false,
        }
    }

    pub(super) fn of_zcode(story: &str, title: &str, reading: &Reading) -> Self {
        let status = reading.status();
        let rows = reading.upper();
        Self {
            story: story.into(),
            title: title.into(),
            text: plain_text(reading.reply()),
            location: Location { name: status.place.clone(), exits: Vec::new(), things: Vec::new() },
            inventory: Vec::new(),
            score: status.score,
            possible_score: 0,
            turns: status.turns,
            outcome: reading.has_ended().then_some(Outcome::Quit),
            ending: None,
            ranked: false,
            map: Map { places: Vec::new(), links: Vec::new() },
            format: Format::Zcode,
            awaits: reading.awaits(),
            upper: reading.upper_lines(),
            status_line: status.line.clone(),
            window: UpperWindow { stands_alone: reading.is_lower_blank() && !rows.is_empty(), rows },
            has_save_file: matches!(reading.slot(), Some(SavedGame::Portable(_))),
        }
    }
}

/// Writes what a terminal would show: any status line and upper window, and the latest reply.
impl fmt::Display for FictionView {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let above: Vec<&str> = self.status_line.iter().chain(&self.upper).map(|line| line.trim_end()).collect();
        if !above.is_empty() {
            writeln!(out, "{}\n", above.join("\n"))?;
        }
        writeln!(out, "{}", self.text)?;
        if self.awaits == Awaits::Key { writeln!(out, "[Waiting for a key.]") } else { Ok(()) }
    }
}
