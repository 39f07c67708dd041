//! The parts of the header in which the interpreter says what it can do.

use parlour_reading::COLUMNS;

use super::Machine;
use crate::screen::ROWS;
use crate::story::header;

// Flags 1, in version 3
pub const IS_TIME_GAME: u8 = 1 << 1;
const TANDY: u8 = 1 << 3;
const NO_STATUS_LINE: u8 = 1 << 4;
const CAN_SPLIT_SCREEN: u8 = 1 << 5;
const VARIABLE_PITCH_BY_DEFAULT: u8 = 1 << 6;

// Flags 1, from version 4
const HAS_BOLD: u8 = 1 << 2;
const HAS_ITALIC: u8 = 1 << 3;
const HAS_FIXED_PITCH: u8 = 1 << 4;
const HAS_TIMED_INPUT: u8 = 1 << 7;

// The bits of Flags 2 that the story may change as it runs. Both are in the low byte.
pub const FLAGS_2_LOW_BYTE: u16 = header::FLAGS_2 + 1;
pub const TRANSCRIPTING: u8 = 1 << 0;
pub const FORCE_FIXED_PITCH: u8 = 1 << 1;

// The bits of Flags 2 that the interpreter clears if it lacks what they ask for, from version 5
const WANTS_PICTURES: u16 = 1 << 3;
const WANTS_MOUSE: u16 = 1 << 5;
const WANTS_SOUNDS: u16 = 1 << 7;
const WANTS_MENUS: u16 = 1 << 8;

/// Flags 3 is this word of the header extension table. Its only bit asks for transparency.
const FLAGS_3_WORD: u16 = 4;

const STANDARD_REVISION: [u8; 2] = [1, 1];
/// This is the one machine for which Beyond Zork draws its map in plain characters (Standard, section 16, remarks).
const APPLE_IIE: u8 = 2;
const INTERPRETER_VERSION: u8 = b'P';
const BLACK: u8 = 2;
const WHITE: u8 = 9;

impl Machine<'_> {
    /// Says that this interpreter has styles, a status line, undo and timed input, but no colours, pictures, sounds,
    /// mouse or menus.
    pub(super) fn write_header(&mut self) {
        let version = self.story.version;
        let rows = ROWS as u8;
        let columns = COLUMNS as u8;

        let flags_1 = if version == 3 {
            let kept = self.byte(header::FLAGS_1) & !(TANDY | NO_STATUS_LINE);
            kept | CAN_SPLIT_SCREEN | VARIABLE_PITCH_BY_DEFAULT
        } else {
            HAS_BOLD | HAS_ITALIC | HAS_FIXED_PITCH | HAS_TIMED_INPUT
        };
        self.set_header_bytes(header::FLAGS_1, &[flags_1]);
        self.set_header_bytes(header::STANDARD_REVISION, &STANDARD_REVISION);
        if version >= 4 {
            self.set_header_bytes(header::INTERPRETER, &[APPLE_IIE, INTERPRETER_VERSION]);
            self.set_header_bytes(header::SCREEN_IN_CHARACTERS, &[rows, columns]);
        }
        if version >= 5 {
            let flags_2 = self.word(header::FLAGS_2) & !(WANTS_PICTURES | WANTS_MOUSE | WANTS_SOUNDS | WANTS_MENUS);
            self.set_header_bytes(header::FLAGS_2, &flags_2.to_be_bytes());
            self.set_header_bytes(header::SCREEN_IN_UNITS, &[0, columns, 0, rows]);
            self.set_header_bytes(header::FONT_SIZE, &[1, 1]);
            self.set_header_bytes(header::DEFAULT_COLOURS, &[WHITE, BLACK]);
            self.clear_flags_3();
        }
    }

    fn set_header_bytes(&mut self, address: u16, bytes: &[u8]) {
        self.memory[address.into()..][..bytes.len()].copy_from_slice(bytes);
    }

    fn clear_flags_3(&mut self) {
        let extension = self.word(header::EXTENSION);
        if extension != 0 && self.word(extension) >= FLAGS_3_WORD {
            // A table outside dynamic memory is left as it is.
            let _ = self.set_word(extension.wrapping_add(2 * FLAGS_3_WORD), 0);
        }
    }
}
