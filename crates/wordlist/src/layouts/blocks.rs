//! One table set in several blocks across the page, as in `Word, Hint, Word, Hint`.

use super::cut::Cut;
use crate::error::Result;
use crate::options::Layout;
use crate::style;
use crate::table::Table;

/// Splits each row into a row for each block. A repeated header gives a block's width, which is otherwise two.
pub fn recut(cut: &Cut, is_asked: bool) -> Result<Option<Cut>> {
    let width = cut.table.width();
    let Some(top) = cut.table.rows().take(10).find(|row| row.is_wide() && style::has_letter(row.first())) else {
        return Ok(None);
    };
    let repeats_header = |&size: &usize| (size..width).all(|column| top.cell(column) == top.cell(column - size));
    let header_size = (1..=width.div_ceil(2)).find(repeats_header).filter(|&size| size < width);
    let may_be_pairs = width == 4 || is_asked;
    let Some(size) = header_size.or(may_be_pairs.then_some(2)) else { return Ok(None) };
    let mut table = Table::default();
    for row in cut.table.rows() {
        for start in (0..width).step_by(size) {
            table.push(row.line(), row.cells().skip(start).take(size))?;
        }
    }
    let fit = cut.fit * if header_size.is_some() { 1.1 } else { 0.6 };
    Ok(Some(Cut::new(Layout::Blocks, table, fit)))
}
