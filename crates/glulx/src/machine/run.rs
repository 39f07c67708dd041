//! The innermost loop, which runs ops until one needs more than it has to hand.

use parlour_reading::Fault;

use super::{Machine, Step};
use crate::accelerated;
use crate::code::FunctionKind;
use crate::code::op::{Binary, Call, FIRST_LOCAL, Op, OpIndex, Register, Source, Store};
use crate::memory::Memory;
use crate::search::find_property;
use crate::stack::{Registers, TO_STUB};

/// An op takes about a nanosecond, and a budget's step a few.
const OPS_PER_STEP: usize = 2;
/// How many ops run before the budget is looked at.
const OPS_PER_BUDGET_CHECK: isize = 50_000;
// What these cost, in ops.
const CALL_COST: isize = 4;
const SEARCH_COST: isize = 12;

/// Why the loop has ended.
enum Pause {
    /// The ops that it was allowed have been run.
    ForBudget,
    Other(u32),
    /// A call that the loop cannot make. Its arguments are on the stack, unless they are given.
    Call {
        function: u32,
        to: Register,
        count: u32,
        arguments: Option<[u32; 3]>,
    },
    Step(Step),
}

/// Where the loop has got to. Its ops are counted only where it jumps, by the distance that it has come.
struct Position {
    next: usize,
    /// The op that it would have come to when its allowance ran out, if it never jumped again.
    deadline: isize,
}

impl Position {
    /// Returns whether there is any allowance left.
    #[inline(always)]
    fn jump(&mut self, target: OpIndex) -> bool {
        self.deadline += target as isize - self.next as isize;
        self.next = target as usize;
        self.deadline > target as isize
    }
}

#[inline(always)]
fn value(registers: &Registers, source: &Source) -> u32 {
    registers[usize::from(source.register)].wrapping_add(source.plus)
}

#[inline(always)]
fn binary(
    registers: &mut Registers,
    op: &Binary,
    operation: impl FnOnce(u32, u32) -> Result<u32, Fault>,
) -> Result<(), Fault> {
    registers[usize::from(op.to)] = operation(registers[usize::from(op.left)], value(registers, &op.right))?;
    Ok(())
}

/// The address of an entry, and the value to store there.
#[inline(always)]
fn storing(registers: &Registers, op: &Store, entry_bytes: u32) -> (u32, u32) {
    (entry(value(registers, &op.array), registers[usize::from(op.index)], entry_bytes), value(registers, &op.value))
}

#[inline(always)]
fn entry(array: u32, index: u32, entry_bytes: u32) -> u32 {
    array.wrapping_add(index.wrapping_mul(entry_bytes))
}

/// The address of the byte that a bit is in. The bits before an array have negative numbers.
#[inline(always)]
fn byte_of_bit(array: u32, bit: u32) -> u32 {
    array.wrapping_add_signed(bit.cast_signed() >> 3)
}

#[inline(always)]
fn signed(left: u32, right: u32, operation: fn(i32, i32) -> Option<i32>) -> Result<u32, Fault> {
    operation(left.cast_signed(), right.cast_signed()).map(i32::cast_unsigned).ok_or(Fault::DivisionByZero)
}

impl Machine<'_> {
    pub(super) fn run_ops(&mut self, first: OpIndex) -> Result<Step, Fault> {
        let next = first as usize;
        let mut position = Position { next, deadline: next as isize + OPS_PER_BUDGET_CHECK };
        let pause = self.run_until_pause(&mut position)?;
        let left = position.deadline - position.next as isize;
        self.budget.charge((OPS_PER_BUDGET_CHECK - left) as usize / OPS_PER_STEP);

        let next = position.next as OpIndex;
        match pause {
            Pause::ForBudget => Ok(Step::Run(next)),
            Pause::Other(index) => self.execute(self.code.others[index as usize], next),
            Pause::Call { function, to, count, arguments: Some(arguments) } => {
                self.call_from_op(function, &arguments[..count as usize], next, to)
            }
            Pause::Call { function, to, count, arguments: None } => {
                let arguments = self.values.pop_arguments(count)?;
                self.call_from_op(function, &arguments, next, to)
            }
            Pause::Step(step) => Ok(step),
        }
    }

    /// It is one long function, so that all that it works on can stay in the processor's registers.
    #[inline(always)]
    fn run_until_pause(&mut self, position: &mut Position) -> Result<Pause, Fault> {
        let Self { code, frames, values, settings, budget, .. } = self;
        let ops = &code.ops[..];
        let mut memory = self.memory.borrowed();
        let mut registers = frames.registers();

        macro_rules! jump {
            ($target:expr) => {
                if !position.jump($target) {
                    return Ok(Pause::ForBudget);
                }
            };
        }
        macro_rules! branch {
            ($op:ident, $number:ty, $comparison:tt) => {{
                if (registers[usize::from($op.left)] as $number) $comparison (value(registers, &$op.right) as $number) {
                    jump!($op.target);
                }
            }};
        }

        loop {
            let op = ops.get(position.next).ok_or(Fault::IllegalOpcode)?;
            position.next += 1;
            match op {
                Op::Add(op) => binary(registers, op, |left, right| Ok(left.wrapping_add(right)))?,
                Op::Subtract(op) => binary(registers, op, |left, right| Ok(left.wrapping_sub(right)))?,
                Op::Multiply(op) => binary(registers, op, |left, right| Ok(left.wrapping_mul(right)))?,
                Op::Divide(op) => binary(registers, op, |left, right| signed(left, right, i32::checked_div))?,
                Op::Remainder(op) => binary(registers, op, |left, right| signed(left, right, i32::checked_rem))?,
                Op::And(op) => binary(registers, op, |left, right| Ok(left & right))?,
                Op::Or(op) => binary(registers, op, |left, right| Ok(left | right))?,
                Op::Xor(op) => binary(registers, op, |left, right| Ok(left ^ right))?,
                Op::ShiftLeft(op) => binary(registers, op, |bits, places| Ok(bits.unbounded_shl(places)))?,
                Op::ShiftRight(op) => binary(registers, op, |bits, places| Ok(bits.unbounded_shr(places)))?,
                Op::ShiftRightSigned(op) => {
                    binary(registers, op, |bits, places| Ok(bits.cast_signed().unbounded_shr(places) as u32))?;
                }

                Op::LoadWord(op) => binary(registers, op, |index, array| memory.word(entry(array, index, 4)))?,
                Op::LoadShort(op) => binary(registers, op, |index, array| memory.short(entry(array, index, 2)))?,
                Op::LoadByte(op) => binary(registers, op, |index, array| memory.byte(entry(array, index, 1)))?,
                Op::LoadBit(op) => {
                    binary(registers, op, |bit, array| Ok(memory.byte(byte_of_bit(array, bit))? >> (bit & 7) & 1))?;
                }
                Op::StoreWord(op) => {
                    let (address, word) = storing(registers, op, 4);
                    memory.set_word(address, word)?;
                }
                Op::StoreShort(op) => {
                    let (address, short) = storing(registers, op, 2);
                    memory.set_short(address, short)?;
                }
                Op::StoreByte(op) => {
                    let (address, byte) = storing(registers, op, 1);
                    memory.set_byte(address, byte)?;
                }
                Op::StoreBit(op) => {
                    let bit = registers[usize::from(op.index)];
                    let address = byte_of_bit(value(registers, &op.array), bit);
                    let others = memory.byte(address)? & !(1 << (bit & 7));
                    memory.set_byte(address, others | u32::from(value(registers, &op.value) != 0) << (bit & 7))?;
                }
                &Op::FindProperty { to, id, table, count } => {
                    let [id, table, count] = [id, table, count].map(|register| registers[usize::from(register)]);
                    registers[usize::from(to)] = find_property(&memory, id, table, count)?;
                    position.deadline -= SEARCH_COST;
                }
                &Op::MemorySize(to) => registers[usize::from(to)] = memory.size(),

                Op::Push(source) => values.push(value(registers, source))?,
                &Op::Pop(to) => registers[usize::from(to)] = values.pop()?,
                &Op::LoadFarLocal(to, index) => {
                    let local = *frames.local(index)?;
                    registers = frames.registers();
                    registers[usize::from(to)] = local;
                }
                &Op::StoreFarLocal(from, index) => {
                    let local = registers[usize::from(from)];
                    *frames.local(index)? = local;
                    registers = frames.registers();
                }

                &Op::Jump(target) => jump!(target),
                Op::IfEqual(op) => branch!(op, u32, ==),
                Op::IfNotEqual(op) => branch!(op, u32, !=),
                Op::IfLess(op) => branch!(op, i32, <),
                Op::IfNotLess(op) => branch!(op, i32, >=),
                Op::IfGreater(op) => branch!(op, i32, >),
                Op::IfNotGreater(op) => branch!(op, i32, <=),
                Op::IfBelow(op) => branch!(op, u32, <),
                Op::IfNotBelow(op) => branch!(op, u32, >=),
                Op::IfAbove(op) => branch!(op, u32, >),
                Op::IfNotAbove(op) => branch!(op, u32, <=),
                &Op::JumpBy(ref offset, next) => return Ok(Pause::Step(Step::branch(next, value(registers, offset)))),
                &Op::JumpTo(address) => return Ok(Pause::Step(Step::Jump(address))),

                &Op::Call(Call { to, ref function, count, ref arguments }) => {
                    let address = value(registers, function);
                    let arguments = arguments.each_ref().map(|&register| registers[usize::from(register)]);
                    let slowly = Pause::Call { function: address, to, count: count.into(), arguments: Some(arguments) };
                    let Some(function) = code.recent_function(address) else { return Ok(slowly) };
                    match function.kind {
                        FunctionKind::Plain => {
                            frames.push(function.locals, position.next as OpIndex, to, values)?;
                            registers = frames.registers();
                            // Any that are past the last local do no harm there.
                            registers[usize::from(FIRST_LOCAL)..][..arguments.len()].copy_from_slice(&arguments);
                            position.deadline -= CALL_COST;
                            jump!(function.entry);
                        }
                        FunctionKind::Accelerated(number) => {
                            let memory = Memory { rom: memory.rom, ram: &*memory.ram };
                            let arguments = [arguments[0], arguments[1]];
                            let result = accelerated::call(number, arguments, memory, &settings.parameters, budget);
                            let Some(result) = result else { return Ok(slowly) };
                            registers[usize::from(to)] = result;
                            position.deadline -= SEARCH_COST;
                        }
                        FunctionKind::Variadic | FunctionKind::Large => return Ok(slowly),
                    }
                }
                &Op::CallWithStack { to, count, ref function } => {
                    let address = value(registers, function);
                    let count = registers[usize::from(count)];
                    let function = code.recent_function(address);
                    let Some(function) = function.filter(|function| function.kind == FunctionKind::Plain) else {
                        return Ok(Pause::Call { function: address, to, count, arguments: None });
                    };
                    let rest = values.words.len() - values.top(count)?.len();
                    frames.push(function.locals, position.next as OpIndex, to, values)?;
                    registers = frames.registers();
                    let locals = &mut registers[usize::from(FIRST_LOCAL)..];
                    for (local, &argument) in locals.iter_mut().zip(values.words[rest..].iter().rev()) {
                        *local = argument;
                    }
                    values.words.truncate(rest);
                    values.floor = rest as u32;
                    position.deadline -= CALL_COST;
                    jump!(function.entry);
                }
                Op::Return(source) => {
                    let result = value(registers, source);
                    let caller = frames.pop(values)?;
                    if caller.return_op == TO_STUB {
                        return Ok(Pause::Step(Step::Finish(result)));
                    }
                    registers = frames.registers();
                    registers[usize::from(caller.to)] = result;
                    jump!(caller.return_op);
                }

                &Op::Other(index) => return Ok(Pause::Other(index)),
                &Op::Fault(fault) => return Err(fault),
            }
        }
    }
}
