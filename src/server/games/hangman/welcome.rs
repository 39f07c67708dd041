//! Hangman's welcome, and the page behind a shared link.

use actix_web::{HttpResponse, get, post, web};
use askama::Template;
use serde::Deserialize;

use crate::accounts::Player;
use crate::base::failure::{Failure, Result};
use crate::games::hangman::{
    Figure, Hangman, Language, MAX_MISSES, MAX_PHRASE_CHARS, MISS_COST, POINTS_PER_PLACE, Phrase,
};
use crate::lists::import::MAX_HINT_CHARS;
use crate::play::Hosted;
use crate::play::hangman::{Daily, MAX_NICKNAME_CHARS, Start};
use crate::server::extract::{Fields, Id};
use crate::server::identity::{Entrant, Visitor};
use crate::server::links::game_path;
use crate::server::pages::frame::{Frame, render};
use crate::server::site::Shared;
use crate::store::ListRow;

pub fn routes(config: &mut web::ServiceConfig) {
    config
        .service(show_welcome)
        .service(start_game)
        .service(create_challenge)
        .service(show_invitation)
        .service(accept_invitation);
}

#[derive(Template)]
#[template(path = "hangman/welcome.html")]
struct WelcomePage<'a> {
    frame: &'a Frame,
    lists: &'a [ListRow],
    own_lists: Vec<ListRow>,
    daily: Option<Daily>,
    challenge: Challenge,
}

#[derive(Template)]
#[template(path = "hangman/invitation.html")]
struct InvitationPage<'a> {
    frame: &'a Frame,
    list: ListRow,
    nickname: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Challenge {
    phrase: String,
    hint: String,
    language: String,
}

#[derive(Deserialize)]
struct Acceptance {
    nickname: String,
    figure: Option<Figure>,
}

async fn welcome(site: &Shared, frame: &Frame, challenge: Challenge) -> Result<HttpResponse> {
    let (own_lists, daily) = match &frame.viewer {
        Some(player) => (site.library.lists.of(player).await?, Some(site.sessions.daily(player).await?)),
        None => (Vec::new(), None),
    };
    render(frame, &WelcomePage { frame, lists: site.library.lists.built_in(), own_lists, daily, challenge })
}

async fn start(site: &Shared, player: &Player, start: Start) -> Result<HttpResponse> {
    Ok(site.settings.links.redirect(&game_path(Hangman::ID, &site.sessions.start_hangman(player, start).await?.id)))
}

#[get("/hangman")]
async fn show_welcome(site: Shared, visitor: Visitor) -> Result<HttpResponse> {
    welcome(&site, &Frame::new(&site, "hangman", visitor.0), Challenge::default()).await
}

#[post("/hangman")]
async fn start_game(site: Shared, form: Fields<Start>, entrant: Entrant) -> Result<HttpResponse> {
    start(&site, &entrant.0, form.0).await
}

#[post("/hangman/challenges")]
async fn create_challenge(
    site: Shared,
    Fields(form): Fields<Challenge>,
    Entrant(player): Entrant,
) -> Result<HttpResponse> {
    let phrase = Phrase { hint: Some(form.hint.clone()), ..Phrase::plain(&form.phrase) };
    match site.library.lists.create_challenge(&player, phrase, Language::find(&form.language)).await {
        Ok(list) => Ok(site.settings.links.redirect(&format!("/hangman/lists/{}", list.id))),
        Err(failure) => welcome(&site, &Frame::new(&site, "hangman", player).refusing(failure), form).await,
    }
}

#[get("/hangman/play/{id}")]
async fn show_invitation(site: Shared, visitor: Visitor, id: Id) -> Result<HttpResponse> {
    let nickname = visitor.0.iter().filter(|player| !player.guest).map(|player| player.name.clone()).collect();
    let frame = &Frame::new(&site, "hangman", visitor.0);
    render(frame, &InvitationPage { frame, list: site.library.lists.find(&id).await?, nickname })
}

#[post("/hangman/play/{id}")]
async fn accept_invitation(
    site: Shared,
    id: Id,
    Fields(form): Fields<Acceptance>,
    Entrant(player): Entrant,
) -> Result<HttpResponse> {
    let (list, nickname) = (site.library.lists.find(&id).await?, form.nickname);
    let choices = Start {
        list: Some(list.id.clone()),
        nickname: Some(nickname.clone()),
        figure: form.figure,
        ..Start::default()
    };
    start(&site, &player, choices).await.or_else(|failure: Failure| {
        let frame = &Frame::new(&site, "hangman", player).refusing(failure);
        render(frame, &InvitationPage { frame, list, nickname })
    })
}
