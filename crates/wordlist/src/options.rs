//! What a list's owner can say about how to read it.

use parlour_hangman::Language;
use schemars::JsonSchema;
use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Serialize};

use crate::error::{Result, invalid_option};
use crate::separator::Separator;

/// Corrections to what would otherwise be worked out from the file.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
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
    /// What some rows of `reading.table` are, counting from 1, as in `1:title,2:header,7:heading,9:left_out,40:end`.
    pub rows: Option<String>,
    /// What every row with no hint is. If there is none, it is every row that lacks the bullet of the others.
    pub bare_rows: Option<RowRole>,
    /// `true` drops what a phrase has in brackets, between slashes or after a comma.
    pub drop_endings: Option<bool>,
}

/// What a row of a table is.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RowRole {
    Phrase,
    /// It names the columns.
    Header,
    /// It is the category of the phrases below it.
    Heading,
    /// It names the list.
    Title,
    LeftOut,
    /// It is left out, and so is every row below it.
    End,
}

impl Options {
    /// The columns that were asked for: the phrases', the hints' and the categories'.
    pub(super) fn columns(&self) -> [Option<usize>; 3] {
        [self.phrase_column, self.hint_column, self.category_column]
    }

    /// The rows whose roles the owner has given, counting from 0.
    pub(super) fn row_roles(&self) -> Result<Vec<(usize, RowRole)>> {
        let parse = |choice: &str| {
            let (number, name) = choice.trim().split_once(':')?;
            let role = RowRole::deserialize(StrDeserializer::<Error>::new(name)).ok()?;
            Some((number.parse::<usize>().ok()?.checked_sub(1)?, role))
        };
        let choices = self.rows.iter().flat_map(|rows| rows.split_terminator(','));
        let advice = "Give rows as in 1:header,4:heading. Roles are phrase, header, heading, title, left_out and end.";
        choices.map(parse).collect::<Option<_>>().ok_or_else(|| invalid_option(advice))
    }

    /// Whether a reading in this layout is wanted.
    pub(super) fn allows(&self, layout: Layout) -> bool {
        self.layout.is_none_or(|wanted| wanted == layout)
    }

    /// The query string that says all of this.
    pub fn query(&self) -> String {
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
    Bold,
    Nested,
    Fields,
    Blocks,
    Scripts,
    Cloze,
    Counts,
    Hunspell,
    Export,
}

/// Each layout's name in a query and what it is, in the order of [`Layout`].
pub const LAYOUTS: [(&str, &str); 16] = [
    ("lines", "A whole phrase on each line"),
    ("pairs", "A phrase and its hint on each line"),
    ("columns", "Columns of phrases, hints and categories"),
    ("wrapped", "Hints that run over several lines"),
    ("categories", "A column for each category"),
    ("cells", "Several phrases on each line"),
    ("cards", "Each phrase above its hint"),
    ("bold", "Each phrase in bold or as a heading, then its hint"),
    ("nested", "An indented list"),
    ("fields", "A named line for each phrase and hint"),
    ("blocks", "One table in blocks side by side"),
    ("scripts", "A phrase, then its hint in another script"),
    ("cloze", "Sentences with a marked word"),
    ("counts", "Words with their counts"),
    ("hunspell", "A Hunspell dictionary"),
    ("export", "A list exported from Parlour"),
];
