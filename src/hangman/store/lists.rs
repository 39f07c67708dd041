//! Phrase lists. Phrases are stored in pages, so that drawing one costs the same on a list of any size.

use parlour_hangman::Phrase;

use super::results::CLEAR_RESULTS;
use super::usage::ListUsage;
use crate::base::clock::{MINUTE, Millis};
use crate::base::player::PlayerId;
use crate::db::chores::lock_player;
use crate::db::columns::from_row;
use crate::db::error::StoreError;
use crate::db::pool::Transaction;
use crate::db::space::Addition;
use crate::db::{Quota, Result, Store};

/// Part of the stored format: a phrase's position gives its page.
pub const PHRASES_PER_PAGE: usize = 256;

/// The contents of a list at one time.
#[derive(Clone, Debug)]
pub struct EditionRow {
    pub edition_id: String,
    /// The language's code.
    pub language: String,
    /// The keys, one character each.
    pub keyboard: String,
    pub count: i64,
}
from_row!(EditionRow { edition_id, language, keyboard, count });

#[derive(Clone, Debug)]
pub struct ListRow {
    pub id: String,
    /// A list that is built in, or on the site's shelf, has no owner.
    pub owner_id: Option<PlayerId>,
    /// The name that players see.
    pub name: String,
    /// Whether it is a single phrase, set for a friend.
    pub challenge: bool,
    /// The figure that its owner has chosen for everyone.
    pub figure: Option<String>,
    pub created_at: Millis,
    /// How many rounds its results hold.
    pub result_count: i64,
    /// Its present contents.
    pub edition: EditionRow,
}
from_row!(ListRow { id, owner_id, name, challenge, figure, created_at, result_count } flatten { edition });

/// An edition, encoded for storing.
pub struct NewEdition {
    /// All but its phrases.
    pub row: EditionRow,
    pages: Vec<String>,
}

impl NewEdition {
    /// Encodes the phrases, and frees them as it goes. This takes a while for a long list.
    pub fn of(row: EditionRow, phrases: Vec<Phrase>) -> Result<Self> {
        let mut phrases = phrases.into_iter();
        let mut pages = Vec::new();
        while phrases.len() > 0 {
            let page: Vec<Phrase> = phrases.by_ref().take(PHRASES_PER_PAGE).collect();
            let mut json = serde_json::to_string(&page)?;
            json.shrink_to_fit();
            pages.push(json);
        }
        Ok(Self { row, pages })
    }

    /// The size of its pages.
    pub fn bytes(&self) -> usize {
        self.pages.iter().map(String::len).sum()
    }
}

/// Changes to a list. What is left out stays as it then is, whoever has changed it meanwhile.
#[derive(Default)]
pub struct ListEdit<'a> {
    pub name: Option<&'a str>,
    /// A new figure, or none.
    pub figure: Option<Option<&'a str>>,
    pub edition: Option<&'a NewEdition>,
    /// Refuses the new contents unless the list still has the edition with this id, from which they were made.
    pub based_on: Option<&'a str>,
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
    /// A player's once-only sessions on any edition of a list.
    pub async fn tries(&self, player: PlayerId, list: &str) -> Result<Vec<String>> {
        let query = sqlx::query_scalar(
            "SELECT sessions.id FROM sessions JOIN editions ON editions.id = content_id
            WHERE player_id = $1 AND slot IS NOT NULL AND list_id = $2 ORDER BY number LIMIT 100",
        );
        Ok(query.bind(player).bind(list).fetch_all(&self.readers).await?)
    }

    /// Adds a list, or gives a built-in one a new edition.
    pub async fn put_list(
        &self,
        list: &ListRow,
        edition: &NewEdition,
        guest_address: Option<&str>,
        quota: impl Quota<ListUsage>,
    ) -> Result<()> {
        let addition = Addition { bytes: edition.bytes(), guest_address };
        let mut transaction = self.write_edition(list, edition, addition, &quota).await?;
        sqlx::query(
            "INSERT INTO lists (id, owner_id, name, challenge, figure, edition_id, created_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (id) DO UPDATE SET name = $3, edition_id = $6",
        )
        .bind(&list.id)
        .bind(list.owner_id)
        .bind(&list.name)
        .bind(i64::from(list.challenge))
        .bind(&list.figure)
        .bind(&edition.row.edition_id)
        .bind(list.created_at)
        .execute(&mut transaction)
        .await?;
        if let Some(owner) = list.owner_id {
            quota(self.list_usage(&mut transaction, owner, addition).await?)?;
        }
        Ok(transaction.commit().await?)
    }

    /// Changes a list, and gives it as it then is. `None` if it has gone, or has moved on from `based_on`.
    pub async fn edit_list(
        &self,
        list: &ListRow,
        edit: ListEdit<'_>,
        guest_address: Option<&str>,
        quota: impl Quota<ListUsage>,
    ) -> Result<Option<ListRow>> {
        let addition = Addition { bytes: edit.edition.map_or(0, NewEdition::bytes), guest_address };
        let mut transaction = match edit.edition {
            Some(edition) => self.write_edition(list, edition, addition, &quota).await?,
            None => self.writer.begin().await?,
        };
        let changed = sqlx::query(
            "UPDATE lists SET name = COALESCE($3, name), figure = CASE WHEN $4 = 1 THEN $5 ELSE figure END,
                 edition_id = COALESCE($6, edition_id)
             WHERE id = $1 AND owner_id = $2 AND edition_id = COALESCE($7, edition_id)",
        )
        .bind(&list.id)
        .bind(list.owner_id)
        .bind(edit.name)
        .bind(i64::from(edit.figure.is_some()))
        .bind(edit.figure.flatten())
        .bind(edit.edition.map(|edition| edition.row.edition_id.as_str()))
        .bind(edit.based_on)
        .execute(&mut transaction)
        .await?;
        if changed.rows_affected() == 0 {
            return Ok(None);
        }
        if let Some(owner) = list.owner_id
            && edit.edition.is_some()
        {
            quota(self.list_usage(&mut transaction, owner, addition).await?)?;
        }
        let edited = sqlx::query_as(select_lists!("lists.id = $1")).bind(&list.id).fetch_one(&mut transaction).await?;
        transaction.commit().await?;
        Ok(Some(edited))
    }

    /// Writes an edition in short transactions. The last is left open, with the list's owner locked.
    async fn write_edition(
        &self,
        list: &ListRow,
        edition: &NewEdition,
        addition: Addition<'_>,
        quota: &impl Quota<ListUsage>,
    ) -> Result<Transaction> {
        const INSERT_PAGE: &str =
            "INSERT INTO phrase_pages (edition_id, page, phrases) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        /// Until it is complete, an edition counts as retired from this long ahead, so that an abandoned one is swept.
        const TIME_TO_WRITE: Millis = 5 * MINUTE;
        /// Enough for any but a huge list, which a full disk then refuses whole, leaving what room there is for moves.
        const BYTES_AT_ONCE: usize = 4 << 20;
        if let Some(owner) = list.owner_id {
            self.require_space_for_upload(addition).await?;
            // A refusal at the end would leave the earlier transactions' pages on the disk until they are swept.
            if addition.bytes > BYTES_AT_ONCE {
                quota(self.expected_usage(list, owner, addition).await?)?;
            }
        }
        let id = &edition.row.edition_id;
        let mut transaction = self.writer.begin().await?;
        let mut uncommitted = 0;
        sqlx::query(
            "INSERT INTO editions
             (id, list_id, language, keyboard, count, is_challenge, retired_at, bytes, guest_address)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (id) DO UPDATE SET retired_at = $7",
        )
        .bind(id)
        .bind(&list.id)
        .bind(&edition.row.language)
        .bind(&edition.row.keyboard)
        .bind(edition.row.count)
        .bind(i64::from(list.challenge))
        .bind(self.clock.now() + TIME_TO_WRITE)
        .bind(addition.bytes as i64)
        .bind(addition.guest_address)
        .execute(&mut transaction)
        .await?;
        for (number, page) in (0_i64..).zip(&edition.pages) {
            if uncommitted > BYTES_AT_ONCE {
                transaction.commit().await?;
                transaction = self.writer.begin().await?;
                uncommitted = 0;
            }
            uncommitted += page.len();
            sqlx::query(INSERT_PAGE).bind(id).bind(number).bind(page).execute(&mut transaction).await?;
        }
        if let Some(owner) = list.owner_id {
            lock_player(&mut transaction, owner).await?;
        }
        let complete = sqlx::query("UPDATE editions SET retired_at = NULL, owner_id = $2 WHERE id = $1");
        complete.bind(id).bind(list.owner_id).execute(&mut transaction).await?;
        Ok(transaction)
    }

    /// What a list's owner would keep, if an addition took the place of whatever the list has now.
    async fn expected_usage(&self, list: &ListRow, owner: PlayerId, addition: Addition<'_>) -> Result<ListUsage> {
        let present = sqlx::query_scalar("SELECT bytes FROM editions WHERE id = $1").bind(&list.edition.edition_id);
        let replaced: Option<i64> = present.fetch_optional(&self.readers).await?;
        let growth = addition.bytes as i64 - replaced.unwrap_or(0);
        let mut usage = self.list_usage(&self.readers, owner, addition).await?;
        usage.bytes += growth;
        if addition.guest_address.is_some() {
            usage.guests_bytes += growth;
        }
        Ok(usage)
    }

    pub async fn list(&self, id: &str) -> Result<Option<ListRow>> {
        Ok(sqlx::query_as(select_lists!("lists.id = $1")).bind(id).fetch_optional(&self.readers).await?)
    }

    /// A player's lists, newest first.
    pub async fn lists_of(&self, owner: PlayerId) -> Result<Vec<ListRow>> {
        let query = sqlx::query_as(select_lists!("lists.owner_id = $1 ORDER BY created_at DESC, lists.id"));
        Ok(query.bind(owner).fetch_all(&self.readers).await?)
    }

    /// The lists on the site's shelf, by name.
    pub async fn shelved_lists(&self) -> Result<Vec<ListRow>> {
        let query =
            sqlx::query_as(select_lists!("lists.owner_id IS NULL AND list_id <> lists.id ORDER BY name, lists.id"));
        Ok(query.fetch_all(&self.readers).await?)
    }

    /// Deletes a list and its results. Its editions stay for as long as games need them.
    pub async fn delete_list(&self, id: &str) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        let chore = CLEAR_RESULTS.of(id);
        sqlx::query("DELETE FROM lists WHERE id = $1").bind(id).execute(&mut transaction).await?;
        chore.enqueue(&mut transaction, 0).await?;
        transaction.commit().await?;
        self.begin_chore(chore).await;
        Ok(())
    }

    pub async fn edition(&self, id: &str) -> Result<EditionRow> {
        let query = sqlx::query_as("SELECT id AS edition_id, language, keyboard, count FROM editions WHERE id = $1");
        query.bind(id).fetch_optional(&self.readers).await?.ok_or(StoreError::Gone)
    }

    /// One phrase of an edition, counting from 0.
    pub async fn phrase(&self, edition: &str, position: u32) -> Result<Phrase> {
        let page = position as usize / PHRASES_PER_PAGE;
        let place = position as usize % PHRASES_PER_PAGE;
        self.page(edition, page).await?.into_iter().nth(place).ok_or(StoreError::Gone)
    }

    /// A page of an edition's phrases, counting from 0, and the number of the next if there is one.
    pub async fn phrases(&self, edition: &EditionRow, page: usize) -> Result<(Vec<Phrase>, Option<usize>)> {
        let has_more = (page + 1) * PHRASES_PER_PAGE < edition.count as usize;
        let next = has_more.then_some(page + 1);
        Ok((self.page(&edition.edition_id, page).await?, next))
    }

    async fn page(&self, edition: &str, page: usize) -> Result<Vec<Phrase>> {
        let query = sqlx::query_scalar("SELECT phrases FROM phrase_pages WHERE edition_id = $1 AND page = $2");
        let page: Option<String> = query.bind(edition).bind(page as i64).fetch_optional(&self.readers).await?;
        Ok(serde_json::from_str(&page.ok_or(StoreError::Gone)?)?)
    }
}
