//! The API of practice.

use actix_web::{HttpResponse, delete, get, post, web};
use futures_util::stream;
use jiff::Timestamp;
use parlour_practice::Stage;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::answering::answer;
use super::calendar::{date_of, start_of};
use super::choosing::{add_list, remove_list};
use super::class_report::ClassPractice;
use super::deck::{Counts, Deck, PracticeWord};
use super::sources::lists_of;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::classes::access::Teaching;
use crate::hangman::schemas;
use crate::web::extract::{Body, Id};
use crate::web::site::{Site, SiteData};
use crate::web::stream::{self as streaming, Sink, Streamed};

pub fn routes(config: &mut ServiceConfig) {
    config.service(get_practice).service(practise_list).service(stop_practising_list).service(answer_practice);
    config.service(get_class_practice);
}

/// How your practice stands.
#[derive(Serialize, ToSchema)]
struct Practice {
    /// How many words are due today.
    due: usize,
    /// The one to answer now.
    #[schema(required)]
    next: Option<NextWord>,
    /// Whether a sitting of ten words has just ended, or nothing more is due.
    at_break: bool,
    words: Counts,
    /// On how many days you have practised since you last let a due day go by.
    streak: usize,
    /// The ids of the lists that you have added.
    lists: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct NextWord {
    id: String,
    /// Its clue.
    #[schema(required)]
    hint: Option<String>,
    /// The word itself, if it is to be shown first or has no clue and so must be spoken.
    #[schema(required)]
    text: Option<String>,
    /// The code of its language.
    language: &'static str,
    #[schema(value_type = schemas::PracticeStage)]
    stage: Stage,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"list": "animals"}))]
struct PracticeList {
    /// The id of a list of your own, or of one that the site offers.
    list: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"phrase": "believe"}))]
struct PracticeAnswer {
    /// Your spelling.
    phrase: String,
}

#[derive(Serialize, ToSchema)]
struct PracticeResult {
    correct: bool,
    /// The right spelling.
    text: String,
    /// The start of the day on which it is next due. A word that you have missed stays due.
    #[schema(value_type = String, format = DateTime)]
    due_at: Timestamp,
}

impl Practice {
    async fn of(site: &Site, player: &Player) -> Result<Self> {
        let deck = Deck::of(site, player.id).await?;
        let queue = deck.queue();
        Ok(Self {
            due: queue.due.len(),
            next: deck.next(&queue).map(|word| NextWord::of(&deck, word)),
            at_break: queue.is_at_break,
            words: deck.counts(),
            streak: deck.streak(),
            lists: lists_of(site, player.id).await?.into_iter().map(|list| list.id).collect(),
        })
    }
}

impl NextWord {
    fn of(deck: &Deck, word: &PracticeWord) -> Self {
        let hint = deck.clue(word);
        let is_given = word.is_shown_first(deck.today) || hint.is_none();
        Self {
            id: word.row.id.clone(),
            text: is_given.then(|| word.row.word.clone()),
            hint,
            language: word.marking().language.code(),
            stage: word.stage(),
        }
    }
}

/// Read your practice
///
/// It has the words that you have missed in a class, those of its coming tests, and those of the lists that you add.
/// While you are part-way through a test, that test's words are left out.
#[utoipa::path(tag = "practice", responses((status = OK, description = "Your practice", body = Practice)))]
#[get("/me/practice")]
async fn get_practice(site: SiteData, player: Player) -> Result<web::Json<Practice>> {
    Ok(web::Json(Practice::of(&site, &player).await?))
}

/// Practise a list
#[utoipa::path(tag = "practice", request_body = PracticeList, responses(
    (status = OK, description = "Your practice, with the list's words", body = Practice),
))]
#[post("/me/practice")]
async fn practise_list(site: SiteData, player: Player, Body(new): Body<PracticeList>) -> Result<web::Json<Practice>> {
    add_list(&site, &player, &new.list).await?;
    Ok(web::Json(Practice::of(&site, &player).await?))
}

/// Stop practising a list
///
/// Your progress with its words is forgotten, except for any that a teacher has set or another of your lists has.
#[utoipa::path(tag = "practice", params(("id" = String, Path)), responses(
    (status = NO_CONTENT, description = "It is out of your practice"),
))]
#[delete("/me/practice/lists/{id}")]
async fn stop_practising_list(site: SiteData, player: Player, id: Id) -> Result<HttpResponse> {
    remove_list(&site, &player, &id).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Answer a word of your practice
///
/// It changes no mark. An answer to a word that is not due changes nothing at all.
#[utoipa::path(tag = "practice", params(("id" = String, Path)), request_body = PracticeAnswer, responses(
    (status = OK, description = "How it went", body = PracticeResult),
))]
#[post("/me/practice/{id}")]
async fn answer_practice(
    site: SiteData,
    player: Player,
    id: Id,
    Body(given): Body<PracticeAnswer>,
) -> Result<web::Json<PracticeResult>> {
    let marked = answer(&site, &player, &id, &given.phrase, false).await?;
    let due_at = start_of(&site.store.clock, marked.due_on);
    Ok(web::Json(PracticeResult { correct: marked.is_right, text: marked.word, due_at }))
}

/// Read your class's practice
#[utoipa::path(tag = "practice", params(("id" = String, Path)), responses(
    (status = OK, description = "Who practises, and how well each word is known", body = ClassPractice),
))]
#[get("/classes/{id}/practice")]
async fn get_class_practice(site: SiteData, Teaching(teacher, class): Teaching) -> Result<HttpResponse> {
    let streamed = Streamed::admit_whole(&site, teacher.owner(), ClassPractice::BYTES).await?;
    let report = ClassPractice::of(&site, &class).await?;
    streamed.answer(streaming::json(), async move |sink| sink.json(&report).await).await
}

/// Writes a player's practice, for their export.
pub async fn export(site: &Site, player: &Player, sink: &mut Sink) -> Result<()> {
    let deck = Deck::of(site, player.id).await?;
    let days: Vec<_> = deck.days.iter().map(|row| json!({"date": date_of(row.day), "answers": row.answers})).collect();
    let lists = site.store.practice_lists(player.id).await?;
    let exported = |word: &PracticeWord| {
        let progress = word.progress?;
        Some(Ok(json!({
            "text": word.row.word,
            "hint": deck.clue(word),
            "stage": word.stage(),
            "last_typed": word.typed,
            "last_practised": date_of(progress.memory.reviewed_on),
            "due": date_of(progress.due_on()),
        })))
    };
    sink.object_before(&json!({"lists": lists, "days": days}), "words").await?;
    sink.array(stream::iter(deck.words.values().chain(&deck.dropped).filter_map(exported))).await?;
    sink.text('}').await
}
