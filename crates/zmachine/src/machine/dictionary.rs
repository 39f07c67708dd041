//! Giving a story what was typed, and finding its words in the story's dictionary.

use std::cmp::Ordering;
use std::ops::Range;

use parlour_reading::Fault;

use super::Machine;
use crate::alphabet::NEW_LINE;
use crate::input::{InputBuffers, MAX_LINE_LENGTH};
use crate::story::header;

/// What encoding a word and looking it up costs, in instructions.
const LOOKUP_COST: usize = 150;
/// How many Z-characters of a word a dictionary keeps, in version 3 and in later versions.
const SHORT_RESOLUTION: usize = 6;
const LONG_RESOLUTION: usize = 9;
/// A parse buffer has its capacity and its count, and then a block for each word.
const PARSE_HEADER_BYTES: u16 = 2;
const PARSE_BLOCK_BYTES: u16 = 4;

impl Machine<'_> {
    /// Finishes a `read`.
    pub fn enter_line(&mut self, buffers: InputBuffers, line: &[u8]) -> Result<(), Fault> {
        let capacity = self.byte(buffers.text);
        let length_address = buffers.text.wrapping_add(1);
        let has_length_byte = self.has_length_byte();
        // From version 5, a story can type the start of the line for the reader, by leaving it in the buffer.
        let preloaded = if has_length_byte { self.byte(length_address).min(capacity) } else { 0 };
        let room = if has_length_byte { capacity - preloaded } else { capacity.saturating_sub(1) };
        let line = &line[..line.len().min(room.into())];

        let start = buffers.text.wrapping_add(self.text_offset() + u16::from(preloaded));
        self.set_bytes(start, line)?;
        if self.screen.windows.is_upper_selected {
            self.print_all(line)?;
            self.print_zscii(NEW_LINE)?;
        }
        if has_length_byte {
            self.set_byte(length_address, preloaded + line.len() as u8)?;
        } else {
            self.set_byte(start.wrapping_add(line.len() as u16), 0)?;
        }
        if buffers.parse != 0 {
            self.tokenise(buffers, 0, false)?;
        }
        // From version 5, `read` stores the key that ended the line.
        if self.story.version >= 5 {
            self.finish_store(NEW_LINE.into())?;
        }
        Ok(())
    }

    /// Finishes a `read` that a timer has ended. It has no text, and no key has ended it.
    pub(super) fn cancel_line(&mut self, buffers: InputBuffers) -> Result<(), Fault> {
        // This is the text's length from version 5, and its closing zero before that.
        self.set_byte(buffers.text.wrapping_add(1), 0)?;
        if buffers.parse != 0 {
            self.set_byte(buffers.parse.wrapping_add(1), 0)?;
        }
        if self.story.version >= 5 {
            self.finish_store(0)?;
        }
        Ok(())
    }

    /// Finishes a `read_char`.
    pub fn enter_key(&mut self, zscii: u8) -> Result<(), Fault> {
        self.finish_store(zscii.into())
    }

    pub fn has_in_dictionary(&mut self, word: &str) -> bool {
        self.look_up(self.word(header::DICTIONARY), word.as_bytes()) != 0
    }

    /// Splits the text buffer into words, and lists them in the parse buffer. Dictionary 0 means the story's own.
    pub(super) fn tokenise(
        &mut self,
        buffers: InputBuffers,
        dictionary: u16,
        skips_unknown: bool,
    ) -> Result<(), Fault> {
        let dictionary = if dictionary == 0 { self.word(header::DICTIONARY) } else { dictionary };
        let separators = self.length_prefixed_bytes(dictionary);
        let line = self.line_in(buffers.text);
        self.charge(LOOKUP_COST + line.len() * (1 + separators.len() / 8));

        let mut words = split_words(&line, &separators);
        let capacity = self.byte(buffers.parse);
        words.truncate(capacity.into());
        self.set_byte(buffers.parse.wrapping_add(1), words.len() as u8)?;
        for (index, word) in words.into_iter().enumerate() {
            let entry = self.look_up(dictionary, &line[word.clone()]);
            if entry == 0 && skips_unknown {
                continue;
            }
            let block = buffers.parse.wrapping_add(PARSE_HEADER_BYTES + PARSE_BLOCK_BYTES * index as u16);
            let [high, low] = entry.to_be_bytes();
            let position = word.start + usize::from(self.text_offset());
            self.set_bytes(block, &[high, low, word.len() as u8, position as u8])?;
        }
        Ok(())
    }

    /// Writes a word as a dictionary would have it.
    pub(super) fn encode_text(&mut self, from: u16, length: u16, to: u16) -> Result<(), Fault> {
        self.charge(LOOKUP_COST);
        let word: Vec<u8> = self.bytes(from, length.min(LONG_RESOLUTION as u16)).collect();
        self.set_bytes(to, &self.encode_word(&word))
    }

    /// From version 5, a text buffer gives its text's length. Before that, the text ends with a zero.
    fn has_length_byte(&self) -> bool {
        self.story.version >= 5
    }

    /// Where the text begins in a text buffer.
    fn text_offset(&self) -> u16 {
        if self.has_length_byte() { 2 } else { 1 }
    }

    fn line_in(&self, text_buffer: u16) -> Vec<u8> {
        let after_capacity = text_buffer.wrapping_add(1);
        if self.has_length_byte() {
            return self.length_prefixed_bytes(after_capacity);
        }
        self.bytes(after_capacity, MAX_LINE_LENGTH.into()).take_while(|&zscii| zscii != 0).collect()
    }

    fn encode_word(&self, word: &[u8]) -> Vec<u8> {
        let resolution = if self.story.version == 3 { SHORT_RESOLUTION } else { LONG_RESOLUTION };
        self.story.alphabet.encode(word, resolution)
    }

    /// The address of a word's entry, or 0.
    fn look_up(&mut self, dictionary: u16, word: &[u8]) -> u16 {
        let encoded = self.encode_word(word);
        let separator_count = u16::from(self.byte(dictionary));
        let after_separators = dictionary.wrapping_add(1 + separator_count);
        let entry_length = u16::from(self.byte(after_separators));
        let signed_count = self.word(after_separators.wrapping_add(1)) as i16;
        let first_entry = after_separators.wrapping_add(3);

        // A negative count means that the entries are not sorted.
        let is_sorted = signed_count >= 0;
        let count = signed_count.unsigned_abs();
        self.charge(if is_sorted { LOOKUP_COST } else { LOOKUP_COST + usize::from(count) });

        let entry = |index: u16| first_entry.wrapping_add(index.wrapping_mul(entry_length));
        let compare = |index: u16| self.bytes(entry(index), encoded.len() as u16).cmp(encoded.iter().copied());
        let found =
            if is_sorted { binary_search(count, compare) } else { (0..count).find(|&index| compare(index).is_eq()) };
        found.map_or(0, entry)
    }

    fn bytes(&self, start: u16, length: u16) -> impl Iterator<Item = u8> {
        (0..length).map(move |offset| self.byte(start.wrapping_add(offset)))
    }

    fn length_prefixed_bytes(&self, address: u16) -> Vec<u8> {
        self.bytes(address.wrapping_add(1), self.byte(address).into()).collect()
    }

    fn set_bytes(&mut self, start: u16, bytes: &[u8]) -> Result<(), Fault> {
        for (offset, &byte) in bytes.iter().enumerate() {
            self.set_byte(start.wrapping_add(offset as u16), byte)?;
        }
        Ok(())
    }
}

/// Finds the index below `count` at which `compare` gives `Equal`.
fn binary_search(count: u16, compare: impl Fn(u16) -> Ordering) -> Option<u16> {
    let mut low = 0;
    let mut high = count;
    while low < high {
        let middle = u16::midpoint(low, high);
        match compare(middle) {
            Ordering::Equal => return Some(middle),
            Ordering::Less => low = middle + 1,
            Ordering::Greater => high = middle,
        }
    }
    None
}

/// Where each word of a line is. Spaces divide words, and a separator is a word by itself.
fn split_words(line: &[u8], separators: &[u8]) -> Vec<Range<usize>> {
    let is_letter = |zscii: &u8| *zscii != b' ' && !separators.contains(zscii);
    let mut words = Vec::new();
    let mut start = 0;
    for piece in line.chunk_by(|one, next| is_letter(one) && is_letter(next)) {
        let end = start + piece.len();
        if piece != b" " {
            words.push(start..end);
        }
        start = end;
    }
    words
}
