//! Which keys a story file has, and what each holds.
//!
//! Serde stops at a file's first fault. This finds them all, and mends or removes each so that the rest can be read.

use Shape::{Attributes, Exit, Line, Lines, Named, Prose, Rules, Table, Whole, YesOrNo};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Loader, Span};
use crate::direction::Direction;
use crate::story::notes::{closest_name, suggestion};

/// What a key holds.
#[derive(Clone, Copy)]
enum Shape {
    Line,
    /// A string, or a list of them.
    Lines,
    YesOrNo,
    Whole(i64, i64),
    Prose,
    Attributes,
    Exit,
    Rules,
    Table(&'static Keys),
    /// A table whose keys the author chooses.
    Named(&'static Shape),
}

/// The keys of one kind of table.
struct Keys {
    /// What the author calls such a table.
    kind: &'static str,
    required: &'static [&'static str],
    /// The keys of format 1, and those that format 2 adds.
    by_format: [&'static [(&'static str, Shape)]; 2],
}

const AMOUNT: Shape = Whole(-9999, 9999);
const TURNS: Shape = Whole(1, 999);

#[rustfmt::skip]
const STORY: Keys = Keys { kind: "The story", required: &["title", "start", "places"], by_format: [
    &[
        ("format", Whole(1, 2)), ("title", Line), ("blurb", Line), ("intro", Line), ("start", Line),
        ("places", Named(&Table(&PLACE))), ("things", Named(&Table(&THING))), ("scenery", Named(&Prose)),
        ("rules", Rules), ("verbs", Named(&Lines)), ("voice", Named(&Line)),
    ],
    &[("author", Line), ("player", Prose), ("numbers", Named(&Table(&NUMBER))), ("endings", Named(&Line))],
] };
#[rustfmt::skip]
const PLACE: Keys = Keys { kind: "A place", required: &["description"], by_format: [
    &[("name", Line), ("description", Prose), ("dark", YesOrNo), ("exits", Named(&Exit)), ("scenery", Named(&Prose))],
    &[],
] };
#[rustfmt::skip]
const EXIT: Keys = Keys { kind: "An exit", required: &["to"], by_format: [
    &[("to", Line), ("door", Line), ("if", Lines), ("else", Prose), ("say", Prose)],
    &[],
] };
#[rustfmt::skip]
const THING: Keys = Keys { kind: "A thing", required: &[], by_format: [
    &[
        ("name", Line), ("words", Lines), ("description", Prose), ("here", Prose), ("text", Prose), ("talk", Prose),
        ("in", Lines), ("is", Attributes), ("key", Line), ("leads", Lines), ("topics", Named(&Prose)),
    ],
    &[
        ("route", Lines), ("walks_if", Lines), ("follows_if", Lines), ("arrives", Prose), ("leaves", Prose),
        ("takes", Named(&Prose)), ("gives", Named(&Prose)),
    ],
] };
#[rustfmt::skip]
const RULE: Keys = Keys { kind: "A rule", required: &[], by_format: [
    &[
        ("on", Lines), ("if", Lines), ("do", Lines), ("say", Prose), ("score", Whole(0, 65_535)), ("nudge", Line),
        ("clue", Line),
    ],
    &[("before", Lines), ("after", Lines), ("delay", TURNS), ("every", TURNS)],
] };
#[rustfmt::skip]
const PASSAGE: Keys = Keys { kind: "A part of a text", required: &[], by_format: [
    &[("if", Lines), ("say", Line), ("else", Line)],
    &[("first", Lines), ("then", Line), ("cycle", Lines), ("random", Lines)],
] };
const NUMBER: Keys = Keys {
    kind: "A number",
    required: &["to"],
    by_format: [&[("from", AMOUNT), ("to", AMOUNT), ("start", AMOUNT)], &[]],
};

#[rustfmt::skip]
const ATTRIBUTES: [&str; 18] = [
    "portable", "wearable", "worn", "container", "supporter", "transparent", "door", "openable", "open", "locked",
    "light", "switchable", "on", "scenery", "him", "her", "plural", "proper",
];

impl Keys {
    fn names(&self) -> impl Iterator<Item = &'static str> {
        self.by_format.into_iter().flatten().map(|&(name, _)| name)
    }

    /// A key's shape, and the first format that has it.
    fn find(&self, key: &str) -> Option<(Shape, u32)> {
        for (keys, format) in self.by_format.iter().zip(1..) {
            if let Some(&(_, shape)) = keys.iter().find(|(name, _)| *name == key) {
                return Some((shape, format));
            }
        }
        None
    }
}

impl Shape {
    fn wants(self, key: &str) -> String {
        match self {
            Line => "some words in quotes".into(),
            Lines | Attributes => "words in quotes, or a list such as `[\"one\", \"two\"]`".into(),
            YesOrNo => "`true` or `false`, with no quotes".into(),
            Whole(low, high) => format!("a whole number from {low} to {high}, with no quotes"),
            Prose => "a text in quotes, a table such as `{ if = \"…\", say = \"…\" }`, or a list of those".into(),
            Exit => "a place's name in quotes, or a table such as `{ to = \"hall\", door = \"gate\" }`".into(),
            Rules => "a heading with two brackets, `[[rules]]`, above each rule".into(),
            Table(keys) => {
                let example = keys.required.first().copied().or(keys.names().next()).unwrap_or_default();
                format!("a table, such as `{key} = {{ {example} = … }}`")
            }
            Named(_) => format!("a table of names, such as `{key} = {{ name = … }}`"),
        }
    }

    /// What can stand in for a faulty value, so that its name is still known and it is not also missed.
    fn stand_in(self) -> Option<DeValue<'static>> {
        match self {
            Prose => Some(DeValue::String("".into())),
            Table(_) => Some(DeValue::Table(DeTable::new())),
            _ => None,
        }
    }
}

impl Loader<'_> {
    /// Reports all that is out of shape in a file, and leaves one that serde can read.
    pub(super) fn shape(&mut self, file: &mut DeTable) {
        let format = file.get("format").and_then(|format| whole(format.get_ref()));
        self.format = if format.is_some_and(|format| format >= 2) { 2 } else { 1 };
        self.shape_table(file, &(0..0), &STORY);
    }

    fn shape_table(&mut self, table: &mut DeTable, span: &Span, keys: &Keys) {
        let mut given: Vec<&str> = keys.names().filter(|&name| table.contains_key(name)).collect();
        for (mut key, mut value) in std::mem::take(table) {
            if keys.find(key.get_ref()).is_none() {
                let meant = closest_name(key.get_ref(), keys.names());
                self.unknown_key(&key.span(), key.get_ref(), keys, meant);
                let Some(meant) = meant.filter(|meant| !given.contains(meant)) else { continue };
                given.push(meant);
                *key.get_mut() = meant.into();
            }
            let Some((shape, format)) = keys.find(key.get_ref()) else { continue };
            if format > 1 {
                self.require_format_2(&key.span(), key.get_ref());
            }
            if self.shape_value(key.get_ref(), &mut value, shape) {
                table.insert(key, value);
            }
        }
        for missing in keys.required.iter().filter(|name| !given.contains(name)) {
            let example = match keys.find(missing) {
                Some((Named(_), _)) => format!("[{missing}.hall]"),
                Some((Whole(..), _)) => format!("{missing} = 10"),
                _ => format!("{missing} = \"…\""),
            };
            // A heading is added at the end of the file, and any other key where its table begins.
            let end = self.file.trim_end().len();
            let span = if example.starts_with('[') { &(end..end) } else { span };
            self.mistake(span, "", format!("{} needs `{missing}`. Add `{example}`.", keys.kind));
        }
    }

    fn unknown_key(&mut self, span: &Span, key: &str, keys: &Keys, meant: Option<&str>) {
        let advice = match meant {
            _ if keys.kind == THING.kind && ATTRIBUTES.contains(&key) => format!("Write `is = [\"{key}\"]`."),
            _ if keys.kind == PLACE.kind && Direction::named(key).is_some() => {
                format!("Write `exits = {{ {key} = \"…\" }}`.")
            }
            _ if matches!(STORY.find(key), Some((Line | Prose | Whole(..), _))) => {
                "It belongs at the top of the file, above the first heading.".into()
            }
            Some(meant) => format!("Did you mean `{meant}`?"),
            None => format!("It can have `{}`.", keys.names().collect::<Vec<_>>().join("`, `")),
        };
        self.mistake(span, "", format!("{} has no `{key}`. {advice}", keys.kind));
    }

    /// Whether the value can be kept.
    fn shape_value(&mut self, key: &str, value: &mut Spanned<DeValue>, shape: Shape) -> bool {
        let span = value.span();
        match (shape, value.get_mut()) {
            (Line | Lines | Prose | Exit, DeValue::String(_)) | (YesOrNo, DeValue::Boolean(_)) => {}
            (Whole(low, high), number) if whole(number).is_some_and(|value| (low..=high).contains(&value)) => {}
            (Lines, DeValue::Array(lines)) if lines.iter().all(|line| line.get_ref().is_str()) => {}
            (Attributes, DeValue::String(word)) => return self.is_attribute(&span, word),
            (Attributes, DeValue::Array(words)) if words.iter().all(|word| word.get_ref().is_str()) => {
                let mut is_known =
                    |word: &Spanned<DeValue>| self.is_attribute(&word.span(), word.get_ref().as_str().unwrap_or(""));
                *words = words.iter().filter(|word| is_known(word)).cloned().collect();
            }
            (Prose, DeValue::Table(passage)) => self.shape_table(passage, &span, &PASSAGE),
            (Prose, DeValue::Array(parts)) if !parts.iter().any(|part| part.get_ref().is_array()) => {
                for part in parts.iter_mut() {
                    self.shape_value(key, part, Prose);
                }
            }
            (Exit, DeValue::Table(exit)) => self.shape_table(exit, &span, &EXIT),
            (Table(keys), DeValue::Table(table)) => self.shape_table(table, &span, keys),
            (Rules, DeValue::Array(rules)) if rules.iter().all(|rule| rule.get_ref().is_table()) => {
                for rule in rules.iter_mut() {
                    self.shape_value(key, rule, Table(&RULE));
                }
            }
            (Named(&each), DeValue::Table(table)) => {
                for (name, mut entry) in std::mem::take(table) {
                    if self.shape_value(name.get_ref(), &mut entry, each) {
                        table.insert(name, entry);
                    }
                }
            }
            (_, faulty) => {
                let message = match (key, shape) {
                    ("format", Whole(..)) => "This version of Parlour reads `format = 1` and `format = 2`.".into(),
                    ("after", Lines) if faulty.is_integer() => {
                        "`after` is for a command. For turns, use `delay`.".into()
                    }
                    _ => format!("`{key}` needs {}.", shape.wants(key)),
                };
                self.mistake(&span, "", message);
                let Some(stand_in) = shape.stand_in() else { return false };
                *faulty = stand_in;
            }
        }
        true
    }

    fn is_attribute(&mut self, span: &Span, word: &str) -> bool {
        let is_known = ATTRIBUTES.contains(&word);
        if !is_known {
            let advice = match suggestion(word, ATTRIBUTES) {
                Some(suggestion) => suggestion,
                None if word.contains(',') => {
                    let words: Vec<&str> = word.split(',').map(str::trim).collect();
                    format!("Write a list: `[\"{}\"]`.", words.join("\", \""))
                }
                None if word == "fixed" => "Every thing is, unless it is `portable`.".into(),
                None => format!("It can be `{}`.", ATTRIBUTES.join("`, `")),
            };
            self.mistake(span, "", format!("A thing cannot be `{word}`. {advice}"));
        }
        is_known
    }
}

fn whole(value: &DeValue) -> Option<i64> {
    value.as_integer().and_then(|number| i64::from_str_radix(number.as_str(), number.radix()).ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reference_has_every_key_and_attribute() {
        let reference = include_str!("../../../../../docs/story-format.md");
        let keys = [STORY, PLACE, EXIT, THING, RULE, PASSAGE, NUMBER].map(|keys| keys.names().collect::<Vec<_>>());
        let is_missing = |key: &&str| !reference.contains(&format!("`{key}`"));
        assert_eq!(Vec::from_iter(keys.concat().into_iter().chain(ATTRIBUTES).filter(is_missing)), [""; 0]);
    }
}
