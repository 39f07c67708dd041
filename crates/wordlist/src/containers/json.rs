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
use crate::limits::{Reservation, unreadable};
use crate::report::{Entry, Reading, excerpt, list_some};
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
    let json = if text.lines().any(is_aside) {
        text.split_inclusive('\n').map(|line| if is_aside(line) { "\n" } else { line }).collect()
    } else {
        Cow::Borrowed(text)
    };
    is_json(&json).then_some(json)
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
    let lines = LineIndex::of(text);
    let reservation = Reservation::of(text, budget)?;
    let mut walk = Walk { text, lines, entries: Vec::new(), unused_keys: IndexSet::new(), reading, reservation };
    for value in serde_json::Deserializer::from_str(text).into_iter() {
        walk.value(value.map_err(malformed)?, None, 0)?;
    }
    if let Some(keys) = list_some(walk.unused_keys.iter().map(|key| format!("“{key}”"))) {
        walk.reading.notes.push(format!("These fields are not used: {keys}."));
    }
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
#[derive(Clone)]
struct Field<'a> {
    key: &'a str,
    text: String,
}

fn first_field<'a>(object: &'a Object, is_wanted: impl Fn(&str) -> bool) -> Option<Field<'a>> {
    let mut wanted = object.iter().filter(|(key, _)| is_wanted(key));
    wanted.find_map(|(key, value)| Some(Field { key, text: string(value)? }))
}

/// The first string under a key that has this role.
fn field<'a>(object: &'a Object, role: Role) -> Option<Field<'a>> {
    let exact = first_field(object, |key| Role::named(key) == Some(role));
    exact.or_else(|| first_field(object, |key| Role::suggested(key) == Some(role)))
}

/// Whether an array's items are objects of one shape, whose keys are therefore the names of fields.
fn are_records<'a>(items: &[&'a RawValue]) -> bool {
    const MAX_RECORD_BYTES: usize = 1 << 16;
    let as_record = |item: &'a RawValue| -> Option<Object<'a>> {
        if item.get().len() >= MAX_RECORD_BYTES {
            return None;
        }
        serde_json::from_str(item.get()).ok()
    };
    let [first, second, ..] = items else { return false };
    match (as_record(first), as_record(second)) {
        (Some(first), Some(second)) => first.keys().next() == second.keys().next(),
        _ => false,
    }
}

/// Counts the items of an array or an object, so that one with millions is refused before it takes any memory.
struct Length;

impl<'de> Visitor<'de> for Length {
    type Value = usize;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("an array or an object")
    }

    fn visit_seq<Items: SeqAccess<'de>>(self, mut items: Items) -> Result<usize, Items::Error> {
        let mut count = 0;
        while items.next_element::<IgnoredAny>()?.is_some() {
            count += 1;
        }
        Ok(count)
    }

    fn visit_map<Items: MapAccess<'de>>(self, mut items: Items) -> Result<usize, Items::Error> {
        let mut count = 0;
        while items.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {
            count += 1;
        }
        Ok(count)
    }
}

struct Walk<'a> {
    text: &'a str,
    lines: LineIndex<'a>,
    reservation: Reservation<'a>,
    entries: Vec<Entry>,
    unused_keys: IndexSet<String>,
    reading: &'a mut Reading,
}

/// What an object's neighbours in an array show about its keys.
#[derive(PartialEq)]
enum Keys {
    /// The keys are the names of fields.
    NameFields,
    /// The keys may be phrases.
    Unknown,
}

impl Walk<'_> {
    fn count(&mut self, nested: &RawValue) -> Result<()> {
        let length = serde_json::Deserializer::from_str(nested.get()).deserialize_any(Length).map_err(malformed)?;
        self.reservation.reach(self.entries.len().max(length))
    }

    fn value(&mut self, value: &RawValue, category: Option<&str>, depth: usize) -> Result<()> {
        if is_nested(value) {
            self.count(value)?;
        }
        match value.get().bytes().next() {
            _ if depth > MAX_DEPTH => self.add(value, Err("it is nested too deeply")),
            Some(b'[') => self.array(value, category, depth),
            Some(b'{') => self.object(value, category, depth, Keys::Unknown),
            _ => match string(value) {
                Some(text) => self.phrase(value, text, None, category),
                None => self.add(value, Err("it is not text")),
            },
        }
    }

    fn array(&mut self, value: &RawValue, category: Option<&str>, depth: usize) -> Result<()> {
        let items: Vec<&RawValue> = serde_json::from_str(value.get()).map_err(malformed)?;
        if let Some(pairs) = pairs(&items) {
            for (item, (text, hint)) in items.iter().zip(pairs) {
                self.phrase(item, text, Some(hint), category)?;
            }
            return Ok(());
        }
        let are_records = are_records(&items);
        for item in items {
            if are_records && item.get().starts_with('{') {
                self.count(item)?;
                self.object(item, category, depth + 1, Keys::NameFields)?;
            } else {
                self.value(item, category, depth + 1)?;
            }
        }
        Ok(())
    }

    /// An object is one entry, or phrases with their hints, or a group that holds other values.
    fn object(&mut self, value: &RawValue, category: Option<&str>, depth: usize, keys: Keys) -> Result<()> {
        let object: Object = serde_json::from_str(value.get()).map_err(malformed)?;
        let name = first_field(&object, |key| NAMES.contains(&key));
        let hint = field(&object, Role::Hint);
        let own_category = field(&object, Role::Category);
        let is_group = object.values().any(|value| is_nested(value));
        // At the top, {"word": "a unit of speech", "cat": "a pet"} is a list of words with their hints.
        let has_known_field = hint.is_some() || own_category.is_some();
        let is_record = depth > 0 || object.len() == 1 || has_known_field;
        let unnamed_field = |taken: &str| {
            if keys != Keys::NameFields || is_group {
                return None;
            }
            first_field(&object, |key| key != taken && matches!(Role::suggested(key), None | Some(Role::Language(_))))
        };
        let name_as_phrase = if is_group { None } else { name.clone() };
        let phrase = field(&object, Role::Phrase).or(name_as_phrase).or_else(|| unnamed_field(""));
        if is_record && let Some(phrase) = phrase {
            let hint = hint
                .or_else(|| field(&object, Role::Translation))
                .or_else(|| field(&object, Role::Sentence))
                .or_else(|| unnamed_field(phrase.key));
            self.note_unused_keys(&object, [Some(&phrase), hint.as_ref(), own_category.as_ref()]);
            let category = own_category.as_ref().map(|own| own.text.as_str()).or(category);
            return self.phrase(value, phrase.text, hint.map(|hint| hint.text), category);
        }
        if !is_group {
            // Among words with their hints, some may be words such as "question" or "group".
            let are_keys_fields = keys == Keys::NameFields || object.keys().all(|key| Role::suggested(key).is_some());
            if has_known_field && depth > 0 && are_keys_fields {
                return self.add(value, Err("it has no word or phrase"));
            }
            for (text, hint) in object {
                self.phrase(hint, text, string(hint), category)?;
            }
            return Ok(());
        }
        let mut group_name = own_category.map(|own| own.text);
        let name = name.map(|name| name.text);
        if depth == 0 {
            self.reading.title = name;
            self.reading.language = object.get("language").and_then(|code| string(code)?.parse().ok());
        } else {
            group_name = group_name.or(name);
        }
        for (key, inner) in object.iter().filter(|(_, value)| is_nested(value)) {
            let is_wrapper = matches!(Role::named(key), Some(Role::Phrase | Role::Hint | Role::Category))
                || WRAPPERS.contains(&key.to_lowercase().as_str());
            let category = if is_wrapper { group_name.as_deref().or(category) } else { Some(key.as_str()) };
            self.value(inner, category, depth + 1)?;
        }
        Ok(())
    }

    fn note_unused_keys(&mut self, object: &Object, used: [Option<&Field>; 3]) {
        let is_used = |key: &str| used.iter().flatten().any(|field| field.key == key);
        let room = MAX_KEYS_NAMED.saturating_sub(self.unused_keys.len());
        for key in object.keys().filter(|key| !is_used(key)).take(room) {
            self.unused_keys.insert(excerpt(key, 30));
        }
    }

    fn phrase(&mut self, at: &RawValue, text: String, hint: Option<String>, category: Option<&str>) -> Result<()> {
        // Each entry gets a copy, so a huge key must not be copied whole. What is left is still too long to pass.
        let category: Option<String> = category.map(|name| name.chars().take(200).collect());
        self.reservation.add_text(category.as_ref().map_or(0, String::len))?;
        self.add(at, Ok(Phrase { text, hint, category }))
    }

    fn add(&mut self, at: &RawValue, phrase: Result<Phrase, &'static str>) -> Result<()> {
        let offset = at.get().as_ptr().addr() - self.text.as_ptr().addr();
        self.entries.push(Entry { line: self.lines.line(offset), phrase });
        self.reservation.reach(self.entries.len())
    }
}

/// The items as phrases with hints, if every one is a pair of strings.
fn pairs(items: &[&RawValue]) -> Option<Vec<(String, String)>> {
    items.iter().map(|item| serde_json::from_str(item.get()).ok()).collect()
}
