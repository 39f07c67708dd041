//! A story file as serde reads it once it is in shape, with the position of whatever can still be wrong in it.

use indexmap::IndexMap;
use serde::Deserialize;
use toml::Spanned;

use crate::story::Attribute;

pub type Table<T> = IndexMap<Spanned<String>, T>;
pub type Line = Option<Spanned<String>>;
pub type Lines = Option<Spanned<Strings>>;
pub type Prose = Option<Spanned<TextSource>>;
pub type Strings = OneOrMany<String>;
pub type TextSource = OneOrMany<PassageSource>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct StorySource {
    pub title: Line,
    pub author: Line,
    pub blurb: String,
    pub intro: String,
    pub start: Line,
    pub player: Prose,
    pub places: Table<PlaceSource>,
    pub things: Table<ThingSource>,
    pub scenery: Table<Spanned<TextSource>>,
    pub numbers: Table<NumberSource>,
    pub endings: Table<String>,
    pub rules: Vec<Spanned<RuleSource>>,
    pub verbs: Table<Strings>,
    pub voice: Table<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PlaceSource {
    pub name: Option<String>,
    pub description: Prose,
    pub dark: bool,
    pub exits: Table<ExitSource>,
    pub scenery: Table<Spanned<TextSource>>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum ExitSource {
    Plain(String),
    Guarded(Box<GuardedExit>),
}

#[derive(Clone, Default, Deserialize)]
pub struct GuardedExit {
    pub to: Option<String>,
    pub door: Option<String>,
    #[serde(rename = "if")]
    pub conditions: Option<Strings>,
    #[serde(rename = "else")]
    pub otherwise: Option<TextSource>,
    pub say: Option<TextSource>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ThingSource {
    pub name: Option<String>,
    pub words: Option<Strings>,
    pub description: Prose,
    pub here: Prose,
    pub text: Prose,
    pub talk: Prose,
    #[serde(rename = "in")]
    pub start: Lines,
    pub is: Option<OneOrMany<Attribute>>,
    pub key: Line,
    pub leads: Lines,
    pub topics: Table<Spanned<TextSource>>,
    pub route: Lines,
    pub walks_if: Lines,
    pub follows_if: Lines,
    pub arrives: Prose,
    pub leaves: Prose,
    pub takes: Table<Spanned<TextSource>>,
    pub gives: Table<Spanned<TextSource>>,
}

#[derive(Deserialize)]
pub struct NumberSource {
    #[serde(default)]
    pub from: i32,
    pub to: Option<i32>,
    pub start: Option<i32>,
}

#[derive(Deserialize)]
pub struct RuleSource {
    pub on: Lines,
    pub before: Lines,
    pub after: Lines,
    pub delay: Option<i32>,
    pub every: Option<i32>,
    #[serde(rename = "if")]
    pub conditions: Lines,
    #[serde(rename = "do")]
    pub effects: Lines,
    pub say: Prose,
    pub score: Option<u16>,
    pub nudge: Option<String>,
    pub clue: Option<String>,
}

#[derive(Clone, Deserialize)]
#[serde(untagged)]
pub enum OneOrMany<T> {
    // A list comes first, since serde would also read one as the fields of a table.
    Many(Vec<T>),
    One(T),
}

impl<T> OneOrMany<T> {
    pub fn all(&self) -> &[T] {
        match self {
            Self::One(one) => std::slice::from_ref(one),
            Self::Many(many) => many,
        }
    }
}

#[derive(Clone, Deserialize)]
#[serde(untagged)]
pub enum PassageSource {
    Plain(String),
    Table(Box<PassageTable>),
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct PassageTable {
    #[serde(rename = "if")]
    pub conditions: Option<Strings>,
    pub say: Option<String>,
    #[serde(rename = "else")]
    pub otherwise: String,
    pub first: Option<Strings>,
    pub then: Option<String>,
    pub cycle: Option<Strings>,
    pub random: Option<Strings>,
}
