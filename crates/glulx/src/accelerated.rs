//! Built-in versions of the functions by which Inform reaches an object's properties and classes.
//!
//! Where one would have to report an error, it gives no result. The story's own function is then run, and says it.

use parlour_core::budget::Budget;

use crate::memory::{Memory, word_address};
use crate::search::find_property;

pub const NUMBERS: std::ops::RangeInclusive<u32> = 1..=13;
pub const PARAMETERS: usize = 9;
/// Each function from 2 to 7 has a twin, this much higher, that allows for any number of attributes.
const TO_TWIN: u8 = 6;
/// How many properties are built in, from the first individual one on.
const BUILT_IN_PROPERTIES: u32 = 8;
const CALL_PROPERTY: u32 = 5;
const PRINT_PROPERTIES: [u32; 2] = [6, 7];
/// The property that lists an object's classes.
const CLASSES_PROPERTY: u32 = 2;

// The indexes of the parameters.
const CLASS_TABLE: usize = 0;
const FIRST_INDIVIDUAL_PROPERTY: usize = 1;
const CLASS: usize = 2;
const OBJECT: usize = 3;
const ROUTINE: usize = 4;
const STRING: usize = 5;
const SELF: usize = 6;
const ATTRIBUTE_BYTES: usize = 7;
const DEFAULT_VALUES: usize = 8;

/// What is at an address, in Inform's numbers.
#[derive(Clone, Copy, PartialEq)]
enum Region {
    Nothing,
    Object,
    Routine,
    String,
}

struct Veneer<'a> {
    memory: Memory<'a, &'a [u8]>,
    parameters: &'a [u32; PARAMETERS],
    budget: &'a Budget,
    /// Which word of an object has the address of its properties.
    properties_word: u32,
}

/// Runs the function with this number on its first two arguments.
pub fn call(
    number: u8,
    [object, other]: [u32; 2],
    memory: Memory<&[u8]>,
    parameters: &[u32; PARAMETERS],
    budget: &Budget,
) -> Option<u32> {
    let is_twin = number > TO_TWIN + 1;
    let properties_word = if is_twin { 3 + parameters[ATTRIBUTE_BYTES] / 4 } else { 4 };
    let veneer = Veneer { memory, parameters, budget, properties_word };
    match if is_twin { number - TO_TWIN } else { number } {
        1 => Some(veneer.region(object) as u32),
        2 => veneer.entry(object, other),
        3 => veneer.property_address(object, other),
        4 => veneer.property_length(object, other),
        5 => veneer.is_of_class(object, other).map(u32::from),
        6 => veneer.property_value(object, other),
        7 => veneer.provides(object, other).map(u32::from),
        _ => None,
    }
}

impl Veneer<'_> {
    #[inline(always)]
    fn word(&self, array: u32, index: u32) -> Option<u32> {
        self.memory.word(word_address(array, index)).ok()
    }

    #[inline(always)]
    fn region(&self, address: u32) -> Region {
        const HEADER_BYTES: u32 = 36;
        match self.memory.byte(address) {
            _ if address < HEADER_BYTES => Region::Nothing,
            Ok(0xe0..) => Region::String,
            Ok(0xc0..) => Region::Routine,
            Ok(0x70..=0x7f) if address >= self.memory.ram_start() => Region::Object,
            _ => Region::Nothing,
        }
    }

    /// A class is an object whose parent is `Class`.
    #[inline(always)]
    fn is_class(&self, object: u32) -> Option<bool> {
        let parent = object.wrapping_add(13).wrapping_add(self.parameters[ATTRIBUTE_BYTES]);
        Some(self.word(parent, 0)? == self.parameters[CLASS])
    }

    /// Which of the built-in properties an id is, counting from 0.
    fn as_built_in(&self, id: u32) -> Option<u32> {
        id.checked_sub(self.parameters[FIRST_INDIVIDUAL_PROPERTY]).filter(|&index| index < BUILT_IN_PROPERTIES)
    }

    /// The address of a property's entry in an object's table, or 0.
    #[inline(always)]
    fn entry(&self, object: u32, id: u32) -> Option<u32> {
        if self.region(object) != Region::Object {
            return None;
        }
        match self.word(object, self.properties_word)? {
            0 => Some(0),
            table => find_property(&self.memory, id, table.wrapping_add(4), self.word(table, 0)?).ok(),
        }
    }

    /// The entry of a property that may be read from here, or 0. An id may name a class in its low half.
    #[inline(always)]
    fn visible_entry(&self, mut object: u32, mut id: u32) -> Option<u32> {
        const FLAGS_AT: u32 = 9;
        const IS_PRIVATE: u32 = 1;

        let is_inherited = id > 0xffff;
        if is_inherited {
            let class = self.word(self.parameters[CLASS_TABLE], id & 0xffff)?;
            if !self.is_of_class(object, class)? {
                return Some(0);
            }
            object = class;
            id >>= 16;
        }
        let entry = self.entry(object, id)?;
        if entry == 0 || (self.is_class(object)? && !is_inherited && self.as_built_in(id).is_none()) {
            return Some(0);
        }
        let is_private = self.memory.byte(entry.wrapping_add(FLAGS_AT)).ok()? & IS_PRIVATE != 0;
        Some(if is_private && self.word(self.parameters[SELF], 0)? != object { 0 } else { entry })
    }

    fn property_address(&self, object: u32, id: u32) -> Option<u32> {
        match self.visible_entry(object, id)? {
            0 => Some(0),
            entry => self.word(entry, 1),
        }
    }

    /// In bytes.
    fn property_length(&self, object: u32, id: u32) -> Option<u32> {
        match self.visible_entry(object, id)? {
            0 => Some(0),
            entry => Some(4 * self.memory.short(entry.wrapping_add(2)).ok()?),
        }
    }

    fn property_value(&self, object: u32, id: u32) -> Option<u32> {
        let is_common = (1..self.parameters[FIRST_INDIVIDUAL_PROPERTY]).contains(&id);
        match self.property_address(object, id)? {
            0 if is_common => self.word(self.parameters[DEFAULT_VALUES], id),
            0 => None,
            address => self.word(address, 0),
        }
    }

    fn provides(&self, object: u32, id: u32) -> Option<bool> {
        let built_in = self.as_built_in(id);
        Some(match self.region(object) {
            Region::Nothing => false,
            Region::String => built_in.is_some_and(|index| PRINT_PROPERTIES.contains(&index)),
            Region::Routine => built_in == Some(CALL_PROPERTY),
            Region::Object => (built_in.is_some() && self.is_class(object)?) || self.property_address(object, id)? != 0,
        })
    }

    fn is_of_class(&self, object: u32, class: u32) -> Option<bool> {
        let parameters = self.parameters;
        match self.region(object) {
            Region::Nothing => return Some(false),
            Region::String => return Some(class == parameters[STRING]),
            Region::Routine => return Some(class == parameters[ROUTINE]),
            Region::Object => {}
        }
        let metaclasses = &parameters[CLASS..=STRING];
        if metaclasses.contains(&class) {
            let is_a_class = self.is_class(object)? || metaclasses.contains(&object);
            return Some(class == parameters[if is_a_class { CLASS } else { OBJECT }]);
        }
        if !self.is_class(class)? {
            return None;
        }
        let entry = self.visible_entry(object, CLASSES_PROPERTY)?;
        if entry == 0 {
            return Some(false);
        }
        let count = self.memory.short(entry.wrapping_add(2)).ok()? as usize;
        self.budget.spend(count).ok()?;
        let (classes, _) = self.memory.bytes(self.word(entry, 1)?, 4 * count).ok()?.as_chunks();
        Some(classes.contains(&class.to_be_bytes()))
    }
}
