//! KHangMan's vocabulary files, in both versions of the format.
//!
//! quick-xml's serde support builds every entry before the budget can be charged for any. Nor does it say where an
//! entry stood, and a skipped entry is reported by its line.

use parlour_core::budget::Budget;
use parlour_hangman::{Language, Phrase};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::line_index::LineIndex;
use crate::error::Result;
use crate::limits::{Reservation, unreadable};
use crate::report::{Entry, Reading};

const MAX_DEPTH: usize = 50;

/// Whether the text is a kvtml document.
pub fn is_kvtml(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<kvtml")
}

/// The first language of each entry. Its comment is the hint, or else its translation.
pub fn entries(text: &str, reading: &mut Reading, budget: &Budget) -> Result<Vec<Entry>> {
    let mut reservation = Reservation::of(text, budget)?;
    reading.format = "kvtml";
    let lines = LineIndex::of(text);
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut document = Document { reading, path: Vec::new(), content: String::new(), entries: Vec::new(), sides: 0 };
    loop {
        let line = lines.line(reader.buffer_position() as usize);
        let malformed = |cause: &str| unreadable(format!("This kvtml file has a mistake at line {line}: {cause}."));
        match reader.read_event().map_err(|error| malformed(&error.to_string()))? {
            Event::Start(_) if document.path.len() > MAX_DEPTH => return Err(malformed("it is nested too deeply")),
            Event::Start(tag) => document.open(&tag, line),
            Event::End(_) => document.close(),
            Event::Text(part) => document.content.push_str(&part.xml10_content()),
            Event::CData(part) => document.content.push_str(&part.xml10_content()),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", name.xml10_content());
                let plain = escape::unescape(&reference).map_err(|_| malformed("an entity is not known"))?;
                document.content.push_str(&plain);
            }
            Event::Eof if document.path.is_empty() => return Ok(document.entries),
            Event::Eof => return Err(malformed("the file ends too soon")),
            _ => {}
        }
        reservation.reach(document.entries.len())?;
    }
}

struct Document<'a> {
    reading: &'a mut Reading,
    path: Vec<String>,
    content: String,
    entries: Vec<Entry>,
    /// How many languages the latest entry has had so far.
    sides: usize,
}

impl Document<'_> {
    fn open(&mut self, tag: &BytesStart, line: usize) {
        let attribute = |name: &str| {
            let attribute = tag.try_get_attribute(name).ok()??;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).ok()?;
            Some(value.into_owned())
        };
        self.path.push(tag.local_name().as_ref().to_owned());
        self.content.clear();
        match self.path.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["kvtml"] => self.reading.title = attribute("title"),
            ["kvtml", "entries", "entry"] | ["kvtml", "e"] => {
                self.entries.push(Entry { line, phrase: Ok(Phrase::plain("")) });
                self.sides = 0;
            }
            ["kvtml", "entries", "entry", "translation"] | ["kvtml", "e", "t"] => self.sides += 1,
            ["kvtml", "e", "o"] => {
                self.sides += 1;
                self.reading.language = self.reading.language.or_else(|| Language::find(&attribute("l")?));
            }
            _ => {}
        }
    }

    fn close(&mut self) {
        let content = std::mem::take(&mut self.content);
        let phrase = self.entries.last_mut().and_then(|entry| entry.phrase.as_mut().ok());
        match (&self.path.iter().map(String::as_str).collect::<Vec<_>>()[..], phrase) {
            (["kvtml", "information", "title"], _) => self.reading.title = Some(content),
            (["kvtml", "identifiers", "identifier", "locale"], _) => {
                self.reading.language = self.reading.language.or(Language::find(&content));
            }
            (["kvtml", "entries", "entry", "translation", "text"] | ["kvtml", "e", "o"], Some(phrase))
                if self.sides == 1 =>
            {
                phrase.text = content;
            }
            (["kvtml", "entries", "entry", "translation", "comment" | "text"] | ["kvtml", "e", "t"], Some(phrase))
                if phrase.hint.is_none() && !content.trim().is_empty() =>
            {
                phrase.hint = Some(content);
            }
            _ => {}
        }
        self.path.pop();
    }
}
