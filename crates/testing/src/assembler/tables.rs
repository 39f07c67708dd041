//! The header, the objects and the dictionary.

use std::collections::BTreeSet;

use super::text::{encode_dictionary_word, encode_string};
use super::{
    ABBREVIATIONS, Assembler, CODE, DICTIONARY, GLOBALS, OBJECTS, PARSE_BUFFER, PROPERTY_TABLES, ROUTINE_OFFSET,
    TEXT_BUFFER,
};

/// The addresses of the header's fields.
mod header {
    pub const VERSION: usize = 0x00;
    pub const RELEASE: usize = 0x02;
    pub const HIGH_MEMORY: usize = 0x04;
    pub const INITIAL_PC: usize = 0x06;
    pub const DICTIONARY: usize = 0x08;
    pub const OBJECTS: usize = 0x0a;
    pub const GLOBALS: usize = 0x0c;
    pub const STATIC_MEMORY: usize = 0x0e;
    pub const SERIAL: usize = 0x12;
    pub const ABBREVIATIONS: usize = 0x18;
    pub const FILE_LENGTH: usize = 0x1a;
    pub const CHECKSUM: usize = 0x1c;
    pub const ROUTINE_OFFSET: usize = 0x28;
    pub const END: usize = 0x40;
}

const MAX_TYPED_CHARACTERS: u8 = 60;
const MAX_TYPED_WORDS: u8 = 8;
const PROPERTY_TABLE_BYTES: usize = 0x20;
const DICTIONARY_ENTRY_BYTES: u8 = 7;

struct Object {
    name: &'static str,
    parent: u8,
    child: u8,
}

const OBJECT_TREE: [Object; 3] = [
    Object { name: "Hall", parent: 0, child: 2 },
    Object { name: "lamp", parent: 1, child: 0 },
    Object { name: "Cave", parent: 0, child: 0 },
];

impl Assembler {
    pub(super) fn write_tables(&mut self, source: &str) {
        self.write_header();
        self.bytes[TEXT_BUFFER] = MAX_TYPED_CHARACTERS;
        self.bytes[PARSE_BUFFER] = MAX_TYPED_WORDS;
        // Property 7 has the default value 42.
        self.set_word(OBJECTS + 2 * (7 - 1), 42);
        for (index, object) in OBJECT_TREE.iter().enumerate() {
            self.write_object(index, object);
        }
        self.write_dictionary(source);
    }

    pub(super) fn write_length_and_checksum(&mut self) {
        let length_unit = match self.version {
            3 => 2,
            4 | 5 => 4,
            _ => 8,
        };
        self.set_word(header::FILE_LENGTH, self.bytes.len() / length_unit);
        let checksum = self.bytes[header::END..].iter().map(|&byte| usize::from(byte)).sum();
        self.set_word(header::CHECKSUM, checksum);
    }

    fn write_header(&mut self) {
        self.bytes[header::VERSION] = self.version;
        self.set_word(header::RELEASE, 1);
        self.set_word(header::HIGH_MEMORY, CODE);
        self.set_word(header::INITIAL_PC, CODE);
        self.set_word(header::DICTIONARY, DICTIONARY);
        self.set_word(header::OBJECTS, OBJECTS);
        self.set_word(header::GLOBALS, GLOBALS);
        self.set_word(header::STATIC_MEMORY, DICTIONARY);
        self.set_bytes(header::SERIAL, b"261229");
        self.set_word(header::ABBREVIATIONS, ABBREVIATIONS);
        self.set_word(header::ROUTINE_OFFSET, ROUTINE_OFFSET / 8);
    }

    /// Every object has property 5, which is the word 77, and property 3, which is the byte 9.
    fn write_object(&mut self, index: usize, object: &Object) {
        let name = encode_string(object.name);
        let two_bytes_long = if self.version == 3 { 0x20 } else { 0x40 };
        let mut table = vec![name.len() as u8 / 2];
        table.extend(name);
        table.extend([two_bytes_long | 5, 0, 77]);
        table.extend([3, 9]);
        let table_address = PROPERTY_TABLES + PROPERTY_TABLE_BYTES * index;
        self.set_bytes(table_address, &table);

        // The entries follow the property defaults. Each has its attributes, parent, sibling, child and table.
        if self.version == 3 {
            let entry = OBJECTS + 2 * 31 + 9 * index;
            self.set_bytes(entry + 4, &[object.parent, 0, object.child]);
            self.set_word(entry + 7, table_address);
        } else {
            let entry = OBJECTS + 2 * 63 + 14 * index;
            self.set_word(entry + 6, object.parent.into());
            self.set_word(entry + 10, object.child.into());
            self.set_word(entry + 12, table_address);
        }
    }

    /// The dictionary has every `'word` in the source, and the comma as its one separator.
    fn write_dictionary(&mut self, source: &str) {
        let mut entries = BTreeSet::new();
        for symbol in source.split([' ', '\n']) {
            if let Some(word) = symbol.strip_prefix('\'') {
                entries.insert((encode_dictionary_word(word, self.version), symbol));
            }
        }
        let header = [1, b',', DICTIONARY_ENTRY_BYTES, 0, entries.len() as u8];
        self.set_bytes(DICTIONARY, &header);
        let mut address = DICTIONARY + header.len();
        for (encoded, symbol) in entries {
            self.set_bytes(address, &encoded);
            self.define(symbol, address);
            address += usize::from(DICTIONARY_ENTRY_BYTES);
        }
    }
}
