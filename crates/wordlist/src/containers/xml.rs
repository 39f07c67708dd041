//! XML as a run of openings, closings and text, within bounds on what the parser holds at one time.

use std::io::BufRead;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use crate::error::{Result, damaged};

const MAX_DEPTH: usize = 200;
const MAX_NAME_BYTES: usize = 200;
/// The longest tag, comment or run of text. A drawing can be written out in one.
pub const MAX_EVENT_BYTES: u64 = 4 << 20;

/// What the reader meets. Names are without their prefixes.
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
        let found = attributes.with_checks(false).flatten().find(|found| found.key.local_name().as_ref() == name)?;
        Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    }

    /// The value of an attribute that says how many times something is repeated, or 1 if there is none.
    pub fn count(&self, name: &str) -> usize {
        self.get(name).and_then(|count| count.parse::<u32>().ok()).unwrap_or(1) as usize
    }
}

/// Passes over the whole of each element whose name is in `skipped`, or whose prefix is, as in `draw:`.
pub fn walk(xml: impl BufRead, skipped: &[&str], mut visit: impl FnMut(XmlEvent) -> Result<()>) -> Result<()> {
    let is_skipped = |tag: &BytesStart| {
        let has_prefix = |prefix: &&str| prefix.ends_with(':') && tag.name().as_ref().starts_with(prefix);
        skipped.contains(&tag.local_name().as_ref()) || skipped.iter().any(has_prefix)
    };
    let mut reader = Reader::from_reader(xml.take(MAX_EVENT_BYTES));
    reader.config_mut().expand_empty_elements = true;
    let mut buffer = Vec::new();
    let mut depth = 0;
    // How many of the open elements are a skipped one, or inside it.
    let mut skipped_depth = 0;
    loop {
        buffer.clear();
        reader.get_mut().set_limit(MAX_EVENT_BYTES);
        let event = reader.read_event_into(&mut buffer);
        if reader.get_ref().limit() == 0 {
            return Err(damaged("a piece of it is too long"));
        }
        match event.map_err(damaged)? {
            Event::Eof if depth == 0 => return Ok(()),
            Event::Eof => return Err(damaged("it ends too soon")),
            Event::Start(_) if depth + skipped_depth == MAX_DEPTH => return Err(damaged("it is nested too deeply")),
            Event::Start(tag) if tag.name().as_ref().len() > MAX_NAME_BYTES => return Err(damaged("it is not XML")),
            Event::Start(tag) if skipped_depth > 0 || is_skipped(&tag) => skipped_depth += 1,
            Event::End(_) if skipped_depth > 0 => skipped_depth -= 1,
            _ if skipped_depth > 0 => {}
            Event::Start(tag) => {
                depth += 1;
                visit(XmlEvent::Open(tag.local_name().as_ref(), Tag(&tag)))?;
            }
            Event::End(tag) => {
                depth -= 1;
                visit(XmlEvent::Close(tag.local_name().as_ref()))?;
            }
            Event::Text(text) => visit(XmlEvent::Text(&text.xml10_content()))?,
            Event::CData(text) => visit(XmlEvent::Text(&text.xml10_content()))?,
            Event::GeneralRef(name) => {
                let reference = format!("&{};", name.xml10_content());
                visit(XmlEvent::Text(&escape::unescape(&reference).map_err(damaged)?))?;
            }
            _ => {}
        }
    }
}
