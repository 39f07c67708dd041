//! What a reader sees, whichever engine tells the story.

use std::fmt;

use indexmap::IndexSet;
use parlour_fiction::{Fiction, Location, Map, MapPlace, Outcome, Story, Surroundings};
use parlour_zmachine::{Atlas, Awaits, Run, Vocabulary, plain_text};
use serde::Serialize;
use utoipa::ToSchema;

use super::zcode::ZcodeGame;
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
    /// How often the story wants its timer to fire while it waits, in milliseconds.
    #[schema(required)]
    pub timer_ms: Option<u32>,
    /// What the map cannot be sure of, if anything.
    #[schema(required)]
    pub map_note: Option<String>,
    /// The upper window with its styles, for a page.
    #[serde(skip)]
    pub upper_runs: Vec<Vec<Run>>,
    /// The usual words that a Z-code story knows.
    #[serde(skip)]
    pub vocabulary: Vocabulary,
    /// The directions that have been taken from here in a Z-code story, each with where it led.
    #[serde(skip)]
    pub known_ways: Vec<(&'static str, String)>,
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
            timer_ms: None,
            map_note: None,
            upper_runs: Vec::new(),
            vocabulary: Vocabulary::default(),
            known_ways: Vec::new(),
        }
    }

    pub(super) fn of_zcode(game: &ZcodeGame, story: &parlour_zmachine::Story) -> Self {
        let reading = &game.reading;
        let status = reading.status();
        let atlas = reading.atlas();
        let ways_from_here = atlas.ways.iter().filter(|way| Some(way.from) == atlas.here);
        Self {
            story: game.story_id.clone(),
            title: game.title.clone(),
            text: plain_text(reading.reply()),
            location: Location { name: status.place.clone(), exits: Vec::new(), things: Vec::new() },
            inventory: Vec::new(),
            score: status.score,
            possible_score: 0,
            turns: status.turns,
            outcome: reading.has_ended().then_some(Outcome::Quit),
            ending: None,
            ranked: false,
            map: map_of(atlas),
            format: Format::Zcode,
            awaits: reading.awaits(),
            upper: reading.upper_lines(),
            status_line: status.line.clone(),
            timer_ms: reading.timer_millis(),
            map_note: doubts_of(atlas),
            upper_runs: reading.upper(),
            vocabulary: story.vocabulary().clone(),
            known_ways: ways_from_here.map(|way| (way.name(), atlas.places[way.to].name.clone())).collect(),
        }
    }
}

fn map_of(atlas: &Atlas) -> Map {
    let mut places = Vec::new();
    for (index, (place, (x, y))) in atlas.places.iter().zip(atlas.cells()).enumerate() {
        places.push(MapPlace { name: place.name.clone(), x, y, here: atlas.here == Some(index) });
    }
    Map::of_ways(places, atlas.ways.iter().map(|way| (way.from, way.to, way.is_level())))
}

fn doubts_of(atlas: &Atlas) -> Option<String> {
    let mut sentences = Vec::new();
    if atlas.here.is_none() && !atlas.places.is_empty() {
        sentences.push("The map cannot be sure where you are.".to_owned());
    }
    let doubtful = atlas.places.iter().filter(|place| place.has_lookalikes);
    let names: IndexSet<&str> = doubtful.map(|place| place.name.as_str()).collect();
    for name in names {
        sentences.push(format!("Several places are called {name}, and it leaves out those that it cannot place."));
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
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
