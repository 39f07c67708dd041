//! A state of play as a Quetzal file.

use parlour_reading::iff;
use parlour_reading::quetzal::{
    COMPRESSED_MEMORY, DAMAGED, FORM_TYPE, HEADER, STACKS, SaveFile, UNCOMPRESSED_MEMORY, compress, expand,
};

use crate::state::{Frame, MAX_FRAMES, STACK_WORDS, StateOfPlay};
use crate::story::{IDENTITY_BYTES, Story};

// The parts of a frame's flags.
const LOCAL_COUNT: u8 = 0x0f;
const DISCARDS_RESULT: u8 = 0x10;
/// A frame has a bit for each of the seven arguments that it may have been given.
const ARGUMENT_BITS: u8 = 0x7f;

pub fn write(story: &Story, state: &StateOfPlay) -> Vec<u8> {
    let mut header = story.identity();
    header.extend(address_to_bytes(state.pc as u32));
    let memory = compress(story.dynamic_memory(), &state.memory);
    let stacks = write_stacks(state);
    iff::write_form(FORM_TYPE, &[(HEADER, &header), (COMPRESSED_MEMORY, &memory), (STACKS, &stacks)])
}

/// Reads a save of this story. An error tells the reader why the file is not one.
pub fn read(story: &Story, file: &[u8]) -> Result<StateOfPlay, &'static str> {
    let save = SaveFile::open(file, &story.identity())?;
    let after_identity = save.chunk(HEADER).and_then(|header| header.get(IDENTITY_BYTES..)?.first_chunk());
    let pc = address_from_bytes(*after_identity.ok_or(DAMAGED)?) as usize;
    let memory = read_memory(story.dynamic_memory(), &save).ok_or(DAMAGED)?;
    let stacks = save.chunk(STACKS).ok_or(DAMAGED)?;
    let (frames, stack) = read_stacks(stacks).ok_or(DAMAGED)?;

    let fits_story = memory.len() == story.dynamic_length && pc < story.file_length();
    let state = StateOfPlay { memory, stack, frames, pc };
    if fits_story && state.is_valid() { Ok(state) } else { Err(DAMAGED) }
}

fn address_to_bytes(address: u32) -> [u8; 3] {
    let [_, high, middle, low] = address.to_be_bytes();
    [high, middle, low]
}

fn address_from_bytes([high, middle, low]: [u8; 3]) -> u32 {
    u32::from_be_bytes([0, high, middle, low])
}

fn read_memory(original: &[u8], save: &SaveFile) -> Option<Vec<u8>> {
    match save.chunk(COMPRESSED_MEMORY) {
        Some(compressed) => expand(original, compressed, original.len()),
        None => save.chunk(UNCOMPRESSED_MEMORY).map(<[u8]>::to_vec),
    }
}

fn write_stacks(state: &StateOfPlay) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (index, frame) in state.frames.iter().enumerate() {
        let words = &state.stack[frame.base.into()..state.end_of_frame(index)];
        let evaluation_words = words.len() as u16 - u16::from(frame.locals);
        let is_dummy = index == 0;
        let mut flags = frame.locals;
        if frame.result.is_none() && !is_dummy {
            flags |= DISCARDS_RESULT;
        }
        let argument_bits = (1 << frame.arguments) - 1;

        bytes.extend(address_to_bytes(frame.return_to));
        bytes.extend([flags, frame.result.unwrap_or(0), argument_bits]);
        bytes.extend(evaluation_words.to_be_bytes());
        for word in words {
            bytes.extend(word.to_be_bytes());
        }
    }
    bytes
}

fn read_stacks(mut bytes: &[u8]) -> Option<(Vec<Frame>, Vec<u16>)> {
    let mut frames = Vec::new();
    let mut stack = Vec::new();
    while !bytes.is_empty() {
        let (&return_to, rest) = bytes.split_first_chunk()?;
        let (&[flags, result, argument_bits], rest) = rest.split_first_chunk()?;
        let (&evaluation_words, rest) = rest.split_first_chunk()?;
        let locals = flags & LOCAL_COUNT;
        let word_count = usize::from(locals) + usize::from(u16::from_be_bytes(evaluation_words));
        let (words, rest) = rest.split_at_checked(2 * word_count)?;
        bytes = rest;

        let is_dummy = frames.is_empty();
        let stores_result = flags & DISCARDS_RESULT == 0 && !is_dummy;
        frames.push(Frame {
            return_to: address_from_bytes(return_to),
            result: stores_result.then_some(result),
            arguments: (argument_bits & ARGUMENT_BITS).trailing_ones() as u8,
            locals,
            base: stack.len() as u16,
        });
        for &word in words.as_chunks().0 {
            stack.push(u16::from_be_bytes(word));
        }
        if frames.len() > MAX_FRAMES || stack.len() > STACK_WORDS {
            return None;
        }
    }
    Some((frames, stack))
}
