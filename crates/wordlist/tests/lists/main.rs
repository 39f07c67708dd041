//! Files as people save them, each against the phrases that it should give.

mod cases;
mod containers;
mod encodings;
mod properties;
mod refusals;
mod registers;

use std::io::{Cursor, Write};

use parlour_core::budget::{Allowance, Budget};
use parlour_hangman::Phrase;

use parlour_wordlist::{Import, ImportError, Options};

/// The memory that the server allows for reading one list.
const SERVER_BYTES: usize = 144 << 20;

fn read(file: impl AsRef<[u8]>, query: &str) -> Result<Import, ImportError> {
    let options: Options = serde_urlencoded::from_str(query).unwrap();
    parlour_wordlist::read(file.as_ref(), &options, &Budget::new(Allowance { steps: u64::MAX, bytes: SERVER_BYTES }))
}

/// Each phrase as `text`, `text/hint` or `text/hint/category`, or else the refusal.
fn summary(file: impl AsRef<[u8]>, query: &str) -> String {
    let show = |phrase: &Phrase| {
        let parts = [Some(phrase.text.clone()), phrase.hint.clone(), phrase.category.clone()];
        parts.map(Option::unwrap_or_default).join("/").trim_end_matches('/').to_owned()
    };
    match read(file, query) {
        Ok(import) => import.phrases.iter().map(show).collect::<Vec<_>>().join(" + "),
        Err(failure) => failure.detail,
    }
}

fn notes(file: impl AsRef<[u8]>) -> String {
    read(file, "").unwrap().reading.notes.join(" ")
}

fn refusal(file: impl AsRef<[u8]>) -> ImportError {
    read(file, "").unwrap_err()
}

fn archive(parts: &[(impl AsRef<str>, impl AsRef<str>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
    for (name, content) in parts {
        zip.start_file(name.as_ref(), options).unwrap();
        zip.write_all(content.as_ref().as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Writes a table such as `a,b;c,d` as XML, given how to write a row and a cell.
fn rows(table: &str, row: impl Fn(String) -> String, cell: impl Fn(&str) -> String) -> String {
    table.split(';').map(|cells| row(cells.split(',').map(&cell).collect())).collect()
}

/// A workbook of named sheets, each written as for [`rows`].
fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link =
        |id: &str, kind, target: &str| format!(r#"<Relationship Id="{id}" Type="{kinds}/{kind}" Target="{target}"/>"#);
    let mut names = String::new();
    let mut links = String::new();
    let mut parts = Vec::new();
    for (name, table) in sheets {
        let path = format!("worksheets/{name}.xml");
        names += &format!(r#"<sheet name="{name}" r:id="{name}"/>"#);
        links += &link(name, "worksheet", &path);
        let cell = |text: &str| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#);
        let data = rows(table, |row| format!("<row>{row}</row>"), cell);
        parts.push((format!("xl/{path}"), format!("<worksheet><sheetData>{data}</sheetData></worksheet>")));
    }
    let root = link("a", "officeDocument", "xl/workbook.xml");
    parts.push(("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")));
    parts.push(("xl/workbook.xml".into(), format!(r#"<workbook xmlns:r="r"><sheets>{names}</sheets></workbook>"#)));
    parts.push(("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")));
    archive(&parts)
}

fn open_document(kind: &str, content: &str) -> Vec<u8> {
    archive(&[
        ("mimetype", format!("application/vnd.oasis.opendocument.{kind}")),
        ("content.xml", format!("<body>{content}</body>")),
    ])
}

fn docx(body: &str) -> Vec<u8> {
    archive(&[("word/document.xml", &format!("<w:document><w:body>{body}</w:body></w:document>"))])
}
