//! A class, and its teachers.

use actix_web::{HttpRequest, HttpResponse, delete, get, patch, post, web};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::clock::timestamp;
use crate::base::code::grouped;
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::classes::access::Teaching;
use crate::classes::managing::ClassSettings;
use crate::classes::roster::Pupil;
use crate::classes::store::classes::ClassRow;
use crate::web::answers::created;
use crate::web::extract::{Body, Query};
use crate::web::paging::{Page, Paging};
use crate::web::site::{Site, SiteData};

pub fn routes(config: &mut ServiceConfig) {
    config.service(create_class).service(list_classes).service(get_class).service(change_class).service(delete_class);
    config.service(add_teacher).service(remove_teacher);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewClass {
    #[schema(example = "4B", min_length = 1, max_length = 60)]
    name: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"name": "ada"}))]
struct NewTeacher {
    /// The name of their account.
    name: String,
}

/// A class, in a listing.
#[derive(Serialize, ToSchema)]
struct ClassListing {
    id: String,
    name: String,
    /// Whether its pupils see leaderboards of their own.
    boards: bool,
    /// The code with which pupils can ask to join, while they may.
    #[schema(required)]
    enrolment_code: Option<String>,
    archived: bool,
    #[schema(value_type = String, format = DateTime)]
    created_at: Timestamp,
}

/// A class, as its teachers see it.
#[derive(Serialize, ToSchema)]
struct Class {
    #[serde(flatten)]
    listing: ClassListing,
    /// The names of their accounts.
    teachers: Vec<String>,
    /// By name.
    pupils: Vec<Pupil>,
    /// Those who have given the code, and are waiting to be let in.
    applicants: Vec<Pupil>,
}

impl ClassListing {
    fn of(class: ClassRow) -> Self {
        Self {
            archived: class.is_archived(),
            enrolment_code: class.enrolment_code.as_deref().map(grouped),
            boards: class.has_boards,
            created_at: timestamp(class.created_at),
            id: class.id,
            name: class.name,
        }
    }
}

impl Class {
    async fn of(site: &Site, class: ClassRow) -> Result<Self> {
        let classes = site.classes();
        Ok(Self {
            teachers: classes.teachers(&class).await?.into_iter().map(|teacher| teacher.name).collect(),
            pupils: classes.pupils(&class).await?,
            applicants: classes.applicants(&class).await?,
            listing: ClassListing::of(class),
        })
    }
}

/// Make a class
///
/// It needs an account. All that is a teacher's in a class is 403 to its pupils, and 404 to anyone else.
#[utoipa::path(tag = "classes", request_body = NewClass, responses((status = CREATED, description = "The class", body = Class)))]
#[post("/classes")]
async fn create_class(site: SiteData, teacher: Player, Body(new): Body<NewClass>) -> Result<HttpResponse> {
    let class = site.classes().create(&teacher, &new.name).await?;
    Ok(created(&site, &class.path()).json(Class::of(&site, class).await?))
}

/// List the classes that you teach
#[utoipa::path(tag = "classes", params(Paging), responses(
    (status = OK, description = "By name, with the archived ones last", body = Page<ClassListing>),
))]
#[get("/classes")]
async fn list_classes(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    Query(paging): Query<Paging>,
) -> Result<web::Json<Page<ClassListing>>> {
    let classes = site.classes().of(&player).await?;
    Ok(web::Json(paging.slice(&request, classes.into_iter().map(ClassListing::of))))
}

/// Read your class
#[utoipa::path(tag = "classes", params(("id" = String, Path)), responses((status = OK, description = "The class", body = Class)))]
#[get("/classes/{id}")]
async fn get_class(site: SiteData, Teaching(_teacher, class): Teaching) -> Result<web::Json<Class>> {
    Ok(web::Json(Class::of(&site, class).await?))
}

/// Change or archive your class
#[utoipa::path(tag = "classes", params(("id" = String, Path)), request_body = ClassSettings, responses(
    (status = OK, description = "The class", body = Class),
))]
#[patch("/classes/{id}")]
async fn change_class(
    site: SiteData,
    Teaching(teacher, class): Teaching,
    Body(settings): Body<ClassSettings>,
) -> Result<web::Json<Class>> {
    let class = site.classes().change(site.accounts(), &teacher, &class, &settings).await?;
    Ok(web::Json(Class::of(&site, class).await?))
}

/// Delete your class
///
/// Its assignments go with it. So do its pupils, with their marks, games, scores, lists and stories.
#[utoipa::path(tag = "classes", params(("id" = String, Path)), responses((status = NO_CONTENT, description = "It is gone")))]
#[delete("/classes/{id}")]
async fn delete_class(site: SiteData, Teaching(_teacher, class): Teaching) -> Result<HttpResponse> {
    site.classes().delete(site.accounts(), &class.id).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Add a colleague as a teacher
///
/// They can then do all that you can, which includes deleting the class.
#[utoipa::path(tag = "classes", params(("id" = String, Path)), request_body = NewTeacher, responses(
    (status = CREATED, description = "The class", body = Class),
))]
#[post("/classes/{id}/teachers")]
async fn add_teacher(
    site: SiteData,
    Teaching(teacher, class): Teaching,
    Body(new): Body<NewTeacher>,
) -> Result<HttpResponse> {
    let colleague = site.classes().colleague(site.accounts(), &new.name).await?;
    site.classes().add_teacher(&teacher, &class, colleague.id).await?;
    Ok(created(&site, &class.path()).json(Class::of(&site, class).await?))
}

/// Remove a teacher, or leave a class
///
/// The last teacher cannot be removed.
#[utoipa::path(tag = "classes", params(("id" = String, Path), ("name" = String, Path)), responses(
    (status = NO_CONTENT, description = "They no longer teach it"),
))]
#[delete("/classes/{id}/teachers/{name}")]
async fn remove_teacher(
    site: SiteData,
    Teaching(teacher, class): Teaching,
    path: web::Path<(String, String)>,
) -> Result<HttpResponse> {
    let (_, name) = path.into_inner();
    let colleague = site.accounts().find(&name).await?.ok_or_else(|| Failure::not_found("teacher of this class"))?;
    site.classes().remove_teacher(&teacher, &class, colleague.id).await?;
    Ok(HttpResponse::NoContent().finish())
}
