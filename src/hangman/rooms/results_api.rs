//! A room's results, for its host.

use actix_web::{HttpResponse, get, post};
use utoipa_actix_web::service_config::ServiceConfig;

use super::HostingLesson;
use super::results::{RoomResults, create_missed_list};
use crate::base::failure::Result;
use crate::base::locale::Locale;
use crate::hangman::api::lists::ListView;
use crate::rooms::extract::Hosting;
use crate::web::answers::created;
use crate::web::site::SiteData;
use crate::web::stream::{Sink, Streamed, csv_download, json};

pub fn routes(config: &mut ServiceConfig) {
    config.service(get_room_results).service(export_room_results).service(list_missed_phrases);
}

/// Read your room's results
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), responses(
    (status = OK, description = "Players by phrases", body = RoomResults),
))]
#[get("/hangman/rooms/{code}/results")]
async fn get_room_results(site: SiteData, Hosting(host, room): HostingLesson) -> Result<HttpResponse> {
    let streamed = Streamed::admit_whole(&site, host.owner(), RoomResults::bytes_for(&room)).await?;
    streamed.answer(json(), async move |sink| sink.json(&RoomResults::of(&room)).await).await
}

/// Export your room's results
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), responses(
    (status = OK, description = "A row for each player, with their points in a column for each phrase", body = String, content_type = "text/csv"),
))]
#[get("/hangman/rooms/{code}/results.csv")]
async fn export_room_results(site: SiteData, Hosting(host, room): HostingLesson) -> Result<HttpResponse> {
    let streamed = Streamed::admit_whole(&site, host.owner(), RoomResults::bytes_for(&room)).await?;
    let head = csv_download(room.title(), site.store.clock.today());
    let write = async move |sink: &mut Sink| sink.csv_table(RoomResults::of(&room).rows()).await;
    streamed.answer(head, write).await
}

/// Make a list of the phrases that were missed
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), responses((status = CREATED, description = "The list", body = ListView)))]
#[post("/hangman/rooms/{code}/missed")]
async fn list_missed_phrases(site: SiteData, Hosting(host, room): HostingLesson) -> Result<HttpResponse> {
    let list = create_missed_list(site.lists(), &room, &host, Locale::ENGLISH).await?;
    Ok(created(&site, &format!("/hangman/lists/{}", list.id)).json(ListView::of(list)))
}
