//! The state of play: resizing memory, and saving, restoring, undoing and restarting.

use parlour_reading::Fault;
use parlour_reading::delta::{self, MAX_MEMORY_BYTES};

use super::other::BYTES_PER_STEP;
use super::{COPIES_OF_RAM, Machine, Step, Stop};
use crate::heap::Heap;
use crate::quetzal;
use crate::stack::Values;
use crate::story::PAGE_BYTES;

/// How many states a story can keep with `saveundo` during a turn. The newest lasts into the next.
const MAX_UNDO_STATES: usize = 8;
/// A state that is larger than this does not last into the next turn.
const MAX_LASTING_UNDO_BYTES: usize = 64 << 10;

// What a story is told of its save or its restore.
const SAVED: u32 = 0;
const FAILED: u32 = 1;
const RESTORED: u32 = u32::MAX;

/// All that a save holds.
pub struct SavedState {
    pub ram: Vec<u8>,
    /// It has a stub on top.
    pub stack: Vec<u32>,
    pub heap: Heap,
}

/// A state whose RAM is kept as a delta.
#[derive(Clone, Debug)]
pub struct UndoState {
    pub changes: Vec<u8>,
    pub stack: Vec<u32>,
    pub heap: Heap,
}

impl UndoState {
    fn bytes(&self) -> usize {
        self.changes.len() + size_of_val(&self.stack[..]) + size_of_val(&self.heap.blocks[..])
    }
}

impl Machine<'_> {
    /// Returns whether memory now has that size. While there is a heap, its size is not the story's to set.
    pub(super) fn set_memory_size(&mut self, size: u32) -> Result<bool, Fault> {
        let Some(ram_bytes) = (size as usize).checked_sub(self.memory.rom.len()) else { return Ok(false) };
        let is_too_small = ram_bytes < self.story.initial_ram().len();
        if is_too_small || !ram_bytes.is_multiple_of(PAGE_BYTES) || !self.heap.blocks.is_empty() {
            return Ok(false);
        }
        self.resize_ram(ram_bytes).map(|()| true)
    }

    pub(super) fn allocate(&mut self, length: u32) -> Result<u32, Fault> {
        if length.cast_signed() <= 0 {
            return Ok(0);
        }
        self.spend(self.heap.blocks.len())?;
        let address = self.heap.allocate(length, self.memory.size())?;
        let end = (address as usize + length as usize).saturating_sub(self.memory.rom.len());
        self.resize_ram(end.next_multiple_of(PAGE_BYTES).max(self.memory.ram.len()))?;
        Ok(address)
    }

    pub(super) fn free(&mut self, address: u32) -> Result<(), Fault> {
        self.spend(self.heap.blocks.len())?;
        if let Some(size) = self.heap.free(address)? {
            self.set_memory_size(size)?;
        }
        Ok(())
    }

    fn resize_ram(&mut self, bytes: usize) -> Result<(), Fault> {
        let old_bytes = self.memory.ram.len();
        self.budget.release(COPIES_OF_RAM * old_bytes);
        if bytes > MAX_MEMORY_BYTES || self.budget.allocate(COPIES_OF_RAM * bytes).is_err() {
            return Err(Fault::TooMuchMemory);
        }
        self.memory.ram.resize(bytes, 0);
        self.spend(bytes.abs_diff(old_bytes) / BYTES_PER_STEP)
    }

    /// Puts other RAM in place, apart from what is protected.
    fn replace_ram(&mut self, ram: &[u8]) -> Result<(), Fault> {
        let (address, length) = self.settings.protected;
        let in_ram = |address: u32| (address.saturating_sub(self.memory.ram_start()) as usize).min(ram.len());
        let start = in_ram(address);
        let end = in_ram(address.saturating_add(length));
        self.resize_ram(ram.len())?;
        self.memory.ram[..start].copy_from_slice(&ram[..start]);
        self.memory.ram[end..].copy_from_slice(&ram[end..]);
        self.spend(2 * ram.len() / BYTES_PER_STEP)
    }

    fn replace_state(&mut self, state: SavedState) -> Result<(), Fault> {
        self.replace_ram(&state.ram)?;
        self.heap = state.heap;
        self.load_stack(&state.stack)
    }

    pub(super) fn restart(&mut self) -> Result<Step, Fault> {
        self.replace_ram(self.story.initial_ram())?;
        self.heap = Heap::default();
        self.frames.clear();
        self.values = Values::default();
        self.settings.io_system = 0;
        self.settings.io_rock = 0;
        self.settings.string_table = self.story.string_table;
        self.has_restarted = true;
        self.has_restored = false;
        self.call(self.story.start_function, &[])
    }

    pub(super) fn save(&mut self, stream: u32) -> Result<u32, Fault> {
        self.spend(self.memory.ram.len())?;
        let state = SavedState { ram: self.memory.ram.clone(), stack: self.lay_out_stack()?, heap: self.heap.clone() };
        if !self.glk.write_all(stream, &quetzal::write(self.story, &state, None), &mut self.memory)? {
            return Ok(FAILED);
        }
        if self.glk.is_readers_save(stream) {
            self.saved = Some(quetzal::write(self.story, &state, Some((&self.settings, &self.glk.state))));
        }
        Ok(SAVED)
    }

    pub(super) fn restore(&mut self, stream: u32) -> Result<u32, Fault> {
        let file = self.glk.read_all(stream, &self.memory)?;
        self.spend(self.memory.ram.len())?;
        let Ok(state) = quetzal::read(self.story, &file) else { return Ok(FAILED) };
        self.replace_state(state)?;
        self.has_restored |= self.glk.is_readers_save(stream);
        Ok(RESTORED)
    }

    /// Goes back to a save without the story's having asked to.
    pub fn restore_unasked(&mut self, file: &[u8]) -> Result<Stop, Fault> {
        let state = quetzal::read(self.story, file).map_err(|_| Fault::Damaged)?;
        match quetzal::read_surroundings(self.story, file) {
            Some((settings, glk)) => {
                self.settings = settings;
                self.glk.state = glk;
            }
            // The story will look for its windows, but does not expect to find them waiting for input.
            None => self.glk.cancel_requests(),
        }
        self.replace_state(state)?;
        self.has_restored = true;
        self.run(Step::Finish(RESTORED))
    }

    pub(super) fn save_undo(&mut self) -> Result<u32, Fault> {
        let changes = delta::between(self.first_ram, &self.memory.ram);
        // What has grown is compared a byte at a time.
        let grown_bytes = self.memory.ram.len().saturating_sub(self.first_ram.len());
        self.spend(self.memory.ram.len() / BYTES_PER_STEP + grown_bytes + 4 * changes.len())?;
        let state = UndoState { changes, stack: self.lay_out_stack()?, heap: self.heap.clone() };
        if self.undo_states.len() >= MAX_UNDO_STATES {
            self.budget.release(self.undo_states.remove(0).bytes());
        }
        self.budget.allocate(state.bytes()).map_err(|_| Fault::TooMuchMemory)?;
        self.spend(size_of_val(&state.heap.blocks[..]) / BYTES_PER_STEP)?;
        self.undo_states.push(state);
        Ok(SAVED)
    }

    pub(super) fn restore_undo(&mut self) -> Result<u32, Fault> {
        let Some(UndoState { changes, stack, heap }) = self.pop_undo() else { return Ok(FAILED) };
        let ram = delta::apply(self.first_ram, &changes).filter(|ram| self.story.may_have_ram_of(ram.len()));
        self.replace_state(SavedState { ram: ram.ok_or(Fault::Damaged)?, stack, heap })?;
        Ok(RESTORED)
    }

    pub(super) fn pop_undo(&mut self) -> Option<UndoState> {
        self.undo_states.pop().inspect(|state| self.budget.release(state.bytes()))
    }

    /// The newest state for undo, as a delta from RAM as it is now.
    pub fn lasting_undo(&mut self) -> Option<UndoState> {
        let state = self.undo_states.pop()?;
        let ram = delta::apply(self.first_ram, &state.changes)?;
        let state = UndoState { changes: delta::between(&self.memory.ram, &ram), ..state };
        (state.bytes() <= MAX_LASTING_UNDO_BYTES).then_some(state)
    }
}
