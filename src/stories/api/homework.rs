//! Handing in a story, and marking it.

use actix_web::{HttpRequest, get, patch, put, web};
use futures_util::stream;
use parlour_fiction::Counts;
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::failure::Result;
use crate::base::player::Player;
use crate::classes::access::OwnAssignment;
use crate::stories::drafts::walkthrough_of;
use crate::stories::homework::{Homework, KIND, Submission};
use crate::stories::schemas;
use crate::web::extract::{Body, Id, Query};
use crate::web::paging::{Page, Paging};
use crate::web::site::{Site, SiteData};
use crate::web::stream::Sink;

pub fn routes(config: &mut ServiceConfig) {
    config.service(get_brief).service(hand_in).service(get_submission);
    config.service(list_submissions).service(mark_submission);
}

/// What a story assignment asks for.
#[derive(Serialize, ToSchema)]
struct Brief {
    /// The teacher's own words.
    brief: String,
    /// The least that a story must have. Its walkthrough must also win.
    #[schema(value_type = schemas::Counts)]
    rubric: Counts,
    out_of: i64,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"story": "the id of your story", "walkthrough": ["north", "take key"]}))]
struct NewSubmission {
    /// The id of one of your stories.
    story: String,
    /// Up to 1,000 commands, which must win at some point.
    walkthrough: Vec<String>,
}

/// What is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"mark": 8, "comment": "The goose made me laugh."}))]
struct SubmissionChange {
    /// From 0 to the assignment's `out_of`. Null takes the mark away.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<i64>)]
    mark: Option<Option<i64>>,
    /// Up to 1,000 characters, which the pupil sees. An empty one takes the comment away.
    comment: Option<String>,
    /// Whether the class can play it. A copy that is handed in later is off the shelf again.
    shelved: Option<bool>,
}

/// Tells a null from a field that was left out.
fn given<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<i64>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

/// Read a story assignment's brief and rubric
#[utoipa::path(tag = "classes", params(("id" = String, Path)), responses(
    (status = OK, description = "What it asks for", body = Brief),
))]
#[get("/assignments/{id}/brief")]
async fn get_brief(site: SiteData, player: Player, id: Id) -> Result<web::Json<Brief>> {
    let homework = if player.is_pupil() {
        Homework::for_pupil(&site, &player, &id).await?
    } else {
        let own = site.classes().own_assignment(&site, player, &id).await?;
        Homework::of(&site, own.assignment).await?
    };
    Ok(web::Json(Brief { out_of: homework.out_of(), rubric: homework.rubric, brief: homework.brief }))
}

/// Hand in a story
///
/// A copy is kept, which editing or deleting the story does not touch. You can hand in again until the assignment closes.
#[utoipa::path(tag = "classes", params(("id" = String, Path)), request_body = NewSubmission, responses(
    (status = OK, description = "How it stands against the rubric", body = Submission),
))]
#[put("/assignments/{id}/submission")]
async fn hand_in(
    site: SiteData,
    pupil: Player,
    id: Id,
    Body(new): Body<NewSubmission>,
) -> Result<web::Json<Submission>> {
    let homework = Homework::for_pupil(&site, &pupil, &id).await?;
    let walkthrough = walkthrough_of(new.walkthrough.iter().map(String::as_str))?;
    Ok(web::Json(homework.hand_in(&site, &pupil, &new.story, walkthrough).await?))
}

/// Read what you have handed in
#[utoipa::path(tag = "classes", params(("id" = String, Path)), responses(
    (status = OK, description = "With any mark and comment", body = Submission),
))]
#[get("/assignments/{id}/submission")]
async fn get_submission(site: SiteData, pupil: Player, id: Id) -> Result<web::Json<Submission>> {
    let homework = Homework::for_pupil(&site, &pupil, &id).await?;
    Ok(web::Json(homework.require_submission(&site, pupil.id).await?))
}

/// List the stories that your class has handed in
#[utoipa::path(tag = "classes", params(("id" = String, Path), Paging), responses(
    (status = OK, description = "By their authors' names", body = Page<Submission>),
))]
#[get("/assignments/{id}/submissions")]
async fn list_submissions(
    site: SiteData,
    request: HttpRequest,
    own: OwnAssignment,
    Query(paging): Query<Paging>,
) -> Result<web::Json<Page<Submission>>> {
    let homework = Homework::of(&site, own.assignment).await?;
    Ok(web::Json(paging.slice(&request, homework.submissions(&site).await?)))
}

/// Mark a story, or put it on the class's shelf
#[utoipa::path(
    tag = "classes",
    params(("id" = String, Path), ("pupil" = i64, Path)),
    request_body = SubmissionChange,
    responses((status = OK, description = "The story as it now stands", body = Submission)),
)]
#[patch("/assignments/{id}/submissions/{pupil}")]
async fn mark_submission(
    site: SiteData,
    request: HttpRequest,
    own: OwnAssignment,
    Body(change): Body<SubmissionChange>,
) -> Result<web::Json<Submission>> {
    let homework = Homework::of(&site, own.assignment).await?;
    let old = homework.submission_in_path(&site, request.match_info().query("pupil")).await?;
    let comment = change.comment.or(old.comment).unwrap_or_default();
    let mark = change.mark.unwrap_or(old.mark);
    let mut marking = homework.marking(&old.name, mark, &comment, change.shelved.unwrap_or(old.shelved))?;
    marking.is_for_earlier_copy = old.marked_earlier && change.mark.is_none();
    site.store.put_markings(homework.assignment.number, &[(old.id, &old.story, marking)]).await?;
    Ok(web::Json(homework.require_submission(&site, old.id).await?))
}

/// Writes all that a pupil has handed in, with each copy's text and its walkthrough.
pub async fn export(site: &Site, player: &Player, sink: &mut Sink) -> Result<()> {
    let mut handed_in = Vec::new();
    for task in site.classes().tasks_for(player.id).await?.into_iter().filter(|task| task.row.kind == KIND) {
        handed_in.extend(Homework::of(site, task.row).await?.submission(site, player.id).await?);
    }
    let write = async |sink: &mut Sink, submission: Submission| {
        sink.object_before(&submission, "commands").await?;
        sink.json(&site.store.walkthrough(&submission.story).await?).await?;
        sink.key("source").await?;
        sink.json(&site.store.story_version(&submission.version_id).await?.source).await?;
        sink.text('}').await
    };
    sink.array_with(stream::iter(handed_in.into_iter().map(Ok)), write).await
}
