//! Sending text to the output streams, and the opcodes that work the screen.

use parlour_reading::{COLUMNS, Fault, Status, Style};

use super::header_flags::{FLAGS_2_LOW_BYTE, FORCE_FIXED_PITCH, IS_TIME_GAME, TRANSCRIPTING};
use super::strings::DecodedString;
use super::{FIRST_GLOBAL, Machine};
use crate::alphabet::{self, NEW_LINE};
use crate::screen::{ROWS, Window, Windows};
use crate::story::header;

/// How deeply the Standard lets output stream 3 be nested.
const MAX_MEMORY_STREAMS: usize = 16;

// What each piece of work costs, in instructions.
const STRING_COST: usize = 6;
const STRING_WORD_COST: usize = 3;
const CHARACTER_COST: usize = 3;
const UNICODE_LOOKUP_COST: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct OutputStreams {
    pub is_screen_off: bool,
    /// While there are any, text goes to the last of these and nowhere else.
    pub tables: Vec<MemoryStream>,
}

/// Output stream 3, which writes to a table: one word for the length, and then the text.
#[derive(Clone, Copy, Debug)]
pub struct MemoryStream {
    pub table: u16,
    pub length: u16,
}

impl Machine<'_> {
    /// What the status line says just now. `last` is how things stood before this turn, unless the story is new.
    pub fn status(&self, last: Option<(&Windows, &Status)>) -> Status {
        // In version 3, the first global is the location, and the next two are the numbers to show.
        let globals: Vec<u16> = (FIRST_GLOBAL..=u8::MAX).map(|it| self.word(self.global_address(it))).collect();
        let location = self.short_name(globals[0]);
        let status = match self.story.version {
            3 if self.byte(header::FLAGS_1) & IS_TIME_GAME != 0 => {
                Status::of_time_game(&location, globals[1] as i16, globals[2])
            }
            3 => Status::of_score_game(&location, globals[1] as i16, globals[2]),
            _ => self.read_status_line(&globals, last),
        };
        // Many later stories keep to that too.
        let is_location = !location.is_empty() && status.place.starts_with(&location);
        Status { room: is_location.then_some(globals[0]), ..status }
    }

    fn read_status_line(&self, globals: &[u16], last: Option<(&Windows, &Status)>) -> Status {
        let redrawn = self.screen.redrawn_top_rows();
        let top_rows = self.screen.windows.top_rows();
        let globals = &Vec::from_iter(globals.iter().map(|global| i32::from(global.cast_signed())));
        let Some((last_windows, last_status)) = last else {
            return Status::read(&redrawn.unwrap_or(top_rows), globals, &[], None);
        };
        let last_rows = last_windows.top_rows();
        if redrawn.is_none() && top_rows == last_rows {
            return last_status.clone();
        }
        Status::read(&redrawn.unwrap_or(top_rows), globals, &last_rows, last_status.turn_label.as_deref())
    }

    fn short_name(&self, object: u16) -> String {
        let mut name = DecodedString::default();
        if let Some(address) = self.short_name_address(object) {
            // A name that does not decode is no reason to take the turn back.
            let _ = self.decode_string(address, 0, &mut name);
        }
        name.zscii.into_iter().filter_map(|zscii| self.story.alphabet.to_unicode(zscii)).collect()
    }

    /// Prints the string at an address, and returns the address after it.
    pub(super) fn print_string(&mut self, address: usize) -> Result<usize, Fault> {
        let mut string = DecodedString::default();
        let end = self.decode_string(address, 0, &mut string)?;
        self.charge(STRING_COST + STRING_WORD_COST * string.words_read);
        self.print_all(&string.zscii)?;
        Ok(end)
    }

    pub(super) fn print_all(&mut self, text: &[u8]) -> Result<(), Fault> {
        for &zscii in text {
            self.print_zscii(zscii)?;
        }
        Ok(())
    }

    pub(super) fn print_zscii(&mut self, zscii: u8) -> Result<(), Fault> {
        self.charge(CHARACTER_COST);
        if zscii == 0 {
            return Ok(());
        }
        if let Some(stream) = self.streams.tables.last_mut() {
            let address = stream.table.wrapping_add(2).wrapping_add(stream.length);
            stream.length = stream.length.wrapping_add(1);
            return self.set_byte(address, zscii);
        }
        match self.story.alphabet.to_unicode(zscii) {
            Some(character) => self.print_to_screen(character),
            None => Ok(()),
        }
    }

    pub(super) fn print_unicode(&mut self, character: char) -> Result<(), Fault> {
        self.charge(UNICODE_LOOKUP_COST);
        if self.streams.tables.is_empty() {
            return self.print_to_screen(character);
        }
        self.print_zscii(self.story.alphabet.to_zscii(character).unwrap_or(b'?'))
    }

    pub(super) fn check_unicode(&mut self, code: u16) -> u16 {
        const CAN_PRINT: u16 = 1;
        const CAN_TYPE: u16 = 2;

        self.charge(UNICODE_LOOKUP_COST);
        let Some(character) = alphabet::printable(code) else { return 0 };
        if self.story.alphabet.to_zscii(character).is_some() { CAN_PRINT | CAN_TYPE } else { CAN_PRINT }
    }

    /// Prints a rectangle of characters, down from the cursor. The table has `skip` bytes between its rows.
    pub(super) fn print_table(&mut self, table: u16, width: u16, height: u16, skip: u16) -> Result<(), Fault> {
        let area = usize::from(width.max(1)) * usize::from(height);
        if area > usize::from(u16::MAX) {
            return Err(Fault::TooMuchText);
        }
        let corner = self.screen.windows.cursor;
        for row in 0..height {
            if row > 0 {
                if self.screen.windows.is_upper_selected {
                    self.screen.move_cursor(corner.row + usize::from(row), corner.column);
                } else {
                    self.print_zscii(NEW_LINE)?;
                }
            }
            self.charge(CHARACTER_COST);
            let start = table.wrapping_add(row.wrapping_mul(width.wrapping_add(skip)));
            for column in 0..width {
                self.print_zscii(self.byte(start.wrapping_add(column)))?;
            }
        }
        Ok(())
    }

    /// Turns a stream on, or off if its number is negative. Every reading has a transcript of its text and its
    /// commands, so stream 2 needs only its flag, and stream 4 needs nothing.
    pub(super) fn select_stream(&mut self, number: i16, table: u16) -> Result<(), Fault> {
        const SCREEN: u16 = 1;
        const TRANSCRIPT: u16 = 2;
        const MEMORY: u16 = 3;

        let is_on = number > 0;
        match number.unsigned_abs() {
            SCREEN => self.streams.is_screen_off = !is_on,
            TRANSCRIPT if is_on => self.memory[usize::from(FLAGS_2_LOW_BYTE)] |= TRANSCRIPTING,
            TRANSCRIPT => self.memory[usize::from(FLAGS_2_LOW_BYTE)] &= !TRANSCRIPTING,
            MEMORY if is_on => {
                if self.streams.tables.len() >= MAX_MEMORY_STREAMS {
                    return Err(Fault::TooManyStreams);
                }
                self.streams.tables.push(MemoryStream { table, length: 0 });
            }
            MEMORY => {
                if let Some(stream) = self.streams.tables.pop() {
                    self.set_word(stream.table, stream.length)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn split_window(&mut self, rows: u16) -> Result<(), Fault> {
        self.charge(ROWS + self.screen.windows.upper_cell_count() / 2);
        self.screen.split(rows.into())?;
        if self.story.version == 3 {
            self.screen.clear_upper();
        }
        Ok(())
    }

    pub(super) fn erase_window(&mut self, window: i16) -> Result<(), Fault> {
        const LOWER: i16 = 0;
        const UPPER: i16 = 1;
        const BOTH_AND_UNSPLIT: i16 = -1;
        const BOTH: i16 = -2;

        self.charge(COLUMNS);
        if matches!(window, UPPER | BOTH | BOTH_AND_UNSPLIT) {
            self.screen.clear_upper();
        }
        if matches!(window, LOWER | BOTH | BOTH_AND_UNSPLIT) {
            self.screen.clear_lower();
        }
        if window == BOTH_AND_UNSPLIT {
            self.screen.select(Window::Lower);
            self.screen.split(0)?;
        }
        Ok(())
    }

    /// Values other than 1 have a meaning only in version 6.
    pub(super) fn erase_line(&mut self, value: u16) {
        if value == 1 {
            self.screen.clear_line();
        }
    }

    /// A story counts rows and columns from 1. A negative row has a meaning only in version 6.
    pub(super) fn set_cursor(&mut self, row: u16, column: u16) {
        if row as i16 >= 0 {
            self.screen.move_cursor(row.saturating_sub(1).into(), column.saturating_sub(1).into());
        }
    }

    pub(super) fn get_cursor(&mut self, array: u16) -> Result<(), Fault> {
        let cursor = self.screen.windows.cursor;
        self.set_word(array, cursor.row as u16 + 1)?;
        self.set_word(array.wrapping_add(2), cursor.column as u16 + 1)
    }

    /// Styles add up, until 0 takes them all away.
    pub(super) fn set_text_style(&mut self, bits: u16) {
        const KNOWN_STYLES: u16 = 0x0f;

        let style = &mut self.screen.windows.style;
        *style = if bits == 0 { Style::ROMAN } else { style.with(Style(bits & KNOWN_STYLES)) };
    }

    /// Returns the previous font, or 0 if the new one is not available.
    pub(super) fn set_font(&mut self, font: u16) -> u16 {
        const UNCHANGED: u16 = 0;
        const NORMAL: u16 = 1;
        const FIXED_PITCH: u16 = 4;

        let has_fixed_font = &mut self.screen.windows.has_fixed_font;
        let previous = if *has_fixed_font { FIXED_PITCH } else { NORMAL };
        match font {
            UNCHANGED => {}
            NORMAL => *has_fixed_font = false,
            FIXED_PITCH => *has_fixed_font = true,
            _ => return 0,
        }
        previous
    }

    fn print_to_screen(&mut self, character: char) -> Result<(), Fault> {
        if self.streams.is_screen_off {
            return Ok(());
        }
        let is_fixed_pitch_forced = self.byte(FLAGS_2_LOW_BYTE) & FORCE_FIXED_PITCH != 0;
        self.screen.print(character, is_fixed_pitch_forced)
    }
}
