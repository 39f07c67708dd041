//! Unpacking text, and sending it to the screen or to a table in memory.

use super::Machine;
use crate::alphabet::{self, ESCAPE, NEW_LINE};
use crate::fault::Fault;
use crate::prose::Style;
use crate::screen::{COLUMNS, ROWS};
use crate::status::Status;
use crate::story::header;

/// The low byte of the header's second flags, and the two bits in it that are the story's to set.
pub const STORY_FLAGS: u16 = header::FLAGS_2 + 1;
pub const TRANSCRIPT: u8 = 1;
pub const FIXED_PITCH: u8 = 2;

/// The most words that one string can take to read, with those of its abbreviations.
const MAX_STRING_WORDS: usize = 1 << 16;
/// The Standard forbids an abbreviation within another, but some compilers write them.
const MAX_NESTING: u8 = 3;
const MAX_TABLES: usize = 16;
/// What unpacking a word is worth in instructions, and printing a character.
const WORD_COST: usize = 3;
const CHARACTER_COST: usize = 3;

/// What the next five-bit code means.
#[derive(Clone, Copy)]
enum Expecting {
    InRow(usize),
    Abbreviation(u8),
    HighBits,
    LowBits(u8),
}

/// A string as it is unpacked.
#[derive(Default)]
struct Unpacked {
    zscii: Vec<u8>,
    words_read: usize,
}

impl Machine<'_> {
    /// What the status line says just now.
    pub fn status(&self) -> Status {
        const SHOWS_TIME: u8 = 2;
        if self.story.version > 3 {
            let text = |row: &Vec<(char, Style)>| row.iter().map(|cell| cell.0).collect();
            return Status::read(&self.screen.windows.upper.iter().map(text).collect::<Vec<_>>());
        }
        let ([place, first, second], mut name) =
            ([16, 17, 18].map(|global| self.word(self.globals.wrapping_add(2 * global))), Unpacked::default());
        // A name that does not read is no reason to take the turn back.
        self.name_address(place).and_then(|address| self.unpack(address, 0, &mut name).ok());
        let name = name.zscii.into_iter().filter_map(|zscii| self.story.alphabet.character(zscii)).collect();
        Status::drawn(name, (first as i16, second), self.byte(header::FLAGS_1) & SHOWS_TIME != 0)
    }

    /// Prints the string at an address, and returns the address after it.
    pub(super) fn print_string(&mut self, address: usize) -> Result<usize, Fault> {
        let mut string = Unpacked::default();
        let end = self.unpack(address, 0, &mut string)?;
        self.charge(WORD_COST * (string.words_read + 2));
        string.zscii.into_iter().try_for_each(|zscii| self.print_zscii(zscii)).map(|()| end)
    }

    pub(super) fn print_zscii(&mut self, zscii: u8) -> Result<(), Fault> {
        self.charge(CHARACTER_COST);
        match self.streams.tables.last_mut() {
            _ if zscii == 0 => Ok(()),
            Some((table, length)) => {
                let address = table.wrapping_add(2).wrapping_add(*length);
                *length = length.wrapping_add(1);
                self.set_byte(address, zscii)
            }
            None => self.story.alphabet.character(zscii).map_or(Ok(()), |character| self.show(character)),
        }
    }

    pub(super) fn print_unicode(&mut self, character: char) -> Result<(), Fault> {
        self.charge(4 * CHARACTER_COST);
        if self.streams.tables.is_empty() {
            return self.show(character);
        }
        self.print_zscii(self.story.alphabet.zscii(character).unwrap_or(b'?'))
    }

    /// Bit 0 says that a character can be printed, and bit 1 that it can be typed.
    pub(super) fn check_unicode(&mut self, code: u16) -> u16 {
        self.charge(4 * CHARACTER_COST);
        alphabet::printable(code)
            .map_or(0, |character| if self.story.alphabet.zscii(character).is_some() { 3 } else { 1 })
    }

    /// Prints a rectangle of characters, down from the cursor.
    pub(super) fn print_table(&mut self, table: u16, (width, height): (u16, u16), skip: u16) -> Result<(), Fault> {
        if usize::from(width.max(1)) * usize::from(height) > usize::from(u16::MAX) {
            return Err(Fault::Flood);
        }
        let (top, left) = self.screen.windows.cursor;
        for row in 0..height {
            match row {
                0 => {}
                _ if self.screen.windows.is_upper_selected => self.screen.move_cursor(top + usize::from(row), left),
                _ => self.print_zscii(NEW_LINE)?,
            }
            let start = table.wrapping_add(row.wrapping_mul(width.wrapping_add(skip)));
            self.charge(CHARACTER_COST);
            (0..width).try_for_each(|column| self.print_zscii(self.byte(start.wrapping_add(column))))?;
        }
        Ok(())
    }

    /// Turns a stream on, or off if its number is below zero. Every reading has a transcript of its text and its
    /// commands, so streams 2 and 4 need nothing more.
    pub(super) fn select_stream(&mut self, stream: i16, table: u16) -> Result<(), Fault> {
        match stream {
            1 | -1 => self.streams.is_screen_off = stream < 0,
            2 => self.memory[usize::from(STORY_FLAGS)] |= TRANSCRIPT,
            -2 => self.memory[usize::from(STORY_FLAGS)] &= !TRANSCRIPT,
            3 if self.streams.tables.len() >= MAX_TABLES => return Err(Fault::TooManyStreams),
            3 => self.streams.tables.push((table, 0)),
            -3 => self.streams.tables.pop().map_or(Ok(()), |(table, length)| self.set_word(table, length))?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn split_window(&mut self, rows: u16) -> Result<(), Fault> {
        self.charge(ROWS + self.screen.windows.upper.iter().map(Vec::len).sum::<usize>() / 2);
        self.screen.split(rows.into())?;
        if self.story.version == 3 {
            self.screen.clear_upper();
        }
        Ok(())
    }

    /// Window 0 is the lower and 1 the upper. -2 is both, and -1 also takes the upper one away.
    pub(super) fn erase_window(&mut self, window: i16) -> Result<(), Fault> {
        self.charge(COLUMNS);
        if matches!(window, 1 | -1 | -2) {
            self.screen.clear_upper();
        }
        if matches!(window, -2..=0) {
            self.screen.clear_lower();
        }
        if window == -1 {
            self.screen.select(false);
            self.screen.split(0)?;
        }
        Ok(())
    }

    pub(super) fn get_cursor(&mut self, array: u16) -> Result<(), Fault> {
        let (row, column) = self.screen.windows.cursor;
        self.set_word(array, row as u16 + 1)?;
        self.set_word(array.wrapping_add(2), column as u16 + 1)
    }

    /// Styles add up, until 0 takes them all away.
    pub(super) fn set_style(&mut self, bits: u16) {
        let style = &mut self.screen.windows.style;
        *style = Style(if bits == 0 { 0 } else { style.0 | bits as u8 & 0x0f });
    }

    /// Returns the font that there was, or 0 to decline one. Font 0 only asks.
    pub(super) fn set_font(&mut self, font: u16) -> u16 {
        const NORMAL: u16 = 1;
        const FIXED: u16 = 4;
        let is_fixed = &mut self.screen.windows.has_fixed_font;
        let before = if *is_fixed { FIXED } else { NORMAL };
        match font {
            0 => {}
            NORMAL | FIXED => *is_fixed = font == FIXED,
            _ => return 0,
        }
        before
    }

    fn show(&mut self, character: char) -> Result<(), Fault> {
        let is_fixed_forced = self.byte(STORY_FLAGS) & FIXED_PITCH != 0;
        if self.streams.is_screen_off { Ok(()) } else { self.screen.print(character, is_fixed_forced) }
    }

    fn unpack(&self, mut address: usize, nesting: u8, string: &mut Unpacked) -> Result<usize, Fault> {
        let mut expecting = Expecting::InRow(0);
        loop {
            let word = self.far_word(address)?;
            (address, string.words_read) = (address + 2, string.words_read + 1);
            if string.words_read > MAX_STRING_WORDS || nesting > MAX_NESTING {
                return Err(Fault::Flood);
            }
            for code in [word >> 10, word >> 5, word].map(|bits| bits as u8 & 0x1f) {
                expecting = self.unpack_code(code, expecting, nesting, string)?;
            }
            if word & 0x8000 != 0 {
                return Ok(address);
            }
        }
    }

    fn unpack_code(
        &self,
        code: u8,
        expecting: Expecting,
        nesting: u8,
        string: &mut Unpacked,
    ) -> Result<Expecting, Fault> {
        match (expecting, code) {
            (Expecting::InRow(_), 0) => string.zscii.push(b' '),
            (Expecting::InRow(_), 1..=3) => return Ok(Expecting::Abbreviation(code - 1)),
            (Expecting::InRow(_), 4 | 5) => return Ok(Expecting::InRow(usize::from(code) - 3)),
            (Expecting::InRow(2), ESCAPE) => return Ok(Expecting::HighBits),
            (Expecting::InRow(row), _) => string.zscii.push(self.story.alphabet.unpack(row, code)),
            (Expecting::HighBits, _) => return Ok(Expecting::LowBits(code)),
            (Expecting::LowBits(high), _) => string.zscii.push(if high < 8 { high << 5 | code } else { b'?' }),
            (Expecting::Abbreviation(bank), _) => {
                let entry = self.word(header::ABBREVIATIONS).wrapping_add(2 * u16::from(32 * bank + code));
                self.unpack(2 * usize::from(self.word(entry)), nesting + 1, string)?;
            }
        }
        Ok(Expecting::InRow(0))
    }
}
