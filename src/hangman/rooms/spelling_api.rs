//! What only the host of a spelling test does: dictating, and accepting other spellings.

use actix_web::{HttpResponse, get, post, web};
use parlour_hangman::lesson::{Action, LessonError, LessonMove};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::HostingLesson;
use crate::base::failure::Result;
use crate::rooms::extract::Hosting;
use crate::web::extract::Body;
use crate::web::site::SiteData;

pub fn routes(config: &mut ServiceConfig) {
    config.service(get_dictation).service(accept_spelling);
}

/// The word to read out.
#[derive(Serialize, ToSchema)]
struct Dictation {
    /// Its round, counted from 1.
    number: usize,
    text: String,
    #[schema(required)]
    hint: Option<String>,
    /// The code of its language.
    language: &'static str,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"place": 0, "typed": "color"}))]
pub struct AcceptedSpelling {
    /// The word's place among the results' `phrases`, counted from 0.
    place: usize,
    /// The spelling.
    typed: String,
    /// Give `false` to take it back.
    accepted: Option<bool>,
}

impl From<AcceptedSpelling> for LessonMove {
    fn from(AcceptedSpelling { place, typed, accepted }: AcceptedSpelling) -> Self {
        Self { action: Action::Accept { phrase: place, typed, is_accepted: accepted.unwrap_or(true) }, turn: None }
    }
}

/// Read the word to dictate
///
/// It is the open round's word in a live spelling test, and is in no view until that round is over.
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), responses(
    (status = OK, description = "The word", body = Dictation),
))]
#[get("/hangman/rooms/{code}/dictation")]
async fn get_dictation(Hosting(_host, room): HostingLesson) -> Result<web::Json<Dictation>> {
    let lesson = room.activity();
    let refusal = if lesson.is_test() { LessonError::NoRound } else { LessonError::WrongStyle };
    let place = lesson.word_to_dictate().ok_or(refusal)?;
    let phrase = lesson.plan.phrases[place].clone();
    let language = lesson.plan.alphabet.language().code();
    Ok(web::Json(Dictation { number: place + 1, text: phrase.text, hint: phrase.hint, language }))
}

/// Accept another spelling
///
/// It earns the mark for everyone who has given it, or gives it later. The test may be over.
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), request_body = AcceptedSpelling, responses(
    (status = NO_CONTENT, description = "The marks have been changed"),
))]
#[post("/hangman/rooms/{code}/accepted")]
async fn accept_spelling(
    site: SiteData,
    Hosting(host, room): HostingLesson,
    Body(acceptance): Body<AcceptedSpelling>,
) -> Result<HttpResponse> {
    site.rooms().play(&room, &host, acceptance.into()).await?;
    Ok(HttpResponse::NoContent().finish())
}
