//! JSON: strings, objects with a phrase and its hint, and categories that hold either.

use std::borrow::Cow;

use indexmap::{IndexMap, IndexSet};
use parlour_core::budget::Budget;
use parlour_hangman::Phrase;
use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::line_index::LineIndex;
use crate::error::{ImportError, Result};
use crate::limits::{Tally, unreadable};
use crate::report::{Entry, Reading, excerpt, some_of};
use crate::roles::Role;

const MAX_DEPTH: usize = 6;
const MAX_KEYS_NAMED: usize = 30;
/// Keys that hold a list without naming its category.
const WRAPPERS: [&str; 7] = ["data", "items", "list", "entries", "categories", "wordlist", "results"];
/// Keys that name whatever object they are in.
const NAMES: [&str; 2] = ["name", "title"];

type Object<'a> = IndexMap<String, &'a RawValue>;

/// The JSON in a text that is JSON, without the lines of comments, or of a fence that was copied from a chat.
pub fn within(text: &str) -> Option<Cow<'_, str>> {
    let is_aside = |line: &str| line.trim_start().starts_with("//") || line.trim_start().starts_with("```");
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !is_aside(line))?;
    if !first.starts_with(['[', '{']) {
        return None;
    }
    let blanked = || text.split_inclusive('\n').map(|line| if is_aside(line) { "\n" } else { line }).collect();
    Some(if text.lines().any(is_aside) { blanked() } else { Cow::Borrowed(text) }).filter(|json| is_json(json))
}

/// Whether the text sets out to be JSON. `[laughs]` does not.
fn is_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    match (marks.next(), marks.next()) {
        (Some('['), Some('"' | '\'' | '{' | '[' | ']')) | (Some('{'), Some('"' | '\'' | '}')) => true,
        (Some('['), _) => serde_json::from_str::<&RawValue>(text).is_ok(),
        _ => false,
    }
}

/// The entries of one JSON value, or of several in a row.
pub fn entries(text: &str, reading: &mut Reading, budget: &Budget) -> Result<Vec<Entry>> {
    reading.format = "json";
    let (lines, tally) = (LineIndex::of(text), Tally::of(text, budget)?);
    let mut walk = Walk { text, lines, entries: Vec::new(), unused_keys: IndexSet::new(), reading, tally };
    for value in serde_json::Deserializer::from_str(text).into_iter() {
        walk.value(value.map_err(malformed)?, None, 0)?;
    }
    let unused = some_of(walk.unused_keys.iter().map(|key| format!("“{key}”")));
    walk.reading.notes.extend(unused.map(|keys| format!("These fields are not used: {keys}.")));
    Ok(walk.entries)
}

fn malformed(error: serde_json::Error) -> ImportError {
    unreadable(format!("This JSON has a mistake: {error}."))
}

fn string(value: &RawValue) -> Option<String> {
    serde_json::from_str(value.get()).ok()
}

fn is_nested(value: &RawValue) -> bool {
    value.get().starts_with(['[', '{'])
}

/// A key, and the string under it.
type Field<'a> = (&'a str, String);

fn first_field<'a>(object: &'a Object, is_wanted: impl Fn(&str) -> bool) -> Option<Field<'a>> {
    object.iter().filter(|(key, _)| is_wanted(key)).find_map(|(key, value)| Some((key.as_str(), string(value)?)))
}

/// The first string under a key that has this role.
fn field<'a>(object: &'a Object, role: Role) -> Option<Field<'a>> {
    let by = |reads: fn(&str) -> Option<Role>| first_field(object, |key| reads(key) == Some(role));
    by(Role::named).or_else(|| by(Role::suggested))
}

/// Whether an array's items are objects of one shape, whose keys are therefore the names of fields.
fn are_records(items: &[&RawValue]) -> bool {
    let keys = |item: &RawValue| {
        let object: Object = serde_json::from_str(Some(item.get()).filter(|text| text.len() < 1 << 16)?).ok()?;
        Some(object.into_keys().next())
    };
    matches!(items, [first, second, ..] if keys(first).is_some() && keys(first) == keys(second))
}

/// Counts the items of an array or an object, so that one with millions is refused before it takes any memory.
struct Length;

impl<'de> Visitor<'de> for Length {
    type Value = usize;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("an array or an object")
    }

    fn visit_seq<Items: SeqAccess<'de>>(self, mut items: Items) -> Result<usize, Items::Error> {
        std::iter::from_fn(|| items.next_element::<IgnoredAny>().transpose()).map(|item| item.map(|_| 1)).sum()
    }

    fn visit_map<Items: MapAccess<'de>>(self, mut items: Items) -> Result<usize, Items::Error> {
        std::iter::from_fn(|| items.next_entry::<IgnoredAny, IgnoredAny>().transpose())
            .map(|item| item.map(|_| 1))
            .sum()
    }
}

struct Walk<'a> {
    text: &'a str,
    lines: LineIndex<'a>,
    tally: Tally<'a>,
    entries: Vec<Entry>,
    unused_keys: IndexSet<String>,
    reading: &'a mut Reading,
}

/// What the objects around one show of its keys.
#[derive(PartialEq)]
enum Keys {
    NameFields,
    /// They may be phrases.
    Unknown,
}

impl Walk<'_> {
    fn count(&mut self, nested: &RawValue) -> Result<()> {
        let length = serde_json::Deserializer::from_str(nested.get()).deserialize_any(Length).map_err(malformed)?;
        self.tally.reach(self.entries.len().max(length))
    }

    fn value(&mut self, value: &RawValue, category: Option<&str>, depth: usize) -> Result<()> {
        if is_nested(value) {
            self.count(value)?;
        }
        match value.get().bytes().next() {
            _ if depth > MAX_DEPTH => self.add(value, Err("it is nested too deeply")),
            Some(b'[') => {
                let items: Vec<&RawValue> = serde_json::from_str(value.get()).map_err(malformed)?;
                if let Some(pairs) = pairs(&items) {
                    return items
                        .iter()
                        .zip(pairs)
                        .try_for_each(|(at, (text, hint))| self.phrase(at, text, Some(hint), category));
                }
                let are_records = are_records(&items);
                items.into_iter().try_for_each(|item| match item.get().starts_with('{') && are_records {
                    true => self.count(item).and_then(|()| self.object(item, category, depth + 1, Keys::NameFields)),
                    false => self.value(item, category, depth + 1),
                })
            }
            Some(b'{') => self.object(value, category, depth, Keys::Unknown),
            _ => match string(value) {
                Some(text) => self.phrase(value, text, None, category),
                None => self.add(value, Err("it is not text")),
            },
        }
    }

    fn object(&mut self, value: &RawValue, category: Option<&str>, depth: usize, keys: Keys) -> Result<()> {
        let object: Object = serde_json::from_str(value.get()).map_err(malformed)?;
        let name = first_field(&object, |key| NAMES.contains(&key));
        let (hint, own_category) = (field(&object, Role::Hint), field(&object, Role::Category));
        let is_group = object.values().any(|value| is_nested(value));
        // At the top, {"word": "a unit of speech", "cat": "a pet"} is a list of words with their hints.
        let is_record = depth > 0 || object.len() == 1 || hint.is_some() || own_category.is_some();
        let unnamed = |taken: &str| {
            let is_free = |key: &str| key != taken && matches!(Role::suggested(key), None | Some(Role::Language(_)));
            first_field(&object, is_free).filter(|_| keys == Keys::NameFields && !is_group)
        };
        let phrase = field(&object, Role::Phrase).or(name.clone().filter(|_| !is_group)).or_else(|| unnamed(""));
        if let Some((key, text)) = phrase.filter(|_| is_record) {
            let hint = hint.or_else(|| field(&object, Role::Translation)).or_else(|| field(&object, Role::Sentence));
            let hint = hint.or_else(|| unnamed(key));
            let used = [Some(key), hint.as_ref().map(|it| it.0), own_category.as_ref().map(|it| it.0)];
            let room = MAX_KEYS_NAMED.saturating_sub(self.unused_keys.len());
            self.unused_keys
                .extend(object.keys().filter(|it| !used.contains(&Some(it))).take(room).map(|it| excerpt(it, 30)));
            return self.phrase(
                value,
                text,
                hint.map(|it| it.1),
                own_category.as_ref().map(|it| it.1.as_str()).or(category),
            );
        }
        let [name, hint, own_category] = [name, hint, own_category].map(|field| Some(field?.1));
        // Among words with their hints, some may be words such as "question" or "group".
        let is_named_throughout = keys == Keys::NameFields || object.keys().all(|key| Role::suggested(key).is_some());
        if !is_group && (hint.is_some() || own_category.is_some()) && depth > 0 && is_named_throughout {
            return self.add(value, Err("it has no word or phrase"));
        }
        if !is_group {
            return object.into_iter().try_for_each(|(text, hint)| self.phrase(hint, text, string(hint), category));
        }
        if depth == 0 {
            self.reading.title.clone_from(&name);
            self.reading.language = object.get("language").and_then(|code| string(code)?.parse().ok());
        }
        let group = own_category.or(name.filter(|_| depth > 0));
        for (key, inner) in object.iter().filter(|(_, value)| is_nested(value)) {
            let is_wrapper = matches!(Role::named(key), Some(Role::Phrase | Role::Hint | Role::Category))
                || WRAPPERS.contains(&key.to_lowercase().as_str());
            self.value(inner, if is_wrapper { group.as_deref().or(category) } else { Some(key) }, depth + 1)?;
        }
        Ok(())
    }

    fn phrase(&mut self, at: &RawValue, text: String, hint: Option<String>, category: Option<&str>) -> Result<()> {
        // Each entry gets a copy, so a huge key must not be copied whole. What is left is still too long to pass.
        let category: Option<String> = category.map(|name| name.chars().take(200).collect());
        self.tally.add_text(category.as_ref().map_or(0, String::len))?;
        self.add(at, Ok(Phrase { text, hint, category }))
    }

    fn add(&mut self, at: &RawValue, phrase: Result<Phrase, &'static str>) -> Result<()> {
        let offset = at.get().as_ptr().addr() - self.text.as_ptr().addr();
        self.entries.push(Entry { line: self.lines.line(offset), phrase });
        self.tally.reach(self.entries.len())
    }
}

/// The items as phrases with hints, if every one is a pair of strings.
fn pairs(items: &[&RawValue]) -> Option<Vec<(String, String)>> {
    items.iter().map(|item| serde_json::from_str(item.get()).ok()).collect()
}
