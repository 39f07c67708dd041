//! The ways to cut a file into a table. Each says how well it fits, from 0 to about 1.
//!
//! To add one, write its module, name it in [`CUTTERS`], `Layout` and `LAYOUTS`, and add a case to
//! `fixtures/cases.txt`.

mod blocks;
mod bold;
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
pub use markup::END_OF_BOLD;
pub use source::Source;

/// One way to cut a text. It gives no cut if the text is nothing like its layout and the owner has not asked for it.
#[derive(Clone, Copy)]
enum Cutter {
    Whole(fn(&Text) -> Result<Option<Cut>>),
    /// It finds the separators that are worth trying, and cuts at one of them.
    Split(fn(&Text) -> Vec<Separator>, fn(&Text, &Separator) -> Result<Option<Cut>>),
}

/// Of two that score alike, the earlier is taken.
const CUTTERS: [(Layout, Cutter); 10] = [
    (Layout::Columns, Cutter::Split(columns::separators, columns::cut)),
    (Layout::Lines, Cutter::Whole(lines::cut)),
    (Layout::Pairs, Cutter::Split(marks::likely, pairs::cut)),
    (Layout::Cards, Cutter::Whole(cards::cut)),
    (Layout::Bold, Cutter::Whole(bold::cut)),
    (Layout::Nested, Cutter::Whole(nested::cut)),
    (Layout::Fields, Cutter::Whole(fields::cut)),
    (Layout::Hunspell, Cutter::Whole(hunspell::cut)),
    (Layout::Counts, Cutter::Whole(counts::cut)),
    (Layout::Scripts, Cutter::Whole(scripts::cut)),
];

/// Lays a table out again, unless it is nothing like the new layout. The flag says that the owner has asked for it.
type Recut = fn(&Cut, bool) -> Result<Option<Cut>>;

/// Each layout that is made from another's table, with the layouts that it can start from.
const RECUTS: [(Layout, Recut, &[Layout]); 5] = [
    (Layout::Cloze, cloze::recut, &[Layout::Columns, Layout::Lines]),
    (Layout::Blocks, blocks::recut, &[Layout::Columns]),
    (Layout::Wrapped, wrapped::recut, &[Layout::Columns, Layout::Pairs, Layout::Scripts]),
    (Layout::Categories, word_grids::categories, &[Layout::Columns]),
    (Layout::Cells, word_grids::cells, &[Layout::Columns]),
];

fn recuts(base: Option<Layout>, options: &Options) -> impl Iterator<Item = Recut> {
    let allowed = RECUTS.into_iter().filter(|&(layout, ..)| options.allows(layout));
    allowed.filter(move |(.., bases)| base.is_some_and(|base| bases.contains(&base))).map(|(_, recut, _)| recut)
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
    for (layout, cutter) in CUTTERS {
        if options.allows(layout) || recuts(Some(layout), options).next().is_some() {
            attempts.extend(separators_to_try(layout, cutter, &text).into_iter().map(|separator| (cutter, separator)));
        }
    }
    attempts.into_iter().filter_map(move |(cutter, separator)| {
        let cut = match cutter {
            Cutter::Whole(cut) => cut(&text),
            Cutter::Split(_, cut) => cut(&text, &separator),
        };
        Some(cut.transpose()?.map(|cut| text.complete(cut, separator)))
    })
}

fn separators_to_try(layout: Layout, cutter: Cutter, text: &Text) -> Vec<Separator> {
    let may_keep_lines_whole = text.layout.is_some() || layout == Layout::Lines;
    let is_asked = |given: &Separator| text.layout == Some(layout) || (given.is_none() && may_keep_lines_whole);
    match (cutter, &text.separator) {
        (Cutter::Split(likely, _), None) => likely(text),
        (Cutter::Split(..), Some(given)) if !given.is_none() => vec![given.clone()],
        (Cutter::Whole(_), given) if given.as_ref().is_none_or(is_asked) => vec![Separator::none()],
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
    use Layout::{Bold, Cards, Categories, Cells, Counts, Nested, Scripts, Wrapped};
    matches!(layout, Bold | Cards | Categories | Cells | Counts | Nested | Scripts | Wrapped)
}
