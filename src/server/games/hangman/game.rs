//! A game of hangman. Each form carries the version that it was drawn at, so posting it twice plays it once.

use actix_web::{HttpResponse, get, post, web};
use askama::Template;
use serde::Deserialize;

use super::invitation;
use crate::accounts::Player;
use crate::base::failure::{Failure, Kind, Result};
use crate::games::hangman::{
    Figure, Hangman, MAX_MISSES, MAX_PHRASE_CHARS, MISS_COST, Move, Outcome, POINTS_PER_PLACE, Place, View,
};
use crate::play::{Hosted, SessionView, Status, Target};
use crate::server::extract::{Id, Query};
use crate::server::forms::Fields;
use crate::server::links::game_path;
use crate::server::pages::frame::{Frame, render};
use crate::server::site::Shared;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_game).service(play_move);
}

#[derive(Template)]
#[template(path = "hangman/game.html")]
struct GamePage<'a> {
    frame: &'a Frame,
    session: &'a SessionView<View>,
    view: &'a View,
    streak: usize,
    /// On a shared list, who is playing and where the next player starts.
    shared: Option<(&'a str, String)>,
    is_solving: bool,
}

#[derive(Deserialize)]
struct Focus {
    /// Whether the last guess was at the whole phrase, so that the next may be.
    #[serde(default)]
    solving: bool,
}

/// Whichever button was pressed.
#[derive(Deserialize)]
struct Pressed {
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
    /// The places, word by word, with each run of digits and marks kept whole so that it reads in its own direction.
    fn words(&self) -> Vec<Vec<Place>> {
        let join = |run: &[Place]| match run {
            [Place::Given(_), ..] => Place::Given(run.iter().filter_map(Place::text).collect()),
            _ => run[0].clone(),
        };
        let words = self.view.round.places.split(|place| place.text() == Some(" "));
        words
            .map(|word| word.chunk_by(|a, b| matches!((a, b), (Place::Given(_), Place::Given(_)))).map(join).collect())
            .collect()
    }

    /// The step of the stylesheet at which the longest word fits on a line.
    fn fit(&self) -> usize {
        let longest = self.view.round.pattern.split(' ').map(|word| word.chars().count()).max().unwrap_or(0);
        [8, 12, 16, 22].into_iter().find(|&step| longest <= step).unwrap_or(30)
    }

    /// The pattern, for a screen reader.
    fn spoken(&self) -> String {
        let spoken =
            |place: &Place| place.text().map_or("blank", |text| if text == " " { "space" } else { text }).to_owned();
        self.view.round.places.iter().map(spoken).collect::<Vec<_>>().join(", ")
    }

    fn direction(&self) -> &'static str {
        if self.view.language.is_right_to_left() { "rtl" } else { "ltr" }
    }

    fn drawn(&self) -> String {
        let parts = self.view.figure.parts()[..self.view.round.misses].join(", ");
        if parts.is_empty() { "Nothing is drawn yet".into() } else { format!("Drawn so far: {parts}") }
    }

    fn key_state(&self, key: char) -> &'static str {
        match (self.view.round.guessed.contains(&key), self.view.round.found.contains(&key)) {
            (false, _) => "",
            (true, true) => "found",
            (true, false) => "missed",
        }
    }
}

async fn show(site: &Shared, player: &Player, id: &str, frame: Frame, is_solving: bool) -> Result<HttpResponse> {
    let session = &site.sessions.load::<Hangman>(player, id).await?.view()?;
    let streak = if session.view.share.is_some() { site.sessions.daily(player).await?.streak } else { 0 };
    let (frame, view) = (&frame.live(), &session.view);
    let is_shared = view.nickname.is_some() || !site.library.lists.is_built_in(&view.list);
    let shared = is_shared.then(|| (view.nickname.as_deref().unwrap_or(&player.name), invitation::path_of(&view.list)));
    render(frame, &GamePage { frame, session, view, streak, shared, is_solving })
}

#[get("/hangman/games/{id}")]
async fn show_game(site: Shared, frame: Frame, player: Player, id: Id, focus: Query<Focus>) -> Result<HttpResponse> {
    show(&site, &player, &id, frame, focus.0.solving).await
}

#[post("/hangman/games/{id}")]
async fn play_move(
    site: Shared,
    frame: Frame,
    player: Player,
    id: Id,
    Fields(form): Fields<Pressed>,
) -> Result<HttpResponse> {
    let (sessions, target) = (&site.sessions, Target { player: &player, id: &id, version: Some(form.version) });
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
            show(&site, &player, &id, frame.refusing(if is_solving { failure.about("phrase") } else { failure }), false)
                .await
        }
        _ => Ok(site
            .settings
            .links
            .redirect(&(game_path(Hangman::ID, &id) + if is_solving { "?solving=true" } else { "" }))),
    }
}
