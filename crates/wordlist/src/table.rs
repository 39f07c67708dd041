//! Rows of cells, each row with the line that it came from.

use crate::error::Result;
use crate::limits::{MAX_CELLS, MAX_COLUMNS, MAX_TEXT_BYTES, check_count, too_many};

/// How many rows are looked at to form a guess, which is then scored on all of them.
pub const SAMPLE: usize = 1000;

/// The rows that hold anything. The cells share one string, since one for each would take many times the file's size.
#[derive(Default)]
pub struct Table {
    text: String,
    cell_ends: Vec<u32>,
    rows: Vec<RowEnd>,
}

struct RowEnd {
    line: usize,
    cells_so_far: usize,
}

impl Table {
    /// A table of these rows, each with its line.
    pub fn of(rows: impl Iterator<Item = (usize, impl IntoIterator<Item = impl AsRef<str>>)>) -> Result<Self> {
        let mut table = Self::default();
        for (line, cells) in rows {
            table.push(line, cells)?;
        }
        Ok(table)
    }

    /// Adds a row, unless it is blank. Of the empty cells at its end, one is kept, to show that it had separators.
    pub fn push(&mut self, line: usize, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        let first = self.cell_ends.len();
        let mut kept = first;
        for cell in cells {
            let cell = cell.as_ref().trim();
            if self.text.len() + cell.len() > MAX_TEXT_BYTES || self.cell_ends.len() == MAX_CELLS {
                return Err(too_many());
            }
            self.text.push_str(cell);
            self.cell_ends.push(self.text.len() as u32);
            if !cell.is_empty() {
                kept = self.cell_ends.len() + 1;
            }
        }
        self.cell_ends.truncate(kept);
        if kept > first {
            self.rows.push(RowEnd { line, cells_so_far: self.cell_ends.len() });
        }
        check_count(self.rows.len())
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.cell_ends[..]) + size_of_val(&self.rows[..])
    }

    pub fn row(&self, index: usize) -> Option<Row<'_>> {
        (index < self.len()).then_some(Row { table: self, index })
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Row<'_>> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| Row { table: self, index })
    }

    /// How many of its columns are read: up to the last that holds anything.
    pub fn width(&self) -> usize {
        self.rows().map(Row::filled_width).max().unwrap_or(0).min(MAX_COLUMNS)
    }

    fn cell(&self, number: usize) -> &str {
        let start = number.checked_sub(1).map_or(0, |before| self.cell_ends[before]);
        &self.text[start as usize..self.cell_ends[number] as usize]
    }
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    table: &'a Table,
    /// Its place among the table's rows.
    pub index: usize,
}

impl<'a> Row<'a> {
    pub fn line(self) -> usize {
        self.table.rows[self.index].line
    }

    /// Whether it is the first row, or has a blank line above it.
    pub fn follows_gap(self) -> bool {
        self.index.checked_sub(1).is_none_or(|above| self.line() > self.table.rows[above].line + 1)
    }

    /// How many cells it has, empty or not.
    pub fn width(self) -> usize {
        self.numbers().len()
    }

    /// How many cells it has, up to the last that holds anything.
    pub fn filled_width(self) -> usize {
        self.width() - usize::from(self.cell(self.width() - 1).is_empty())
    }

    /// A cell's text, which is empty past the row's end.
    pub fn cell(self, column: usize) -> &'a str {
        self.numbers().nth(column).map_or("", |number| self.table.cell(number))
    }

    pub fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        self.numbers().map(|number| self.table.cell(number))
    }

    /// The cells that hold anything.
    pub fn filled(self) -> impl Iterator<Item = &'a str> + Clone {
        self.cells().filter(|cell| !cell.is_empty())
    }

    /// The first cell that holds anything.
    pub fn first(self) -> &'a str {
        self.filled().next().unwrap_or_default()
    }

    /// Whether more than one cell holds anything.
    pub fn is_wide(self) -> bool {
        self.width() > 1 && self.filled().nth(1).is_some()
    }

    /// The positions of its cells among all of the table's.
    fn numbers(self) -> std::ops::Range<usize> {
        let start = self.index.checked_sub(1).map_or(0, |above| self.table.rows[above].cells_so_far);
        start..self.table.rows[self.index].cells_so_far
    }
}
