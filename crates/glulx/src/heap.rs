//! The blocks that a story has allocated, above the end of its own memory.

use parlour_reading::Fault;

pub const MAX_BLOCKS: usize = 1 << 16;

#[derive(Clone, Debug, Default)]
pub struct Heap {
    /// It is zero while there are no blocks.
    pub start: u32,
    /// Each block's address and length, in the order of their addresses.
    pub blocks: Vec<(u32, u32)>,
}

impl Heap {
    /// Takes the first gap that is long enough, and returns its address. Memory may have to grow to hold it.
    pub fn allocate(&mut self, length: u32, memory_size: u32) -> Result<u32, Fault> {
        if self.blocks.is_empty() {
            self.start = memory_size;
        }
        let mut address = self.start;
        let mut index = 0;
        for &(next, next_length) in &self.blocks {
            if next.saturating_sub(address) >= length {
                break;
            }
            address = next.saturating_add(next_length);
            index += 1;
        }
        if self.blocks.len() >= MAX_BLOCKS || address.checked_add(length).is_none() {
            return Err(Fault::TooMuchMemory);
        }
        self.blocks.insert(index, (address, length));
        Ok(address)
    }

    /// Frees a block. If it was the last, this returns the size that memory goes back to.
    pub fn free(&mut self, address: u32) -> Result<Option<u32>, Fault> {
        let index = self.blocks.binary_search_by_key(&address, |&(start, _)| start).map_err(|_| Fault::BadRequest)?;
        self.blocks.remove(index);
        Ok(self.blocks.is_empty().then(|| std::mem::take(&mut self.start)))
    }

    /// Whether its blocks lie in order, and within this part of memory.
    pub fn fits_between(&self, low: u32, high: u32) -> bool {
        let mut edges = vec![low, self.start];
        for &(address, length) in &self.blocks {
            edges.extend([address, address.saturating_add(length)]);
        }
        edges.push(high);
        self.blocks.is_empty() || (self.blocks.len() <= MAX_BLOCKS && edges.is_sorted())
    }
}
