//! Instructions, as they are encoded in memory.

use parlour_reading::Fault;

use crate::memory::Memory;

const MAX_OPERANDS: usize = 8;

/// Lists each opcode with its number, and with how many operands it loads and how many it then stores.
macro_rules! opcodes {
    ($($name:ident = $number:literal ($loads:literal, $stores:literal),)+) => {
        /// These have the specification's names.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Opcode {
            $($name = $number),+
        }

        impl Opcode {
            #[cfg(test)]
            pub const ALL: &[Self] = &[$(Self::$name),+];

            fn of(number: u32) -> Option<Self> {
                match number {
                    $($number => Some(Self::$name),)+
                    _ => None,
                }
            }

            pub fn loads_and_stores(self) -> (usize, usize) {
                match self {
                    $(Self::$name => ($loads, $stores)),+
                }
            }
        }
    };
}

opcodes! {
    Nop = 0x00 (0, 0), Add = 0x10 (2, 1), Sub = 0x11 (2, 1), Mul = 0x12 (2, 1), Div = 0x13 (2, 1), Mod = 0x14 (2, 1),
    Neg = 0x15 (1, 1), BitAnd = 0x18 (2, 1), BitOr = 0x19 (2, 1), BitXor = 0x1a (2, 1), BitNot = 0x1b (1, 1),
    ShiftL = 0x1c (2, 1), SShiftR = 0x1d (2, 1), UShiftR = 0x1e (2, 1),

    Jump = 0x20 (1, 0), Jz = 0x22 (2, 0), Jnz = 0x23 (2, 0), Jeq = 0x24 (3, 0), Jne = 0x25 (3, 0), Jlt = 0x26 (3, 0),
    Jge = 0x27 (3, 0), Jgt = 0x28 (3, 0), Jle = 0x29 (3, 0), Jltu = 0x2a (3, 0), Jgeu = 0x2b (3, 0),
    Jgtu = 0x2c (3, 0), Jleu = 0x2d (3, 0), JumpAbs = 0x104 (1, 0),

    Call = 0x30 (2, 1), Return = 0x31 (1, 0), Catch = 0x32 (1, 1), Throw = 0x33 (2, 0), TailCall = 0x34 (2, 0),
    CallF = 0x160 (1, 1), CallFI = 0x161 (2, 1), CallFII = 0x162 (3, 1), CallFIII = 0x163 (4, 1),

    Copy = 0x40 (1, 1), CopyS = 0x41 (1, 1), CopyB = 0x42 (1, 1), SexS = 0x44 (1, 1), SexB = 0x45 (1, 1),
    ALoad = 0x48 (2, 1), ALoadS = 0x49 (2, 1), ALoadB = 0x4a (2, 1), ALoadBit = 0x4b (2, 1), AStore = 0x4c (3, 0),
    AStoreS = 0x4d (3, 0), AStoreB = 0x4e (3, 0), AStoreBit = 0x4f (3, 0),

    StkCount = 0x50 (0, 1), StkPeek = 0x51 (1, 1), StkSwap = 0x52 (0, 0), StkRoll = 0x53 (2, 0),
    StkCopy = 0x54 (1, 0),

    StreamChar = 0x70 (1, 0), StreamNum = 0x71 (1, 0), StreamStr = 0x72 (1, 0), StreamUniChar = 0x73 (1, 0),
    Glk = 0x130 (2, 1), GetStringTbl = 0x140 (0, 1), SetStringTbl = 0x141 (1, 0), GetIoSys = 0x148 (0, 2),
    SetIoSys = 0x149 (2, 0),

    Gestalt = 0x100 (2, 1), DebugTrap = 0x101 (1, 0), Random = 0x110 (1, 1), SetRandom = 0x111 (1, 0),
    AccelFunc = 0x180 (2, 0), AccelParam = 0x181 (2, 0),

    Quit = 0x120 (0, 0), Verify = 0x121 (0, 1), Restart = 0x122 (0, 0), Save = 0x123 (1, 1), Restore = 0x124 (1, 1),
    SaveUndo = 0x125 (0, 1), RestoreUndo = 0x126 (0, 1), Protect = 0x127 (2, 0), HasUndo = 0x128 (0, 1),
    DiscardUndo = 0x129 (0, 0),

    GetMemSize = 0x102 (0, 1), SetMemSize = 0x103 (1, 1), MZero = 0x170 (2, 0), MCopy = 0x171 (3, 0),
    Malloc = 0x178 (1, 1), MFree = 0x179 (1, 0), LinearSearch = 0x150 (7, 1), BinarySearch = 0x151 (7, 1),
    LinkedSearch = 0x152 (6, 1),

    NumToF = 0x190 (1, 1), FToNumZ = 0x191 (1, 1), FToNumN = 0x192 (1, 1), Ceil = 0x198 (1, 1), Floor = 0x199 (1, 1),
    FAdd = 0x1a0 (2, 1), FSub = 0x1a1 (2, 1), FMul = 0x1a2 (2, 1), FDiv = 0x1a3 (2, 1), FMod = 0x1a4 (2, 2),
    Sqrt = 0x1a8 (1, 1), Exp = 0x1a9 (1, 1), Log = 0x1aa (1, 1), Pow = 0x1ab (2, 1), Sin = 0x1b0 (1, 1),
    Cos = 0x1b1 (1, 1), Tan = 0x1b2 (1, 1), Asin = 0x1b3 (1, 1), Acos = 0x1b4 (1, 1), Atan = 0x1b5 (1, 1),
    Atan2 = 0x1b6 (2, 1), Jfeq = 0x1c0 (4, 0), Jfne = 0x1c1 (4, 0), Jflt = 0x1c2 (3, 0), Jfle = 0x1c3 (3, 0),
    Jfgt = 0x1c4 (3, 0), Jfge = 0x1c5 (3, 0), JIsNan = 0x1c8 (2, 0), JIsInf = 0x1c9 (2, 0),

    NumToD = 0x200 (1, 2), DToNumZ = 0x201 (2, 1), DToNumN = 0x202 (2, 1), FToD = 0x203 (1, 2), DToF = 0x204 (2, 1),
    DCeil = 0x208 (2, 2), DFloor = 0x209 (2, 2), DAdd = 0x210 (4, 2), DSub = 0x211 (4, 2), DMul = 0x212 (4, 2),
    DDiv = 0x213 (4, 2), DModR = 0x214 (4, 2), DModQ = 0x215 (4, 2), DSqrt = 0x218 (2, 2), DExp = 0x219 (2, 2),
    DLog = 0x21a (2, 2), DPow = 0x21b (4, 2), DSin = 0x220 (2, 2), DCos = 0x221 (2, 2), DTan = 0x222 (2, 2),
    DAsin = 0x223 (2, 2), DAcos = 0x224 (2, 2), DAtan = 0x225 (2, 2), DAtan2 = 0x226 (4, 2), Jdeq = 0x230 (7, 0),
    Jdne = 0x231 (7, 0), Jdlt = 0x232 (5, 0), Jdle = 0x233 (5, 0), Jdgt = 0x234 (5, 0), Jdge = 0x235 (5, 0),
    JdIsNan = 0x238 (3, 0), JdIsInf = 0x239 (3, 0),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    /// What is stored in a constant is thrown away.
    Constant(u32),
    Memory(u32),
    /// Counted in words.
    Local(u32),
    Stack,
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub opcode: Opcode,
    /// Those that it loads come first.
    operands: [Operand; MAX_OPERANDS],
    /// The address of the instruction after it.
    pub next: u32,
}

impl Instruction {
    pub fn decode(memory: &Memory, address: u32) -> Result<Self, Fault> {
        let (number, length) = match memory.byte(address)? {
            short @ ..0x80 => (short, 1),
            0x80..0xc0 => (memory.short(address)? - 0x8000, 2),
            _ => (memory.word(address)? - 0xc000_0000, 4),
        };
        let opcode = Opcode::of(number).ok_or(Fault::IllegalOpcode)?;
        let (loads, stores) = opcode.loads_and_stores();
        let count = (loads + stores) as u32;
        let modes = address + length;
        let mut next = modes + count.div_ceil(2);
        let mut operands = [Operand::Constant(0); MAX_OPERANDS];
        for index in 0..count {
            let mode = memory.byte(modes + index / 2)? >> (index % 2 * 4) & 0xf;
            operands[index as usize] = decode_operand(memory, mode, &mut next)?;
        }
        // It alone has its store first.
        if opcode == Opcode::Catch {
            operands.swap(0, 1);
        }
        Ok(Self { opcode, operands, next })
    }

    pub fn loads(&self) -> &[Operand] {
        &self.operands[..self.opcode.loads_and_stores().0]
    }

    pub fn stores(&self) -> &[Operand] {
        let (loads, stores) = self.opcode.loads_and_stores();
        &self.operands[loads..loads + stores]
    }

    /// Where its first result goes.
    pub fn destination(&self) -> Operand {
        self.stores().first().copied().unwrap_or(Operand::Constant(0))
    }
}

/// Where a branch leads from the instruction before `next`, unless its offset is 0 or 1, which means to return that.
pub fn branch_target(next: u32, offset: u32) -> Option<u32> {
    (offset > 1).then(|| next.wrapping_add(offset).wrapping_sub(2))
}

/// The low two bits of a mode say how long the operand's data is, and the high two what it means.
fn decode_operand(memory: &Memory, mode: u32, next: &mut u32) -> Result<Operand, Fault> {
    let (data, length) = match mode & 3 {
        0 => (0, 0),
        1 => (memory.byte(*next)?, 1),
        2 => (memory.short(*next)?, 2),
        _ => (memory.word(*next)?, 4),
    };
    *next += length;
    match mode {
        0 | 3 => Ok(Operand::Constant(data)),
        1 => Ok(Operand::Constant(data as i8 as u32)),
        2 => Ok(Operand::Constant(data as i16 as u32)),
        5..=7 => Ok(Operand::Memory(data)),
        8 => Ok(Operand::Stack),
        9..=11 => Ok(Operand::Local(data / 4)),
        13..=15 => Ok(Operand::Memory(data.wrapping_add(memory.ram_start()))),
        _ => Err(Fault::IllegalOpcode),
    }
}
