//! A row of a table.

/// Ends each cell. It cannot be in one, since no byte of UTF-8 has this value.
const END: u8 = 0xff;

/// The cells of a row, and the line that it starts on.
#[derive(Clone, Debug)]
pub struct Row {
    pub line: usize,
    /// All in one piece: a string for each cell would make a row of empty ones 24 times its size.
    cells: Vec<u8>,
    width: usize,
}

impl Row {
    /// A row with no cells yet.
    pub fn on(line: usize) -> Self {
        Self { line, cells: Vec::new(), width: 0 }
    }

    /// Adds a cell at the end.
    pub fn push(&mut self, cell: &str) {
        self.cells.reserve(cell.len() + 1);
        self.cells.extend_from_slice(cell.as_bytes());
        self.cells.push(END);
        self.width += 1;
    }

    /// Puts a cell in a column, with empty ones before it if need be.
    pub fn set(&mut self, column: usize, cell: &str) {
        if column < self.width {
            let old = std::mem::replace(self, Self::on(self.line));
            return old
                .cells()
                .enumerate()
                .for_each(|(index, old)| self.push(if index == column { cell } else { old }));
        }
        (self.width..column).for_each(|_| self.push(""));
        self.push(cell);
    }

    /// How many cells it has, empty or not.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The cells as they were written.
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.split(|&byte| byte == END).take(self.width).map(|cell| str::from_utf8(cell).unwrap_or_default())
    }

    /// The same for any two rows with the same cells.
    pub fn contents(&self) -> &[u8] {
        &self.cells
    }

    /// The cells that hold anything.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells().map(str::trim).filter(|cell| !cell.is_empty())
    }

    /// A cell's text, which is empty past the row's end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells().nth(column).map_or("", str::trim)
    }
}
