//! Printing. A text can be interrupted to call a function, and then leaves a stub that says where it had got to.

use parlour_reading::Fault;

use super::{Machine, Step};
use crate::instruction::Operand;
use crate::stack::Stub;

/// The I/O system that gives each character to a function of the story's.
pub const FILTER: u32 = 1;
pub const GLK: u32 = 2;
const MAX_NODE_ARGUMENTS: u32 = 256;

// The kinds of stub that go back to printing.
const IN_COMPRESSED: u32 = 10;
const AFTER_TEXT: u32 = 11;
const IN_NUMBER: u32 = 12;
const IN_LATIN_1: u32 = 13;
const IN_UNICODE: u32 = 14;

/// What is still to be printed of a text.
#[derive(Clone, Copy)]
pub enum Text {
    Compressed { address: u32, bit: u32 },
    Number { value: u32, printed: u32 },
    Latin1(u32),
    Unicode(u32),
}

/// The next part of a text.
enum Piece {
    Character(u32),
    Text(Text),
    Call(u32, Vec<u32>),
    End,
}

/// Where the story goes on, if it prints a text with no interruption.
#[derive(Clone, Copy)]
pub struct Afterwards {
    pub op: u32,
    pub address: u32,
}

impl Text {
    /// Goes on from a stub that has no destination.
    pub fn resume(Stub { kind, detail, pc }: Stub) -> Result<Step, Fault> {
        Ok(Step::Print(match kind {
            AFTER_TEXT => return Ok(Step::Jump(pc)),
            IN_COMPRESSED => Self::Compressed { address: pc, bit: detail % 8 },
            IN_NUMBER => Self::Number { value: pc, printed: detail },
            IN_LATIN_1 => Self::Latin1(pc),
            IN_UNICODE => Self::Unicode(pc),
            _ => return Err(Fault::BadRoutine),
        }))
    }

    fn stub(self) -> Stub {
        let (kind, detail, pc) = match self {
            Self::Compressed { address, bit } => (IN_COMPRESSED, bit, address),
            Self::Number { value, printed } => (IN_NUMBER, printed, value),
            Self::Latin1(address) => (IN_LATIN_1, 0, address),
            Self::Unicode(address) => (IN_UNICODE, 0, address),
        };
        Stub { kind, detail, pc }
    }
}

impl Machine<'_> {
    /// The string at an address, if that is what is there.
    pub(super) fn string_at(&self, address: u32) -> Result<Text, Fault> {
        match self.memory.byte(address)? {
            0xe0 => Ok(Text::Latin1(address + 1)),
            0xe1 => Ok(Text::Compressed { address: address + 1, bit: 0 }),
            0xe2 => Ok(Text::Unicode(address + 4)),
            _ => Err(Fault::BadString),
        }
    }

    pub(super) fn print_character(&mut self, character: u32, afterwards: Afterwards) -> Result<Step, Fault> {
        match self.settings.io_system {
            FILTER => {
                self.values.push_stub(Stub::storing_in(Operand::Constant(0), afterwards.address))?;
                return self.call(self.settings.io_rock, &[character]);
            }
            GLK => self.glk.print(character, &mut self.memory)?,
            _ => {}
        }
        Ok(Step::Run(afterwards.op))
    }

    /// Prints until the text ends or is interrupted. With no `afterwards`, a stub already says what comes next.
    pub(super) fn print(&mut self, mut text: Text, afterwards: Option<Afterwards>) -> Result<Step, Fault> {
        let interruption = loop {
            self.spend(4)?;
            match (self.next_piece(&mut text)?, self.settings.io_system) {
                (Piece::Character(character), GLK) => self.glk.print(character, &mut self.memory)?,
                (Piece::Character(character), FILTER) => break Piece::Call(self.settings.io_rock, vec![character]),
                (Piece::Character(_), _) => {}
                (Piece::End, _) => return Ok(afterwards.map_or(Step::Finish(0), |next| Step::Run(next.op))),
                (other, _) => break other,
            }
        };
        if let Some(Afterwards { address, .. }) = afterwards {
            self.values.push_stub(Stub { kind: AFTER_TEXT, detail: 0, pc: address })?;
        }
        self.values.push_stub(text.stub())?;
        match interruption {
            Piece::Call(function, arguments) => self.call(function, &arguments),
            Piece::Text(inner) => Ok(Step::Print(inner)),
            Piece::Character(_) | Piece::End => Ok(Step::Finish(0)),
        }
    }

    fn next_piece(&self, text: &mut Text) -> Result<Piece, Fault> {
        let character = match text {
            Text::Compressed { address, bit } => return self.next_leaf(address, bit),
            Text::Number { value, printed } => {
                let digit = value.cast_signed().to_string().as_bytes().get(*printed as usize).copied();
                *printed = printed.saturating_add(1);
                self.budget.charge(20);
                digit.unwrap_or(0).into()
            }
            Text::Latin1(address) => {
                let character = self.memory.byte(*address)?;
                *address += 1;
                character
            }
            Text::Unicode(address) => {
                let character = self.memory.word(*address)?;
                *address += 4;
                character
            }
        };
        Ok(if character == 0 { Piece::End } else { Piece::Character(character) })
    }

    /// Follows a compressed string's bits down the decoding table's tree.
    fn next_leaf(&self, address: &mut u32, bit: &mut u32) -> Result<Piece, Fault> {
        const ROOT_AT: u32 = 8;
        const BRANCH: u32 = 0;

        if self.settings.string_table == 0 {
            return Err(Fault::BadString);
        }
        let mut node = self.memory.word(self.settings.string_table.wrapping_add(ROOT_AT))?;
        while self.memory.byte(node)? == BRANCH {
            self.spend(1)?;
            let side = self.memory.byte(*address)? >> *bit & 1;
            *address += (*bit + 1) / 8;
            *bit = (*bit + 1) % 8;
            node = self.memory.word(node + 1 + 4 * side)?;
        }
        self.read_leaf(node)
    }

    fn read_leaf(&self, node: u32) -> Result<Piece, Fault> {
        const IS_DOUBLY_INDIRECT: u32 = 1;
        const HAS_ARGUMENTS: u32 = 2;

        let data = node + 1;
        let kind = match self.memory.byte(node)? {
            1 => return Ok(Piece::End),
            2 => return self.memory.byte(data).map(Piece::Character),
            3 => return Ok(Piece::Text(Text::Latin1(data))),
            4 => return self.memory.word(data).map(Piece::Character),
            5 => return Ok(Piece::Text(Text::Unicode(data))),
            reference @ 8..=11 => reference,
            _ => return Err(Fault::BadString),
        };
        let mut target = self.memory.word(data)?;
        if kind & IS_DOUBLY_INDIRECT != 0 {
            target = self.memory.word(target)?;
        }
        if let Ok(text) = self.string_at(target) {
            return Ok(Piece::Text(text));
        }
        let count = if kind & HAS_ARGUMENTS != 0 { self.memory.word(data + 4)? } else { 0 };
        if count > MAX_NODE_ARGUMENTS {
            return Err(Fault::BadString);
        }
        let arguments = (0..count).map(|index| self.memory.word(data + 8 + 4 * index));
        Ok(Piece::Call(target, arguments.collect::<Result<_, _>>()?))
    }
}
