//! What the player sees of a story.

use std::fmt;

use parlour_core::budget::{Allowance, Budget};
use serde::Serialize;
use utoipa::ToSchema;

use crate::scene::Scene;
use crate::story::Attribute;
use crate::{Fiction, Map, Outcome, Story};

/// A story in progress, as its player sees it.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = FictionView)]
pub struct View {
    /// The story's id.
    pub story: String,
    /// The story's title.
    pub title: String,
    /// The latest reply.
    pub text: String,
    /// Where the player is.
    pub location: Location,
    /// The names of what they carry.
    pub inventory: Vec<String>,
    /// The points so far.
    pub score: i64,
    /// The points that the story has to give.
    pub possible_score: i64,
    /// How many turns this playthrough has taken.
    pub turns: u32,
    /// How it ended.
    #[schema(required)]
    pub outcome: Option<Outcome>,
    /// Whether its score counts on a leaderboard.
    pub ranked: bool,
    /// The places seen so far.
    pub map: Map,
}

/// A place.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Location {
    /// Its name.
    pub name: String,
    /// The directions that lead out of it.
    pub exits: Vec<&'static str>,
    /// The names of the things and people there, scenery aside.
    pub things: Vec<String>,
}

impl View {
    pub(super) fn of(game: &Fiction, story: &Story) -> Self {
        // A view looks at each thing once, so the limits on a story's size are bound enough.
        let budget = &Budget::new(Allowance::UNLIMITED);
        let scene = Scene::of(story, &game.world, budget);
        let place = &story.places[game.world.place()];
        let name = |thing| scene.thing(thing).name.clone();
        let stands_out = |&thing: &usize| !scene.thing(thing).is(Attribute::Scenery) && !scene.is_in_hand(thing);
        Self {
            story: game.story_id.clone(),
            title: story.title.clone(),
            text: game.text.clone(),
            location: Location {
                name: place.name.clone(),
                exits: place.exits.iter().map(|exit| exit.direction.name()).collect(),
                things: scene.in_sight().into_iter().filter(stands_out).map(name).collect(),
            },
            inventory: scene.in_hand().map(name).collect(),
            score: game.world.score(story),
            possible_score: story.max_score(),
            turns: game.journey.turns,
            outcome: game.world.ending(),
            ranked: game.board.is_some(),
            map: Map::of(scene, &game.journey.visited),
        }
    }
}

/// The terminal's text: the latest reply.
impl fmt::Display for View {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.text)
    }
}
