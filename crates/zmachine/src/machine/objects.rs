//! The tree of objects, with their attributes and properties.
//!
//! Many old stories ask about object 0, which is no object. It has nothing, and changing it does nothing.

use super::Machine;
use crate::fault::Fault;
use crate::story::header;

/// No object has more properties than this.
const MAX_PROPERTIES: usize = 64;

/// The objects that an object names, in the order that it has them.
#[derive(Clone, Copy)]
pub enum Relative {
    Parent,
    Sibling,
    Child,
}

/// One of an object's properties.
#[derive(Clone, Copy)]
struct Property {
    number: u16,
    data: u16,
    length: u16,
}

impl Machine<'_> {
    #[inline]
    pub(super) fn parent(&self, object: u16) -> u16 {
        self.relative(object, Relative::Parent)
    }

    #[inline]
    pub(super) fn relative(&self, object: u16, which: Relative) -> u16 {
        match self.entry(object) {
            Some(entry) if self.is_early() => self.byte(entry.wrapping_add(4 + which as u16)).into(),
            Some(entry) => self.word(entry.wrapping_add(6 + 2 * which as u16)),
            None => 0,
        }
    }

    #[inline]
    pub(super) fn has_attribute(&self, object: u16, attribute: u16) -> bool {
        self.attribute_bit(object, attribute).is_some_and(|(address, bit)| self.byte(address) & bit != 0)
    }

    pub(super) fn set_attribute(&mut self, object: u16, attribute: u16, is_on: bool) -> Result<(), Fault> {
        let Some((address, bit)) = self.attribute_bit(object, attribute) else { return Ok(()) };
        self.set_byte(address, if is_on { self.byte(address) | bit } else { self.byte(address) & !bit })
    }

    pub(super) fn insert(&mut self, object: u16, parent: u16) -> Result<(), Fault> {
        if object == 0 || parent == 0 {
            return Ok(());
        }
        self.remove(object)?;
        self.set_relative(object, Relative::Sibling, self.relative(parent, Relative::Child))?;
        self.set_relative(object, Relative::Parent, parent)?;
        self.set_relative(parent, Relative::Child, object)
    }

    pub(super) fn remove(&mut self, object: u16) -> Result<(), Fault> {
        let (mut holder, mut link) = (self.parent(object), Relative::Child);
        if holder == 0 {
            return Ok(());
        }
        // Siblings may have been made to go round in a circle, so the search has a bound.
        for _ in 0..u16::MAX {
            self.charge(1);
            match self.relative(holder, link) {
                0 => break,
                next if next == object => {
                    self.set_relative(holder, link, self.relative(object, Relative::Sibling))?;
                    break;
                }
                next => (holder, link) = (next, Relative::Sibling),
            }
        }
        self.set_relative(object, Relative::Parent, 0)?;
        self.set_relative(object, Relative::Sibling, 0)
    }

    /// Where an object's name is, unless it has none.
    pub(super) fn name_address(&self, object: u16) -> Option<usize> {
        self.table(object).filter(|&table| self.byte(table) > 0).map(|table| usize::from(table) + 1)
    }

    /// A property's value, or else its default.
    pub(super) fn property(&mut self, object: u16, number: u16) -> u16 {
        match self.find_property(object, number) {
            Some(Property { data, length: 1, .. }) => self.byte(data).into(),
            Some(Property { data, .. }) => self.word(data),
            None if object == 0 => 0,
            None => self.word(self.word(header::OBJECTS).wrapping_add(number.wrapping_sub(1).wrapping_mul(2))),
        }
    }

    pub(super) fn property_address(&mut self, object: u16, number: u16) -> u16 {
        self.find_property(object, number).map_or(0, |property| property.data)
    }

    /// Setting one that the object lacks does nothing.
    pub(super) fn set_property(&mut self, object: u16, number: u16, value: u16) -> Result<(), Fault> {
        match self.find_property(object, number) {
            Some(Property { data, length: 1, .. }) => self.set_byte(data, value as u8),
            Some(Property { data, .. }) => self.set_word(data, value),
            None => Ok(()),
        }
    }

    /// The number of the property after this one, or of the first if this is 0.
    pub(super) fn next_property(&mut self, object: u16, number: u16) -> u16 {
        let next = match number {
            0 => self.first_property(object),
            _ => self.find_property(object, number).map(|property| self.property_after(property)),
        };
        next.map_or(0, |property| property.number)
    }

    /// The length of the property whose data is at an address. It is told by the byte before.
    #[inline]
    pub(super) fn property_length(&self, data: u16) -> u16 {
        match u16::from(self.byte(data.wrapping_sub(1))) {
            _ if data == 0 => 0,
            size if self.is_early() => (size >> 5) + 1,
            size @ 0..0x80 => (size >> 6) + 1,
            size if size & 0x3f == 0 => 64,
            size => size & 0x3f,
        }
    }

    /// Whether objects have the smaller layout of version 3.
    #[inline]
    fn is_early(&self) -> bool {
        self.story.version == 3
    }

    #[inline]
    fn entry(&self, object: u16) -> Option<u16> {
        let (defaults, size) = if self.is_early() { (2 * 31, 9) } else { (2 * 63, 14) };
        Some(self.word(header::OBJECTS).wrapping_add(defaults).wrapping_add(object.checked_sub(1)?.wrapping_mul(size)))
    }

    #[inline]
    fn attribute_bit(&self, object: u16, attribute: u16) -> Option<(u16, u8)> {
        let entry = self.entry(object).filter(|_| attribute < if self.is_early() { 32 } else { 48 })?;
        Some((entry.wrapping_add(attribute / 8), 0x80 >> (attribute % 8)))
    }

    fn set_relative(&mut self, object: u16, which: Relative, relative: u16) -> Result<(), Fault> {
        match self.entry(object) {
            Some(entry) if self.is_early() => self.set_byte(entry.wrapping_add(4 + which as u16), relative as u8),
            Some(entry) => self.set_word(entry.wrapping_add(6 + 2 * which as u16), relative),
            None => Ok(()),
        }
    }

    /// Where an object's name and properties are.
    #[inline]
    fn table(&self, object: u16) -> Option<u16> {
        Some(self.word(self.entry(object)?.wrapping_add(if self.is_early() { 7 } else { 12 })))
    }

    #[inline]
    fn first_property(&self, object: u16) -> Option<Property> {
        let table = self.table(object)?;
        Some(self.property_at(table.wrapping_add(1 + 2 * u16::from(self.byte(table)))))
    }

    #[inline]
    fn property_after(&self, property: Property) -> Property {
        self.property_at(property.data.wrapping_add(property.length))
    }

    #[inline]
    fn property_at(&self, address: u16) -> Property {
        let head = u16::from(self.byte(address));
        let (number, head_length) = if self.is_early() { (head & 0x1f, 1) } else { (head & 0x3f, 1 + (head >> 7)) };
        let data = address.wrapping_add(head_length);
        Property { number, data, length: self.property_length(data) }
    }

    /// They are in order of falling number, and end with a 0.
    fn find_property(&mut self, object: u16, number: u16) -> Option<Property> {
        let (mut property, mut passed) = (self.first_property(object)?, 0);
        while property.number > number && passed < MAX_PROPERTIES {
            (property, passed) = (self.property_after(property), passed + 1);
        }
        self.charge(passed);
        Some(property).filter(|it| it.number == number && number > 0)
    }
}
