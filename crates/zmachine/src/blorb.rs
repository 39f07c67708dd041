//! Blorb files: a story, with its pictures and its catalogue entry.

use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::Event;

use crate::iff::{self, Chunk};

/// The most of a catalogue entry that is read.
const MAX_METADATA_BYTES: usize = 256 << 10;

/// A Blorb file's chunks.
pub struct Blorb<'a> {
    file: &'a [u8],
    chunks: Vec<Chunk>,
}

impl<'a> Blorb<'a> {
    /// Finds the chunks, unless the file is cut off.
    pub fn read(file: &'a [u8]) -> Option<Self> {
        Some(Self { file, chunks: iff::chunks(file)? })
    }

    /// The story, whose chunk is named for its system.
    pub fn executable(&self) -> Option<Chunk> {
        self.resource(b"Exec", 0)
    }

    /// Where the cover is, if there is one and it is the PNG or JPEG that its chunk says. True for a PNG.
    pub fn cover(&self) -> Option<(Range<usize>, bool)> {
        let Chunk { name, data } = self.resource(b"Pict", iff::number_at(self.data(b"Fspc")?, 0)?)?;
        let signature: &[u8] = match &name {
            b"PNG " => b"\x89PNG",
            b"JPEG" => b"\xff\xd8\xff",
            _ => return None,
        };
        self.file[data.clone()].starts_with(signature).then_some((data, &name == b"PNG "))
    }

    /// A field of the catalogue entry's `bibliographic` part, with a blank line for each break.
    pub fn field(&self, name: &str) -> Option<String> {
        let metadata = self.data(b"IFmd")?;
        let metadata = String::from_utf8_lossy(&metadata[..metadata.len().min(MAX_METADATA_BYTES)]);
        let markup = element(element(&metadata, "bibliographic")?, name)?;
        let (mut reader, mut text) = (Reader::from_str(markup), String::new());
        loop {
            let before = reader.buffer_position() as usize;
            match reader.read_event().ok()? {
                Event::Eof => return Some(text),
                Event::Empty(_) => text += "\n\n",
                Event::CData(data) => text += &data.replace('\n', " "),
                Event::Text(_) | Event::GeneralRef(_) => {
                    let raw = markup.get(before..reader.buffer_position() as usize)?;
                    text += &html_escape::decode_html_entities(raw).replace('\n', " ");
                }
                _ => {}
            }
        }
    }

    /// The author, as files from before catalogue entries give it.
    pub fn author_chunk(&self) -> Option<String> {
        self.data(b"AUTH").map(|name| String::from_utf8_lossy(&name[..name.len().min(1000)]).into_owned())
    }

    fn data(&self, name: &[u8; 4]) -> Option<&'a [u8]> {
        self.chunks.iter().find(|chunk| chunk.name == *name).map(|chunk| &self.file[chunk.data.clone()])
    }

    fn resource(&self, usage: &[u8; 4], number: usize) -> Option<Chunk> {
        let mut entries = self.data(b"RIdx")?.get(4..)?.chunks_exact(12);
        let entry = entries.find(|entry| entry.starts_with(usage) && iff::number_at(entry, 4) == Some(number))?;
        iff::chunk_at(self.file, iff::number_at(entry, 8)?)
    }
}

/// The markup inside the first element with this name.
fn element<'x>(xml: &'x str, name: &str) -> Option<&'x str> {
    let mut reader = Reader::from_str(xml);
    loop {
        match reader.read_event().ok()? {
            Event::Start(start) if start.local_name().as_ref() == name => {
                let inside = reader.read_to_end(start.name()).ok()?;
                return xml.get(inside.start as usize..inside.end as usize);
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}
