//! What opening an `.xls` workbook will take, worked out beforehand from its records.
//!
//! calamine copies a shared string for each cell that uses it, and writes out every formula, with no bound of its own.

use std::collections::HashSet;

pub const BEGINNING: u16 = 0x0809;
pub const SHEET: u16 = 0x0085;
const SHARED_STRINGS: u16 = 0x00fc;
const CONTINUATION: u16 = 0x003c;
const STRING_CELL: u16 = 0x00fd;
pub const NUMBER_CELLS: u16 = 0x00bd;
pub const FORMULA_CELL: u16 = 0x0006;
/// Cells of one number, text or truth value each.
const OTHER_CELLS: [u16; 6] = [0x0203, 0x0204, 0x00d6, 0x0205, 0x0207, 0x027e];
const SHARED_FORMULAS: [u16; 2] = [0x04bc, 0x0221];
pub const NUMBER_FORMAT: u16 = 0x041e;
const NAME: u16 = 0x0018;
const MAX_SHEETS: usize = 255;

// The flags of a shared string.
const WIDE_CHARACTERS: u8 = 1;
const HAS_PHONETICS: u8 = 4;
const HAS_FORMAT_RUNS: u8 = 8;

/// The memory that a workbook takes once it is open.
pub struct Cost {
    pub bytes: usize,
    /// How many cells that allows for, counting the empty ones between the others.
    pub max_cells: usize,
}

/// The cost of a workbook, unless its sheets do not each begin at a record of their own.
pub fn of(stream: &[u8]) -> Option<Cost> {
    /// A cell is gathered, put in a grid, and copied with its sheet. Its format is kept too.
    const BYTES_PER_CELL: usize = 110;
    const BYTES_PER_GRID_PLACE: usize = 40;
    const BYTES_PER_STRING: usize = 48;
    let of_kind = |wanted| records(stream).filter(move |record| record.kind == wanted);
    let sheets: Vec<usize> =
        of_kind(SHEET).take(MAX_SHEETS + 1).map(|sheet| number(sheet.data, 0, 4)).collect::<Option<_>>()?;
    let starts: HashSet<usize> =
        of_kind(BEGINNING).map(|record| record.offset).filter(|offset| sheets.contains(offset)).collect();
    if sheets.len() > MAX_SHEETS || starts.len() != sheets.len() || of_kind(SHARED_STRINGS).nth(1).is_some() {
        return None;
    }
    let lengths = string_lengths(stream);
    let longest = |kinds: &[u16]| {
        let matching = records(stream).filter(|record| kinds.contains(&record.kind));
        matching.map(|record| record.data.len()).max().unwrap_or(0)
    };
    let shared_formula = longest(&SHARED_FORMULAS);
    // A few bytes of a formula can stand for a name, which is written out in full.
    let growth = 4 + longest(&[NAME, SHEET]).min(512) / 2;
    let mut cells = 0;
    let mut text: usize = lengths.iter().map(|&length| BYTES_PER_STRING + usize::from(length)).sum();
    for Record { kind, data, .. } in records(stream) {
        let string = || number(data, 6, 4).and_then(|index| lengths.get(index)).map_or(u16::MAX, |&length| length);
        let (count, bytes) = match kind {
            STRING_CELL => (1, 3 * usize::from(string())),
            NUMBER_CELLS => (data.len() / 6, 0),
            FORMULA_CELL => (2, growth * (data.len().saturating_sub(20) + shared_formula)),
            kind if OTHER_CELLS.contains(&kind) => (1, 3 * data.len()),
            NAME | SHEET | NUMBER_FORMAT => (1, 3 * data.len()),
            _ => (0, 0),
        };
        cells += count;
        text = text.saturating_add(bytes);
    }
    let max_cells = 2 * cells + 300_000;
    let grid_bytes = BYTES_PER_CELL * cells + BYTES_PER_GRID_PLACE * max_cells;
    Some(Cost { bytes: text.saturating_add(grid_bytes), max_cells })
}

pub struct Record<'a> {
    pub offset: usize,
    pub kind: u16,
    pub data: &'a [u8],
}

pub fn records(stream: &[u8]) -> impl Iterator<Item = Record<'_>> {
    let at = |offset: usize| {
        let kind = number(stream, offset, 2)? as u16;
        let length = number(stream, offset + 2, 2)?;
        Some(Record { offset, kind, data: stream.get(offset + 4..offset + 4 + length)? })
    };
    std::iter::successors(at(0), move |last| at(last.offset + 4 + last.data.len()))
}

/// A little-endian number of `width` bytes.
pub fn number(data: &[u8], offset: usize, width: usize) -> Option<usize> {
    let mut bytes = [0; size_of::<usize>()];
    bytes[..width].copy_from_slice(data.get(offset..offset + width)?);
    Some(usize::from_le_bytes(bytes))
}

fn character_width(flags: u8) -> usize {
    if flags & WIDE_CHARACTERS == 0 { 1 } else { 2 }
}

/// How many characters each shared string has, as far as they can be followed.
fn string_lengths(stream: &[u8]) -> Vec<u16> {
    let mut parts = records(stream).skip_while(|record| record.kind != SHARED_STRINGS);
    let mut data = parts.next().and_then(|first| first.data.get(8..)).unwrap_or_default();
    let mut parts = parts.take_while(|record| record.kind == CONTINUATION).map(|record| record.data);
    let next_length = || {
        if data.is_empty() {
            data = parts.next()?;
        }
        let length = number(data, 0, 2)?;
        let flags = *data.get(2)?;
        let runs_width = if flags & HAS_FORMAT_RUNS == 0 { 0 } else { 2 };
        let extra_width = if flags & HAS_PHONETICS == 0 { 0 } else { 4 };
        let mut trailing = 4 * number(data, 3, runs_width)? + number(data, 3 + runs_width, extra_width)?;
        data = &data[3 + runs_width + extra_width..];
        // Characters are one byte or two, and each record that they run on into says which afresh.
        let mut left = length;
        let mut width = character_width(flags);
        while left * width > data.len() {
            left -= data.len() / width;
            let (flags, rest) = parts.next()?.split_first()?;
            data = rest;
            width = character_width(*flags);
        }
        data = &data[left * width..];
        while trailing > data.len() {
            trailing -= data.len();
            data = parts.next()?;
        }
        data = &data[trailing..];
        Some(length as u16)
    };
    std::iter::from_fn(next_length).collect()
}
