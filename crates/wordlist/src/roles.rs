//! What the name of a column, or of a key in JSON, says that it holds. The names are in `roles.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

use parlour_core::text::tidy;
use parlour_hangman::Language;
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

/// Words that no header begins with, though entries in a list of vocabulary do.
const ARTICLES: &str = "the a an to no el la los las le les l un une una der die das ein eine il lo het de";
const LONGEST_NAME: usize = 80;

/// What a column holds. Where a name has several, as `Word type` and `English meaning` do, the earliest here counts.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Something that is no part of a list, such as a count or a part of speech.
    Other,
    Translation,
    Hint,
    /// A sentence that uses the phrase.
    Sentence,
    Phrase,
    Category,
    /// The phrase or its translation, in this language.
    #[serde(untagged)]
    Language(Language),
}

static NAMES: LazyLock<HashMap<&str, Role>> = LazyLock::new(|| {
    let mut roles = HashMap::new();
    for line in include_str!("roles.txt").lines() {
        let (role, names) = line.split_once(": ").expect("each line names a role");
        let role = Role::deserialize(StrDeserializer::<Error>::new(role)).expect("each role is known");
        roles.extend(names.split(' ').map(|name| (name, role)));
    }
    roles
});

impl Role {
    /// The role of a name of one word, such as `Words` or `Spanish`.
    pub fn named(name: &str) -> Option<Self> {
        if name.len() > LONGEST_NAME {
            return None;
        }
        let name = tidy(name).to_lowercase();
        Self::of_word(if name == "#" { &name } else { name.trim_matches([':', '.', '#', '*', ' ']) })
    }

    /// The role that a name of any length suggests, such as `Spelling word`, `Hint (optional)` or `Word / מילה`.
    pub fn suggested(name: &str) -> Option<Self> {
        let roles = Self::within(name);
        let order = [Self::Other, Self::Translation, Self::Hint, Self::Sentence, Self::Phrase, Self::Category];
        let strongest = order.into_iter().find(|role| roles.contains(role));
        Self::named(name).or(strongest).or(roles.first().copied())
    }

    /// The language that a name speaks of, as `Spanish word` does.
    pub fn language_in(name: &str) -> Option<Language> {
        Self::within(name).into_iter().find_map(|role| if let Self::Language(it) = role { Some(it) } else { None })
    }

    fn within(name: &str) -> Vec<Self> {
        if name.len() > LONGEST_NAME {
            return Vec::new();
        }
        let name = tidy(name).to_lowercase();
        // What is in brackets, or after a slash, only glosses the name.
        for part in name.split(['/', '(', ')']) {
            let words: Vec<&str> =
                part.split([' ', '_', '-', '.', ':', '\'']).filter(|word| !word.is_empty()).collect();
            let begins_with_article = ARTICLES.split(' ').any(|article| words.first() == Some(&article));
            let is_name = words.len() == 1 || (words.len() <= 4 && !begins_with_article);
            let roles: Vec<Self> = words.into_iter().filter_map(Self::of_word).collect();
            if is_name && !roles.is_empty() {
                return roles;
            }
        }
        Vec::new()
    }

    fn of_word(word: &str) -> Option<Self> {
        let singular = word.strip_suffix('s').filter(|stem| stem.len() > 2);
        if let Some(&role) = NAMES.get(word).or_else(|| NAMES.get(singular?)) {
            return Some(role);
        }
        let language = Language::all().iter().find(|language| language.name().eq_ignore_ascii_case(word))?;
        Some(Self::Language(*language))
    }
}
