//! Translating instructions into ops.

use std::collections::{BTreeMap, HashMap, HashSet};

use parlour_core::budget::Budget;
use parlour_reading::Fault;

use super::emitter::{Emitter, load_global};
use super::op::{Binary, Branch, Call, Op, OpIndex, Source, Store, ZERO};
use super::{CallSite, Code};
use crate::instruction::{Instruction, Opcode, Operand, branch_target};
use crate::memory::Memory;

/// How many instructions are translated together. The rest of a longer function waits until it is reached.
const MAX_INSTRUCTIONS: usize = 10_000;
const STEPS_PER_INSTRUCTION: usize = 60;

type Instructions = BTreeMap<u32, Result<Instruction, Fault>>;

/// Translates what can be reached from an address in ROM without a call, and returns its first op.
pub fn all_reachable(code: &mut Code, entry: u32, rom: &[u8], budget: &Budget) -> OpIndex {
    // With no RAM to read, nothing of one reader's can get into code that all of them share.
    let memory = Memory { rom, ram: Vec::new() };
    let mut instructions = Instructions::new();
    let mut targets = HashSet::from([entry]);
    let mut waiting = vec![entry];
    while let Some(address) = waiting.pop().filter(|_| instructions.len() < MAX_INSTRUCTIONS) {
        if address >= memory.ram_start() || instructions.contains_key(&address) {
            continue;
        }
        let decoded = Instruction::decode(&memory, address);
        instructions.insert(address, decoded);
        let Ok(instruction) = decoded else { continue };
        if let Some(target) = constant_target(&instruction) {
            targets.insert(target);
            waiting.push(target);
        }
        if may_go_on(instruction.opcode) {
            waiting.push(instruction.next);
        }
    }
    budget.charge(STEPS_PER_INSTRUCTION * instructions.len());
    Translator::new(code, true).translate(&instructions, &targets)[&entry]
}

/// Translates the instruction at an address in RAM, and returns its first op.
pub fn one_instruction(code: &mut Code, address: u32, memory: &Memory, budget: &Budget) -> OpIndex {
    budget.charge(3 * STEPS_PER_INSTRUCTION);
    let first = code.ops.len() as OpIndex;
    let instructions = Instructions::from([(address, Instruction::decode(memory, address))]);
    // It has no label, so that even a jump to itself reads it again.
    Translator::new(code, false).translate(&instructions, &HashSet::new());
    first
}

/// Whether the next instruction may be run straight after this one.
fn may_go_on(opcode: Opcode) -> bool {
    use Opcode::*;
    !matches!(opcode, Jump | JumpAbs | Return | Throw | TailCall | Quit | Restart | DebugTrap)
}

fn constant_target(instruction: &Instruction) -> Option<u32> {
    let is_branch = instruction.opcode == Opcode::Jump || comparison(instruction.opcode).is_some();
    match instruction.loads().last() {
        Some(&Operand::Constant(offset)) if is_branch => branch_target(instruction.next, offset),
        _ => None,
    }
}

/// The op of a conditional branch.
fn comparison(opcode: Opcode) -> Option<fn(Branch) -> Op> {
    Some(match opcode {
        Opcode::Jz | Opcode::Jeq => Op::IfEqual,
        Opcode::Jnz | Opcode::Jne => Op::IfNotEqual,
        Opcode::Jlt => Op::IfLess,
        Opcode::Jge => Op::IfNotLess,
        Opcode::Jgt => Op::IfGreater,
        Opcode::Jle => Op::IfNotGreater,
        Opcode::Jltu => Op::IfBelow,
        Opcode::Jgeu => Op::IfNotBelow,
        Opcode::Jgtu => Op::IfAbove,
        Opcode::Jleu => Op::IfNotAbove,
        _ => return None,
    })
}

/// Whether a `binarysearch` has keys of two bytes at the start of entries of ten, and no options.
fn finds_property(instruction: &Instruction) -> bool {
    use Operand::Constant;
    matches!(instruction.loads(), [_, Constant(2), _, Constant(10), _, Constant(0), Constant(0)])
}

struct Translator<'a> {
    emitter: Emitter<'a>,
    others: &'a mut Vec<Instruction>,
    call_sites: &'a mut Vec<(OpIndex, CallSite)>,
    entries: &'a mut HashMap<u32, OpIndex>,
    /// Whether the ops will still be there when a call comes back to them.
    are_ops_kept: bool,
    /// Each jump that does not yet know its op, with the address that it goes to.
    open_jumps: Vec<(usize, u32)>,
}

impl<'a> Translator<'a> {
    fn new(code: &'a mut Code, are_ops_kept: bool) -> Self {
        let Code { ops, others, call_sites, entries, .. } = code;
        Self { emitter: Emitter::new(ops), others, call_sites, entries, are_ops_kept, open_jumps: Vec::new() }
    }

    /// Returns the first op of each target.
    fn translate(mut self, instructions: &Instructions, targets: &HashSet<u32>) -> HashMap<u32, OpIndex> {
        let mut labels = HashMap::new();
        let mut in_order = instructions.iter().peekable();
        while let Some((&address, decoded)) = in_order.next() {
            if targets.contains(&address) {
                self.emitter.flush();
                labels.insert(address, self.next_op());
            }
            match decoded {
                Ok(instruction) => {
                    self.instruction(instruction);
                    let is_next_in_line = in_order.peek().is_some_and(|(next, _)| **next == instruction.next);
                    if may_go_on(instruction.opcode) && !is_next_in_line {
                        self.jump(Op::Jump(0), instruction.next);
                    }
                }
                Err(fault) => {
                    self.emitter.discard_pending();
                    self.emitter.emit(Op::Fault(*fault));
                }
            }
        }
        self.close_jumps(&labels);
        labels
    }

    fn close_jumps(&mut self, labels: &HashMap<u32, OpIndex>) {
        for (jump, address) in std::mem::take(&mut self.open_jumps) {
            let target = labels.get(&address).copied().unwrap_or_else(|| {
                self.emitter.emit(Op::JumpTo(address));
                self.next_op() - 1
            });
            self.emitter.ops[jump] = self.emitter.ops[jump].with_target(target);
        }
    }

    fn next_op(&self) -> OpIndex {
        self.emitter.ops.len() as OpIndex
    }

    fn instruction(&mut self, instruction: &Instruction) {
        self.emitter.begin_instruction();
        let destination = instruction.destination();
        match instruction.opcode {
            Opcode::Nop => {}
            Opcode::Add | Opcode::Sub => self.sum(instruction),
            Opcode::Mul => self.binary(instruction, Op::Multiply),
            Opcode::Div => self.binary(instruction, Op::Divide),
            Opcode::Mod => self.binary(instruction, Op::Remainder),
            Opcode::BitAnd => self.binary(instruction, Op::And),
            Opcode::BitOr => self.binary(instruction, Op::Or),
            Opcode::BitXor => self.binary(instruction, Op::Xor),
            Opcode::ShiftL => self.binary(instruction, Op::ShiftLeft),
            Opcode::UShiftR => self.binary(instruction, Op::ShiftRight),
            Opcode::SShiftR => self.binary(instruction, Op::ShiftRightSigned),
            Opcode::Neg => self.with_all_ones(instruction, Op::Multiply),
            Opcode::BitNot => self.with_all_ones(instruction, Op::Xor),
            Opcode::Copy => self.copy(instruction),
            Opcode::ALoad => self.load(instruction, Op::LoadWord, Some(4)),
            Opcode::ALoadS => self.load(instruction, Op::LoadShort, Some(2)),
            Opcode::ALoadB => self.load(instruction, Op::LoadByte, Some(1)),
            Opcode::ALoadBit => self.load(instruction, Op::LoadBit, None),
            Opcode::AStore => self.store(instruction, Op::StoreWord, Some(4)),
            Opcode::AStoreS => self.store(instruction, Op::StoreShort, Some(2)),
            Opcode::AStoreB => self.store(instruction, Op::StoreByte, Some(1)),
            Opcode::AStoreBit => self.store(instruction, Op::StoreBit, None),
            Opcode::GetMemSize => self.emitter.store_with(destination, Op::MemorySize),
            Opcode::BinarySearch if finds_property(instruction) => self.find_property(instruction),
            Opcode::Call | Opcode::CallF | Opcode::CallFI | Opcode::CallFII | Opcode::CallFIII if self.are_ops_kept => {
                self.call(instruction);
            }
            Opcode::Return => {
                let [value] = self.sources(instruction);
                self.emitter.discard_pending();
                self.emitter.emit(Op::Return(value));
            }
            Opcode::Jump => self.branch(instruction, Op::Jump(0)),
            opcode if let Some(op) = comparison(opcode) => self.conditional(instruction, op),
            _ => {
                self.emitter.flush();
                self.emitter.emit(Op::Other(self.others.len() as u32));
                self.others.push(*instruction);
                // It may come back by a stub, and the rest of the function should not then be translated again.
                if self.are_ops_kept && may_go_on(instruction.opcode) {
                    self.entries.insert(instruction.next, self.next_op());
                }
            }
        }
    }

    /// Loads an instruction's first operands, from left to right.
    fn sources<const N: usize>(&mut self, instruction: &Instruction) -> [Source; N] {
        std::array::from_fn(|index| self.emitter.load(instruction.loads()[index]))
    }

    fn binary(&mut self, instruction: &Instruction, op: fn(Binary) -> Op) {
        let [left, right] = self.sources(instruction);
        self.emit_binary(instruction, op, left, right);
    }

    fn with_all_ones(&mut self, instruction: &Instruction, op: fn(Binary) -> Op) {
        let [value] = self.sources(instruction);
        self.emit_binary(instruction, op, value, Source::constant(u32::MAX));
    }

    fn emit_binary(&mut self, instruction: &Instruction, op: fn(Binary) -> Op, left: Source, right: Source) {
        let left = self.emitter.register(left);
        self.emitter.store_with(instruction.destination(), |to| op(Binary { to, left, right }));
    }

    /// Adding a constant may take no op at all, since a source has room for one.
    fn sum(&mut self, instruction: &Instruction) {
        let [left, right] = self.sources(instruction);
        let destination = instruction.destination();
        let bare_left = Source::of(left.register);
        match (instruction.opcode, left.as_constant(), right.as_constant()) {
            (Opcode::Add, _, Some(constant)) => self.emitter.store(destination, left.add(constant)),
            (Opcode::Add, Some(constant), _) => self.emitter.store(destination, right.add(constant)),
            (Opcode::Add, ..) => self.emit_binary(instruction, Op::Add, bare_left, right.add(left.plus)),
            (_, _, Some(constant)) => self.emitter.store(destination, left.add(constant.wrapping_neg())),
            _ => self.emit_binary(instruction, Op::Subtract, bare_left, right.add(left.plus.wrapping_neg())),
        }
    }

    fn copy(&mut self, instruction: &Instruction) {
        if let Operand::Memory(address) = instruction.loads()[0] {
            return self.emitter.store_with(instruction.destination(), |to| load_global(to, address));
        }
        let [value] = self.sources(instruction);
        self.emitter.store(instruction.destination(), value);
    }

    /// Moves the constant part of an index into the array's address, where an entry is a whole number of bytes.
    fn fold_index(array: Source, index: Source, entry_bytes: Option<u32>) -> (Source, Source) {
        match entry_bytes {
            Some(bytes) => (array.add(index.plus.wrapping_mul(bytes)), Source::of(index.register)),
            None => (array, index),
        }
    }

    fn load(&mut self, instruction: &Instruction, op: fn(Binary) -> Op, entry_bytes: Option<u32>) {
        let [array, index] = self.sources(instruction);
        let (array, index) = Self::fold_index(array, index, entry_bytes);
        self.emit_binary(instruction, op, index, array);
    }

    fn store(&mut self, instruction: &Instruction, op: fn(Store) -> Op, entry_bytes: Option<u32>) {
        let [array, index, value] = self.sources(instruction);
        let (array, index) = Self::fold_index(array, index, entry_bytes);
        let index = self.emitter.register(index);
        self.emitter.emit(op(Store { index, array, value }));
    }

    fn find_property(&mut self, instruction: &Instruction) {
        let [id, _, table, _, count] = self.sources(instruction);
        let [id, table, count] = [id, table, count].map(|source| self.emitter.register(source));
        self.emitter.store_with(instruction.destination(), |to| Op::FindProperty { to, id, table, count });
    }

    fn conditional(&mut self, instruction: &Instruction, op: fn(Branch) -> Op) {
        let [left, right] = match instruction.opcode {
            Opcode::Jz | Opcode::Jnz => [self.emitter.load(instruction.loads()[0]), Source::constant(0)],
            _ => self.sources(instruction),
        };
        let left = self.emitter.register(left);
        self.branch(instruction, op(Branch { left, right, target: 0 }));
    }

    /// Emits a jump or a branch, whose offset is the instruction's last operand.
    fn branch(&mut self, instruction: &Instruction, op: Op) {
        let offset = self.emitter.load(instruction.loads()[instruction.loads().len() - 1]);
        self.emitter.flush();
        match offset.as_constant().map(|offset| branch_target(instruction.next, offset).ok_or(offset)) {
            Some(Ok(address)) => self.jump(op, address),
            Some(Err(returned)) => self.emitter.emit(op.with_target(returned)),
            None => {
                let first = self.next_op();
                self.emitter.emit(op.with_target(first + 2));
                self.emitter.emit(Op::Jump(first + 3));
                self.emitter.emit(Op::JumpBy(offset, instruction.next));
            }
        }
    }

    fn jump(&mut self, op: Op, address: u32) {
        self.emitter.flush();
        self.open_jumps.push((self.emitter.ops.len(), address));
        self.emitter.emit(op);
    }

    fn call(&mut self, instruction: &Instruction) {
        let [function] = self.sources(instruction);
        let arguments = match (instruction.opcode, &instruction.loads()[1..]) {
            (Opcode::Call, &[Operand::Constant(count @ 0..=3)]) => &[Operand::Stack; 3][..count as usize],
            (Opcode::Call, &[count]) => {
                let count = self.emitter.load(count);
                let count = self.emitter.register(count);
                return self.emit_call(instruction, |to| Op::CallWithStack { to, count, function });
            }
            (_, arguments) => arguments,
        };
        let mut registers = [ZERO; 3];
        for (register, &argument) in registers.iter_mut().zip(arguments) {
            let argument = self.emitter.load(argument);
            *register = self.emitter.register(argument);
        }
        let count = arguments.len() as u8;
        self.emit_call(instruction, |to| Op::Call(Call { to, function, count, arguments: registers }));
    }

    fn emit_call(&mut self, instruction: &Instruction, op: impl FnOnce(u8) -> Op) {
        let destination = instruction.destination();
        // The game may be saved during the call, and a save has no place for a pending push.
        self.emitter.flush();
        let to = self.emitter.register_for(destination);
        self.emitter.emit(op(to));
        self.call_sites.push((self.next_op(), CallSite { destination, next: instruction.next }));
        self.emitter.finish_store(destination, to);
    }
}
