//! JSON: strings, objects with a phrase and its hint, and categories that hold either.

use indexmap::IndexMap;
use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::columns::Role;
use super::{Entry, LineIndex, Reading, Tally, charge, unreadable};
use crate::base::failure::{Failure, Result};
use crate::games::hangman::Phrase;

const MAX_DEPTH: usize = 6;
/// Keys that hold a list without naming its category.
const WRAPPERS: [&str; 7] = ["data", "items", "list", "entries", "categories", "wordlist", "results"];
/// Keys that name whatever object they are in.
const NAMES: [&str; 2] = ["name", "title"];

type Object<'a> = IndexMap<String, &'a RawValue>;

/// Whether the text sets out to be JSON. `[laughs]` does not.
pub fn is_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    match (marks.next(), marks.next()) {
        (Some('['), Some('"' | '\'' | '{' | '[' | ']')) | (Some('{'), Some('"' | '\'' | '}')) => true,
        (Some('['), _) => serde_json::from_str::<&RawValue>(text).is_ok(),
        _ => false,
    }
}

/// The entries of one JSON value, or of several in a row.
pub fn entries(text: &str, reading: &mut Reading, tally: Tally) -> Result<Vec<Entry>> {
    reading.format = "json";
    let mut walk = Walk { text, lines: LineIndex::of(text), entries: Vec::new(), reading, tally };
    for value in serde_json::Deserializer::from_str(text).into_iter() {
        walk.value(value.map_err(malformed)?, None, 0)?;
    }
    Ok(walk.entries)
}

fn malformed(error: serde_json::Error) -> Failure {
    unreadable(format!("This JSON has a mistake: {error}."))
}

fn string(value: &RawValue) -> Option<String> {
    serde_json::from_str(value.get()).ok()
}

fn is_nested(value: &RawValue) -> bool {
    value.get().starts_with(['[', '{'])
}

/// The first string under a key that has this role.
fn field(object: &Object, role: Role) -> Option<String> {
    let by = |reads: fn(&str) -> Option<Role>| {
        object.iter().filter(|(key, _)| reads(key) == Some(role)).find_map(|(_, value)| string(value))
    };
    by(Role::named).or_else(|| by(Role::suggested))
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
    reading: &'a mut Reading,
}

impl Walk<'_> {
    fn value(&mut self, value: &RawValue, category: Option<&str>, depth: usize) -> Result<()> {
        if is_nested(value) {
            let length = serde_json::Deserializer::from_str(value.get()).deserialize_any(Length).map_err(malformed)?;
            self.tally.reach(self.entries.len().max(length))?;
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
                items.into_iter().try_for_each(|item| self.value(item, category, depth + 1))
            }
            Some(b'{') => self.object(value, category, depth),
            _ => match string(value) {
                Some(text) => self.phrase(value, text, None, category),
                None => self.add(value, Err("it is not text")),
            },
        }
    }

    fn object(&mut self, value: &RawValue, category: Option<&str>, depth: usize) -> Result<()> {
        let object: Object = serde_json::from_str(value.get()).map_err(malformed)?;
        let name = NAMES.iter().find_map(|key| string(object.get(*key)?));
        let (hint, own_category) = (field(&object, Role::Hint), field(&object, Role::Category));
        let is_group = object.values().any(|value| is_nested(value));
        // At the top, {"word": "a unit of speech", "cat": "a pet"} is a list of words with their hints.
        let is_record = depth > 0 || object.len() == 1 || hint.is_some() || own_category.is_some();
        if let Some(text) = field(&object, Role::Phrase).or(name.clone().filter(|_| !is_group)).filter(|_| is_record) {
            return self.phrase(value, text, hint, own_category.as_deref().or(category));
        }
        if !is_group && hint.or(own_category.clone()).is_some() && depth > 0 {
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
            let is_wrapper = Role::named(key).is_some() || WRAPPERS.contains(&key.to_lowercase().as_str());
            self.value(inner, if is_wrapper { group.as_deref().or(category) } else { Some(key) }, depth + 1)?;
        }
        Ok(())
    }

    fn phrase(&mut self, at: &RawValue, text: String, hint: Option<String>, category: Option<&str>) -> Result<()> {
        // Each entry gets a copy, so a huge key must not be copied whole. What is left is still too long to pass.
        let category: Option<String> = category.map(|name| name.chars().take(200).collect());
        charge(self.tally.budget, category.as_ref().map_or(0, String::len), 0)?;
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
