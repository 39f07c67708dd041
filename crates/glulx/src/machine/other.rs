//! The instructions that have no op of their own.

use parlour_core::dice::{Dice, Seed};
use parlour_reading::Fault;

use super::floats::{self, Answer};
use super::printing::{Afterwards, GLK, Text};
use super::{Machine, Step, Stop};
use crate::accelerated;
use crate::code::op::OpIndex;
use crate::glk::Reply;
use crate::instruction::{Instruction, Opcode, Operand};
use crate::search::{Search, Table};

const GLULX_VERSION: u32 = 0x0003_0103;
const INTERPRETER_VERSION: u32 = 0x0001_0000;
const MAX_ACCELERATED: usize = 64;
/// How many bytes are copied or cleared for one of a budget's steps.
pub const BYTES_PER_STEP: usize = 16;

type Operands = [u32; 7];

impl Machine<'_> {
    pub(super) fn execute(&mut self, instruction: Instruction, next_op: OpIndex) -> Result<Step, Fault> {
        if matches!(instruction.opcode, Opcode::CopyS | Opcode::CopyB) {
            self.copy_part(&instruction)?;
            return Ok(Step::Run(next_op));
        }
        let mut operands = Operands::default();
        for (value, &operand) in operands.iter_mut().zip(instruction.loads()) {
            *value = self.load(operand)?;
        }
        if let Some(step) = self.transfer(&instruction, &operands, next_op)? {
            return Ok(step);
        }
        let results = match self.compute(instruction.opcode, &operands)? {
            Answer::Words(results) => results,
            Answer::IsBranchTaken(false) => return Ok(Step::Run(next_op)),
            Answer::IsBranchTaken(true) => {
                return Ok(Step::branch(instruction.next, operands[instruction.loads().len() - 1]));
            }
        };
        for (&destination, result) in instruction.stores().iter().zip(results) {
            self.store(destination, result)?;
        }
        Ok(Step::Run(next_op))
    }

    /// Carries out an instruction, if it is one that may not go straight on to the next.
    fn transfer(&mut self, instruction: &Instruction, operands: &Operands, op: OpIndex) -> Result<Option<Step>, Fault> {
        let &[first, second, ..] = operands;
        let afterwards = Afterwards { op, address: instruction.next };
        Ok(Some(match instruction.opcode {
            Opcode::JumpAbs => Step::Jump(first),
            Opcode::Call => {
                let arguments = self.values.pop_arguments(second)?;
                self.push_stub_for(instruction)?;
                self.call(first, &arguments)?
            }
            Opcode::CallF | Opcode::CallFI | Opcode::CallFII | Opcode::CallFIII => {
                self.push_stub_for(instruction)?;
                self.call(first, &operands[1..instruction.loads().len()])?
            }
            Opcode::TailCall => self.tail_call(first, second)?,
            Opcode::Catch => self.catch(instruction, first)?,
            Opcode::Throw => self.throw(first, second)?,

            Opcode::StreamChar => self.print_character(first & 0xff, afterwards)?,
            Opcode::StreamUniChar => self.print_character(first, afterwards)?,
            Opcode::StreamNum => self.print(Text::Number { value: first, printed: 0 }, Some(afterwards))?,
            Opcode::StreamStr => self.print(self.string_at(first)?, Some(afterwards))?,
            Opcode::Glk => self.call_glk(instruction, first, second, op)?,

            Opcode::Quit => Step::Stop(Stop::Quit),
            Opcode::Restart => self.restart()?,
            Opcode::Save | Opcode::Restore | Opcode::SaveUndo | Opcode::RestoreUndo => {
                self.push_stub_for(instruction)?;
                Step::Finish(match instruction.opcode {
                    Opcode::Save => self.save(first)?,
                    Opcode::Restore => self.restore(first)?,
                    Opcode::SaveUndo => self.save_undo()?,
                    _ => self.restore_undo()?,
                })
            }
            _ => return Ok(None),
        }))
    }

    fn call_glk(&mut self, instruction: &Instruction, selector: u32, count: u32, op: OpIndex) -> Result<Step, Fault> {
        let arguments = self.values.pop_arguments(count)?;
        match self.glk.call(selector, &arguments, &mut self.memory, &mut self.values)? {
            Reply::Value(value) => self.store(instruction.destination(), value).map(|()| Step::Run(op)),
            Reply::Select(address) => self.push_stub_for(instruction).map(|()| Step::Stop(Stop::Select(address))),
            Reply::Exit => Ok(Step::Stop(Stop::Quit)),
        }
    }

    fn compute(&mut self, opcode: Opcode, operands: &Operands) -> Result<Answer, Fault> {
        let &[first, second, ..] = operands;
        let result = match opcode {
            Opcode::SexS => first as i16 as u32,
            Opcode::SexB => first as i8 as u32,
            Opcode::StkCount => self.values.count() as u32,
            Opcode::StkPeek => self.values.top(first.saturating_add(1))?[0],
            Opcode::GetStringTbl => self.settings.string_table,
            Opcode::GetIoSys => return Ok(Answer::Words([self.settings.io_system, self.settings.io_rock])),
            Opcode::Gestalt => self.gestalt(first, second),
            Opcode::Random => self.random(first),
            Opcode::Verify => u32::from(!self.story.has_valid_checksum),
            Opcode::HasUndo => u32::from(self.undo_states.is_empty()),
            Opcode::SetMemSize => u32::from(!self.set_memory_size(first)?),
            Opcode::Malloc => self.allocate(first)?,
            Opcode::LinearSearch | Opcode::BinarySearch | Opcode::LinkedSearch => self.search(opcode, operands)?,
            _ => match floats::evaluate(opcode, operands) {
                Some(answer) => return self.spend(20).map(|()| answer),
                None => self.carry_out(opcode, operands).map(|()| 0)?,
            },
        };
        Ok(Answer::Words([result, 0]))
    }

    /// Carries out an instruction that has no result.
    fn carry_out(&mut self, opcode: Opcode, &[first, second, third, ..]: &Operands) -> Result<(), Fault> {
        match opcode {
            Opcode::StkSwap => self.values.top(2)?.reverse(),
            Opcode::StkRoll => {
                let values = self.values.top(first)?;
                values.rotate_right(second.cast_signed().checked_rem_euclid(values.len() as i32).unwrap_or(0) as usize);
                self.spend(first as usize)?;
            }
            Opcode::StkCopy => {
                let copies = self.values.top(first)?.to_vec();
                self.values.push_all(&copies)?;
                self.spend(copies.len())?;
            }
            Opcode::SetStringTbl => self.settings.string_table = first,
            Opcode::SetIoSys => {
                let is_known = first <= GLK;
                self.settings.io_system = if is_known { first } else { 0 };
                self.settings.io_rock = if is_known { second } else { 0 };
            }
            Opcode::SetRandom => self.generator.seeded = (first != 0).then(|| Dice::new(Seed::from_bits(first.into()))),
            Opcode::AccelFunc => self.accelerate(first, second)?,
            Opcode::AccelParam => {
                if let Some(parameter) = self.settings.parameters.get_mut(first as usize) {
                    *parameter = second;
                }
            }
            Opcode::Protect => self.settings.protected = (first, second),
            Opcode::DiscardUndo => drop(self.pop_undo()),
            Opcode::MZero | Opcode::MCopy if first == 0 => {}
            Opcode::MZero => {
                self.memory.bytes_mut(second, first as usize)?.fill(0);
                self.spend(first as usize / BYTES_PER_STEP)?;
            }
            Opcode::MCopy => {
                let bytes = self.memory.bytes(second, first as usize)?.to_vec();
                self.memory.bytes_mut(third, bytes.len())?.copy_from_slice(&bytes);
                self.spend(2 * bytes.len() / BYTES_PER_STEP)?;
            }
            Opcode::MFree => self.free(first)?,
            _ => return Err(Fault::IllegalOpcode),
        }
        Ok(())
    }

    /// `copys` and `copyb` reach only two bytes of memory, or one.
    fn copy_part(&mut self, instruction: &Instruction) -> Result<(), Fault> {
        let is_short = instruction.opcode == Opcode::CopyS;
        let value = match instruction.loads()[0] {
            Operand::Memory(address) if is_short => self.memory.short(address)?,
            Operand::Memory(address) => self.memory.byte(address)?,
            other => self.load(other)? & if is_short { 0xffff } else { 0xff },
        };
        match instruction.destination() {
            Operand::Memory(address) if is_short => self.memory.set_short(address, value),
            Operand::Memory(address) => self.memory.set_byte(address, value),
            other => self.store(other, value),
        }
    }

    fn search(&self, opcode: Opcode, operands: &Operands) -> Result<u32, Fault> {
        if opcode == Opcode::LinkedSearch {
            let &[key, key_bytes, start, key_offset, next_offset, options, _] = operands;
            let search = Search::new(&self.memory, self.budget, [key, key_bytes, key_offset, options])?;
            return search.linked(start, next_offset);
        }
        let &[key, key_bytes, start, entry_bytes, count, key_offset, options] = operands;
        let search = Search::new(&self.memory, self.budget, [key, key_bytes, key_offset, options])?;
        let table = Table { start, entry_bytes, count };
        if opcode == Opcode::LinearSearch { search.linear(table) } else { search.binary(table) }
    }

    fn random(&mut self, range: u32) -> u32 {
        let dice = self.generator.seeded.as_mut().unwrap_or(&mut self.generator.dice);
        let mut below = |bound: u32| dice.below(bound as usize) as u32;
        match range.cast_signed() {
            0 => below(1 << 16) << 16 | below(1 << 16),
            1.. => below(range),
            ..0 => below(range.wrapping_neg()).wrapping_neg(),
        }
    }

    fn accelerate(&mut self, number: u32, address: u32) -> Result<(), Fault> {
        let functions = &mut self.settings.accelerated;
        functions.retain(|&(replaced, _)| replaced != address);
        if accelerated::NUMBERS.contains(&number) && functions.len() < MAX_ACCELERATED {
            functions.push((address, number as u8));
        }
        self.code.accelerate(functions);
        self.spend(4 * MAX_ACCELERATED)
    }

    fn gestalt(&self, selector: u32, detail: u32) -> u32 {
        const VERSION: u32 = 0;
        const INTERPRETER: u32 = 1;
        const IO_SYSTEM: u32 = 4;
        const HEAP_START: u32 = 8;
        const ACCELERATED_FUNCTION: u32 = 10;
        /// Each of the rest up to this one asks for a feature, and all of those are here.
        const DOUBLES: u32 = 13;

        match selector {
            VERSION => GLULX_VERSION,
            INTERPRETER => INTERPRETER_VERSION,
            IO_SYSTEM => u32::from(detail <= GLK),
            HEAP_START => self.heap.start,
            ACCELERATED_FUNCTION => u32::from(accelerated::NUMBERS.contains(&detail)),
            _ => u32::from(selector <= DOUBLES),
        }
    }
}
