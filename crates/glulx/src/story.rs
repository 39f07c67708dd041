//! A story's Glulx, and what its header says of it.

use std::collections::HashSet;
use std::sync::{Mutex, OnceLock};

use parlour_reading::delta::MAX_MEMORY_BYTES;
use parlour_reading::{Resources, Vocabulary};

use crate::code::{Code, MAX_CODE_BYTES};

/// Every boundary in memory is a multiple of this.
pub const PAGE_BYTES: usize = 256;
/// How much of the start of a story its saves name it by.
const IDENTITY_BYTES: usize = 128;
const OLDEST_VERSION: u32 = 0x0002_0000;
const NEWEST_VERSION: u32 = 0x0003_01ff;
/// How many turns of one story can run at once without any of them translating its code afresh.
const MAX_SPARE_CODES: usize = 3;

/// A story, ready to run.
pub struct Story {
    /// Memory as it is at the start. Whatever comes before `ram_start` never changes.
    memory: Vec<u8>,
    pub(crate) ram_start: u32,
    pub(crate) start_function: u32,
    pub(crate) string_table: u32,
    pub(crate) has_valid_checksum: bool,
    pub(crate) resources: Resources,
    pub(crate) vocabulary: OnceLock<Vocabulary>,
    /// A turn borrows one of these, and adds to it whatever code it is the first to run.
    spare_codes: Mutex<Vec<Code>>,
}

impl Story {
    /// Checks the header of bare Glulx. An error tells the reader what is wrong.
    pub(crate) fn of_code(mut code: Vec<u8>, resources: Resources) -> Result<Self, String> {
        let cut_off = |needed: usize| {
            format!("This story file is cut off: it has {} bytes of {needed}. Download it again.", code.len())
        };
        let (words, _) = code.as_chunks();
        let header = words.first_chunk::<9>().ok_or_else(|| cut_off(PAGE_BYTES))?.map(u32::from_be_bytes);
        let [magic, version, ram_start, file_end, memory_end, _stack_size, start_function, string_table, checksum] =
            header;

        let boundaries = [PAGE_BYTES, ram_start as usize, file_end as usize, memory_end as usize];
        let are_aligned = boundaries.iter().all(|boundary| boundary.is_multiple_of(PAGE_BYTES));
        if &magic.to_be_bytes() != b"Glul" || !are_aligned || !boundaries.is_sorted() {
            return Err("This is not Glulx, or its header is damaged.".into());
        }
        if !(OLDEST_VERSION..=NEWEST_VERSION).contains(&version) {
            let [_, major, minor, _] = version.to_be_bytes();
            return Err(format!("This is Glulx version {major}.{minor}. Parlour plays versions 2.0 to 3.1."));
        }
        if code.len() < file_end as usize {
            return Err(cut_off(file_end as usize));
        }
        if (memory_end - ram_start) as usize > MAX_MEMORY_BYTES {
            let megabytes = MAX_MEMORY_BYTES >> 20;
            return Err(format!("This story needs more than the {megabytes} MB of memory that Parlour can give it."));
        }

        let in_file = &words[..file_end as usize / 4];
        let sum = in_file.iter().map(|&word| u32::from_be_bytes(word)).fold(0, u32::wrapping_add);
        code.truncate(file_end as usize);
        code.resize(memory_end as usize, 0);
        Ok(Self {
            memory: code,
            ram_start,
            start_function,
            string_table,
            // The checksum is of a file that has zero in its place.
            has_valid_checksum: sum.wrapping_sub(checksum) == checksum,
            resources,
            vocabulary: OnceLock::new(),
            spare_codes: Mutex::default(),
        })
    }

    pub(crate) fn rom(&self) -> &[u8] {
        &self.memory[..self.ram_start as usize]
    }

    pub(crate) fn initial_ram(&self) -> &[u8] {
        &self.memory[self.ram_start as usize..]
    }

    pub(crate) fn identity(&self) -> &[u8] {
        &self.memory[..IDENTITY_BYTES]
    }

    /// Whether the story's writable memory could have come to this length.
    pub(crate) fn may_have_ram_of(&self, bytes: usize) -> bool {
        (self.initial_ram().len()..=MAX_MEMORY_BYTES).contains(&bytes) && bytes.is_multiple_of(PAGE_BYTES)
    }

    /// The most that its spare translations come to.
    pub(crate) fn max_spare_bytes(&self) -> usize {
        MAX_SPARE_CODES * self.max_kept_code_bytes()
    }

    /// A translation that outgrows this is dropped, so one that is kept always has room for a whole turn's code.
    fn max_kept_code_bytes(&self) -> usize {
        (2 * self.rom().len()).clamp(1 << 20, MAX_CODE_BYTES / 3)
    }

    pub(crate) fn borrow_code(&self) -> Code {
        self.spare_codes.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default()
    }

    pub(crate) fn return_code(&self, code: Code) {
        if let Ok(mut spare) = self.spare_codes.lock()
            && spare.len() < MAX_SPARE_CODES
            && code.bytes() <= self.max_kept_code_bytes()
        {
            spare.push(code);
        }
    }

    /// The header does not say where Inform has put its dictionary, but each word there begins with a byte of its own.
    pub(crate) fn read_vocabulary(&self) -> Vocabulary {
        const WORD_MARK: u8 = 0x60;
        /// Inform keeps at least this many letters of a word.
        const LETTERS_KEPT: usize = 9;

        let ram = self.initial_ram();
        let mut words = HashSet::new();
        for mark in (0..ram.len()).filter(|&index| ram[index] == WORD_MARK).take(1 << 17) {
            // In a dictionary of Unicode, the mark is padded and each letter takes four bytes.
            let spacing = if ram.get(mark + 1) == Some(&0) { 4 } else { 1 };
            let letters = ram.iter().skip(mark + 2 * spacing - 1).step_by(spacing).take(LETTERS_KEPT);
            words.insert(Vec::from_iter(letters.copied().take_while(|&letter| letter != 0)));
        }
        Vocabulary::of(|word| words.contains(&word.as_bytes()[..word.len().min(LETTERS_KEPT)]))
    }
}
