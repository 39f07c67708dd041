//! What a list's owner can say about how to read it.

use parlour_hangman::Language;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::separator::Separator;

/// Corrections to what would otherwise be worked out from the file.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
pub struct Options {
    /// An ISO 639 code, such as `es`. It decides which accented letters have keys of their own.
    #[schemars(with = "Option<String>")]
    pub language: Option<Language>,
    /// The text's encoding, such as `utf-8` or `windows-1251`.
    pub encoding: Option<String>,
    /// How the list is laid out.
    pub layout: Option<Layout>,
    /// `none`, `comma`, `semicolon`, `tab`, `pipe`, `space`, `spaces` (two or more), or up to 20 characters.
    #[schemars(with = "Option<String>")]
    pub separator: Option<Separator>,
    /// What ends a row in place of a line break, in the same way.
    #[schemars(with = "Option<String>")]
    pub row_separator: Option<Separator>,
    /// Whether the first row names the columns.
    pub header: Option<bool>,
    /// `false` takes no line for a heading or a title.
    pub headings: Option<bool>,
    /// The column of the phrases, counting from 1.
    pub phrase_column: Option<usize>,
    /// The column of the hints, or 0 for none.
    pub hint_column: Option<usize>,
    /// The column of the categories, or 0 for none.
    pub category_column: Option<usize>,
    /// The name of a workbook's sheet, or `*` for all of them, each as a category.
    pub sheet: Option<String>,
}

impl Options {
    /// For a box that asks for a word on each line, with any hint after a dash, and shows no preview. A guess could
    /// take the first word for a header, or a lone hint for part of its word.
    pub fn for_typed_words(text: &str) -> Self {
        let is_from_a_table = text.contains('\t');
        if is_from_a_table {
            return Self::default();
        }
        let dash = [" - ", " – ", " — "].into_iter().find(|dash| text.contains(dash));
        Self {
            header: Some(false),
            layout: dash.map(|_| Layout::Pairs),
            separator: dash.map(Separator::of),
            ..Self::default()
        }
    }

    /// The columns that were asked for: the phrases', the hints' and the categories'.
    pub(super) fn columns(&self) -> [Option<usize>; 3] {
        [self.phrase_column, self.hint_column, self.category_column]
    }

    /// Whether a reading in this layout is wanted.
    pub(super) fn allows(&self, layout: Layout) -> bool {
        self.layout.is_none_or(|wanted| wanted == layout)
    }

    /// The query string that says all of this.
    pub(super) fn query(&self) -> String {
        serde_urlencoded::to_string(self).expect("each option is one plain value")
    }
}

/// A way of laying out a list.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    Lines,
    Pairs,
    Columns,
    Wrapped,
    Categories,
    Cells,
    Cards,
    Nested,
    Fields,
    Blocks,
    Scripts,
    Cloze,
    Counts,
    Hunspell,
    Export,
}

/// Each layout, with its name in a query and what it is.
const LAYOUTS: [(Layout, &str, &str); 15] = [
    (Layout::Lines, "lines", "A whole phrase on each line"),
    (Layout::Pairs, "pairs", "A phrase and its hint on each line"),
    (Layout::Columns, "columns", "Columns of phrases, hints and categories"),
    (Layout::Wrapped, "wrapped", "Hints that run over several lines"),
    (Layout::Categories, "categories", "A column for each category"),
    (Layout::Cells, "cells", "Several phrases on each line"),
    (Layout::Cards, "cards", "Each phrase above its hint"),
    (Layout::Nested, "nested", "An indented list"),
    (Layout::Fields, "fields", "A named line for each phrase and hint"),
    (Layout::Blocks, "blocks", "One table in blocks side by side"),
    (Layout::Scripts, "scripts", "A phrase, then its hint in another script"),
    (Layout::Cloze, "cloze", "Sentences with a marked word"),
    (Layout::Counts, "counts", "Words with their counts"),
    (Layout::Hunspell, "hunspell", "A Hunspell dictionary"),
    (Layout::Export, "export", "A list exported from Parlour"),
];

impl Layout {
    /// The name and the description of every layout.
    pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
        LAYOUTS.iter().map(|&(_, name, description)| (name, description))
    }

    /// What it is, in a few words.
    pub fn description(self) -> &'static str {
        LAYOUTS.iter().find(|&&(layout, ..)| layout == self).map_or("", |&(.., description)| description)
    }
}
