//! A story's code, translated as it is first run. What comes from ROM is the same for every reader, and is kept.

mod emitter;
pub mod op;
mod translate;

use std::collections::HashMap;

use parlour_core::budget::Budget;
use parlour_reading::Fault;

use crate::instruction::{Instruction, Operand};
use crate::memory::Memory;
use op::{FIRST_LOCAL, Op, OpIndex, REGISTERS, Source};

/// How much one turn may have translated.
pub const MAX_CODE_BYTES: usize = 16 << 20;
/// The first byte of a function that takes its arguments on the stack.
pub const VARIADIC: u32 = 0xc0;
const RECENT_FUNCTIONS: usize = 1 << 14;
/// A branch's offset of 0 or 1 returns that, and so does a jump to the op with that index.
const RETURNS: [Op; 2] = [Op::Return(Source::constant(0)), Op::Return(Source::constant(1))];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FunctionKind {
    /// It takes its arguments in its locals, all of which are registers.
    Plain,
    /// It takes its arguments in its locals, and has too many for the registers.
    Large,
    /// It takes its arguments on the stack.
    Variadic,
    /// It is plain, but the story has asked for the built-in function with this number instead.
    Accelerated(u8),
}

#[derive(Clone, Copy, Debug)]
pub struct Function {
    pub address: u32,
    pub entry: OpIndex,
    pub locals: u32,
    pub kind: FunctionKind,
}

/// Where a call was made, as the specification's call stub has it.
#[derive(Clone, Copy)]
pub struct CallSite {
    pub destination: Operand,
    pub next: u32,
}

/// How long the lists were before an instruction in RAM was added to them.
#[derive(Clone, Copy)]
struct Lengths {
    ops: usize,
    others: usize,
}

pub struct Code {
    pub ops: Vec<Op>,
    /// The instructions that have no op of their own.
    pub others: Vec<Instruction>,
    /// The op after each call, in rising order, with what that call was.
    call_sites: Vec<(OpIndex, CallSite)>,
    /// The addresses at which running can begin.
    entries: HashMap<u32, OpIndex>,
    /// The functions that were last called, by the low bits of their addresses.
    recent: Box<[Option<Function>; RECENT_FUNCTIONS]>,
    /// The accelerated functions that `recent` was filled in for.
    accelerated: Vec<(u32, u8)>,
    /// RAM may change, and differs between readers, so code there is translated anew each time.
    before_ram: Option<Lengths>,
}

impl Default for Code {
    fn default() -> Self {
        Self {
            ops: RETURNS.to_vec(),
            others: Vec::new(),
            call_sites: Vec::new(),
            entries: HashMap::new(),
            recent: vec![None; RECENT_FUNCTIONS].try_into().expect("it has the array's length"),
            accelerated: Vec::new(),
            before_ram: None,
        }
    }
}

impl Code {
    /// The op at which to run the code at an address.
    pub fn entry(&mut self, address: u32, memory: &Memory, budget: &Budget) -> Result<OpIndex, Fault> {
        if let Some(&entry) = self.entries.get(&address) {
            return Ok(entry);
        }
        if let Some(Lengths { ops, others }) = self.before_ram.take() {
            self.ops.truncate(ops);
            self.others.truncate(others);
        }
        if self.bytes() > MAX_CODE_BYTES {
            return Err(Fault::TooMuchMemory);
        }
        if address >= memory.ram_start() {
            self.before_ram = Some(Lengths { ops: self.ops.len(), others: self.others.len() });
            return Ok(translate::one_instruction(self, address, memory, budget));
        }
        let entry = translate::all_reachable(self, address, memory.rom, budget);
        self.entries.insert(address, entry);
        Ok(entry)
    }

    /// The function at an address, if it is quickly found.
    #[inline(always)]
    pub fn recent_function(&self, address: u32) -> Option<&Function> {
        self.recent[address as usize % RECENT_FUNCTIONS].as_ref().filter(|function| function.address == address)
    }

    pub fn function(&mut self, address: u32, memory: &Memory, budget: &Budget) -> Result<Function, Fault> {
        if let Some(&function) = self.recent_function(address) {
            return Ok(function);
        }
        let (kind, locals, body) = read_header(address, memory)?;
        budget.charge(locals as usize / 16 + self.accelerated.len());
        let accelerated = self.accelerated.iter().find(|(replaced, _)| *replaced == address);
        let kind = accelerated.map_or(kind, |&(_, number)| FunctionKind::Accelerated(number));
        let function = Function { address, entry: self.entry(body, memory, budget)?, locals, kind };
        if body < memory.ram_start() {
            self.recent[address as usize % RECENT_FUNCTIONS] = Some(function);
        }
        Ok(function)
    }

    /// Takes on a reader's list of accelerated functions, which is nearly always the same as the last reader's.
    pub fn accelerate(&mut self, functions: &[(u32, u8)]) {
        if self.accelerated == functions {
            return;
        }
        for (address, _) in self.accelerated.iter().chain(functions) {
            self.recent[*address as usize % RECENT_FUNCTIONS] = None;
        }
        self.accelerated = functions.to_vec();
    }

    /// The call that returns to an op.
    pub fn call_site(&self, return_op: OpIndex) -> Option<CallSite> {
        let index = self.call_sites.binary_search_by_key(&return_op, |&(op, _)| op).ok()?;
        Some(self.call_sites[index].1)
    }

    pub fn bytes(&self) -> usize {
        let lists = size_of_val(&self.ops[..]) + size_of_val(&self.others[..]) + size_of_val(&self.call_sites[..]);
        lists + self.entries.len() * size_of::<(u32, OpIndex)>() + size_of_val(&*self.recent)
    }
}

/// A function's kind, its number of locals, and the address of its first instruction.
fn read_header(address: u32, memory: &Memory) -> Result<(FunctionKind, u32, u32), Fault> {
    const PLAIN: u32 = 0xc1;
    const MAX_GROUPS: u32 = 64;

    let mut locals = 0;
    for group in 0..MAX_GROUPS {
        let place = address.wrapping_add(1 + 2 * group);
        match memory.short(place).map_err(|_| Fault::BadRoutine)?.to_be_bytes() {
            [.., 4, count] => locals += u32::from(count),
            [.., 0, 0] => {
                let kind = match memory.byte(address)? {
                    VARIADIC => FunctionKind::Variadic,
                    PLAIN if locals as usize + usize::from(FIRST_LOCAL) <= REGISTERS => FunctionKind::Plain,
                    PLAIN => FunctionKind::Large,
                    _ => break,
                };
                return Ok((kind, locals, place + 2));
            }
            // Locals of one or two bytes are deprecated, and no compiler has made them.
            _ => break,
        }
    }
    Err(Fault::BadRoutine)
}
