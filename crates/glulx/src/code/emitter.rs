//! Turning operands into registers.
//!
//! Inform passes nearly every intermediate value through the stack. A push is therefore put off, and if its pop comes
//! before any branch or call, the value never leaves its register.

use super::op::{Binary, FIRST_LOCAL, FIRST_SCRATCH, FIRST_TEMPORARY, Op, Register, Source, Store, ZERO};
use crate::instruction::Operand;

const TEMPORARIES: usize = (FIRST_LOCAL - FIRST_TEMPORARY) as usize;

pub struct Emitter<'a> {
    pub ops: &'a mut Vec<Op>,
    /// What has been pushed, but is not yet on the stack. Each is a constant, a local, or its own place's temporary.
    pending: Vec<Source>,
    next_scratch: Register,
}

impl<'a> Emitter<'a> {
    pub fn new(ops: &'a mut Vec<Op>) -> Self {
        Self { ops, pending: Vec::new(), next_scratch: FIRST_SCRATCH }
    }

    pub fn begin_instruction(&mut self) {
        self.next_scratch = FIRST_SCRATCH;
    }

    pub fn emit(&mut self, op: Op) {
        self.ops.push(op);
    }

    /// Makes the stack what the story believes it to be.
    pub fn flush(&mut self) {
        self.ops.extend(self.pending.drain(..).map(Op::Push));
    }

    /// Forgets the pushes of a function that is about to return.
    pub fn discard_pending(&mut self) {
        self.pending.clear();
    }

    /// An instruction may load four operands, and put each in a register.
    pub fn load(&mut self, operand: Operand) -> Source {
        match operand {
            Operand::Constant(value) => Source::constant(value),
            Operand::Local(index) => match register_of(index) {
                Some(register) => Source::of(register),
                None => self.in_scratch(|to| Op::LoadFarLocal(to, index)),
            },
            Operand::Memory(address) => self.in_scratch(|to| load_global(to, address)),
            Operand::Stack => self.pending.pop().unwrap_or_else(|| self.in_scratch(Op::Pop)),
        }
    }

    /// A register that holds the whole of a source's value.
    pub fn register(&mut self, source: Source) -> Register {
        if source.plus == 0 {
            return source.register;
        }
        self.in_scratch(|to| copy(to, source)).register
    }

    /// Emits an op, with the register in which it should leave its result.
    pub fn store_with(&mut self, destination: Operand, op: impl FnOnce(Register) -> Op) {
        let to = self.register_for(destination);
        self.emit(op(to));
        self.finish_store(destination, to);
    }

    pub fn store(&mut self, destination: Operand, value: Source) {
        match destination {
            Operand::Constant(_) => {}
            Operand::Memory(address) => self.emit(store_global(address, value)),
            Operand::Stack if self.can_wait(value) => self.pending.push(value),
            _ => self.store_with(destination, |to| copy(to, value)),
        }
    }

    /// The register that an op should write. [`Self::finish_store`] must come after that op.
    pub fn register_for(&mut self, destination: Operand) -> Register {
        match destination {
            Operand::Local(index) if let Some(register) = register_of(index) => {
                self.settle_pushes_of(register);
                register
            }
            Operand::Stack => {
                if self.pending.len() == TEMPORARIES {
                    self.flush();
                }
                self.next_temporary()
            }
            _ => FIRST_SCRATCH,
        }
    }

    pub fn finish_store(&mut self, destination: Operand, from: Register) {
        match destination {
            Operand::Memory(address) => self.emit(store_global(address, Source::of(from))),
            Operand::Local(index) if register_of(index).is_none() => self.emit(Op::StoreFarLocal(from, index)),
            Operand::Stack => self.pending.push(Source::of(from)),
            Operand::Local(_) | Operand::Constant(_) => {}
        }
    }

    fn next_temporary(&self) -> Register {
        FIRST_TEMPORARY + self.pending.len() as Register
    }

    /// Whether a value will still be in its register when it is popped.
    fn can_wait(&self, value: Source) -> bool {
        let register = value.register;
        let is_safe = register == ZERO || register >= FIRST_LOCAL || register == self.next_temporary();
        is_safe && self.pending.len() < TEMPORARIES
    }

    /// Copies the pushes of a local that is about to change.
    fn settle_pushes_of(&mut self, local: Register) {
        for (temporary, value) in (FIRST_TEMPORARY..).zip(&mut self.pending) {
            if value.register == local {
                self.ops.push(copy(temporary, *value));
                *value = Source::of(temporary);
            }
        }
    }

    fn in_scratch(&mut self, op: impl FnOnce(Register) -> Op) -> Source {
        let register = self.next_scratch;
        self.next_scratch += 1;
        self.emit(op(register));
        Source::of(register)
    }
}

fn register_of(local: u32) -> Option<Register> {
    Register::try_from(local).ok()?.checked_add(FIRST_LOCAL)
}

fn copy(to: Register, value: Source) -> Op {
    Op::Add(Binary { to, left: ZERO, right: value })
}

pub fn load_global(to: Register, address: u32) -> Op {
    Op::LoadWord(Binary { to, left: ZERO, right: Source::constant(address) })
}

fn store_global(address: u32, value: Source) -> Op {
    Op::StoreWord(Store { index: ZERO, array: Source::constant(address), value })
}
