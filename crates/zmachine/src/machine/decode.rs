//! The loop that reads instructions, with those that stories spend their time in. The rest are in `rare`.
//!
//! Nothing is decoded ahead or cached. A turn runs too little code for that to pay, and a story is then held only once.

use parlour_core::budget::Budget;
use seq_macro::seq;

use super::rare::{Effect, Opcode};
use super::{Halt, Machine};
use crate::fault::Fault;
use crate::story::INSTRUCTION_BYTES;

/// How many instructions go by between two looks at the budget,
const TANKFUL: i64 = 20_000;
/// and how many of its steps each is worth.
const STEPS_EACH: usize = 2;

/// The kinds of operand, as their two bits have them. With both bits set, there is none.
const LARGE: u8 = 0;
const SMALL: u8 = 1;
const VARIABLE: u8 = 2;

/// One instruction's bytes, as they are read.
struct Code<'a> {
    bytes: &'a [u8; INSTRUCTION_BYTES],
    start: usize,
    read: usize,
}

impl Code<'_> {
    #[inline(always)]
    fn byte(&mut self) -> u8 {
        self.read += 1;
        self.bytes[(self.read - 1) % INSTRUCTION_BYTES]
    }

    #[inline(always)]
    fn word(&mut self) -> u16 {
        u16::from_be_bytes([self.byte(), self.byte()])
    }

    /// The address after what has been read.
    #[inline(always)]
    fn next(&self) -> usize {
        self.start + self.read
    }
}

/// The address of the next instruction, unless the machine stops.
type Flow = Result<usize, Halt>;

/// Runs the instruction that has these bytes and this address. If the machine stops, `halt` says why.
type Routine = fn(&mut Machine, &[u8; INSTRUCTION_BYTES], usize) -> Option<usize>;

/// A copy of `step` for each first byte. That byte settles the operation and most of the operands' kinds, so each copy is
/// short. As the arms of one `match` they run slower, since the compiler then keeps little in registers.
static ROUTINES: [Routine; 256] = seq!(FIRST in 0..=255 { [#(routine::<FIRST>,)*] });

fn routine<const FIRST: u8>(machine: &mut Machine, bytes: &[u8; INSTRUCTION_BYTES], start: usize) -> Option<usize> {
    machine.step::<FIRST>(&mut Code { bytes, start, read: 1 }).map_err(|halt| machine.halt = halt).ok()
}

impl Machine<'_> {
    /// Runs until the story stops for something, or the budget is spent.
    pub fn run(&mut self, budget: &Budget) -> Halt {
        loop {
            // What the last tankful overran by is owed too.
            let owed = (TANKFUL - std::mem::replace(&mut self.fuel, TANKFUL).min(0)) as usize;
            if budget.spend(owed * STEPS_EACH).is_err() {
                return Halt::Fault(Fault::TooLong);
            }
            if let Err(halt) = self.run_until_empty() {
                return halt;
            }
        }
    }

    /// Finishes the instruction that the machine stopped in, by storing its result.
    pub(super) fn resume_with(&mut self, value: u16) -> Result<(), Fault> {
        self.set_variable(self.far_byte(self.pc)?, value)?;
        self.pc += 1;
        Ok(())
    }

    /// The same for an instruction that branches.
    pub(super) fn resume_branching(&mut self, condition: bool) -> Result<(), Fault> {
        let bytes = &self.copy_instruction(self.pc)?;
        self.pc = self.branch(&mut Code { bytes, start: self.pc, read: 0 }, condition)?;
        Ok(())
    }

    #[inline(never)]
    fn run_until_empty(&mut self) -> Result<(), Halt> {
        let (fixed_from, mut pc) = (self.dynamic_length, self.pc);
        let fixed = &self.story.bytes[fixed_from..];
        let mut done = 0;
        while done < self.fuel {
            done += 1;
            let copy;
            let bytes = match fixed.get(pc.wrapping_sub(fixed_from)..).and_then(<[u8]>::first_chunk) {
                Some(bytes) => bytes,
                None => {
                    copy = self.copy_instruction(pc)?;
                    &copy
                }
            };
            let Some(next) = ROUTINES[usize::from(bytes[0])](self, bytes, pc) else { return Err(self.halt) };
            pc = next;
        }
        (self.pc, self.fuel) = (pc, self.fuel - done);
        Ok(())
    }

    /// For code in memory that can change, which few stories have.
    #[cold]
    fn copy_instruction(&mut self, address: usize) -> Result<[u8; INSTRUCTION_BYTES], Fault> {
        self.far_byte(address)?;
        self.charge(8);
        Ok(std::array::from_fn(|offset| self.far_byte(address + offset).unwrap_or(0)))
    }

    #[inline(always)]
    fn step<const FIRST: u8>(&mut self, code: &mut Code) -> Flow {
        let (a, b) = match FIRST {
            0x00..0x20 => (self.operand(code, SMALL), self.operand(code, SMALL)),
            0x20..0x40 => (self.operand(code, SMALL), self.operand(code, VARIABLE)),
            0x40..0x60 => (self.operand(code, VARIABLE), self.operand(code, SMALL)),
            0x60..0x80 => (self.operand(code, VARIABLE), self.operand(code, VARIABLE)),
            0x80..0xb0 => {
                let a = self.operand(code, FIRST >> 4 & 3);
                return self.one_operand::<FIRST>(code, a);
            }
            0xb0..0xc0 => return self.no_operand::<FIRST>(code),
            0xc0..0xe0 => {
                let mut operands = [0; 8];
                let count = self.operands(code, &mut operands, false);
                if FIRST == 0xc1 {
                    let is_equal = (1..4).any(|other| other < count && operands[other] == operands[0]);
                    return Ok(self.branch(code, is_equal)?);
                }
                (operands[0], operands[1])
            }
            0xe0.. => return self.any_operands::<FIRST>(code),
        };
        self.two_operands::<FIRST>(code, a, b)
    }

    #[inline(always)]
    fn operand(&mut self, code: &mut Code, kind: u8) -> u16 {
        match kind {
            VARIABLE => self.variable(code.byte()),
            LARGE => code.word(),
            _ => code.byte().into(),
        }
    }

    /// Reads a byte of four kinds, or two such bytes, and then the operands. Returns how many there are.
    #[inline(always)]
    fn operands(&mut self, code: &mut Code, operands: &mut [u16; 8], has_eight: bool) -> usize {
        let mut kinds = if has_eight { code.word() } else { u16::from_be_bytes([code.byte(), 0xff]) };
        // Unrolled, the operands stay in registers, and each has a branch of its own to be predicted.
        seq!(PLACE in 0..8 {
            kinds = kinds.rotate_left(2);
            // As two bits, the kind is tested without a jump through a table.
            operands[PLACE] = match (kinds & 2 != 0, kinds & 1 != 0) {
                (true, true) => return PLACE,
                (true, false) => self.operand(code, VARIABLE),
                (false, true) => self.operand(code, SMALL),
                (false, false) => self.operand(code, LARGE),
            };
        });
        operands.len()
    }

    #[inline(always)]
    fn two_operands<const FIRST: u8>(&mut self, code: &mut Code, a: u16, b: u16) -> Flow {
        let (signed_a, signed_b) = (a as i16, b as i16);
        Ok(match const { FIRST & 0x1f } {
            0x01 => self.branch(code, a == b),
            0x02 => self.branch(code, signed_a < signed_b),
            0x03 => self.branch(code, signed_a > signed_b),
            0x04 => {
                let value = self.update(a, |value| value.wrapping_sub(1))?;
                self.branch(code, (value as i16) < signed_b)
            }
            0x05 => {
                let value = self.update(a, |value| value.wrapping_add(1))?;
                self.branch(code, value as i16 > signed_b)
            }
            0x06 => self.branch(code, self.parent(a) == b),
            0x07 => self.branch(code, a & b == b),
            0x08 => self.store(code, a | b),
            0x09 => self.store(code, a & b),
            0x0a => self.branch(code, self.has_attribute(a, b)),
            0x0d => self.update(a, |_| b).map(|_| code.next()),
            0x0f => self.store(code, self.word(a.wrapping_add(b.wrapping_mul(2)))),
            0x10 => self.store(code, self.byte(a.wrapping_add(b)).into()),
            0x11 => {
                let value = self.property(a, b);
                self.store(code, value)
            }
            0x12 => {
                let address = self.property_address(a, b);
                self.store(code, address)
            }
            0x14 => self.store(code, a.wrapping_add(b)),
            0x15 => self.store(code, a.wrapping_sub(b)),
            0x16 => self.store(code, a.wrapping_mul(b)),
            0x17 | 0x18 if b == 0 => Err(Fault::DivisionByZero),
            0x17 => self.store(code, signed_a.wrapping_div(signed_b) as u16),
            0x18 => self.store(code, signed_a.wrapping_rem(signed_b) as u16),
            0x19 => self.call(a, ([b], 1), Some(code.byte()), code.next()),
            0x1a => self.call(a, ([b], 1), None, code.next()),
            _ => return self.rarely(code, Opcode::Two(FIRST & 0x1f), &[a, b]),
        }?)
    }

    #[inline(always)]
    fn one_operand<const FIRST: u8>(&mut self, code: &mut Code, a: u16) -> Flow {
        Ok(match const { FIRST & 0x0f } {
            0x0 => self.branch(code, a == 0),
            0x3 => self.store(code, self.parent(a)),
            0x5 => self.update(a, |value| value.wrapping_add(1)).map(|_| code.next()),
            0x6 => self.update(a, |value| value.wrapping_sub(1)).map(|_| code.next()),
            0x8 => self.call(a, ([], 0), Some(code.byte()), code.next()),
            0xb => self.leave(a),
            0xc => Ok(code.next().wrapping_add_signed(isize::from(a as i16) - 2)),
            0xf if self.story.version >= 5 => self.call(a, ([], 0), None, code.next()),
            _ => return self.rarely(code, Opcode::One(FIRST & 0x0f), &[a]),
        }?)
    }

    #[inline(always)]
    fn no_operand<const FIRST: u8>(&mut self, code: &mut Code) -> Flow {
        let value = match const { FIRST & 0x0f } {
            0x0 => 1,
            0x1 => 0,
            0x8 => self.pop(),
            0xe if self.story.version >= 5 => {
                let (number, mut operands) = (code.byte(), [0; 8]);
                let count = self.operands(code, &mut operands, false);
                return self.rarely(code, Opcode::Extended(number), &operands[..count]);
            }
            _ => return self.rarely(code, Opcode::None(FIRST & 0x0f), &[]),
        };
        Ok(self.leave(value)?)
    }

    #[inline(always)]
    fn any_operands<const FIRST: u8>(&mut self, code: &mut Code) -> Flow {
        let (number, mut operands) = (FIRST & 0x1f, [0; 8]);
        let count = self.operands(code, &mut operands, matches!(number, 0x0c | 0x1a));
        let ([a, b, c, ..], [_, arguments @ ..]) = (operands, operands);
        Ok(match const { FIRST & 0x1f } {
            0x00 | 0x0c | 0x19 | 0x1a => {
                let result = (number <= 0x0c).then(|| code.byte());
                self.call(a, (arguments, count.saturating_sub(1)), result, code.next())
            }
            0x01 => self.set_word(a.wrapping_add(b.wrapping_mul(2)), c).map(|()| code.next()),
            0x02 => self.set_byte(a.wrapping_add(b), c as u8).map(|()| code.next()),
            0x08 => self.push(a).map(|()| code.next()),
            _ => return self.rarely(code, Opcode::Any(number), &operands[..count]),
        }?)
    }

    #[inline(always)]
    fn rarely(&mut self, code: &mut Code, opcode: Opcode, operands: &[u16]) -> Flow {
        self.pc = code.next();
        Ok(match self.execute(opcode, operands)? {
            Effect::Next => Ok(self.pc),
            Effect::Store(value) => self.store(code, value),
            Effect::Branch(condition) => self.branch(code, condition),
            Effect::Found(value) => self.store(code, value).and_then(|_| self.branch(code, value != 0)),
        }?)
    }

    #[inline(always)]
    fn store(&mut self, code: &mut Code, value: u16) -> Result<usize, Fault> {
        self.set_variable(code.byte(), value).map(|()| code.next())
    }

    #[inline(always)]
    fn branch(&mut self, code: &mut Code, condition: bool) -> Result<usize, Fault> {
        let first = code.byte();
        let offset = match first & 0x40 {
            // Fourteen bits, with a sign.
            0 => (u16::from_be_bytes([first, code.byte()]) << 2) as i16 >> 2,
            _ => i16::from(first & 0x3f),
        };
        match offset {
            _ if condition != (first & 0x80 != 0) => Ok(code.next()),
            0 | 1 => self.leave(offset as u16),
            _ => Ok(code.next().wrapping_add_signed(isize::from(offset) - 2)),
        }
    }
}
