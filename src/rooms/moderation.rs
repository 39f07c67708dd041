//! What admins can do with rooms.

use async_trait::async_trait;

use super::store::moderation::{ALL_ROOMS, NICKNAMES};
use crate::base::failure::Result;
use crate::base::player::PlayerId;
use crate::web::moderation::{Moderation, UploadKind};
use crate::web::site::Site;

pub fn describe() -> Moderation {
    Moderation { upload_kinds: vec![&RoomUploads], nicknames: Some(NICKNAMES), ..Moderation::default() }
}

struct RoomUploads;

#[async_trait(?Send)]
impl UploadKind for RoomUploads {
    fn noun(&self) -> &'static str {
        "room"
    }

    fn plural(&self) -> &'static str {
        "rooms"
    }

    fn title(&self) -> &'static str {
        "Rooms"
    }

    fn select(&self, _site: &Site) -> String {
        ALL_ROOMS.into()
    }

    /// The feature whose game is played in the room adds this page.
    fn reading_path(&self, _site: &Site, code: &str) -> Option<String> {
        Some(format!("/admin/rooms/{code}"))
    }

    fn has_code(&self) -> bool {
        true
    }

    fn can_be_reported(&self) -> bool {
        false
    }

    /// Erasing a host deletes their rooms, and nothing is played in a room once it has gone.
    fn is_taken_down_with_owner(&self) -> bool {
        false
    }

    async fn take_down(&self, site: &Site, code: &str, host: Option<PlayerId>) -> Result<()> {
        site.store.delete_room(code, host.unwrap_or_default()).await?;
        Ok(())
    }
}
