//! Every instruction that is not in the hot loop. Each is listed with its name in the Standard.

use super::objects::Relative;
use super::{Halt, Machine};
use crate::alphabet::{self, NEW_LINE};
use crate::fault::Fault;
use crate::input::Waiting;

/// An instruction's number, in the table for its count of operands.
#[derive(Clone, Copy)]
pub enum Opcode {
    None(u8),
    One(u8),
    Two(u8),
    Any(u8),
    Extended(u8),
}

/// What is left to do of an instruction.
pub enum Effect {
    /// Nothing: go on from the machine's `pc`.
    Next,
    Store(u16),
    Branch(bool),
    /// Store it, and branch if it is not zero.
    Found(u16),
}

impl Machine<'_> {
    /// Carries out an instruction whose operands have been read, and which `pc` is just past.
    #[inline(never)]
    pub(super) fn execute(&mut self, opcode: Opcode, operands: &[u16]) -> Result<Effect, Halt> {
        use Opcode::{Any, Extended, None, One, Two};
        let [a, b, c, d] = std::array::from_fn(|place| operands.get(place).copied().unwrap_or(0));
        let version = self.story.version;
        self.charge(1);
        match opcode {
            // get_sibling, get_child, get_prop_len, get_next_prop
            One(0x1) => return Ok(Effect::Found(self.relative(a, Relative::Sibling))),
            One(0x2) => return Ok(Effect::Found(self.relative(a, Relative::Child))),
            One(0x4) => return Ok(Effect::Store(self.property_length(a))),
            Two(0x13) => return Ok(Effect::Store(self.next_property(a, b))),
            // set_attr, clear_attr, insert_obj, remove_obj, put_prop
            Two(number @ (0x0b | 0x0c)) => self.set_attribute(a, b, number == 0x0b)?,
            Two(0x0e) => self.insert(a, b)?,
            One(0x9) => self.remove(a)?,
            Any(0x03) => self.set_property(a, b, c)?,

            // load, not, log_shift, art_shift, random
            One(0xe) => return Ok(Effect::Store(self.update(a, |value| value)?)),
            One(0xf) | Any(0x18) => return Ok(Effect::Store(!a)),
            Extended(0x02) => return Ok(Effect::Store(shifted(a.into(), b))),
            Extended(0x03) => return Ok(Effect::Store(shifted((a as i16).into(), b))),
            Any(0x07) => return Ok(Effect::Store(self.generator.roll(a as i16))),
            // pop, pull, catch, throw, check_arg_count
            None(0x9) if version < 5 => drop(self.pop()),
            Any(0x09) => {
                let pulled = self.pop();
                self.update(a, |_| pulled)?;
            }
            None(0x9) => return Ok(Effect::Store(self.frames.len() as u16 - 1)),
            Two(0x1c) => self.throw(a, b)?,
            Any(0x1f) => return Ok(Effect::Branch(self.frames.last().is_some_and(|it| a <= it.arguments.into()))),
            // scan_table, copy_table
            Any(0x17) => return Ok(Effect::Found(self.scan_table(a, b, c, operands.get(3).copied()))),
            Any(0x1d) => self.copy_table(a, b, c as i16)?,

            // print, print_ret, new_line, print_addr, print_obj, print_paddr
            None(0x2) => self.pc = self.print_string(self.pc)?,
            None(0x3) => {
                self.print_string(self.pc)?;
                self.print_zscii(NEW_LINE)?;
                self.pc = self.leave(1)?;
            }
            None(0xb) => self.print_zscii(NEW_LINE)?,
            One(0x7) => drop(self.print_string(a.into())?),
            One(0xa) => drop(self.name_address(a).map(|name| self.print_string(name)).transpose()?),
            One(0xd) => drop(self.print_string(self.story.string_address(a))?),
            // print_char, print_num, print_table, print_unicode, check_unicode, output_stream
            Any(0x05) => self.print_zscii(a.try_into().unwrap_or(b'?'))?,
            Any(0x06) => (a as i16).to_string().bytes().try_for_each(|digit| self.print_zscii(digit))?,
            Any(0x1e) => self.print_table(a, (b, operands.get(2).copied().unwrap_or(1)), d)?,
            Extended(0x0b) => self.print_unicode(alphabet::printable(a).unwrap_or('?'))?,
            Extended(0x0c) => return Ok(Effect::Store(self.check_unicode(a))),
            Any(0x13) => self.select_stream(a as i16, b)?,
            // split_window, set_window, erase_window, erase_line, set_cursor, get_cursor, set_text_style, set_font
            Any(0x0a) => self.split_window(a)?,
            Any(0x0b) => self.screen.select(a == 1),
            Any(0x0d) => self.erase_window(a as i16)?,
            Any(0x0e) if a == 1 => self.screen.clear_line(),
            Any(0x0f) if a as i16 >= 0 => {
                self.screen.move_cursor(a.saturating_sub(1).into(), b.saturating_sub(1).into())
            }
            Any(0x10) => self.get_cursor(a)?,
            Any(0x11) => self.set_style(a),
            Extended(0x04) => return Ok(Effect::Store(self.set_font(a))),

            // read, read_char, tokenise, encode_text. Timed input is declined, so its operands are passed over.
            Any(0x04) => return Err(Halt::Waiting(Waiting::Line((a, b)))),
            Any(0x16) => return Err(Halt::Waiting(Waiting::Key)),
            Any(0x1b) => self.tokenise((a, b), c, d != 0)?,
            Any(0x1c) => self.encode_text(a.wrapping_add(c), b, d)?,

            // save, restore, restart, quit. A story's files of its own are declined, by failing.
            None(0x5) if version < 5 => return Err(Halt::Save),
            None(0x6) if version < 5 => return Err(Halt::Restore),
            Extended(0x00 | 0x01) if !operands.is_empty() => return Ok(Effect::Store(0)),
            Extended(0x00) => return Err(Halt::Save),
            Extended(0x01) => return Err(Halt::Restore),
            None(0x7) => return Err(Halt::Restart),
            None(0xa) => return Err(Halt::Waiting(Waiting::Ended)),
            // save_undo, restore_undo, verify, piracy
            Extended(0x09) => self.save_undo()?,
            Extended(0x0a) => self.restore_undo()?,
            None(0xd) => return Ok(Effect::Branch(self.story.is_intact)),
            None(0xf) => return Ok(Effect::Branch(true)),

            // nop, show_status, set_colour, set_true_colour, buffer_mode, input_stream, sound_effect, and what is left
            // of erase_line and set_cursor. The Standard also has unknown extended instructions passed over.
            None(0x4 | 0xc) | Two(0x1b) | Extended(0x0d | 0x1e..) | Any(0x12 | 0x14 | 0x15 | 0x0e | 0x0f) => {}
            _ => return Err(Fault::IllegalOpcode.into()),
        }
        Ok(Effect::Next)
    }

    fn throw(&mut self, value: u16, depth: u16) -> Result<(), Fault> {
        if usize::from(depth) >= self.frames.len() {
            return Err(Fault::BadRoutine);
        }
        self.frames.truncate(usize::from(depth) + 1);
        self.pc = self.leave(value)?;
        Ok(())
    }

    /// The address of the first field that begins with a value, or zero.
    fn scan_table(&mut self, value: u16, table: u16, length: u16, form: Option<u16>) -> u16 {
        const WORDS_TWO_APART: u16 = 0x82;
        let form = form.unwrap_or(WORDS_TWO_APART);
        let field = |index: u16| table.wrapping_add(index.wrapping_mul(form & 0x7f));
        let start = |address| if form & 0x80 == 0 { self.byte(address).into() } else { self.word(address) };
        let found = (0..length).find(|&index| start(field(index)) == value);
        self.charge(usize::from(found.unwrap_or(length)) / 2);
        found.map_or(0, field)
    }

    fn copy_table(&mut self, from: u16, to: u16, size: i16) -> Result<(), Fault> {
        let length = size.unsigned_abs();
        self.charge(usize::from(length) / 2);
        let mut copy = |offset: u16| match to {
            0 => self.set_byte(from.wrapping_add(offset), 0),
            _ => self.set_byte(to.wrapping_add(offset), self.byte(from.wrapping_add(offset))),
        };
        // A size below zero asks for a copy forwards, even where that overwrites what it has yet to copy.
        if size < 0 || from > to { (0..length).try_for_each(&mut copy) } else { (0..length).rev().try_for_each(copy) }
    }
}

/// A number moved left, or right if `places` is below zero.
fn shifted(number: i32, places: u16) -> u16 {
    match places as i16 {
        left @ 0.. => (number << left.min(16)) as u16,
        right => (number >> right.unsigned_abs().min(16)) as u16,
    }
}
