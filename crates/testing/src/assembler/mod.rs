//! Small Z-code stories, assembled from text, so that the tests need no compiler.
//!
//! A statement ends at a new line or a semicolon. It is `label:`, `routine NAME LOCALS`, or an instruction by its name
//! in the Standard: `add l1 5 -> sp`, `je g0 'word ?~label`, `print "Text^"`. The variables are `sp`, `l1`… and `g0`….
//! Every story has three objects: 1 is a Hall, which holds 2, a lamp, and 3 is a Cave.

mod code;
mod samples;
mod tables;
mod text;

use std::collections::HashMap;

pub use samples::{blorb, lamp_story};
pub(crate) use samples::{chunk, number};

// Where things are in every story. Static memory begins at the dictionary.
pub const ABBREVIATIONS: usize = 0x40;
const GLOBALS: usize = 0x100;
/// The text buffer for `read`, which a story names as `text`.
const TEXT_BUFFER: usize = 0x300;
/// The parse buffer for `read`, which a story names as `words`.
const PARSE_BUFFER: usize = 0x380;
/// Some unused memory, which a story names as `spare`.
pub const SPARE: usize = 0x400;
pub const OBJECTS: usize = 0x500;
const PROPERTY_TABLES: usize = 0x600;
const DICTIONARY: usize = 0x700;
pub const CODE: usize = 0x900;

/// Version 7 adds this to the packed address of a routine. Other versions ignore it.
const ROUTINE_OFFSET: usize = 0x100;
/// Every version can address a routine, and state a file's length, at a multiple of this.
const ALIGNMENT: usize = 8;

struct Assembler {
    version: u8,
    bytes: Vec<u8>,
    /// The addresses of the labels, routines and dictionary words that have been seen so far.
    symbols: HashMap<String, usize>,
}

/// Assembles a story that begins at its first statement.
pub fn assemble(version: u8, source: &str) -> Vec<u8> {
    let mut assembler = Assembler { version, bytes: Vec::new(), symbols: HashMap::new() };
    assembler.define("text", TEXT_BUFFER);
    assembler.define("words", PARSE_BUFFER);
    assembler.define("spare", SPARE);
    // The first pass finds the symbols, so that the second can refer to those that come later.
    assembler.run_pass(source);
    assembler.run_pass(source);
    assembler.write_length_and_checksum();
    assembler.bytes
}

impl Assembler {
    fn run_pass(&mut self, source: &str) {
        self.bytes = vec![0; CODE];
        self.write_tables(source);
        for statement in source.split(['\n', ';']) {
            self.add_statement(statement.trim());
        }
        self.align();
    }

    fn define(&mut self, symbol: &str, address: usize) {
        self.symbols.insert(symbol.to_owned(), address);
    }

    /// A symbol that has not been seen yet is 0.
    fn address_of(&self, symbol: &str) -> i32 {
        self.symbols.get(symbol).map_or(0, |&address| address as i32)
    }

    fn align(&mut self) {
        self.bytes.resize(self.bytes.len().next_multiple_of(ALIGNMENT), 0);
    }

    fn set_bytes(&mut self, address: usize, bytes: &[u8]) {
        self.bytes[address..][..bytes.len()].copy_from_slice(bytes);
    }

    fn set_word(&mut self, address: usize, word: usize) {
        self.set_bytes(address, &(word as u16).to_be_bytes());
    }
}
