//! A state of play as a Quetzal file.

use parlour_reading::iff::{self, Id};
use parlour_reading::quetzal::{
    COMPRESSED_MEMORY, DAMAGED, FORM_TYPE, HEADER, STACKS, SaveFile, UNCOMPRESSED_MEMORY, compress, expand,
};

use crate::glk::GlkState;
use crate::heap::Heap;
use crate::machine::{SavedState, Settings, frames_of};
use crate::stored;
use crate::story::Story;

const HEAP: &Id = b"MAll";
/// Parlour's own chunk, which other interpreters pass over. It has the windows, so that a save can be restored from
/// any prompt, and in a game that has only just begun. Its last character is its format.
const SURROUNDINGS: &Id = b"Prl1";

pub fn write(story: &Story, state: &SavedState, surroundings: Option<(&Settings, &GlkState)>) -> Vec<u8> {
    let size = story.ram_start + state.ram.len() as u32;
    let memory = [&size.to_be_bytes()[..], &compress(story.initial_ram(), &state.ram)].concat();
    let stack = to_bytes(&state.stack);
    let mut heap = vec![state.heap.start, state.heap.blocks.len() as u32];
    heap.extend(state.heap.blocks.iter().flat_map(|&(address, length)| [address, length]));
    let heap = to_bytes(&heap);
    let surroundings = surroundings.map(|(settings, glk)| stored::write_surroundings(settings, glk));

    let mut chunks = vec![(HEADER, story.identity()), (COMPRESSED_MEMORY, &memory)];
    if !state.heap.blocks.is_empty() {
        chunks.push((HEAP, &heap));
    }
    chunks.push((STACKS, &stack));
    chunks.extend(surroundings.as_deref().map(|bytes| (SURROUNDINGS, bytes)));
    iff::write_form(FORM_TYPE, &chunks)
}

/// Reads a save of this story. An error tells the reader why the file is not one.
pub fn read(story: &Story, file: &[u8]) -> Result<SavedState, &'static str> {
    let save = SaveFile::open(file, story.identity())?;
    let ram = read_ram(story, &save).ok_or(DAMAGED)?;
    let stack = to_words(save.chunk(STACKS).ok_or(DAMAGED)?);
    let heap = read_heap(&to_words(save.chunk(HEAP).unwrap_or_default()));

    let memory_end = |ram: &[u8]| story.ram_start + ram.len() as u32;
    let is_whole = frames_of(&stack).is_some() && heap.fits_between(memory_end(story.initial_ram()), memory_end(&ram));
    if is_whole { Ok(SavedState { ram, stack, heap }) } else { Err(DAMAGED) }
}

pub fn read_surroundings(story: &Story, file: &[u8]) -> Option<(Settings, GlkState)> {
    stored::read_surroundings(SaveFile::open(file, story.identity()).ok()?.chunk(SURROUNDINGS)?)
}

/// Either kind of chunk begins with the size of all memory.
fn read_ram(story: &Story, save: &SaveFile) -> Option<Vec<u8>> {
    let compressed = save.chunk(COMPRESSED_MEMORY);
    let (size, data) = compressed.or(save.chunk(UNCOMPRESSED_MEMORY))?.split_first_chunk()?;
    let length = u32::from_be_bytes(*size).checked_sub(story.ram_start)? as usize;
    match compressed {
        _ if !story.may_have_ram_of(length) => None,
        Some(_) => expand(story.initial_ram(), data, length),
        None => (data.len() == length).then(|| data.to_vec()),
    }
}

fn read_heap(words: &[u32]) -> Heap {
    let [start, _count, pairs @ ..] = words else { return Heap::default() };
    let mut blocks = Vec::from_iter(pairs.as_chunks().0.iter().map(|&[address, length]| (address, length)));
    blocks.sort_unstable();
    Heap { start: if blocks.is_empty() { 0 } else { *start }, blocks }
}

fn to_bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

fn to_words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_be_bytes(word)).collect()
}
