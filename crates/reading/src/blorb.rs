//! Blorb files: a story, with its pictures and its iFiction metadata.

use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::Event;

use crate::file::{DataChunk, PictureFile};
use crate::iff::{self, Chunk, Id};

pub const FORM_TYPE: &Id = b"IFRS";
const PNG: &Id = b"PNG ";
const JPEG: &Id = b"JPEG";
const RESOURCE_INDEX: &Id = b"RIdx";
const FRONTISPIECE: &Id = b"Fspc";
const METADATA: &Id = b"IFmd";
const AUTHOR: &Id = b"AUTH";

/// How many pictures are read, and how many chunks of data.
const MAX_RESOURCES: usize = 5000;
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

    /// The cover, if there is one.
    pub fn cover(&self) -> Option<(Range<usize>, bool)> {
        let number = iff::number_at(self.data(FRONTISPIECE)?, 0)?;
        let chunk = self.resource(b"Pict", number)?;
        self.is_picture(&chunk).then(|| (chunk.data, &chunk.id == PNG))
    }

    /// The pictures whose size can be read, in the order of their numbers.
    pub fn pictures(&self) -> Vec<PictureFile> {
        // Finding a JPEG's size may take a walk through all of it, and a thousand entries could name the same one.
        let mut bytes_left = 4 * self.file.len();
        let mut pictures = Vec::new();
        for (number, chunk) in self.resources(b"Pict").filter(|(_, chunk)| self.is_picture(chunk)) {
            let Some(left) = bytes_left.checked_sub(chunk.data.len()) else { break };
            bytes_left = left;
            let Ok(size) = imagesize::blob_size(&self.file[chunk.data.clone()]) else { continue };
            let is_png = &chunk.id == PNG;
            let width = size.width as u32;
            let height = size.height as u32;
            pictures.push(PictureFile { number: number as u32, place: chunk.data, is_png, width, height });
        }
        pictures.sort_by_key(|picture| picture.number);
        pictures
    }

    /// What the story can read as a stream.
    pub fn data_chunks(&self) -> Vec<DataChunk> {
        let describe = |(number, chunk): (usize, Chunk)| DataChunk {
            number: number as u32,
            is_text: &chunk.id == b"TEXT",
            place: chunk.with_header_if_form(),
        };
        self.resources(b"Data").map(describe).collect()
    }

    /// Whether a chunk really is the PNG or the JPEG that its id says.
    fn is_picture(&self, chunk: &Chunk) -> bool {
        let signature: &[u8] = match &chunk.id {
            PNG => b"\x89PNG",
            JPEG => b"\xff\xd8\xff",
            _ => return false,
        };
        self.file[chunk.data.clone()].starts_with(signature)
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

    fn resource(&self, usage: &Id, number: usize) -> Option<Chunk> {
        self.resources(usage).find(|(found, _)| *found == number).map(|(_, chunk)| chunk)
    }

    /// The index has a count, and then an entry for each resource: its usage, its number and its offset in the file.
    fn resources(&self, usage: &Id) -> impl Iterator<Item = (usize, Chunk)> {
        const COUNT_BYTES: usize = 4;
        const ENTRY_BYTES: usize = 12;
        const NUMBER_AT: usize = 4;
        const OFFSET_AT: usize = 8;

        let entries = self.data(RESOURCE_INDEX).and_then(|index| index.get(COUNT_BYTES..)).unwrap_or_default();
        let of_usage = entries.chunks_exact(ENTRY_BYTES).filter(move |entry| entry.starts_with(usage));
        of_usage.take(MAX_RESOURCES).filter_map(|entry| {
            let chunk = iff::chunk_at(self.file, iff::number_at(entry, OFFSET_AT)?)?;
            Some((iff::number_at(entry, NUMBER_AT)?, chunk))
        })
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
