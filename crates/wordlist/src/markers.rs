//! The numbers and bullets that people put before the items of a list.

use crate::style::share;

const BULLETS: [char; 15] = ['•', '◦', '▪', '‣', '·', '●', '○', '■', '□', '☐', '✓', '➢', '・', '\u{f0b7}', '\u{f0a7}'];

/// How a list's items are marked. It is judged from all of them, since `7 dwarfs` and `A. Smith` are phrases.
#[derive(Clone, Copy, PartialEq)]
pub enum Markers {
    /// They are not, though one may have a stray bullet.
    None,
    /// Half of them or more have a bullet, or a number with a mark after it.
    Marked,
    /// They have bare numbers that count up.
    Counted,
}

impl Markers {
    pub fn of<'a>(items: impl Iterator<Item = &'a str> + Clone) -> Self {
        if share(items.clone(), |item| after_marker(item).is_some()) >= 0.5 {
            return Self::Marked;
        }
        let number = |item: &str| item.split_once([' ', '\t'])?.0.parse::<usize>().ok();
        let mut last = 0;
        // The count may begin again under each heading.
        let follows =
            |item| number(item).is_some_and(|it| [1, std::mem::replace(&mut last, it).saturating_add(1)].contains(&it));
        if items.clone().nth(2).is_some() && { items }.all(follows) && last > 1 { Self::Counted } else { Self::None }
    }

    /// An item without its marker.
    pub fn strip(self, item: &str) -> &str {
        let rest = match self {
            Self::Marked => after_marker(item),
            Self::Counted => Some(item.trim_start_matches(|digit: char| digit.is_ascii_digit())),
            Self::None => item.strip_prefix('•'),
        };
        rest.map_or(item, str::trim_start)
    }
}

/// What follows the marker that a text begins with.
pub fn after_marker(text: &str) -> Option<&str> {
    if let Some(rest) = text.strip_prefix(BULLETS) {
        return Some(rest);
    }
    if let Some(rest) =
        text.strip_prefix(['-', '*', '+', '–', '—']).filter(|rest| rest.starts_with(char::is_whitespace))
    {
        return ["[ ]", "[x]"].iter().find_map(|tick| rest.trim_start().strip_prefix(tick)).or(Some(rest));
    }
    let label = text.strip_prefix(['(', '#']).unwrap_or(text);
    let rest = label.trim_start_matches(|digit: char| digit.is_ascii_digit());
    if rest.len() == label.len() {
        let rest = label.strip_prefix(|letter: char| letter.is_ascii_lowercase())?;
        return rest.strip_prefix([')', '.']).filter(|rest| rest.starts_with([' ', '\t']));
    }
    let after =
        [".)", ".-", "\\.", ".", ")", ":", "、", "．", " - ", "- "].iter().find_map(|mark| rest.strip_prefix(mark))?;
    (!after.starts_with(|digit: char| digit.is_ascii_digit())).then_some(after)
}

/// A line without the marker that it may have.
pub fn unmarked(line: &str) -> &str {
    after_marker(line).map_or(line, str::trim_start)
}
