//! The HTML in the fields of Anki's notes.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::table::SAMPLE;

/// A tag that keeps words apart, which is captured, or any other tag, or a sound.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?i)</?(br|div|p|li|tr|td|hr|img)\b[^<>]*>|<[/!a-z][^<>]*>|\[sound:[^\[\]]*\]";
    Regex::new(pattern).expect("the pattern is valid")
});
/// What Anki's editor writes. Other tags may be what a list is about, and stay as they are.
const SIGNS: [&str; 9] = ["&nbsp;", "&amp;", "&quot;", "&lt;", "&gt;", "[sound:", "<br>", "<br />", "</div>"];

/// Whether a text has the HTML that Anki's editor writes, and has none of it as a cell of its own.
pub fn is_from_anki(text: &str) -> bool {
    let has_sign = |line: &str| SIGNS.iter().any(|sign| line.contains(sign));
    let is_about_html = |line: &str| line.split('\t').any(|cell| SIGNS.contains(&cell.trim()));
    text.lines().take(SAMPLE).any(has_sign) && !text.lines().take(SAMPLE).any(is_about_html)
}

/// A field without its tags and sounds, and with its entities as the characters that they stand for.
pub fn to_text(field: &str) -> String {
    if !field.contains(['<', '[', '&']) {
        return field.to_owned();
    }
    let text = MARKUP.replace_all(field, |tag: &Captures| if tag.get(1).is_some() { " " } else { "" });
    html_escape::decode_html_entities(&text).into_owned()
}
