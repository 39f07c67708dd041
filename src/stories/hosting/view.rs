//! What a reader sees, whichever engine tells the story.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexSet;
use parlour_fiction::{Fiction, Location, Map, MapPlace, Outcome, Story, Surroundings};
use parlour_reading::{Atlas, Awaits, Screen, Vocabulary, plain_text};
use serde::Serialize;
use utoipa::ToSchema;

use super::compiled::{CompiledGame, HostedEngine};
use crate::stories::Format;
use crate::stories::schemas;

/// A story in progress, as its player sees it. What Z-code or Glulx does not tell is empty, or 0.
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
    /// How it ended. A story in Z-code or Glulx can only be known to have quit.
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
    /// The lines of a Z-code story's upper window, or of a Glulx story's text grids, at most 80 characters wide.
    pub upper: Vec<String>,
    /// The text in each of a Glulx story's side windows.
    pub side_windows: Vec<String>,
    /// The links that can be followed, in the latest reply and in the other windows.
    pub links: Vec<Link>,
    /// The status line of a Z-code story that does not draw its own, which is one of version 3.
    #[schema(required)]
    pub status_line: Option<String>,
    /// How often the story wants its timer to fire while it waits, in milliseconds.
    #[schema(required)]
    pub timer_ms: Option<u32>,
    /// What the map cannot be sure of, if anything.
    #[schema(required)]
    pub map_note: Option<String>,
    /// The other windows with their styles and pictures, for a page.
    #[serde(skip)]
    pub screen: Screen,
    /// The usual words that a compiled story knows.
    #[serde(skip)]
    pub vocabulary: Vocabulary,
    /// The directions that have been taken from here in a compiled story, each with where it led.
    #[serde(skip)]
    pub known_ways: Vec<(&'static str, String)>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = StoryLink)]
pub struct Link {
    /// What to send as the `value` of a `link` event.
    pub value: u32,
    /// The words that are the link.
    pub text: String,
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
            side_windows: Vec::new(),
            links: Vec::new(),
            status_line: None,
            timer_ms: None,
            map_note: None,
            screen: Screen::default(),
            vocabulary: Vocabulary::default(),
            known_ways: Vec::new(),
        }
    }

    pub(super) fn of_compiled<E: HostedEngine>(game: &CompiledGame<E>, story: &Arc<E>) -> Self {
        let reading = &game.reading;
        let status = reading.status();
        let atlas = reading.atlas();
        let screen = reading.screen();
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
            format: E::FORMAT,
            awaits: reading.awaits(),
            upper: screen.upper_lines(),
            side_windows: screen.texts().map(plain_text).collect(),
            links: screen.links(reading.reply()).into_iter().map(|(value, text)| Link { value, text }).collect(),
            status_line: status.line.clone(),
            timer_ms: reading.timer_millis(),
            map_note: doubts_of(atlas),
            screen,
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

/// Writes what a terminal would show: any status line and other windows, and the latest reply.
impl fmt::Display for FictionView {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let above: Vec<&str> = self.status_line.iter().chain(&self.upper).map(|line| line.trim_end()).collect();
        if !above.is_empty() {
            writeln!(out, "{}\n", above.join("\n"))?;
        }
        for window in &self.side_windows {
            writeln!(out, "{window}\n\n---\n")?;
        }
        writeln!(out, "{}", self.text)?;
        for Link { value, text } in &self.links {
            writeln!(out, "[Link {value}: {text}]")?;
        }
        if self.awaits == Awaits::Key { writeln!(out, "[Waiting for a key.]") } else { Ok(()) }
    }
}
