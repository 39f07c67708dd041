//! One table set in several blocks across the page, each under the same header: `Word, Hint, Word, Hint`.

use super::cut::Cut;
use crate::error::Result;
use crate::limits::MAX_COLUMNS;
use crate::options::Layout;
use crate::shape::{Confidence, Header};
use crate::table::Table;

/// Puts each block under the one before.
pub fn recut(cut: &Cut, _: bool) -> Result<Option<Cut>> {
    let found = Header::find(&cut.table, cut.is_sheet);
    if found.confidence < Confidence::Likely {
        return Ok(None);
    }
    let Some(header) = cut.table.row(found.row) else { return Ok(None) };
    let names: Vec<&str> = header.cells().take(MAX_COLUMNS).collect();
    let starts: Vec<usize> = (0..names.len()).filter(|&column| names[column] == header.first()).collect();
    let [first, second, ..] = starts[..] else { return Ok(None) };
    let block = |start: usize| start..start + second - first;
    let names_in = |start: usize| block(start).map(|column| header.cell(column));
    let are_alike = starts.iter().all(|&start| names_in(start).eq(names_in(first)));
    let last = starts[starts.len() - 1];
    if !are_alike || cut.table.width() > block(last).end {
        return Ok(None);
    }
    let mut table = Table::default();
    for title in cut.table.rows().take(header.index) {
        table.push(title.line(), title.filled())?;
    }
    for &start in &starts {
        // Only the first block keeps its header.
        let top = if start == first { header.index } else { header.index + 1 };
        for row in cut.table.rows().skip(top) {
            table.push(row.line(), block(start).map(|column| row.cell(column)))?;
        }
    }
    let notes = vec![format!("The table's {} blocks were read one after another.", starts.len())];
    Ok(Some(cut.pass_on_to(Cut { notes, ..Cut::new(Layout::Blocks, table, 1.1 * cut.fit) })))
}
