//! A story's styles as classes of the stylesheet, and its upper window as rows that fit a phone.

use parlour_zmachine::{COLUMNS, ParagraphKind, Run, Style};

use crate::stories::hosting::FictionView;

/// The most spaces that are taken for an indent, which rows share and which must stay alike for them to line up.
const WIDEST_INDENT: usize = 10;

/// Part of a row of the upper window.
pub struct Segment {
    pub text: String,
    /// A stretch of spaces is a `gap`, which is narrowed before any text is, and a `long` one before the others.
    pub classes: String,
}

/// The class of a paragraph.
pub fn kind_class(kind: &ParagraphKind) -> &'static str {
    match kind {
        ParagraphKind::Prose => "",
        ParagraphKind::Quotation => "quotation",
        ParagraphKind::Aside => "aside",
        ParagraphKind::Place => "place",
        ParagraphKind::Ending => "ending",
    }
}

/// The classes of a style.
pub fn style_classes(style: &Style) -> String {
    let named =
        [(Style::REVERSE, "reverse"), (Style::BOLD, "bold"), (Style::ITALIC, "italic"), (Style::FIXED, "fixed")];
    named.iter().filter(|(part, _)| style.has(*part)).map(|(_, name)| *name).collect::<Vec<_>>().join(" ")
}

/// The status line and the upper window, row by row.
pub fn upper_rows(view: &FictionView) -> Vec<Vec<Segment>> {
    let status =
        view.status_line.as_ref().map(|line| vec![Run { text: line.trim_end().into(), style: Style::REVERSE }]);
    status.iter().chain(&view.window.rows).map(|row| stretches(row)).collect()
}

/// A row is filled out to the window's width, so that what is centred in it stays so when its gaps are narrowed.
fn stretches(row: &[Run]) -> Vec<Segment> {
    let mut cells: Vec<(char, Style)> = row.iter().flat_map(|run| run.text.chars().map(|it| (it, run.style))).collect();
    let is_a_bar = cells.first().is_some_and(|first| first.1.has(Style::REVERSE));
    cells.resize(COLUMNS.max(cells.len()), (' ', if is_a_bar { Style::REVERSE } else { Style::default() }));
    let is_space = |place: usize| cells.get(place).is_some_and(|cell| cell.0 == ' ');
    let is_in_gap = |place: usize| is_space(place) && (is_space(place + 1) || is_space(place.wrapping_sub(1)));
    let marked: Vec<_> =
        cells.iter().enumerate().map(|(place, &(it, style))| (it, (style, is_in_gap(place)))).collect();
    let stretch = |same: &[(char, (Style, bool))]| {
        let (style, is_gap) = same[0].1;
        let gap = if same.len() > WIDEST_INDENT { " long gap" } else { " gap" };
        let classes = style_classes(&style) + if is_gap { gap } else { "" };
        Segment { text: same.iter().map(|cell| cell.0).collect(), classes }
    };
    marked.chunk_by(|one, next| one.1 == next.1).map(stretch).collect()
}
