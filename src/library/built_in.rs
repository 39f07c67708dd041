//! The content that is compiled in. It is stored too, so that a game outlives the release that it began on.

use super::import::{self, Options};
use super::lists::edition_of;
use crate::failure::Result;
use crate::games::hangman::{Alphabet, Language, Phrase};
use crate::store::{ListRow, NewEdition, Store, StoryRow, now};
use crate::text;

/// The id of the list that has every built-in phrase.
pub const DEFAULT_LIST: &str = "everything";

const PHRASES: &str = include_str!("../../content/hangman/phrases.txt");

/// A story that comes with Parlour.
pub struct BuiltInStory {
    /// Its folder under `content/stories`.
    pub id: &'static str,
    /// The title that its file gives.
    pub title: &'static str,
    /// The file.
    pub source: &'static str,
}

/// The built-in stories, the default first.
pub const BUILT_IN_STORIES: [BuiltInStory; 2] = [
    BuiltInStory {
        id: "stopped-minute",
        title: "The Stopped Minute",
        source: include_str!("../../content/stories/stopped-minute/story.toml"),
    },
    BuiltInStory {
        id: "lost-kite",
        title: "The Lost Kite",
        source: include_str!("../../content/stories/lost-kite/story.toml"),
    },
];

/// Stores the built-in stories, and returns them in order.
pub async fn install_stories(store: &Store) -> Result<Vec<StoryRow>> {
    let mut rows = Vec::new();
    for BuiltInStory { id, title, source } in BUILT_IN_STORIES {
        let version_id = text::digest(source);
        let row = StoryRow {
            id: id.into(),
            owner_id: None,
            title: title.into(),
            version_id,
            report: None,
            created_at: now(),
        };
        if store.story(id).await?.is_none_or(|stored| stored.version_id != row.version_id) {
            store.put_story(&row, source).await?;
        }
        rows.push(row);
    }
    Ok(rows)
}

/// Every built-in phrase.
pub fn built_in_phrases() -> Result<import::Import> {
    import::read(PHRASES.as_bytes(), &Options::default())
}

/// Stores the list of everything and a list for each category, and returns them in that order.
pub async fn install_lists(store: &Store) -> Result<Vec<ListRow>> {
    let all = built_in_phrases()?.phrases;
    let mut lists = indexmap::IndexMap::from([("Everything".to_owned(), all.clone())]);
    for phrase in all {
        lists.entry(phrase.category.clone().unwrap_or_default()).or_default().push(phrase);
    }
    let mut rows = Vec::new();
    for (name, phrases) in lists {
        let row = list_row(name, &phrases)?;
        if store.list(&row.id).await?.is_none_or(|stored| stored.edition.edition_id != row.edition.edition_id) {
            store.put_list(&row, Some(&NewEdition::of(&phrases)?)).await?;
        }
        rows.push(row);
    }
    Ok(rows)
}

fn list_row(name: String, phrases: &[Phrase]) -> Result<ListRow> {
    let alphabet = Alphabet::for_list(Language::ENGLISH, phrases);
    let edition = edition_of(text::digest(serde_json::to_vec(phrases)?), &alphabet, phrases);
    let id = name.to_lowercase().replace(' ', "-");
    Ok(ListRow { id, owner_id: None, name, challenge: 0, figure: None, created_at: now(), edition })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_built_in_story_has_the_title_that_its_file_gives() {
        for story in BUILT_IN_STORIES {
            assert_eq!(crate::games::fiction::Story::load(story.source).unwrap().title, story.title);
        }
    }

    #[test]
    fn each_built_in_phrase_has_a_category_and_a_hint_that_does_not_give_it_away() {
        let import = built_in_phrases().unwrap();
        assert!(import.phrases.len() >= 400 && import.skipped.is_empty(), "{:?}", import.skipped);
        assert!(
            import.phrases.iter().map(|phrase| phrase.category.as_ref().unwrap()).collect::<HashSet<_>>().len() >= 8
        );
        for phrase in import.phrases {
            assert!(!phrase.hint.unwrap().to_lowercase().contains(&phrase.text.to_lowercase()), "{}", phrase.text);
        }
    }
}
