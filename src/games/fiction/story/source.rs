//! The shape of a story file, with the position of whatever can be wrong in it.

use indexmap::IndexMap;
use serde::Deserialize;
use toml::Spanned;

use super::Attribute;

pub type Table<T> = IndexMap<Spanned<String>, T>;
pub type Lines = Option<Spanned<Strings>>;
pub type Prose = Option<Spanned<TextSource>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StorySource {
    pub format: Option<Spanned<u32>>,
    pub title: Spanned<String>,
    #[serde(default)]
    pub blurb: String,
    #[serde(default)]
    pub intro: String,
    pub start: Spanned<String>,
    pub places: Table<PlaceSource>,
    #[serde(default)]
    pub things: Table<ThingSource>,
    #[serde(default)]
    pub scenery: Table<Spanned<TextSource>>,
    #[serde(default)]
    pub rules: Vec<Spanned<RuleSource>>,
    #[serde(default)]
    pub verbs: Table<Strings>,
    #[serde(default)]
    pub voice: Table<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlaceSource {
    pub name: Option<String>,
    pub description: Spanned<TextSource>,
    #[serde(default)]
    pub dark: bool,
    #[serde(default)]
    pub exits: Table<ExitSource>,
    #[serde(default)]
    pub scenery: Table<Spanned<TextSource>>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "an exit is a place's name, or a table of `to` and any of `door`, `if`, `else` and `say`"
)]
pub enum ExitSource {
    Plain(String),
    Guarded(Box<GuardedExit>),
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GuardedExit {
    pub to: String,
    pub door: Option<String>,
    #[serde(rename = "if")]
    pub conditions: Option<Strings>,
    #[serde(rename = "else")]
    pub otherwise: Option<TextSource>,
    pub say: Option<TextSource>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThingSource {
    pub name: Option<String>,
    pub words: Option<Strings>,
    pub description: Prose,
    pub here: Prose,
    pub text: Prose,
    pub talk: Prose,
    #[serde(rename = "in")]
    pub start: Lines,
    #[serde(default)]
    pub is: Vec<Attribute>,
    pub key: Option<Spanned<String>>,
    pub leads: Lines,
    #[serde(default)]
    pub topics: Table<Spanned<TextSource>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleSource {
    pub on: Lines,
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
#[serde(untagged, expecting = "expected a string in quotes, or a list of them in square brackets")]
pub enum Strings {
    One(String),
    Many(Vec<String>),
}

impl Strings {
    pub fn all(&self) -> &[String] {
        match self {
            Self::One(one) => std::slice::from_ref(one),
            Self::Many(many) => many,
        }
    }
}

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected text in quotes, or a list of texts and tables of `if`, `say` and `else`")]
pub enum TextSource {
    // A list comes first, since serde would also read one as the fields of a table.
    Many(Vec<PassageSource>),
    One(PassageSource),
}

#[derive(Clone, Deserialize)]
#[serde(untagged)]
pub enum PassageSource {
    Plain(String),
    Conditional(ConditionalPassage),
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConditionalPassage {
    #[serde(rename = "if")]
    pub conditions: Strings,
    #[serde(default)]
    pub say: String,
    #[serde(default, rename = "else")]
    pub otherwise: String,
}
