//! The object tree, with each object's attributes and properties. Section 12 of the Standard gives the layouts.
//!
//! Many old stories ask about object 0, which is no object. It has nothing, and changing it does nothing.

use parlour_reading::Fault;

use super::Machine;
use crate::story::header;

/// No object has more properties than this.
const MAX_PROPERTIES: usize = 64;

/// The sizes and offsets in the object table.
#[derive(Clone, Copy)]
struct Layout {
    /// How many words the property defaults table has. The objects' entries follow it.
    property_defaults: u16,
    entry_bytes: u16,
    attributes: u16,
    /// Where the parent, the sibling and the child are in an entry.
    relatives_offset: u16,
    /// Where the address of the property table is in an entry.
    properties_offset: u16,
}

const VERSION_3: Layout =
    Layout { property_defaults: 31, entry_bytes: 9, attributes: 32, relatives_offset: 4, properties_offset: 7 };
const LATER_VERSIONS: Layout =
    Layout { property_defaults: 63, entry_bytes: 14, attributes: 48, relatives_offset: 6, properties_offset: 12 };

/// The variants are in the order that an object's entry has them.
#[derive(Clone, Copy)]
pub enum Relative {
    Parent,
    Sibling,
    Child,
}

#[derive(Clone, Copy)]
struct Property {
    number: u16,
    /// The address of its data, which follows its size bytes.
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
        match self.relative_address(object, which) {
            Some(address) if self.has_small_objects() => self.byte(address).into(),
            Some(address) => self.word(address),
            None => 0,
        }
    }

    #[inline]
    pub(super) fn has_attribute(&self, object: u16, attribute: u16) -> bool {
        self.attribute_bit(object, attribute).is_some_and(|(address, mask)| self.byte(address) & mask != 0)
    }

    pub(super) fn set_attribute(&mut self, object: u16, attribute: u16, is_on: bool) -> Result<(), Fault> {
        let Some((address, mask)) = self.attribute_bit(object, attribute) else { return Ok(()) };
        let bits = self.byte(address);
        self.set_byte(address, if is_on { bits | mask } else { bits & !mask })
    }

    pub(super) fn insert_object(&mut self, object: u16, parent: u16) -> Result<(), Fault> {
        if object == 0 || parent == 0 {
            return Ok(());
        }
        self.remove_object(object)?;
        self.set_relative(object, Relative::Sibling, self.relative(parent, Relative::Child))?;
        self.set_relative(object, Relative::Parent, parent)?;
        self.set_relative(parent, Relative::Child, object)
    }

    pub(super) fn remove_object(&mut self, object: u16) -> Result<(), Fault> {
        let mut previous = self.parent(object);
        if previous == 0 {
            return Ok(());
        }
        let mut link = Relative::Child;
        // Siblings may have been made to go round in a circle, so the search has a bound.
        for _ in 0..u16::MAX {
            self.charge(1);
            let next = self.relative(previous, link);
            if next == 0 {
                break;
            }
            if next == object {
                self.set_relative(previous, link, self.relative(object, Relative::Sibling))?;
                break;
            }
            previous = next;
            link = Relative::Sibling;
        }
        self.set_relative(object, Relative::Parent, 0)?;
        self.set_relative(object, Relative::Sibling, 0)
    }

    /// Where an object's short name is, unless that is empty.
    pub(super) fn short_name_address(&self, object: u16) -> Option<usize> {
        let table = self.property_table(object)?;
        let name_words = self.byte(table);
        if name_words > 0 { Some(usize::from(table) + 1) } else { None }
    }

    /// A property's value, or else its default.
    pub(super) fn property(&mut self, object: u16, number: u16) -> u16 {
        match self.find_property(object, number) {
            Some(Property { data, length: 1, .. }) => self.byte(data).into(),
            Some(Property { data, .. }) => self.word(data),
            None if object == 0 => 0,
            None => {
                let defaults = self.word(header::OBJECTS);
                let offset = number.wrapping_sub(1).wrapping_mul(2);
                self.word(defaults.wrapping_add(offset))
            }
        }
    }

    pub(super) fn property_address(&mut self, object: u16, number: u16) -> u16 {
        self.find_property(object, number).map_or(0, |property| property.data)
    }

    /// Setting a property that the object lacks does nothing.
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

    /// The length of the property whose data is at an address, as the size byte just before it says.
    #[inline]
    pub(super) fn property_length(&self, data: u16) -> u16 {
        if data == 0 {
            return 0;
        }
        let size_byte = u16::from(self.byte(data - 1));
        if self.has_small_objects() {
            return (size_byte >> 5) + 1;
        }
        let is_only_size_byte = size_byte < 0x80;
        if is_only_size_byte {
            return (size_byte >> 6) + 1;
        }
        match size_byte & 0x3f {
            0 => 64,
            length => length,
        }
    }

    /// In version 3 an object's number is one byte, and a property always has one size byte.
    #[inline]
    fn has_small_objects(&self) -> bool {
        self.story.version == 3
    }

    #[inline]
    fn layout(&self) -> Layout {
        if self.has_small_objects() { VERSION_3 } else { LATER_VERSIONS }
    }

    #[inline]
    fn entry_address(&self, object: u16) -> Option<u16> {
        let index = object.checked_sub(1)?;
        let layout = self.layout();
        let first_entry = self.word(header::OBJECTS).wrapping_add(2 * layout.property_defaults);
        Some(first_entry.wrapping_add(index.wrapping_mul(layout.entry_bytes)))
    }

    /// The address of the byte that holds an attribute, and the attribute's mask in that byte.
    #[inline]
    fn attribute_bit(&self, object: u16, attribute: u16) -> Option<(u16, u8)> {
        let entry = self.entry_address(object)?;
        if attribute >= self.layout().attributes {
            return None;
        }
        Some((entry.wrapping_add(attribute / 8), 0x80 >> (attribute % 8)))
    }

    #[inline]
    fn relative_address(&self, object: u16, which: Relative) -> Option<u16> {
        let entry = self.entry_address(object)?;
        let bytes_each = if self.has_small_objects() { 1 } else { 2 };
        Some(entry.wrapping_add(self.layout().relatives_offset + bytes_each * which as u16))
    }

    fn set_relative(&mut self, object: u16, which: Relative, relative: u16) -> Result<(), Fault> {
        match self.relative_address(object, which) {
            Some(address) if self.has_small_objects() => self.set_byte(address, relative as u8),
            Some(address) => self.set_word(address, relative),
            None => Ok(()),
        }
    }

    /// A property table holds the short name's length in words, then that name, and then the properties.
    #[inline]
    fn property_table(&self, object: u16) -> Option<u16> {
        let entry = self.entry_address(object)?;
        Some(self.word(entry.wrapping_add(self.layout().properties_offset)))
    }

    #[inline]
    fn first_property(&self, object: u16) -> Option<Property> {
        let table = self.property_table(object)?;
        let name_words = u16::from(self.byte(table));
        Some(self.property_at(table.wrapping_add(1 + 2 * name_words)))
    }

    #[inline]
    fn property_after(&self, property: Property) -> Property {
        self.property_at(property.data.wrapping_add(property.length))
    }

    #[inline]
    fn property_at(&self, address: u16) -> Property {
        let size_byte = u16::from(self.byte(address));
        let number = if self.has_small_objects() { size_byte & 0x1f } else { size_byte & 0x3f };
        // From version 4, the top bit says that a second size byte follows.
        let size_bytes = if self.has_small_objects() { 1 } else { 1 + (size_byte >> 7) };
        let data = address.wrapping_add(size_bytes);
        Property { number, data, length: self.property_length(data) }
    }

    /// Properties are in descending order of number, and end with a 0.
    fn find_property(&mut self, object: u16, number: u16) -> Option<Property> {
        let mut property = self.first_property(object)?;
        let mut skipped = 0;
        while property.number > number && skipped < MAX_PROPERTIES {
            property = self.property_after(property);
            skipped += 1;
        }
        self.charge(skipped);
        let is_found = property.number == number && number > 0;
        is_found.then_some(property)
    }
}
