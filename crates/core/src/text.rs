//! Tidying the text that people type.

use unicode_normalization::UnicodeNormalization;

/// Composes accents, makes each run of white space one space, and drops marks that only steer layout.
pub fn tidy(text: &str) -> String {
    if text.is_ascii() && !text.contains(|it: char| it.is_control()) && !text.contains("  ") {
        return text.trim().to_owned();
    }
    let steers_layout = |c| matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}');
    let steers_direction = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let visible: String = text.chars().filter(|&c| !steers_layout(c) && !steers_direction(c)).nfc().collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}
