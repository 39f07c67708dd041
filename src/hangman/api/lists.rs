//! Phrase lists and challenges.

use actix_web::{HttpRequest, HttpResponse, delete, get, mime, patch, post, web};
use futures_util::TryStreamExt;
use parlour_hangman::{Figure, Language, Phrase};
use parlour_wordlist::{MAX_FILE_BYTES, MAX_PHRASES, Options, Reading, Skipped, too_many};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::results::exported_round;
use crate::base::clock::timestamp;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::hangman::lists::{self, ListChange, NewList};
use crate::hangman::schemas;
use crate::hangman::store::lists::ListRow;
use crate::web::answers::created;
use crate::web::body::Upload;
use crate::web::extract::{Body, Id, Query, from_json};
use crate::web::identity::Visitor;
use crate::web::paging::{Page, Paging};
use crate::web::site::{Site, SiteData};
use crate::web::stream::{Sink, Streamed, download, json};

pub fn routes(config: &mut ServiceConfig) {
    config.service(create_list).service(preview_list).service(create_challenge).service(list_lists).service(get_list);
    config.service(change_list).service(delete_list).service(export_list);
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
    /// Whether it is the site's own: built in, or on its shelf.
    pub built_in: bool,
    /// Whether it is one phrase, which each player may try once.
    pub challenge: bool,
    /// The figure that everyone plays it with, or null if each may choose.
    #[schema(required, value_type = Option<schemas::Figure>)]
    pub figure: Option<Figure>,
    /// Only for its owner, and only when it is read by itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<ListedPhrase>>)]
    pub phrases: Option<Vec<Phrase>>,
}

/// A phrase, as an answer gives it. A request may leave out all but its text.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes an answer")]
struct ListedPhrase {
    text: String,
    #[schema(required)]
    hint: Option<String>,
    #[schema(required)]
    category: Option<String>,
}

impl ListView {
    pub fn of(list: ListRow) -> Self {
        Self {
            id: list.id,
            name: list.name,
            language: list.edition.language,
            count: list.edition.count,
            built_in: list.owner_id.is_none(),
            challenge: list.challenge,
            figure: list.figure.as_deref().and_then(Figure::from_id),
            phrases: None,
        }
    }
}

/// How a file was read.
#[derive(Serialize, ToSchema)]
#[schema(as = Account)]
struct Findings {
    /// The first thousand entries that were left out.
    #[schema(value_type = Vec<schemas::Skipped>)]
    skipped: Vec<Skipped>,
    skipped_count: usize,
    #[schema(value_type = schemas::Reading)]
    reading: Reading,
}

#[derive(Serialize, ToSchema)]
struct SavedList {
    #[serde(flatten)]
    list: ListView,
    #[serde(flatten)]
    findings: Findings,
}

#[derive(Serialize, ToSchema)]
struct Preview {
    count: usize,
    language: &'static str,
    /// The first fifty phrases.
    #[schema(value_type = Vec<ListedPhrase>)]
    sample: Vec<Phrase>,
    #[serde(flatten)]
    findings: Findings,
}

impl Preview {
    fn of(found: lists::Preview) -> Self {
        let lists::Preview { count, language, sample, skipped, skipped_count, reading } = found;
        Self { count, language: language.code(), sample, findings: Findings { skipped, skipped_count, reading } }
    }
}

/// A change's phrases, counted without being kept.
#[derive(Deserialize)]
struct PhraseCount {
    phrases: Vec<IgnoredAny>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct NewListQuery {
    /// The list's name. The default is the file's own title.
    name: Option<String>,
    /// The figure that everyone must play it with.
    #[param(value_type = Option<schemas::Figure>)]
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
/// The body is the file's own bytes, or a form with the file in it: text, CSV, xlsx, xls, ods, docx, odt, JSON or kvtml.
/// The parameters correct what would be guessed.
#[utoipa::path(
    tag = "lists",
    params(NewListQuery, schemas::Options),
    request_body(content = String, content_type = "application/octet-stream", example = "red panda\nsnow leopard"),
    responses((status = CREATED, description = "The list, and how it was read", body = SavedList)),
)]
#[post("/hangman/lists")]
async fn create_list(
    site: SiteData,
    player: Player,
    Query(NewListQuery { name, figure }): Query<NewListQuery>,
    options: Query<Options>,
    upload: Upload,
) -> Result<HttpResponse> {
    let (file, _reservation) = upload.file(MAX_FILE_BYTES).await?;
    let (list, found) = site.lists().create(&player, NewList { name, figure }, file, options.0).await?;
    let findings = Preview::of(found).findings;
    Ok(created(&site, &location(&list)).json(SavedList { list: ListView::of(list), findings }))
}

/// See how a file would be read
///
/// Nothing is saved.
#[utoipa::path(
    tag = "lists",
    params(schemas::Options),
    request_body(content = String, content_type = "application/octet-stream", example = "word;hint\nowl;It hoots"),
    responses((status = OK, description = "What was found", body = Preview)),
)]
#[post("/hangman/previews")]
async fn preview_list(site: SiteData, player: Player, options: Query<Options>, upload: Upload) -> Result<HttpResponse> {
    let (file, _reservation) = upload.file(MAX_FILE_BYTES).await?;
    let found = site.lists().preview(player.owner(), file, options.0).await?;
    Ok(HttpResponse::Ok().json(Preview::of(found)))
}

/// Challenge a friend
///
/// Makes a list of one phrase, which each player may try once.
#[utoipa::path(
    tag = "lists",
    request_body = Challenge,
    responses((status = CREATED, description = "The list", body = ListView)),
)]
#[post("/hangman/challenges")]
async fn create_challenge(site: SiteData, player: Player, Body(body): Body<Challenge>) -> Result<HttpResponse> {
    let phrase = Phrase { hint: body.hint, ..Phrase::plain(body.phrase) };
    let list = site.lists().create_challenge(&player, phrase, body.language).await?;
    Ok(created(&site, &location(&list)).json(ListView::of(list)))
}

/// List the built-in lists, those on the site's shelf, and yours
#[utoipa::path(tag = "lists", security((), ("token" = [])), params(Paging), responses(
    (status = OK, description = "The built-in ones first", body = Page<ListView>),
))]
#[get("/hangman/lists")]
async fn list_lists(
    site: SiteData,
    request: HttpRequest,
    visitor: Visitor,
    paging: Query<Paging>,
) -> Result<HttpResponse> {
    let mut lists = site.lists().offered().await?;
    if let Some(player) = &visitor.0 {
        lists.extend(site.lists().of(player).await?);
    }
    Ok(HttpResponse::Ok().json(paging.0.slice(&request, lists.into_iter().map(ListView::of))))
}

/// Read a list
///
/// Only its owner sees its phrases.
#[utoipa::path(
    tag = "lists",
    security((), ("token" = [])),
    params(("id" = String, Path, example = "animals")),
    responses((status = OK, description = "The list", body = ListView)),
)]
#[get("/hangman/lists/{id}")]
async fn get_list(site: SiteData, visitor: Visitor, id: Id) -> Result<HttpResponse> {
    let list = site.lists().find_for(visitor.0.as_ref(), &id).await?;
    let Some(owner) = visitor.0.filter(|player| list.owner_id == Some(player.id)) else {
        return Ok(HttpResponse::Ok().json(ListView::of(list)));
    };
    let streamed = Streamed::admit(&site, owner.owner(), 0).await?;
    streamed.answer(json(), async move |sink| write_with_phrases(&site, &list, sink).await).await
}

/// Change a list
///
/// Games under way go on with the phrases that they began with.
#[utoipa::path(tag = "lists", params(("id" = String, Path)), request_body = ListChange, responses(
    (status = OK, description = "The list", body = ListView),
))]
#[patch("/hangman/lists/{id}")]
async fn change_list(site: SiteData, player: Player, id: Id, upload: Upload) -> Result<web::Json<ListView>> {
    let list = site.lists().own(&player, &id).await?;
    let (body, _reservation) = upload.bytes(2 * MAX_FILE_BYTES).await?;
    let length = body.len();
    // The phrases are counted first, so that too many are refused before they take any memory.
    let parse = move || match from_json::<PhraseCount>(&body) {
        Ok(counted) if counted.phrases.len() > MAX_PHRASES => Err(too_many().into()),
        _ => from_json(&body),
    };
    let changed = site.lists().change(&player, &list, length, parse).await?;
    Ok(web::Json(ListView::of(changed)))
}

/// Delete a list
#[utoipa::path(tag = "lists", params(("id" = String, Path)), responses((status = NO_CONTENT, description = "Deleted")))]
#[delete("/hangman/lists/{id}")]
async fn delete_list(site: SiteData, player: Player, id: Id) -> Result<HttpResponse> {
    site.lists().delete(&player, &id).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Export a list
#[utoipa::path(tag = "lists", params(("id" = String, Path)), responses(
    (status = OK, description = "A file that can be uploaded again", body = String, content_type = "text/csv"),
))]
#[get("/hangman/lists/{id}/phrases.csv")]
async fn export_list(site: SiteData, player: Player, id: Id) -> Result<HttpResponse> {
    let list = site.lists().own(&player, &id).await?;
    let streamed = Streamed::admit(&site, player.owner(), 0).await?;
    let row = |phrase: Phrase| [phrase.text, phrase.hint.unwrap_or_default(), phrase.category.unwrap_or_default()];
    let write = async move |sink: &mut Sink| {
        sink.csv(["phrase", "hint", "category"], site.lists().phrases(&list).map_ok(row)).await
    };
    streamed.answer(download("phrases.csv", mime::TEXT_CSV_UTF_8), write).await
}

/// Writes all of a player's lists, with their phrases and every round played on them.
pub async fn export(site: &Site, player: &Player, sink: &mut Sink) -> Result<()> {
    let lists = site.lists();
    let write = async |sink: &mut Sink, list: ListRow| {
        sink.object_before(&ListView::of(list.clone()), "created_at").await?;
        sink.json(&timestamp(list.created_at)).await?;
        sink.key("phrases").await?;
        sink.array(lists.phrases(&list)).await?;
        sink.key("results").await?;
        sink.array(lists.rounds(&list).map_ok(exported_round)).await?;
        sink.text('}').await
    };
    let own = lists.of(player).await?;
    sink.array_with(futures_util::stream::iter(own.into_iter().map(Ok)), write).await
}

async fn write_with_phrases(site: &Site, list: &ListRow, sink: &mut Sink) -> Result<()> {
    sink.object_before(&ListView::of(list.clone()), "phrases").await?;
    sink.array(site.lists().phrases(list)).await?;
    sink.text('}').await
}
