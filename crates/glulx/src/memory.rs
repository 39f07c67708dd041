//! Main memory: the story's own read-only part, and then the part that each reader has a copy of.

use std::ops::{Deref, DerefMut, Range};

use parlour_reading::Fault;

/// The innermost loop has its RAM as a slice, which it can keep in the processor's registers.
pub struct Memory<'s, Ram = Vec<u8>> {
    pub rom: &'s [u8],
    pub ram: Ram,
}

impl<'s> Memory<'s> {
    #[inline(always)]
    pub fn borrowed(&mut self) -> Memory<'s, &mut [u8]> {
        Memory { rom: self.rom, ram: &mut self.ram }
    }
}

impl<Ram: Deref<Target = [u8]>> Memory<'_, Ram> {
    #[inline(always)]
    pub fn ram_start(&self) -> u32 {
        self.rom.len() as u32
    }

    /// The first address after the end.
    #[inline(always)]
    pub fn size(&self) -> u32 {
        (self.rom.len() + self.ram.len()) as u32
    }

    /// Where some bytes are in RAM. For an address in ROM, it is far past the end.
    #[inline(always)]
    fn in_ram(&self, address: u32, length: usize) -> Range<usize> {
        let start = address.wrapping_sub(self.ram_start()) as usize;
        start..start.wrapping_add(length)
    }

    /// Some bytes, all in RAM or all in ROM.
    #[inline(always)]
    pub fn bytes(&self, address: u32, length: usize) -> Result<&[u8], Fault> {
        let in_rom = || self.rom.get(address as usize..(address as usize).wrapping_add(length));
        self.ram.get(self.in_ram(address, length)).or_else(in_rom).ok_or(Fault::BadAddress)
    }

    #[inline(always)]
    pub fn byte(&self, address: u32) -> Result<u32, Fault> {
        self.bytes(address, 1).map(|bytes| bytes[0].into())
    }

    #[inline(always)]
    pub fn short(&self, address: u32) -> Result<u32, Fault> {
        let bytes = self.ram.get(self.in_ram(address, 2)).and_then(<[u8]>::first_chunk);
        bytes.map_or_else(
            || read_from_rom(self.rom, &self.ram, address, 2),
            |&bytes| Ok(u16::from_be_bytes(bytes).into()),
        )
    }

    #[inline(always)]
    pub fn word(&self, address: u32) -> Result<u32, Fault> {
        let bytes = self.ram.get(self.in_ram(address, 4)).and_then(<[u8]>::first_chunk);
        bytes.map_or_else(|| read_from_rom(self.rom, &self.ram, address, 4), |&bytes| Ok(u32::from_be_bytes(bytes)))
    }

    /// An entry of an array of words, or else of bytes.
    pub fn character(&self, array: u32, index: u32, is_unicode: bool) -> Result<u32, Fault> {
        if is_unicode { self.word(word_address(array, index)) } else { self.byte(array.wrapping_add(index)) }
    }
}

impl<Ram: DerefMut<Target = [u8]>> Memory<'_, Ram> {
    #[inline(always)]
    pub fn bytes_mut(&mut self, address: u32, length: usize) -> Result<&mut [u8], Fault> {
        let fault = if address < self.ram_start() { Fault::ReadOnly } else { Fault::BadAddress };
        let place = self.in_ram(address, length);
        self.ram.get_mut(place).ok_or(fault)
    }

    #[inline(always)]
    fn write<const N: usize>(&mut self, address: u32, bytes: [u8; N]) -> Result<(), Fault> {
        self.bytes_mut(address, N)?.copy_from_slice(&bytes);
        Ok(())
    }

    #[inline(always)]
    pub fn set_byte(&mut self, address: u32, value: u32) -> Result<(), Fault> {
        self.write(address, [value as u8])
    }

    #[inline(always)]
    pub fn set_short(&mut self, address: u32, value: u32) -> Result<(), Fault> {
        self.write(address, (value as u16).to_be_bytes())
    }

    #[inline(always)]
    pub fn set_word(&mut self, address: u32, value: u32) -> Result<(), Fault> {
        self.write(address, value.to_be_bytes())
    }

    /// Sets an entry of an array of words, or else of bytes, where what Latin-1 lacks becomes a question mark.
    pub fn set_character(&mut self, array: u32, index: u32, is_unicode: bool, character: u32) -> Result<(), Fault> {
        if is_unicode {
            self.set_word(word_address(array, index), character)
        } else {
            self.set_byte(array.wrapping_add(index), to_latin_1(character))
        }
    }
}

#[inline(always)]
pub fn word_address(array: u32, index: u32) -> u32 {
    array.wrapping_add(index.wrapping_mul(4))
}

pub fn to_latin_1(character: u32) -> u32 {
    if character > 0xff { b'?'.into() } else { character }
}

/// Reads a number of this many bytes. It may run on from ROM into RAM.
#[cold]
fn read_from_rom(rom: &[u8], ram: &[u8], address: u32, length: usize) -> Result<u32, Fault> {
    let mut bytes = rom.get(address as usize..).ok_or(Fault::BadAddress)?.iter().chain(ram);
    (0..length).try_fold(0, |number, _| Ok(number << 8 | u32::from(*bytes.next().ok_or(Fault::BadAddress)?)))
}
