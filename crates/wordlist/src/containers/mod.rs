//! From a file's bytes to what it holds: text, sheets, or a table of records whose parts the format itself names.

mod document;
mod document_styles;
mod export;
mod json;
mod kvtml;
mod number_formats;
mod ods;
mod sheets;
mod sniff;
mod xls;
mod xls_cost;
mod xlsx;
mod xml;
mod zipped;

pub use sheets::{ALL_SHEETS, Sheets};

use std::io::Read;
use std::sync::LazyLock;

use parlour_core::budget::Budget;
use parlour_core::encoding::{self, DecodeHints};
use parlour_hangman::Language;
use regex_lite::Regex;

use crate::error::{Result, damaged, invalid_option, unreadable};
use crate::layouts::Cut;
use crate::options::Options;
use crate::report::{Doubt, Reading};

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const OLD_OFFICE_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";
const HOLDS_NUL: &str = "This holds NUL characters, so it is not a text file, or its encoding cannot be guessed. \
    If it is text, choose its encoding, such as UTF-16LE, or save it as UTF-8. \
    If not, give text, CSV, a spreadsheet, .docx, JSON or kvtml, or paste the words.";
/// What colours the text in a terminal, and is saved with a program's output.
static COLOUR_CODE: LazyLock<Regex> = LazyLock::new(|| Regex::new("\x1b\\[[0-9;]*[mK]").expect("the pattern is valid"));

pub enum Content<'a> {
    /// A text file, which may have markup.
    Text(String),
    /// A word processor's text, as its owner sees it.
    Document(String),
    Sheets(Sheets<'a>),
    /// The first row names the columns, and every cell is exactly what it says.
    Records(Cut),
}

/// Opens a file, and notes its format.
pub fn open<'a>(file: &'a [u8], options: &Options, reading: &mut Reading, budget: &'a Budget) -> Result<Content<'a>> {
    sniff::refuse_by_signature(file)?;
    if file.starts_with(OLD_OFFICE_SIGNATURE) {
        reading.format = "xls";
        return xls::sheets(file, budget).map(Content::Sheets);
    } else if !file.starts_with(ZIP_SIGNATURE) {
        return open_text(file, options, reading, budget);
    }
    let mut archive = zipped::open(file, budget)?;
    let mut media_type = String::new();
    if let Ok(part) = archive.by_name("mimetype") {
        part.take(100).read_to_string(&mut media_type).map_err(damaged)?;
    }
    let (format, content) = if archive.index_for_name("xl/workbook.xml").is_some() {
        ("xlsx", Content::Sheets(xlsx::sheets(archive, budget)?))
    } else if archive.file_names().flatten().any(|name| name.starts_with("word/")) {
        ("docx", Content::Document(document::from_docx(archive, budget)?))
    } else if media_type.contains("opendocument.spreadsheet") {
        ("ods", Content::Sheets(ods::sheets(archive, budget)?))
    } else if media_type.contains("opendocument.text") {
        ("odt", Content::Document(document::from_odt(archive, budget)?))
    } else {
        return Err(unreadable(sniff::advice_on(&archive, &media_type)));
    };
    reading.format = format;
    Ok(content)
}

fn open_text<'a>(file: &[u8], options: &Options, reading: &mut Reading, budget: &Budget) -> Result<Content<'a>> {
    // A byte of an old encoding can become three, and its line endings take a second copy.
    budget.check_available(6 * file.len())?;
    let text = decode(file, options, reading)?;
    let text = if text.contains('\x1b') { COLOUR_CODE.replace_all(&text, "").into_owned() } else { text };
    if let Some(cut) = export::records(&text, options)? {
        return Ok(Content::Records(cut));
    }
    if options.separator.is_none() && options.layout.is_none() {
        if let Some(json) = json::within(&text) {
            return json::records(&json, reading, budget).map(Cut::literal).map(Content::Records);
        }
        if kvtml::is_kvtml(&text) {
            return kvtml::records(&text, reading, budget).map(Cut::literal).map(Content::Records);
        }
    }
    sniff::refuse_other_formats(&text)?;
    Ok(Content::Text(text))
}

fn decode(file: &[u8], options: &Options, reading: &mut Reading) -> Result<String> {
    let clues = DecodeHints { encoding: options.encoding.as_deref(), language: options.language.map(Language::code) };
    let decoded = encoding::decode(file, clues).map_err(|unknown| invalid_option(unknown.to_string()))?;
    let name = decoded.encoding;
    reading.encoding = Some(name);
    if decoded.is_guess {
        reading.notes.push(format!("The encoding was guessed to be {name}. Check the accented letters."));
        reading.ask(Doubt::Encoding);
    }
    decoded.text.ok_or_else(|| match options.encoding {
        None => unreadable(HOLDS_NUL),
        Some(_) => unreadable(format!("Read as {name}, this file is not text. Choose another encoding.")),
    })
}
