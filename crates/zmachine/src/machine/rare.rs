//! The opcodes that are not worth inlining into the decode loop.

use parlour_reading::Fault;

use super::objects::Relative;
use super::opcodes::{ext, op0, op1, op2, var};
use super::{Halt, Machine};
use crate::alphabet::{self, NEW_LINE};
use crate::input::{InputBuffers, Waiting};
use crate::screen::Window;

/// An opcode number, with the table that it belongs to.
#[derive(Clone, Copy)]
pub enum Opcode {
    Op0(u8),
    Op1(u8),
    Op2(u8),
    Var(u8),
    Ext(u8),
}

/// What the decode loop still has to do for an instruction.
pub enum Effect {
    /// Go on from the machine's `pc`.
    Continue,
    Store(u16),
    Branch(bool),
    /// Store the value, and branch if it is not zero.
    StoreAndBranch(u16),
}

impl Machine<'_> {
    /// Carries out an instruction whose operands have been read. `pc` must be just past them.
    #[inline(never)]
    pub(super) fn execute_rare(&mut self, opcode: Opcode, operands: &[u16]) -> Result<Effect, Halt> {
        use Effect::{Branch, Store, StoreAndBranch};
        use Opcode::{Ext, Op0, Op1, Op2, Var};

        // An omitted operand counts as zero.
        let [a, b, c, d] = std::array::from_fn(|index| operands.get(index).copied().unwrap_or(0));
        let version = self.story.version;
        self.charge(1);
        match opcode {
            // Objects
            Op1(op1::GET_SIBLING) => return Ok(StoreAndBranch(self.relative(a, Relative::Sibling))),
            Op1(op1::GET_CHILD) => return Ok(StoreAndBranch(self.relative(a, Relative::Child))),
            Op1(op1::GET_PROP_LEN) => return Ok(Store(self.property_length(a))),
            Op2(op2::GET_NEXT_PROP) => return Ok(Store(self.next_property(a, b))),
            Op2(op2::SET_ATTR) => self.set_attribute(a, b, true)?,
            Op2(op2::CLEAR_ATTR) => self.set_attribute(a, b, false)?,
            Op2(op2::INSERT_OBJ) => self.insert_object(a, b)?,
            Op1(op1::REMOVE_OBJ) => self.remove_object(a)?,
            Var(var::PUT_PROP) => self.set_property(a, b, c)?,

            // Numbers
            Op1(op1::NOT) | Var(var::NOT) => return Ok(Store(!a)),
            Ext(ext::LOG_SHIFT) => return Ok(Store(shift(i32::from(a), b as i16))),
            Ext(ext::ART_SHIFT) => return Ok(Store(shift(i32::from(a as i16), b as i16))),
            Var(var::RANDOM) => return Ok(Store(self.generator.random(a as i16))),

            // Variables and the stack
            Op1(op1::LOAD) => return Ok(Store(self.update_variable(a, |value| value)?)),
            Op0(op0::POP) if version < 5 => {
                self.pop();
            }
            Var(var::PULL) => {
                let pulled = self.pop();
                self.update_variable(a, |_| pulled)?;
            }
            Op0(op0::CATCH) => return Ok(Store(self.frames.len() as u16 - 1)),
            Op2(op2::THROW) => self.throw(a, b)?,
            Var(var::CHECK_ARG_COUNT) => {
                let was_given = self.frames.last().is_some_and(|frame| a <= frame.arguments.into());
                return Ok(Branch(was_given));
            }

            // Tables
            Var(var::SCAN_TABLE) => return Ok(StoreAndBranch(self.scan_table(a, b, c, operands.get(3).copied()))),
            Var(var::COPY_TABLE) => self.copy_table(a, b, c as i16)?,

            // Printing
            Op0(op0::PRINT) => self.pc = self.print_string(self.pc)?,
            Op0(op0::PRINT_RET) => {
                self.print_string(self.pc)?;
                self.print_zscii(NEW_LINE)?;
                self.pc = self.return_from_routine(1)?;
            }
            Op0(op0::NEW_LINE) => self.print_zscii(NEW_LINE)?,
            Op1(op1::PRINT_ADDR) => {
                self.print_string(a.into())?;
            }
            Op1(op1::PRINT_PADDR) => {
                self.print_string(self.story.string_address(a))?;
            }
            Op1(op1::PRINT_OBJ) => {
                if let Some(name) = self.short_name_address(a) {
                    self.print_string(name)?;
                }
            }
            Var(var::PRINT_CHAR) => self.print_zscii(a.try_into().unwrap_or(b'?'))?,
            Var(var::PRINT_NUM) => self.print_all((a as i16).to_string().as_bytes())?,
            Var(var::PRINT_TABLE) => {
                let height = operands.get(2).copied().unwrap_or(1);
                self.print_table(a, b, height, d)?;
            }
            Ext(ext::PRINT_UNICODE) => self.print_unicode(alphabet::printable(a).unwrap_or('?'))?,
            Ext(ext::CHECK_UNICODE) => return Ok(Store(self.check_unicode(a))),
            Var(var::OUTPUT_STREAM) => self.select_stream(a as i16, b)?,

            // The screen
            Var(var::SPLIT_WINDOW) => self.split_window(a)?,
            Var(var::SET_WINDOW) => self.screen.select(if a == 1 { Window::Upper } else { Window::Lower }),
            Var(var::ERASE_WINDOW) => self.erase_window(a as i16)?,
            Var(var::ERASE_LINE) => self.erase_line(a),
            Var(var::SET_CURSOR) => self.set_cursor(a, b),
            Var(var::GET_CURSOR) => self.get_cursor(a)?,
            Var(var::SET_TEXT_STYLE) => self.set_text_style(a),
            Ext(ext::SET_FONT) => return Ok(Store(self.set_font(a))),

            // Input
            Var(var::READ) => return Err(self.wait(Waiting::Line(InputBuffers { text: a, parse: b }), c, d)),
            Var(var::READ_CHAR) => return Err(self.wait(Waiting::Key, b, c)),
            Var(var::TOKENISE) => self.tokenise(InputBuffers { text: a, parse: b }, c, d != 0)?,
            Var(var::ENCODE_TEXT) => self.encode_text(a.wrapping_add(c), b, d)?,

            // Saving and stopping
            Op0(op0::SAVE) if version < 5 => return Err(Halt::Save),
            Op0(op0::RESTORE) if version < 5 => return Err(Halt::Restore),
            // With operands, these ask for an auxiliary file, which always fails.
            Ext(ext::SAVE | ext::RESTORE) if !operands.is_empty() => return Ok(Store(0)),
            Ext(ext::SAVE) => return Err(Halt::Save),
            Ext(ext::RESTORE) => return Err(Halt::Restore),
            Ext(ext::SAVE_UNDO) => self.save_undo()?,
            Ext(ext::RESTORE_UNDO) => self.restore_undo()?,
            Op0(op0::RESTART) => return Err(Halt::Restart),
            Op0(op0::QUIT) => return Err(self.wait(Waiting::Ended, 0, 0)),

            // Checks of the story file
            Op0(op0::VERIFY) => return Ok(Branch(self.story.has_valid_checksum)),
            Op0(op0::PIRACY) => return Ok(Branch(true)),

            // These have no effect in this interpreter.
            Op0(op0::NOP | op0::SHOW_STATUS)
            | Op2(op2::SET_COLOUR)
            | Var(var::BUFFER_MODE | var::INPUT_STREAM | var::SOUND_EFFECT)
            | Ext(ext::SET_TRUE_COLOUR | ext::FIRST_UNDEFINED..) => {}

            _ => return Err(Fault::IllegalOpcode.into()),
        }
        Ok(Effect::Continue)
    }

    /// Returns from the routine whose `catch` gave this frame.
    fn throw(&mut self, value: u16, frame: u16) -> Result<(), Fault> {
        if usize::from(frame) >= self.frames.len() {
            return Err(Fault::BadRoutine);
        }
        self.frames.truncate(usize::from(frame) + 1);
        self.pc = self.return_from_routine(value)?;
        Ok(())
    }

    /// The address of the first field that begins with a value, or zero.
    fn scan_table(&mut self, value: u16, table: u16, length: u16, form: Option<u16>) -> u16 {
        const COMPARES_WORDS: u16 = 0x80;
        const FIELD_LENGTH: u16 = 0x7f;
        const DEFAULT_FORM: u16 = COMPARES_WORDS | 2;

        let form = form.unwrap_or(DEFAULT_FORM);
        for index in 0..length {
            let field = table.wrapping_add(index.wrapping_mul(form & FIELD_LENGTH));
            let found = if form & COMPARES_WORDS == 0 { self.byte(field).into() } else { self.word(field) };
            if found == value {
                self.charge(usize::from(index) / 2);
                return field;
            }
        }
        self.charge(usize::from(length) / 2);
        0
    }

    /// Copies a table, or zeroes it if `to` is 0.
    fn copy_table(&mut self, from: u16, to: u16, size: i16) -> Result<(), Fault> {
        let length = size.unsigned_abs();
        self.charge(usize::from(length) / 2);
        // A negative size asks for a copy forwards, even where that overwrites what it has yet to copy.
        let is_forwards = size < 0 || from > to;
        for count in 0..length {
            let offset = if is_forwards { count } else { length - 1 - count };
            let source = from.wrapping_add(offset);
            if to == 0 {
                self.set_byte(source, 0)?;
            } else {
                self.set_byte(to.wrapping_add(offset), self.byte(source))?;
            }
        }
        Ok(())
    }
}

/// Shifts a number left, or right if `places` is negative.
fn shift(number: i32, places: i16) -> u16 {
    let distance = places.unsigned_abs().min(16);
    let shifted = if places >= 0 { number << distance } else { number >> distance };
    shifted as u16
}
