//! Hangman's welcome: starting a game, and setting a challenge.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use parlour_hangman::lesson::Lesson;
use parlour_hangman::{Hangman, Language, MAX_MISSES, MAX_PHRASE_CHARS, MISS_COST, POINTS_PER_PLACE, Phrase};
use parlour_wordlist::MAX_HINT_CHARS;

use crate::accounts::visitors::PlayerOrGuest;
use crate::base::failure::{Kind, Result};
use crate::base::locale::Message;
use crate::base::paging::Window;
use crate::hangman::daily::Daily;
use crate::hangman::hosting::Start;
use crate::hangman::store::lists::ListRow;
use crate::rooms::ListedRoom;
use crate::sessions::Hosted;
use crate::web::forms::{Fields, Form, back_to_form};
use crate::web::frame::{Frame, render};
use crate::web::links::game_path;
use crate::web::notice::Notice;
use crate::web::site::SiteData;

/// How many of a host's rooms are offered.
const LATEST_ROOMS: usize = 3;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_welcome).service(start_game).service(create_challenge);
    config.service(back_to_form("/hangman/challenges"));
}

#[derive(Template)]
#[template(path = "hangman/welcome.html")]
struct WelcomePage<'a> {
    frame: &'a Frame,
    lists: &'a [ListRow],
    own_lists: Vec<ListRow>,
    rooms: Vec<ListedRoom>,
    daily: Option<Daily>,
}

async fn welcome(site: &SiteData, frame: Frame) -> Result<HttpResponse> {
    let frame = &frame.translated();
    let lists = site.lists().offered().await?;
    let mut page = WelcomePage { frame, lists: &lists, own_lists: Vec::new(), rooms: Vec::new(), daily: None };
    if let Some(player) = &frame.viewer {
        page.own_lists = site.lists().of(player).await?;
        page.rooms = site.rooms().list_hosted::<Lesson>(player, Window::newest(LATEST_ROOMS)).await?;
        page.daily = Some(site.hangman().daily(player).await?);
    }
    render(frame, &page)
}

#[get("/hangman")]
async fn show_welcome(site: SiteData, frame: Frame) -> Result<HttpResponse> {
    welcome(&site, frame).await
}

#[post("/hangman")]
async fn start_game(
    site: SiteData,
    Fields(start): Fields<Start>,
    PlayerOrGuest(player): PlayerOrGuest,
) -> Result<HttpResponse> {
    let session = site.hangman().start_hangman(&player, start).await?;
    Ok(site.settings.links.redirect(&game_path(Hangman::ID, &session.id)))
}

#[post("/hangman/challenges")]
async fn create_challenge(
    site: SiteData,
    request: HttpRequest,
    form: Form,
    entrant: PlayerOrGuest,
) -> Result<HttpResponse> {
    let phrase = Phrase { hint: Some(form.text("hint").into()), ..Phrase::plain(form.text("phrase")) };
    match site.lists().create_challenge(&entrant.0, phrase, Language::find(form.text("language"))).await {
        Ok(list) => Ok(Notice::Saved.on(&request, &format!("/hangman/lists/{}", list.id))),
        Err(failure) => {
            let message = Message::new("error-challenge").with("most", MAX_PHRASE_CHARS);
            let failure = if failure.kind == Kind::Invalid { failure.with_message(message) } else { failure };
            welcome(&site, Frame::of(&request).refusing(failure.about("phrase"))).await
        }
    }
}
