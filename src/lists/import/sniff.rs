//! Recognises files that are no list at all, and says what to do instead.

use std::io::Cursor;

use super::unreadable;
use crate::base::failure::Result;

const PICTURE: &str = "This is a picture. Type the words in, or save them as plain text.";
const DOCUMENT: &str = "This is a word processor's file. Copy the words and paste them, or save them as plain text.";
const SPREADSHEET: &str = "This kind of spreadsheet cannot be read. Save it as .xlsx or CSV.";
const ARCHIVE: &str = "This is an archive. Unpack it, and give the list that is inside.";

const SIGNATURES: [(&[u8], &str); 13] = [
    (b"\x89PNG", PICTURE),
    (b"\xff\xd8\xff", PICTURE),
    (b"GIF87a", PICTURE),
    (b"GIF89a", PICTURE),
    (b"II*\0\x08", PICTURE),
    (b"MM\0*\0", PICTURE),
    (b"%PDF-", "This is a PDF. Copy the words from it and paste them."),
    (b"{\\rtf", DOCUMENT),
    (
        b"\xd0\xcf\x11\xe0",
        "This is an old or password-protected Office file. Save it as .xlsx, CSV or plain text, with no password.",
    ),
    (b"\x1f\x8b", ARCHIVE),
    (b"7z\xbc\xaf", ARCHIVE),
    (b"Rar!\x1a", ARCHIVE),
    (b"SQLite format 3\0", "This is a database. Export the words as CSV."),
];

/// Whether this is an xlsx workbook. Any other known binary file is refused.
pub fn is_workbook(file: &[u8]) -> Result<bool> {
    if let Some((_, advice)) = SIGNATURES.iter().find(|(signature, _)| file.starts_with(signature)) {
        return Err(unreadable(*advice));
    }
    if matches!(file.get(4..12), Some([_, _, _, _, b'W', b'E', b'B', b'P'] | b"ftypheic" | b"ftypavif")) {
        return Err(unreadable(PICTURE));
    }
    if !file.starts_with(b"PK\x03\x04") {
        return Ok(false);
    }
    let archive = zip::ZipArchive::new(Cursor::new(file))
        .map_err(|_| unreadable("This file is damaged or incomplete. Save it again, as .xlsx or CSV."))?;
    let has = |name: &str| archive.index_for_name(name).is_some();
    let is_open_text = file.windows(17).take(100).any(|part| part == b"opendocument.text");
    match () {
        () if has("xl/workbook.xml") => Ok(true),
        () if has("word/document.xml") || has("ppt/presentation.xml") || is_open_text => Err(unreadable(DOCUMENT)),
        () if has("content.xml") || has("xl/workbook.bin") || has("Index/Document.iwa") => Err(unreadable(SPREADSHEET)),
        () => Err(unreadable(ARCHIVE)),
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
