//! Making, changing and finding phrase lists.

use std::sync::Arc;

use serde::{Deserialize, Deserializer};
use utoipa::ToSchema;

use super::Library;
use super::import::{self, Import, Options};
use crate::accounts::Player;
use crate::failure::{Failure, Result};
use crate::games::hangman::{Alphabet, Figure, Language, Phrase};
use crate::store::{EditionRow, ListRow, NewEdition, now};
use crate::text;

/// The longest that a list's name may be.
pub const MAX_LIST_NAME_CHARS: usize = 100;
/// How many lists a player may keep, and as many challenges again.
const MAX_LISTS: usize = 200;
/// How many phrases a player may keep in all their lists.
const MAX_KEPT_PHRASES: usize = 1_000_000;

/// What a new list is, apart from its phrases.
#[derive(Default)]
pub struct NewList {
    /// Without one, it takes the title that its file gives.
    pub name: Option<String>,
    /// The figure that everyone must play it with.
    pub figure: Option<Figure>,
    /// Whether it is one phrase, which each player may try once.
    pub challenge: bool,
}

/// Changes to a list. What is left out stays as it is.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"name": "Week 2"}))]
pub struct ListChange {
    /// A new name.
    pub name: Option<String>,
    /// A new language.
    #[schema(value_type = Option<String>)]
    pub language: Option<Language>,
    /// The figure that everyone must play with, or null to let each player choose.
    #[serde(default, deserialize_with = "present")]
    pub figure: Option<Option<Figure>>,
    /// Phrases to replace the old ones. If any cannot be played, nothing changes.
    pub phrases: Option<Vec<Phrase>>,
}

/// Tells a field that is null from one that is absent.
fn present<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Option<Figure>>, D::Error> {
    Option::deserialize(field).map(Some)
}

impl Library {
    /// The built-in lists, the default first.
    pub fn built_in_lists(&self) -> &[ListRow] {
        &self.built_in_lists
    }

    /// Any list. Whoever has its id may play it.
    pub async fn list(&self, id: &str) -> Result<ListRow> {
        if let Some(list) = self.built_in_lists.iter().find(|list| list.id == id) {
            return Ok(list.clone());
        }
        let list = if text::is_id(id) { self.store.list(id).await? } else { None };
        list.ok_or_else(|| Failure::not_found("list"))
    }

    /// A list, if it is the player's own.
    pub async fn own_list(&self, player: &Player, id: &str) -> Result<ListRow> {
        let list = Some(self.list(id).await?).filter(|list| list.owner_id == Some(player.id));
        list.ok_or_else(|| Failure::not_found("list of yours"))
    }

    /// The player's lists and challenges, newest first.
    pub async fn lists_of(&self, player: &Player) -> Result<Vec<ListRow>> {
        Ok(self.store.lists_of(player.id).await?)
    }

    /// A list's phrases, which only its owner should see.
    pub async fn phrases(&self, list: &ListRow) -> Result<Vec<Phrase>> {
        Ok(self.store.phrases(&list.edition.edition_id).await?)
    }

    /// A list as a CSV file that can be uploaded again.
    pub async fn list_csv(&self, list: &ListRow) -> Result<Vec<u8>> {
        let row = |phrase: Phrase| [phrase.text, phrase.hint.unwrap_or_default(), phrase.category.unwrap_or_default()];
        let phrases = self.phrases(list).await?;
        self.readers.run(move || text::csv(["phrase", "hint", "category"], phrases.into_iter().map(row))).await?
    }

    /// The keyboard of an edition.
    pub async fn alphabet(&self, edition: &str) -> Result<Arc<Alphabet>> {
        if let Some(alphabet) = self.alphabets.get(edition) {
            return Ok(alphabet);
        }
        let row = self.store.edition(edition).await?;
        let alphabet = Arc::new(Alphabet::restore(row.language.parse().map_err(Failure::fault)?, row.keyboard));
        self.alphabets.insert(row.edition_id, alphabet.clone());
        Ok(alphabet)
    }

    /// Reads a file, and saves nothing.
    pub async fn read_list(&self, player: &Player, file: Vec<u8>, options: Options) -> Result<Import> {
        self.uploads.spend(&player.id)?;
        self.readers.run(move || import::read(&file, &options)).await?
    }

    /// Saves what was read as a new list.
    pub async fn create_list(&self, player: &Player, new: NewList, import: &Import) -> Result<ListRow> {
        let title = import.reading.title.as_ref().map(|title| title.chars().take(MAX_LIST_NAME_CHARS).collect());
        let title = title.and_then(|title: String| list_name(&title).ok()).unwrap_or_else(|| "My list".into());
        let list = ListRow {
            id: text::new_id(),
            owner_id: Some(player.id),
            name: new.name.filter(|name| !name.trim().is_empty()).map_or(Ok(title), |name| list_name(&name))?,
            challenge: i64::from(new.challenge),
            figure: new.figure.map(|figure| figure.id().to_owned()),
            created_at: now(),
            edition: edition_of(text::new_id(), &import.alphabet, &import.phrases),
        };
        self.save_list(player, list, import).await
    }

    /// Saves one phrase for a friend to try.
    pub async fn create_challenge(
        &self,
        player: &Player,
        phrase: Phrase,
        language: Option<Language>,
    ) -> Result<ListRow> {
        let import = import::accept(vec![phrase], language)?;
        let name = if player.guest { "A challenge".into() } else { format!("A challenge from {}", player.name) };
        self.create_list(player, NewList { name: Some(name), figure: None, challenge: true }, &import).await
    }

    /// Changes one of the player's lists. Games under way go on with the phrases that they began with.
    pub async fn change_list(&self, player: &Player, id: &str, change: ListChange) -> Result<ListRow> {
        let mut list = self.own_list(player, id).await?;
        if let Some(name) = change.name {
            list.name = list_name(&name)?;
        }
        if let Some(figure) = change.figure {
            list.figure = figure.map(|figure| figure.id().to_owned());
        }
        let language = change.language.or(Language::find(&list.edition.language));
        let phrases = match change.phrases {
            Some(phrases) => phrases,
            None if language.is_some_and(|it| it.code() != list.edition.language) => self.phrases(&list).await?,
            None => return Ok(self.store.put_list(&list, None).await.map(|()| list)?),
        };
        self.uploads.spend(&player.id)?;
        let import = self.readers.run(move || import::accept(phrases, language)).await??;
        if let Some(skipped) = import.skipped.first() {
            let (number, text, reason) = (skipped.line, &skipped.text, &skipped.reason);
            return Err(Failure::invalid(format!("Phrase {number} (“{text}”) cannot be used: {reason}.")));
        }
        if list.challenge == 1 && import.phrases.len() > 1 {
            return Err(Failure::invalid("A challenge has just one phrase."));
        }
        list.edition = edition_of(text::new_id(), &import.alphabet, &import.phrases);
        self.save_list(player, list, &import).await
    }

    /// Deletes one of the player's lists. Games under way go on.
    pub async fn delete_list(&self, player: &Player, id: &str) -> Result<()> {
        Ok(self.store.delete_list(&self.own_list(player, id).await?.id).await?)
    }

    async fn save_list(&self, player: &Player, list: ListRow, import: &Import) -> Result<ListRow> {
        let mut others = self.lists_of(player).await?;
        others.retain(|other| other.id != list.id && other.challenge == list.challenge);
        self.limits.check_quota(others.len(), MAX_LISTS, if list.challenge == 1 { "challenges" } else { "lists" })?;
        let kept: usize = others.iter().map(|other| other.edition.count as usize).sum();
        self.limits.check_quota(kept + import.phrases.len() - 1, MAX_KEPT_PHRASES, "phrases in all your lists")?;
        self.store.put_list(&list, Some(&NewEdition::of(&import.phrases)?)).await?;
        Ok(list)
    }
}

fn list_name(typed: &str) -> Result<String> {
    text::label(typed, "A list's name", MAX_LIST_NAME_CHARS)
}

pub(super) fn edition_of(edition_id: String, alphabet: &Alphabet, phrases: &[Phrase]) -> EditionRow {
    let (language, keyboard) = (alphabet.language().code().to_owned(), alphabet.keys().to_owned());
    EditionRow { edition_id, language, keyboard, count: phrases.len() as i64 }
}
