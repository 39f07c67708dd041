//! A room's results, for its host, and a player's rooms in their export.

use actix_web::{HttpResponse, get, mime, post};
use serde_json::json;
use utoipa_actix_web::service_config::ServiceConfig;

use super::extract::Hosting;
use crate::base::failure::Result;
use crate::base::locale::Locale;
use crate::base::player::Player;
use crate::hangman::api::lists::ListView;
use crate::rooms::{Part, RoomListing, RoomResults};
use crate::web::answers::created;
use crate::web::site::{Shared, Site};
use crate::web::stream::{Sink, Streamed, download, json};

pub fn routes(config: &mut ServiceConfig) {
    config.service(get_room_results).service(export_room_results).service(list_missed_phrases);
}

/// Read your room's results
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), responses(
    (status = OK, description = "Players by phrases", body = RoomResults),
))]
#[get("/hangman/rooms/{code}/results")]
async fn get_room_results(site: Shared, Hosting(host, room): Hosting) -> Result<HttpResponse> {
    let streamed = Streamed::admit_whole(&site, host.owner(), RoomResults::bytes_for(&room)).await?;
    streamed.answer(json(), async move |sink| sink.json(&RoomResults::of(&room)).await).await
}

/// Export your room's results
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), responses(
    (status = OK, description = "A row for each player, with their points in a column for each phrase", body = String, content_type = "text/csv"),
))]
#[get("/hangman/rooms/{code}/results.csv")]
async fn export_room_results(site: Shared, Hosting(host, room): Hosting) -> Result<HttpResponse> {
    let streamed = Streamed::admit_whole(&site, host.owner(), RoomResults::bytes_for(&room)).await?;
    let write = async move |sink: &mut Sink| sink.csv_table(RoomResults::of(&room).rows()).await;
    streamed.answer(download("class-results.csv", mime::TEXT_CSV_UTF_8), write).await
}

/// Make a list of the phrases that were missed
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), responses((status = CREATED, description = "The list", body = ListView)))]
#[post("/hangman/rooms/{code}/missed")]
async fn list_missed_phrases(site: Shared, Hosting(host, room): Hosting) -> Result<HttpResponse> {
    let list = site.rooms().list_missed(site.lists(), &room, &host, Locale::ENGLISH).await?;
    Ok(created(&site, &format!("/hangman/lists/{}", list.id)).json(ListView::of(list)))
}

/// Writes the rooms that a player hosts, each with its results and its phrases.
pub async fn export_hosted(site: &Site, player: &Player, sink: &mut Sink) -> Result<()> {
    let write = async |sink: &mut Sink, listing: RoomListing| {
        let room = site.rooms().listed(&listing).await?;
        sink.object_before(&listing, "results").await?;
        sink.json(&room.as_deref().map(RoomResults::of)).await?;
        // The list that they were copied from may have changed or gone.
        sink.key("phrases").await?;
        sink.json(&room.as_ref().map(|room| &room.lesson.plan.phrases)).await?;
        sink.text('}').await
    };
    sink.array_with(site.rooms().list_all(player, Part::Host), write).await
}

/// Writes the rooms where a player has a seat, each with what they are called and have scored there.
pub async fn export_joined(site: &Site, player: &Player, sink: &mut Sink) -> Result<()> {
    let write = async |sink: &mut Sink, listing: RoomListing| {
        let room = site.rooms().listed(&listing).await?;
        let pupil = room.as_ref().and_then(|room| room.lesson.pupil(player.id));
        sink.object_before(&listing, "seat").await?;
        sink.json(&pupil.map(|it| json!({"id": it.seat, "nickname": it.nickname.text, "score": it.score()}))).await?;
        sink.text('}').await
    };
    sink.array_with(site.rooms().list_all(player, Part::Pupil), write).await
}
