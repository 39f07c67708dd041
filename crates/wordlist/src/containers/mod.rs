//! From a file's bytes to what it holds: text, sheets, or entries whose parts the format itself names.

mod document;
mod filler;
mod json;
mod kvtml;
mod line_index;
mod ods;
mod sheets;
mod sniff;
mod xls;
mod xls_cost;
mod xlsx;
mod xml_cost;
mod zipped;

pub use sheets::{ALL_SHEETS, Sheet, Sheets};

use parlour_core::budget::Budget;
use parlour_core::encoding::{self, Clues};
use parlour_hangman::Language;

use crate::error::{ImportError, Result};
use crate::limits::{too_heavy, unreadable};
use crate::options::Options;
use crate::report::{Entry, Reading};
use sniff::Container;

/// What a file holds.
pub enum Content<'a> {
    Text(String),
    Sheets(Sheets<'a>),
    Entries(Vec<Entry>),
}

/// Opens a file, and notes its format.
pub fn open<'a>(file: &'a [u8], options: &Options, reading: &mut Reading, budget: &'a Budget) -> Result<Content<'a>> {
    let (format, content) = match sniff::container(file, budget)? {
        Container::Text => return open_text(file, options, reading, budget),
        Container::Xlsx => ("xlsx", Content::Sheets(xlsx::sheets(file, options, budget)?)),
        Container::Xls => ("xls", Content::Sheets(xls::sheets(file, options, budget)?)),
        Container::Ods => ("ods", Content::Sheets(ods::sheets(file, options, budget)?)),
        Container::Docx => ("docx", Content::Text(document::text(file, &document::DOCX, budget)?)),
        Container::Odt => ("odt", Content::Text(document::text(file, &document::ODT, budget)?)),
    };
    reading.format = format;
    if let Content::Sheets(sheets) = &content {
        reading.sheets.clone_from(&sheets.names);
    }
    Ok(content)
}

fn open_text<'a>(file: &[u8], options: &Options, reading: &mut Reading, budget: &Budget) -> Result<Content<'a>> {
    // A byte of an old encoding can become three, and its line endings take a second copy.
    budget.make_sure_of(6 * file.len()).map_err(too_heavy)?;
    let text = decode(file, options, reading)?;
    if options.separator.is_none() && options.layout.is_none() {
        if let Some(json) = json::within(&text) {
            return json::entries(&json, reading, budget).map(Content::Entries);
        }
        if kvtml::is_kvtml(&text) {
            return kvtml::entries(&text, reading, budget).map(Content::Entries);
        }
    }
    sniff::refuse_markup(&text)?;
    Ok(Content::Text(text))
}

fn decode(file: &[u8], options: &Options, reading: &mut Reading) -> Result<String> {
    let clues = Clues { encoding: options.encoding.as_deref(), language: options.language.map(Language::code) };
    let encoding::Decoded { text, encoding, is_guess } =
        encoding::decode(file, clues).map_err(|unknown| ImportError::invalid_option(unknown.to_string()))?;
    reading.encoding = Some(encoding);
    reading
        .notes
        .extend(is_guess.then(|| format!("The encoding was guessed to be {encoding}. Check the accented letters.")));
    text.ok_or_else(|| {
        unreadable(match options.encoding {
            Some(_) => format!("Read as {encoding}, this file is not text. Choose another encoding."),
            None => "This is not a text file. Give text, CSV, a spreadsheet, .docx, JSON or kvtml, or paste the words."
                .into(),
        })
    })
}
