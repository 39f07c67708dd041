//! A story's Z-code, and what its header says of it.

use std::sync::OnceLock;

use parlour_reading::Vocabulary;

use crate::alphabet::Alphabet;

/// The addresses of the header's fields, from section 11 of the Standard.
pub mod header {
    pub const FLAGS_1: u16 = 0x01;
    pub const RELEASE: u16 = 0x02;
    pub const INITIAL_PC: u16 = 0x06;
    pub const DICTIONARY: u16 = 0x08;
    pub const OBJECTS: u16 = 0x0a;
    pub const GLOBALS: u16 = 0x0c;
    pub const STATIC_MEMORY: u16 = 0x0e;
    pub const FLAGS_2: u16 = 0x10;
    pub const SERIAL: u16 = 0x12;
    pub const ABBREVIATIONS: u16 = 0x18;
    pub const FILE_LENGTH: u16 = 0x1a;
    pub const CHECKSUM: u16 = 0x1c;
    pub const INTERPRETER: u16 = 0x1e;
    pub const SCREEN_IN_CHARACTERS: u16 = 0x20;
    pub const SCREEN_IN_UNITS: u16 = 0x22;
    pub const FONT_SIZE: u16 = 0x26;
    pub const ROUTINE_OFFSET: u16 = 0x28;
    pub const STRING_OFFSET: u16 = 0x2a;
    pub const DEFAULT_COLOURS: u16 = 0x2c;
    pub const STANDARD_REVISION: u16 = 0x32;
    pub const ALPHABET_TABLE: u16 = 0x34;
    pub const EXTENSION: u16 = 0x36;
    pub const END: usize = 0x40;
}

/// More than the longest instruction, not counting any text in it.
pub const INSTRUCTION_BYTES: usize = 32;
/// The length of [`Story::identity`].
pub const IDENTITY_BYTES: usize = 10;

/// A story, ready to run. Nothing in it changes, so all its readers share one.
#[derive(Debug)]
pub struct Story {
    /// The code, and then enough zeros for an instruction to be read whole from anywhere in it.
    pub(crate) bytes: Box<[u8]>,
    pub(crate) version: u8,
    /// The length of dynamic memory, which is the part at the start that the story may change.
    pub(crate) dynamic_length: usize,
    pub(crate) alphabet: Alphabet,
    pub(crate) has_valid_checksum: bool,
    pub(crate) vocabulary: OnceLock<Vocabulary>,
    /// A packed address is shifted left by this much, and then has one of the two offsets added.
    packed_address_shift: u32,
    routine_offset: usize,
    string_offset: usize,
}

impl Story {
    /// Checks the header of bare Z-code. An error tells the reader what is wrong.
    pub(crate) fn of_code(code: &[u8]) -> Result<Self, String> {
        let version = supported_version(code)?;
        let header_word = |address: u16| usize::from(word_at(code, address.into()));

        let length_unit = match version {
            3 => 2,
            4 | 5 => 4,
            _ => 8,
        };
        let stated_length = header_word(header::FILE_LENGTH) * length_unit;
        let dynamic_length = header_word(header::STATIC_MEMORY);
        let initial_pc = header_word(header::INITIAL_PC);
        let needed = stated_length.max(dynamic_length).max(initial_pc + 1).max(header::END);
        if code.len() < needed {
            let found = code.len();
            return Err(format!("This story file is cut off: it has {found} bytes of {needed}. Download it again."));
        }
        if dynamic_length < header::END || initial_pc < header::END {
            return Err("This is not Z-code, or its header is damaged.".into());
        }

        // The earliest stories state no length.
        let length = if stated_length == 0 { code.len() } else { stated_length };
        let offset_unit = if version == 7 { 8 } else { 0 };
        Ok(Self {
            bytes: [code, &[0; INSTRUCTION_BYTES]].concat().into(),
            version,
            dynamic_length,
            alphabet: read_alphabet(code, version),
            has_valid_checksum: usize::from(checksum(&code[..length])) == header_word(header::CHECKSUM),
            vocabulary: OnceLock::new(),
            packed_address_shift: match version {
                3 => 1,
                8 => 3,
                _ => 2,
            },
            routine_offset: offset_unit * header_word(header::ROUTINE_OFFSET),
            string_offset: offset_unit * header_word(header::STRING_OFFSET),
        })
    }

    /// How many bytes of its file the story holds.
    pub(crate) fn file_length(&self) -> usize {
        self.bytes.len() - INSTRUCTION_BYTES
    }

    /// A word of the header, as the file has it.
    pub(crate) fn header_word(&self, address: u16) -> u16 {
        word_at(&self.bytes, address.into())
    }

    /// Dynamic memory as the file has it.
    pub(crate) fn dynamic_memory(&self) -> &[u8] {
        &self.bytes[..self.dynamic_length]
    }

    /// The release number, the serial number and the checksum, by which a save names its story.
    pub(crate) fn identity(&self) -> Vec<u8> {
        let field = |address: u16, length: usize| &self.bytes[address.into()..][..length];
        [field(header::RELEASE, 2), field(header::SERIAL, 6), field(header::CHECKSUM, 2)].concat()
    }

    #[inline]
    pub(crate) fn routine_address(&self, packed: u16) -> usize {
        (usize::from(packed) << self.packed_address_shift) + self.routine_offset
    }

    pub(crate) fn string_address(&self, packed: u16) -> usize {
        (usize::from(packed) << self.packed_address_shift) + self.string_offset
    }
}

fn supported_version(code: &[u8]) -> Result<u8, String> {
    match code.first() {
        Some(&version @ (3 | 4 | 5 | 7 | 8)) => Ok(version),
        Some(version @ (1 | 2 | 6)) => {
            Err(format!("This is Z-code version {version}. Parlour plays versions 3, 4, 5, 7 and 8."))
        }
        _ => Err("This is not Z-code.".into()),
    }
}

/// The sum of the bytes after the header.
fn checksum(code: &[u8]) -> u16 {
    let mut sum: u16 = 0;
    for &byte in code.iter().skip(header::END) {
        sum = sum.wrapping_add(byte.into());
    }
    sum
}

/// The word at an address, or zero past the end.
fn word_at(code: &[u8], address: usize) -> u16 {
    match code.get(address..) {
        Some(&[high, low, ..]) => u16::from_be_bytes([high, low]),
        _ => 0,
    }
}

/// Follows the address of an optional table, which is zero if there is no such table.
fn table_address(code: &[u8], pointer: usize) -> Option<usize> {
    match word_at(code, pointer) {
        0 => None,
        address => Some(address.into()),
    }
}

/// From version 5, a story may have its own alphabet table and its own Unicode translation table.
fn read_alphabet(code: &[u8], version: u8) -> Alphabet {
    if version < 5 {
        return Alphabet::new(None, None);
    }
    let address = table_address(code, header::ALPHABET_TABLE.into());
    let alphabet_table = address.and_then(|address| code.get(address..)?.first_chunk());
    Alphabet::new(alphabet_table, read_unicode_table(code))
}

fn read_unicode_table(code: &[u8]) -> Option<Vec<u16>> {
    /// This word of the header extension table has the Unicode table's address.
    const UNICODE_TABLE_WORD: usize = 3;

    let extension = table_address(code, header::EXTENSION.into())?;
    let extension_words = usize::from(word_at(code, extension));
    if extension_words < UNICODE_TABLE_WORD {
        return None;
    }
    let table = table_address(code, extension + 2 * UNICODE_TABLE_WORD)?;
    let count = usize::from(code.get(table).copied().unwrap_or(0));
    Some((0..count).map(|index| word_at(code, table + 1 + 2 * index)).collect())
}
