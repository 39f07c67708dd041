//! What admins can do with lists, and the pages where they read a list or a room.

use actix_web::{HttpResponse, get, web};
use askama::Template;
use async_trait::async_trait;
use futures_util::{StreamExt, TryStreamExt};
use parlour_hangman::Phrase;
use parlour_hangman::lesson::Lesson;

use super::store::moderation::{CLEARED_GUESTS, NICKNAMES, select_uploaded_lists};
use crate::base::failure::Result;
use crate::base::player::PlayerId;
use crate::rooms::RoomOf;
use crate::web::admin_pages::{Listing, ListingQuery};
use crate::web::extract::{Id, Query};
use crate::web::frame::{Frame, render};
use crate::web::moderation::{Moderation, Shelf, UploadKind, player_handle};
use crate::web::site::{Site, SiteData};

pub fn describe() -> Moderation {
    Moderation {
        upload_kinds: vec![&ListUploads],
        pages: Some(routes),
        nicknames: Some(NICKNAMES),
        cleared_guests: Some(CLEARED_GUESTS),
    }
}

struct ListUploads;

#[async_trait(?Send)]
impl UploadKind for ListUploads {
    fn noun(&self) -> &'static str {
        "list"
    }

    fn plural(&self) -> &'static str {
        "lists"
    }

    fn title(&self) -> &'static str {
        "Lists"
    }

    fn select(&self, site: &Site) -> String {
        select_uploaded_lists(site.lists().built_in_ids())
    }

    fn reading_path(&self, _site: &Site, id: &str) -> Option<String> {
        Some(format!("/admin/lists/{id}"))
    }

    fn can_be_reported(&self) -> bool {
        true
    }

    fn is_taken_down_with_owner(&self) -> bool {
        true
    }

    fn shelf(&self) -> Option<&dyn Shelf> {
        Some(self)
    }

    async fn take_down(&self, site: &Site, id: &str, _owner: Option<PlayerId>) -> Result<()> {
        Ok(site.store.take_down_list(id).await?)
    }
}

#[async_trait(?Send)]
impl Shelf for ListUploads {
    async fn find_copy(&self, site: &Site, id: &str) -> Result<Option<String>> {
        Ok(site.store.shelved_copy_of_list(id).await?)
    }

    async fn identical_copies(&self, site: &Site, id: &str) -> Result<Vec<String>> {
        Ok(site.store.identical_copies_of_list(id).await?)
    }

    async fn add_copy(&self, site: &Site, id: &str, copy_id: &str) -> Result<()> {
        Ok(site.store.copy_list_to_shelf(id, copy_id).await?)
    }
}

fn routes(config: &mut web::ServiceConfig) {
    config.service(show_list).service(show_room);
}

#[derive(Template)]
#[template(path = "hangman/admin_list.html")]
struct ListPage<'a> {
    frame: &'a Frame,
    name: &'a str,
    listing: Listing<Phrase>,
}

/// What a phrase's players are shown beside it.
fn category_and_hint(phrase: &Phrase) -> String {
    let parts: Vec<&str> = [phrase.category.as_deref(), phrase.hint.as_deref()].into_iter().flatten().collect();
    parts.join(" · ")
}

#[get("/lists/{id}")]
async fn show_list(site: SiteData, frame: Frame, id: Id, Query(query): Query<ListingQuery>) -> Result<HttpResponse> {
    let frame = &frame.live();
    let list = site.lists().find(&id).await?;
    let range = query.range();
    let phrases = site.lists().phrases(&list).skip(range.offset as usize).take(range.limit);
    let listing = Listing::new(query, phrases.try_collect().await?);
    render(frame, &ListPage { frame, name: &list.name, listing })
}

#[derive(Template)]
#[template(path = "hangman/admin_room.html")]
struct RoomPage<'a> {
    frame: &'a Frame,
    room: &'a RoomOf<Lesson>,
}

#[get("/rooms/{code}")]
async fn show_room(site: SiteData, frame: Frame, code: Id) -> Result<HttpResponse> {
    let frame = &frame.live();
    let room = RoomOf::new(site.rooms().inspect(&code).await?)?;
    render(frame, &RoomPage { frame, room: &room })
}
