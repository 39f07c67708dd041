//! The Interchange File Format, which both Blorb and Quetzal files are in.
//!
//! A chunk is an id, a length and the data, padded to an even length. A file is one `FORM` chunk, whose data is the
//! form's type and then more chunks.

use std::ops::Range;

pub type Id = [u8; 4];

const FORM: &Id = b"FORM";
const ID_BYTES: usize = 4;
/// A chunk's id and its length.
const CHUNK_HEADER_BYTES: usize = 8;
/// The header of the `FORM` chunk, and the form's type.
const FORM_HEADER_BYTES: usize = CHUNK_HEADER_BYTES + ID_BYTES;
/// This is far more than any story has pictures and sounds.
const MAX_CHUNKS: usize = 100_000;

pub struct Chunk {
    pub id: Id,
    /// Where the chunk's data is in the file.
    pub data: Range<usize>,
}

impl Chunk {
    /// Where the chunk is as a file of its own. A form is a whole file only with its header.
    pub fn with_header_if_form(&self) -> Range<usize> {
        let header_bytes = if &self.id == FORM { CHUNK_HEADER_BYTES } else { 0 };
        self.data.start - header_bytes..self.data.end
    }
}

/// Whether a file begins as a form of this type.
pub fn is_form(file: &[u8], form_type: &Id) -> bool {
    file.starts_with(FORM) && file.get(CHUNK_HEADER_BYTES..FORM_HEADER_BYTES) == Some(form_type)
}

/// The big-endian 32-bit number at an offset.
pub fn number_at(bytes: &[u8], offset: usize) -> Option<usize> {
    let number = bytes.get(offset..)?.first_chunk()?;
    Some(u32::from_be_bytes(*number) as usize)
}

/// The chunk that begins at an offset, unless the file ends before the chunk does.
pub fn chunk_at(file: &[u8], offset: usize) -> Option<Chunk> {
    let id = *file.get(offset..)?.first_chunk()?;
    let length = number_at(file, offset + ID_BYTES)?;
    let start = offset + CHUNK_HEADER_BYTES;
    let end = start.checked_add(length)?;
    if end > file.len() {
        return None;
    }
    Some(Chunk { id, data: start..end })
}

/// A form's chunks, unless it is cut off. Whatever follows the form is ignored.
pub fn chunks(file: &[u8]) -> Option<Vec<Chunk>> {
    let form_end = number_at(file, ID_BYTES)?.checked_add(CHUNK_HEADER_BYTES)?;
    // Some writers count the last chunk's padding without writing it.
    if form_end > file.len() + 1 {
        return None;
    }
    let mut chunks = Vec::new();
    let mut offset = FORM_HEADER_BYTES;
    while offset + CHUNK_HEADER_BYTES <= form_end && chunks.len() < MAX_CHUNKS {
        let chunk = chunk_at(file, offset)?;
        let padding = chunk.data.len() % 2;
        offset = chunk.data.end + padding;
        chunks.push(chunk);
    }
    Some(chunks)
}

/// The data of the first of a file's chunks that has this id.
pub fn find_data<'a>(file: &'a [u8], chunks: &[Chunk], id: &Id) -> Option<&'a [u8]> {
    let chunk = chunks.iter().find(|chunk| chunk.id == *id)?;
    Some(&file[chunk.data.clone()])
}

pub fn write_form(form_type: &Id, chunks: &[(&Id, &[u8])]) -> Vec<u8> {
    let mut body = form_type.to_vec();
    for (id, data) in chunks {
        write_chunk(&mut body, id, data);
    }
    let mut file = Vec::new();
    write_chunk(&mut file, FORM, &body);
    file
}

fn write_chunk(output: &mut Vec<u8>, id: &Id, data: &[u8]) {
    output.extend(id);
    output.extend((data.len() as u32).to_be_bytes());
    output.extend(data);
    if data.len() % 2 == 1 {
        output.push(0);
    }
}
