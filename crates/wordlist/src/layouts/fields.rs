//! Each part on a line of its own after its name: `Word: otter`, then `Hint: swims`.

use super::cut::{Cut, Text};
use crate::error::Result;
use crate::markers::unmarked;
use crate::options::Layout;
use crate::report::{cite, some_of};
use crate::roles::Role;
use crate::separator::Separator;
use crate::style::{self, share};
use crate::table::Table;

fn field(line: &str) -> Option<(Role, &str)> {
    let (name, value) = unmarked(line).split_once(':')?;
    Some((Role::suggested(name)?, value.trim())).filter(|(_, value)| !value.is_empty())
}

pub fn cut(text: &Text, _: &Separator) -> Result<Option<Cut>> {
    let fields = share(text.sample(), |line| field(line).is_some());
    let has_phrases =
        text.lines().take(200).filter_map(|(_, line)| field(line)).filter(|it| it.0 == Role::Phrase).count() > 1;
    if !text.is_worth(Layout::Fields, if has_phrases { fields - 0.3 } else { 0.0 }) {
        return Ok(None);
    }
    let (mut entries, mut left_out) = (Vec::<(usize, [&str; 3])>::new(), Vec::new());
    let mut category_above = "";
    // A category that comes before the first phrase is written above each, and not below.
    let is_category_first =
        text.lines().filter_map(|(_, line)| field(line)).next().is_some_and(|it| it.0 == Role::Category);
    for (number, line) in text.lines().filter(|(_, line)| !style::is_rule(line)) {
        match (field(line), entries.last_mut()) {
            (Some((Role::Phrase, phrase)), _) => entries.push((number, [phrase, "", category_above])),
            (Some((Role::Category, name)), _) if is_category_first => {
                category_above = &name[..name.floor_char_boundary(1000)]
            }
            (Some((Role::Category, name)), Some((_, [_, _, category @ ""]))) => *category = name,
            (Some((role, clue)), Some((_, [_, hint @ "", _]))) if !matches!(role, Role::Other | Role::Category) => {
                *hint = clue
            }
            _ => left_out.push((number, line)),
        }
    }
    let mut table = Table::default();
    entries.into_iter().try_for_each(|(number, cells)| table.push(number, cells))?;
    let cited = some_of(left_out.into_iter().map(|(number, line)| cite(number, line)));
    let note = cited.map(|cited| format!("Left out, as no phrase, first hint or category: {cited}."));
    Ok(Some(Cut::listed(Layout::Fields, table, 0.4 + 0.7 * fields, note)))
}
