//! Where each place goes on the map.

use std::collections::VecDeque;

use super::{Place, PlaceId};

/// Gives every place a cell, whether seen or not, so that the map does not shift as it grows.
/// Compass exits choose first, since only they promise a side.
pub fn cells(places: &[Place], start: PlaceId) -> Vec<(i32, i32)> {
    let mut cells = vec![None; places.len()];
    for root in [start].into_iter().chain(0..places.len()) {
        let mut waiting = VecDeque::from([(root, (0, 0), (0, 0))]);
        while let Some((place, from, step)) = waiting.pop_front() {
            if cells[place].is_some() {
                continue;
            }
            let cell = free_cell(&cells, (from.0 + step.0, from.1 + step.1), from);
            cells[place] = Some(cell);
            for exit in &places[place].exits {
                let next = (exit.to, cell, exit.direction.step());
                if exit.direction.is_level() { waiting.push_front(next) } else { waiting.push_back(next) }
            }
        }
    }
    cells.into_iter().flatten().collect()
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
