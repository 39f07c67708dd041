//! What admins can do with classes.

use async_trait::async_trait;

use super::Classes;
use super::store::classes::ALL_CLASSES;
use crate::base::failure::Result;
use crate::base::player::PlayerId;
use crate::web::moderation::{Moderation, UploadKind};
use crate::web::site::Site;

pub fn describe() -> Moderation {
    Moderation { upload_kinds: vec![&ClassUploads], ..Moderation::default() }
}

struct ClassUploads;

#[async_trait(?Send)]
impl UploadKind for ClassUploads {
    fn noun(&self) -> &'static str {
        "class"
    }

    fn plural(&self) -> &'static str {
        "classes"
    }

    fn title(&self) -> &'static str {
        "Classes"
    }

    fn select(&self, _site: &Site) -> String {
        ALL_CLASSES.into()
    }

    fn reading_path(&self, _site: &Site, id: &str) -> Option<String> {
        Some(format!("/admin/classes/{id}"))
    }

    fn can_be_reported(&self) -> bool {
        false
    }

    /// A class outlives any teacher but its last, whose erasure deletes it.
    fn is_taken_down_with_owner(&self) -> bool {
        false
    }

    fn what_goes_with_one(&self) -> &'static str {
        "Its pupils go too, with their marks, games and stories."
    }

    async fn take_down(&self, site: &Site, id: &str, _owner: Option<PlayerId>) -> Result<()> {
        site.service::<Classes>().delete(site.accounts(), id).await
    }
}
