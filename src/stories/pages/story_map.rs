//! A story's map, measured out for SVG.

use parlour_fiction::Map;

const CELL_WIDTH: i32 = 84;
const CELL_HEIGHT: i32 = 54;
/// The size of a place's box, which the template draws around its centre.
pub const BOX_WIDTH: i32 = 72;
pub const BOX_HEIGHT: i32 = 36;
/// A narrower map is given a margin, so that the first place is not drawn huge.
const MIN_COLUMNS: i32 = 3;
const LETTERS_PER_LINE: usize = 11;
const MAX_LINES: usize = 2;
const LINE_HEIGHT: i32 = 12;
/// How far below a box's centre the baseline of a single line is.
const BASELINE: i32 = 4;

pub struct MapDrawing {
    pub width: i32,
    pub height: i32,
    pub places: Vec<Label>,
    /// Each link's SVG path, and whether it is level.
    pub links: Vec<(String, bool)>,
    /// The map in words, for a screen reader.
    pub summary: String,
}

pub struct Label {
    pub x: i32,
    pub y: i32,
    pub here: bool,
    /// Each line of the place's name, with the y of its baseline.
    pub lines: Vec<(String, i32)>,
}

impl MapDrawing {
    pub fn of(map: &Map) -> Self {
        let (left, columns) = extent(map.places.iter().map(|place| place.x));
        let (top, rows) = extent(map.places.iter().map(|place| place.y));
        let width = columns.max(MIN_COLUMNS) * CELL_WIDTH;
        let margin = (width - columns * CELL_WIDTH) / 2;

        let mut places = Vec::new();
        for place in &map.places {
            let x = margin + (place.x - left) * CELL_WIDTH + CELL_WIDTH / 2;
            let y = (place.y - top) * CELL_HEIGHT + CELL_HEIGHT / 2;
            places.push(Label { x, y, here: place.here, lines: wrap_name(&place.name, y) });
        }
        let mut links = Vec::new();
        for &(from, to, is_level) in &map.links {
            links.push((link_path(&places[from], &places[to], &places), is_level));
        }
        let names: Vec<&str> = map.places.iter().map(|place| place.name.as_str()).collect();
        let summary = format!("Map of {}", names.join(", "));
        Self { width, height: rows * CELL_HEIGHT, places, links, summary }
    }
}

/// A straight line, unless that would pass under another place and seem to join it. It then keeps to the gaps.
fn link_path(from: &Label, to: &Label, places: &[Label]) -> String {
    if !places.iter().any(|other| is_in_the_way(other, from, to)) {
        return format!("M{} {}L{} {}", from.x, from.y, to.x, to.y);
    }
    let side = |start: i32, end: i32| if end < start { -1 } else { 1 };
    let lane_x = from.x + side(from.x, to.x) * CELL_WIDTH / 2;
    let lane_y = to.y + side(to.y, from.y) * CELL_HEIGHT / 2;
    let start_y = from.y + side(from.y, to.y) * CELL_HEIGHT / 2;
    let end_x = to.x + side(to.x, from.x) * CELL_WIDTH / 2;
    format!("M{} {}L{lane_x} {start_y}V{lane_y}H{end_x}L{} {}", from.x, from.y, to.x, to.y)
}

fn is_in_the_way(other: &Label, from: &Label, to: &Label) -> bool {
    let is_between = |it: i32, start: i32, end: i32| (start.min(end)..=start.max(end)).contains(&it);
    let is_an_end = [from, to].iter().any(|end| (end.x, end.y) == (other.x, other.y));
    if is_an_end || !is_between(other.x, from.x, to.x) || !is_between(other.y, from.y, to.y) {
        return false;
    }
    // The line misses a box whose corners are all on one side of it.
    let across = i64::from(to.x - from.x);
    let down = i64::from(to.y - from.y);
    let distance = across * i64::from(other.y - from.y) - down * i64::from(other.x - from.x);
    2 * distance.abs() < across.abs() * i64::from(BOX_HEIGHT) + down.abs() * i64::from(BOX_WIDTH)
}

/// The lowest of some coordinates, and how many cells they span.
fn extent(coordinates: impl Iterator<Item = i32> + Clone) -> (i32, i32) {
    let low = coordinates.clone().min().unwrap_or(0);
    let high = coordinates.max().unwrap_or(0);
    (low, high - low + 1)
}

/// Breaks a name into lines that are centred on `centre_y`.
fn wrap_name(name: &str, centre_y: i32) -> Vec<(String, i32)> {
    let mut wrapped = textwrap::wrap(name, LETTERS_PER_LINE);
    wrapped.truncate(MAX_LINES);
    let mut y = centre_y + BASELINE - (wrapped.len() as i32 - 1) * LINE_HEIGHT / 2;
    let mut lines = Vec::new();
    for line in wrapped {
        lines.push((line.into_owned(), y));
        y += LINE_HEIGHT;
    }
    lines
}
