//! Works out which column holds the phrases, the hints and the categories, and whether that is only a guess.

use super::column::Column;
use super::outline::Outline;
use crate::error::{Result, invalid_option};
use crate::layouts::Cut;
use crate::limits::MAX_COLUMNS;
use crate::options::{Layout, Options, RowRole};
use crate::report::{Doubt, Reading, excerpt};
use crate::roles::Role;
use crate::table::{Row, SAMPLE, Table};

/// What each column is used for. They count from 0.
pub struct Columns {
    pub phrase: usize,
    pub hint: Option<usize>,
    pub category: Option<usize>,
    /// Whether a category is written once for a run of rows, as in merged cells.
    pub carries_category: bool,
}

/// The columns that have not been given a use yet.
struct Free<'a>(Vec<&'a Column>);

impl Free<'_> {
    fn take(&mut self, test: impl Fn(&Column) -> bool) -> Option<usize> {
        let position = self.0.iter().position(|column| test(column))?;
        Some(self.0.remove(position).index)
    }

    /// The first column with this role that is filled in at least a share of the rows.
    fn take_named(&mut self, role: Role, filled: f64) -> Option<usize> {
        // A header with no cell above the rows' numbers puts `Word` there. Hints and categories need no letters.
        let is_misnamed = |column: &Column| role == Role::Phrase && column.may_be_markers;
        let fits = |column: &Column| column.role == Some(role) && column.filled >= filled && !is_misnamed(column);
        let could_be = |column: &Column| column.has_words && (role != Role::Phrase || column.is_brief);
        self.take(|column| fits(column) && column.is_exact).or_else(|| self.take(|it| fits(it) && could_be(it)))
    }

    /// A lone language that stands after other words, as in `Singular, Plural, English`, is their translation.
    fn take_named_phrase(&mut self) -> Option<usize> {
        let languages = self.0.iter().filter(|column| column.names_language()).count();
        let first_unnamed = self.0.iter().find(|it| it.is_unnamed() && !it.repeats).map_or(usize::MAX, |it| it.index);
        self.take_named(Role::Phrase, 0.6)
            .or_else(|| self.take(|it| it.names_language() && (languages > 1 || it.index < first_unnamed)))
    }

    /// A column that looks like the categories, if the phrases can spare it.
    fn take_repeating(&mut self, has_phrases: bool) -> Option<usize> {
        // Every column repeats in a list that is printed twice.
        let can_spare = has_phrases || self.0.iter().any(|it| it.has_words && it.is_brief && !it.repeats);
        self.take(|it| can_spare && it.has_words && it.is_brief && it.role.is_none() && it.repeats)
    }

    fn take_guessed_phrase(&mut self) -> Option<usize> {
        self.take(|column| column.is_unnamed() && column.is_brief)
            .or_else(|| self.take(Column::is_unnamed))
            .or_else(|| self.take(|column| column.has_words))
    }

    fn take_hint(&mut self) -> Option<usize> {
        self.take_named(Role::Hint, 0.5)
            .or_else(|| self.take_named(Role::Translation, 0.5))
            .or_else(|| self.take(Column::names_language))
            .or_else(|| self.take_named(Role::Sentence, 0.5))
            .or_else(|| self.take(|column| column.has_words && column.role.is_none() && column.filled >= 0.5))
            .or_else(|| self.take_named(Role::Hint, 0.0))
            .or_else(|| self.take(|column| column.has_words && column.role != Some(Role::Other)))
    }
}

impl Columns {
    /// Gives each column its use: as the owner asks, or else as the header says, or else as the cells suggest.
    pub fn assign(cut: &Cut, outline: &Outline, options: &Options, doubts: &mut Vec<Doubt>) -> Result<Self> {
        let table = &cut.table;
        let rows: Vec<Row> = outline.rows(table, RowRole::Phrase).take(SAMPLE).collect();
        let asked = options.columns();
        let width = table.rows().map(Row::width).max().unwrap_or(0).min(MAX_COLUMNS);
        let is_out_of_range = options.phrase_column == Some(0) || asked.iter().flatten().any(|&column| column > width);
        if is_out_of_range && !rows.is_empty() {
            return Err(invalid_option(format!("The columns of this table are numbered from 1 to {width}.")));
        }
        let header = outline.header(table);
        let name = |index| header.map_or("", |header| header.cell(index));
        let declared = |index| cut.roles.iter().find(|(column, _)| *column == index).map(|&(_, role)| role);
        let all: Vec<Column> = (0..width).map(|index| Column::of(index, &rows, name(index), declared(index))).collect();
        let mut free = Free(all.iter().filter(|column| !asked.contains(&Some(column.index + 1))).collect());

        // The options count columns from 1, and 0 asks for none.
        let [asked_phrase, asked_hint, asked_category] = asked.map(|number| number.map(|it| it.checked_sub(1)));
        let named_phrase = asked_phrase.unwrap_or_else(|| free.take_named_phrase());
        let category = asked_category.unwrap_or_else(|| {
            free.take_named(Role::Category, 0.0).or_else(|| free.take_repeating(named_phrase.is_some()))
        });
        let phrase = named_phrase.or_else(|| free.take_guessed_phrase()).unwrap_or(0);
        let is_pair = cut.layout == Some(Layout::Pairs);
        let hint = asked_hint.unwrap_or_else(|| {
            // Dates and sums are hints too, but the counts in a frequency list are not.
            let could_be = |it: &Column| it.index == phrase + 1 && it.filled > 0.0 && it.role != Some(Role::Other);
            free.take_hint().or_else(|| free.take(|it| could_be(it) && (is_pair || !it.is_count && !it.repeats)))
        });
        let hint = hint.filter(|&column| column != phrase);
        let category = category.filter(|&column| column != phrase);
        let carries_category =
            category.is_some_and(|column| column < phrase && all.get(column).is_some_and(|it| it.is_sparse));
        let columns = Self { phrase, hint, category, carries_category };
        doubts.extend(columns.doubt(&all, options, header));
        Ok(columns)
    }

    /// The uses are sure if the header names them, or if there are only phrases with their hints after them.
    fn doubt(&self, all: &[Column], options: &Options, header: Option<Row>) -> Option<Doubt> {
        let phrase = all.get(self.phrase)?;
        let is_numbering = |column: &Column| column.is_count && column.index == 0;
        let is_other = |it: &&Column| it.filled > 0.0 && it.index != self.phrase && it.role != Some(Role::Other);
        let others: Vec<&Column> = all.iter().filter(is_other).filter(|column| !is_numbering(column)).collect();
        let unnamed: Vec<usize> = others.iter().filter(|it| it.role.is_none()).map(|it| it.index).collect();
        let named = |roles: &[Role]| others.iter().filter(|it| it.role.is_some_and(|it| roles.contains(&it))).count();
        // If the header has no cell above the rows' numbers, each name stands one column too far to the left.
        let is_short = |header: Row| all.iter().skip(header.filled_width()).any(|column| column.filled >= 0.5);
        let may_be_shifted = all[0].may_be_markers && header.is_some_and(is_short);
        let is_phrase_plain = match phrase.role {
            Some(Role::Phrase) => named(&[Role::Phrase]) == 0 && !may_be_shifted,
            _ => header.is_none() && phrase.is_brief && (unnamed.is_empty() || unnamed == [self.phrase + 1]),
        };
        if options.phrase_column.is_none() && !is_phrase_plain && !others.is_empty() {
            return Some(Doubt::PhraseColumn);
        }
        let languages = others.iter().filter(|column| column.names_language()).count();
        let hint_columns = named(&[Role::Hint, Role::Translation]) + languages;
        let are_others_plain = match unnamed[..] {
            // In `Animal, Sound` the name is one that is usually no hint.
            [] if self.hint.is_none() && all.iter().any(|it| it.index != self.phrase && it.could_be_hints()) => false,
            [] => hint_columns <= 1 && named(&[Role::Category]) <= 1,
            [only] => self.hint == Some(only) && hint_columns == 0 && !all[only].is_count,
            _ => false,
        };
        (options.hint_column.is_none() && !are_others_plain).then_some(Doubt::OtherColumns)
    }

    /// Says what each column was used for, and names those that were not.
    pub fn describe(&self, table: &Table, outline: &Outline, reading: &mut Reading) {
        let header = outline.header(table);
        reading.language = reading.language.or_else(|| Role::language_in(header?.cell(self.phrase)));
        let items = outline.rows(table, RowRole::Phrase);
        let used = [Some(self.phrase), self.hint, self.category];
        [reading.phrase_column, reading.hint_column, reading.category_column] = used.map(|it| Some(it? + 1));
        for column in 0..table.width() {
            let first = items.clone().map(|row| row.cell(column)).find(|cell| !cell.is_empty());
            let name = header.map(|header| header.cell(column)).filter(|name| !name.is_empty()).or(first);
            let name = excerpt(name.unwrap_or_default(), 30);
            if first.is_some() && !used.contains(&Some(column)) {
                reading.notes.push(format!("Column {} ({name}) is not used.", column + 1));
            }
            reading.columns.push(name);
        }
        if table.rows().any(|row| row.filled_width() > MAX_COLUMNS) {
            reading.notes.push(format!("Columns after the first {MAX_COLUMNS} are not used."));
        }
    }
}
