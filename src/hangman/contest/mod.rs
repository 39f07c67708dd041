//! Contests in hangman. A word is given away by playing it, so every entry has words of its own, of the same lengths.

mod dealing;

use actix_web::{HttpResponse, get, mime};
use askama::Template;
use async_trait::async_trait;
use futures_util::TryStreamExt;
use parlour_core::dice::Seed;
use parlour_hangman::{Alphabet, Figure, Hangman, Language, Mode, Phrase, Setup, Shuffle};
use serde::{Deserialize, Serialize};
use utoipa_actix_web::service_config::ServiceConfig;

use super::lists::{COMMON_WORDS, COMMON_WORDS_FILE, Lists};
use super::store::lists::ListRow;
use crate::base::failure::{Failure, Result};
use crate::base::player::{Player, PlayerId};
use crate::classes::store::assignments::AssignmentRow;
use crate::contests::{ContestGame, DealRequest, Deals};
use crate::sessions::store::rows::SessionRow;
use crate::sessions::{Hosted, NewGame};
use crate::web::frame::Frame;
use crate::web::game::GameId;
use crate::web::site::Site;
use dealing::Pools;

/// Of a longer list, about this many words are drawn at random to be dealt from.
const MAX_WORDS_READ: f64 = 20_000.0;
/// There are words for this many more pupils than the class has, if the list allows, since some may join later.
const SPARE_PUPILS: usize = 35;

pub struct HangmanContests;

/// What one entry is played on. It is stored as JSON.
#[derive(Serialize, Deserialize)]
struct Deal {
    language: String,
    keys: String,
    words: Vec<String>,
}

#[derive(Template)]
#[template(path = "hangman/contest_fields.html")]
struct Fields<'a> {
    frame: &'a Frame,
    lists: Vec<ListRow>,
}

#[async_trait(?Send)]
impl ContestGame for HangmanContests {
    fn id(&self) -> GameId {
        Hangman::ID
    }

    fn fairness(&self) -> &'static str {
        "A game is one word. Everyone gets different words, of the same lengths."
    }

    fn example_bot(&self) -> &'static str {
        "hangman_bot.py"
    }

    async fn deal(&self, site: &Site, teacher: &Player, request: DealRequest<'_>) -> Result<Deals> {
        let (alphabet, words) = match request.list {
            Some(id) => words_of_list(site.lists(), teacher, id).await?,
            None => {
                (Alphabet::for_list(Language::ENGLISH, &[]), COMMON_WORDS.iter().map(ToString::to_string).collect())
            }
        };
        let pools = Pools::of(words);
        let needed = request.pupils.max(1) * request.entries;
        let wanted = (request.pupils + SPARE_PUPILS) * request.entries;
        let Some(count) = (needed..=wanted).rev().find(|&count| pools.games_for(count) >= request.games) else {
            return Ok(Deals::TooFew(too_few_words(request, pools.games_for(needed))));
        };
        let mut deals = Vec::new();
        for words in pools.deal(count, request.games, &mut rand::rng()) {
            let language = alphabet.language().code().to_owned();
            deals.push(serde_json::to_string(&Deal { language, keys: alphabet.keys().to_owned(), words })?);
        }
        Ok(Deals::OneEach(deals))
    }

    fn start(&self, deal: &str, assignment: &AssignmentRow, pupil: PlayerId) -> Result<Vec<SessionRow>> {
        let Deal { language, keys, words } = serde_json::from_str(deal)?;
        let alphabet = Alphabet::restore(language.parse().map_err(Failure::fault)?, keys);
        // Whoever has a list's id can play all of its words, so the contest stands in for the list.
        let setup = Setup {
            list: assignment.id.clone(),
            list_name: assignment.title.clone(),
            shuffle: Shuffle::new(Seed::from_bits(0), 1),
            mode: Mode::Challenge,
            figure: Figure::Snowman,
            nickname: None,
        };
        let mut sessions = Vec::new();
        for word in words {
            let game = Hangman::new(setup.clone(), Phrase::plain(word), &alphabet);
            sessions.push(NewGame::of(game, Lists::keyboard_id(&alphabet)).row_for(pupil));
        }
        Ok(sessions)
    }

    async fn form_fields(&self, frame: &Frame, teacher: &Player) -> Result<String> {
        let mut lists = frame.site.lists().of(teacher).await?;
        lists.retain(|list| !list.challenge);
        Fields { frame, lists }.render().map_err(Failure::fault)
    }
}

async fn words_of_list(lists: &Lists, teacher: &Player, id: &str) -> Result<(Alphabet, Vec<String>)> {
    let list = lists.find_for(Some(teacher), id).await?;
    if list.challenge && list.owner_id != Some(teacher.id) {
        return Err(Failure::not_found("list"));
    }
    let share_kept = (MAX_WORDS_READ / list.edition.count as f64).min(1.0);
    let mut words = Vec::new();
    let mut phrases = std::pin::pin!(lists.phrases(&list));
    while let Some(phrase) = phrases.try_next().await? {
        if rand::random_bool(share_kept) {
            words.push(phrase.text);
        }
    }
    let alphabet = lists.alphabet(&list.edition.edition_id).await?;
    Ok((Alphabet::clone(&alphabet), words))
}

fn too_few_words(request: DealRequest<'_>, games_possible: usize) -> String {
    let needed = request.pupils.max(1) * request.entries;
    format!(
        "There are too few words for everyone to get different ones. Each game of an entry takes {needed} words of one \
         length, which is the pupils times their entries. The list has enough for {games_possible} such games, and \
         you asked for {}. Use a longer list, or fewer games or entries.",
        request.games
    )
}

pub fn api_routes(config: &mut ServiceConfig) {
    config.service(get_common_words);
}

/// Download the common English words
///
/// A contest deals from these, unless its teacher has chosen a list. To practise on one, start a game whose `list` is
/// `common-words`.
#[utoipa::path(tag = "hangman", security(()), responses(
    (status = OK, description = "One word on each line", body = String, content_type = "text/plain"),
))]
#[get("/hangman/words")]
async fn get_common_words() -> HttpResponse {
    HttpResponse::Ok().content_type(mime::TEXT_PLAIN_UTF_8).body(COMMON_WORDS_FILE)
}
