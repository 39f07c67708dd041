//! Tidying the text that people type.

use unicode_normalization::UnicodeNormalization;

/// Composes accents, makes each run of white space one space, and drops marks that only steer layout.
pub fn tidy(text: &str) -> String {
    let is_plain = text.is_ascii() && !text.contains(char::is_control) && !text.contains("  ");
    if is_plain {
        return text.trim().to_owned();
    }
    let visible: String = text.chars().filter(|&c| !is_layout_mark(c)).nfc().collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn is_layout_mark(c: char) -> bool {
    let steers_line_breaks = matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}');
    let steers_direction = matches!(c, '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    steers_line_breaks || steers_direction
}
