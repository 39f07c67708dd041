//! Finding lists, stories and rooms, putting them on the site's shelf, and taking them down.

use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::players::handle;
use super::{Desk, Slice, search_text};
use crate::base::clock::timestamp;
use crate::base::failure::{Failure, Result};
use crate::base::text;
use crate::store::{PlayerId, UploadKind, UploadRow};

/// A list, a story or a room, as admins see it.
#[derive(Serialize, ToSchema)]
pub struct Upload {
    /// Its id, or a room's code.
    pub id: String,
    /// Its name.
    pub title: String,
    /// Its owner's name, or null if it is on the site's shelf.
    #[schema(required)]
    pub owner: Option<String>,
    /// Likewise their id.
    #[schema(required)]
    pub owner_id: Option<String>,
    /// When it was made.
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
}

impl Upload {
    fn of(UploadRow { id, title, owner_id, owner, created_at }: UploadRow) -> Self {
        Self { id, title, owner, owner_id: owner_id.map(handle), created_at: timestamp(created_at) }
    }
}

impl Desk<'_> {
    /// Those of a kind with a text in their name or their owner's, newest first.
    pub async fn uploads(&self, kind: UploadKind, search: &str, Slice { offset, limit }: Slice) -> Result<Vec<Upload>> {
        Ok(self.store.uploads(kind, &search_text(search), offset, limit).await?.into_iter().map(Upload::of).collect())
    }

    /// Puts a copy on the site's shelf, so that what its owner does to it afterwards is not shown there. Gives the copy.
    pub async fn shelve(&self, kind: UploadKind, id: &str) -> Result<Upload> {
        let original = self.upload(kind, id).await?;
        if self.store.shelved_as(kind, &original.id).await?.is_none() {
            self.store.shelve(kind, &original.id, &text::new_id()).await?;
            self.log(&format!("Shelved a {}", kind.noun()), &label(&original)).await?;
        }
        self.upload(kind, &self.store.shelved_as(kind, &original.id).await?.unwrap_or_default()).await.map(Upload::of)
    }

    /// Deletes one, with the games that are played on it, and any copy of it as it is now that the shelf has.
    pub async fn take_down(&self, kind: UploadKind, id: &str) -> Result<()> {
        let upload = self.upload(kind, id).await?;
        if let Some(copy) = self.store.shelved_as(kind, &upload.id).await?.filter(|copy| *copy != upload.id) {
            self.delete(kind, &copy).await?;
        }
        self.delete(kind, &upload.id).await?;
        self.log(&format!("Took down a {}", kind.noun()), &label(&upload)).await
    }

    /// Deletes a player's lists and stories, with the games on them. What is on the shelf is the site's, and stays.
    pub(super) async fn take_down_all(&self, owner: PlayerId) -> Result<()> {
        let lists = self.store.lists_of(owner).await?.into_iter().map(|list| (UploadKind::List, list.id));
        let stories = self.store.stories_of(owner).await?.into_iter().map(|story| (UploadKind::Story, story.id));
        for (kind, id) in lists.chain(stories) {
            self.delete(kind, &id).await?;
        }
        Ok(())
    }

    async fn delete(&self, kind: UploadKind, id: &str) -> Result<()> {
        if let Some(upload) = self.store.upload(kind, id).await? {
            self.store.take_down(kind, &upload).await?;
        }
        Ok(self.store.delete_reports_of(id).await?)
    }

    async fn upload(&self, kind: UploadKind, id: &str) -> Result<UploadRow> {
        let id = if kind == UploadKind::Room { id.to_ascii_uppercase() } else { id.to_owned() };
        let upload = if text::is_id(&id) { self.store.upload(kind, &id).await? } else { None };
        upload.ok_or_else(|| Failure::not_found(kind.noun()))
    }
}

fn label(upload: &UploadRow) -> String {
    format!("{} ({}), of {}", upload.title, upload.id, upload.owner.as_deref().unwrap_or("the site's shelf"))
}
