//! The three ways to search structures in memory for a key.

use std::cmp::Ordering;
use std::ops::Deref;

use parlour_core::budget::Budget;
use parlour_reading::Fault;

use crate::memory::Memory;

const KEY_IS_INDIRECT: u32 = 1;
const ZERO_KEY_ENDS: u32 = 2;
const RETURNS_INDEX: u32 = 4;

pub struct Search<'a> {
    memory: &'a Memory<'a>,
    budget: &'a Budget,
    key: Vec<u8>,
    /// Where the key is in each structure.
    key_offset: u32,
    options: u32,
}

/// Structures of one size, one after another.
#[derive(Clone, Copy)]
pub struct Table {
    pub start: u32,
    pub entry_bytes: u32,
    pub count: u32,
}

impl Table {
    fn entry(self, index: u32) -> u32 {
        self.start.wrapping_add(index.wrapping_mul(self.entry_bytes))
    }
}

impl<'a> Search<'a> {
    pub fn new(
        memory: &'a Memory,
        budget: &'a Budget,
        [key, key_bytes, key_offset, options]: [u32; 4],
    ) -> Result<Self, Fault> {
        let length = key_bytes as usize;
        budget.spend(length).map_err(|_| Fault::TooLong)?;
        let key = match length {
            _ if options & KEY_IS_INDIRECT != 0 => memory.bytes(key, length)?.to_vec(),
            1 | 2 | 4 => key.to_be_bytes()[4 - length..].to_vec(),
            _ => return Err(Fault::BadRequest),
        };
        Ok(Self { memory, budget, key, key_offset, options })
    }

    pub fn linear(&self, table: Table) -> Result<u32, Fault> {
        for index in 0..table.count {
            let key = self.key_of(table.entry(index))?;
            if key == self.key {
                return Ok(self.result(table, Some(index)));
            }
            if self.is_end(key) {
                break;
            }
        }
        Ok(self.result(table, None))
    }

    pub fn binary(&self, table: Table) -> Result<u32, Fault> {
        let found = bisect(table.count, |index| Ok(self.key_of(table.entry(index))?.cmp(&self.key)))?;
        Ok(self.result(table, found))
    }

    pub fn linked(&self, mut structure: u32, next_offset: u32) -> Result<u32, Fault> {
        while structure != 0 {
            let key = self.key_of(structure)?;
            if key == self.key {
                return Ok(structure);
            }
            if self.is_end(key) {
                break;
            }
            structure = self.memory.word(structure.wrapping_add(next_offset))?;
        }
        Ok(0)
    }

    fn key_of(&self, structure: u32) -> Result<&[u8], Fault> {
        self.budget.spend(2 + self.key.len() / 4).map_err(|_| Fault::TooLong)?;
        self.memory.bytes(structure.wrapping_add(self.key_offset), self.key.len())
    }

    fn is_end(&self, key: &[u8]) -> bool {
        self.options & ZERO_KEY_ENDS != 0 && key.iter().all(|&byte| byte == 0)
    }

    fn result(&self, table: Table, index: Option<u32>) -> u32 {
        if self.options & RETURNS_INDEX != 0 {
            index.unwrap_or(u32::MAX)
        } else {
            index.map_or(0, |index| table.entry(index))
        }
    }
}

/// The address of a property's entry in one of Inform's tables, or 0.
#[inline(always)]
pub fn find_property(
    memory: &Memory<impl Deref<Target = [u8]>>,
    id: u32,
    start: u32,
    count: u32,
) -> Result<u32, Fault> {
    let table = Table { start, entry_bytes: 10, count };
    let found = bisect(count, |index| Ok(memory.short(table.entry(index))?.cmp(&(id & 0xffff))))?;
    Ok(found.map_or(0, |index| table.entry(index)))
}

/// `compare` says how the entry at an index stands to the one that is wanted.
#[inline(always)]
fn bisect(count: u32, compare: impl Fn(u32) -> Result<Ordering, Fault>) -> Result<Option<u32>, Fault> {
    let mut low = 0;
    let mut high = count;
    while low < high {
        let middle = low + (high - low) / 2;
        match compare(middle)? {
            Ordering::Equal => return Ok(Some(middle)),
            Ordering::Less => low = middle + 1,
            Ordering::Greater => high = middle,
        }
    }
    Ok(None)
}
