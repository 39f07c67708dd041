//! Each part on a line of its own after its name: `Word: otter`, then `Hint: swims`.

use super::cut::{Cut, Text};
use crate::error::Result;
use crate::limits::{MAX_CATEGORY_BYTES, truncate};
use crate::markers::without_marker;
use crate::options::Layout;
use crate::report::note_on_lines;
use crate::roles::Role;
use crate::separator::Separator;
use crate::style::{self, share};
use crate::table::Table;

struct Record<'a> {
    line: usize,
    phrase: &'a str,
    hint: &'a str,
    category: &'a str,
}

fn field(line: &str) -> Option<(Role, &str)> {
    let (name, value) = without_marker(line).split_once(':')?;
    let role = Role::suggested(name)?;
    let value = value.trim();
    if value.is_empty() { None } else { Some((role, value)) }
}

pub fn cut(text: &Text, _: &Separator) -> Result<Option<Cut>> {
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
    let mut records: Vec<Record> = Vec::new();
    let mut left_out = Vec::new();
    for (number, line) in text.lines().filter(|(_, line)| !style::is_rule(line)) {
        match (field(line), records.last_mut()) {
            (Some((Role::Phrase, phrase)), _) => {
                records.push(Record { line: number, phrase, hint: "", category: category_above })
            }
            (Some((Role::Category, name)), _) if is_category_first => {
                category_above = truncate(name, MAX_CATEGORY_BYTES)
            }
            (Some((Role::Category, name)), Some(record)) if record.category.is_empty() => record.category = name,
            (Some((Role::Category | Role::Other, _)), _) => left_out.push((number, line)),
            (Some((_, hint)), Some(record)) if record.hint.is_empty() => record.hint = hint,
            _ => left_out.push((number, line)),
        }
    }
    let mut table = Table::default();
    for record in records {
        table.push(record.line, [record.phrase, record.hint, record.category])?;
    }
    let note = note_on_lines("Left out, as no phrase, first hint or category", left_out);
    Ok(Some(Cut::listed(Layout::Fields, table, 0.4 + 0.7 * fields, note)))
}
