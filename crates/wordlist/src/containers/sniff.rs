//! Knows the kinds of file that are not read, and tells their owners what to do instead.

use super::zipped::Archive;
use crate::error::{Result, unreadable};
use crate::limits::truncate;
use crate::style::share;

const PICTURE: &str = "This is a picture. Type the words in, or save them as plain text.";
const DOCUMENT: &str = "This kind of document cannot be read. Copy the words and paste them, or save them as .docx.";
const SPREADSHEET: &str = "This kind of spreadsheet cannot be read. Save it as .xlsx or CSV.";
const ARCHIVE: &str = "This is an archive. Unpack it, and give the list that is inside.";
const PDF: &str = "This is a PDF, which cannot be read. Open it, select and copy the words, and paste them.";
pub const SLIDES: &str = "This is a PowerPoint or other presentation, which cannot be read. \
    Open it, choose View and then Outline, and copy and paste the words.";
const ANKI: &str = "This is an Anki package, which cannot be read. \
    In Anki, choose File, then Export, then Notes in Plain Text, and give that file.";
const WEB_PAGE: &str = "This is a web page, which cannot be read. Open it in a browser, and copy and paste the words.";
const MOODLE_GLOSSARY: &str = "This is a Moodle glossary, which cannot be read. \
    In Moodle, open the glossary's printer-friendly version, and copy and paste its entries.";
const MOODLE_QUIZ: &str = "These are Moodle questions, in GIFT or XML, which cannot be read. \
    In Moodle, copy each answer and its question from the question bank, and paste them as: answer - question.";

/// How the files that are not read begin, each with advice for its owner.
const SIGNATURES: [(&[u8], &str); 12] = [
    (b"\x89PNG", PICTURE),
    (b"\xff\xd8\xff", PICTURE),
    (b"GIF87a", PICTURE),
    (b"GIF89a", PICTURE),
    (b"II*\0\x08", PICTURE),
    (b"MM\0*\0", PICTURE),
    (b"%PDF-", PDF),
    (b"{\\rtf", DOCUMENT),
    (b"\x1f\x8b", ARCHIVE),
    (b"7z\xbc\xaf", ARCHIVE),
    (b"Rar!\x1a", ARCHIVE),
    (b"SQLite format 3\0", "This is a database. Export the words as CSV."),
];

/// Refuses the files that are known by their first bytes.
pub fn refuse_by_signature(file: &[u8]) -> Result<()> {
    if matches!(file.get(4..12), Some([_, _, _, _, b'W', b'E', b'B', b'P'] | b"ftypheic" | b"ftypavif")) {
        return Err(unreadable(PICTURE));
    }
    let known = SIGNATURES.iter().find(|(signature, _)| file.starts_with(signature));
    known.map_or(Ok(()), |(_, advice)| Err(unreadable(*advice)))
}

/// What to do with an archive that is no workbook or document.
pub fn advice_on(archive: &Archive, media_type: &str) -> &'static str {
    let has = |name: &str| archive.index_for_name(name).is_some();
    if has("ppt/presentation.xml") || media_type.contains("opendocument.presentation") {
        SLIDES
    } else if has("content.xml") {
        DOCUMENT
    } else if has("xl/workbook.bin") || has("Index/Document.iwa") {
        SPREADSHEET
    } else if has("collection.anki2") || has("collection.anki21") || has("collection.anki21b") {
        ANKI
    } else if has("[Content_Types].xml") {
        "This Office file's parts are not where they should be. Open it, and save it again as .docx or .xlsx."
    } else {
        ARCHIVE
    }
}

/// Refuses the kinds of text whose markup would otherwise be read as phrases.
pub fn refuse_other_formats(text: &str) -> Result<()> {
    let start = truncate(text.trim_start(), 4000).to_lowercase();
    let has_tag = |tags: &[&str]| start.starts_with('<') && tags.iter().any(|tag| start.contains(tag));
    let has_wrapping_tags = has_tag(&["</td>", "</li>", "</head>", "</body>"]) && !start.contains(">\t");
    // Markdown can have a web page's table in it.
    let is_mostly_table = share(start.lines(), |line| line.trim().starts_with("<td") && line.ends_with("</td>")) > 0.3;
    let is_web_page = has_tag(&["<!doctype html", "<html "]) || start.contains("multipart/related");
    let advice = if has_tag(&["<glossary>"]) {
        MOODLE_GLOSSARY
    } else if has_tag(&["<quiz>"]) || is_gift(&start) {
        MOODLE_QUIZ
    } else if is_web_page || has_wrapping_tags || is_mostly_table {
        WEB_PAGE
    } else if has_tag(&["<?xml", "<!doctype", "<svg xmlns"]) {
        "This kind of XML file cannot be read. Copy the words from it and paste them."
    } else {
        return Ok(());
    };
    Err(unreadable(advice))
}

/// GIFT puts a question's answers in braces, as in `{=anvil ~tongs}` or `{true}`. A question takes a few lines.
fn is_gift(lowercase: &str) -> bool {
    const ANSWERS: [&str; 6] = ["=", "~", "t}", "f}", "true}", "false}"];
    let is_answer = |inside: &&str| ANSWERS.iter().any(|start| inside.trim_start().starts_with(start));
    let questions = lowercase.split('{').skip(1).filter(is_answer).count();
    8 * questions > lowercase.lines().filter(|line| !line.trim().is_empty()).count()
}
