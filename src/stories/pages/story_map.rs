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
            let path = format!("M{} {}L{} {}", places[from].x, places[from].y, places[to].x, places[to].y);
            links.push((path, is_level));
        }
        let names: Vec<&str> = map.places.iter().map(|place| place.name.as_str()).collect();
        let summary = format!("Map of {}", names.join(", "));
        Self { width, height: rows * CELL_HEIGHT, places, links, summary }
    }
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
