//! A story's map, measured out for SVG.

use parlour_fiction::Map;

const CELL: (i32, i32) = (84, 54);
/// A place's box, which the template draws around its centre.
pub const BOX: (i32, i32) = (72, 36);
const LETTERS_A_LINE: usize = 11;

pub struct MapDrawing {
    pub width: i32,
    pub height: i32,
    pub places: Vec<Label>,
    /// Each is an SVG path, and whether it is level.
    pub links: Vec<(String, bool)>,
    /// The same in words.
    pub summary: String,
}

pub struct Label {
    pub x: i32,
    pub y: i32,
    pub here: bool,
    /// Each line of its name, with its height.
    pub lines: Vec<(String, i32)>,
}

impl MapDrawing {
    pub fn of(map: &Map) -> Self {
        // At least three cells across, so that the first place is not drawn huge.
        let span = |values: Vec<i32>, least: i32| {
            let low = values.iter().copied().min().unwrap_or(0);
            let high = values.iter().copied().max().unwrap_or(0);
            (low, high - low + 1, (least - (high - low + 1)).max(0))
        };
        let (left, columns, spare) = span(map.places.iter().map(|place| place.x).collect(), 3);
        let (top, rows, _) = span(map.places.iter().map(|place| place.y).collect(), 1);
        let label = |place: &parlour_fiction::MapPlace| {
            let x = (2 * (place.x - left) + spare + 1) * CELL.0 / 2;
            let y = (2 * (place.y - top) + 1) * CELL.1 / 2;
            let lines: Vec<_> = textwrap::wrap(&place.name, LETTERS_A_LINE).into_iter().take(2).collect();
            let first = y + 4 - 6 * (lines.len() as i32 - 1);
            Label {
                x,
                y,
                here: place.here,
                lines: lines.into_iter().zip(0..).map(|(it, n)| (it.into_owned(), first + 12 * n)).collect(),
            }
        };
        let places: Vec<Label> = map.places.iter().map(label).collect();
        let link = |&(from, to, is_level): &(usize, usize, bool)| {
            (format!("M{} {}L{} {}", places[from].x, places[from].y, places[to].x, places[to].y), is_level)
        };
        let names: Vec<&str> = map.places.iter().map(|place| place.name.as_str()).collect();
        let links = map.links.iter().map(link).collect();
        let summary = format!("Map of {}", names.join(", "));
        Self { width: (columns + spare) * CELL.0, height: rows * CELL.1, places, links, summary }
    }
}
