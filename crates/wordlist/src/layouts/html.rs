//! The HTML in the fields of Anki's notes.

/// Tags that keep words apart.
const BREAKS: [&str; 8] = ["br", "div", "p", "li", "tr", "td", "hr", "img"];

/// What Anki's editor writes. Other tags may be what a list is about, and stay as they are.
const SIGNS: [&str; 9] = ["&nbsp;", "&amp;", "&quot;", "&lt;", "&gt;", "[sound:", "<br>", "<br />", "</div>"];

/// Whether a text has such a sign, and has none as a cell of its own.
pub fn is_ankis(text: &str) -> bool {
    let has_sign = |line: &str| SIGNS.iter().any(|sign| line.contains(sign));
    let is_about_html = |line: &str| line.split('\t').any(|cell| SIGNS.contains(&cell.trim()));
    text.lines().take(1000).any(has_sign) && !text.lines().take(1000).any(is_about_html)
}

/// A field without its tags and sounds, and with its entities as the characters that they stand for.
pub fn to_text(field: &str) -> String {
    let mut parts = field.split('<');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let name =
            part.trim_start_matches('/').split(|mark: char| !mark.is_ascii_alphanumeric()).next().unwrap_or_default();
        match part.split_once('>').filter(|_| !name.is_empty() || part.starts_with('!')) {
            Some((_, after)) => {
                text.extend([if BREAKS.iter().any(|it| name.eq_ignore_ascii_case(it)) { " " } else { "" }, after])
            }
            None => text.extend(["<", part]),
        }
    }
    let mut parts = text.split("[sound:");
    let silent: String = parts
        .next()
        .into_iter()
        .chain(parts.map(|part| part.split_once(']').map_or(part, |(_, after)| after)))
        .collect();
    html_escape::decode_html_entities(&silent).into_owned()
}
