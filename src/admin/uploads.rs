//! Finding lists, stories and rooms, putting them on the site's shelf, and taking them down.

use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::log::Entry;
use super::players::{handle, key_in};
use super::store::uploads::{UploadKind, UploadRow};
use super::{Desk, Slice, search_text};
use crate::base::clock::timestamp;
use crate::base::failure::{Failure, Result};
use crate::base::player::PlayerId;
use crate::base::text;

/// A list, a story or a room, as admins see it.
#[derive(Serialize, ToSchema)]
pub struct Upload {
    /// Its id, or a room's code.
    pub id: String,
    /// Its name.
    pub title: String,
    /// Its owner's name, or null if it is on the site's shelf, or they have gone.
    #[schema(required)]
    pub owner: Option<String>,
    /// Likewise their id.
    #[schema(required)]
    pub owner_id: Option<String>,
    /// When it was made.
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
    /// Whether its owner has deleted it while games on it go on. Taking it down ends them.
    pub deleted: bool,
}

impl Upload {
    fn of(UploadRow { id, title, owner_id, owner, created_at, deleted }: UploadRow) -> Self {
        Self {
            id,
            title,
            owner,
            owner_id: owner_id.map(handle),
            created_at: timestamp(created_at),
            deleted: deleted == 1,
        }
    }
}

impl Desk<'_> {
    /// Those of a kind with a text in their name or their owner's, newest first. A player's id finds just theirs.
    pub async fn uploads(&self, kind: UploadKind, search: &str, Slice { offset, limit }: Slice) -> Result<Vec<Upload>> {
        let rows = match key_in(search) {
            Some(owner) => self.store.uploads_of(kind, owner, offset, limit).await?,
            None => self.store.uploads(kind, &search_text(search), offset, limit).await?,
        };
        Ok(rows.into_iter().map(Upload::of).collect())
    }

    /// Puts a copy on the site's shelf, so that what its owner does to it afterwards is not shown there. Gives the copy.
    pub async fn shelve(&self, kind: UploadKind, id: &str) -> Result<Upload> {
        let original = self.upload(kind, id).await?;
        if let Some(copy) = self.store.shelved_as(kind, &original.id).await? {
            return self.upload(kind, &copy).await.map(Upload::of);
        }
        let copy = text::new_id();
        let shelve = async {
            self.store.shelve(kind, &original.id, &copy).await?;
            // What its owner has deleted is not copied. Reading back finds that out, and so strikes the entry.
            self.upload(kind, &copy).await.map(Upload::of)
        };
        self.log().record(&[Entry::new(format!("Shelved a {}", kind.noun()), label(&original))], shelve).await
    }

    /// Deletes one, with the games that are played on it, and any copy of it as it is now that the shelf has.
    pub async fn take_down(&self, kind: UploadKind, id: &str) -> Result<()> {
        let upload = self.upload(kind, id).await?;
        let take_down = async {
            for copy in self.store.copies_on_shelf(kind, &upload.id).await? {
                self.delete(kind, &self.upload(kind, &copy).await?).await?;
            }
            self.delete(kind, &upload).await
        };
        self.log().record(&[Entry::new(format!("Took down a {}", kind.noun()), label(&upload))], take_down).await
    }

    /// Deletes a player's lists and stories, with the games on them. What is on the shelf is the site's, and stays.
    pub(super) async fn take_down_all(&self, owner: PlayerId) -> Result<()> {
        for kind in [UploadKind::List, UploadKind::Story] {
            for upload in self.store.uploads_of(kind, owner, 0, i32::MAX as usize).await? {
                self.delete(kind, &upload).await?;
            }
        }
        Ok(())
    }

    async fn delete(&self, kind: UploadKind, upload: &UploadRow) -> Result<()> {
        self.store.take_down(kind, upload).await?;
        Ok(self.store.delete_reports_of(&upload.id).await?)
    }

    async fn upload(&self, kind: UploadKind, id: &str) -> Result<UploadRow> {
        let id = if kind == UploadKind::Room { id.to_ascii_uppercase() } else { id.to_owned() };
        let upload = if text::is_id(&id) { self.store.upload(kind, &id).await? } else { None };
        upload.ok_or_else(|| Failure::not_found(kind.noun()))
    }
}

fn label(upload: &UploadRow) -> String {
    let ownerless = if upload.deleted == 1 { "somebody who has gone" } else { "the site's shelf" };
    format!("{} ({}), of {}", upload.title, upload.id, upload.owner.as_deref().unwrap_or(ownerless))
}
