//! The ways to cut a file into a table. Each says how well it fits, from 0 to about 1.
//!
//! To add one, write its piece, name it in [`PIECES`] and in `Layout`, and add a case to `fixtures`.

mod blocks;
mod cards;
mod cloze;
mod counts;
mod cut;
mod delimited;
mod export;
mod fields;
mod grid;
mod html;
mod hunspell;
mod lines;
mod markdown;
mod marks;
mod nested;
mod pairs;
mod row_ends;
mod scripts;
mod source;
mod word_grids;
mod wrapped;
mod wrapping;

use std::rc::Rc;

use crate::error::Result;
use crate::options::{Layout, Options};
use crate::separator::Separator;
use crate::table::Table;
use cut::Text;

pub use cut::{Cut, Form};
pub use grid::has_tight_separator;
pub use marks::{defines_itself, has_colon_first};
pub use source::Source;

/// One way to cut a text.
struct Piece {
    /// What it gives. A grid of columns is then tried in the other layouts of a grid.
    layout: Layout,
    /// The separators worth trying, if it takes one.
    separators: Option<fn(&Text) -> Vec<Separator>>,
    /// The cut, unless the text is nothing like it and the owner has not asked for it.
    cut: fn(&Text, &Separator) -> Result<Option<Cut>>,
}

/// Of two that score alike, the earlier is taken.
const PIECES: [Piece; 12] = [
    Piece { layout: Layout::Export, separators: None, cut: export::cut },
    Piece { layout: Layout::Columns, separators: Some(markdown::separators), cut: markdown::cut },
    Piece { layout: Layout::Columns, separators: Some(grid::separators), cut: grid::cut },
    Piece { layout: Layout::Lines, separators: None, cut: lines::cut },
    Piece { layout: Layout::Pairs, separators: Some(marks::likely), cut: pairs::cut },
    Piece { layout: Layout::Cards, separators: None, cut: cards::cut },
    Piece { layout: Layout::Nested, separators: None, cut: nested::cut },
    Piece { layout: Layout::Fields, separators: None, cut: fields::cut },
    Piece { layout: Layout::Hunspell, separators: None, cut: hunspell::cut },
    Piece { layout: Layout::Counts, separators: None, cut: counts::cut },
    Piece { layout: Layout::Cloze, separators: None, cut: cloze::cut },
    Piece { layout: Layout::Scripts, separators: None, cut: scripts::cut },
];

/// Lays out again a table that has been cut. It is given whether the owner has asked for that.
type Recut = fn(&Cut, bool) -> Result<Option<Cut>>;

const RECUTS: [(Layout, &[Layout], Recut); 4] = [
    (Layout::Blocks, &[Layout::Columns], blocks::recut),
    (Layout::Wrapped, &[Layout::Columns, Layout::Pairs], wrapped::recut),
    (Layout::Categories, &[Layout::Columns], word_grids::categories),
    (Layout::Cells, &[Layout::Columns], word_grids::cells),
];

/// Every likely cut of a text that the options allow. Each is made when it is reached.
pub fn cut_text<'a>(source: &'a Source, options: &'a Options) -> impl Iterator<Item = Result<Rc<Cut>>> + 'a {
    let cuts_of = move |text: Rc<Text<'a>>| {
        let ways: Vec<_> = PIECES
            .iter()
            .flat_map(|piece| ways(piece, &text, options).into_iter().map(move |it| (piece, it)))
            .collect();
        ways.into_iter().filter_map(move |(piece, separator)| {
            (piece.cut)(&text, &separator).map(|cut| Some(text.sign(cut?, separator))).transpose()
        })
    };
    row_ends::texts(source, options).map(Rc::new).flat_map(cuts_of).flat_map(|cut| with_recuts(cut, options))
}

/// The same for a sheet.
pub fn cut_sheet(table: Table, options: &Options) -> impl Iterator<Item = Result<Rc<Cut>>> {
    with_recuts(Ok(Cut { is_sheet: true, ..Cut::new(Layout::Columns, table, 0.95) }), options)
}

/// The separators with which to try a piece.
fn ways(piece: &Piece, text: &Text, options: &Options) -> Vec<Separator> {
    let leads_to =
        |&(layout, from, _): &(Layout, &[Layout], Recut)| options.allows(layout) && from.contains(&piece.layout);
    if !options.allows(piece.layout) && !RECUTS.iter().any(leads_to) {
        return Vec::new();
    }
    match (&text.separator, piece.separators) {
        (None, Some(likely)) => likely(text),
        (Some(given), Some(_)) if !given.is_none() => vec![given.clone()],
        (None, None) => vec![Separator::none()],
        (Some(given), None) if given.is_none() && (piece.layout == Layout::Lines || options.layout.is_some()) => {
            vec![given.clone()]
        }
        // These two have separators of their own, which a file or its owner may well name.
        (Some(given), None)
            if options.layout == Some(piece.layout)
                || !given.is_none() && matches!(piece.layout, Layout::Export | Layout::Cloze) =>
        {
            vec![Separator::none()]
        }
        _ => Vec::new(),
    }
}

fn with_recuts(cut: Result<Cut>, options: &Options) -> impl Iterator<Item = Result<Rc<Cut>>> {
    let cut = cut.map(Rc::new);
    let base = cut.as_ref().ok().cloned();
    let recuts = RECUTS.iter().filter_map(move |&(layout, from, recut)| {
        let base = base.as_ref().filter(|base| from.contains(&base.layout) && options.allows(layout))?;
        Some(recut(base, options.layout.is_some()).transpose()?.map(Rc::new))
    });
    // Only a table whose columns are still open can have them chosen.
    let takes_columns =
        |cut: &Cut| cut.form == Form::Open || options.columns() == [None; 3] && options.header.is_none();
    let is_wanted = move |cut: &Cut| options.allows(cut.layout) && (takes_columns(cut) || options.layout.is_some());
    std::iter::once(cut).chain(recuts).filter(move |cut| cut.as_ref().map_or(true, |cut| is_wanted(cut)))
}
