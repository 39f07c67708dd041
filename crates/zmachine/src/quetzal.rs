//! Quetzal, the file in which a save goes from one interpreter to another.

use crate::iff;
use crate::image::{Frame, Image, MAX_FRAMES, STACK_WORDS};
use crate::story::Story;

/// The largest save. Some interpreters add a transcript, which is passed over.
pub const MAX_SAVE_BYTES: usize = 4 << 20;
/// In a frame's flags, beside the number of its locals.
const DISCARDS_RESULT: u8 = 0x10;

/// Writes the state that a story has asked to save.
pub fn write(story: &Story, image: &Image) -> Vec<u8> {
    let header = [story.identity(), address(image.pc).to_vec()].concat();
    let memory = compress(story.dynamic_memory(), &image.memory);
    iff::form(b"IFZS", &[(b"IFhd", &header), (b"CMem", &memory), (b"Stks", &write_stack(image))])
}

/// Reads a save of this story. A refusal says why it is none.
pub fn read(story: &Story, file: &[u8]) -> Result<Image, &'static str> {
    const DAMAGED: &str = "This saved game is cut off or damaged.";
    if !iff::is_form(file, b"IFZS") {
        return Err("This is not a saved game in Quetzal format, as Frotz and most other interpreters write.");
    }
    let chunks = iff::chunks(file).ok_or(DAMAGED)?;
    let data = |name: &[u8; 4]| chunks.iter().find(|chunk| chunk.name == *name).map(|chunk| &file[chunk.data.clone()]);
    let (identity, pc) = data(b"IFhd").and_then(|header| header.split_at_checked(10)).ok_or(DAMAGED)?;
    if identity != story.identity() {
        return Err("This game was saved in another story, or in another release of this one.");
    }
    let image = || {
        let original = story.dynamic_memory();
        let memory = data(b"CMem").map_or_else(|| data(b"UMem").map(<[u8]>::to_vec), |it| expand(original, it))?;
        let (frames, stack) = read_stack(data(b"Stks")?)?;
        let image = Image { memory, stack, frames, pc: from_address(*pc.first_chunk()?) as usize };
        Some(image).filter(|it| it.is_sound() && it.memory.len() == original.len() && it.pc < story.file_length())
    };
    image().ok_or(DAMAGED)
}

fn address(place: usize) -> [u8; 3] {
    let [_, rest @ ..] = (place as u32).to_be_bytes();
    rest
}

fn from_address([high, middle, low]: [u8; 3]) -> u32 {
    u32::from_be_bytes([0, high, middle, low])
}

/// Each byte's difference from the original, with a run of zeros as a zero and a count.
fn compress(original: &[u8], memory: &[u8]) -> Vec<u8> {
    let differences: Vec<u8> = original.iter().zip(memory).map(|(was, is)| was ^ is).collect();
    let used = differences.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let mut compressed = Vec::new();
    for run in differences[..used].chunk_by(|one, next| (*one == 0) == (*next == 0)) {
        match run[0] {
            0 => compressed.extend(run.chunks(256).flat_map(|zeros| [0, (zeros.len() - 1) as u8])),
            _ => compressed.extend(run),
        }
    }
    compressed
}

fn expand(original: &[u8], compressed: &[u8]) -> Option<Vec<u8>> {
    let (mut memory, mut place, mut bytes) = (original.to_vec(), 0, compressed.iter());
    while let Some(&byte) = bytes.next() {
        match byte {
            0 => place += usize::from(*bytes.next()?),
            _ => *memory.get_mut(place)? ^= byte,
        }
        place += 1;
    }
    (place <= memory.len()).then_some(memory)
}

fn write_stack(Image { frames, stack, .. }: &Image) -> Vec<u8> {
    let ends = frames.iter().skip(1).map(|next| usize::from(next.base)).chain([stack.len()]);
    let mut bytes = Vec::new();
    for (depth, (frame, end)) in frames.iter().zip(ends).enumerate() {
        let words = &stack[frame.base.into()..end];
        let flags = frame.locals | if frame.result.is_none() && depth > 0 { DISCARDS_RESULT } else { 0 };
        bytes.extend(address(frame.return_to as usize));
        bytes.extend([flags, frame.result.unwrap_or(0), (1 << frame.arguments) - 1]);
        bytes.extend((words.len() as u16 - u16::from(frame.locals)).to_be_bytes());
        bytes.extend(words.iter().flat_map(|word| word.to_be_bytes()));
    }
    bytes
}

fn read_stack(mut bytes: &[u8]) -> Option<(Vec<Frame>, Vec<u16>)> {
    let (mut frames, mut stack) = (Vec::new(), Vec::new());
    while !bytes.is_empty() {
        let (&[high, middle, low, flags, result, arguments, count @ ..], rest) = bytes.split_first_chunk::<8>()?;
        let (locals, words);
        locals = flags & 0x0f;
        (words, bytes) = rest.split_at_checked(2 * (usize::from(locals) + usize::from(u16::from_be_bytes(count))))?;
        frames.push(Frame {
            return_to: from_address([high, middle, low]),
            result: Some(result).filter(|_| flags & DISCARDS_RESULT == 0 && !frames.is_empty()),
            arguments: (arguments & 0x7f).trailing_ones() as u8,
            locals,
            base: stack.len() as u16,
        });
        stack.extend(words.as_chunks().0.iter().map(|&word| u16::from_be_bytes(word)));
        if frames.len() > MAX_FRAMES || stack.len() > STACK_WORDS {
            return None;
        }
    }
    Some((frames, stack))
}
