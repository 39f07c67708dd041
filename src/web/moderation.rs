//! What a feature tells the admins' tools about the things that players put on the site.

use actix_web::web;
use async_trait::async_trait;

use super::site::Site;
use crate::base::failure::Result;
use crate::base::player::PlayerId;

/// How long a report, or an entry in the admins' log, is kept.
pub const RECORDS_KEPT_DAYS: i64 = 400;

/// What admins can do with a feature. All of it goes on working when the feature's game is turned off.
#[derive(Default)]
pub struct Moderation {
    pub upload_kinds: Vec<&'static dyn UploadKind>,
    /// Adds pages under `/admin`, which only admins can open.
    pub pages: Option<fn(&mut web::ServiceConfig)>,
    /// A `SELECT` of `player_id` and `nickname`, for the nicknames by which admins can find a player.
    pub nicknames: Option<&'static str>,
    /// A `SELECT` of the guests who have been cleared from `players` but whom the feature still names. Its columns are
    /// `id`, `name`, `nickname`, `created_at` and `seen_at`.
    pub cleared_guests: Option<&'static str>,
}

/// A kind of thing that players put on the site, and that admins can find and take down.
#[async_trait(?Send)]
pub trait UploadKind: Sync {
    /// What one is called, such as `list`. Reports and the admins' log store this word.
    fn noun(&self) -> &'static str;

    /// What several are called, such as `lists`. Admins find them at `/admin/{plural}`.
    fn plural(&self) -> &'static str;

    /// The heading of that page.
    fn title(&self) -> &'static str;

    /// A `SELECT` of all but the built-in ones, with no parameters. Its columns are `id`, `title`, `owner_id`,
    /// `created_at` and `deleted`, which is 1 if its owner has deleted it while games on it go on.
    fn select(&self, site: &Site) -> String;

    /// The path of the page where an admin can read one, if the site serves such a page.
    fn reading_path(&self, site: &Site, id: &str) -> Option<String>;

    /// Whether its id is a code that people type. A code is shown beside its title, and is stored in upper case.
    fn has_code(&self) -> bool {
        false
    }

    /// Whether anyone can send the admins a report about one.
    fn can_be_reported(&self) -> bool;

    /// Whether removing its owner takes it down first. That is needed where others' games on it would outlive it.
    fn is_taken_down_with_owner(&self) -> bool;

    /// The site's shelf of this kind, if it has one.
    fn shelf(&self) -> Option<&dyn Shelf> {
        None
    }

    /// The warning beside the button that takes one down.
    fn what_goes_with_one(&self) -> &'static str {
        "Its results, and the games on it, go too."
    }

    /// Deletes one, with whatever is being played on it.
    async fn take_down(&self, site: &Site, id: &str, owner: Option<PlayerId>) -> Result<()>;
}

/// Copies of uploads that the site offers to everyone. A copy has no owner.
#[async_trait(?Send)]
pub trait Shelf {
    /// The id under which the shelf has an upload's present version.
    async fn find_copy(&self, site: &Site, id: &str) -> Result<Option<String>>;

    /// The ids of the other uploads on the shelf that have just what this one has now. They are taken down with it.
    async fn identical_copies(&self, site: &Site, id: &str) -> Result<Vec<String>>;

    /// Copies an upload to the shelf, unless its owner has deleted it.
    async fn add_copy(&self, site: &Site, id: &str, copy_id: &str) -> Result<()>;
}

/// What stands for a player in the admins' paths, such as `~17`. No name begins with a tilde.
pub fn player_handle(player: PlayerId) -> String {
    format!("~{player}")
}

pub fn parse_player_handle(handle: &str) -> Option<PlayerId> {
    handle.strip_prefix('~')?.parse().ok()
}
