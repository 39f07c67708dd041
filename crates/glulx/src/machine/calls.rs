//! Calls and returns that the innermost loop does not make itself, and `catch` and `throw`.

use parlour_reading::Fault;

use super::printing::Text;
use super::{Machine, Step, Stop};
use crate::accelerated;
use crate::code::op::{OpIndex, Register, ZERO};
use crate::code::{FunctionKind, VARIADIC};
use crate::instruction::{Instruction, branch_target};
use crate::memory::Memory;
use crate::stack::{Stub, TO_STUB};

impl Step {
    /// Takes a branch from the instruction before `next`. An offset of 0 or 1 returns that.
    pub(super) fn branch(next: u32, offset: u32) -> Self {
        branch_target(next, offset).map_or(Self::Return(offset), Self::Jump)
    }
}

impl Machine<'_> {
    /// Calls a function that will return to the stub on top of the stack.
    pub(super) fn call(&mut self, address: u32, arguments: &[u32]) -> Result<Step, Fault> {
        self.call_from_op(address, arguments, TO_STUB, ZERO)
    }

    /// Calls a function that will return to an op, and leave its result in a register.
    pub(super) fn call_from_op(
        &mut self,
        address: u32,
        arguments: &[u32],
        return_op: OpIndex,
        to: Register,
    ) -> Result<Step, Fault> {
        let function = self.code.function(address, &self.memory, self.budget)?;
        self.spend(arguments.len() + function.locals as usize / 8)?;
        if let FunctionKind::Accelerated(number) = function.kind {
            let first_two = [0, 1].map(|index| arguments.get(index).copied().unwrap_or(0));
            let memory = Memory { rom: self.memory.rom, ram: &self.memory.ram[..] };
            if let Some(result) = accelerated::call(number, first_two, memory, &self.settings.parameters, self.budget) {
                return Ok(self.return_to(return_op, to, result));
            }
        }
        self.frames.push(function.locals, return_op, to, &mut self.values)?;
        if self.memory.byte(address)? == VARIADIC {
            arguments.iter().rev().try_for_each(|&argument| self.values.push(argument))?;
            self.values.push(arguments.len() as u32)?;
        } else {
            for (local, &argument) in self.frames.locals().iter_mut().zip(arguments) {
                *local = argument;
            }
        }
        Ok(Step::Run(function.entry))
    }

    pub(super) fn tail_call(&mut self, address: u32, count: u32) -> Result<Step, Fault> {
        let arguments = self.values.pop_arguments(count)?;
        let caller = self.frames.pop(&mut self.values)?;
        self.call_from_op(address, &arguments, caller.return_op, caller.to)
    }

    /// Returns from the running function.
    pub(super) fn leave(&mut self, result: u32) -> Result<Step, Fault> {
        let caller = self.frames.pop(&mut self.values)?;
        Ok(self.return_to(caller.return_op, caller.to, result))
    }

    fn return_to(&mut self, return_op: OpIndex, to: Register, result: u32) -> Step {
        if return_op == TO_STUB {
            return Step::Finish(result);
        }
        self.frames.registers()[usize::from(to)] = result;
        Step::Run(return_op)
    }

    /// Pops a stub, and goes on as it says. The main function has none beneath it, and its return ends the story.
    pub(super) fn finish(&mut self, result: u32) -> Result<Step, Fault> {
        if self.frames.callers.is_empty() {
            return Ok(Step::Stop(Stop::Quit));
        }
        let stub = self.values.pop_stub()?;
        let Some(destination) = stub.destination() else { return Text::resume(stub) };
        self.store(destination, result)?;
        Ok(Step::Jump(stub.pc))
    }

    /// Pushes a stub by which an instruction can be finished later.
    pub(super) fn push_stub_for(&mut self, instruction: &Instruction) -> Result<(), Fault> {
        self.values.push_stub(Stub::storing_in(instruction.destination(), instruction.next))
    }

    /// The token is the stack's length in bytes, so that it means the same after a save has gone elsewhere and back.
    pub(super) fn catch(&mut self, instruction: &Instruction, offset: u32) -> Result<Step, Fault> {
        self.push_stub_for(instruction)?;
        let stack = self.lay_out_stack()?;
        // Another interpreter would need the stub's frame pointer.
        self.values.top(1)?[0] = stack[stack.len() - 1];
        self.store(instruction.destination(), 4 * stack.len() as u32)?;
        Ok(Step::branch(instruction.next, offset))
    }

    pub(super) fn throw(&mut self, value: u32, token: u32) -> Result<Step, Fault> {
        self.values.push_stub(Stub { kind: 0, detail: 0, pc: 0 })?;
        let stack = self.lay_out_stack()?;
        let until_catch = stack.get(..token as usize / 4).filter(|_| token.is_multiple_of(4));
        self.load_stack(until_catch.ok_or(Fault::BadRoutine)?).map_err(|_| Fault::BadRoutine)?;
        Ok(Step::Finish(value))
    }
}
