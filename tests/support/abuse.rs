//! Uploads that are meant to use up the server's memory, space or connections.

use std::io::{Cursor, Write};
use std::net::TcpStream;

use zip::write::SimpleFileOptions;

use super::Client;

/// A list of about so many megabytes, most of which is hints.
pub fn list_with_long_hints(megabytes: usize) -> String {
    let hint = "a hint that goes on ".repeat(14);
    let rows = (megabytes << 20) / (hint.len() + "abcde,".len());
    let mut list = "word,hint\n".to_owned();
    for number in 0..rows {
        list += &format!("{},{hint}\n", word(number));
    }
    list
}

/// A different word of five letters for each number.
pub fn word(number: usize) -> String {
    (0..5).map(|place| char::from(b'a' + (number / 26_usize.pow(place) % 26) as u8)).collect()
}

/// A small spreadsheet, of which one cell holds so many spaces and stands in every column.
pub fn spreadsheet_of_spaces(spaces: usize) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("mimetype", SimpleFileOptions::default()).unwrap();
    archive.write_all(b"application/vnd.oasis.opendocument.spreadsheet").unwrap();
    archive.start_file("content.xml", SimpleFileOptions::default()).unwrap();
    let cell = format!("<table-cell number-columns-repeated='31'><p>{}</p></table-cell>", "<s/>".repeat(spaces));
    write!(archive, "<d><table name='a'><table-row>{cell}</table-row></table></d>").unwrap();
    archive.finish().unwrap().into_inner()
}

/// Declares an upload of `declared` bytes, sends only `sent` of them, and leaves the connection open.
pub fn stall_upload(guest: &Client, declared: usize, sent: usize) -> TcpStream {
    let mut connection = TcpStream::connect(guest.url.trim_start_matches("http://")).unwrap();
    let head = format!(
        "POST /hangman/lists/new HTTP/1.1\r\nHost: parlour\r\nCookie: parlour={}\r\nContent-Length: {declared}\r\n\
         Content-Type: multipart/form-data; boundary=b\r\n\r\n",
        guest.token
    );
    connection.write_all(head.as_bytes()).unwrap();
    connection.write_all(&vec![b'a'; sent]).unwrap();
    connection
}
