//! Phrase lists. Phrases are stored in pages, so that drawing one costs the same on a list of any size.

use sqlx::FromRow;

use super::{Millis, PlayerId, Result, Store, StoreError, Transaction};
use crate::games::hangman::Phrase;

/// Part of the stored format: a phrase's position gives its page.
const PAGE: usize = 256;

/// The contents of a list at one time.
#[derive(Clone, Debug, FromRow)]
pub struct EditionRow {
    /// The key.
    pub edition_id: String,
    /// The language's code.
    pub language: String,
    /// The keys, one character each.
    pub keyboard: String,
    /// How many phrases there are.
    pub count: i64,
}

/// A stored list.
#[derive(Clone, Debug, FromRow)]
pub struct ListRow {
    /// The key.
    pub id: String,
    /// A built-in list has no owner.
    pub owner_id: Option<PlayerId>,
    /// The name that players see.
    pub name: String,
    /// 1 if it is a single phrase, set for a friend.
    pub challenge: i64,
    /// The figure that its owner has chosen for everyone.
    pub figure: Option<String>,
    /// When it was made.
    pub created_at: Millis,
    /// Its present contents.
    #[sqlx(flatten)]
    pub edition: EditionRow,
}

/// The phrases of an edition, encoded for storing.
pub struct NewEdition(Vec<String>);

impl NewEdition {
    /// Encodes the phrases. This takes a while for a long list.
    pub fn of(phrases: &[Phrase]) -> Result<Self> {
        Ok(Self(phrases.chunks(PAGE).map(serde_json::to_string).collect::<Result<_, _>>()?))
    }
}

macro_rules! select_lists {
    ($condition:literal) => {
        concat!(
            "SELECT lists.*, language, keyboard, count FROM lists JOIN editions ON editions.id = edition_id WHERE ",
            $condition
        )
    };
}

impl Store {
    /// Adds or replaces a list. `phrases` is needed when its edition is new.
    pub async fn put_list(&self, list: &ListRow, phrases: Option<&NewEdition>) -> Result<()> {
        let mut transaction = self.pools.begin().await?;
        if let Some(phrases) = phrases {
            put_edition(&mut transaction, list, phrases).await?;
        }
        sqlx::query(
            "INSERT INTO lists (id, owner_id, name, challenge, figure, edition_id, created_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7)
             ON CONFLICT (id) DO UPDATE SET name = $3, figure = $5, edition_id = $6",
        )
        .bind(&list.id)
        .bind(list.owner_id)
        .bind(&list.name)
        .bind(list.challenge)
        .bind(&list.figure)
        .bind(&list.edition.edition_id)
        .bind(list.created_at)
        .execute(&mut *transaction)
        .await?;
        Ok(transaction.commit().await?)
    }

    /// The list with this id.
    pub async fn list(&self, id: &str) -> Result<Option<ListRow>> {
        Ok(sqlx::query_as(select_lists!("lists.id = $1")).bind(id).fetch_optional(&self.pools.readers).await?)
    }

    /// A player's lists, newest first.
    pub async fn lists_of(&self, owner: PlayerId) -> Result<Vec<ListRow>> {
        let query = sqlx::query_as(select_lists!("owner_id = $1 ORDER BY created_at DESC, lists.id"));
        Ok(query.bind(owner).fetch_all(&self.pools.readers).await?)
    }

    /// Deletes a list. Its editions stay for as long as games need them.
    pub async fn delete_list(&self, id: &str) -> Result<()> {
        sqlx::query("DELETE FROM lists WHERE id = $1").bind(id).execute(&self.pools.writer).await?;
        Ok(())
    }

    /// The edition with this id.
    pub async fn edition(&self, id: &str) -> Result<EditionRow> {
        let query = sqlx::query_as("SELECT id AS edition_id, language, keyboard, count FROM editions WHERE id = $1");
        query.bind(id).fetch_optional(&self.pools.readers).await?.ok_or(StoreError::Gone)
    }

    /// One phrase of an edition, counting from 0.
    pub async fn phrase(&self, edition: &str, position: u32) -> Result<Phrase> {
        let position = position as usize;
        let query = sqlx::query_scalar("SELECT phrases FROM phrase_pages WHERE edition_id = $1 AND page = $2");
        let page: Option<String> =
            query.bind(edition).bind((position / PAGE) as i64).fetch_optional(&self.pools.readers).await?;
        let phrases: Vec<Phrase> = serde_json::from_str(&page.ok_or(StoreError::Gone)?)?;
        phrases.into_iter().nth(position % PAGE).ok_or(StoreError::Gone)
    }

    /// All the phrases of an edition.
    pub async fn phrases(&self, edition: &str) -> Result<Vec<Phrase>> {
        let query = sqlx::query_scalar("SELECT phrases FROM phrase_pages WHERE edition_id = $1 ORDER BY page");
        let pages: Vec<String> = query.bind(edition).fetch_all(&self.pools.readers).await?;
        let mut phrases = Vec::new();
        for page in pages {
            phrases.extend(serde_json::from_str::<Vec<Phrase>>(&page)?);
            // Other requests share this thread, and a long list has a thousand pages.
            tokio::task::yield_now().await;
        }
        Ok(phrases)
    }

    /// The latest rounds played on any edition of a list, as `(player, name, entry, time)`, newest first.
    pub async fn rounds_on(&self, list: &str, limit: i64) -> Result<Vec<(PlayerId, String, String, Millis)>> {
        let query = sqlx::query_as(
            "SELECT player_id, name, entry, session_log.created_at FROM editions
             JOIN sessions ON content_id = editions.id
             JOIN session_log ON session_id = sessions.id
             JOIN players ON players.id = player_id
             WHERE list_id = $1 ORDER BY session_log.created_at DESC, session_log.version DESC LIMIT $2",
        );
        Ok(query.bind(list).bind(limit).fetch_all(&self.pools.readers).await?)
    }
}

async fn put_edition(transaction: &mut Transaction, list: &ListRow, phrases: &NewEdition) -> Result<()> {
    let edition = &list.edition;
    sqlx::query(
        "INSERT INTO editions (id, list_id, language, keyboard, count) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (id) DO UPDATE SET retired_at = NULL",
    )
    .bind(&edition.edition_id)
    .bind(&list.id)
    .bind(&edition.language)
    .bind(&edition.keyboard)
    .bind(edition.count)
    .execute(&mut **transaction)
    .await?;
    for (number, page) in (0_i64..).zip(&phrases.0) {
        let insert = sqlx::query(
            "INSERT INTO phrase_pages (edition_id, page, phrases) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        );
        insert.bind(&edition.edition_id).bind(number).bind(page).execute(&mut **transaction).await?;
    }
    Ok(())
}
