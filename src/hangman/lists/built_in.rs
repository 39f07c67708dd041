//! The lists that are compiled in. They are stored too, so that a game outlives the release that it began on.

use parlour_core::budget::{Allowance, Budget};
use parlour_hangman::{Alphabet, Language};
use parlour_wordlist::{self as import, Options};

use super::editing::edition_of;
use crate::base::failure::Result;
use crate::base::text;
use crate::db::Store;
use crate::hangman::store::lists::ListRow;

/// The id of the list that has every built-in phrase.
pub const DEFAULT_LIST: &str = "everything";

const PHRASES: &str = include_str!("../../../content/hangman/phrases.txt");

/// Every built-in phrase.
pub fn built_in_phrases() -> Result<import::Import> {
    Ok(import::read(PHRASES.as_bytes(), &Options::default(), &Budget::new(Allowance::UNLIMITED))?)
}

/// Stores the list of everything and a list for each category, and returns them in that order.
pub async fn install(store: &Store) -> Result<Vec<ListRow>> {
    let all = built_in_phrases()?.phrases;
    let mut lists = indexmap::IndexMap::from([("Everything".to_owned(), all.clone())]);
    for phrase in all {
        lists.entry(phrase.category.clone().unwrap_or_default()).or_default().push(phrase);
    }
    let mut rows = Vec::new();
    for (name, phrases) in lists {
        let alphabet = Alphabet::for_list(Language::ENGLISH, &phrases);
        let edition_id = text::digest(serde_json::to_vec(&phrases)?);
        let edition = edition_of(edition_id, &alphabet, phrases)?;
        let row = ListRow {
            id: name.to_lowercase().replace(' ', "-"),
            owner_id: None,
            name,
            challenge: false,
            figure: None,
            created_at: store.clock.now(),
            result_count: 0,
            edition: edition.row.clone(),
        };
        let stored = store.list(&row.id).await?;
        if stored.is_none_or(|stored| stored.edition.edition_id != row.edition.edition_id) {
            store.put_list(&row, &edition, None, |_| Ok(())).await?;
        }
        rows.push(row);
    }
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_built_in_phrase_has_a_category_and_a_hint_that_does_not_give_it_away() {
        let import = built_in_phrases().unwrap();
        assert!(import.phrases.len() >= 400 && import.skipped.is_empty(), "{:?}", import.skipped);
        let categories: HashSet<_> = import.phrases.iter().map(|phrase| phrase.category.as_ref().unwrap()).collect();
        assert!(categories.len() >= 8);
        for phrase in import.phrases {
            assert!(!phrase.hint.unwrap().to_lowercase().contains(&phrase.text.to_lowercase()), "{}", phrase.text);
        }
    }
}
