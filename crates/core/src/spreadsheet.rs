//! Keeping people's text from being run as a formula when a spreadsheet opens it.

use std::borrow::Cow;

/// Whether a spreadsheet would run a cell that begins so, or would once the apostrophes before it were taken away.
fn is_formula(start: &str) -> bool {
    start.trim_start_matches(['\'', '"', ' ']).starts_with(['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'])
}

/// Writes rows of a CSV file, of which no spreadsheet will run any part as a formula.
pub fn write_csv_rows<Row: IntoIterator<Item = String>>(
    out: &mut Vec<u8>,
    rows: impl IntoIterator<Item = Row>,
) -> csv::Result<()> {
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
    for row in rows {
        let cells = row.into_iter().enumerate().map(|(column, cell)| {
            // A score below zero stays a number, except in the first column: the whole line may be taken as one cell.
            let is_safe_number = column > 0 && cell.parse::<i64>().is_ok();
            if is_safe_number { cell } else { guard_cell(&cell) }
        });
        writer.write_record(cells)?;
    }
    Ok(writer.flush()?)
}

/// Many spreadsheets split a line at semicolons, whatever quotes it has, so each part between them is guarded.
fn guard_cell(cell: &str) -> String {
    let guard = |part: &str| if is_formula(part) { format!("'{part}") } else { part.to_owned() };
    cell.split(';').map(guard).collect::<Vec<_>>().join(";")
}

/// A cell as it was before [`write_csv_rows`] guarded it.
pub fn unguard_cell(cell: &str) -> Cow<'_, str> {
    if !cell.contains('\'') {
        return cell.into();
    }
    let parts = cell.split(';').map(|part| part.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(part));
    parts.collect::<Vec<_>>().join(";").into()
}
