//! What the name of a column, or of a key in JSON, says that it holds. The names are in `roles.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

use parlour_core::text::tidy;
use parlour_hangman::Language;

/// Words that no header begins with, though entries in a list of vocabulary do.
const ARTICLES: &str = "the a an to no el la los las le les l un une una der die das ein eine il lo het de";
const LONGEST_NAME: usize = 80;

/// What a column holds. Where a name has several, as `Word type` and `English meaning` do, the earliest here counts.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    Language(Language),
}

static NAMES: LazyLock<HashMap<&str, Role>> = LazyLock::new(|| {
    let names = |line: &'static str| {
        let (role, names) = line.split_once(": ").expect("each line names a role");
        let role = match role {
            "other" => Role::Other,
            "translation" => Role::Translation,
            "hint" => Role::Hint,
            "sentence" => Role::Sentence,
            "phrase" => Role::Phrase,
            "category" => Role::Category,
            code => Role::Language(code.parse().expect("any other role is a language")),
        };
        names.split(' ').map(move |name| (name, role))
    };
    include_str!("roles.txt").lines().flat_map(names).collect()
});

impl Role {
    /// The role of a name of one word, such as `Words` or `Spanish`.
    pub fn named(name: &str) -> Option<Self> {
        let name = tidy(Some(name).filter(|name| name.len() <= LONGEST_NAME)?).to_lowercase();
        Self::of_word(if name == "#" { &name } else { name.trim_matches([':', '.', '#', '*', ' ']) })
    }

    /// The same for any name, such as `Spelling word`, `Hint (optional)` or `Word / מילה`.
    pub fn suggested(name: &str) -> Option<Self> {
        let roles = Self::within(name);
        // `Word of the week` and `Topic word` are words, but `Word group` is a category.
        if roles.last() == Some(&Self::Category) && roles.len() == 2 && name.split([' ', '_']).count() == 2 {
            return Some(Self::Category);
        }
        let order = [Self::Other, Self::Translation, Self::Hint, Self::Sentence, Self::Phrase, Self::Category];
        Self::named(name).or(order.into_iter().find(|role| roles.contains(role))).or(roles.first().copied())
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
        let part_with_role = |part: &str| {
            let words: Vec<&str> =
                part.split([' ', '_', '-', '.', ':', '\'']).filter(|word| !word.is_empty()).collect();
            let is_name =
                words.len() == 1 || words.len() <= 4 && !ARTICLES.split(' ').any(|it| words.first() == Some(&it));
            Some(words.into_iter().filter_map(Self::of_word).collect::<Vec<_>>()).filter(|it| is_name && !it.is_empty())
        };
        name.split(['/', '(', ')']).find_map(part_with_role).unwrap_or_default()
    }

    fn of_word(word: &str) -> Option<Self> {
        let listed = NAMES.get(word).or_else(|| NAMES.get(word.strip_suffix('s').filter(|stem| stem.len() > 2)?));
        let is_its_name = |language: &&Language| language.name().eq_ignore_ascii_case(word);
        listed.copied().or_else(|| Language::all().iter().find(is_its_name).copied().map(Self::Language))
    }
}
