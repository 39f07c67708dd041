//! The difference between two memories of one length. A turn changes some hundreds of bytes out of tens of thousands.

/// The longest run of changed bytes, whose length has to fit in one.
const LONGEST_RUN: usize = 255;
/// A run's head: its address in two bytes, and its length. A shorter gap than this is cheaper left inside a run.
const HEAD: usize = 3;

/// Runs of bytes that turn `from` into `to`.
pub fn between(from: &[u8], to: &[u8]) -> Vec<u8> {
    let (mut delta, mut place, length) = (Vec::new(), 0, from.len().min(to.len()));
    let differs = |place: usize| from[place] != to[place];
    while let Some(start) = next_difference(&from[place..length], &to[place..length]).map(|found| place + found) {
        let (limit, mut end) = (length.min(start + LONGEST_RUN), start + 1);
        while let Some(next) = (end..limit.min(end + HEAD)).find(|&place| differs(place)) {
            end = next + 1;
        }
        delta.extend((start as u16).to_be_bytes().into_iter().chain([(end - start) as u8]));
        delta.extend(&to[start..end]);
        place = end;
    }
    delta
}

/// A memory with a delta applied, unless that does not fit it.
pub fn applied(from: &[u8], mut delta: &[u8]) -> Option<Vec<u8>> {
    let mut memory = from.to_vec();
    while let Some((&[high, low, length], rest)) = delta.split_first_chunk() {
        let run;
        (run, delta) = rest.split_at_checked(length.into())?;
        memory.get_mut(u16::from_be_bytes([high, low]).into()..)?.get_mut(..run.len())?.copy_from_slice(run);
    }
    delta.is_empty().then_some(memory)
}

fn next_difference(from: &[u8], to: &[u8]) -> Option<usize> {
    const STRIDE: usize = 32;
    let blocks = from.as_chunks::<STRIDE>().0.iter().zip(to.as_chunks::<STRIDE>().0);
    let same = STRIDE * blocks.take_while(|(one, other)| one == other).count();
    (same..from.len()).find(|&place| from[place] != to[place])
}
