//! A story's styles as classes of the stylesheet, and its upper window as rows that fit a phone.

use parlour_reading::{COLUMNS, Hue, Paragraph, ParagraphKind, Placement, Run, Style};

use crate::stories::hosting::FictionView;

/// The most spaces that are taken for an indent, which rows share and which must stay alike for them to line up.
const WIDEST_INDENT: usize = 10;

/// Part of a row of the upper window.
pub struct Segment {
    pub text: String,
    /// A run of spaces is a `gap`, which is narrowed before any text is. A `long` gap is narrowed first.
    pub classes: String,
    /// The value of its link, or 0.
    pub link: u32,
}

/// A paragraph, made to fit a phone.
pub struct Block {
    pub classes: String,
    pub runs: Vec<Run>,
}

pub fn blocks(paragraphs: Vec<Paragraph>) -> Vec<Block> {
    paragraphs.into_iter().map(block).collect()
}

/// A story centres a title with spaces, for a screen of 80 columns. Those give way to the stylesheet's own centring.
/// What is set in fixed pitch gets a class for its width, by which its letters shrink rather than wrap.
fn block(Paragraph { kind, mut runs }: Paragraph) -> Block {
    let text: String = runs.iter().map(|run| run.text.as_str()).collect();
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let margin = text.lines().map(indent).min().unwrap_or(0);
    let is_fixed = kind == ParagraphKind::Quotation || runs.iter().all(|run| run.style.has(Style::FIXED));
    let is_centred = margin > WIDEST_INDENT;

    let mut classes = kind_class(&kind).to_owned();
    let alignments =
        [(Style::CENTRED, " centre"), (Style::FLUSH_RIGHT, " flush-right"), (Style::INDENTED, " indented")];
    let first_style = runs.first().map(|run| run.style).unwrap_or_default();
    classes.extend(alignments.into_iter().filter(|&(part, _)| first_style.has(part)).map(|(_, class)| class));
    let mut width = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    if is_centred {
        classes += " centre";
        unindent(&mut runs, if is_fixed { margin } else { usize::MAX });
        width -= margin;
    }
    if is_fixed && width <= COLUMNS {
        classes += &format!(" fitted columns-{}", width.next_multiple_of(10).max(30));
    }
    Block { classes, runs }
}

/// Takes up to so many spaces off the start of each line.
fn unindent(runs: &mut [Run], most: usize) {
    let mut spaces_left = most;
    for run in runs {
        run.text.retain(|character| {
            let is_margin = character == ' ' && spaces_left > 0;
            spaces_left = match character {
                '\n' => most,
                _ if is_margin => spaces_left - 1,
                _ => 0,
            };
            !is_margin
        });
    }
}

pub fn kind_class(kind: &ParagraphKind) -> &'static str {
    match kind {
        ParagraphKind::Prose => "",
        ParagraphKind::Quotation => "quotation",
        ParagraphKind::Aside => "aside",
        ParagraphKind::Place => "place",
        ParagraphKind::Ending => "ending",
    }
}

pub fn style_classes(style: &Style) -> String {
    let named = [
        (Style::REVERSE, "reverse"),
        (Style::BOLD, "bold"),
        (Style::ITALIC, "italic"),
        (Style::FIXED, "fixed"),
        (Style::LARGE, "larger"),
        (Style::SMALL, "smaller"),
    ];
    let mut classes = Vec::new();
    for (part, class) in named {
        if style.has(part) {
            classes.push(class);
        }
    }
    classes.extend(style.hue().map(hue_class));
    classes.join(" ")
}

fn hue_class(hue: Hue) -> &'static str {
    match hue {
        Hue::Red => "hue-red",
        Hue::Yellow => "hue-yellow",
        Hue::Green => "hue-green",
        Hue::Cyan => "hue-cyan",
        Hue::Blue => "hue-blue",
        Hue::Magenta => "hue-magenta",
    }
}

pub fn placement_class(placement: &Placement) -> &'static str {
    match placement {
        Placement::Inline => "picture",
        Placement::Left => "picture in-left-margin",
        Placement::Right => "picture in-right-margin",
    }
}

/// The status line and the upper window, row by row.
pub fn upper_rows(view: &FictionView) -> Vec<Vec<Segment>> {
    let mut rows = Vec::new();
    if let Some(line) = &view.status_line {
        rows.push(segments(&[Run::styled(line.trim_end(), Style::REVERSE)]));
    }
    for row in &view.screen.upper {
        rows.push(segments(row));
    }
    rows
}

struct Cell {
    character: char,
    style: Style,
    link: u32,
    /// Whether it is a space that has another beside it.
    is_in_gap: bool,
}

/// Splits a row wherever its style or its link changes, or a gap begins or ends.
fn segments(row: &[Run]) -> Vec<Segment> {
    let mut segments = Vec::new();
    let look = |cell: &Cell| (cell.style, cell.link, cell.is_in_gap);
    for alike in cells(row).chunk_by(|one, next| look(one) == look(next)) {
        let mut classes = style_classes(&alike[0].style);
        if alike[0].is_in_gap {
            classes += if alike.len() > WIDEST_INDENT { " long gap" } else { " gap" };
        }
        segments.push(Segment {
            text: alike.iter().map(|cell| cell.character).collect(),
            classes,
            link: alike[0].link,
        });
    }
    segments
}

/// A row is filled out to the window's width, so that what is centred in it stays so when its gaps are narrowed.
fn cells(row: &[Run]) -> Vec<Cell> {
    let mut cells = Vec::new();
    for run in row {
        for character in run.text.chars() {
            cells.push(Cell { character, style: run.style, link: run.link, is_in_gap: false });
        }
    }
    let is_bar = cells.first().is_some_and(|first| first.style.has(Style::REVERSE));
    let padding_style = if is_bar { Style::REVERSE } else { Style::default() };
    while cells.len() < COLUMNS {
        cells.push(Cell { character: ' ', style: padding_style, link: 0, is_in_gap: false });
    }
    for index in 1..cells.len() {
        if cells[index - 1].character == ' ' && cells[index].character == ' ' {
            cells[index - 1].is_in_gap = true;
            cells[index].is_in_gap = true;
        }
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_is_centred_without_its_spaces_and_a_picture_keeps_its_shape() {
        let indented = |style| {
            let runs = vec![Run::styled(format!("{0:20}  /\\\n{0:20}/____\\", ""), style)];
            let Block { classes, runs } = block(Paragraph { kind: ParagraphKind::Prose, runs });
            (classes, runs[0].text.clone())
        };
        assert_eq!(indented(Style::BOLD), (" centre".into(), "/\\\n/____\\".into()));
        assert_eq!(indented(Style::FIXED), (" centre fitted columns-30".into(), "  /\\\n/____\\".into()));
    }
}
