//! JSON as a table: a row for each string, pair or record, and a column for each of the records' keys.

use std::borrow::Cow;

use indexmap::{IndexMap, IndexSet};
use parlour_core::budget::Budget;
use serde_json::value::RawValue;

use crate::error::{ImportError, Result, unreadable};
use crate::limits::{MAX_CATEGORY_BYTES, MAX_COLUMNS, truncate};
use crate::report::{Doubt, Reading};
use crate::roles::Role;
use crate::table::Table;

const MAX_DEPTH: usize = 8;
/// Keys that hold a list without naming its category.
const WRAPPERS: [&str; 7] = ["data", "items", "list", "entries", "categories", "wordlist", "results"];
/// Keys that hold something about the list.
const ASIDES: [&str; 5] = ["about", "meta", "metadata", "info", "settings"];
/// Every table begins with these columns, whatever its records call them.
const COLUMNS: [(&str, Role); 3] = [("word", Role::Phrase), ("hint", Role::Hint), ("category", Role::Category)];

type Object<'a> = IndexMap<String, &'a RawValue>;

/// The JSON in a text that sets out to be JSON, without its comments or a fence that was copied from a chat.
pub fn within(text: &str) -> Option<Cow<'_, str>> {
    let is_aside = |line: &str| line.trim_start().starts_with("//") || line.trim_start().starts_with("```");
    let mut marks = text.lines().filter(|line| !is_aside(line)).flat_map(str::chars).filter(|c| !c.is_whitespace());
    let is_json = match (marks.next()?, marks.next()?) {
        ('[', '"' | '\'' | '{' | '[' | ']') | ('{', '"' | '\'' | '}') => true,
        // `[laughs]` is not.
        ('[', _) => serde_json::from_str::<&RawValue>(text).is_ok(),
        _ => false,
    };
    if is_json && text.lines().any(is_aside) {
        return Some(text.split_inclusive('\n').map(|line| if is_aside(line) { "\n" } else { line }).collect());
    }
    is_json.then_some(Cow::Borrowed(text))
}

/// The records of one JSON value, or of several in a row.
pub fn records(text: &str, reading: &mut Reading, budget: &Budget) -> Result<Table> {
    const BYTES_PER_ITEM: usize = 80;
    budget.check_available(3 * text.len() + BYTES_PER_ITEM * text.matches("\":").count())?;
    budget.check_available(3 * text.len() + 32 * text.matches(',').count())?;
    reading.format = "json";
    let names = COLUMNS.iter().map(|(name, _)| name.to_string()).collect();
    let mut walk = Walk { unread: text, line: 1, names, rows: Table::default(), reading, budget };
    for value in serde_json::Deserializer::from_str(text).into_iter() {
        walk.value(value.map_err(malformed)?, "", 0)?;
    }
    let header = (0, Vec::from_iter(walk.names.iter().map(String::as_str)));
    let rows = walk.rows.rows().map(|row| (row.line(), row.cells().collect()));
    Table::of(std::iter::once(header).chain(rows))
}

fn malformed(error: serde_json::Error) -> ImportError {
    unreadable(format!("This JSON has a mistake: {error}."))
}

fn parse<'a, T: serde::Deserialize<'a>>(value: &'a RawValue) -> Result<T> {
    serde_json::from_str(value.get()).map_err(malformed)
}

fn is_nested(value: &RawValue) -> bool {
    value.get().starts_with(['[', '{'])
}

/// A string, a number, or a short array of strings as a cell.
fn text_of(value: &RawValue) -> String {
    match value.get().as_bytes() {
        [b'"', ..] => parse(value).unwrap_or_default(),
        [b'[', rest @ ..] if rest.len() < 2000 => {
            let in_groups = |_| parse::<Vec<Vec<String>>>(value).map(|groups| groups.concat());
            parse::<Vec<String>>(value).or_else(in_groups).unwrap_or_default().join(", ")
        }
        [b'0'..=b'9' | b'-', ..] => value.get().to_owned(),
        _ => String::new(),
    }
}

/// A record's fields, with those of any object inside it, as in `{"en": {"word": "owl"}, "de": {"word": "Eule"}}`.
fn flattened<'a>(record: &Object<'a>) -> Vec<(String, &'a RawValue)> {
    let fields_of = |(key, &value): (&String, &&'a RawValue)| {
        let Ok(inner) = parse::<Object>(value) else { return vec![(key.clone(), value)] };
        let prefix = truncate(key, MAX_CATEGORY_BYTES);
        inner.into_iter().take(MAX_COLUMNS).map(|(name, value)| (format!("{prefix} {name}"), value)).collect()
    };
    record.iter().flat_map(fields_of).take(MAX_COLUMNS).collect()
}

fn has_field(object: &Object, roles: &[Role]) -> bool {
    let has_role = |key: &str| Role::suggested(key).is_some_and(|role| roles.contains(&role));
    object.iter().any(|(key, value)| has_role(key) && !is_nested(value))
}

struct Walk<'a> {
    /// The text from the latest row on, which is on `line`.
    unread: &'a str,
    line: usize,
    names: IndexSet<String>,
    rows: Table,
    reading: &'a mut Reading,
    budget: &'a Budget,
}

impl Walk<'_> {
    fn value(&mut self, value: &RawValue, category: &str, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(unreadable("This JSON is nested too deeply to be a list."));
        }
        if value.get().starts_with('{') {
            return self.object(value, category, depth);
        }
        if !is_nested(value) {
            return self.add(value, &[text_of(value).as_str(), "", category]);
        }
        let items: Vec<&RawValue> = parse(value)?;
        let cells_of = |item| parse::<Vec<String>>(item).unwrap_or_default();
        let width = items.first().map_or(0, |first| cells_of(first).len());
        let are_rows = (2..=MAX_COLUMNS).contains(&width) && items.iter().all(|item| cells_of(item).len() == width);
        // An array inside another may be a group of words, or one word with its hint and more.
        if !(are_rows && width == 2) && items.iter().any(|item| item.get().starts_with('[')) {
            self.reading.ask(if are_rows { Doubt::OtherColumns } else { Doubt::OddPhrases });
        }
        for item in items {
            if are_rows {
                let mut cells = cells_of(item);
                cells.extend((width == 2).then(|| category.to_owned()));
                self.add(item, &cells)?;
            } else {
                self.value(item, category, depth + 1)?;
            }
        }
        Ok(())
    }

    /// An object is one record, or else each of its keys is a word or the name of a group.
    fn object(&mut self, value: &RawValue, category: &str, depth: usize) -> Result<()> {
        let object: Object = parse(value)?;
        let has_groups = object.values().any(|value| is_nested(value));
        // At the top, {"word": "a unit of speech", "cat": "a pet"} is a list of words with their hints.
        let may_be_record = depth > 0 || object.len() == 1 || has_field(&object, &[Role::Hint, Role::Category]);
        let is_flat = !has_groups || (depth > 0 && object.values().all(|value| value.get().starts_with('{')));
        let is_like_others = is_flat && object.keys().next().is_some_and(|key| self.is_repeated(key));
        if may_be_record && (has_field(&object, &[Role::Phrase]) || is_like_others) {
            return self.record(value, "", &object, category);
        }
        let name = ["category", "name", "title"].iter().find_map(|key| object.get(*key)).map(|name| text_of(name));
        if depth == 0 && has_groups {
            self.reading.title.clone_from(&name);
            self.reading.language = object.get("language").and_then(|code| text_of(code).parse().ok());
        }
        for (key, &inner) in &object {
            let lowercase = key.to_lowercase();
            let is_wrapper = WRAPPERS.contains(&lowercase.as_str())
                || matches!(Role::named(key), Some(Role::Phrase | Role::Hint | Role::Category));
            let fields = parse::<Object>(inner).unwrap_or_default();
            let describes_key = fields.keys().all(|key| Role::suggested(key) != Some(Role::Phrase))
                && has_field(&fields, &[Role::Hint, Role::Translation]);
            if !has_groups {
                self.add(inner, &[key.as_str(), &text_of(inner), category])?;
            } else if describes_key && !is_wrapper && fields.len() < 10 {
                self.record(inner, key, &fields, category)?;
            } else if is_nested(inner) && !ASIDES.contains(&lowercase.as_str()) {
                drop(fields);
                let outer = name.as_deref().filter(|_| depth > 0).unwrap_or(category);
                self.value(inner, if is_wrapper { outer } else { key }, depth + 1)?;
            }
        }
        Ok(())
    }

    /// Whether a key has been a field's name, or stands twice in the next few kilobytes, as the name of a field does.
    fn is_repeated(&self, key: &str) -> bool {
        let prefix = format!("{key} ");
        let is_known = self.names.contains(key) || self.names.iter().any(|name| name.starts_with(&prefix));
        is_known || truncate(self.unread, 8000).matches(&format!("\"{key}\"")).nth(1).is_some()
    }

    fn record(&mut self, at: &RawValue, word: &str, fields: &Object, category: &str) -> Result<()> {
        let mut cells = vec![word.to_owned(), String::new(), String::new()];
        for (key, value) in &flattened(fields) {
            let role = if key == "name" || key == "title" { Some(Role::Phrase) } else { Role::named(key) };
            let is_free = |column: &usize| cells[*column].is_empty() && role == Some(COLUMNS[*column].1);
            let mut column = (0..COLUMNS.len()).find(is_free).or_else(|| self.names.get_index_of(key));
            if column.is_none() && self.names.len() < MAX_COLUMNS {
                column = Some(self.names.insert_full(key.clone()).0);
            }
            if let Some(column) = column {
                cells.resize(cells.len().max(column + 1), String::new());
                cells[column] = text_of(value);
            }
        }
        if cells[2].is_empty() {
            cells[2] = truncate(category, MAX_CATEGORY_BYTES).to_owned();
        }
        self.add(at, &cells)
    }

    fn add(&mut self, at: &RawValue, cells: &[impl AsRef<str>]) -> Result<()> {
        let offset = at.get().as_ptr().addr().saturating_sub(self.unread.as_ptr().addr());
        let (passed, unread) = self.unread.split_at(offset);
        self.line += passed.matches('\n').count();
        self.unread = unread;
        self.budget.check_available(3 * self.rows.bytes())?;
        self.rows.push(self.line, cells)
    }
}
