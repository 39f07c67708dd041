//! Blorb files: a story, with its pictures and its iFiction metadata.

use quick_xml::Reader;
use quick_xml::events::Event;

use crate::iff::{self, Chunk, Id};

pub const FORM_TYPE: &Id = b"IFRS";
pub const PNG: &Id = b"PNG ";
const JPEG: &Id = b"JPEG";
const RESOURCE_INDEX: &Id = b"RIdx";
const FRONTISPIECE: &Id = b"Fspc";
const METADATA: &Id = b"IFmd";
const AUTHOR: &Id = b"AUTH";

// No more than this much of each chunk is read.
const MAX_METADATA_BYTES: usize = 256 << 10;
const MAX_AUTHOR_BYTES: usize = 1000;

pub struct Blorb<'a> {
    file: &'a [u8],
    chunks: Vec<Chunk>,
}

impl<'a> Blorb<'a> {
    /// Finds the chunks, unless the file is cut off.
    pub fn read(file: &'a [u8]) -> Option<Self> {
        Some(Self { file, chunks: iff::chunks(file)? })
    }

    /// The story. Its chunk's id says which system it is for.
    pub fn executable(&self) -> Option<Chunk> {
        self.resource(b"Exec", 0)
    }

    /// The cover, if there is one and it really is the PNG or JPEG that its chunk's id says.
    pub fn cover(&self) -> Option<Chunk> {
        let number = iff::number_at(self.data(FRONTISPIECE)?, 0)?;
        let picture = self.resource(b"Pict", number)?;
        let signature: &[u8] = match &picture.id {
            PNG => b"\x89PNG",
            JPEG => b"\xff\xd8\xff",
            _ => return None,
        };
        let is_genuine = self.file[picture.data.clone()].starts_with(signature);
        is_genuine.then_some(picture)
    }

    /// A field of the iFiction record's `bibliographic` section, with a blank line for each `<br/>`.
    ///
    /// This does not use quick-xml's serde support, which refuses the whole record for one HTML entity, one repeated
    /// field or one tag inside a title. Allowing for those, and for the `<br/>`s, would take more code than this.
    pub fn metadata(&self, field: &str) -> Option<String> {
        let record = self.text(METADATA, MAX_METADATA_BYTES)?;
        let bibliographic = inner_markup(&record, "bibliographic")?;
        markup_to_text(inner_markup(bibliographic, field)?)
    }

    /// The author, as files from before iFiction give it.
    pub fn author_chunk(&self) -> Option<String> {
        self.text(AUTHOR, MAX_AUTHOR_BYTES)
    }

    fn data(&self, id: &Id) -> Option<&'a [u8]> {
        iff::find_data(self.file, &self.chunks, id)
    }

    fn text(&self, id: &Id, max_bytes: usize) -> Option<String> {
        let data = self.data(id)?;
        Some(String::from_utf8_lossy(&data[..data.len().min(max_bytes)]).into_owned())
    }

    /// The index has a count, and then an entry for each resource: its usage, its number and its offset in the file.
    fn resource(&self, usage: &Id, number: usize) -> Option<Chunk> {
        const COUNT_BYTES: usize = 4;
        const ENTRY_BYTES: usize = 12;
        const NUMBER_AT: usize = 4;
        const OFFSET_AT: usize = 8;

        let entries = self.data(RESOURCE_INDEX)?.get(COUNT_BYTES..)?;
        for entry in entries.chunks_exact(ENTRY_BYTES) {
            if entry.starts_with(usage) && iff::number_at(entry, NUMBER_AT) == Some(number) {
                return iff::chunk_at(self.file, iff::number_at(entry, OFFSET_AT)?);
            }
        }
        None
    }
}

/// The markup inside the first element with this name.
fn inner_markup<'x>(xml: &'x str, name: &str) -> Option<&'x str> {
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

/// Drops the tags and decodes the entities. An empty element, such as `<br/>`, becomes a blank line.
fn markup_to_text(markup: &str) -> Option<String> {
    let mut reader = Reader::from_str(markup);
    let mut text = String::new();
    loop {
        let start = reader.buffer_position() as usize;
        match reader.read_event().ok()? {
            Event::Eof => return Some(text),
            Event::Empty(_) => text += "\n\n",
            Event::CData(data) => text += &data.replace('\n', " "),
            Event::Text(_) | Event::GeneralRef(_) => {
                let raw = markup.get(start..reader.buffer_position() as usize)?;
                text += &html_escape::decode_html_entities(raw).replace('\n', " ");
            }
            _ => {}
        }
    }
}
