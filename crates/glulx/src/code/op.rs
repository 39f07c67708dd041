//! The ops that instructions are translated into. They work on registers, and have nothing left to decode.
//!
//! Each call has 256 registers: a zero, a few for one instruction's use, a few that stand for the top of the stack, and
//! then its locals. A source is one of those plus a constant, so one op serves for a local, a constant and their sum.

use parlour_reading::Fault;

pub type Register = u8;
/// An index into a story's ops.
pub type OpIndex = u32;

pub const ZERO: Register = 0;
pub const FIRST_SCRATCH: Register = 1;
pub const FIRST_TEMPORARY: Register = 5;
pub const FIRST_LOCAL: Register = 12;
pub const REGISTERS: usize = 256;

/// A register plus a constant.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, packed)]
pub struct Source {
    pub register: Register,
    pub plus: u32,
}

impl Source {
    pub const fn constant(value: u32) -> Self {
        Self { register: ZERO, plus: value }
    }

    pub const fn of(register: Register) -> Self {
        Self { register, plus: 0 }
    }

    pub fn as_constant(self) -> Option<u32> {
        (self.register == ZERO).then_some(self.plus)
    }

    pub fn add(self, constant: u32) -> Self {
        Self { plus: self.plus.wrapping_add(constant), ..self }
    }
}

/// `to = left ∘ right`. For a load, `left` is the index and `right` is the array.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed)]
pub struct Binary {
    pub to: Register,
    pub left: Register,
    pub right: Source,
}

/// `array[index] = value`
#[derive(Clone, Copy, Debug)]
#[repr(C, packed)]
pub struct Store {
    pub index: Register,
    pub array: Source,
    pub value: Source,
}

/// `if left ∘ right, go to target`
#[derive(Clone, Copy, Debug)]
#[repr(C, packed)]
pub struct Branch {
    pub left: Register,
    pub right: Source,
    pub target: OpIndex,
}

#[derive(Clone, Copy, Debug)]
#[repr(C, packed)]
pub struct Call {
    pub to: Register,
    pub function: Source,
    pub count: u8,
    /// Those that are not given are the zero register.
    pub arguments: [Register; 3],
}

#[derive(Clone, Copy, Debug)]
#[repr(u8, align(4))]
pub enum Op {
    Add(Binary),
    Subtract(Binary),
    Multiply(Binary),
    Divide(Binary),
    Remainder(Binary),
    And(Binary),
    Or(Binary),
    Xor(Binary),
    ShiftLeft(Binary),
    ShiftRight(Binary),
    ShiftRightSigned(Binary),

    LoadWord(Binary),
    LoadShort(Binary),
    LoadByte(Binary),
    LoadBit(Binary),
    StoreWord(Store),
    StoreShort(Store),
    StoreByte(Store),
    StoreBit(Store),
    /// The binary search by which Inform finds a property in an object's table.
    FindProperty {
        to: Register,
        id: Register,
        table: Register,
        count: Register,
    },
    MemorySize(Register),

    Push(Source),
    Pop(Register),
    /// Reads a local that lies past the last register.
    LoadFarLocal(Register, u32),
    StoreFarLocal(Register, u32),

    Jump(OpIndex),
    IfEqual(Branch),
    IfNotEqual(Branch),
    IfLess(Branch),
    IfNotLess(Branch),
    IfGreater(Branch),
    IfNotGreater(Branch),
    IfBelow(Branch),
    IfNotBelow(Branch),
    IfAbove(Branch),
    IfNotAbove(Branch),
    /// A branch whose offset is not a constant. It has the address of the next instruction.
    JumpBy(Source, u32),
    /// Goes on at an address that was not translated with this op.
    JumpTo(u32),

    Call(Call),
    /// A call whose arguments are on the stack.
    CallWithStack {
        to: Register,
        count: Register,
        function: Source,
    },
    Return(Source),

    /// An instruction that is run as it was decoded. This is its index among those.
    Other(u32),
    Fault(Fault),
}

impl Op {
    /// The same jump or branch, to another op.
    pub fn with_target(self, target: OpIndex) -> Self {
        let mut op = self;
        match &mut op {
            Self::Jump(old) => *old = target,
            Self::IfEqual(branch)
            | Self::IfNotEqual(branch)
            | Self::IfLess(branch)
            | Self::IfNotLess(branch)
            | Self::IfGreater(branch)
            | Self::IfNotGreater(branch)
            | Self::IfBelow(branch)
            | Self::IfNotBelow(branch)
            | Self::IfAbove(branch)
            | Self::IfNotAbove(branch) => branch.target = target,
            _ => {}
        }
        op
    }
}
