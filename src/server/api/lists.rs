//! Phrase lists, challenges, and their results.

use actix_web::{HttpRequest, HttpResponse, delete, get, mime, patch, post, web};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::paging::{Page, Paging};
use super::{Id, Site, created, download};
use crate::accounts::Player;
use crate::failure::Result;
use crate::games::hangman::{Figure, Language, Phrase};
use crate::library::import::{Import, MAX_FILE_BYTES, Options, Reading, Skipped};
use crate::library::{ListChange, NewList, Results};
use crate::server::extract::{Body, Query, Raw, from_json};
use crate::server::identity::Visitor;
use crate::store::ListRow;

/// How many phrases a preview shows.
const SAMPLE: usize = 50;

pub fn routes(config: &mut ServiceConfig) {
    config.service(create_list).service(preview_list).service(create_challenge).service(list_lists).service(get_list);
    config.service(change_list).service(delete_list).service(export_list).service(get_results).service(export_results);
}

/// A phrase list.
#[derive(Serialize, ToSchema)]
pub struct ListView {
    pub id: String,
    pub name: String,
    /// Its language's code.
    pub language: String,
    /// How many distinct phrases it has.
    pub count: i64,
    pub built_in: bool,
    /// Whether it is one phrase, which each player may try once.
    pub challenge: bool,
    /// The figure that everyone plays it with, or null if each may choose.
    pub figure: Option<Figure>,
    /// Only for its owner, and only when it is read by itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phrases: Option<Vec<Phrase>>,
}

impl ListView {
    pub fn of(list: ListRow) -> Self {
        Self {
            id: list.id,
            name: list.name,
            language: list.edition.language,
            count: list.edition.count,
            built_in: list.owner_id.is_none(),
            challenge: list.challenge == 1,
            figure: list.figure.as_deref().and_then(Figure::from_id),
            phrases: None,
        }
    }
}

/// How a file was read.
#[derive(Serialize, ToSchema)]
struct Account {
    /// The first thousand entries that were left out.
    skipped: Vec<Skipped>,
    skipped_count: usize,
    reading: Reading,
}

impl From<Import> for Account {
    fn from(import: Import) -> Self {
        Self { skipped: import.skipped, skipped_count: import.skipped_count, reading: import.reading }
    }
}

#[derive(Serialize, ToSchema)]
struct SavedList {
    #[serde(flatten)]
    list: ListView,
    #[serde(flatten)]
    account: Account,
}

#[derive(Serialize, ToSchema)]
struct Preview {
    count: usize,
    language: &'static str,
    /// The first fifty phrases.
    sample: Vec<Phrase>,
    #[serde(flatten)]
    account: Account,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Naming {
    /// The list's name. The default is the file's own title.
    name: Option<String>,
    /// The figure that everyone must play it with.
    figure: Option<Figure>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"phrase": "rhubarb crumble", "hint": "Pudding"}))]
struct Challenge {
    phrase: String,
    hint: Option<String>,
    #[schema(value_type = Option<String>)]
    language: Option<Language>,
}

fn location(list: &ListRow) -> String {
    format!("/hangman/lists/{}", list.id)
}

/// Upload a list
///
/// The body is the file's own bytes: text, CSV, TSV, xlsx, JSON or kvtml. The parameters correct what would be guessed.
#[utoipa::path(
    tag = "lists",
    params(Naming, Options),
    request_body(content = String, content_type = "text/plain", example = "red panda\nsnow leopard"),
    responses((status = CREATED, description = "The list, and how it was read", body = SavedList)),
)]
#[post("/hangman/lists")]
async fn create_list(
    site: Site,
    player: Player,
    Query(Naming { name, figure }): Query<Naming>,
    options: Query<Options>,
    file: Raw<MAX_FILE_BYTES>,
) -> Result<HttpResponse> {
    let import = site.library.read_list(&player, file.0, options.0).await?;
    let list = site.library.create_list(&player, NewList { name, figure, challenge: false }, &import).await?;
    Ok(created(&location(&list)).json(SavedList { list: ListView::of(list), account: import.into() }))
}

/// See how a file would be read
///
/// Nothing is saved.
#[utoipa::path(
    tag = "lists",
    params(Options),
    request_body(content = String, content_type = "text/plain", example = "word;hint\nowl;It hoots"),
    responses((status = OK, description = "What was found", body = Preview)),
)]
#[post("/hangman/previews")]
async fn preview_list(
    site: Site,
    player: Player,
    options: Query<Options>,
    file: Raw<MAX_FILE_BYTES>,
) -> Result<HttpResponse> {
    let import = site.library.read_list(&player, file.0, options.0).await?;
    let (count, language) = (import.phrases.len(), import.alphabet.language().code());
    let sample = import.phrases[..count.min(SAMPLE)].to_vec();
    Ok(HttpResponse::Ok().json(Preview { count, language, sample, account: import.into() }))
}

/// Challenge a friend
///
/// Makes a list of one phrase, which each player may try once.
#[utoipa::path(tag = "lists", request_body = Challenge, responses((status = CREATED, description = "The list", body = ListView)))]
#[post("/hangman/challenges")]
async fn create_challenge(site: Site, player: Player, Body(body): Body<Challenge>) -> Result<HttpResponse> {
    let phrase = Phrase { hint: body.hint, ..Phrase::plain(body.phrase) };
    let list = site.library.create_challenge(&player, phrase, body.language).await?;
    Ok(created(&location(&list)).json(ListView::of(list)))
}

/// List the built-in lists, and yours
#[utoipa::path(tag = "lists", security((), ("token" = [])), params(Paging), responses(
    (status = OK, description = "The built-in ones first", body = Page<ListView>),
))]
#[get("/hangman/lists")]
async fn list_lists(site: Site, request: HttpRequest, visitor: Visitor, paging: Query<Paging>) -> Result<HttpResponse> {
    let mut lists = site.library.built_in_lists().to_vec();
    if let Some(player) = &visitor.0 {
        lists.extend(site.library.lists_of(player).await?);
    }
    Ok(HttpResponse::Ok().json(paging.0.slice(&request, lists.into_iter().map(ListView::of))))
}

/// Read a list
///
/// Only its owner sees its phrases.
#[utoipa::path(tag = "lists", security((), ("token" = [])), params(("id" = String, Path, example = "animals")), responses(
    (status = OK, description = "The list", body = ListView),
))]
#[get("/hangman/lists/{id}")]
async fn get_list(site: Site, visitor: Visitor, id: Id) -> Result<web::Json<ListView>> {
    let list = site.library.list(&id).await?;
    let is_owner = visitor.0.is_some_and(|player| list.owner_id == Some(player.id));
    let phrases = if is_owner { Some(site.library.phrases(&list).await?) } else { None };
    Ok(web::Json(ListView { phrases, ..ListView::of(list) }))
}

/// Change a list
///
/// Games under way go on with the phrases that they began with.
#[utoipa::path(tag = "lists", params(("id" = String, Path)), request_body = ListChange, responses(
    (status = OK, description = "The list", body = ListView),
))]
#[patch("/hangman/lists/{id}")]
async fn change_list(
    site: Site,
    player: Player,
    id: Id,
    body: Raw<{ 2 * MAX_FILE_BYTES }>,
) -> Result<web::Json<ListView>> {
    let change = web::block(move || from_json(&body.0)).await.map_err(crate::failure::Failure::fault)??;
    Ok(web::Json(ListView::of(site.library.change_list(&player, &id, change).await?)))
}

/// Delete a list
#[utoipa::path(tag = "lists", params(("id" = String, Path)), responses((status = NO_CONTENT, description = "Deleted")))]
#[delete("/hangman/lists/{id}")]
async fn delete_list(site: Site, player: Player, id: Id) -> Result<HttpResponse> {
    site.library.delete_list(&player, &id).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Export a list
#[utoipa::path(tag = "lists", params(("id" = String, Path)), responses(
    (status = OK, description = "A file that can be uploaded again", body = String, content_type = "text/csv"),
))]
#[get("/hangman/lists/{id}/phrases.csv")]
async fn export_list(site: Site, player: Player, id: Id) -> Result<HttpResponse> {
    let list = site.library.own_list(&player, &id).await?;
    Ok(download("phrases.csv", mime::TEXT_CSV_UTF_8, site.library.list_csv(&list).await?))
}

/// Read a list's results
#[utoipa::path(tag = "lists", params(("id" = String, Path)), responses((status = OK, description = "By player and by phrase", body = Results)))]
#[get("/hangman/lists/{id}/results")]
async fn get_results(site: Site, player: Player, id: Id) -> Result<web::Json<Results>> {
    Ok(web::Json(site.library.results(&site.library.own_list(&player, &id).await?).await?))
}

/// Export a list's results
#[utoipa::path(tag = "lists", params(("id" = String, Path)), responses(
    (status = OK, description = "A row for each round, newest first", body = String, content_type = "text/csv"),
))]
#[get("/hangman/lists/{id}/results.csv")]
async fn export_results(site: Site, player: Player, id: Id) -> Result<HttpResponse> {
    let list = site.library.own_list(&player, &id).await?;
    Ok(download("results.csv", mime::TEXT_CSV_UTF_8, site.library.results_csv(&list).await?))
}
