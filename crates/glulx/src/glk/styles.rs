//! Glk's eleven styles, and the hints by which a story says how it would like them to look.

use parlour_reading::{Hue, Style};

use super::GlkState;
use super::windows::{TEXT_BUFFER, TEXT_GRID};

pub const STYLES: usize = 11;
const ALL_WINDOW_TYPES: u32 = 0;

// The kinds of hint.
const INDENTATION: u32 = 0;
const JUSTIFICATION: u32 = 2;
const SIZE: u32 = 3;
const WEIGHT: u32 = 4;
const OBLIQUE: u32 = 5;
const PROPORTIONAL: u32 = 6;
const TEXT_COLOUR: u32 = 7;
const REVERSE: u32 = 9;

// The values of a hint for justification.
const CENTRED: i32 = 2;
const FLUSH_RIGHT: i32 = 3;

#[derive(Clone, Copy, Debug)]
pub struct Hint {
    pub window_type: u32,
    pub style: u32,
    pub kind: u32,
    pub value: i32,
}

/// Normal, emphasized, preformatted, header, subheader, alert, note, block quote, input, and two of the story's own.
fn usual_looks() -> [Style; STYLES] {
    let header = Style::BOLD.with(Style::LARGE);
    let alert = Style::BOLD.with(Style::ITALIC);
    let roman = Style::ROMAN;
    let bold = Style::BOLD;
    [roman, Style::ITALIC, Style::FIXED, header, bold, alert, Style::ITALIC, Style::INDENTED, bold, roman, roman]
}

impl GlkState {
    /// Sets a hint for the windows that are opened from now on, or clears it.
    pub(super) fn set_hint(&mut self, window_type: u32, style: u32, kind: u32, value: Option<i32>) {
        let is_meant = |other: &u32| window_type == *other || window_type == ALL_WINDOW_TYPES;
        for window_type in [TEXT_BUFFER, TEXT_GRID].into_iter().filter(is_meant) {
            self.hints.retain(|hint| (hint.window_type, hint.style, hint.kind) != (window_type, style, kind));
            if let Some(value) = value.filter(|_| (style as usize) < STYLES && kind <= REVERSE) {
                self.hints.push(Hint { window_type, style, kind, value });
            }
        }
    }

    pub(super) fn looks_for(&self, window_type: u32) -> Vec<Style> {
        let mut looks = usual_looks().to_vec();
        for hint in self.hints.iter().filter(|hint| hint.window_type == window_type) {
            if let Some(look) = looks.get_mut(hint.style as usize) {
                *look = hint.applied_to(*look);
            }
        }
        if window_type == TEXT_GRID {
            // Its characters must stay in their columns.
            let moving =
                [Style::LARGE, Style::SMALL, Style::CENTRED, Style::FLUSH_RIGHT, Style::INDENTED, Style::FIXED];
            for look in &mut looks {
                *look = moving.into_iter().fold(*look, Style::without);
            }
        }
        looks
    }
}

impl Hint {
    fn applied_to(self, look: Style) -> Style {
        let set = |look: Style, part, is_on| if is_on { look.with(part) } else { look.without(part) };
        let value = self.value;
        match self.kind {
            INDENTATION => set(look, Style::INDENTED, value > 0),
            JUSTIFICATION => set(set(look, Style::CENTRED, value == CENTRED), Style::FLUSH_RIGHT, value == FLUSH_RIGHT),
            SIZE => set(set(look, Style::LARGE, value > 0), Style::SMALL, value < 0),
            WEIGHT => set(look, Style::BOLD, value > 0),
            OBLIQUE => set(look, Style::ITALIC, value != 0),
            PROPORTIONAL => set(look, Style::FIXED, value == 0),
            TEXT_COLOUR => look.with_hue(hue_of(value.cast_unsigned())),
            REVERSE => set(look, Style::REVERSE, value != 0),
            _ => look,
        }
    }
}

/// What a look has for a kind of hint, if that can be told.
pub fn measure(look: Style, kind: u32) -> Option<u32> {
    match kind {
        WEIGHT => Some(look.has(Style::BOLD).into()),
        OBLIQUE => Some(look.has(Style::ITALIC).into()),
        PROPORTIONAL => Some((!look.has(Style::FIXED)).into()),
        REVERSE => Some(look.has(Style::REVERSE).into()),
        _ => None,
    }
}

/// The nearest hue. Black, white and grey have none, and are shown as ordinary text.
fn hue_of(colour: u32) -> Option<Hue> {
    const LEAST_CHROMA: u16 = 48;

    let [_, red, green, blue] = colour.to_be_bytes().map(u16::from);
    let most = red.max(green).max(blue);
    let least = red.min(green).min(blue);
    match [red, green, blue].map(|part| 2 * part >= most + least) {
        _ if most - least < LEAST_CHROMA => None,
        [true, false, false] => Some(Hue::Red),
        [true, true, false] => Some(Hue::Yellow),
        [false, true, false] => Some(Hue::Green),
        [false, true, true] => Some(Hue::Cyan),
        [false, false, true] => Some(Hue::Blue),
        _ => Some(Hue::Magenta),
    }
}
