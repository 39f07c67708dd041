//! The places that the player has seen: a layout to draw them by, and routes between them.

use std::collections::VecDeque;

use serde::Serialize;
use utoipa::ToSchema;

use super::scene::Scene;
use super::story::{Exit, PlaceId, Story};

/// The places seen so far, on a grid.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Map {
    /// In the order that they were found.
    pub places: Vec<MapPlace>,
    /// `[from, to, is level]`, by index into `places`. A link that is not level goes up, down, in or out.
    #[schema(value_type = Vec<Vec<serde_json::Value>>)]
    pub links: Vec<(usize, usize, bool)>,
}

/// A place on the map.
#[derive(Clone, Debug, Serialize, ToSchema)]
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
    pub(super) fn of(scene: Scene, visited: &[PlaceId]) -> Self {
        let (story, cells) = (scene.story, layout(scene.story));
        let place = |&place: &PlaceId| {
            let (x, y) = cells[place].unwrap_or_default();
            MapPlace { name: story.places[place].name.clone(), x, y, here: place == scene.world.place() }
        };
        let mut links = Vec::new();
        for (from, &place) in visited.iter().enumerate() {
            for exit in &story.places[place].exits {
                let to = visited.iter().position(|&place| place == exit.to);
                links.extend(to.map(|to| (from.min(to), from.max(to), exit.direction.is_level())));
            }
        }
        links.sort_unstable_by_key(|&(from, to, is_level)| (from, to, !is_level));
        links.dedup_by_key(|&mut (from, to, _)| (from, to));
        Self { places: visited.iter().map(place).collect(), links }
    }
}

/// Gives every place a cell, whether seen or not, so that the map does not shift as it grows.
/// Compass exits choose first, since only they promise a side.
fn layout(story: &Story) -> Vec<Option<(i32, i32)>> {
    let mut cells = vec![None; story.places.len()];
    for root in [story.start].into_iter().chain(0..story.places.len()) {
        let mut waiting = VecDeque::from([(root, (0, 0), (0, 0))]);
        while let Some((place, from, step)) = waiting.pop_front() {
            if cells[place].is_some() {
                continue;
            }
            let cell = free_cell(&cells, (from.0 + step.0, from.1 + step.1), from);
            cells[place] = Some(cell);
            for exit in &story.places[place].exits {
                let next = (exit.to, cell, exit.direction.step());
                if exit.direction.is_level() { waiting.push_front(next) } else { waiting.push_back(next) }
            }
        }
    }
    cells
}

/// The free cell nearest to `wanted`, and then to `from`.
fn free_cell(cells: &[Option<(i32, i32)>], wanted: (i32, i32), from: (i32, i32)) -> (i32, i32) {
    let distance = |a: (i32, i32), b: (i32, i32)| (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2);
    let within = |reach: i32| {
        let square = (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| (wanted.0 + x, wanted.1 + y)));
        square
            .filter(|&cell| !cells.contains(&Some(cell)))
            .min_by_key(|&cell| distance(cell, wanted) + distance(cell, from))
    };
    (0..).find_map(within).unwrap_or(wanted)
}

/// The fewest exits to `goal` through places seen, by ways that are clear if there are any.
pub fn route<'a>(story: &'a Story, scene: Scene, visited: &[PlaceId], goal: PlaceId) -> Option<Vec<&'a Exit>> {
    let search = |is_usable: &dyn Fn(&Exit) -> bool| {
        let mut seen = vec![scene.world.place()];
        let mut routes = VecDeque::from([(scene.world.place(), Vec::new())]);
        while let Some((place, route)) = routes.pop_front() {
            if place == goal {
                return Some(route);
            }
            for exit in &story.places[place].exits {
                if visited.contains(&exit.to) && !seen.contains(&exit.to) && is_usable(exit) {
                    seen.push(exit.to);
                    routes.push_back((exit.to, [&route[..], &[exit]].concat()));
                }
            }
        }
        None
    };
    let is_locked = |door| scene.is(door, super::story::State::Locked);
    search(&|exit| scene.world.meets(&exit.conditions) && !exit.door.is_some_and(is_locked))
        .or_else(|| search(&|_| true))
}
