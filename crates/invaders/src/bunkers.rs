//! Four bunkers, each a grid of cells that shots, bombs and marching aliens wear away.

use crate::geometry::{Point, Sweep, WIDTH, at};

/// The side of a cell, in pixels.
pub const CELL: i32 = 6;
pub const COLUMNS: i32 = 8;
const ROWS: i32 = 4;
const SIZE: Point = at(COLUMNS * CELL, ROWS * CELL);
/// The cells of a whole bunker, which form an arch. Bit 0 is the top left cell, and the bits run along each row.
const WHOLE: u32 = 0b11000011_11111111_11111111_01111110;
pub const TOP: i32 = 452;
/// The top left corner of each bunker.
pub const CORNERS: [Point; 4] = [at(48, TOP), at(160, TOP), at(272, TOP), at(384, TOP)];

/// The cells that are left in each bunker.
#[derive(Clone, Debug, Default)]
pub struct Bunkers(pub [u32; 4]);

/// A moving box's first contact with a bunker.
#[derive(Clone, Copy)]
pub struct BunkerHit {
    /// How far into the tick it happens, in thousandths.
    pub instant: i32,
    pub cell_centre: Point,
}

impl Bunkers {
    pub fn whole() -> Self {
        Self([WHOLE; 4])
    }

    pub fn first_hit(&self, mover: Sweep) -> Option<BunkerHit> {
        // Most of any flight is nowhere near the strip that the bunkers stand in.
        let strip = Sweep::still(at(WIDTH / 2, TOP + SIZE.y / 2), at(WIDTH, SIZE.y));
        mover.meets(strip)?;

        let mut first: Option<BunkerHit> = None;
        for bunker in bunkers_touched_by(mover) {
            for bit in standing_cells(self.0[bunker]) {
                let cell = cell_box(bunker, bit);
                let Some(instant) = mover.meets(cell) else { continue };
                if first.is_none_or(|first| instant < first.instant) {
                    first = Some(BunkerHit { instant, cell_centre: cell.to });
                }
            }
        }
        first
    }

    /// Removes the cells that a box touches.
    pub fn erode(&mut self, centre: Point, size: Point) {
        let blast = Sweep::still(centre, size);
        for bunker in bunkers_touched_by(blast) {
            for bit in standing_cells(self.0[bunker]) {
                if blast.meets(cell_box(bunker, bit)).is_some() {
                    self.0[bunker] &= !(1 << bit);
                }
            }
        }
    }
}

/// The indexes of the bunkers whose outlines a moving box touches.
fn bunkers_touched_by(mover: Sweep) -> impl Iterator<Item = usize> {
    (0..CORNERS.len()).filter(move |&bunker| {
        let centre = CORNERS[bunker] + at(SIZE.x / 2, SIZE.y / 2);
        mover.meets(Sweep::still(centre, SIZE)).is_some()
    })
}

/// The numbers of the bits that are set in `cells`.
fn standing_cells(cells: u32) -> impl Iterator<Item = i32> {
    (0..COLUMNS * ROWS).filter(move |bit| cells & (1 << bit) != 0)
}

fn cell_box(bunker: usize, bit: i32) -> Sweep {
    let column = bit % COLUMNS;
    let row = bit / COLUMNS;
    let centre = CORNERS[bunker] + at(column * CELL + CELL / 2, row * CELL + CELL / 2);
    Sweep::still(centre, at(CELL, CELL))
}
