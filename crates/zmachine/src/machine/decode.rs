//! The loop that decodes instructions, with the opcodes that stories spend their time in. The rest are in `rare`.
//!
//! Nothing is decoded ahead or cached. A turn runs too little code for that to pay, and without a cache a story is
//! held in memory only once.

use parlour_core::budget::Budget;
use parlour_reading::Fault;
use seq_macro::seq;

use super::opcodes::{op0, op1, op2, var};
use super::rare::{Effect, Opcode};
use super::timers::AFTER_TIMER;
use super::{Halt, Machine};
use crate::story::INSTRUCTION_BYTES;

const INSTRUCTIONS_PER_BUDGET_CHECK: i64 = 20_000;
const BUDGET_STEPS_PER_INSTRUCTION: usize = 2;
/// What copying an instruction out of dynamic memory costs, in instructions.
const COPY_COST: usize = 8;

// The operand types, as their two bits have them. With both bits set, the operand is omitted.
const LARGE_CONSTANT: u8 = 0b00;
const SMALL_CONSTANT: u8 = 0b01;
const VARIABLE: u8 = 0b10;
const FOUR_OMITTED: u8 = 0xff;
const MAX_OPERANDS: usize = 8;

// The bits of a branch's first byte.
const BRANCH_ON_TRUE: u8 = 0x80;
const SHORT_BRANCH: u8 = 0x40;
const SHORT_BRANCH_OFFSET: u8 = 0x3f;

/// One instruction's bytes, and how far they have been read.
struct Instruction<'a> {
    bytes: &'a [u8; INSTRUCTION_BYTES],
    address: usize,
    bytes_read: usize,
}

impl Instruction<'_> {
    #[inline(always)]
    fn read_byte(&mut self) -> u8 {
        // No instruction is long enough to wrap round. The remainder only saves a bounds check.
        let byte = self.bytes[self.bytes_read % INSTRUCTION_BYTES];
        self.bytes_read += 1;
        byte
    }

    #[inline(always)]
    fn read_word(&mut self) -> u16 {
        u16::from_be_bytes([self.read_byte(), self.read_byte()])
    }

    /// The address after what has been read.
    #[inline(always)]
    fn end(&self) -> usize {
        self.address + self.bytes_read
    }

    /// Where a jump or a branch leads, once its offset has been read.
    #[inline(always)]
    fn jump_target(&self, offset: i16) -> usize {
        self.end().wrapping_add_signed(isize::from(offset) - 2)
    }
}

/// The address of the next instruction, unless the machine halts.
type NextPc = Result<usize, Halt>;

/// Runs the instruction that has these bytes and this address, and returns the address of the next one. If it
/// returns `None`, the machine's `halt` says why.
type Handler = fn(&mut Machine, &[u8; INSTRUCTION_BYTES], usize) -> Option<usize>;

/// A copy of `step` for each first byte. That byte settles the opcode and most of the operand types, so each copy is
/// short. As the arms of one `match` they run slower, since the compiler then keeps little in registers.
static HANDLERS: [Handler; 256] = seq!(FIRST in 0..=255 { [#(handler::<FIRST>,)*] });

fn handler<const FIRST: u8>(machine: &mut Machine, bytes: &[u8; INSTRUCTION_BYTES], address: usize) -> Option<usize> {
    match machine.step::<FIRST>(&mut Instruction { bytes, address, bytes_read: 1 }) {
        Ok(next_pc) => Some(next_pc),
        Err(halt) => {
            machine.halt = halt;
            None
        }
    }
}

impl Machine<'_> {
    /// Runs until the story halts, or the budget is spent.
    pub fn run(&mut self, budget: &Budget) -> Halt {
        loop {
            // Each batch of instructions is paid for in advance, along with whatever the last one overran by.
            let overrun = -self.prepaid_instructions.min(0);
            self.prepaid_instructions = INSTRUCTIONS_PER_BUDGET_CHECK;
            let owed = (INSTRUCTIONS_PER_BUDGET_CHECK + overrun) as usize;
            if budget.spend(owed * BUDGET_STEPS_PER_INSTRUCTION).is_err() {
                return Halt::Fault(Fault::TooLong);
            }
            if let Err(halt) = self.run_prepaid_instructions() {
                return halt;
            }
        }
    }

    /// Finishes the store instruction that the machine halted in.
    pub(super) fn finish_store(&mut self, value: u16) -> Result<(), Fault> {
        let variable = self.story_byte(self.pc)?;
        self.set_variable(variable, value)?;
        self.pc += 1;
        Ok(())
    }

    /// Finishes the branch instruction that the machine halted in.
    pub(super) fn finish_branch(&mut self, condition: bool) -> Result<(), Fault> {
        let bytes = &self.copy_instruction(self.pc)?;
        self.pc = self.branch(&mut Instruction { bytes, address: self.pc, bytes_read: 0 }, condition)?;
        Ok(())
    }

    #[inline(never)]
    fn run_prepaid_instructions(&mut self) -> Result<(), Halt> {
        let static_start = self.dynamic_length;
        let read_only = &self.story.bytes[static_start..];
        let mut pc = self.pc;
        let mut executed = 0;
        while executed < self.prepaid_instructions {
            executed += 1;
            let copy;
            // An address in dynamic memory wraps round to one that is out of range.
            let bytes = match read_only.get(pc.wrapping_sub(static_start)..).and_then(<[u8]>::first_chunk) {
                Some(bytes) => bytes,
                None if pc == AFTER_TIMER => return Err(Halt::TimerReturned),
                None => {
                    copy = self.copy_instruction(pc)?;
                    &copy
                }
            };
            let handler = HANDLERS[usize::from(bytes[0])];
            let Some(next_pc) = handler(self, bytes, pc) else { return Err(self.halt) };
            pc = next_pc;
        }
        self.pc = pc;
        self.prepaid_instructions -= executed;
        Ok(())
    }

    /// Reads an instruction that may be in dynamic memory, where few stories have code.
    #[cold]
    fn copy_instruction(&mut self, address: usize) -> Result<[u8; INSTRUCTION_BYTES], Fault> {
        // Only the first byte has to be inside the story.
        self.story_byte(address)?;
        self.charge(COPY_COST);
        Ok(std::array::from_fn(|offset| self.story_byte(address + offset).unwrap_or(0)))
    }

    /// Runs an instruction whose first byte is `FIRST`.
    #[inline(always)]
    fn step<const FIRST: u8>(&mut self, code: &mut Instruction) -> NextPc {
        let (a, b) = match FIRST {
            // The long form has two operands.
            0x00..0x20 => (self.operand(code, SMALL_CONSTANT), self.operand(code, SMALL_CONSTANT)),
            0x20..0x40 => (self.operand(code, SMALL_CONSTANT), self.operand(code, VARIABLE)),
            0x40..0x60 => (self.operand(code, VARIABLE), self.operand(code, SMALL_CONSTANT)),
            0x60..0x80 => (self.operand(code, VARIABLE), self.operand(code, VARIABLE)),
            // The short form has one operand, whose type is in bits 4 and 5, or none.
            0x80..0xb0 => {
                let a = self.operand(code, (FIRST >> 4) & 0b11);
                return self.execute_op1::<FIRST>(code, a);
            }
            0xb0..0xc0 => return self.execute_op0::<FIRST>(code),
            // The variable form gives the operand types in the next byte.
            0xc0..0xe0 => {
                let mut operands = [0; MAX_OPERANDS];
                let count = self.read_operands(code, &mut operands, false);
                // Of the 2OP opcodes, only `je` can take more than two operands.
                if const { FIRST & 0x1f == op2::JE } {
                    let is_equal = (1..4).any(|other| other < count && operands[other] == operands[0]);
                    return Ok(self.branch(code, is_equal)?);
                }
                (operands[0], operands[1])
            }
            0xe0.. => return self.execute_var::<FIRST>(code),
        };
        self.execute_op2::<FIRST>(code, a, b)
    }

    #[inline(always)]
    fn operand(&mut self, code: &mut Instruction, operand_type: u8) -> u16 {
        match operand_type {
            VARIABLE => self.variable(code.read_byte()),
            LARGE_CONSTANT => code.read_word(),
            _ => code.read_byte().into(),
        }
    }

    /// Reads one or two bytes of operand types, and then the operands. Returns how many there are.
    #[inline(always)]
    fn read_operands(
        &mut self,
        code: &mut Instruction,
        operands: &mut [u16; MAX_OPERANDS],
        has_two_type_bytes: bool,
    ) -> usize {
        let mut types =
            if has_two_type_bytes { code.read_word() } else { u16::from_be_bytes([code.read_byte(), FOUR_OMITTED]) };
        // Unrolled, the operands stay in registers, and each has a branch of its own to be predicted.
        seq!(INDEX in 0..8 {
            types = types.rotate_left(2);
            // As two bits, the type is tested without a jump through a table.
            operands[INDEX] = match (types & 0b10 != 0, types & 0b01 != 0) {
                (true, true) => return INDEX,
                (true, false) => self.operand(code, VARIABLE),
                (false, true) => self.operand(code, SMALL_CONSTANT),
                (false, false) => self.operand(code, LARGE_CONSTANT),
            };
        });
        MAX_OPERANDS
    }

    #[inline(always)]
    fn execute_op2<const FIRST: u8>(&mut self, code: &mut Instruction, a: u16, b: u16) -> NextPc {
        let signed_a = a as i16;
        let signed_b = b as i16;
        let next_pc = match const { FIRST & 0x1f } {
            op2::JE => self.branch(code, a == b),
            op2::JL => self.branch(code, signed_a < signed_b),
            op2::JG => self.branch(code, signed_a > signed_b),
            op2::DEC_CHK => {
                let value = self.update_variable(a, |value| value.wrapping_sub(1))?;
                self.branch(code, (value as i16) < signed_b)
            }
            op2::INC_CHK => {
                let value = self.update_variable(a, |value| value.wrapping_add(1))?;
                self.branch(code, value as i16 > signed_b)
            }
            op2::JIN => self.branch(code, self.parent(a) == b),
            op2::TEST => self.branch(code, a & b == b),
            op2::OR => self.store(code, a | b),
            op2::AND => self.store(code, a & b),
            op2::TEST_ATTR => self.branch(code, self.has_attribute(a, b)),
            op2::STORE => {
                self.update_variable(a, |_| b)?;
                Ok(code.end())
            }
            op2::LOADW => self.store(code, self.word(a.wrapping_add(b.wrapping_mul(2)))),
            op2::LOADB => self.store(code, self.byte(a.wrapping_add(b)).into()),
            op2::GET_PROP => {
                let value = self.property(a, b);
                self.store(code, value)
            }
            op2::GET_PROP_ADDR => {
                let address = self.property_address(a, b);
                self.store(code, address)
            }
            op2::ADD => self.store(code, a.wrapping_add(b)),
            op2::SUB => self.store(code, a.wrapping_sub(b)),
            op2::MUL => self.store(code, a.wrapping_mul(b)),
            op2::DIV | op2::MOD if b == 0 => Err(Fault::DivisionByZero),
            op2::DIV => self.store(code, signed_a.wrapping_div(signed_b) as u16),
            op2::MOD => self.store(code, signed_a.wrapping_rem(signed_b) as u16),
            op2::CALL_2S => self.call(a, [b], 1, Some(code.read_byte()), code.end()),
            op2::CALL_2N => self.call(a, [b], 1, None, code.end()),
            _ => return self.step_rare(code, Opcode::Op2(FIRST & 0x1f), &[a, b]),
        };
        Ok(next_pc?)
    }

    #[inline(always)]
    fn execute_op1<const FIRST: u8>(&mut self, code: &mut Instruction, a: u16) -> NextPc {
        let next_pc = match const { FIRST & 0x0f } {
            op1::JZ => self.branch(code, a == 0),
            op1::GET_PARENT => self.store(code, self.parent(a)),
            op1::INC => {
                self.update_variable(a, |value| value.wrapping_add(1))?;
                Ok(code.end())
            }
            op1::DEC => {
                self.update_variable(a, |value| value.wrapping_sub(1))?;
                Ok(code.end())
            }
            op1::CALL_1S => self.call(a, [], 0, Some(code.read_byte()), code.end()),
            op1::RET => self.return_from_routine(a),
            op1::JUMP => Ok(code.jump_target(a as i16)),
            op1::CALL_1N if self.story.version >= 5 => self.call(a, [], 0, None, code.end()),
            _ => return self.step_rare(code, Opcode::Op1(FIRST & 0x0f), &[a]),
        };
        Ok(next_pc?)
    }

    #[inline(always)]
    fn execute_op0<const FIRST: u8>(&mut self, code: &mut Instruction) -> NextPc {
        let return_value = match const { FIRST & 0x0f } {
            op0::RTRUE => 1,
            op0::RFALSE => 0,
            op0::RET_POPPED => self.pop(),
            op0::EXTENDED if self.story.version >= 5 => {
                let number = code.read_byte();
                let mut operands = [0; MAX_OPERANDS];
                let count = self.read_operands(code, &mut operands, false);
                return self.step_rare(code, Opcode::Ext(number), &operands[..count]);
            }
            _ => return self.step_rare(code, Opcode::Op0(FIRST & 0x0f), &[]),
        };
        Ok(self.return_from_routine(return_value)?)
    }

    #[inline(always)]
    fn execute_var<const FIRST: u8>(&mut self, code: &mut Instruction) -> NextPc {
        let number = FIRST & 0x1f;
        let has_two_type_bytes = matches!(number, var::CALL_VS2 | var::CALL_VN2);
        let mut operands = [0; MAX_OPERANDS];
        let count = self.read_operands(code, &mut operands, has_two_type_bytes);
        let [a, b, c, ..] = operands;
        match const { FIRST & 0x1f } {
            var::CALL_VS | var::CALL_VS2 | var::CALL_VN | var::CALL_VN2 => {
                let [routine, arguments @ ..] = operands;
                let stores_result = matches!(number, var::CALL_VS | var::CALL_VS2);
                let result = if stores_result { Some(code.read_byte()) } else { None };
                return Ok(self.call(routine, arguments, count.saturating_sub(1), result, code.end())?);
            }
            var::STOREW => self.set_word(a.wrapping_add(b.wrapping_mul(2)), c)?,
            var::STOREB => self.set_byte(a.wrapping_add(b), c as u8)?,
            var::PUSH => self.push(a)?,
            _ => return self.step_rare(code, Opcode::Var(number), &operands[..count]),
        }
        Ok(code.end())
    }

    /// Hands an instruction to `rare`, and then does its store or its branch.
    #[inline(always)]
    fn step_rare(&mut self, code: &mut Instruction, opcode: Opcode, operands: &[u16]) -> NextPc {
        self.pc = code.end();
        let next_pc = match self.execute_rare(opcode, operands)? {
            Effect::Continue => Ok(self.pc),
            Effect::Store(value) => self.store(code, value),
            Effect::Branch(condition) => self.branch(code, condition),
            Effect::StoreAndBranch(value) => {
                self.store(code, value)?;
                self.branch(code, value != 0)
            }
        };
        Ok(next_pc?)
    }

    /// Reads the store variable and sets it. Returns the address of the next instruction.
    #[inline(always)]
    fn store(&mut self, code: &mut Instruction, value: u16) -> Result<usize, Fault> {
        self.set_variable(code.read_byte(), value)?;
        Ok(code.end())
    }

    /// Reads the branch data and follows it. Returns the address of the next instruction.
    #[inline(always)]
    fn branch(&mut self, code: &mut Instruction, condition: bool) -> Result<usize, Fault> {
        let first = code.read_byte();
        let offset = if first & SHORT_BRANCH == 0 {
            // A long offset is a signed 14-bit number. The two shifts drop the flags and extend the sign.
            let word = u16::from_be_bytes([first, code.read_byte()]);
            ((word << 2) as i16) >> 2
        } else {
            i16::from(first & SHORT_BRANCH_OFFSET)
        };
        let branches_on_true = first & BRANCH_ON_TRUE != 0;
        if condition != branches_on_true {
            return Ok(code.end());
        }
        match offset {
            // These two offsets mean "return false" and "return true".
            0 | 1 => self.return_from_routine(offset as u16),
            _ => Ok(code.jump_target(offset)),
        }
    }
}
