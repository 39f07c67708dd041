//! The results of a list, for its owner.

use actix_web::{HttpResponse, get, mime};
use futures_util::TryStreamExt;
use serde_json::{Value, json};
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::clock::timestamp;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::hangman::lists::{Counted, Results};
use crate::hangman::store::results::{OwnRoundRow, ResultRow};
use crate::web::extract::Id;
use crate::web::site::{Site, SiteData};
use crate::web::stream::{Sink, Streamed, download, json};

pub fn routes(config: &mut ServiceConfig) {
    config.service(get_results).service(export_results);
}

/// Read a list's results
#[utoipa::path(
    tag = "lists",
    params(("id" = String, Path)),
    responses((status = OK, description = "By player and by phrase", body = Results)),
)]
#[get("/hangman/lists/{id}/results")]
async fn get_results(site: SiteData, player: Player, id: Id) -> Result<HttpResponse> {
    let list = site.lists().own(&player, &id).await?;
    let streamed = Streamed::admit(&site, player.owner(), Results::bytes_for(&list)).await?;
    let write = async move |sink: &mut Sink| {
        let results = site.lists().results(&list, Counted::Finished).await?;
        sink.json(&results).await
    };
    streamed.answer(json(), write).await
}

/// Export a list's results
#[utoipa::path(
    tag = "lists",
    params(("id" = String, Path)),
    responses(
        (
            status = OK,
            description = "A row for each round, newest first: `won`, `lost` or `given_up`",
            body = String,
            content_type = "text/csv",
        ),
    ),
)]
#[get("/hangman/lists/{id}/results.csv")]
async fn export_results(site: SiteData, player: Player, id: Id) -> Result<HttpResponse> {
    const HEADER: [&str; 6] = ["name", "phrase", "outcome", "score", "misses", "finished_at"];
    let list = site.lists().own(&player, &id).await?;
    let streamed = Streamed::admit(&site, player.owner(), 0).await?;
    let row = |round: ResultRow| {
        let outcome = outcome_of(&round).to_owned();
        let at = timestamp(round.finished_at);
        [round.name, round.phrase, outcome, round.score.to_string(), round.misses.to_string(), at.to_string()]
    };
    let write = async move |sink: &mut Sink| sink.csv(HEADER, site.lists().rounds(&list).map_ok(row)).await;
    streamed.answer(download("results.csv", mime::TEXT_CSV_UTF_8), write).await
}

fn outcome_of(round: &ResultRow) -> &'static str {
    match (round.won, round.given_up) {
        (true, _) => "won",
        (_, true) => "given_up",
        _ => "lost",
    }
}

/// A round, as a player's export has it.
pub fn exported_round(round: ResultRow) -> Value {
    json!({
        "name": round.name,
        "phrase": round.phrase,
        "outcome": outcome_of(&round),
        "score": round.score,
        "misses": round.misses,
        "finished_at": timestamp(round.finished_at),
    })
}

/// Writes the rounds that a player has played on anybody's list.
pub async fn export_own_rounds(site: &Site, player: &Player, sink: &mut Sink) -> Result<()> {
    let with_list = |OwnRoundRow { list, round }| {
        let mut exported = exported_round(round);
        exported["list"] = list.into();
        exported
    };
    sink.array(site.lists().rounds_of(player.id).map_ok(with_list)).await
}
