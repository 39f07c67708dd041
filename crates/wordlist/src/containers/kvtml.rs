//! KHangMan's vocabulary files, in both versions of the format.

use parlour_core::budget::Budget;
use parlour_hangman::Language;

use super::xml::{self, XmlEvent};
use crate::error::Result;
use crate::report::Reading;
use crate::table::Table;

/// The parts that refer to entries, or give other forms of their words.
const SKIPPED: [&str; 7] = ["lessons", "wordtypes", "leitnerboxes", "conjugation", "comparison", "declension", "mc"];

pub fn is_kvtml(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<kvtml")
}

#[derive(Default)]
struct Entry {
    line: usize,
    word: String,
    comment: String,
    translation: String,
    /// How many languages it has had so far.
    sides: usize,
    is_in_first_language: bool,
}

/// Each entry's word is in the language whose id is 0. Its comment is the hint, or else its translation.
pub fn records(text: &str, reading: &mut Reading, budget: &Budget) -> Result<Table> {
    budget.check_available(4 * text.len())?;
    reading.format = "kvtml";
    let mut table = Table::default();
    table.push(0, ["word", "hint"])?;
    let mut entry = Entry::default();
    let mut content = String::new();
    let mut line = 1;
    xml::walk(text.as_bytes(), &SKIPPED, |event| {
        match event {
            XmlEvent::Text(text) => {
                line += text.matches('\n').count();
                content.push_str(text);
                return Ok(());
            }
            XmlEvent::Open("kvtml", tag) => reading.title = tag.get("title"),
            XmlEvent::Open("entry" | "e", _) => entry = Entry { line, ..Entry::default() },
            XmlEvent::Open("translation", tag) => {
                entry.is_in_first_language = tag.get("id").map_or(entry.sides == 0, |id| id == "0");
                entry.sides += 1;
            }
            XmlEvent::Open("o", tag) => reading.language = reading.language.or_else(|| Language::find(&tag.get("l")?)),
            XmlEvent::Close("title") => reading.title = Some(content.clone()),
            XmlEvent::Close("locale") => reading.language = reading.language.or(Language::find(&content)),
            XmlEvent::Close("o") => entry.word.clone_from(&content),
            XmlEvent::Close("text") if entry.is_in_first_language => entry.word.clone_from(&content),
            XmlEvent::Close("text" | "t") if entry.translation.is_empty() => entry.translation = content.trim().into(),
            XmlEvent::Close("comment") if entry.is_in_first_language => entry.comment = content.trim().into(),
            XmlEvent::Close("entry" | "e") => {
                let hint = if entry.comment.is_empty() { &entry.translation } else { &entry.comment };
                table.push(entry.line, [&entry.word, hint])?;
            }
            _ => {}
        }
        content.clear();
        Ok(())
    })?;
    Ok(table)
}
