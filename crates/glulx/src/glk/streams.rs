//! Streams of characters, to and from windows, memory, files and the story's Blorb file.

use parlour_reading::quetzal::MAX_SAVE_BYTES;
use parlour_reading::{Fault, Run};

use super::files::{File, FilePlace};
use super::windows::Content;
use super::{Glk, GlkState, Id, MAX_OBJECTS};
use crate::memory::{Memory, to_latin_1};

// The bits of the mode in which a stream is opened.
const WRITE: u32 = 1;
pub const READ: u32 = 2;
const APPEND: u32 = 4;

// What a position is counted from.
const FROM_HERE: u32 = 1;
const FROM_END: u32 = 2;

/// How many windows in a row may echo to the next.
const MAX_ECHOES: usize = 4;
const STEPS_PER_CHARACTER: usize = 6;

#[derive(Clone, Debug)]
pub struct Stream {
    pub rock: u32,
    pub kind: StreamKind,
    pub is_unicode: bool,
    pub can_read: bool,
    pub can_write: bool,
    /// In characters for memory, and otherwise in bytes.
    pub position: u32,
    pub read_count: u32,
    pub write_count: u32,
}

#[derive(Clone, Debug)]
pub enum StreamKind {
    Window(Id),
    Memory(Array),
    File(File),
    /// An index into the story's chunks of data.
    Resource(usize),
}

/// Some characters in the story's memory.
#[derive(Clone, Copy, Debug)]
pub struct Array {
    pub address: u32,
    pub length: u32,
    /// How many of them there are to read, or have been written.
    pub filled: u32,
}

/// How a file's bytes stand for characters.
#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Latin1,
    Utf8,
    Words,
}

impl Stream {
    pub fn new(kind: StreamKind, rock: u32, is_unicode: bool) -> Self {
        Self { rock, kind, is_unicode, can_read: false, can_write: false, position: 0, read_count: 0, write_count: 0 }
    }

    pub fn counts(&self) -> [u32; 2] {
        [self.read_count, self.write_count]
    }

    fn encoding(&self, is_text: bool) -> Encoding {
        match (self.is_unicode, is_text) {
            (false, _) => Encoding::Latin1,
            (true, true) => Encoding::Utf8,
            (true, false) => Encoding::Words,
        }
    }
}

impl Encoding {
    fn encode(self, character: u32) -> Vec<u8> {
        match self {
            Self::Latin1 => vec![to_latin_1(character) as u8],
            Self::Utf8 => char::from_u32(character).unwrap_or('?').to_string().into_bytes(),
            Self::Words => character.to_be_bytes().to_vec(),
        }
    }

    /// The first character of some bytes, and how many it takes.
    fn decode(self, bytes: &[u8]) -> Option<(u32, usize)> {
        match self {
            Self::Latin1 => bytes.first().map(|&byte| (byte.into(), 1)),
            Self::Words => bytes.first_chunk().map(|&word| (u32::from_be_bytes(word), 4)),
            Self::Utf8 => {
                let first = bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid().chars().next();
                Some(first.map_or((char::REPLACEMENT_CHARACTER.into(), 1), |first| (first.into(), first.len_utf8())))
            }
        }
    }
}

impl GlkState {
    pub(super) fn remove_stream(&mut self, id: Id) -> Option<Stream> {
        if self.current_stream == id {
            self.current_stream = 0;
        }
        for window in self.windows.values_mut().filter(|window| window.echo == id) {
            window.echo = 0;
        }
        self.streams.remove(&id)
    }

    /// The window that a stream is of.
    pub(super) fn window_of(&self, stream: Id) -> Option<Id> {
        if let StreamKind::Window(window) = self.streams.get(&stream)?.kind { Some(window) } else { None }
    }

    fn add_stream(&mut self, stream: Stream, mode: u32) -> Id {
        if self.streams.len() >= MAX_OBJECTS {
            return 0;
        }
        let id = self.new_id();
        self.streams.insert(id, Stream { can_read: mode & READ != 0, can_write: mode & WRITE != 0, ..stream });
        id
    }
}

impl Glk<'_> {
    pub(super) fn open_memory(&mut self, [address, length, mode, rock]: [u32; 4], is_unicode: bool) -> Id {
        let length = if address == 0 { 0 } else { length };
        let array = Array { address, length, filled: if mode == WRITE { 0 } else { length } };
        self.state.add_stream(Stream::new(StreamKind::Memory(array), rock, is_unicode), mode)
    }

    pub(super) fn open_file(&mut self, [reference, mode, rock]: [u32; 3], is_unicode: bool) -> Id {
        let Some(file) = self.state.references.get(&reference).map(|reference| reference.file.clone()) else {
            return 0;
        };
        if mode & WRITE != 0
            && let Some(bytes) = self.file_mut(&file.place)
            && mode == WRITE
        {
            bytes.clear();
        }
        let Some(length) = self.file(&file.place).map(<[u8]>::len) else { return 0 };
        let position = if mode & APPEND != 0 { length as u32 } else { 0 };
        self.state.add_stream(Stream { position, ..Stream::new(StreamKind::File(file), rock, is_unicode) }, mode)
    }

    pub(super) fn open_resource(&mut self, number: u32, rock: u32, is_unicode: bool) -> Id {
        self.budget.charge(self.resources.data.len());
        let index = self.resources.data.iter().position(|(chunk, _)| chunk.number == number);
        index.map_or(0, |index| self.state.add_stream(Stream::new(StreamKind::Resource(index), rock, is_unicode), READ))
    }

    /// Returns its counts. A window's stream is closed only with its window.
    pub(super) fn close_stream(&mut self, id: Id) -> [u32; 2] {
        if self.state.window_of(id).is_some() {
            return [0, 0];
        }
        self.state.remove_stream(id).map_or([0, 0], |stream| stream.counts())
    }

    /// Prints to the current stream.
    pub fn print(&mut self, character: u32, memory: &mut Memory) -> Result<(), Fault> {
        self.put(self.state.current_stream, character, memory)
    }

    pub(super) fn put(&mut self, mut id: Id, character: u32, memory: &mut Memory) -> Result<(), Fault> {
        for _ in 0..=MAX_ECHOES {
            self.spend(STEPS_PER_CHARACTER)?;
            let Some(stream) = self.state.streams.get_mut(&id).filter(|stream| stream.can_write) else { break };
            stream.write_count = stream.write_count.wrapping_add(1);
            match &mut stream.kind {
                &mut StreamKind::Window(window) => {
                    id = self.show(window, character)?;
                    continue;
                }
                StreamKind::Memory(array) if stream.position < array.length => {
                    memory.set_character(array.address, stream.position, stream.is_unicode, character)?;
                    stream.position += 1;
                    array.filled = array.filled.max(stream.position);
                }
                StreamKind::File(file) => {
                    let file = file.clone();
                    let bytes = stream.encoding(file.is_text).encode(character);
                    let position = stream.position as usize;
                    stream.position = stream.position.saturating_add(bytes.len() as u32);
                    self.write_to_file(&file.place, position, &bytes)?;
                }
                StreamKind::Memory(_) | StreamKind::Resource(_) => {}
            }
            break;
        }
        Ok(())
    }

    /// Prints a character in a window, and returns the stream that the window echoes to.
    pub(super) fn show(&mut self, window: Id, character: u32) -> Result<Id, Fault> {
        self.count_printed(1)?;
        let Some(window) = self.state.windows.get_mut(&window) else { return Ok(0) };
        let character = match char::from_u32(character).unwrap_or(char::REPLACEMENT_CHARACTER) {
            '\t' => ' ',
            control if control.is_control() && control != '\n' => return Ok(window.echo),
            other => other,
        };
        let size = window.size();
        let echo = window.echo;
        match &mut window.content {
            Content::Grid(grid) => grid.print(character, window.style, window.link, size),
            Content::Buffer(runs) => match runs.last_mut() {
                Some(last) if last.style == window.style && last.link == window.link && last.picture.is_none() => {
                    last.text.push(character);
                }
                _ => {
                    runs.push(Run { link: window.link, ..Run::styled(character, window.style) });
                    self.allocate(4 * size_of::<Run>())?;
                }
            },
            _ => {}
        }
        Ok(echo)
    }

    fn write_to_file(&mut self, place: &FilePlace, position: usize, bytes: &[u8]) -> Result<(), Fault> {
        self.spend(30)?;
        let Some(file) = self.file_mut(place) else { return Ok(()) };
        let start = position.min(file.len());
        let growth = (start + bytes.len()).saturating_sub(file.len());
        file.resize(file.len() + growth, 0);
        file[start..start + bytes.len()].copy_from_slice(bytes);
        self.allocate(2 * growth)
    }

    /// The next character, unless the stream has ended.
    pub(super) fn get(&mut self, id: Id, memory: &Memory) -> Result<Option<u32>, Fault> {
        self.spend(2 * STEPS_PER_CHARACTER)?;
        let Some(stream) = self.state.streams.get(&id).filter(|stream| stream.can_read) else { return Ok(None) };
        let next = match stream.kind {
            StreamKind::Memory(array) if stream.position < array.filled => {
                Some((memory.character(array.address, stream.position, stream.is_unicode)?, 1))
            }
            _ => {
                self.bytes_of(stream).and_then(|(bytes, coding)| coding.decode(bytes.get(stream.position as usize..)?))
            }
        };
        let Some((character, length)) = next else { return Ok(None) };
        self.state.streams.entry(id).and_modify(|stream| {
            stream.position += length as u32;
            stream.read_count = stream.read_count.wrapping_add(1);
        });
        Ok(Some(character))
    }

    /// The bytes behind a stream of a file or a resource.
    fn bytes_of(&self, stream: &Stream) -> Option<(&[u8], Encoding)> {
        match &stream.kind {
            StreamKind::File(file) => Some((self.file(&file.place)?, stream.encoding(file.is_text))),
            StreamKind::Resource(index) => {
                let (chunk, bytes) = self.resources.data.get(*index)?;
                Some((bytes, stream.encoding(chunk.is_text)))
            }
            StreamKind::Window(_) | StreamKind::Memory(_) => None,
        }
    }

    /// A stream's end, and how much of its position one character counts for.
    fn extent(&self, stream: &Stream) -> (u32, u32) {
        match (&stream.kind, self.bytes_of(stream)) {
            (StreamKind::Memory(array), _) => (array.filled, 1),
            (_, Some((bytes, encoding))) => (bytes.len() as u32, if encoding == Encoding::Words { 4 } else { 1 }),
            _ => (0, 1),
        }
    }

    pub(super) fn position(&self, id: Id) -> u32 {
        self.state.streams.get(&id).map_or(0, |stream| stream.position / self.extent(stream).1)
    }

    pub(super) fn seek(&mut self, id: Id, offset: i32, origin: u32) {
        let Some(stream) = self.state.streams.get(&id) else { return };
        let (end, unit) = self.extent(stream);
        let start = match origin {
            FROM_HERE => stream.position,
            FROM_END => end,
            _ => 0,
        };
        let position = start.saturating_add_signed(offset.saturating_mul(unit as i32)).min(end);
        self.state.streams.entry(id).and_modify(|stream| stream.position = position);
    }

    /// Writes a save. Returns whether there is a stream to take it.
    pub fn write_all(&mut self, id: Id, bytes: &[u8], memory: &mut Memory) -> Result<bool, Fault> {
        let is_writable = self.state.streams.get(&id).is_some_and(|stream| stream.can_write);
        if !is_writable || bytes.len() > MAX_SAVE_BYTES {
            return Ok(false);
        }
        bytes.iter().try_for_each(|&byte| self.put(id, byte.into(), memory))?;
        Ok(true)
    }

    /// Reads a save. It is one chunk, which begins with its length, and the stream may go on after it.
    pub fn read_all(&mut self, id: Id, memory: &Memory) -> Result<Vec<u8>, Fault> {
        const HEADER_BYTES: usize = 8;

        let mut bytes = Vec::new();
        let mut length = HEADER_BYTES;
        while bytes.len() < length
            && let Some(byte) = self.get(id, memory)?
        {
            bytes.push(byte as u8);
            if let [_, _, _, _, a, b, c, d] = bytes[..] {
                length += (u32::from_be_bytes([a, b, c, d]) as usize).min(MAX_SAVE_BYTES);
            }
        }
        Ok(bytes)
    }

    /// Whether a stream is of the save that the reader has asked for, and not of one that the story keeps for itself.
    pub fn is_readers_save(&self, id: Id) -> bool {
        let kind = self.state.streams.get(&id).map(|stream| &stream.kind);
        matches!(kind, Some(StreamKind::File(file)) if file.place == FilePlace::Save)
    }
}
