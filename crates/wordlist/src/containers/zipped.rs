//! The archives of XML that office programs save, unpacked within bounds.

use std::io::{BufRead, BufReader, Cursor};

use parlour_core::budget::Budget;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};
use zip::ZipArchive;

use super::xml_cost::XmlCost;
use crate::error::{ImportError, Result};
use crate::limits::{over_budget, unreadable};

/// The most that an archive may unpack to.
pub const MAX_UNPACKED_BYTES: u64 = 100 << 20;
const MAX_DEPTH: usize = 200;

/// The refusal of an office program's file that does not read.
pub fn damaged(cause: impl std::fmt::Display) -> ImportError {
    unreadable(format!(
        "This file is damaged or incomplete ({cause}). Save it again, or copy the words and paste them."
    ))
}

/// The refusal of an office program's file that unpacks to too much.
pub fn too_large() -> ImportError {
    ImportError::too_large(format!("This file unpacks to over {} MB. Save the list as CSV.", MAX_UNPACKED_BYTES >> 20))
}

/// Pays for an archive's list of its parts, which is read whole when it is opened.
pub fn charge_for_directory(file: &[u8], budget: &Budget) -> Result<()> {
    const ENTRY_MARK: &[u8] = b"PK\x01\x02";
    const BYTES_PER_ENTRY: usize = 600;
    /// How many times each entry's name, comment and other fields are copied.
    const COPIES: usize = 3;
    let mut entries = file.windows(ENTRY_MARK.len()).enumerate().filter(|&(_, bytes)| bytes == ENTRY_MARK);
    let Some((first, _)) = entries.next() else { return Ok(()) };
    let count = 1 + entries.count();
    let directory_bytes = file.len() - first;
    budget.allocate(BYTES_PER_ENTRY * count + COPIES * directory_bytes).map_err(over_budget)
}

/// Unpacks each part, since an archive can lie about its sizes, and gives the size of the largest.
/// The parts whose names end in one of `kept` will be held in memory whole, and are charged for.
pub fn measure(file: &[u8], kept: &[&str], budget: &Budget) -> Result<u64> {
    const STEPS_PER_BYTE: usize = 10;

    let mut archive = ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
    let mut left = MAX_UNPACKED_BYTES;
    let mut largest = 0;
    let mut peak = 0;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        if part.size() > left {
            return Err(too_large());
        }
        let name = part.name_raw().to_ascii_lowercase();
        let is_kept = kept.iter().any(|end| name.ends_with(end.as_bytes()));
        let mut part = BufReader::new(part);
        let mut cost = XmlCost::default();
        let before = left;
        while let chunk @ [_, ..] = part.fill_buf().map_err(damaged)? {
            let length = chunk.len();
            left = left.checked_sub(length as u64).ok_or_else(too_large)?;
            budget.spend(STEPS_PER_BYTE * length).map_err(over_budget)?;
            cost.add(chunk);
            part.consume(length);
        }
        if is_kept {
            budget.allocate(cost.kept_bytes()).map_err(over_budget)?;
        }
        peak = peak.max(cost.peak_bytes());
        largest = largest.max(before - left);
    }
    budget.check_available(peak).map_err(over_budget)?;
    Ok(largest)
}

/// What the reader meets in some XML. Names are without their prefixes.
pub enum XmlEvent<'a> {
    Open(&'a str, Tag<'a>),
    Close(&'a str),
    Text(&'a str),
}

/// An element's attributes.
pub struct Tag<'a>(&'a BytesStart<'a>);

impl Tag<'_> {
    pub fn get(&self, name: &str) -> Option<String> {
        let mut attributes = self.0.attributes();
        let found =
            attributes.with_checks(false).flatten().find(|attribute| attribute.key.local_name().as_ref() == name)?;
        Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    }

    /// The value of an attribute that says how many times something is repeated, or 1 if there is none.
    pub fn count(&self, name: &str) -> usize {
        self.get(name).and_then(|count| count.parse::<u32>().ok()).unwrap_or(1) as usize
    }
}

/// Goes through one part of an archive that has been measured. The elements named in `skipped` are passed over whole.
pub fn walk(file: &[u8], part: &str, skipped: &[&str], mut visit: impl FnMut(XmlEvent) -> Result<()>) -> Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
    let mut reader = Reader::from_reader(BufReader::new(archive.by_name(part).map_err(damaged)?));
    reader.config_mut().expand_empty_elements = true;
    let mut buffer = Vec::new();
    let mut depth = 0;
    // The depth of the skipped element that the reader is inside, if any.
    let mut skipped_at = None;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(_) if depth == MAX_DEPTH => return Err(damaged("it is nested too deeply")),
            Event::Start(tag) => {
                depth += 1;
                if skipped_at.is_none() && skipped.contains(&tag.local_name().as_ref()) {
                    skipped_at = Some(depth);
                }
                if skipped_at.is_none() {
                    visit(XmlEvent::Open(tag.local_name().as_ref(), Tag(&tag)))?;
                }
            }
            Event::End(tag) => {
                if skipped_at.is_none() {
                    visit(XmlEvent::Close(tag.local_name().as_ref()))?;
                }
                if skipped_at == Some(depth) {
                    skipped_at = None;
                }
                depth -= 1;
            }
            Event::Eof if depth == 0 => return Ok(()),
            Event::Eof => return Err(damaged("it ends too soon")),
            _ if skipped_at.is_some() => {}
            Event::Text(text) => visit(XmlEvent::Text(&text.xml10_content()))?,
            Event::CData(text) => visit(XmlEvent::Text(&text.xml10_content()))?,
            Event::GeneralRef(name) => {
                let reference = format!("&{};", name.xml10_content());
                let text = escape::unescape(&reference).map_err(damaged)?;
                visit(XmlEvent::Text(&text))?;
            }
            _ => {}
        }
    }
}
