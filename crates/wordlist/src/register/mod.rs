//! Reading a class's names from its register, as the teacher has it.
//!
//! Nothing is decided for good here. Each way of reading the file is given back, the likeliest first, for her to check.

mod columns;

use std::cmp::Reverse;

use parlour_core::budget::Budget;
use parlour_core::text::tidy;

use crate::containers::{self, Content};
use crate::error::{Result, too_large, unreadable};
use crate::layouts::END_OF_BOLD;
use crate::limits::truncate;
use crate::options::Options;
use crate::report::Reading;
use columns::{CellBreak, Columns};

pub const MAX_REGISTER_BYTES: usize = 2 << 20;
const MAX_ROWS: usize = 1000;
const MAX_WIDTH: usize = 40;
/// A cell is cut to this, which is still too long for a name.
const MAX_CELL_BYTES: usize = 400;
const MAX_READINGS: usize = 12;
/// A header is looked for this far down, since a title and a date often stand above it.
const ROWS_ABOVE_HEADER: usize = 10;

type Row = Vec<String>;

/// One way of reading a register.
#[derive(Debug)]
pub struct Names {
    /// Where the names were taken from, in the teacher's words.
    pub source: String,
    pub names: Vec<String>,
}

/// Gives at least one reading, each with at least one name.
pub fn read(file: &[u8], budget: &Budget) -> Result<Vec<Names>> {
    if file.len() > MAX_REGISTER_BYTES {
        return Err(too_large("That file is too large for a register. Paste just the names."));
    }
    let mut readings = match containers::open(file, &Options::default(), &mut Reading::default(), budget)? {
        Content::Text(text) | Content::Document(text) => read_text(&text.replace(END_OF_BOLD, ""))?,
        Content::Sheets(sheets) => read_sheets(sheets)?,
        Content::Records(_) => {
            return Err(unreadable("That is not a register. Give a spreadsheet, or paste the names."));
        }
    };
    let mut seen = Vec::new();
    readings.retain(|reading| {
        let is_new = !reading.names.is_empty() && !seen.contains(&reading.names);
        seen.push(reading.names.clone());
        is_new
    });
    readings.truncate(MAX_READINGS);
    if readings.is_empty() {
        return Err(unreadable("No names were found. Put one on each line."));
    }
    Ok(readings)
}

/// Names have commas of their own, so a tab or a semicolon comes first, unless it is a stray one in a file of commas.
fn separator_in(text: &str) -> char {
    let lines_with = |sign: char| text.lines().filter(|line| line.contains(sign)).count();
    ['\t', ';'].into_iter().find(|&sign| 2 * lines_with(sign) > lines_with(',')).unwrap_or(',')
}

fn read_text(text: &str) -> Result<Vec<Names>> {
    let separator = separator_in(text);
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator as u8);
    let mut rows = Vec::new();
    for line in lines_of(text, separator) {
        // Each line is read by itself, so that a stray quote cannot swallow the pupils below it.
        let mut reader = builder.from_reader(without_numbering(&line).as_bytes());
        if let Some(Ok(record)) = reader.records().next() {
            add_row(&mut rows, record.iter())?;
        }
    }
    let cell_break = match separator {
        ',' if text.contains(", ") => CellBreak::CommaAndSpace,
        ',' => CellBreak::Comma,
        _ => CellBreak::Column,
    };
    Ok(read_rows(&rows, cell_break))
}

/// A text's lines, with those that one quoted cell runs over, such as a note's, joined together.
fn lines_of(text: &str, separator: char) -> Vec<String> {
    let has_odd_quote = |line: &str| line.matches('"').count() % 2 == 1;
    let opening = format!("{separator}\"");
    // A document's headings are marked so, and name the class rather than a pupil.
    let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with("## ")).collect();
    let mut joined = Vec::new();
    let mut rest = &lines[..];
    while let [line, later @ ..] = rest {
        let opens_a_cell = has_odd_quote(line) && line.contains(&opening);
        let closing = if opens_a_cell { later.iter().position(|line| has_odd_quote(line)) } else { None };
        let length = closing.map_or(1, |index| index + 2);
        joined.push(rest[..length].join(" "));
        rest = &rest[length..];
    }
    joined
}

/// The first sheet that has names is read in every way, and each of the others in its likeliest.
fn read_sheets(mut sheets: containers::Sheets<'_>) -> Result<Vec<Names>> {
    let has_several = sheets.names.len() > 1;
    let mut likeliest = Vec::new();
    let mut others = Vec::new();
    for name in sheets.names.iter().take(MAX_READINGS) {
        let mut rows = Vec::new();
        for row in (sheets.read)(name)?.rows() {
            add_row(&mut rows, row.cells())?;
        }
        let mut readings = read_rows(&rows, CellBreak::Column);
        if has_several {
            for reading in &mut readings {
                reading.source = format!("{}, of the sheet “{name}”", reading.source);
            }
        }
        let mut readings = readings.into_iter();
        likeliest.extend(readings.next());
        if likeliest.len() == 1 {
            others.extend(readings);
        }
    }
    likeliest.extend(others);
    Ok(likeliest)
}

fn add_row<'a>(rows: &mut Vec<Row>, cells: impl Iterator<Item = &'a str>) -> Result<()> {
    // Only a first row can be a whole class side by side.
    let width = if rows.is_empty() { MAX_ROWS } else { MAX_WIDTH };
    let row: Row = cells.take(width).map(|cell| tidy(truncate(cell, MAX_CELL_BYTES))).collect();
    if row.iter().all(String::is_empty) {
        return Ok(());
    }
    if rows.len() == MAX_ROWS {
        return Err(too_large("That is too much for one class's register. Paste just its names."));
    }
    rows.push(row);
    Ok(())
}

fn read_rows(rows: &[Row], cell_break: CellBreak) -> Vec<Names> {
    let top = rows.iter().take(ROWS_ABOVE_HEADER).enumerate();
    let headers = top.filter_map(|(index, row)| Some((index, columns::named_in(row)?)));
    // A title such as "Pupils" may stand above the real header, which has more cells.
    let header = headers.min_by_key(|(index, _)| Reverse(rows[*index].iter().filter(|cell| !cell.is_empty()).count()));
    let (heading, pupils, mut choices) = match header {
        Some((index, choices)) => (&rows[index][..], &rows[index + 1..], choices),
        None => (&[][..], rows, Vec::new()),
    };
    // Under a lone title such as "Name", a comma is inside the names.
    if cell_break == CellBreak::CommaAndSpace && heading.len() == 1 && pupils.iter().any(|row| row.len() == 2) {
        choices = vec![Columns::Two { forename: 1, surname: 0 }];
    }
    choices.extend(columns::guessed(pupils, cell_break));
    let read = |columns: Columns| {
        let names = pupils.iter().flat_map(|row| columns.names_in(row)).take(MAX_ROWS).collect();
        Names { source: columns.describe(heading, rows.iter().any(|row| row.len() > 1)), names }
    };
    choices.into_iter().map(read).filter(|reading| !reading.names.is_empty()).collect()
}

/// Takes off a bullet, or a number such as `1.`, `1)` or `1 `.
fn without_numbering(line: &str) -> &str {
    let is_bullet = |sign: char| "-*•·–".contains(sign) || ('\u{e000}'..='\u{f8ff}').contains(&sign);
    let trimmed = line.trim_start_matches(' ');
    if let Some(rest) = trimmed.strip_prefix(is_bullet) {
        return rest.trim_start();
    }
    let after_digits = trimmed.trim_start_matches(|sign: char| sign.is_ascii_digit());
    // A number before a tab is a column of its own, and the header has a cell above it.
    match after_digits.strip_prefix(['.', ')', ' ']).map(|rest| rest.trim_start_matches(' ')) {
        Some(rest) if after_digits != trimmed && rest.starts_with(char::is_alphabetic) => rest,
        _ => line,
    }
}
