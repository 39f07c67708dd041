//! Saved games.

use actix_web::{HttpRequest, HttpResponse, delete, get, mime, patch, post, put, web};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use jiff::Timestamp;
use parlour_reading::quetzal::MAX_SAVE_BYTES;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::clock::timestamp;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::sessions::answers::show;
use crate::sessions::{SessionRef, SessionView};
use crate::stories::hosting::{FictionView, StoryMove};
use crate::stories::saves::SaveHome;
use crate::stories::store::saves::SaveRow;
use crate::web::answers::created;
use crate::web::body::Upload;
use crate::web::extract::{Body, Id, Query};
use crate::web::paging::{Page, Paging};
use crate::web::site::{Site, SiteData};
use crate::web::stream::{Sink, download};

pub fn routes(config: &mut ServiceConfig) {
    config.service(add_save).service(list_saves).service(bring_save).service(get_one_save).service(rename_save);
    config.service(delete_save).service(get_save_file).service(get_save).service(put_save);
}

/// A saved game. `POST /fiction/sessions` starts a game from it.
#[derive(Serialize, ToSchema)]
#[schema(as = StorySave)]
struct SaveView {
    id: String,
    /// The story's id.
    story: String,
    name: String,
    /// Where the player was. It is empty if that is not known.
    place: String,
    #[schema(value_type = String, format = DateTime)]
    created_at: Timestamp,
    /// Whether it can be downloaded.
    has_file: bool,
}

impl SaveView {
    fn of(row: SaveRow) -> Self {
        let SaveRow { id, story_id: story, name, place, created_at, has_file, .. } = row;
        Self { id, story, name, place, created_at: timestamp(created_at), has_file }
    }

    fn answer_as_new(row: SaveRow, site: &Site) -> HttpResponse {
        created(site, &format!("/fiction/saves/{}", row.id)).json(Self::of(row))
    }
}

#[derive(Deserialize, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
#[schema(as = NewStorySave, example = json!({"name": "Before the troll"}))]
struct NewSave {
    /// Of up to 60 characters. The default is the name of the place.
    name: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = StorySaveChange)]
struct SaveChange {
    /// Of up to 60 characters.
    name: String,
}

/// Save a game
///
/// The game itself does not change. A new save never replaces another.
#[utoipa::path(tag = "fiction", params(("id" = String, Path)), request_body = Option<NewSave>, responses(
    (status = CREATED, description = "The save", body = SaveView),
))]
#[post("/fiction/sessions/{id}/saves")]
async fn add_save(site: SiteData, player: Player, id: Id, Body(body): Body<NewSave>) -> Result<HttpResponse> {
    let save = site.story_games().save_game(&player, &id, &body.name.unwrap_or_default()).await?;
    Ok(SaveView::answer_as_new(save, &site))
}

/// List your saves of a story
#[utoipa::path(tag = "fiction", params(("id" = String, Path), Paging), responses(
    (status = OK, description = "Newest first", body = Page<SaveView>),
))]
#[get("/fiction/stories/{id}/saves")]
async fn list_saves(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    id: Id,
    Query(paging): Query<Paging>,
) -> Result<web::Json<Page<SaveView>>> {
    let saves = site.stories().saves(&player, &id, i64::MAX).await?;
    if saves.is_empty() {
        site.stories().find_for(Some(&player), &id).await?;
    }
    Ok(web::Json(paging.slice(&request, saves.into_iter().map(SaveView::of))))
}

/// Bring in a save
///
/// The body is a file that was saved in the story's present version. For Z-code and Glulx it is Quetzal.
#[utoipa::path(
    tag = "fiction",
    params(("id" = String, Path), NewSave),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = CREATED, description = "The save", body = SaveView)),
)]
#[post("/fiction/stories/{id}/saves")]
async fn bring_save(
    site: SiteData,
    player: Player,
    id: Id,
    Query(query): Query<NewSave>,
    upload: Upload,
) -> Result<HttpResponse> {
    let story = site.stories().find_for(Some(&player), &id).await?;
    let (file, _reservation) = upload.file(MAX_SAVE_BYTES).await?;
    let name = query.name.unwrap_or_default();
    let save = site.stories().bring_save(&player, SaveHome::of(&story), file[..].into(), &name).await?;
    Ok(SaveView::answer_as_new(save, &site))
}

/// Read about a save
#[utoipa::path(tag = "fiction", params(("id" = String, Path)), responses(
    (status = OK, description = "The save", body = SaveView),
))]
#[get("/fiction/saves/{id}")]
async fn get_one_save(site: SiteData, player: Player, id: Id) -> Result<web::Json<SaveView>> {
    Ok(web::Json(SaveView::of(site.stories().own_save(&player, &id).await?)))
}

/// Rename a save
#[utoipa::path(tag = "fiction", params(("id" = String, Path)), request_body = SaveChange, responses(
    (status = OK, description = "The save", body = SaveView),
))]
#[patch("/fiction/saves/{id}")]
async fn rename_save(site: SiteData, player: Player, id: Id, body: Body<SaveChange>) -> Result<web::Json<SaveView>> {
    let save = site.stories().own_save(&player, &id).await?;
    Ok(web::Json(SaveView::of(site.stories().rename_save(save, &body.0.name).await?)))
}

/// Delete a save
#[utoipa::path(tag = "fiction", params(("id" = String, Path)), responses(
    (status = NO_CONTENT, description = "It has gone"),
))]
#[delete("/fiction/saves/{id}")]
async fn delete_save(site: SiteData, player: Player, id: Id) -> Result<HttpResponse> {
    let save = site.stories().own_save(&player, &id).await?;
    site.store.delete_save(&save.id).await?;
    Ok(HttpResponse::NoContent().finish())
}

async fn answer_with_file(site: &Site, save: &SaveRow) -> Result<HttpResponse> {
    let file = site.stories().save_file(save).await?;
    Ok(download(file.name, mime::APPLICATION_OCTET_STREAM).body(file.bytes))
}

/// Download a save
///
/// For Z-code and Glulx it is a Quetzal file, which Frotz, Glulxe and other interpreters restore.
#[utoipa::path(tag = "fiction", params(("id" = String, Path)), responses(
    (status = OK, description = "The file", body = String, content_type = "application/octet-stream"),
))]
#[get("/fiction/saves/{id}/file")]
async fn get_save_file(site: SiteData, player: Player, id: Id) -> Result<HttpResponse> {
    answer_with_file(&site, &site.stories().own_save(&player, &id).await?).await
}

/// Download the save that `restore` goes back to
///
/// That is this game's latest, or else your latest of the story.
#[utoipa::path(tag = "fiction", params(("id" = String, Path)), responses(
    (status = OK, description = "The file", body = String, content_type = "application/octet-stream"),
))]
#[get("/fiction/sessions/{id}/save")]
async fn get_save(site: SiteData, player: Player, id: Id) -> Result<HttpResponse> {
    answer_with_file(&site, &site.story_games().latest_save(&player, &id).await?).await
}

/// Bring a save to a game
///
/// The body is a file that was saved in the game's version of the story. The `restore` command then goes there.
#[utoipa::path(
    tag = "fiction",
    params(("id" = String, Path)),
    request_body(content = String, content_type = "application/octet-stream"),
    responses(
        (
            status = OK,
            description = "The game",
            content((SessionView<FictionView> = "application/json"), (String = "text/plain")),
        ),
    ),
)]
#[put("/fiction/sessions/{id}/save")]
async fn put_save(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    id: Id,
    upload: Upload,
) -> Result<HttpResponse> {
    let games = site.story_games();
    let session = games.load(&player, &id).await?;
    let (file, _reservation) = upload.file(MAX_SAVE_BYTES).await?;
    site.stories().bring_save(&player, session.save_home(), file[..].into(), "").await?;
    let remark = StoryMove::Remark("That is now your latest save. Type RESTORE to go there.");
    let session = games.play_story(SessionRef { player: &player, id: &id, version: None }, remark).await?;
    show(HttpResponse::Ok(), &request, &session)
}

/// Writes a reader's saves, each with any file in base64, and their notes.
pub async fn export(site: &Site, reader: &Player, sink: &mut Sink) -> Result<()> {
    let write = async |sink: &mut Sink, save: SaveRow| {
        let file = match site.stories().save_file(&save).await {
            Err(failure) if failure.is_passing() => return Err(failure),
            file => file.ok().map(|file| STANDARD.encode(file.bytes)),
        };
        sink.object_before(&SaveView::of(save), "file").await?;
        sink.json(&file).await?;
        sink.text('}').await
    };
    let saves = site.store.all_saves(reader.id).await?;
    sink.key("saves").await?;
    sink.array_with(futures_util::stream::iter(saves.into_iter().map(Ok)), write).await?;

    let notes = site.store.all_notes(reader.id).await?;
    let notes = notes.into_iter().map(|(story, text)| Ok(json!({"story": story, "text": text})));
    sink.key("notes").await?;
    sink.array(futures_util::stream::iter(notes)).await
}
