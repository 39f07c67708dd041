//! The difference between two memories of one length. A turn changes some hundreds of bytes out of tens of thousands.
//!
//! A delta is a list of runs. Each has its address in two bytes, its length in one, and then its new bytes.

const MAX_RUN_BYTES: usize = u8::MAX as usize;
/// A gap that is shorter than a run's header is cheaper left inside a run.
const RUN_HEADER_BYTES: usize = 3;

/// The delta that turns `from` into `to`.
pub fn between(from: &[u8], to: &[u8]) -> Vec<u8> {
    let length = from.len().min(to.len());
    let from = &from[..length];
    let to = &to[..length];
    let mut delta = Vec::new();
    let mut done = 0;
    while let Some(unchanged) = first_difference(&from[done..], &to[done..]) {
        let start = done + unchanged;
        let end = end_of_run(from, to, start);
        delta.extend((start as u16).to_be_bytes());
        delta.push((end - start) as u8);
        delta.extend(&to[start..end]);
        done = end;
    }
    delta
}

/// A copy of a memory with a delta applied, unless the delta does not fit it.
pub fn apply(from: &[u8], mut delta: &[u8]) -> Option<Vec<u8>> {
    let mut memory = from.to_vec();
    while !delta.is_empty() {
        let (&[high, low, length], after_header) = delta.split_first_chunk()?;
        let (run, after_run) = after_header.split_at_checked(length.into())?;
        let start = usize::from(u16::from_be_bytes([high, low]));
        memory.get_mut(start..start + run.len())?.copy_from_slice(run);
        delta = after_run;
    }
    Some(memory)
}

fn first_difference(from: &[u8], to: &[u8]) -> Option<usize> {
    // Most of the memory is the same, and is skipped faster a block at a time.
    const BLOCK_BYTES: usize = 32;

    let (from_blocks, _) = from.as_chunks::<BLOCK_BYTES>();
    let (to_blocks, _) = to.as_chunks::<BLOCK_BYTES>();
    let equal_blocks = from_blocks.iter().zip(to_blocks).take_while(|(one, other)| one == other).count();
    (equal_blocks * BLOCK_BYTES..from.len()).find(|&index| from[index] != to[index])
}

fn end_of_run(from: &[u8], to: &[u8], start: usize) -> usize {
    let limit = from.len().min(start + MAX_RUN_BYTES);
    let mut end = start + 1;
    loop {
        let mut within_reach = end..limit.min(end + RUN_HEADER_BYTES);
        match within_reach.find(|&index| from[index] != to[index]) {
            Some(changed) => end = changed + 1,
            None => return end,
        }
    }
}
