//! Where each place of an atlas goes on a grid.
//!
//! Places that compass directions join make an area, in which those directions are kept. Going up, down, in or out
//! leads to another area, which is put beside the rest, since a cellar would otherwise be drawn all over its house.

use crate::atlas::{Atlas, Way};

/// A column and a row. East and south are greater.
type Cell = (i32, i32);
/// Some places, each with its cell.
type Area = Vec<(usize, Cell)>;

impl Atlas {
    /// The cell of each place.
    pub fn cells(&self) -> Vec<Cell> {
        let mut areas = self.areas();
        // A place on its own can go into any gap, once the others have been put down.
        areas.sort_by_key(|area| area.len() == 1 && area[0].0 != 0);
        let mut laid: Area = Vec::new();
        for area in areas {
            let (across, down) = self.offset_for(&area, &laid);
            laid.extend(area.into_iter().map(|(place, (x, y))| (place, (x + across, y + down))));
        }
        laid.sort_unstable();
        laid.into_iter().map(|(_, cell)| cell).collect()
    }

    fn areas(&self) -> Vec<Area> {
        let mut is_laid = vec![false; self.places.len()];
        let mut areas = Vec::new();
        while let Some(first) = is_laid.iter().position(|is_laid| !is_laid) {
            is_laid[first] = true;
            let mut area = vec![(first, (0, 0))];
            // The ways are taken in the order that they were found, so that the map changes little as it grows.
            let leads_on = |way: &&Way, is_laid: &[bool]| way.is_level() && is_laid[way.from] != is_laid[way.to];
            while let Some(way) = self.ways.iter().find(|way| leads_on(way, &is_laid)) {
                let (x, y) = way.step();
                let (from, to, step) =
                    if is_laid[way.from] { (way.from, way.to, (x, y)) } else { (way.to, way.from, (-x, -y)) };
                is_laid[to] = true;
                add_beside(&mut area, from, to, step);
            }
            areas.push(area);
        }
        areas
    }

    /// How far to move an area, so that it is clear of what has been laid, and near what leads to it.
    fn offset_for(&self, area: &Area, laid: &Area) -> Cell {
        let Some(&(_, last)) = laid.last() else { return (0, 0) };
        let joint = self.ways.iter().find_map(|way| {
            let arriving = cell_of(laid, way.from).zip(cell_of(area, way.to)).map(|cells| (cells, way.step().1));
            arriving.or_else(|| cell_of(laid, way.to).zip(cell_of(area, way.from)).map(|cells| (cells, -way.step().1)))
        });
        let ((outside, inside), descent) = joint.unwrap_or(((last, (0, 0)), 0));
        if area.len() == 1 {
            return nearest_free_cell(laid, (outside.0, outside.1 + descent));
        }
        let (top, bottom) = rows_of(laid);
        let (own_top, own_bottom) = rows_of(area);
        let down = if descent < 0 { top - 2 - own_bottom } else { bottom + 2 - own_top };
        (outside.0 - inside.0, down)
    }
}

fn cell_of(area: &Area, place: usize) -> Option<Cell> {
    area.iter().find(|(other, _)| *other == place).map(|&(_, cell)| cell)
}

/// The first row and the last.
fn rows_of(area: &Area) -> (i32, i32) {
    let rows = || area.iter().map(|&(_, (_, y))| y);
    (rows().min().unwrap_or(0), rows().max().unwrap_or(0))
}

/// If the cell is taken, all that lies that way moves on by one, which leaves a new column or row.
fn add_beside(area: &mut Area, from: usize, place: usize, (across, down): Cell) {
    let (x, y) = cell_of(area, from).unwrap_or_default();
    let wanted = (x + across, y + down);
    if area.iter().any(|&(_, cell)| cell == wanted) {
        for (_, cell) in area.iter_mut() {
            if across != 0 && (cell.0 - x).signum() == across {
                cell.0 += across;
            } else if across == 0 && (cell.1 - y).signum() == down {
                cell.1 += down;
            }
        }
    }
    area.push((place, wanted));
}

fn nearest_free_cell(laid: &Area, (x, y): Cell) -> Cell {
    let taken: std::collections::HashSet<Cell> = laid.iter().map(|&(_, cell)| cell).collect();
    let nearest_within = |reach: i32| {
        let offsets = (-reach..=reach).flat_map(|down| (-reach..=reach).map(move |across| (across, down)));
        let free = offsets.filter(|(across, down)| !taken.contains(&(x + across, y + down)));
        free.min_by_key(|(across, down)| across.pow(2) + down.pow(2))
    };
    let (across, down) = (0..).find_map(nearest_within).unwrap_or_default();
    (x + across, y + down)
}
