//! A word processor's document, as the text that would be pasted from it.
//!
//! A heading gets `##`, an item of a list gets a bullet, and a table's cells are divided by tabs.

use parlour_core::budget::Budget;

use super::zipped::{XmlEvent, measure, too_large, walk};
use crate::error::Result;
use crate::limits::{MAX_FILE_BYTES, over_budget};
use crate::style;

/// The names that one format has for the parts of a document.
pub struct Format {
    part: &'static str,
    /// The element whose text is the document's.
    text: &'static [&'static str],
    row: &'static str,
    cell: &'static str,
    /// What shows a paragraph to be in a list.
    item: &'static str,
    /// Deleted text, comments, the second copy of a text box, and the like.
    skipped: &'static [&'static str],
}

pub const DOCX: Format = Format {
    part: "word/document.xml",
    text: &["t"],
    row: "tr",
    cell: "tc",
    item: "numPr",
    skipped: &["del", "moveFrom", "Fallback", "tabs", "rt", "pPrChange"],
};

pub const ODT: Format = Format {
    part: "content.xml",
    text: &["p", "h"],
    row: "table-row",
    cell: "table-cell",
    item: "list-item",
    skipped: &["annotation", "note", "tracked-changes", "ruby-text", "automatic-styles"],
};

pub fn text(file: &[u8], format: &Format, budget: &Budget) -> Result<String> {
    measure(file, &[], budget)?;
    let mut page = Page::default();
    walk(file, format.part, format.skipped, |event| {
        page.take(event, format);
        let bytes = page.text.len() + page.row.len() + page.cell.len() + page.paragraph.len();
        budget.check_available(4 * bytes).map_err(over_budget)?;
        if bytes > MAX_FILE_BYTES { Err(too_large()) } else { Ok(()) }
    })?;
    Ok(page.text)
}

#[derive(Default)]
struct Page {
    text: String,
    row: String,
    /// The paragraphs of the present cell, a line each.
    cell: String,
    paragraph: String,
    /// What goes before the present paragraph, if it is a heading or an item.
    mark: &'static str,
    /// How many elements of text the reader is inside.
    text_depth: usize,
    cell_depth: usize,
}

impl Page {
    fn take(&mut self, event: XmlEvent, format: &Format) {
        match event {
            XmlEvent::Text(text) if self.text_depth > 0 => self.paragraph.push_str(text),
            XmlEvent::Text(_) => {}
            XmlEvent::Open(name, tag) => {
                self.text_depth += usize::from(format.text.contains(&name));
                self.cell_depth += usize::from(name == format.cell);
                match name {
                    "pStyle" if tag.get("val").is_some_and(|style| is_heading_style(&style)) => self.mark = "## ",
                    "h" => self.mark = "## ",
                    "outlineLvl" if tag.get("val").as_deref() != Some("9") => self.mark = "## ",
                    _ if name == format.item && self.mark.is_empty() => self.mark = "• ",
                    "tab" => self.paragraph.push('\t'),
                    "br" | "cr" | "line-break" => self.paragraph.push('\n'),
                    "s" if tag.count("c") > 0 => self.paragraph.push(' '),
                    "noBreakHyphen" => self.paragraph.push('-'),
                    _ => {}
                }
            }
            XmlEvent::Close(name) => {
                self.text_depth -= usize::from(format.text.contains(&name));
                self.cell_depth -= usize::from(name == format.cell);
                match name {
                    "p" | "h" => self.end_paragraph(),
                    _ if self.cell_depth > 0 => {}
                    "tbl" | "table" => self.text.push('\n'),
                    _ if name == format.cell => self.end_cell(),
                    _ if name == format.row => self.end_row(),
                    _ => {}
                }
            }
        }
    }

    fn end_paragraph(&mut self) {
        let paragraph = std::mem::take(&mut self.paragraph);
        let mark = std::mem::take(&mut self.mark);
        let mark = if paragraph.trim().is_empty() { "" } else { mark };
        match self.cell_depth {
            0 => self.text.extend([mark, &paragraph, "\n"]),
            _ => self.cell.extend([&paragraph, "\n"]),
        }
    }

    fn end_row(&mut self) {
        let row = std::mem::take(&mut self.row);
        self.text.extend([&row, "\n"]);
    }

    fn end_cell(&mut self) {
        let cell = std::mem::take(&mut self.cell);
        let lines = || cell.lines().filter(|line| !line.trim().is_empty());
        // A table may be there only to set a list in columns, with a whole run of words in each cell.
        let is_word_list = lines().count() > 2 && lines().all(|line| style::word_count(line) <= 3);
        if self.row.is_empty() && is_word_list {
            self.text.push_str(&cell);
            return;
        }
        let words = cell.replace(['\n', '\t'], " ").replace('"', "\"\"");
        let quote = if cell.contains('"') { "\"" } else { "" };
        self.row.extend([quote, &words, quote, "\t"]);
    }
}

/// A style's id is in the language of the Word that made it, without its accented letters.
fn is_heading_style(id: &str) -> bool {
    let id = id.to_lowercase();
    ["heading", "title", "berschrift", "titel", "titre", "ttulo", "titolo", "kop", "rubrik", "nagwek"]
        .iter()
        .any(|name| id.starts_with(name))
}
