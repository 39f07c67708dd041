//! A text without the lines that only say how it is written: Excel's `sep=`, Anki's directives, Markdown's wrapping.

use parlour_core::budget::Budget;

use super::wrapping;
use crate::error::Result;
use crate::limits::{MAX_ENTRIES, MAX_TEXT_BYTES, too_heavy, too_many};
use crate::report::{cite, some_of};
use crate::roles::Role;
use crate::separator::Separator;
use crate::table::Table;

const UNBREAKING_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];

/// The text, and what it says of itself. Lines that are taken out are left blank, so that the others keep their numbers.
#[derive(Default)]
pub struct Source {
    pub(super) text: String,
    pub(super) separator: Option<Separator>,
    pub(super) is_html: Option<bool>,
    pub(super) roles: Vec<(usize, Role)>,
    /// Whether it begins as Parlour's own export does. Nothing is then taken out.
    pub(super) is_export: bool,
    /// Whether it was a sheet's one column.
    pub(super) is_sheet: bool,
    /// The number of its line, if it has just one.
    pub(super) only_line: Option<usize>,
    notes: Vec<String>,
    charged: usize,
}

impl Source {
    /// Takes a file's text, and pays for it and for the room to cut it.
    pub fn prepare(text: String, budget: &Budget) -> Result<Self> {
        const BYTES_PER_CELL: usize = 4;
        const BYTES_PER_ROW: usize = 40;
        let lines = text.lines().filter(|line| !line.trim().is_empty()).count();
        if lines > MAX_ENTRIES {
            return Err(too_many());
        }
        let cells = text.bytes().filter(|byte| b",;|\t".contains(byte)).count();
        budget.allocate(text.len()).map_err(too_heavy)?;
        budget
            .make_sure_of(4 * text.len() + 2 * (BYTES_PER_CELL * cells + BYTES_PER_ROW * lines))
            .map_err(too_heavy)?;
        let mut source = Self { charged: text.len(), text, ..Self::default() };
        source.is_export = source.text.starts_with("phrase,hint,category\n");
        if !source.is_export {
            // Word processors and web pages put these around dashes and before colons.
            if source.text.contains(UNBREAKING_SPACES) {
                source.text = source.text.replace(UNBREAKING_SPACES, " ");
            }
            source.text = wrapping::remove(source.text, &mut source.notes);
            source.take_directives();
            // A file that has been saved again may have another separator than it says.
            source.separator.take_if(|declared| !source.text.contains(declared.as_str()));
        }
        let mut filled = (1..).zip(source.text.lines()).filter(|(_, line)| !line.trim().is_empty());
        source.only_line = filled.next().filter(|_| filled.next().is_none()).map(|(number, _)| number);
        Ok(source)
    }

    /// The text of a sheet that has one column, since people keep whole lines such as `otter - swims` in one.
    pub fn of_column(table: &Table, budget: &Budget) -> Result<Option<Self>> {
        let column = table.row(0).map_or(0, |row| row.filled_width());
        let last_line = table.rows().map(|row| row.line()).max().unwrap_or(0);
        if last_line > MAX_TEXT_BYTES / 8 || table.rows().any(|row| row.is_wide() || row.filled_width() != column) {
            return Ok(None);
        }
        let (mut text, mut line) = (String::new(), 1);
        for row in table.rows() {
            text.extend(std::iter::repeat_n('\n', row.line().saturating_sub(line).max(usize::from(row.index > 0))));
            text.push_str(&row.first().replace('\n', " "));
            line = line.max(row.line());
        }
        Ok(Some(Self { is_sheet: true, ..Self::prepare(text, budget)? }))
    }

    /// Gives back its memory, and names what was taken out.
    pub fn finish(self, budget: &Budget) -> Vec<String> {
        budget.release(self.charged);
        self.notes
    }

    fn take_directives(&mut self) {
        let text = std::mem::take(&mut self.text);
        let lines = (1..).zip(text.split_inclusive('\n')).take(20);
        let taken: Vec<(usize, &str)> =
            lines.take_while(|(_, line)| line.trim().is_empty() || self.obey(line.trim())).collect();
        let cited =
            some_of(taken.iter().filter(|(_, line)| !line.trim().is_empty()).map(|&(number, line)| cite(number, line)));
        self.notes.extend(cited.map(|cited| format!("Taken as a setting: {cited}.")));
        let (length, blanks) = (taken.iter().map(|(_, line)| line.len()).sum::<usize>(), "\n".repeat(taken.len()));
        self.text = text;
        self.text.replace_range(..length, &blanks);
    }

    /// Takes note of a line, if it is a directive.
    fn obey(&mut self, line: &str) -> bool {
        if let Some(mark) = line
            .trim_matches('"')
            .strip_prefix("sep=")
            .filter(|mark| mark.chars().count() <= 1 && !mark.contains(char::is_alphanumeric))
        {
            self.separator = Some(Separator::of(if mark.is_empty() { "\t" } else { mark }));
            return true;
        }
        let Some((key, value)) = line.strip_prefix('#').and_then(|rest| rest.split_once(':')) else { return false };
        let column = value.trim().parse::<usize>().ok().and_then(|column| column.checked_sub(1));
        match key.to_ascii_lowercase().as_str() {
            "separator" if value.eq_ignore_ascii_case("colon") => self.separator = Some(Separator::of(":")),
            "separator" => {
                self.separator = Separator::try_from(if value.is_empty() { "tab" } else { value }.to_owned()).ok()
            }
            "html" => self.is_html = Some(value.trim().eq_ignore_ascii_case("true")),
            "columns" => {
                let names = value.split(['\t', ',', ';', '|']).enumerate();
                self.roles.extend(names.take(100).filter_map(|(column, name)| Some((column, Role::suggested(name)?))));
            }
            "deck column" => self.roles.splice(..0, column.map(|column| (column, Role::Category))).for_each(drop),
            "tags column" | "guid column" | "notetype column" => {
                self.roles.extend(column.map(|column| (column, Role::Other)))
            }
            "tags" | "deck" | "notetype" | "if matches" => {}
            _ => return false,
        }
        true
    }
}
