//! The HTML in the fields of Anki's notes.

use crate::table::SAMPLE;

/// Tags that keep words apart.
const BREAKS: [&str; 8] = ["br", "div", "p", "li", "tr", "td", "hr", "img"];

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
    let text = without_sounds(&without_tags(field));
    html_escape::decode_html_entities(&text).into_owned()
}

fn without_tags(field: &str) -> String {
    let mut parts = field.split('<');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let tag = part.trim_start_matches('/');
        let name = tag.split(|mark: char| !mark.is_ascii_alphanumeric()).next().unwrap_or_default();
        let is_tag = !name.is_empty() || part.starts_with('!');
        match part.split_once('>') {
            Some((_, after)) if is_tag => {
                if BREAKS.iter().any(|known| name.eq_ignore_ascii_case(known)) {
                    text.push(' ');
                }
                text.push_str(after);
            }
            _ => text.extend(["<", part]),
        }
    }
    text
}

fn without_sounds(field: &str) -> String {
    let mut parts = field.split("[sound:");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        text.push_str(part.split_once(']').map_or(part, |(_, after)| after));
    }
    text
}
