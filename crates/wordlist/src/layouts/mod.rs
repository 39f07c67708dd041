//! The ways to cut a file into a table. Each says how well it fits, from 0 to about 1.
//!
//! To add one, write its module, name it in [`CUTTERS`], `Layout` and `LAYOUTS`, and add a case to
//! `fixtures/cases.txt`.

mod blocks;
mod cards;
mod cloze;
mod columns;
mod counts;
mod cut;
pub mod delimited;
mod fields;
mod html;
mod hunspell;
mod lines;
mod markdown;
mod marks;
mod markup;
mod nested;
mod pairs;
mod row_ends;
mod scripts;
mod source;
mod word_grids;
mod wrapped;

use std::rc::Rc;

use crate::error::Result;
use crate::options::{Layout, Options};
use crate::separator::Separator;
use crate::table::Table;
use cut::Text;

pub use columns::has_tight_separator;
pub use cut::Cut;
pub use marks::{may_be_heading, word_and_hint};
pub use source::Source;

/// One way to cut a text.
struct Cutter {
    /// The layout that it gives. [`RECUTS`] may then lay the same table out in other ways.
    layout: Layout,
    /// The separators worth trying, if it takes one.
    separators: Option<fn(&Text) -> Vec<Separator>>,
    /// The cut, unless the text is nothing like it and the owner has not asked for it.
    cut: fn(&Text, &Separator) -> Result<Option<Cut>>,
}

/// Of two that score alike, the earlier is taken.
const CUTTERS: [Cutter; 10] = [
    Cutter { layout: Layout::Columns, separators: Some(markdown::separators), cut: markdown::cut },
    Cutter { layout: Layout::Columns, separators: Some(columns::separators), cut: columns::cut },
    Cutter { layout: Layout::Lines, separators: None, cut: lines::cut },
    Cutter { layout: Layout::Pairs, separators: Some(marks::likely), cut: pairs::cut },
    Cutter { layout: Layout::Cards, separators: None, cut: cards::cut },
    Cutter { layout: Layout::Nested, separators: None, cut: nested::cut },
    Cutter { layout: Layout::Fields, separators: None, cut: fields::cut },
    Cutter { layout: Layout::Hunspell, separators: None, cut: hunspell::cut },
    Cutter { layout: Layout::Counts, separators: None, cut: counts::cut },
    Cutter { layout: Layout::Scripts, separators: None, cut: scripts::cut },
];

/// Lays a table out again, unless it is nothing like the new layout. The flag says that the owner has asked for it.
type Recut = fn(&Cut, bool) -> Result<Option<Cut>>;

/// Each layout that starts from a table of columns, with another layout that it can start from.
const RECUTS: [(Layout, Recut, Layout); 5] = [
    (Layout::Cloze, cloze::recut, Layout::Lines),
    (Layout::Blocks, blocks::recut, Layout::Columns),
    (Layout::Wrapped, wrapped::recut, Layout::Pairs),
    (Layout::Categories, word_grids::categories, Layout::Columns),
    (Layout::Cells, word_grids::cells, Layout::Columns),
];

fn recuts(base: Option<Layout>, options: &Options) -> impl Iterator<Item = Recut> {
    let starts_from_base = move |other: Layout| base == Some(Layout::Columns) || base == Some(other);
    RECUTS.into_iter().filter(move |it| starts_from_base(it.2) && options.allows(it.0)).map(|(_, recut, _)| recut)
}

/// Every likely cut of a text that the options allow. Each is made when it is reached.
pub fn cut_text<'a>(source: &'a Source, options: &'a Options) -> impl Iterator<Item = Result<Rc<Cut>>> + 'a {
    let cuts = row_ends::texts(source, options).flat_map(|text| first_cuts(text, options));
    cuts.flat_map(|cut| with_recuts(cut, options))
}

/// Every likely cut of a sheet that the options allow.
pub fn cut_sheet(table: Table, options: &Options) -> impl Iterator<Item = Result<Rc<Cut>>> {
    let cut = Cut { is_sheet: true, ..Cut::new(Layout::Columns, table, 0.95) };
    with_recuts(Ok(cut), options)
}

fn first_cuts(text: Text, options: &Options) -> impl Iterator<Item = Result<Cut>> {
    let mut attempts = Vec::new();
    for cutter in &CUTTERS {
        for separator in separators_to_try(cutter, &text, options) {
            attempts.push((cutter, separator));
        }
    }
    attempts.into_iter().filter_map(move |(cutter, separator)| {
        let cut = (cutter.cut)(&text, &separator).transpose()?;
        Some(cut.map(|cut| text.complete(cut, separator)))
    })
}

fn separators_to_try(cutter: &Cutter, text: &Text, options: &Options) -> Vec<Separator> {
    if !options.allows(cutter.layout) && recuts(Some(cutter.layout), options).next().is_none() {
        return Vec::new();
    }
    let is_asked = options.layout == Some(cutter.layout);
    let may_keep_lines_whole = options.layout.is_some() || cutter.layout == Layout::Lines;
    match (&text.separator, cutter.separators) {
        (None, Some(likely)) => likely(text),
        (Some(given), Some(_)) if !given.is_none() => vec![given.clone()],
        (None, None) => vec![Separator::none()],
        (Some(given), None) if is_asked || (given.is_none() && may_keep_lines_whole) => vec![Separator::none()],
        _ => Vec::new(),
    }
}

/// A cut and the recuts of its table, as far as the options allow them.
fn with_recuts(cut: Result<Cut>, options: &Options) -> impl Iterator<Item = Result<Rc<Cut>>> {
    let cut = cut.map(Rc::new);
    let base = cut.as_ref().ok().cloned();
    let recuts = recuts(base.as_ref().and_then(|base| base.layout), options).filter_map(move |recut| {
        let base = base.as_ref()?;
        let cut = recut(base, options.layout.is_some()).transpose()?;
        Some(cut.map(|mut cut| {
            cut.notes.extend(base.notes.iter().cloned());
            let separator = base.separator.clone();
            Rc::new(Cut { separator, row_separator: base.row_separator.clone(), is_sheet: base.is_sheet, ..cut })
        }))
    });
    // Only a table whose columns stand as in the file can have them chosen, unless its layout is named too.
    let are_columns_chosen = options.columns() != [None; 3] || options.header.is_some();
    std::iter::once(cut).chain(recuts).filter(move |cut| match (cut, options.layout) {
        (Ok(cut), None) => cut.roles_are_open() || !are_columns_chosen,
        (Ok(cut), layout) => cut.layout == layout,
        (Err(_), _) => true,
    })
}

/// Whether a layout is known only by the look of its lines, so that its owner should confirm it.
pub fn is_unusual(layout: Layout) -> bool {
    use Layout::{Cards, Categories, Cells, Counts, Nested, Scripts, Wrapped};
    matches!(layout, Cards | Categories | Cells | Counts | Nested | Scripts | Wrapped)
}
