//! Setting work, changing it, and a pupil's list of it.

use std::collections::HashMap;

use actix_web::{HttpRequest, HttpResponse, delete, get, patch, post, web};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::failure::Result;
use crate::base::player::{Player, PlayerId};
use crate::classes::access::{OwnAssignment, Teaching};
use crate::classes::assignments::{AssignmentChange, AssignmentRequest};
use crate::classes::marks::{Assignment, MarkedPupil, Task};
use crate::classes::roster::Pupil;
use crate::classes::store::assignments::AssignmentRow;
use crate::classes::store::classes::ClassRow;
use crate::web::answers::created;
use crate::web::extract::{Body, Id, Query};
use crate::web::paging::{Page, Paging};
use crate::web::site::{Site, SiteData};

pub fn routes(config: &mut ServiceConfig) {
    config.service(set_assignment).service(list_assignments).service(list_my_assignments);
    config.service(get_assignment).service(change_assignment).service(delete_assignment).service(give_another_try);
}

/// Work to set. Each kind takes more fields:
///
/// - `hangman` and `spelling` take a room's options, such as `list`. Their `style` is `homework` unless given.
/// - `contest` takes `game`, which is `invaders` or `hangman`, and optionally `games` in an entry, `entries` for each
///   pupil, and hangman's `list`.
/// - `story` optionally takes `brief`, `out_of`, and a `rubric` with the least `places`, `obstacles` and `items`.
#[derive(Deserialize, ToSchema)]
#[schema(example = json!({"kind": "hangman", "title": "Week 1", "list": "animals"}))]
struct NewAssignment {
    kind: String,
    /// Without one, it is named after its list or its kind.
    title: Option<String>,
    /// When pupils first see it. The default is now.
    #[schema(value_type = Option<String>, format = DateTime)]
    opens_at: Option<Timestamp>,
    /// Its deadline, within a year. The default is 30 days after it opens, or 7 for a live lesson.
    #[schema(value_type = Option<String>, format = DateTime)]
    closes_at: Option<Timestamp>,
    /// The ids of the pupils whom it is for. Without them it is for the whole class, with any who join while it is open.
    #[schema(value_type = Option<Vec<i64>>)]
    pupils: Option<Vec<PlayerId>>,
    #[serde(flatten)]
    options: HashMap<String, Value>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"pupil": 17}))]
struct AnotherTry {
    /// Their id.
    #[schema(value_type = i64)]
    pupil: PlayerId,
}

/// An assignment, with how its pupils stand.
#[derive(Serialize, ToSchema)]
struct AssignmentView {
    #[serde(flatten)]
    assignment: Assignment,
    /// Those whom it is set for, by name. A pupil gets only their own row.
    pupils: Vec<MarkedPupil>,
}

impl AssignmentView {
    async fn for_teacher(site: &Site, class: &ClassRow, row: &AssignmentRow) -> Result<Self> {
        let mut pupils = site.classes().marks_at(class, row).await?;
        pupils.retain(|pupil| pupil.mark.is_set);
        Ok(Self { assignment: Assignment::of(row, site.store.clock.now()), pupils })
    }
}

/// Set work for your class
#[utoipa::path(tag = "classes", params(("id" = String, Path)), request_body = NewAssignment, responses(
    (status = CREATED, description = "The assignment", body = AssignmentView),
))]
#[post("/classes/{id}/assignments")]
async fn set_assignment(
    site: SiteData,
    Teaching(teacher, class): Teaching,
    Body(new): Body<NewAssignment>,
) -> Result<HttpResponse> {
    let NewAssignment { kind, title, opens_at, closes_at, pupils, options } = new;
    let request = AssignmentRequest { title, opens_at, closes_at, pupils };
    let row = site.classes().set(&site, &teacher, &class, &kind, &request, Value::from_iter(options)).await?;
    Ok(created(&site, &row.path()).json(AssignmentView::for_teacher(&site, &class, &row).await?))
}

/// List your class's assignments
#[utoipa::path(tag = "classes", params(("id" = String, Path), Paging), responses(
    (status = OK, description = "Newest first", body = Page<Assignment>),
))]
#[get("/classes/{id}/assignments")]
async fn list_assignments(
    site: SiteData,
    request: HttpRequest,
    Teaching(_teacher, class): Teaching,
    Query(paging): Query<Paging>,
) -> Result<web::Json<Page<Assignment>>> {
    let rows = site.store.assignments_of(&class.id).await?;
    let now = site.store.clock.now();
    Ok(web::Json(paging.slice(&request, rows.iter().rev().map(|row| Assignment::of(row, now)))))
}

/// List what has been set for you
///
/// It is empty unless you are a pupil. An assignment is in it once it has opened.
#[utoipa::path(tag = "classes", params(Paging), responses(
    (status = OK, description = "What is open, soonest first, and then what has closed", body = Page<Task>),
))]
#[get("/me/assignments")]
async fn list_my_assignments(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    Query(paging): Query<Paging>,
) -> Result<web::Json<Page<Task>>> {
    let tasks = site.classes().tasks_for(player.id).await?;
    Ok(web::Json(paging.slice(&request, tasks)))
}

/// Read an assignment
///
/// Its class's teachers can, and once it has opened so can the pupils whom it is set for.
#[utoipa::path(tag = "classes", params(("id" = String, Path)), responses(
    (status = OK, description = "The assignment", body = AssignmentView),
))]
#[get("/assignments/{id}")]
async fn get_assignment(site: SiteData, player: Player, id: Id) -> Result<web::Json<AssignmentView>> {
    if let Some(Task { assignment, mark, .. }) = site.classes().task_of(&player, &id).await? {
        let pupil = Pupil { id: player.id, name: player.name };
        return Ok(web::Json(AssignmentView { assignment, pupils: vec![MarkedPupil { pupil, mark }] }));
    }
    let own = site.classes().own_assignment(&site, player, &id).await?;
    Ok(web::Json(AssignmentView::for_teacher(&site, &own.class, &own.assignment).await?))
}

/// Rename an assignment, move its deadline or open it again
#[utoipa::path(tag = "classes", params(("id" = String, Path)), request_body = AssignmentChange, responses(
    (status = OK, description = "The assignment", body = AssignmentView),
))]
#[patch("/assignments/{id}")]
async fn change_assignment(
    site: SiteData,
    own: OwnAssignment,
    Body(change): Body<AssignmentChange>,
) -> Result<web::Json<AssignmentView>> {
    let row = site.classes().change_assignment(&own, &change).await?;
    Ok(web::Json(AssignmentView::for_teacher(&site, &own.class, &row).await?))
}

/// Delete an assignment
///
/// Its marks and answers go with it.
#[utoipa::path(tag = "classes", params(("id" = String, Path)), responses((status = NO_CONTENT, description = "It is gone")))]
#[delete("/assignments/{id}")]
async fn delete_assignment(site: SiteData, own: OwnAssignment) -> Result<HttpResponse> {
    site.classes().delete_assignment(&own).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Give a pupil another try
///
/// The homework must be open. Their mark is cleared, and their earlier answers stay among their words. If it was not
/// set for them, it now is.
#[utoipa::path(tag = "classes", params(("id" = String, Path)), request_body = AnotherTry, responses(
    (status = OK, description = "The assignment", body = AssignmentView),
))]
#[post("/assignments/{id}/tries")]
async fn give_another_try(
    site: SiteData,
    own: OwnAssignment,
    Body(again): Body<AnotherTry>,
) -> Result<web::Json<AssignmentView>> {
    site.classes().give_another_try(&own, again.pupil).await?;
    Ok(web::Json(AssignmentView::for_teacher(&site, &own.class, &own.assignment).await?))
}
