//! Giving a story what was typed, and finding its words in the story's dictionary.

use std::cmp::Ordering;
use std::ops::Range;

use super::Machine;
use crate::alphabet::NEW_LINE;
use crate::fault::Fault;
use crate::story::header;

/// What packing a word and looking it up is worth in instructions.
const WORD_COST: usize = 150;

impl Machine<'_> {
    /// Finishes a `read`, whose text and words go to these two buffers.
    pub fn enter_line(&mut self, (text, words): (u16, u16), line: &[u8]) -> Result<(), Fault> {
        let (room, is_counted) = (self.byte(text), self.story.version >= 5);
        // What the buffer holds already has been typed for the reader, by the story.
        let kept = if is_counted { self.byte(text.wrapping_add(1)).min(room) } else { 0 };
        let room = if is_counted { room - kept } else { room.saturating_sub(1) };
        let (line, start) =
            (&line[..line.len().min(room.into())], text.wrapping_add(self.text_offset() + u16::from(kept)));
        self.set_bytes(start, line)?;
        if self.screen.windows.is_upper_selected {
            line.iter().chain(&[NEW_LINE]).try_for_each(|&zscii| self.print_zscii(zscii))?;
        }
        if is_counted {
            self.set_byte(text.wrapping_add(1), kept + line.len() as u8)?;
        } else {
            self.set_byte(start.wrapping_add(line.len() as u16), 0)?;
        }
        if words != 0 {
            self.tokenise((text, words), 0, false)?;
        }
        if is_counted { self.resume_with(NEW_LINE.into()) } else { Ok(()) }
    }

    /// Finishes a `read_char`.
    pub fn enter_key(&mut self, zscii: u8) -> Result<(), Fault> {
        self.resume_with(zscii.into())
    }

    /// Whether the story's dictionary has a word.
    pub fn knows(&mut self, word: &str) -> bool {
        self.look_up(self.word(header::DICTIONARY), word.as_bytes()) != 0
    }

    /// Divides a buffer's text into words, and lists each with its entry in a dictionary, which is the story's if 0.
    pub(super) fn tokenise(
        &mut self,
        (text, words): (u16, u16),
        dictionary: u16,
        skips_unknown: bool,
    ) -> Result<(), Fault> {
        let dictionary = if dictionary == 0 { self.word(header::DICTIONARY) } else { dictionary };
        let (start, separators) = (text.wrapping_add(self.text_offset()), self.counted_bytes(dictionary));
        let line = match self.story.version {
            5.. => self.counted_bytes(text.wrapping_add(1)),
            _ => self.bytes(start, 255).take_while(|&zscii| zscii != 0).collect(),
        };
        self.charge(WORD_COST + line.len() * (1 + separators.len() / 8));
        let found: Vec<Range<usize>> = divide(&line, &separators).take(self.byte(words).into()).collect();
        self.set_byte(words.wrapping_add(1), found.len() as u8)?;
        for (slot, word) in (0..).map(|place: u16| words.wrapping_add(2 + 4 * place)).zip(found) {
            let entry = self.look_up(dictionary, &line[word.clone()]);
            if entry != 0 || !skips_unknown {
                let ([high, low], place) = (entry.to_be_bytes(), word.start + usize::from(self.text_offset()));
                self.set_bytes(slot, &[high, low, word.len() as u8, place as u8])?;
            }
        }
        Ok(())
    }

    /// Writes a word as a dictionary would have it.
    pub(super) fn encode_text(&mut self, from: u16, length: u16, to: u16) -> Result<(), Fault> {
        self.charge(WORD_COST);
        let word: Vec<u8> = self.bytes(from, length.min(9)).collect();
        self.set_bytes(to, &self.packed(&word))
    }

    /// Where the text begins in its buffer.
    fn text_offset(&self) -> u16 {
        if self.story.version >= 5 { 2 } else { 1 }
    }

    fn packed(&self, word: &[u8]) -> Vec<u8> {
        self.story.alphabet.pack(word, if self.story.version == 3 { 2 } else { 3 })
    }

    /// The address of a word's entry, or 0. A count below zero means that the entries are in no order.
    fn look_up(&mut self, dictionary: u16, word: &[u8]) -> u16 {
        let (packed, head) = (self.packed(word), dictionary.wrapping_add(1 + u16::from(self.byte(dictionary))));
        let (entry_length, count) = (u16::from(self.byte(head)), self.word(head.wrapping_add(1)) as i16);
        self.charge(WORD_COST + usize::from(count.min(0).unsigned_abs()));
        let entry = |index: u16| head.wrapping_add(3).wrapping_add(index.wrapping_mul(entry_length));
        let order = |index: u16| self.bytes(entry(index), packed.len() as u16).cmp(packed.iter().copied());
        let (mut low, mut high) = (0, count.unsigned_abs());
        if count < 0 {
            return (low..high).find(|&index| order(index).is_eq()).map_or(0, entry);
        }
        while low < high {
            let middle = low.midpoint(high);
            match order(middle) {
                Ordering::Equal => return entry(middle),
                Ordering::Less => low = middle + 1,
                Ordering::Greater => high = middle,
            }
        }
        0
    }

    fn bytes(&self, start: u16, length: u16) -> impl Iterator<Item = u8> {
        (0..length).map(move |offset| self.byte(start.wrapping_add(offset)))
    }

    /// The bytes that follow their own count.
    fn counted_bytes(&self, address: u16) -> Vec<u8> {
        self.bytes(address.wrapping_add(1), self.byte(address).into()).collect()
    }

    fn set_bytes(&mut self, start: u16, bytes: &[u8]) -> Result<(), Fault> {
        (0..).zip(bytes).try_for_each(|(offset, &byte)| self.set_byte(start.wrapping_add(offset), byte))
    }
}

/// Where each word of a line is. Spaces divide words, and a separator is a word by itself.
fn divide<'a>(line: &'a [u8], separators: &'a [u8]) -> impl Iterator<Item = Range<usize>> + 'a {
    let is_letter = |zscii: &u8| *zscii != b' ' && !separators.contains(zscii);
    let mut end = 0;
    line.chunk_by(move |one, next| is_letter(one) && is_letter(next)).filter_map(move |piece| {
        end += piece.len();
        (piece != b" ").then(|| end - piece.len()..end)
    })
}
