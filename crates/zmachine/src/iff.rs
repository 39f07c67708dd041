//! The Interchange File Format, which both Blorb and Quetzal files are in.

use std::ops::Range;

/// The length of a chunk's name and size.
pub const CHUNK_HEAD: usize = 8;

/// A named part of a file.
pub struct Chunk {
    pub name: [u8; 4],
    /// Where its data is in the file.
    pub data: Range<usize>,
}

/// Whether a file begins as a form of this type.
pub fn is_form(file: &[u8], kind: &[u8; 4]) -> bool {
    file.starts_with(b"FORM") && file.get(8..12) == Some(kind)
}

/// The four bytes at a place, as a number.
pub fn number_at(bytes: &[u8], place: usize) -> Option<usize> {
    Some(u32::from_be_bytes(*bytes.get(place..)?.first_chunk()?) as usize)
}

/// The chunk that begins at a place, unless the file ends before it does.
pub fn chunk_at(file: &[u8], place: usize) -> Option<Chunk> {
    let (name, start) = (*file.get(place..)?.first_chunk()?, place + CHUNK_HEAD);
    let end = start.checked_add(number_at(file, place + 4)?).filter(|&end| end <= file.len())?;
    Some(Chunk { name, data: start..end })
}

/// A form's chunks, unless it is cut off. Whatever follows the form is passed over.
pub fn chunks(file: &[u8]) -> Option<Vec<Chunk>> {
    /// Far more than any story has pictures and sounds.
    const MOST: usize = 100_000;
    // Some writers count the last chunk's padding without writing it.
    let end = number_at(file, 4)?.checked_add(CHUNK_HEAD).filter(|&end| end <= file.len() + 1)?;
    let (mut chunks, mut place) = (Vec::new(), 12);
    while place + CHUNK_HEAD <= end && chunks.len() < MOST {
        let chunk = chunk_at(file, place)?;
        place = chunk.data.end + chunk.data.len() % 2;
        chunks.push(chunk);
    }
    Some(chunks)
}

/// Writes a form.
pub fn form(kind: &[u8; 4], chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let chunk = |name: &[u8; 4], data: &[u8]| {
        [name, &(data.len() as u32).to_be_bytes()[..], data, &[0][..data.len() % 2]].concat()
    };
    let body = chunks.iter().fold(kind.to_vec(), |body, (name, data)| [body, chunk(name, data)].concat());
    chunk(b"FORM", &body)
}
