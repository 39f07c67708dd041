//! A word processor's document, as the text that would be pasted from it.
//!
//! A heading gets `##`, a bold line `**`, an item of a list a bullet, and a table's cells are divided by tabs.

use parlour_core::budget::Budget;

use super::document_styles::Looks;
use super::xml::{Tag, XmlEvent};
use super::zipped::{Archive, walk};
use crate::error::Result;
use crate::layouts::{END_OF_BOLD, may_be_heading};
use crate::limits::{MAX_COLUMNS, MAX_FILE_BYTES, too_much_text};
use crate::markers::symbol;
use crate::style;

/// Deleted text, the second copy of a text box, tab stops, and the readings above Japanese words.
const DOCX_SKIPPED: [&str; 7] = ["del", "moveFrom", "Fallback", "tabs", "rt", "pPrChange", "rPrChange"];
/// Comments, footnotes, deleted text, and what a picture is called.
const ODT_SKIPPED: [&str; 6] = ["annotation", "note", "tracked-changes", "ruby-text", "svg:", "binary-data"];

pub fn from_docx(mut archive: Archive, budget: &Budget) -> Result<String> {
    let main = related(&mut archive, "", "/officeDocument").unwrap_or_else(|| "word/document.xml".into());
    let styles = related(&mut archive, &main, "/styles").unwrap_or_else(|| "word/styles.xml".into());
    let page = Page { text_elements: &["t"], ..Page::default() };
    page.read(archive, &styles, &main, &DOCX_SKIPPED, budget)
}

pub fn from_odt(archive: Archive, budget: &Budget) -> Result<String> {
    let page = Page { text_elements: &["p", "h"], ..Page::default() };
    page.read(archive, "styles.xml", "content.xml", &ODT_SKIPPED, budget)
}

/// The part that `source` refers to by a kind of relationship. The package itself is the source with no name.
fn related(archive: &mut Archive, source: &str, kind: &str) -> Option<String> {
    let (folder, name) = source.split_at(source.rfind('/').map_or(0, |slash| slash + 1));
    let mut target = None;
    let find = |event: XmlEvent| {
        if let XmlEvent::Open("Relationship", tag) = event
            && tag.get("Type").is_some_and(|found| found.ends_with(kind))
        {
            target = tag.get("Target");
        }
        Ok(())
    };
    walk(archive, &format!("{folder}_rels/{name}.rels"), &[], find).ok()?;
    let target = target?;
    Some(target.strip_prefix('/').map_or_else(|| format!("{folder}{target}"), str::to_owned))
}

#[derive(Default)]
struct Paragraph {
    text: String,
    has_plain_letters: bool,
    /// How much of its start is in bold.
    bold_bytes: usize,
}

#[derive(Default)]
struct Page {
    /// The elements whose text is the document's.
    text_elements: &'static [&'static str],
    looks: Looks,
    text: String,
    /// The paragraphs that are open. There are several inside a text box.
    paragraphs: Vec<Paragraph>,
    row: Vec<String>,
    row_above: Vec<String>,
    /// The paragraphs of the present cell, a line each.
    cell: String,
    /// How many columns the present cell takes, and how many of those OpenDocument has yet to mark as covered.
    span: usize,
    covered: usize,
    is_merged_with_above: bool,
    text_depth: usize,
    cell_depth: usize,
    list_depth: usize,
    /// An upper bound on the text that has been gathered.
    bytes: usize,
}

impl Page {
    fn read(mut self, mut zip: Archive, styles: &str, main: &str, skipped: &[&str], budget: &Budget) -> Result<String> {
        // A document reads well enough without its styles, so a fault in them is no reason to refuse it.
        let _ = walk(&mut zip, styles, &["master-styles"], |event| self.take(event, budget));
        walk(&mut zip, main, skipped, |event| self.take(event, budget))?;
        Ok(self.text)
    }

    fn take(&mut self, event: XmlEvent, budget: &Budget) -> Result<()> {
        match event {
            XmlEvent::Text(text) if self.text_depth > 0 => self.write(text),
            XmlEvent::Text(_) => {}
            XmlEvent::Open(name, tag) => self.open(name, &tag),
            XmlEvent::Close(name) => self.close(name),
        }
        let bytes = self.bytes.max(self.text.len());
        budget.check_available(4 * bytes)?;
        if bytes > MAX_FILE_BYTES { Err(too_much_text()) } else { Ok(()) }
    }

    fn write(&mut self, text: &str) {
        let look = self.looks.present();
        let Some(paragraph) = self.paragraphs.last_mut().filter(|_| !look.is_hidden) else { return };
        paragraph.text.push_str(text);
        paragraph.has_plain_letters |= !look.is_bold && style::has_letter(text);
        if look.is_bold && !paragraph.has_plain_letters {
            paragraph.bold_bytes = paragraph.text.len();
        }
        self.bytes += text.len();
    }

    fn open(&mut self, name: &str, tag: &Tag) {
        self.looks.open(name, tag);
        self.text_depth += usize::from(self.text_elements.contains(&name));
        self.cell_depth += usize::from(name == "tc" || name == "table-cell");
        match name {
            "p" | "h" => self.paragraphs.push(Paragraph::default()),
            "list-item" => self.list_depth += 1,
            "tab" => self.write("\t"),
            "br" | "cr" | "line-break" => self.write("\n"),
            "s" if tag.count("c") > 0 => self.write(" "),
            "noBreakHyphen" => self.write("-"),
            "sym" | "symEx" => {
                let code = tag.get("char").and_then(|code| u32::from_str_radix(&code, 16).ok());
                let font = tag.get("font").unwrap_or_default();
                self.write(&String::from_iter(code.and_then(char::from_u32).map(|code| symbol(code, &font))));
            }
            // The cells of a table inside a cell are only its text.
            _ if self.cell_depth > 1 => {}
            "gridSpan" => self.span = tag.count("val"),
            "gridBefore" => self.row.resize(tag.count("val").min(MAX_COLUMNS), String::new()),
            "vMerge" => self.is_merged_with_above = tag.get("val").as_deref() != Some("restart"),
            "table-cell" => {
                self.covered = tag.count("number-columns-spanned").saturating_sub(1);
                self.span = tag.count("number-columns-repeated");
            }
            "covered-table-cell" if self.cell_depth == 0 => {
                self.is_merged_with_above = self.covered == 0;
                self.span = tag.count("number-columns-repeated");
                self.covered = self.covered.saturating_sub(self.span);
            }
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        self.text_depth -= usize::from(self.text_elements.contains(&name));
        self.cell_depth -= usize::from(name == "tc" || name == "table-cell");
        match name {
            "p" | "h" => self.end_paragraph(),
            "list-item" => self.list_depth -= 1,
            _ if self.cell_depth > 0 => {}
            "tc" | "table-cell" | "covered-table-cell" => self.end_cell(),
            "tr" | "table-row" => {
                self.text.extend([&self.row.join("\t"), "\n"]);
                self.row_above = std::mem::take(&mut self.row);
            }
            "tbl" | "table" => self.text.push('\n'),
            _ => {}
        }
        self.looks.close(name);
    }

    fn end_paragraph(&mut self) {
        let Paragraph { mut text, has_plain_letters, bold_bytes } = self.paragraphs.pop().unwrap_or_default();
        if has_plain_letters && bold_bytes > 0 && self.cell_depth == 0 {
            text.insert(bold_bytes, END_OF_BOLD);
        }
        // A heading often has the break before its page.
        let text = text.trim_matches('\n');
        let look = self.looks.present();
        if self.cell_depth > 0 {
            self.cell.extend([text, "\n"]);
        } else if !style::has_letter(text) {
            self.text.extend([text, "\n"]);
        } else if look.is_heading {
            self.text.extend(["## ", text, "\n"]);
        } else if look.is_item || self.list_depth > 0 {
            self.text.extend(["• ", &text.replace('\n', " "), "\n"]);
        } else if has_plain_letters || text.contains(['\t', '\n']) || !may_be_heading(text) {
            self.text.extend([text, "\n"]);
        } else {
            self.text.extend(["**", text.trim(), "**\n"]);
        }
    }

    fn end_cell(&mut self) {
        let cell = std::mem::take(&mut self.cell);
        let span = std::mem::take(&mut self.span).max(1);
        let is_merged = std::mem::take(&mut self.is_merged_with_above);
        let above = self.row_above.get(self.row.len()).filter(|_| is_merged);
        let lines = || cell.lines().filter(|line| !line.trim().is_empty());
        // A table may be there only to set a list in columns, with a whole run of words in each cell.
        if self.row.is_empty() && lines().count() > 2 && lines().all(|line| style::word_count(line) <= 3) {
            self.text.push_str(&cell);
            return;
        }
        let words = cell.trim().replace(['\n', '\t'], " ").replace('"', "\"\"");
        let quote = if cell.contains('"') { "\"" } else { "" };
        let width = (self.row.len() + span).min(MAX_COLUMNS + 1);
        self.row.push(above.cloned().unwrap_or_else(|| format!("{quote}{words}{quote}")));
        self.row.resize(width, String::new());
    }
}
