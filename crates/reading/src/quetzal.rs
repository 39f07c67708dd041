//! What every machine's Quetzal has in common. It is the file in which a save goes from one interpreter to another.

use crate::iff::{self, Chunk, Id};

/// The largest save. Some interpreters add a transcript, which is ignored.
pub const MAX_SAVE_BYTES: usize = 4 << 20;

pub const FORM_TYPE: &Id = b"IFZS";
pub const HEADER: &Id = b"IFhd";
pub const COMPRESSED_MEMORY: &Id = b"CMem";
pub const UNCOMPRESSED_MEMORY: &Id = b"UMem";
pub const STACKS: &Id = b"Stks";

pub const DAMAGED: &str = "This saved game is cut off or damaged.";
const MAX_ZERO_RUN: usize = 256;

/// A save of the story that it was expected to be of.
pub struct SaveFile<'a> {
    file: &'a [u8],
    chunks: Vec<Chunk>,
}

impl<'a> SaveFile<'a> {
    /// A story's saves have a header that begins with its `identity`. An error tells the reader what is wrong.
    pub fn open(file: &'a [u8], identity: &[u8]) -> Result<Self, &'static str> {
        if !iff::is_form(file, FORM_TYPE) {
            return Err("This is not a saved game in Quetzal format, as Frotz and most other interpreters write.");
        }
        let save = Self { file, chunks: iff::chunks(file).ok_or(DAMAGED)? };
        if !save.chunk(HEADER).ok_or(DAMAGED)?.starts_with(identity) {
            return Err("This game was saved in another story, or in another release of this one.");
        }
        Ok(save)
    }

    pub fn chunk(&self, id: &Id) -> Option<&'a [u8]> {
        iff::find_data(self.file, &self.chunks, id)
    }
}

/// XORs each byte with the original, and writes a run of zeros as a zero and the number of further zeros.
///
/// Past its end, the original counts as zeros.
pub fn compress(original: &[u8], memory: &[u8]) -> Vec<u8> {
    let mut differences = memory.to_vec();
    for (new, old) in differences.iter_mut().zip(original) {
        *new ^= old;
    }
    while differences.last() == Some(&0) {
        differences.pop();
    }
    let mut compressed = Vec::new();
    for run in differences.chunk_by(|one, next| (*one == 0) == (*next == 0)) {
        if run[0] != 0 {
            compressed.extend(run);
            continue;
        }
        for zeros in run.chunks(MAX_ZERO_RUN) {
            compressed.extend([0, (zeros.len() - 1) as u8]);
        }
    }
    compressed
}

/// The memory of this length that was compressed, unless it does not fit.
pub fn expand(original: &[u8], compressed: &[u8], length: usize) -> Option<Vec<u8>> {
    let mut memory = original.to_vec();
    memory.resize(length, 0);
    let mut address = 0;
    let mut bytes = compressed.iter();
    while let Some(&byte) = bytes.next() {
        if byte == 0 {
            let further_zeros = *bytes.next()?;
            address += usize::from(further_zeros);
        } else {
            *memory.get_mut(address)? ^= byte;
        }
        address += 1;
    }
    (address <= memory.len()).then_some(memory)
}
