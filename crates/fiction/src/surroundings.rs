//! What the player can see: the place, what they carry, and the map.

use parlour_core::budget::{Allowance, Budget};
use schemars::JsonSchema;
use serde::Serialize;

use crate::Fiction;
use crate::Map;
use crate::Story;
use crate::scene::Scene;
use crate::story::Attribute;

/// What the player has around them.
pub struct Surroundings {
    pub location: Location,
    /// The names of what the player carries.
    pub inventory: Vec<String>,
    /// The places seen so far.
    pub map: Map,
}

/// A place.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Location {
    /// Its name.
    pub name: String,
    /// The directions that lead out of it.
    pub exits: Vec<&'static str>,
    /// The names of the things and people there, scenery aside.
    pub things: Vec<String>,
}

impl Surroundings {
    pub(super) fn of(game: &Fiction, story: &Story) -> Self {
        // This looks at each thing once, so the limits on a story's size are bound enough.
        let budget = &Budget::new(Allowance::UNLIMITED);
        let scene = Scene::of(story, &game.world, budget);
        let place = &story.places[game.world.place()];
        let name = |thing| scene.thing(thing).name.clone();
        let stands_out = |&thing: &usize| !scene.thing(thing).is(Attribute::Scenery) && !scene.is_in_hand(thing);
        Self {
            location: Location {
                name: place.name.clone(),
                exits: place.exits.iter().map(|exit| exit.direction.name()).collect(),
                things: scene.in_sight().into_iter().filter(stands_out).map(name).collect(),
            },
            inventory: scene.in_hand().map(name).collect(),

            map: Map::of(scene, &game.journey.visited),
        }
    }
}
