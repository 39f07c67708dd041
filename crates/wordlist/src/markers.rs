//! The numbers, bullets and symbols that people put around the items of a list.

use crate::style::share;

/// The letters that Word's bullets paste as without their font.
pub const LETTER_BULLETS: [char; 4] = ['o', 'Ø', 'ü', 'v'];
/// The marks that are bullets only before a tab. `o` is not one, as it may stand in a column of Portuguese articles.
const TABBED_BULLETS: [char; 6] = ['☺', '→', '§', 'Ø', 'ü', 'v'];
/// What may follow the number of an item.
const NUMBER_ENDS: [&str; 10] = [".)", ".-", "\\.", ".", ")", ":", "、", "．", " - ", "- "];
/// What the Symbol font draws for the letters A to Z and a to z.
const GREEK: &str = "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ";

/// How a list's items are marked. It is judged from all of them, since `7 dwarfs` and `A. Smith` are phrases.
#[derive(Clone, Copy, PartialEq)]
pub enum Markers {
    /// The items have no markers, though one may have a stray bullet.
    None,
    /// Half of them or more have a bullet, or a number with a mark after it.
    Marked,
    /// They have bare numbers that count up.
    Counted,
    /// They have capital letters or Roman numerals that count up.
    Lettered,
}

impl Markers {
    pub fn of<'a>(items: impl Iterator<Item = &'a str> + Clone) -> Self {
        let labels: Vec<&str> = items.clone().take(3).map_while(|item| Some(labelled(item)?.0)).collect();
        if let ["A", "B", "C"] | ["I", "II", "III"] | ["i", "ii", "iii"] = labels[..] {
            return Self::Lettered;
        }
        if share(items.clone(), |item| after_marker(item).is_some()) >= 0.5 {
            return Self::Marked;
        }
        let number = |item: &str| item.split_once([' ', '\t'])?.0.parse::<u32>().ok();
        let numbers: Vec<u32> = items.map(number).collect::<Option<_>>().unwrap_or_default();
        // The count may begin again under each heading.
        let count_up = numbers.windows(2).all(|pair| pair[1] == 1 || pair[1].checked_sub(pair[0]) == Some(1));
        if numbers.starts_with(&[1, 2]) && numbers.len() > 2 && count_up { Self::Counted } else { Self::None }
    }

    pub fn strip(self, item: &str) -> &str {
        let rest = match self {
            Self::Marked => after_marker(item),
            Self::Counted => Some(item.trim_start_matches(|digit: char| digit.is_ascii_digit())),
            Self::Lettered => labelled(item).map(|(_, rest)| rest),
            Self::None => item.strip_prefix('•'),
        };
        rest.map_or(item, str::trim_start)
    }
}

/// The label of an item such as `B) fox` or `iv. wren`, and what follows it.
fn labelled(item: &str) -> Option<(&str, &str)> {
    let (label, rest) = item.trim_start_matches('(').split_once(['.', ')'])?;
    let is_label = label.len() == 1 || label.chars().all(|numeral| "IVXLivxl".contains(numeral));
    (is_label && rest.starts_with([' ', '\t'])).then_some((label, rest))
}

/// Whether it is a dot, a box, a number in a ring, or one of Unicode's geometric shapes and dingbats.
fn is_bullet(mark: char) -> bool {
    matches!(mark, '•' | '‣' | '·' | '・' | '☐'..='☒' | '①'..='⑳' | '■'..='◿' | '✀'..='➿')
}

/// Word draws its bullets and arrows in the Symbol and Wingdings fonts, which paste as private-use characters. This
/// gives the character that is drawn. Pasted text does not say which font, but their arrows have different codes.
pub fn symbol(mark: char, font: &str) -> char {
    match (u32::from(mark).wrapping_sub(0xf000), font) {
        (code @ 0x41..=0x7a, "Symbol") => GREEK.chars().nth(code as usize - 0x41).unwrap_or(mark),
        (code @ 0x20..=0x3f, "Symbol") => char::from(code as u8),
        (0xb0, "Symbol") => '°',
        (0xb1, "Symbol") => '±',
        (0xb4, "Symbol") => '×',
        (0xb8, "Symbol") => '÷',
        (0xae | 0xde | 0xe0 | 0xe8 | 0xf0, _) => '→',
        (0xac | 0xdc | 0xdf | 0xe7 | 0xef, _) => '←',
        (0xab | 0xdb | 0xf3, _) => '↔',
        (0x2d | 0xbe, _) => '–',
        (0x4a, _) => '☺',
        (0x4c, _) => '☹',
        (0xfb, _) => '✗',
        (0xfc, _) => '✓',
        (0x20..=0xff, _) => '•',
        _ => mark,
    }
}

/// Joins each bullet to its item, as the tab between them would make a column. A table's column of ticks stays one.
pub fn with_bullets_joined(text: String) -> String {
    fn after_bullet(line: &str) -> Option<&str> {
        line.strip_prefix(is_bullet).or_else(|| line.strip_prefix(TABBED_BULLETS))?.strip_prefix('\t')
    }
    let has_bullet = |line: &&str| after_bullet(line).is_some() || line.contains("•\t");
    let tabs = |line: &str| line.matches('\t').count();
    let Some(first) = text.lines().find(has_bullet) else { return text };
    let item_tabs = tabs(first);
    // In a table, the header or a row with no tick is as wide as the others. So is a worksheet's `Name:` and `Date:`.
    let is_plain_list = first.starts_with('•') && item_tabs == 1;
    if !is_plain_list && text.lines().any(|line| !has_bullet(&line) && tabs(line) >= item_tabs) {
        return text;
    }
    let joined = |line: &str| after_bullet(line).map_or_else(|| line.to_owned(), |item| format!("• {item}"));
    text.split_inclusive('\n').map(|line| joined(line).replace("•\t", "• ")).collect()
}

/// What follows the marker that a text begins with.
pub fn after_marker(text: &str) -> Option<&str> {
    if let Some(rest) = text.strip_prefix(is_bullet) {
        return Some(rest);
    }
    if let Some(rest) = text.strip_prefix(['-', '*', '+', '–', '—', '→'])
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
