//! Finding uploads of any kind, putting them on the site's shelf, and taking them down.

use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::log::LogEntry;
use super::store::uploads::UploadRow;
use super::{Admin, search_text};
use crate::base::clock::timestamp;
use crate::base::failure::{Failure, Result};
use crate::base::paging::PageRange;
use crate::base::player::PlayerId;
use crate::base::text;
use crate::web::moderation::{UploadKind, parse_player_handle, player_handle};
use crate::web::site::Site;

/// A list, a story, a room or a class, as admins see it.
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
    fn of(row: UploadRow) -> Self {
        Self {
            id: row.id,
            title: row.title,
            owner: row.owner_name,
            owner_id: row.owner_id.map(player_handle),
            created_at: timestamp(row.created_at),
            deleted: row.deleted,
        }
    }
}

/// The kind of upload that a path such as `/admin/lists` names.
pub fn upload_kind(site: &Site, plural: &str) -> Result<&'static dyn UploadKind> {
    let kind = site.upload_kinds().into_iter().find(|kind| kind.plural() == plural);
    kind.ok_or_else(|| Failure::not_found("page"))
}

pub async fn find_upload(site: &Site, kind: &dyn UploadKind, id: &str) -> Result<UploadRow> {
    let id = if kind.has_code() { id.to_ascii_uppercase() } else { id.to_owned() };
    let upload = if text::is_id(&id) { site.store.upload(&kind.select(site), &id).await? } else { None };
    upload.ok_or_else(|| Failure::not_found(kind.noun()))
}

impl Admin<'_> {
    /// The uploads with a text in their title or their owner's name, newest first. A player's handle finds just theirs.
    pub(super) async fn search_uploads(
        &self,
        kind: &dyn UploadKind,
        search: &str,
        range: PageRange,
    ) -> Result<Vec<Upload>> {
        let store = &self.site.store;
        let uploads = kind.select(self.site);
        let rows = match parse_player_handle(search) {
            Some(owner) => store.uploads_of(&uploads, owner, range).await?,
            None => store.search_uploads(&uploads, &search_text(search), range).await?,
        };
        Ok(rows.into_iter().map(Upload::of).collect())
    }

    /// Puts a copy on the site's shelf, so that what its owner does later is not shown there. Gives the copy.
    pub(super) async fn shelve(&self, kind: &dyn UploadKind, id: &str) -> Result<Upload> {
        let site = self.site;
        let shelf = kind.shelf().ok_or_else(|| Failure::not_found(kind.noun()))?;
        let original = find_upload(site, kind, id).await?;
        if let Some(copy_id) = shelf.find_copy(site, &original.id).await? {
            let copy = find_upload(site, kind, &copy_id).await?;
            return Ok(Upload::of(copy));
        }
        let shelve = async {
            let copy_id = text::new_id();
            shelf.add_copy(site, &original.id, &copy_id).await?;
            // What its owner has deleted is not copied. Reading back then fails, which strikes the entry from the log.
            find_upload(site, kind, &copy_id).await
        };
        let entry = LogEntry::new(format!("Shelved a {}", kind.noun()), label(&original));
        let copy = self.log().record(&[entry], shelve).await?;
        Ok(Upload::of(copy))
    }

    /// Deletes an upload, with the games that are played on it and any identical copy on the shelf.
    pub(super) async fn take_down(&self, kind: &dyn UploadKind, id: &str) -> Result<()> {
        let upload = find_upload(self.site, kind, id).await?;
        let take_down = async {
            if let Some(shelf) = kind.shelf() {
                for copy_id in shelf.identical_copies(self.site, &upload.id).await? {
                    let copy = find_upload(self.site, kind, &copy_id).await?;
                    self.delete_with_reports(kind, &copy).await?;
                }
            }
            self.delete_with_reports(kind, &upload).await
        };
        let entry = LogEntry::new(format!("Took down a {}", kind.noun()), label(&upload));
        self.log().record(&[entry], take_down).await
    }

    /// Deletes a player's uploads, with the games on them. What is on the shelf is the site's, and stays.
    pub(super) async fn take_down_uploads_of(&self, owner: PlayerId) -> Result<()> {
        const ALL: PageRange = PageRange { offset: 0, limit: i32::MAX as usize };
        for kind in self.site.upload_kinds() {
            if !kind.is_taken_down_with_owner() {
                continue;
            }
            for upload in self.site.store.uploads_of(&kind.select(self.site), owner, ALL).await? {
                self.delete_with_reports(kind, &upload).await?;
            }
        }
        Ok(())
    }

    async fn delete_with_reports(&self, kind: &dyn UploadKind, upload: &UploadRow) -> Result<()> {
        kind.take_down(self.site, &upload.id, upload.owner_id).await?;
        Ok(self.site.store.delete_reports_of(&upload.id).await?)
    }
}

fn label(upload: &UploadRow) -> String {
    let owner = match &upload.owner_name {
        Some(name) => name,
        None if upload.deleted => "somebody who has gone",
        None => "the site's shelf",
    };
    format!("{} ({}), of {owner}", upload.title, upload.id)
}
