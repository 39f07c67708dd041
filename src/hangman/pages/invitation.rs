//! The page behind a shared link, where each pupil says who they are.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use parlour_hangman::{Figure, Hangman, MAX_MISSES, MISS_COST, POINTS_PER_PLACE};

use crate::accounts::is_same_name;
use crate::accounts::visitors::start_afresh;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::base::text::{MAX_NICKNAME_CHARS, nickname};
use crate::hangman::hosting::Start;
use crate::hangman::store::lists::ListRow;
use crate::sessions::Hosted;
use crate::web::extract::Id;
use crate::web::feature::Holdings;
use crate::web::frame::{Frame, render};
use crate::web::links::game_path;
use crate::web::site::{Site, SiteData};

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_invitation).service(accept_invitation);
}

#[derive(Template)]
#[template(path = "hangman/invitation.html")]
struct InvitationPage<'a> {
    frame: &'a Frame,
    list: &'a ListRow,
    path: String,
    nickname: &'a str,
    /// Whoever has been playing on this browser.
    known: Option<Holdings>,
}

#[derive(Template)]
#[template(path = "hangman/who.html")]
struct WhoPage<'a> {
    frame: &'a Frame,
    path: String,
    nickname: &'a str,
    holdings: Holdings,
}

/// The path of a list's shared link.
pub fn path_of(list: &str) -> String {
    format!("/hangman/play/{list}")
}

/// The browser's player, unless they are a guest with no name, list or room, whom a nickname simply names.
async fn known_player(site: &Site, viewer: Option<&Player>) -> Result<Option<Holdings>> {
    let Some(player) = viewer else { return Ok(None) };
    let holdings = Holdings::of(site, player).await?;
    let is_somebody =
        !holdings.is_guest || holdings.nickname.is_some() || !holdings.lists.is_empty() || !holdings.rooms.is_empty();
    Ok(is_somebody.then_some(holdings))
}

async fn show(frame: Frame, list: &ListRow) -> Result<HttpResponse> {
    // A teacher's bookmark of her results comes here while she is signed out. It sends anyone else straight back.
    let frame = &frame.translated().returning_to(format!("/hangman/lists/{}", list.id));
    let known = known_player(&frame.site, frame.viewer.as_ref()).await?;
    let mut account = "";
    if let Some(player) = frame.viewer.as_ref().filter(|player| !player.guest)
        && !frame.site.store.is_hidden_from(list.owner_id, player.id).await?
    {
        account = &player.name;
    }
    let nickname = if frame.refusal.is_some() { frame.form.text("nickname") } else { account };
    render(frame, &InvitationPage { frame, list, path: path_of(&list.id), nickname, known })
}

#[get("/hangman/play/{id}")]
async fn show_invitation(site: SiteData, frame: Frame, id: Id) -> Result<HttpResponse> {
    let list = site.lists().find_for(frame.viewer.as_ref(), &id).await?;
    show(frame, &list).await
}

#[post("/hangman/play/{id}")]
async fn accept_invitation(site: SiteData, request: HttpRequest, frame: Frame, id: Id) -> Result<HttpResponse> {
    let list = site.lists().find_for(frame.viewer.as_ref(), &id).await?;
    let frame = frame.translated();
    match accept(&request, &frame, &list).await {
        Err(failure) => show(Frame::of(&request).refusing(failure), &list).await,
        answer => answer,
    }
}

async fn accept(request: &HttpRequest, frame: &Frame, list: &ListRow) -> Result<HttpResponse> {
    let site = &frame.site;
    let form = &frame.form;
    let nickname = nickname(form.text("nickname"))?;
    let is_somebody_else = |known: &Holdings| {
        let is_their_nickname = known.nickname.as_ref().is_some_and(|known| is_same_name(known, &nickname));
        !is_their_nickname && !is_same_name(&known.name, &nickname)
    };
    if !form.has("who")
        && let Some(holdings) = known_player(site, frame.viewer.as_ref()).await?.filter(is_somebody_else)
    {
        return render(frame, &WhoPage { frame, path: path_of(&list.id), nickname: &nickname, holdings });
    }
    let figure = Figure::from_id(form.text("figure"));
    let start = Start { list: Some(list.id.clone()), nickname: Some(nickname), figure, ..Start::default() };
    let begin = async |player: &Player| site.hangman().start_hangman(player, start).await;
    let session = match &frame.viewer {
        Some(player) if form.text("who") != "new" => begin(player).await?,
        _ => start_afresh(request, None, begin).await?,
    };
    Ok(site.settings.links.redirect(&game_path(Hangman::ID, &session.id)))
}
