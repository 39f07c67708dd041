//! One call of a Glk function: reading its arguments out of the story's memory, and writing its results there.

use std::collections::BTreeMap;
use std::ops::Bound;

use parlour_reading::Fault;

use super::events::{can_be_pressed, is_printable};
use super::unicode::Conversion;
use super::windows::{GRAPHICS, TEXT_BUFFER, Window};
use super::{Glk, Id, write_words};
use crate::memory::Memory;
use crate::stack::Values;

const GLK_VERSION: u32 = 0x0000_0706;
/// How long a text may be that is handled all at once.
const MAX_TEXT_CHARS: u32 = 1 << 17;

pub struct Call<'a, 'g, 's> {
    pub glk: &'a mut Glk<'g>,
    pub memory: &'a mut Memory<'s>,
    pub stack: &'a mut Values,
    pub selector: u32,
    /// Any that the story has left out are zero.
    pub arguments: [u32; 8],
}

/// What a function returns. It is `None` from a group of functions that does not have the selector.
pub type Answer = Result<Option<u32>, Fault>;

/// The answer of a function that returns nothing.
pub const DONE: Answer = Ok(Some(0));

/// Changes a window, if it is there.
pub fn change(window: Option<&mut Window>, change: impl FnOnce(&mut Window)) -> Answer {
    if let Some(window) = window {
        change(window);
    }
    DONE
}

impl Call<'_, '_, '_> {
    /// The window that the first argument names.
    pub fn window(&mut self) -> Option<&mut Window> {
        self.glk.state.windows.get_mut(&self.arguments[0])
    }

    pub fn of_window(&mut self, value: impl FnOnce(&Window) -> u32) -> Answer {
        Ok(Some(self.window().map_or(0, |window| value(window))))
    }

    pub fn window_of(&mut self, stream: Id) -> Option<&mut Window> {
        let id = self.glk.state.window_of(stream)?;
        self.glk.state.windows.get_mut(&id)
    }

    pub fn write(&mut self, address: u32, words: &[u32]) -> Result<(), Fault> {
        write_words(address, words, self.memory, self.stack)
    }

    /// Writes a word through each argument from the second on.
    pub fn write_each(&mut self, words: &[u32]) -> Answer {
        for (address, &word) in self.arguments.into_iter().skip(1).zip(words) {
            self.write(address, &[word])?;
        }
        DONE
    }

    /// Answers with the next object, and writes its rock.
    pub fn iterated(&mut self, (id, rock): (Id, u32)) -> Answer {
        self.write_each(&[rock])?;
        Ok(Some(id))
    }

    pub fn set_style(&mut self, stream: Id, style: u32) -> Answer {
        if let Some(window) = self.window_of(stream) {
            window.style = window.looks.get(style as usize).copied().unwrap_or(window.looks[0]);
        }
        DONE
    }

    /// The characters of a string that is not compressed.
    pub fn string(&self, address: u32) -> Result<Vec<u32>, Fault> {
        let is_unicode = match self.memory.byte(address)? {
            0xe0 => false,
            0xe2 => true,
            _ => return Err(Fault::BadString),
        };
        let mut characters = Vec::new();
        // Its type takes the place of a first character.
        for index in 1..=MAX_TEXT_CHARS {
            match self.memory.character(address, index, is_unicode)? {
                0 => return self.glk.spend(characters.len()).map(|()| characters),
                character => characters.push(character),
            }
        }
        Err(Fault::TooMuchText)
    }

    pub fn put_string(&mut self, stream: Id, address: u32) -> Answer {
        self.string(address)?
            .into_iter()
            .try_for_each(|character| self.glk.put(stream, character, self.memory))
            .and(DONE)
    }

    pub fn put_array(&mut self, stream: Id, array: u32, length: u32, is_unicode: bool) -> Answer {
        for index in 0..length {
            let character = self.memory.character(array, index, is_unicode)?;
            self.glk.put(stream, character, self.memory)?;
        }
        DONE
    }

    /// Fills an array from a stream, and returns how many characters it has read. A line ends with a zero.
    pub fn get_array(&mut self, is_unicode: bool, is_line: bool) -> Result<u32, Fault> {
        let [stream, array, capacity, ..] = self.arguments;
        let Some(most) = capacity.checked_sub(is_line.into()) else { return Ok(0) };
        let mut count = 0;
        while count < most
            && let Some(character) = self.glk.get(stream, self.memory)?
        {
            self.memory.set_character(array, count, is_unicode, character)?;
            count += 1;
            if is_line && character == u32::from('\n') {
                break;
            }
        }
        if is_line {
            self.memory.set_character(array, count, is_unicode, 0)?;
        }
        Ok(count)
    }

    /// Converts an array in place. The answer is its whole new length, even if that is more than fits.
    pub fn convert(&mut self, conversion: Conversion) -> Answer {
        let [array, capacity, length, ..] = self.arguments;
        if length > MAX_TEXT_CHARS {
            return Err(Fault::TooMuchText);
        }
        self.glk.spend(20 * length as usize)?;
        let mut text = Vec::new();
        for index in 0..length {
            text.push(
                char::from_u32(self.memory.character(array, index, true)?).unwrap_or(char::REPLACEMENT_CHARACTER),
            );
        }
        let converted = conversion.apply(&text);
        for (index, &character) in (0..capacity).zip(&converted) {
            self.memory.set_character(array, index, true, character.into())?;
        }
        Ok(Some(converted.len() as u32))
    }

    /// What this Glk can do.
    pub fn gestalt(&mut self) -> Result<u32, Fault> {
        const VERSION: u32 = 0;
        const KEY_INPUT: u32 = 1;
        const LINE_INPUT: u32 = 2;
        const CHARACTER_OUTPUT: u32 = 3;
        const DRAWING_IN: [u32; 2] = [7, 24];
        /// Timers, graphics, links and their input, transparency, Unicode and its normal forms, turning off the echo
        /// of input, dates, resource streams, and keys in graphics windows.
        const FEATURES: [u32; 11] = [5, 6, 11, 12, 14, 15, 16, 17, 20, 22, 23];
        const PRINTS_EXACTLY: u32 = 2;

        let [selector, detail, glyph_count, room, ..] = self.arguments;
        Ok(match selector {
            VERSION => GLK_VERSION,
            KEY_INPUT => can_be_pressed(detail).into(),
            LINE_INPUT => is_printable(detail).into(),
            CHARACTER_OUTPUT => {
                let can_print = is_printable(detail) || detail == u32::from('\n');
                if room > 0 {
                    self.write(glyph_count, &[can_print.into()])?;
                }
                if can_print { PRINTS_EXACTLY } else { 0 }
            }
            _ if DRAWING_IN.contains(&selector) => [TEXT_BUFFER, GRAPHICS].contains(&detail).into(),
            _ => FEATURES.contains(&selector).into(),
        })
    }
}

/// The object after this one, with its rock, or zeros if there is none.
pub fn next_after<Object>(objects: &BTreeMap<Id, Object>, id: Id, rock: fn(&Object) -> u32) -> (Id, u32) {
    objects.range((Bound::Excluded(id), Bound::Unbounded)).next().map_or((0, 0), |(&id, object)| (id, rock(object)))
}
