//! Characters as they were printed, and the paragraphs that they make.

use parlour_reading::{Paragraph, ParagraphKind, Run, Style};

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

/// Splits cells into paragraphs at their blank lines.
pub fn paragraphs(cells: &[Cell]) -> Vec<Paragraph> {
    let lines: Vec<&[Cell]> = cells.split(|cell| cell.character == '\n').map(trim_end).collect();
    let groups = lines.split(|line| line.is_empty());
    groups.filter(|group| !group.is_empty()).map(join_lines).collect()
}

fn join_lines(lines: &[&[Cell]]) -> Paragraph {
    let mut cells: Vec<Cell> = Vec::new();
    for line in lines {
        // A line break takes the style of the text before it, so that it starts no run of its own.
        if let Some(&Cell { style, .. }) = cells.last() {
            cells.push(Cell { character: '\n', style });
        }
        cells.extend_from_slice(line);
    }
    Paragraph { kind: ParagraphKind::Prose, runs: runs(&cells) }
}

/// A line without the spaces at its end.
pub fn trim_end(line: &[Cell]) -> &[Cell] {
    match line.iter().rposition(|cell| cell.character != ' ') {
        Some(last) => &line[..=last],
        None => &[],
    }
}
