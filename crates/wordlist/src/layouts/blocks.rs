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
    let Some(header) = cut.table.row(found.row).filter(|_| found.confidence >= Confidence::Likely) else {
        return Ok(None);
    };
    let names: Vec<&str> = header.cells().take(MAX_COLUMNS).collect();
    let starts: Vec<usize> = (0..names.len()).filter(|&column| names[column] == header.first()).collect();
    let [first, second, ..] = starts[..] else { return Ok(None) };
    let block = |start: usize| start..start + second - first;
    let is_alike = |&start: &usize| block(start).map(|it| header.cell(it)).eq(block(first).map(|it| header.cell(it)));
    if !starts.iter().all(is_alike) || cut.table.width() > block(starts[starts.len() - 1]).end {
        return Ok(None);
    }
    let mut table = Table::default();
    cut.table.rows().take(header.index).try_for_each(|title| table.push(title.line(), title.filled()))?;
    for &start in &starts {
        for row in cut.table.rows().skip(header.index + usize::from(start > first)) {
            table.push(row.line(), block(start).map(|column| row.cell(column)))?;
        }
    }
    let notes = vec![format!("The table's {} blocks were read one after another.", starts.len())];
    Ok(Some(cut.leads_to(Cut { notes, ..Cut::new(Layout::Blocks, table, 1.1 * cut.fit) })))
}
