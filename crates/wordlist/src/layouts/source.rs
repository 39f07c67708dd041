//! A text without the lines that only say how it is written: Excel's `sep=`, Anki's directives, Markdown's markup.

use std::collections::HashMap;

use parlour_core::budget::Budget;

use super::markup::{self, END_OF_BOLD};
use crate::error::Result;
use crate::limits::{MAX_TEXT_BYTES, check_count};
use crate::markers::{symbol, with_bullets_joined};
use crate::report::note_on_lines;
use crate::roles::Role;
use crate::separator::Separator;
use crate::table::Table;

/// The text, and what it says of itself. A line that is taken out is left blank, so that the others keep their numbers.
#[derive(Default)]
pub struct Source {
    pub text: String,
    pub(super) separator: Option<Separator>,
    pub(super) is_html: Option<bool>,
    /// What the text says that some of its columns hold.
    pub(super) roles: Vec<(usize, Role)>,
    /// How many bytes at the start of a trimmed line are in bold, by its number.
    pub(super) bold_lengths: HashMap<usize, usize>,
    /// Whether it was a sheet's one column.
    pub(super) is_sheet: bool,
    pub(super) notes: Vec<String>,
}

impl Source {
    /// Takes a file's text, if there is the memory to cut it.
    pub fn prepare(text: String, may_be_markdown: bool, budget: &Budget) -> Result<Self> {
        const BYTES_PER_CELL: usize = 4;
        const BYTES_PER_ROW: usize = 40;
        let lines = text.lines().filter(|line| !line.trim().is_empty()).count();
        check_count(lines)?;
        let cells = text.bytes().filter(|byte| b",;|\t".contains(byte)).count();
        let table_bytes = BYTES_PER_CELL * cells + BYTES_PER_ROW * lines;
        budget.check_available(5 * text.len() + 2 * table_bytes)?;
        let mut source = Self { text: with_bullets_joined(with_plain_marks(text)), ..Self::default() };
        if may_be_markdown {
            source.text = markup::remove(source.text, &mut source.notes);
        }
        source.take_ends_of_bold();
        source.take_directives();
        // A file that has been saved again may have another separator than it says.
        source.separator.take_if(|declared| !source.text.contains(declared.as_str()));
        Ok(source)
    }

    /// The text of a sheet that has one column, since people keep whole lines such as `otter - swims` in one.
    pub fn of_column(table: &Table, budget: &Budget) -> Result<Option<Self>> {
        // Each empty row becomes a blank line, which takes memory too.
        const MAX_LINES: usize = MAX_TEXT_BYTES / 8;
        let column = table.row(0).map_or(0, |row| row.filled_width());
        let last_line = table.rows().map(|row| row.line()).max().unwrap_or(0);
        let is_one_column = table.rows().all(|row| !row.is_wide() && row.filled_width() == column);
        if last_line > MAX_LINES || !is_one_column {
            return Ok(None);
        }
        let mut text = String::new();
        let mut line = 1;
        for row in table.rows() {
            text.push_str(&"\n".repeat(row.line().saturating_sub(line)));
            text.extend([&row.first().replace('\n', " "), "\n"]);
            line = line.max(row.line()) + 1;
        }
        Ok(Some(Self { is_sheet: true, ..Self::prepare(text, false, budget)? }))
    }

    fn take_ends_of_bold(&mut self) {
        if !self.text.contains(END_OF_BOLD) {
            return;
        }
        let bold_length = |(number, line): (usize, &str)| Some((number, line.trim().find(END_OF_BOLD)?));
        self.bold_lengths = (1..).zip(self.text.lines()).filter_map(bold_length).collect();
        self.text.retain(|letter| letter != END_OF_BOLD);
    }

    fn take_directives(&mut self) {
        let mut text = std::mem::take(&mut self.text);
        let lines = (1..).zip(text.split_inclusive('\n')).take(20);
        let is_blank = |line: &str| line.trim().is_empty();
        let top: Vec<_> = lines.take_while(|(_, line)| is_blank(line) || self.apply_directive(line.trim())).collect();
        let length: usize = top.iter().map(|(_, line)| line.len()).sum();
        let blanks = "\n".repeat(top.len());
        self.notes.extend(note_on_lines("Taken as a setting", top.into_iter().filter(|(_, line)| !is_blank(line))));
        text.replace_range(..length, &blanks);
        self.text = text;
    }

    /// Takes note of a line if it is a directive, and says whether it was.
    fn apply_directive(&mut self, line: &str) -> bool {
        if let Some(mark) = line.trim_matches('"').strip_prefix("sep=")
            && mark.chars().count() <= 1
            && !mark.contains(char::is_alphanumeric)
        {
            self.separator = Some(Separator::of(if mark.is_empty() { "\t" } else { mark }));
            return true;
        }
        let directive = line.strip_prefix('#').or_else(|| line.strip_prefix("\"#"));
        let Some((key, padded)) = directive.and_then(|rest| rest.split_once(':')) else { return false };
        // A spreadsheet pads each line to the width of its table.
        let value = match padded.trim_end_matches([',', ';', '\t', '"']) {
            "" => padded.get(..1).unwrap_or_default(),
            value => value,
        };
        let column = value.trim().parse::<usize>().ok().and_then(|column| column.checked_sub(1));
        match key.to_ascii_lowercase().as_str() {
            "separator" if value.eq_ignore_ascii_case("colon") => self.separator = Some(Separator::of(":")),
            "separator" => {
                let name = if value.is_empty() { "tab" } else { value };
                self.separator = Separator::try_from(name.to_owned()).ok();
            }
            "html" => self.is_html = Some(value.trim().eq_ignore_ascii_case("true")),
            "columns" => {
                let names = value.split(['\t', ',', ';', '|']).enumerate();
                self.roles.extend(names.take(100).filter_map(|(column, name)| Some((column, Role::suggested(name)?))));
            }
            // The first role that is given to a column counts, and a deck overrules the column's name.
            "deck column" => _ = self.roles.splice(..0, column.map(|column| (column, Role::Category))),
            "tags column" | "guid column" | "notetype column" => self.roles.extend(column.map(|it| (it, Role::Other))),
            "tags" | "deck" | "notetype" | "if matches" => {}
            _ => return false,
        }
        true
    }
}

/// A text without the spaces that do not break, and the symbol fonts, that come from word processors.
fn with_plain_marks(text: String) -> String {
    if text.is_ascii() {
        return text;
    }
    let plain = |mark| if matches!(mark, '\u{a0}' | '\u{202f}') { ' ' } else { symbol(mark, "") };
    text.chars().map(plain).collect()
}
