//! The places that the player has seen: a layout to draw them by, and routes between them.

use std::collections::VecDeque;

use parlour_core::budget::{Allowance, Budget};
use schemars::JsonSchema;
use serde::Serialize;

use crate::scene::Scene;
use crate::story::{Exit, PlaceId, State, Story};
use crate::world::World;

/// The places seen so far, on a grid.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Map {
    /// In the order that they were found.
    pub places: Vec<MapPlace>,
    /// `[from, to, is level]`, by index into `places`. A link that is not level goes up, down, in or out.
    #[schemars(with = "Vec<Vec<serde_json::Value>>")]
    pub links: Vec<(usize, usize, bool)>,
}

/// A place on the map.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct MapPlace {
    /// Its name.
    pub name: String,
    /// Its column. East is greater.
    pub x: i32,
    /// Its row. South is greater.
    pub y: i32,
    /// Whether the player is there.
    pub here: bool,
}

impl Map {
    /// Every place of a story, for its author. The player is at the start.
    pub fn whole(story: &Story) -> Self {
        let world = World::of(story);
        let budget = Budget::new(Allowance::UNLIMITED);
        Self::of(Scene::of(story, &world, &budget), &Vec::from_iter(0..story.places.len()))
    }

    pub(super) fn of(scene: Scene, visited: &[PlaceId]) -> Self {
        let story = scene.story;
        let place = |&place: &PlaceId| {
            let (x, y) = story.cells[place];
            MapPlace { name: story.places[place].name.clone(), x, y, here: place == scene.world.place() }
        };
        let mut links = Vec::new();
        for (from, &place) in visited.iter().enumerate() {
            for exit in &story.places[place].exits {
                if let Some(to) = visited.iter().position(|&place| place == exit.to) {
                    links.push((from, to, exit.direction.is_level()));
                }
            }
        }
        Self::of_ways(visited.iter().map(place).collect(), links.into_iter())
    }

    /// Each way is `(from, to, is level)`. Two places get one link, however many ways join them.
    pub fn of_ways(places: Vec<MapPlace>, ways: impl Iterator<Item = (usize, usize, bool)>) -> Self {
        let mut links: Vec<_> = ways.map(|(from, to, is_level)| (from.min(to), from.max(to), is_level)).collect();
        links.sort_unstable_by_key(|&(from, to, is_level)| (from, to, !is_level));
        links.dedup_by_key(|&mut (from, to, _)| (from, to));
        Self { places, links }
    }
}

/// The fewest exits to `goal` through places seen, by ways that are clear if there are any.
pub fn route<'a>(story: &'a Story, scene: Scene, visited: &[PlaceId], goal: PlaceId) -> Option<Vec<&'a Exit>> {
    let search = |is_usable: &dyn Fn(&Exit) -> bool| {
        let mut seen = vec![scene.world.place()];
        let mut routes = VecDeque::from([(scene.world.place(), Vec::new())]);
        while let Some((place, route)) = routes.pop_front() {
            scene.budget.charge(story.places[place].exits.len() * visited.len() / 4);
            if place == goal {
                return Some(route);
            }
            for exit in &story.places[place].exits {
                let is_known = visited.contains(&exit.to) || exit.to == goal;
                if is_known && !seen.contains(&exit.to) && is_usable(exit) {
                    seen.push(exit.to);
                    routes.push_back((exit.to, [&route[..], &[exit]].concat()));
                }
            }
        }
        None
    };
    let is_locked = |door| scene.is(door, State::Locked);
    let is_clear = |exit: &Exit| scene.meets(&exit.conditions) && !exit.door.is_some_and(is_locked);
    search(&is_clear).or_else(|| search(&|_| true))
}
