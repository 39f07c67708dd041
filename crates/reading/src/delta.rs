//! The difference between two memories. A turn changes some hundreds of bytes out of hundreds of thousands.
//!
//! A delta is stored, so its layout is fixed. It is postcard: the new length if that differs, and then runs to its
//! end. Each has the number of bytes that are skipped before it, and its new bytes. A memory grows by zeros.

use parlour_core::stored::to_postcard;

/// No memory is longer, so a delta that says so is damaged.
pub const MAX_MEMORY_BYTES: usize = 16 << 20;
/// A gap that is no longer than a run's header is cheaper left inside a run.
const RUN_HEADER_BYTES: usize = 3;

/// The delta that turns `from` into `to`.
pub fn between(from: &[u8], to: &[u8]) -> Vec<u8> {
    let mut done = 0;
    let runs = std::iter::from_fn(|| {
        let start = next_difference(from, to, done)?;
        done = end_of_run(from, to, start);
        Some((start, &to[start..done]))
    });
    of_runs((to.len() != from.len()).then_some(to.len()), runs)
}

/// The delta that writes these bytes at these addresses, which must rise.
pub fn of_runs<'a>(new_length: Option<usize>, runs: impl IntoIterator<Item = (usize, &'a [u8])>) -> Vec<u8> {
    let mut delta = to_postcard(&new_length);
    let mut done = 0;
    for (start, bytes) in runs {
        delta = postcard::to_extend(&(start.saturating_sub(done), bytes), delta).expect("a run is plain data");
        done = start + bytes.len();
    }
    delta
}

/// A copy of a memory with a delta applied, unless the delta does not fit it.
pub fn apply(from: &[u8], delta: &[u8]) -> Option<Vec<u8>> {
    let length = length_after(from, delta)?;
    let (_, mut runs) = postcard::take_from_bytes::<Option<usize>>(delta).ok()?;
    let mut memory = from.to_vec();
    memory.resize(length, 0);
    let mut rest = &mut memory[..];
    while !runs.is_empty() {
        let ((gap, bytes), later_runs) = postcard::take_from_bytes::<(usize, &[u8])>(runs).ok()?;
        let (run, after) = rest.get_mut(gap..)?.split_at_mut_checked(bytes.len())?;
        run.copy_from_slice(bytes);
        rest = after;
        runs = later_runs;
    }
    Some(memory)
}

/// How long a memory is once a delta has been applied to it.
pub fn length_after(from: &[u8], delta: &[u8]) -> Option<usize> {
    let (new_length, _): (Option<usize>, _) = postcard::take_from_bytes(delta).ok()?;
    Some(new_length.unwrap_or(from.len())).filter(|&length| length <= MAX_MEMORY_BYTES)
}

fn differs_at(from: &[u8], to: &[u8], index: usize) -> bool {
    from.get(index).copied().unwrap_or(0) != to[index]
}

fn next_difference(from: &[u8], to: &[u8], start: usize) -> Option<usize> {
    // Most of the memory is the same, and is skipped faster a block at a time.
    const BLOCK_BYTES: usize = 32;

    let (from_blocks, _) = from.get(start..).unwrap_or_default().as_chunks::<BLOCK_BYTES>();
    let (to_blocks, _) = to[start..].as_chunks::<BLOCK_BYTES>();
    let equal_blocks = from_blocks.iter().zip(to_blocks).take_while(|(one, other)| one == other).count();
    (start + equal_blocks * BLOCK_BYTES..to.len()).find(|&index| differs_at(from, to, index))
}

fn end_of_run(from: &[u8], to: &[u8], start: usize) -> usize {
    let mut end = start + 1;
    loop {
        let mut within_reach = end..to.len().min(end + RUN_HEADER_BYTES);
        match within_reach.find(|&index| differs_at(from, to, index)) {
            Some(changed) => end = changed + 1,
            None => return end,
        }
    }
}

#[cfg(test)]
mod tests {
    use parlour_core::dice::{Dice, Seed};

    use super::*;

    #[test]
    fn a_delta_gives_back_the_memory_that_it_was_made_from_whether_that_grew_or_shrank() {
        let mut dice = Dice::new(Seed::from_bits(1));
        for _ in 0..500 {
            let before = vec![7; 1 + dice.below(2000)];
            let mut after = before.clone();
            after.resize(if dice.below(2) == 0 { before.len() } else { 1 + dice.below(2000) }, 0);
            for _ in 0..dice.below(200) {
                let index = dice.below(after.len());
                after[index] = dice.below(9) as u8;
            }
            assert_eq!(apply(&before, &between(&before, &after)), Some(after));
        }
    }
}
