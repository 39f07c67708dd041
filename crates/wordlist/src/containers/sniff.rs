//! Tells a file's container from its first bytes. Of a file that is no list at all, it says what to do instead.

use std::io::{Cursor, Read};

use parlour_core::budget::Budget;

use super::zipped::{charge_for_directory, damaged};
use crate::error::Result;
use crate::limits::unreadable;

const PICTURE: &str = "This is a picture. Type the words in, or save them as plain text.";
const DOCUMENT: &str = "This kind of document cannot be read. Copy the words and paste them, or save them as .docx.";
const SPREADSHEET: &str = "This kind of spreadsheet cannot be read. Save it as .xlsx or CSV.";
const ARCHIVE: &str = "This is an archive. Unpack it, and give the list that is inside.";
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const OLD_OFFICE_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";

/// How the files that are not read begin, each with advice for its owner.
const SIGNATURES: [(&[u8], &str); 12] = [
    (b"\x89PNG", PICTURE),
    (b"\xff\xd8\xff", PICTURE),
    (b"GIF87a", PICTURE),
    (b"GIF89a", PICTURE),
    (b"II*\0\x08", PICTURE),
    (b"MM\0*\0", PICTURE),
    (b"%PDF-", "This is a PDF. Copy the words from it and paste them."),
    (b"{\\rtf", DOCUMENT),
    (b"\x1f\x8b", ARCHIVE),
    (b"7z\xbc\xaf", ARCHIVE),
    (b"Rar!\x1a", ARCHIVE),
    (b"SQLite format 3\0", "This is a database. Export the words as CSV."),
];

/// The kinds of file that are read.
pub enum Container {
    Text,
    Xlsx,
    Xls,
    Ods,
    Docx,
    Odt,
}

/// A file's kind. Any other known binary file is refused.
pub fn container(file: &[u8], budget: &Budget) -> Result<Container> {
    if let Some((_, advice)) = SIGNATURES.iter().find(|(signature, _)| file.starts_with(signature)) {
        return Err(unreadable(*advice));
    }
    if matches!(file.get(4..12), Some([_, _, _, _, b'W', b'E', b'B', b'P'] | b"ftypheic" | b"ftypavif")) {
        return Err(unreadable(PICTURE));
    }
    if file.starts_with(OLD_OFFICE_SIGNATURE) {
        return Ok(Container::Xls);
    }
    if !file.starts_with(ZIP_SIGNATURE) {
        return Ok(Container::Text);
    }
    charge_for_directory(file, budget)?;
    let mut archive = zip::ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
    let mut media_type = String::new();
    if let Ok(part) = archive.by_name("mimetype") {
        part.take(100).read_to_string(&mut media_type).map_err(damaged)?;
    }
    let has = |name: &str| archive.index_for_name(name).is_some();
    if has("xl/workbook.xml") {
        Ok(Container::Xlsx)
    } else if has("word/document.xml") {
        Ok(Container::Docx)
    } else if media_type.contains("opendocument.spreadsheet") {
        Ok(Container::Ods)
    } else if media_type.contains("opendocument.text") {
        Ok(Container::Odt)
    } else if has("content.xml") || has("ppt/presentation.xml") {
        Err(unreadable(DOCUMENT))
    } else if has("xl/workbook.bin") || has("Index/Document.iwa") {
        Err(unreadable(SPREADSHEET))
    } else if has("collection.anki2") {
        Err(unreadable("This is an Anki deck. In Anki, export its notes as plain text."))
    } else {
        Err(unreadable(ARCHIVE))
    }
}

/// Refuses a web page or other XML, whose tags would otherwise be read as phrases.
pub fn refuse_markup(text: &str) -> Result<()> {
    let start = text.trim_start().chars().take(20).collect::<String>().to_lowercase();
    if ["<!doctype", "<html", "<?xml", "<svg xmlns"].iter().any(|tag| start.starts_with(tag)) {
        return Err(unreadable("This is a web page or an XML file. Copy the words from it and paste them."));
    }
    Ok(())
}
