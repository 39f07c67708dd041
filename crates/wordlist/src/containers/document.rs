//! A word processor's document, as the text that would be pasted from it.
//!
//! A heading gets `##`, an item of a list gets a bullet, and a table's cells are divided by tabs.

use parlour_core::budget::Budget;

use super::zipped::{Step, too_large, walk, weigh};
use crate::error::Result;
use crate::limits::{MAX_FILE_BYTES, too_heavy};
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

/// Word's.
pub const DOCX: Format = Format {
    part: "word/document.xml",
    text: &["t"],
    row: "tr",
    cell: "tc",
    item: "numPr",
    skipped: &["del", "moveFrom", "Fallback", "tabs", "rt", "pPrChange"],
};

/// OpenDocument's.
pub const ODT: Format = Format {
    part: "content.xml",
    text: &["p", "h"],
    row: "table-row",
    cell: "table-cell",
    item: "list-item",
    skipped: &["annotation", "note", "tracked-changes", "ruby-text", "automatic-styles"],
};

/// The text of a document.
pub fn text(file: &[u8], format: &Format, budget: &Budget) -> Result<String> {
    weigh(file, &[], budget)?;
    let mut page = Page::default();
    walk(file, format.part, format.skipped, |step| {
        page.take(step, format);
        let bytes = page.text.len() + page.row.len() + page.cell.len() + page.paragraph.len();
        budget.make_sure_of(4 * bytes).map_err(too_heavy)?;
        if bytes > MAX_FILE_BYTES { Err(too_large()) } else { Ok(()) }
    })?;
    Ok(page.text)
}

#[derive(Default)]
struct Page {
    text: String,
    row: String,
    /// Its paragraphs, a line each.
    cell: String,
    paragraph: String,
    mark: &'static str,
    /// How many elements of text, and how many cells, the reader is inside.
    text_depth: usize,
    cell_depth: usize,
}

impl Page {
    fn take(&mut self, step: Step, format: &Format) {
        match step {
            Step::Text(text) if self.text_depth > 0 => self.paragraph.push_str(text),
            Step::Text(_) => {}
            Step::Open(name, tag) => {
                self.text_depth += usize::from(format.text.contains(&name));
                self.cell_depth += usize::from(name == format.cell);
                match name {
                    "pStyle" if tag.get("val").is_some_and(|style| is_heading_style(&style)) => self.mark = "## ",
                    "h" => self.mark = "## ",
                    "outlineLvl" if tag.get("val").as_deref() != Some("9") => self.mark = "## ",
                    _ if name == format.item && self.mark.is_empty() => self.mark = "• ",
                    "tab" => self.paragraph.push('\t'),
                    "br" | "cr" | "line-break" => self.paragraph.push('\n'),
                    "s" => self.paragraph.push_str(if tag.count("c") > 0 { " " } else { "" }),
                    "noBreakHyphen" => self.paragraph.push('-'),
                    _ => {}
                }
            }
            Step::Close(name) => {
                self.text_depth -= usize::from(format.text.contains(&name));
                self.cell_depth -= usize::from(name == format.cell);
                match name {
                    "p" | "h" => self.end_paragraph(),
                    _ if self.cell_depth > 0 => {}
                    "tbl" | "table" => self.text.push('\n'),
                    _ if name == format.cell => self.end_cell(),
                    _ if name == format.row => self.text.extend([std::mem::take(&mut self.row).as_str(), "\n"]),
                    _ => {}
                }
            }
        }
    }

    fn end_paragraph(&mut self) {
        let (paragraph, mark) = (std::mem::take(&mut self.paragraph), std::mem::take(&mut self.mark));
        let mark = if paragraph.trim().is_empty() { "" } else { mark };
        match self.cell_depth {
            0 => self.text.extend([mark, &paragraph, "\n"]),
            _ => self.cell.extend([&paragraph, "\n"]),
        }
    }

    fn end_cell(&mut self) {
        let cell = std::mem::take(&mut self.cell);
        let lines = || cell.lines().filter(|line| !line.trim().is_empty());
        // A table may be there only to set a list in columns, with a whole run of words in each cell.
        if self.row.is_empty() && lines().count() > 2 && lines().all(|line| style::words(line) <= 3) {
            return self.text.push_str(&cell);
        }
        let words = cell.replace(['\n', '\t'], " ").replace('"', "\"\"");
        self.row.extend(if cell.contains('"') { ["\"", &words, "\"\t"] } else { ["", &words, "\t"] });
    }
}

/// A style's id is in the language of the Word that made it, without its accented letters.
fn is_heading_style(id: &str) -> bool {
    let id = id.to_lowercase();
    ["heading", "title", "berschrift", "titel", "titre", "ttulo", "titolo", "kop", "rubrik", "nagwek"]
        .iter()
        .any(|name| id.starts_with(name))
}
