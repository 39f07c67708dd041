//! Numbers, dates and times as Excel displays them.

use std::collections::HashMap;

use calamine::Data;
use encoding_rs::{UTF_16LE, WINDOWS_1252};
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use super::xls_cost::{BEGINNING, FORMULA_CELL, NUMBER_CELLS, NUMBER_FORMAT, Record, SHEET, number, records};

/// Excel allows no longer code.
const MAX_CODE_BYTES: usize = 255;
const CELL_STYLE: u16 = 0x00e0;
const ONE_NUMBER_CELLS: [u16; 3] = [0x0203, 0x027e, FORMULA_CELL];

/// The code of a format. A few built-in ones follow the computer's own settings, which the file does not have.
pub fn code(id: Option<u32>, stated: &str) -> &str {
    match id {
        Some(14 | 27..=31 | 36 | 50..=58) => "yyyy-mm-dd",
        Some(22) => "yyyy-mm-dd h:mm",
        _ => stated,
    }
}

/// A cell's text. A formula that has failed has none.
pub fn display(value: &Data, code: Option<&str>, is_1904: bool) -> String {
    match value {
        Data::Int(number) => display_number(*number as f64, code, is_1904),
        Data::Float(number) => display_number(*number, code, is_1904),
        Data::DateTime(date) => display_number(date.as_f64(), code, is_1904),
        Data::Error(_) => String::new(),
        other => other.to_string(),
    }
}

fn display_number(value: f64, code: Option<&str>, is_1904: bool) -> String {
    let code = code.filter(|code| !["General", "@"].contains(code) && code.len() <= MAX_CODE_BYTES);
    let Some(code) = code.filter(|_| value.abs() < 1e15) else { return value.to_string() };
    let date_system = if is_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
    let options = FormatOptions { date_system, ..FormatOptions::default() };
    // The library overflows on some codes that no spreadsheet would write.
    let displayed = std::panic::catch_unwind(|| NumberFormat::parse(code).ok()?.try_format(value, &options).ok());
    displayed.ok().flatten().filter(|text| !text.is_empty()).unwrap_or_else(|| value.to_string())
}

/// The formats of the numbers in an `.xls` workbook, which calamine does not give.
#[derive(Default)]
pub struct XlsFormats {
    /// The workbook's own codes, by the id of their format.
    codes: HashMap<usize, String>,
    /// The id of each style's format.
    styles: Vec<usize>,
    /// The style of the number at a sheet, row and column.
    cells: HashMap<[u16; 3], u16>,
}

impl XlsFormats {
    pub fn of(stream: &[u8]) -> Self {
        let mut formats = Self::default();
        let mut sheet_offsets = Vec::new();
        let mut sheet = 0;
        for Record { offset, kind, data } in records(stream) {
            let word = |at: usize| number(data, at, 2).unwrap_or(0);
            let mut add_cell = |index: usize| {
                let place = [sheet, word(0), word(2) + index].map(|part| part as u16);
                // A chart on the sheet has numbered cells too, which come after the sheet's own.
                formats.cells.entry(place).or_insert(word(4 + 6 * index) as u16);
            };
            match kind {
                NUMBER_CELLS => (0..data.len().saturating_sub(6) / 6).for_each(add_cell),
                _ if ONE_NUMBER_CELLS.contains(&kind) => add_cell(0),
                SHEET => sheet_offsets.push(number(data, 0, 4)),
                BEGINNING => sheet = sheet_offsets.iter().position(|&start| start == Some(offset)).unwrap_or(sheet),
                CELL_STYLE => formats.styles.push(word(2)),
                NUMBER_FORMAT if data.len() > 5 => {
                    let (code, ..) = match data[3..5] {
                        [0, 1] => UTF_16LE.decode(&data[5..]),
                        [0, _] => WINDOWS_1252.decode(&data[5..]),
                        // Excel 95 gives the length in one byte, and no width.
                        _ => WINDOWS_1252.decode(&data[3..]),
                    };
                    formats.codes.insert(word(0), code.into_owned());
                }
                _ => {}
            }
        }
        formats
    }

    pub fn code(&self, sheet: usize, row: usize, column: usize) -> Option<&str> {
        let style = self.cells.get(&[sheet, row, column].map(|part| part as u16))?;
        let id = *self.styles.get(usize::from(*style))?;
        let own = self.codes.get(&id).map(String::as_str);
        own.or_else(|| Some(code(Some(id as u32), ssfmt::format_code_from_id(id as u32).unwrap_or("General"))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(kind: u16, data: &[u8]) -> Vec<u8> {
        [&kind.to_le_bytes(), &(data.len() as u16).to_le_bytes(), data].concat()
    }

    #[test]
    fn a_cell_keeps_its_format_from_any_version_of_excel_and_whatever_chart_follows() {
        let first_cell_with_style = |style| record(ONE_NUMBER_CELLS[0], &[0, 0, 0, 0, style, 0]);
        for format in [&b"\xa4\0\x03d.m"[..], b"\xa4\0\x03\0\0d.m", b"\xa4\0\x03\0\x01d\0.\0m\0"] {
            let styles = [record(CELL_STYLE, &[0, 0, 0, 0]), record(CELL_STYLE, &[0, 0, 0xa4, 0])].concat();
            let stream = [record(NUMBER_FORMAT, format), styles, first_cell_with_style(1), first_cell_with_style(0)];
            assert_eq!(XlsFormats::of(&stream.concat()).code(0, 0, 0), Some("d.m"));
        }
    }
}
