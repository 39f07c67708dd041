//! Each part on a line of its own after its name: `Word: otter`, then `Hint: swims`.

use super::cut::{Cut, Text};
use crate::error::Result;
use crate::markers::without_marker;
use crate::options::Layout;
use crate::roles::Role;
use crate::style::{self, share};
use crate::table::Table;

fn field(line: &str) -> Option<(Role, &str)> {
    let (name, value) = without_marker(line).split_once(':')?;
    if value.is_empty() { None } else { Some((Role::suggested(name)?, value.trim())) }
}

pub fn cut(text: &Text) -> Result<Option<Cut>> {
    let role_of = |(_, line): (usize, &str)| field(line).map(|(role, _)| role);
    let fields = share(text.sample(), |line| field(line).is_some());
    let phrases = text.lines().take(200).filter_map(role_of).filter(|&role| role == Role::Phrase).count();
    let evidence = if phrases > 1 { fields - 0.3 } else { 0.0 };
    if !text.is_worth_trying(Layout::Fields, evidence) {
        return Ok(None);
    }
    // If a category comes before the first phrase, each category is written above its phrases.
    let is_category_first = text.lines().find_map(role_of) == Some(Role::Category);
    let mut category_above = "";
    // Each record is its line, with its phrase, hint and category.
    let mut records: Vec<(usize, [&str; 3])> = Vec::new();
    let mut left_out = Vec::new();
    for (number, line) in text.lines().filter(|(_, line)| !style::is_rule(line)) {
        match (field(line), records.last_mut()) {
            (Some((Role::Phrase, phrase)), _) => records.push((number, [phrase, "", category_above])),
            (Some((Role::Category, name)), _) if is_category_first => category_above = name,
            (Some((Role::Category, name)), Some((_, [_, _, category @ ""]))) => *category = name,
            (Some((Role::Category | Role::Other, _)), _) => left_out.push((number, line)),
            (Some((_, text)), Some((_, [_, hint @ "", _]))) => *hint = text,
            _ => left_out.push((number, line)),
        }
    }
    let table = Table::of(records.into_iter())?;
    Ok(Some(Cut::listed(Layout::Fields, table, 0.4 + 0.7 * fields).leaving_out(left_out)))
}
