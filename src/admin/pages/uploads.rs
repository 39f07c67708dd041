//! Finding lists, stories and rooms, reading them, shelving them and taking them down.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use futures_util::{StreamExt, TryStreamExt};
use serde::Deserialize;

use super::{Listing, ROWS, TABS, Which};
use crate::admin::store::uploads::UploadKind;
use crate::admin::{Upload, handle};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::rooms::Room;
use crate::web::extract::{Id, Query};
use crate::web::frame::{Frame, render};
use crate::web::notice::Notice;
use crate::web::site::Shared;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_phrases).service(show_room).service(show_uploads).service(shelve).service(take_down);
}

/// A kind of upload, as a path has it.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Tab {
    Lists,
    Stories,
    Rooms,
}

impl Tab {
    fn kind(self) -> UploadKind {
        match self {
            Self::Lists => UploadKind::List,
            Self::Stories => UploadKind::Story,
            Self::Rooms => UploadKind::Room,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Lists => "Lists",
            Self::Stories => "Stories",
            Self::Rooms => "Rooms",
        }
    }

    fn path(self) -> String {
        format!("/admin/{}", self.title().to_lowercase())
    }
}

#[derive(Template)]
#[template(path = "admin/uploads.html")]
struct UploadsPage<'a> {
    frame: &'a Frame,
    tab: Tab,
    listing: Listing<Upload>,
}

impl UploadsPage<'_> {
    /// Where an upload can be looked into.
    fn path_of(&self, upload: &Upload) -> Option<String> {
        match self.tab {
            _ if upload.deleted => None,
            Tab::Lists => Some(format!("/admin/lists/{}", upload.id)),
            Tab::Stories => self.frame.site.game("fiction").map(|_| format!("/fiction/stories/{}", upload.id)),
            Tab::Rooms => Some(format!("/admin/rooms/{}", upload.id)),
        }
    }
}

#[derive(Template)]
#[template(path = "admin/phrases.html")]
struct PhrasesPage<'a> {
    frame: &'a Frame,
    name: String,
    /// Each phrase, with whatever else its players are shown.
    listing: Listing<(String, String)>,
}

#[derive(Template)]
#[template(path = "admin/room.html")]
struct RoomPage<'a> {
    frame: &'a Frame,
    room: &'a Room,
}

#[get("/rooms/{code}")]
async fn show_room(site: Shared, frame: Frame, code: Id) -> Result<HttpResponse> {
    let frame = &frame.live();
    render(frame, &RoomPage { frame, room: &*site.rooms().inspect(&code).await? })
}

#[get("/{kind}")]
async fn show_uploads(
    site: Shared,
    frame: Frame,
    admin: Player,
    tab: web::Path<Tab>,
    Query(which): Query<Which>,
) -> Result<HttpResponse> {
    let (frame, uploads) = (&frame.live(), site.desk(&admin).uploads(tab.kind(), &which.q, which.slice()).await?);
    render(frame, &UploadsPage { frame, tab: *tab, listing: which.showing(uploads) })
}

#[get("/lists/{id}")]
async fn show_phrases(site: Shared, frame: Frame, id: Id, Query(which): Query<Which>) -> Result<HttpResponse> {
    let (frame, list) = (&frame.live(), site.lists().find(&id).await?);
    let phrases = site.lists().phrases(&list).skip(which.slice().offset as usize).take(ROWS + 1);
    let rows = phrases.map_ok(|it| (it.text, Vec::from_iter(it.category.into_iter().chain(it.hint)).join(" · ")));
    let rows = rows.try_collect().await?;
    render(frame, &PhrasesPage { frame, name: list.name, listing: which.showing(rows) })
}

#[post("/{kind}/{id}/shelve")]
async fn shelve(
    site: Shared,
    request: HttpRequest,
    admin: Player,
    path: web::Path<(Tab, String)>,
) -> Result<HttpResponse> {
    let (tab, id) = &*path;
    site.desk(&admin).shelve(tab.kind(), id).await?;
    Ok(Notice::Saved.on(&request, &tab.path()))
}

#[post("/{kind}/{id}/take-down")]
async fn take_down(
    site: Shared,
    request: HttpRequest,
    admin: Player,
    path: web::Path<(Tab, String)>,
) -> Result<HttpResponse> {
    let (tab, id) = &*path;
    site.desk(&admin).take_down(tab.kind(), id).await?;
    Ok(Notice::Deleted.on(&request, &tab.path()))
}
