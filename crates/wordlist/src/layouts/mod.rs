//! The ways to cut a file into a table. Each says how well it fits, from 0 to about 1.
//!
//! To add one, write its module, name it in [`CUTTERS`] and in `Layout`, and add a case to `fixtures/cases.txt`.

mod blocks;
mod cards;
mod cloze;
mod columns;
mod counts;
mod cut;
mod delimited;
mod export;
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
pub use cut::{Cut, Form};
pub use marks::{defines_itself, has_colon_first};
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
const CUTTERS: [Cutter; 12] = [
    Cutter { layout: Layout::Export, separators: None, cut: export::cut },
    Cutter { layout: Layout::Columns, separators: Some(markdown::separators), cut: markdown::cut },
    Cutter { layout: Layout::Columns, separators: Some(columns::separators), cut: columns::cut },
    Cutter { layout: Layout::Lines, separators: None, cut: lines::cut },
    Cutter { layout: Layout::Pairs, separators: Some(marks::likely), cut: pairs::cut },
    Cutter { layout: Layout::Cards, separators: None, cut: cards::cut },
    Cutter { layout: Layout::Nested, separators: None, cut: nested::cut },
    Cutter { layout: Layout::Fields, separators: None, cut: fields::cut },
    Cutter { layout: Layout::Hunspell, separators: None, cut: hunspell::cut },
    Cutter { layout: Layout::Counts, separators: None, cut: counts::cut },
    Cutter { layout: Layout::Cloze, separators: None, cut: cloze::cut },
    Cutter { layout: Layout::Scripts, separators: None, cut: scripts::cut },
];

/// One way to lay out again a table that has been cut.
struct Recut {
    layout: Layout,
    /// The layouts that it can start from.
    from: &'static [Layout],
    /// The new cut, unless the table is nothing like it. The flag says that the owner has asked for this layout.
    recut: fn(&Cut, bool) -> Result<Option<Cut>>,
}

impl Recut {
    fn applies(&self, base: Layout, options: &Options) -> bool {
        self.from.contains(&base) && options.allows(self.layout)
    }
}

const RECUTS: [Recut; 4] = [
    Recut { layout: Layout::Blocks, from: &[Layout::Columns], recut: blocks::recut },
    Recut { layout: Layout::Wrapped, from: &[Layout::Columns, Layout::Pairs], recut: wrapped::recut },
    Recut { layout: Layout::Categories, from: &[Layout::Columns], recut: word_grids::categories },
    Recut { layout: Layout::Cells, from: &[Layout::Columns], recut: word_grids::cells },
];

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
    let is_needed = options.allows(cutter.layout) || RECUTS.iter().any(|recut| recut.applies(cutter.layout, options));
    if !is_needed {
        return Vec::new();
    }
    match (&text.separator, cutter.separators) {
        (None, Some(likely)) => likely(text),
        (None, None) => vec![Separator::none()],
        (Some(given), Some(_)) if given.is_none() => Vec::new(),
        (Some(given), Some(_)) => vec![given.clone()],
        (Some(given), None) => {
            let is_tried = if given.is_none() {
                cutter.layout == Layout::Lines || options.layout.is_some()
            } else {
                // Exports and cloze notes have separators of their own, which a file or its owner may well name.
                options.layout == Some(cutter.layout) || matches!(cutter.layout, Layout::Export | Layout::Cloze)
            };
            if is_tried { vec![Separator::none()] } else { Vec::new() }
        }
    }
}

/// A cut and the recuts of its table, as far as the options allow them.
fn with_recuts(cut: Result<Cut>, options: &Options) -> impl Iterator<Item = Result<Rc<Cut>>> {
    let cut = cut.map(Rc::new);
    let base = cut.as_ref().ok().cloned();
    let recuts = RECUTS.iter().filter_map(move |recut| {
        let base = base.as_ref().filter(|base| recut.applies(base.layout, options))?;
        let cut = (recut.recut)(base, options.layout.is_some()).transpose()?;
        Some(cut.map(Rc::new))
    });
    std::iter::once(cut).chain(recuts).filter(|cut| match cut {
        Ok(cut) => is_wanted(cut, options),
        Err(_) => true,
    })
}

fn is_wanted(cut: &Cut, options: &Options) -> bool {
    if let Some(layout) = options.layout {
        return cut.layout == layout;
    }
    // Only a table whose columns are still open can have them chosen.
    let are_columns_chosen = options.columns() != [None; 3] || options.header.is_some();
    cut.form == Form::Open || !are_columns_chosen
}
