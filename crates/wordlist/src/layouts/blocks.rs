//! One table set in several blocks across the page, as in `Word, Hint, Word, Hint`.

use parlour_hangman::script_of;

use super::cut::Cut;
use crate::error::Result;
use crate::options::Layout;
use crate::table::{Row, Table};

/// Puts each block under the one before. They are known by a repeated header, or by scripts that take turns.
pub fn recut(cut: &Cut, is_asked: bool) -> Result<Option<Cut>> {
    let width = cut.table.width();
    let Some(top) = cut.table.rows().take(10).find(|row| row.is_wide()) else { return Ok(None) };
    let script = |column: usize| top.cell(column).chars().find_map(script_of);
    let repeats_header = |&size: &usize| (size..width).all(|column| top.cell(column) == top.cell(column - size));
    let repeats_scripts = |&size: &usize| (size..width).all(|column| script(column) == script(column - size));
    let header_size = (1..=width.div_ceil(2)).find(repeats_header).filter(|&size| size < width);
    let script_size = (1..=width.div_ceil(2)).find(repeats_scripts).filter(|&size| size > 1 && width > 3);
    let Some(size) = header_size.or(script_size).or(is_asked.then_some(2)) else { return Ok(None) };
    let mut table = Table::default();
    for start in (0..width).step_by(size) {
        // Only the first block keeps its titles and its header.
        let is_kept = |row: &Row| start == 0 || row.index >= top.index + usize::from(header_size.is_some());
        for row in cut.table.rows().filter(is_kept) {
            table.push(row.line(), row.cells().skip(start).take(size))?;
        }
    }
    let fit = cut.fit * if header_size.is_some() { 1.1 } else { 0.9 };
    Ok(Some(Cut::new(Layout::Blocks, table, fit).noting("The table's blocks were read one after another.")))
}
