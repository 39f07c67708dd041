//! A story's Z-code, and what its header says of it.

use crate::alphabet::Alphabet;

/// Where things are in the header.
pub mod header {
    pub const FLAGS_1: u16 = 0x01;
    pub const RELEASE: u16 = 0x02;
    pub const START: u16 = 0x06;
    pub const DICTIONARY: u16 = 0x08;
    pub const OBJECTS: u16 = 0x0a;
    pub const GLOBALS: u16 = 0x0c;
    pub const STATIC_MEMORY: u16 = 0x0e;
    pub const FLAGS_2: u16 = 0x10;
    pub const SERIAL: u16 = 0x12;
    pub const ABBREVIATIONS: u16 = 0x18;
    pub const LENGTH: u16 = 0x1a;
    pub const CHECKSUM: u16 = 0x1c;
    pub const INTERPRETER: u16 = 0x1e;
    pub const SCREEN_IN_CHARACTERS: u16 = 0x20;
    pub const SCREEN_IN_UNITS: u16 = 0x22;
    pub const FONT_SIZE: u16 = 0x26;
    pub const ROUTINE_OFFSET: u16 = 0x28;
    pub const STRING_OFFSET: u16 = 0x2a;
    pub const DEFAULT_COLOURS: u16 = 0x2c;
    pub const STANDARD: u16 = 0x32;
    pub const ALPHABET: u16 = 0x34;
    pub const EXTENSION: u16 = 0x36;
    pub const END: usize = 0x40;
}

/// More than the longest instruction, not counting any text in it.
pub const INSTRUCTION_BYTES: usize = 32;
/// Past the furthest that any version's addresses reach.
const MAX_CODE_BYTES: usize = 1 << 20;

/// A story, ready to run. Nothing in it changes, so all its readers share one.
#[derive(Debug)]
pub struct Story {
    /// The code, and then enough zeros for an instruction to be read whole from anywhere in it.
    pub(super) bytes: Box<[u8]>,
    pub(super) version: u8,
    /// How much of its start the story may change.
    pub(super) dynamic_length: usize,
    pub(super) alphabet: Alphabet,
    pub(super) is_intact: bool,
    /// A packed address is shifted by this much, and then has one of the offsets added.
    packing: u32,
    routine_offset: usize,
    string_offset: usize,
}

impl Story {
    /// Checks the header of bare Z-code. A refusal names the cause.
    pub fn load(code: &[u8]) -> Result<Self, String> {
        let (version, packing, length_unit) = match code.first() {
            Some(3) => (3, 1, 2),
            Some(&version @ (4 | 5)) => (version, 2, 4),
            Some(7) => (7, 2, 8),
            Some(8) => (8, 3, 8),
            Some(version @ (1 | 2 | 6)) => {
                return Err(format!("This is Z-code version {version}. Parlour plays versions 3, 4, 5, 7 and 8."));
            }
            _ => return Err("This is not Z-code.".into()),
        };
        let (code, word) =
            (&code[..code.len().min(MAX_CODE_BYTES)], |place: u16| usize::from(word_in(code, place.into())));
        // The earliest stories give no length.
        let (length, dynamic_length) = (word(header::LENGTH) * length_unit, word(header::STATIC_MEMORY));
        let needed = length.max(dynamic_length).max(word(header::START) + 1).max(header::END);
        if code.len() < needed {
            let found = code.len();
            return Err(format!("This story file is cut off: it has {found} bytes of {needed}. Download it again."));
        }
        if dynamic_length < header::END || word(header::START) < header::END {
            return Err("This is not Z-code, or its header is damaged.".into());
        }
        let summed = code.get(header::END..if length == 0 { code.len() } else { length }).unwrap_or_default();
        let sum = summed.iter().fold(0_u16, |sum, &byte| sum.wrapping_add(byte.into()));
        let offset = |place| if version == 7 { 8 * word(place) } else { 0 };
        Ok(Self {
            bytes: [code, &[0; INSTRUCTION_BYTES]].concat().into(),
            alphabet: if version >= 5 { own_alphabet(code) } else { Alphabet::new(None, None) },
            is_intact: usize::from(sum) == word(header::CHECKSUM),
            routine_offset: offset(header::ROUTINE_OFFSET),
            string_offset: offset(header::STRING_OFFSET),
            version,
            dynamic_length,
            packing,
        })
    }

    /// How many bytes of its file it holds.
    pub fn file_length(&self) -> usize {
        self.bytes.len() - INSTRUCTION_BYTES
    }

    /// A word of the header, as the file has it.
    pub(super) fn header(&self, place: u16) -> u16 {
        word_in(&self.bytes, place.into())
    }

    /// The memory that can change, as it is at the start.
    pub(super) fn dynamic_memory(&self) -> &[u8] {
        &self.bytes[..self.dynamic_length]
    }

    /// Its release, serial number and checksum, by which a save names it.
    pub(super) fn identity(&self) -> Vec<u8> {
        let parts = [(header::RELEASE, 2), (header::SERIAL, 6), (header::CHECKSUM, 2)];
        parts.iter().flat_map(|&(place, length)| &self.bytes[place.into()..][..length]).copied().collect()
    }

    #[inline]
    pub(super) fn routine_address(&self, packed: u16) -> usize {
        (usize::from(packed) << self.packing) + self.routine_offset
    }

    pub(super) fn string_address(&self, packed: u16) -> usize {
        (usize::from(packed) << self.packing) + self.string_offset
    }
}

/// The word at a place, or zero past the end.
fn word_in(code: &[u8], place: usize) -> u16 {
    code.get(place..).and_then(<[u8]>::first_chunk).map_or(0, |&word| u16::from_be_bytes(word))
}

fn own_alphabet(code: &[u8]) -> Alphabet {
    const UNICODE_WORD: usize = 3;
    let table_at = |place: usize| Some(usize::from(word_in(code, place))).filter(|&address| address > 0);
    let letters = table_at(header::ALPHABET.into()).and_then(|address| code.get(address..)?.first_chunk());
    let extension = table_at(header::EXTENSION.into()).filter(|&it| usize::from(word_in(code, it)) >= UNICODE_WORD);
    let extras = extension.and_then(|extension| table_at(extension + 2 * UNICODE_WORD)).map(|table| {
        let count = code.get(table).copied().unwrap_or(0).into();
        (0..count).map(|index: usize| word_in(code, table + 1 + 2 * index)).collect()
    });
    Alphabet::new(letters, extras)
}
