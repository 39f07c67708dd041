//! A text grid, such as a status line or a menu.

use parlour_reading::{Run, Style};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Cell {
    character: char,
    style: Style,
    link: u32,
}

const BLANK: Cell = Cell { character: ' ', style: Style::ROMAN, link: 0 };

#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// There are only as many rows and cells as have been printed in.
    rows: Vec<Vec<Cell>>,
    pub column: u32,
    pub row: u32,
}

impl Grid {
    pub fn of_runs(rows: &[Vec<Run>], column: u32, row: u32) -> Self {
        let cells = |run: &Run| {
            Vec::from_iter(run.text.chars().map(|character| Cell { character, style: run.style, link: run.link }))
        };
        Self { rows: rows.iter().map(|runs| runs.iter().flat_map(cells).collect()).collect(), column, row }
    }

    /// Each row, without the blank ones at the foot.
    pub fn runs(&self) -> Vec<Vec<Run>> {
        let mut rows: Vec<Vec<Run>> = self.rows.iter().map(|row| runs_of(row)).collect();
        while rows.pop_if(|row| row.is_empty()).is_some() {}
        rows
    }

    pub fn cell_count(&self) -> usize {
        self.rows.iter().map(Vec::len).sum()
    }

    /// A line wraps at the edge, and what is printed below the last row is lost.
    pub fn print(&mut self, character: char, style: Style, link: u32, [width, height]: [u32; 2]) {
        if self.column >= width || character == '\n' {
            self.column = 0;
            self.row = self.row.saturating_add(1);
        }
        if character == '\n' || self.row >= height || width == 0 {
            return;
        }
        let row = self.row as usize;
        let column = self.column as usize;
        if self.rows.len() <= row {
            self.rows.resize(row + 1, Vec::new());
        }
        if self.rows[row].len() <= column {
            self.rows[row].resize(column + 1, BLANK);
        }
        self.rows[row][column] = Cell { character, style, link };
        self.column += 1;
    }

    pub fn crop(&mut self, [width, height]: [u32; 2]) {
        self.rows.truncate(height as usize);
        for row in &mut self.rows {
            row.truncate(width as usize);
        }
    }
}

fn runs_of(row: &[Cell]) -> Vec<Run> {
    let length = row.iter().rposition(|cell| cell.character != ' ').map_or(0, |last| last + 1);
    let groups = row[..length].chunk_by(|one, next| one.style == next.style && one.link == next.link);
    let run = |cells: &[Cell]| {
        let text = String::from_iter(cells.iter().map(|cell| cell.character));
        Run { link: cells[0].link, ..Run::styled(text, cells[0].style) }
    };
    groups.map(run).collect()
}
