//! Four bunkers, each a grid of cells that shots, bombs and marching aliens wear away.

use crate::geometry::{Point, Sweep, WIDTH, at};

/// The side of a cell.
pub const CELL: i32 = 6;
/// Cells in a row.
pub const COLUMNS: i32 = 8;
const ROWS: i32 = 4;
/// An arch. Bit 0 is the top left cell, and the bits run along each row.
const WHOLE: u32 = 0b11000011_11111111_11111111_01111110;
/// The top left corner of each.
pub const CORNERS: [Point; 4] = [at(48, 452), at(160, 452), at(272, 452), at(384, 452)];

/// The cells that are left in each bunker.
#[derive(Clone, Debug, Default)]
pub struct Bunkers(pub [u32; 4]);

impl Bunkers {
    pub fn whole() -> Self {
        Self([WHOLE; 4])
    }

    /// The centre of the first cell that a moving box touches, and how soon it does.
    pub fn first_hit(&self, mover: Sweep) -> Option<(i32, Point)> {
        // Most of any flight is nowhere near them.
        let band = at(WIDTH, ROWS * CELL);
        mover.meets(still(at(band.x / 2, CORNERS[0].y + band.y / 2), band))?;
        let hit = |(_, _, centre)| Some((mover.meets(still(centre, at(CELL, CELL)))?, centre));
        self.cells_near(mover).filter_map(hit).min_by_key(|&(instant, _)| instant)
    }

    /// Removes the cells that a box touches.
    pub fn erode(&mut self, centre: Point, size: Point) {
        let blast = still(centre, size);
        let whole = self.clone();
        for (bunker, bit, centre) in whole.cells_near(blast) {
            if blast.meets(still(centre, at(CELL, CELL))).is_some() {
                self.0[bunker] &= !(1 << bit);
            }
        }
    }

    fn cells_near(&self, mover: Sweep) -> impl Iterator<Item = (usize, i32, Point)> {
        let size = at(COLUMNS * CELL, ROWS * CELL);
        let is_near =
            move |&bunker: &usize| mover.meets(still(CORNERS[bunker] + at(size.x / 2, size.y / 2), size)).is_some();
        (0..CORNERS.len()).filter(is_near).flat_map(move |bunker| {
            let centre =
                move |bit: i32| CORNERS[bunker] + at(bit % COLUMNS * CELL + CELL / 2, bit / COLUMNS * CELL + CELL / 2);
            (0..COLUMNS * ROWS)
                .filter(move |bit| self.0[bunker] >> bit & 1 == 1)
                .map(move |bit| (bunker, bit, centre(bit)))
        })
    }
}

fn still(centre: Point, size: Point) -> Sweep {
    Sweep { from: centre, to: centre, size }
}
