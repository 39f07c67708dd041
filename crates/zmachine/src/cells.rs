//! Characters as they were printed, and the runs that they make.

use parlour_reading::{Run, Style};

/// One character, as it was printed.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub character: char,
    pub style: Style,
}

pub fn text_of(cells: &[Cell]) -> String {
    cells.iter().map(|cell| cell.character).collect()
}

/// Joins cells wherever the style stays the same.
pub fn runs(cells: &[Cell]) -> Vec<Run> {
    let groups = cells.chunk_by(|one, next| one.style == next.style);
    groups.map(|group| Run::styled(text_of(group), group[0].style)).collect()
}

/// A line without the spaces at its end.
pub fn trim_end(line: &[Cell]) -> &[Cell] {
    match line.iter().rposition(|cell| cell.character != ' ') {
        Some(last) => &line[..=last],
        None => &[],
    }
}
