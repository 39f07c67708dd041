//! Finding lists, stories and rooms, putting them on the site's shelf, and taking them down.

use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::players::handle;
use super::{Desk, Slice, search_text};
use crate::base::clock::timestamp;
use crate::base::failure::{Failure, Result};
use crate::base::text;
use crate::store::{UploadKind, UploadRow};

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
        let copy = self.store.shelve(kind, &original.id, &text::new_id()).await?;
        let copy = self.upload(kind, &copy.unwrap_or_default()).await?;
        self.log(&format!("Shelved a {}", kind.noun()), &label(&original)).await?;
        Ok(Upload::of(copy))
    }

    /// Deletes one, with the games that are played on it.
    pub async fn take_down(&self, kind: UploadKind, id: &str) -> Result<()> {
        let upload = self.upload(kind, id).await?;
        self.store.take_down(kind, &upload).await?;
        self.store.delete_reports_of(&upload.id).await?;
        self.log(&format!("Took down a {}", kind.noun()), &label(&upload)).await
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
