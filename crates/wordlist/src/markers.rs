//! The numbers and bullets that people put before the items of a list.

use crate::style::share;

const BULLETS: [char; 13] = ['•', '◦', '▪', '‣', '·', '●', '○', '■', '□', '☐', '✓', '➢', '・'];
/// What may follow the number of an item.
const NUMBER_ENDS: [&str; 10] = [".)", ".-", "\\.", ".", ")", ":", "、", "．", " - ", "- "];

/// How a list's items are marked. It is judged from all of them, since `7 dwarfs` and `A. Smith` are phrases.
#[derive(Clone, Copy, PartialEq)]
pub enum Markers {
    /// The items have no markers, though one may have a stray bullet.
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
        if count_up(items) { Self::Counted } else { Self::None }
    }

    pub fn strip(self, item: &str) -> &str {
        let rest = match self {
            Self::Marked => after_marker(item),
            Self::Counted => Some(item.trim_start_matches(|digit: char| digit.is_ascii_digit())),
            Self::None => item.strip_prefix('•'),
        };
        rest.map_or(item, str::trim_start)
    }
}

/// Whether there are three items or more, and each begins with the number after the one before.
fn count_up<'a>(items: impl Iterator<Item = &'a str>) -> bool {
    let mut count = 0;
    let mut last: usize = 0;
    for item in items {
        let Some((first_word, _)) = item.split_once([' ', '\t']) else { return false };
        let Ok(number) = first_word.parse() else { return false };
        // The count may begin again under each heading.
        if number != 1 && number != last.saturating_add(1) {
            return false;
        }
        last = number;
        count += 1;
    }
    count >= 3 && last > 1
}

/// Word draws its bullets in the Symbol and Wingdings fonts, which paste as these private-use characters.
pub fn is_symbol_font_bullet(mark: char) -> bool {
    matches!(mark, '\u{f020}'..='\u{f0ff}')
}

/// What follows the marker that a text begins with.
pub fn after_marker(text: &str) -> Option<&str> {
    if let Some(rest) = text.strip_prefix(|mark| BULLETS.contains(&mark) || is_symbol_font_bullet(mark)) {
        return Some(rest);
    }
    if let Some(rest) = text.strip_prefix(['-', '*', '+', '–', '—'])
        && rest.starts_with(char::is_whitespace)
    {
        let after_checkbox = ["[ ]", "[x]"].iter().find_map(|checkbox| rest.trim_start().strip_prefix(checkbox));
        return Some(after_checkbox.unwrap_or(rest));
    }
    let label = text.strip_prefix(['(', '#']).unwrap_or(text);
    let after_digits = label.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let has_number = after_digits.len() < label.len();
    if !has_number {
        let after_letter = label.strip_prefix(|letter: char| letter.is_ascii_lowercase())?;
        let rest = after_letter.strip_prefix([')', '.'])?;
        return rest.starts_with([' ', '\t']).then_some(rest);
    }
    let rest = NUMBER_ENDS.iter().find_map(|mark| after_digits.strip_prefix(mark))?;
    let is_one_number = rest.starts_with(|digit: char| digit.is_ascii_digit());
    if is_one_number { None } else { Some(rest) }
}

/// A line without the marker that it may have.
pub fn without_marker(line: &str) -> &str {
    after_marker(line).map_or(line, str::trim_start)
}
