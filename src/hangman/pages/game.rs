//! A game of hangman. Each form carries the version that it was drawn at, so posting it twice plays it once.

use actix_web::{HttpResponse, get, post, web};
use askama::Template;
use parlour_hangman::{Hangman, MAX_MISSES, MAX_PHRASE_CHARS, MISS_COST, Move, Outcome, POINTS_PER_PLACE, View};
use serde::Deserialize;

use super::board::{Keyboard, PhraseBoard, about_guess, verdict_message};
use super::invitation;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::locale::Message;
use crate::base::player::Player;
use crate::sessions::{Hosted, SessionRef, SessionView, Status};
use crate::web::extract::{Id, Query};
use crate::web::forms::Fields;
use crate::web::frame::{Frame, render};
use crate::web::links::game_path;
use crate::web::site::SiteData;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_game).service(play_move);
}

#[derive(Template)]
#[template(path = "hangman/game.html")]
struct GamePage<'a> {
    frame: &'a Frame,
    game: &'a Hangman,
    session: &'a SessionView<View>,
    view: &'a View,
    streak: usize,
    /// On a shared list, who is playing and where the next player starts.
    shared: Option<(&'a str, String)>,
    is_solving: bool,
}

#[derive(Deserialize)]
struct GameQuery {
    /// Whether the last guess was at the whole phrase, so that the next may be.
    #[serde(default)]
    solving: bool,
}

/// Whichever button was pressed.
#[derive(Deserialize)]
struct MoveForm {
    version: i64,
    letter: Option<String>,
    phrase: Option<String>,
    action: Option<Button>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Button {
    Hint,
    Again,
    Stop,
}

impl GamePage<'_> {
    fn phrase_board(&self) -> PhraseBoard<'_> {
        PhraseBoard::of(self.frame, &self.view.round, self.view.language, self.view.figure)
    }

    fn keys(&self) -> Keyboard<'_> {
        let View { language, keyboard, round, .. } = self.view;
        let version = self.session.version.to_string();
        Keyboard { frame: self.frame, language: *language, keys: keyboard, round, version, chosen: None }
    }

    /// What the view's `message` says, sentence by sentence.
    fn sentences(&self) -> Vec<Message> {
        let say = Message::new;
        let round = &self.view.round;
        if self.game.is_stopped() {
            let best = self.view.max_score.map_or(say("game-no-score"), |best| say("game-best").with("score", best));
            return vec![best, say("game-thanks")];
        }
        let verdict = self.game.verdict().map_or(say("game-guess"), verdict_message);
        let Some((outcome, phrase)) = round.outcome.zip(round.phrase.as_ref()) else { return vec![verdict] };
        vec![
            verdict,
            say(if outcome == Outcome::Won { "game-won" } else { "game-lost" }),
            say("game-answer").with("phrase", phrase).with("score", round.score),
            say(if self.session.status == Status::Finished { "game-thanks" } else { "game-again-question" }),
        ]
    }
}

async fn show(site: &SiteData, player: &Player, id: &str, frame: Frame, is_solving: bool) -> Result<HttpResponse> {
    let loaded = site.hangman().load(player, id).await?;
    let session = &loaded.view()?;
    let streak = if session.view.share.is_some() { site.hangman().daily(player).await?.streak } else { 0 };
    let frame = &frame.translated().live();
    let view = &session.view;
    let is_on_upload = loaded.assignment.is_none() && !site.lists().is_built_in(&view.list);
    let is_shared = view.nickname.is_some() || is_on_upload;
    let shared = is_shared.then(|| (view.nickname.as_deref().unwrap_or(&player.name), invitation::path_of(&view.list)));
    render(frame, &GamePage { frame, game: &loaded.game, session, view, streak, shared, is_solving })
}

#[get("/hangman/games/{id}")]
async fn show_game(
    site: SiteData,
    frame: Frame,
    player: Player,
    id: Id,
    query: Query<GameQuery>,
) -> Result<HttpResponse> {
    show(&site, &player, &id, frame, query.0.solving).await
}

#[post("/hangman/games/{id}")]
async fn play_move(
    site: SiteData,
    frame: Frame,
    player: Player,
    id: Id,
    Fields(form): Fields<MoveForm>,
) -> Result<HttpResponse> {
    let sessions = &site.hangman();
    let target = SessionRef { player: &player, id: &id, version: Some(form.version) };
    let is_solving = form.phrase.is_some();
    let played = match (form.action, form.letter, form.phrase) {
        (Some(Button::Again), ..) => sessions.next_hangman_round(target).await,
        (Some(Button::Hint), ..) => sessions.play_hangman(target, Move::Hint).await,
        (Some(Button::Stop), ..) => sessions.play_hangman(target, Move::Finish).await,
        (None, Some(letter), _) => sessions.play_hangman(target, Move::Letter(letter)).await,
        (None, None, Some(phrase)) => sessions.play_hangman(target, Move::Phrase(phrase)).await,
        (None, None, None) => Err(Failure::invalid("Choose a letter.")),
    };
    match played {
        Err(failure) if failure.kind != Kind::Conflict => {
            show(&site, &player, &id, frame.refusing(about_guess(failure, is_solving)), false).await
        }
        // A conflict is most likely a second click, so the game is simply shown as it stands.
        _ => {
            let path = game_path(Hangman::ID, &id);
            let query = if is_solving { "?solving=true" } else { "" };
            Ok(site.settings.links.redirect(&format!("{path}{query}")))
        }
    }
}
