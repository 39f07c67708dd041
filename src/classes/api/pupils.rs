//! A class's pupils, their cards, and those who ask to join.

use actix_web::{HttpRequest, HttpResponse, delete, get, patch, post, web};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::failure::{Failure, Result};
use crate::base::player::{Player, PlayerId};
use crate::classes::access::Teaching;
use crate::classes::cards::{Card, CardBatch};
use crate::classes::report::PupilReport;
use crate::classes::roster::Pupil;
use crate::classes::store::classes::ClassRow;
use crate::web::answers::created;
use crate::web::external_address::ExternalAddress;
use crate::web::extract::Body;
use crate::web::site::{Site, SiteData};
use crate::web::stream::{Streamed, json};

pub fn routes(config: &mut ServiceConfig) {
    config.service(add_pupils).service(replace_cards).service(get_pupil).service(change_pupil).service(remove_pupil);
    config.service(ask_to_join).service(admit_applicants).service(turn_away_applicant);
}

/// A class's id, and a pupil's.
type PupilInPath = web::Path<(String, String)>;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"names": ["Ana", "Ben"]}))]
struct NewPupils {
    /// Each of up to 40 characters. One that is in use in the class gets a number after it.
    names: Vec<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"pupils": [17]}))]
struct ChosenPupils {
    /// Their ids.
    #[schema(value_type = Vec<i64>)]
    pupils: Vec<PlayerId>,
}

/// One of `name` and `class`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"name": "Ben T."}))]
struct PupilChange {
    /// A new name, which no classmate has.
    name: Option<String>,
    /// The id of another class of yours to move them to. They keep their card, games and marks.
    class: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"code": "CDF HJK MNP RTV", "name": "Ana"}))]
struct Enrolment {
    /// The class's `enrolment_code`.
    code: String,
    /// The name to join under.
    name: String,
}

/// Cards, which cannot be shown again.
#[derive(Serialize, ToSchema)]
struct Cards {
    items: Vec<PupilCard>,
}

#[derive(Serialize, ToSchema)]
struct PupilCard {
    #[serde(flatten)]
    pupil: Pupil,
    /// The secret to type, or to send to `POST /tokens`.
    card: String,
    /// Opening this in a browser signs the pupil in.
    url: String,
}

fn show_cards(request: &HttpRequest, class: &ClassRow, cards: Vec<Card>) -> HttpResponse {
    let root = ExternalAddress::of(request).root;
    let shown = |card: Card| PupilCard {
        card: card.to_type(),
        url: format!("{root}{}", card.path()),
        pupil: Pupil { id: card.pupil, name: card.name },
    };
    created(Site::of(request), &class.path()).json(Cards { items: cards.into_iter().map(shown).collect() })
}

/// Add pupils
#[utoipa::path(tag = "classes", params(("id" = String, Path)), request_body = NewPupils, responses(
    (status = CREATED, description = "Their cards, in the order of the names", body = Cards),
))]
#[post("/classes/{id}/pupils")]
async fn add_pupils(
    site: SiteData,
    request: HttpRequest,
    Teaching(teacher, class): Teaching,
    Body(new): Body<NewPupils>,
) -> Result<HttpResponse> {
    let cards = site.classes().add_pupils(&teacher, &class, &new.names, &CardBatch::new(&teacher)).await?;
    Ok(show_cards(&request, &class, cards))
}

/// Give pupils new cards
///
/// The old cards end, with those pupils' sign-ins and API tokens.
#[utoipa::path(tag = "classes", params(("id" = String, Path)), request_body = ChosenPupils, responses(
    (status = CREATED, description = "Their cards", body = Cards),
))]
#[post("/classes/{id}/cards")]
async fn replace_cards(
    site: SiteData,
    request: HttpRequest,
    Teaching(teacher, class): Teaching,
    Body(chosen): Body<ChosenPupils>,
) -> Result<HttpResponse> {
    let batch = CardBatch::new(&teacher);
    let cards = site.classes().replace_cards(site.accounts(), &teacher, &class, &chosen.pupils, &batch).await?;
    Ok(show_cards(&request, &class, cards))
}

/// Read a pupil's marks and words
#[utoipa::path(tag = "classes", params(("id" = String, Path), ("pupil" = i64, Path)), responses(
    (status = OK, description = "The pupil", body = PupilReport),
))]
#[get("/classes/{id}/pupils/{pupil}")]
async fn get_pupil(site: SiteData, Teaching(teacher, class): Teaching, path: PupilInPath) -> Result<HttpResponse> {
    let pupil = site.classes().pupil(&class, &path.1).await?;
    let streamed = Streamed::admit_whole(&site, teacher.owner(), PupilReport::BYTES).await?;
    streamed.answer(json(), async move |sink| sink.json(&site.classes().report(pupil).await?).await).await
}

/// Rename or move a pupil
#[utoipa::path(tag = "classes", params(("id" = String, Path), ("pupil" = i64, Path)), request_body = PupilChange, responses(
    (status = OK, description = "The pupil", body = Pupil),
))]
#[patch("/classes/{id}/pupils/{pupil}")]
async fn change_pupil(
    site: SiteData,
    Teaching(teacher, mut class): Teaching,
    path: PupilInPath,
    Body(change): Body<PupilChange>,
) -> Result<web::Json<Pupil>> {
    let classes = site.classes();
    let pupil = classes.pupil(&class, &path.1).await?;
    match (change.name, change.class) {
        (Some(_), Some(_)) => return Err(Failure::invalid("Give either `name` or `class`.")),
        (Some(name), None) => classes.rename_pupil(site.accounts(), &teacher, &class, pupil.id, &name).await?,
        (None, Some(to)) => class = classes.move_pupils(site.accounts(), &teacher, &class, &[pupil.id], &to).await?,
        (None, None) => {}
    }
    Ok(web::Json(classes.pupil(&class, &path.1).await?))
}

/// Remove a pupil
///
/// Their card, marks, answers, games, scores, lists and stories go with them.
#[utoipa::path(tag = "classes", params(("id" = String, Path), ("pupil" = i64, Path)), responses(
    (status = NO_CONTENT, description = "They are gone"),
))]
#[delete("/classes/{id}/pupils/{pupil}")]
async fn remove_pupil(site: SiteData, Teaching(_teacher, class): Teaching, path: PupilInPath) -> Result<HttpResponse> {
    let pupil = site.classes().pupil(&class, &path.1).await?;
    site.accounts().remove(pupil.id).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Ask to join a class
///
/// Send it as a guest. Once a teacher has let you in, the same token is a pupil's.
#[utoipa::path(tag = "classes", request_body = Enrolment, responses((status = NO_CONTENT, description = "You are waiting")))]
#[post("/enrolments")]
async fn ask_to_join(site: SiteData, guest: Player, Body(enrolment): Body<Enrolment>) -> Result<HttpResponse> {
    let class = site.classes().with_code(&enrolment.code).await?;
    site.classes().apply(&guest, &class, &enrolment.name).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Let applicants in
#[utoipa::path(tag = "classes", params(("id" = String, Path)), request_body = ChosenPupils, responses(
    (status = CREATED, description = "Their cards", body = Cards),
))]
#[post("/classes/{id}/admissions")]
async fn admit_applicants(
    site: SiteData,
    request: HttpRequest,
    Teaching(teacher, class): Teaching,
    Body(chosen): Body<ChosenPupils>,
) -> Result<HttpResponse> {
    let cards =
        site.classes().admit(site.accounts(), &teacher, &class, &chosen.pupils, &CardBatch::new(&teacher)).await?;
    Ok(show_cards(&request, &class, cards))
}

/// Turn an applicant away
#[utoipa::path(tag = "classes", params(("id" = String, Path), ("pupil" = i64, Path)), responses(
    (status = NO_CONTENT, description = "They are no longer waiting"),
))]
#[delete("/classes/{id}/applicants/{pupil}")]
async fn turn_away_applicant(
    site: SiteData,
    Teaching(teacher, class): Teaching,
    path: PupilInPath,
) -> Result<HttpResponse> {
    let applicant = path.1.parse().map_err(|_| Failure::not_found("applicant"))?;
    site.classes().turn_away(&teacher, &class, &[applicant]).await?;
    Ok(HttpResponse::NoContent().finish())
}
